"""The drawing layers of a new module's windows."""

from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.elements import add
from hexwright.export.module.pieces.track_markers import MARKER_LAYER
from hexwright.export.module.toolbar import add_property
from hexwright.model.drawing_layers import USUAL_LAYER, order_layers
from hexwright.model.in_play import DRAWING_LAYER
from hexwright.vassal.text import guard_text


def add_drawing_layers(builder: ModuleBuilder) -> None:
    """Give every window of pieces the game's layers, if it has more than one."""
    game = builder.game
    piece_types = dict.fromkeys(unit.piece_type for unit in game.units.values())
    in_order = [piece_type for piece_type in game.piece_types.values() if piece_type in piece_types]
    layers = order_layers([*in_order, *piece_types], game.drawing_order)
    if game.printed_tracks or game.has_battle_aid:
        layers.append(MARKER_LAYER)
    if layers == [USUAL_LAYER]:
        return
    # A piece that names no layer reads this, even one from an older save.
    add_property(builder, DRAWING_LAYER, USUAL_LAYER)
    for window in builder.root.iterfind("*[@mapName]"):
        # A hand is one row of cards.
        if not window.tag.endswith("PlayerHand"):
            order = [guard_text(layer) for layer in layers]
            add(window, "map.LayeredPieceCollection", property=DRAWING_LAYER, layerOrder=order)
