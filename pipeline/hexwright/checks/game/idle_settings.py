"""What game.yaml asks of pieces that the module cannot give them."""

from collections.abc import Iterator

from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.findings.hints import did_you_mean
from hexwright.model.base_module import BaseModule
from hexwright.model.game import Game
from hexwright.model.piece_types import PieceType
from hexwright.modules.menus import can_show_range


@check("idle-setting", "warning", Input.SETUP, on=Game)
def idle_setting(game: Game, found: Check) -> Iterator[Finding]:
    """A range or a drawing layer will have no effect in this module.

    A range is shaded only on a map of hexes. On a base module, a piece can be put only in a layer that the
    base has, and their order is the base's.

    Example:
        == game.yaml
        base: Normandy.vmod
        piece_types:
      -   trench: {like: marker, layer: Fort}
      +   trench: {like: marker, layer: Forts}
        == Normandy.vmod (in VASSAL's editor)
        Main [Map Window]
          [Game Piece Layers]: property = Layer, layer order = Forts, Units
    """
    for piece_type in game.piece_types.values():
        parent = game.piece_types.get(next(iter(piece_type.ancestors), ""))
        is_own_range = piece_type.range and (parent is None or parent.range != piece_type.range)
        if is_own_range and game.has_all_maps and not can_show_range(game):
            at = piece_type.origin.at("range")
            yield found(
                "the range of {type} cannot be shaded, since no map has hexes", at, type=piece_type.name
            )
        if game.base and (parent is None or parent.layer != piece_type.layer):
            yield from _check_layer(found, game.base, piece_type)
    if game.base and game.drawing_order:
        yield found("the layers of a base keep their own order", game.origin.at("drawing_order"))


def _check_layer(found: Check, base: BaseModule, piece_type: PieceType) -> Iterator[Finding]:
    if piece_type.layer and not base.find_layer(piece_type.layer):
        hint = did_you_mean(piece_type.layer, dict.fromkeys(layer.name for layer in base.layers))
        yield found(
            "the base has no layer '{layer}'",
            piece_type.origin.at("layer"),
            hint=hint or "add Game Piece Layers to its map in VASSAL's editor",
            layer=piece_type.layer,
        )
