"""What is drawn for a unit that has no picture of its own."""

from hexwright.art.pieces import BlockFace, Counter, Marker
from hexwright.model.pieces import Unit

# On the edge of a block, these are drawn as pips.
_PIP_COUNTS = ("1", "2", "3", "4", "5", "6")


def plan_drawn_face(unit: Unit, step: int, pixels: int) -> Counter | Marker | BlockFace:
    """Step 0 is full strength."""
    match unit.piece_type.kind:
        case "counter":
            return _plan_counter(unit, step, pixels)
        case "marker":
            return _plan_marker(unit, step, pixels)
        case "block":
            return _plan_block(unit, pixels)


def _plan_counter(unit: Unit, step: int, pixels: int) -> Counter:
    steps = len(unit.faces)
    factors = unit.faces[step].factors or ""
    pips = (steps - step, steps) if steps > 2 else None
    name = unit.name
    if step and unit.has_named_back and factors != unit.piece_type.back:
        name = f"{name} ({unit.piece_type.back})"
    return Counter(pixels, unit.color, name, unit.type or "", unit.size or "", factors, step > 0, pips)


def _plan_marker(unit: Unit, step: int, pixels: int) -> Marker:
    text = unit.faces[step].factors or ""
    # Otherwise the two sides would look the same.
    if step and unit.has_named_back and text in ("", unit.factors):
        text = unit.piece_type.back or ""
    elif step and not text:
        text = "back"
    return Marker(pixels, unit.color, unit.name, text)


def _plan_block(unit: Unit, pixels: int) -> BlockFace:
    """The one face of a block: each step's factors on an edge, and any other factors in the centre."""
    on_edges = []
    if unit.has_stated_steps or len(unit.faces) > 1:
        on_edges = [face.factors or "" for face in unit.faces]
    edges = tuple(int(text) if text in _PIP_COUNTS else text for text in on_edges)
    centre = "" if unit.factors in on_edges else unit.factors or ""
    return BlockFace(pixels, unit.color, unit.name, unit.type or "", unit.size or "", centre, edges)
