"""A piece's drawing layer, and pieces that stay put when others are moved."""

from collections.abc import Iterator

from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.pieces.common import mark
from hexwright.export.module.pieces.kit import Behaviour, Depth, PieceKit
from hexwright.model.drawing_layers import USUAL_LAYER, name_layer
from hexwright.model.in_play import DRAWING_LAYER
from hexwright.model.pieces import Unit
from hexwright.vassal.traits import Trait, make_trait

# A fixed marker is drawn this share of a counter down and to the left, so that it shows from under a stack
# and can be clicked. One that is larger than a counter by twice as much shows anyway.
_PEEKING = 0.14


def give_layer(kit: PieceKit, unit: Unit) -> Iterator[Behaviour]:
    piece_type, base = unit.piece_type, kit.builder.game.base
    layer = name_layer(piece_type)
    if layer == USUAL_LAYER:
        return
    properties, has_own_layer = {DRAWING_LAYER: layer}, True
    if base:
        has_own_layer = bool(base.find_layer(layer))
        properties = base.find_layer(layer) or base.find_layer(piece_type.layer or USUAL_LAYER)
    if properties:
        yield kit.define(f"Layer {layer}", Depth.OPEN, lambda: [mark(properties)])
    if piece_type.is_fixed:
        # Without a layer of its own, it can keep out of a stack only by not stacking at all.
        name, stacking = ("Fixed", "L") if has_own_layer else ("Fixed and unstacked", "R")
        staying = make_trait(
            "immob", description="A band selects it only with Alt", select="A", stack=stacking
        )
        yield kit.define(name, Depth.OPEN, lambda: [staying])


def measure_peeking(builder: ModuleBuilder, unit: Unit) -> int:
    """How many pixels a unit's face is drawn off its centre. One with a mask or a facing cannot be."""
    piece_type = unit.piece_type
    if not piece_type.is_fixed or piece_type.is_unit or piece_type.is_concealed or piece_type.can_turn:
        return 0
    # On a base, the layer that holds a piece's step may not change.
    if builder.base and len(unit.faces) > 1:
        return 0
    shift = round(builder.counter_size * _PEEKING)
    return shift if max(builder.measure_unit(unit)) < builder.counter_size + 2 * shift else 0


def shift_face(layers: list[Trait], image: str, pixels: int) -> list[Trait]:
    """The layers that draw a unit's faces, moved down and to the left. With none, one for its only image."""
    only_face = make_trait("emb2", name="Face", description="Shows from under a stack", images=[image])
    return [layer.with_fields(x=-pixels, y=pixels) for layer in layers or [only_face]]
