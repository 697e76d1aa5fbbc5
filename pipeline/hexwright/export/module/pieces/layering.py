"""A piece's drawing layer, and pieces that stay put when others are moved."""

from collections.abc import Iterator

from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.pieces.common import mark
from hexwright.export.module.pieces.kit import Behaviour, Depth, PieceKit
from hexwright.model.drawing_layers import USUAL_LAYER, name_layer
from hexwright.model.in_play import DRAWING_LAYER
from hexwright.model.pieces import Unit
from hexwright.vassal.java import PixelPoint
from hexwright.vassal.traits import Trait, make_trait

# A fixed marker is drawn this share of a counter off its centre, so that it shows from under a stack and can
# be clicked. One that is larger than a counter by twice as much shows anyway.
_PEEKING = 0.14
# Fixed markers take these in turn, so that two in one hex seldom cover each other. A stack grows to the
# remaining one.
_CORNERS = ((-1, 1), (-1, -1), (1, 1))


def give_layer(kit: PieceKit, unit: Unit) -> Iterator[Behaviour]:
    piece_type, base = unit.piece_type, kit.builder.game.base
    layer = name_layer(piece_type)
    if layer == USUAL_LAYER:
        return
    properties = {DRAWING_LAYER: layer}
    if base:
        properties = base.find_layer(layer) or base.find_layer(piece_type.layer or USUAL_LAYER)
    if properties:
        yield kit.define(f"Layer {layer}", Depth.OPEN, lambda: [mark(properties)])
    if piece_type.is_fixed:
        # A layer alone would not do: a selection band takes every stack, whatever its pieces say.
        staying = make_trait("immob", description="A band selects it only with Alt", select="A", stack="R")
        yield kit.define("Fixed", Depth.OPEN, lambda: [staying])


def measure_peeking(builder: ModuleBuilder, unit: Unit) -> PixelPoint | None:
    """How far a unit's face is drawn off its centre, if at all. One with a mask or a facing cannot be."""
    piece_type = unit.piece_type
    if not piece_type.is_fixed or piece_type.is_unit or piece_type.is_concealed or piece_type.can_turn:
        return None
    # On a base, the layer that holds a piece's step may not change.
    if builder.base and len(unit.faces) > 1:
        return None
    shift = round(builder.counter_size * _PEEKING)
    if max(builder.measure_unit(unit)) >= builder.counter_size + 2 * shift:
        return None
    fixed = [other for other in builder.game.units.values() if other.piece_type.is_fixed]
    across, down = _CORNERS[fixed.index(unit) % len(_CORNERS)]
    return across * shift, down * shift


def shift_face(layers: list[Trait], image: str, shift: PixelPoint) -> list[Trait]:
    """The layers that draw a unit's faces, moved off its centre. With none, one for its only image."""
    x, y = shift
    only_face = make_trait("emb2", name="Face", description="Shows from under a stack", images=[image])
    return [layer.with_fields(x=x, y=y) for layer in layers or [only_face]]
