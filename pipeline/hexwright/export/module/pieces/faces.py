"""The images that a unit shows."""

from hexwright.art.pieces import BlockFace, Counter, Marker
from hexwright.art.render import Drawing
from hexwright.art.shrunk import Shrunk
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.names import slugify
from hexwright.model.pieces import Unit

# A drawn side is as large as the unit's own image, within what the drawing is made for.
_SMALLEST_DRAWN, _LARGEST_DRAWN = 24, 400
# On the edge of a block, these are drawn as pips.
_PIP_COUNTS = ("1", "2", "3", "4", "5", "6")


def add_faces(builder: ModuleBuilder, unit: Unit) -> list[str]:
    """Add a unit's images to the module, and give their names, strongest first."""
    return [_add_face(builder, unit, step) for step in range(_count_images(unit))]


def plan_faces(builder: ModuleBuilder, unit: Unit) -> list[Drawing]:
    """The images that `add_faces` would add, each as a drawing, for showing them without a module."""
    return [_plan_face(builder, unit, step) for step in range(_count_images(unit))]


def _count_images(unit: Unit) -> int:
    # A block shows all its steps on one face, one on each edge.
    return 1 if unit.piece_type.turns_for_steps else len(unit.faces)


def _add_face(builder: ModuleBuilder, unit: Unit, step: int) -> str:
    """Add the image of one step, drawn or the maker's own, and give its name. Step 0 is full strength."""
    face = unit.faces[step]
    if face.picture and builder.fit_picture(face.picture) == (face.picture.width, face.picture.height):
        return builder.embed(face.image or "", face.picture)
    name = f"unit{step + 1 if step else ''}-{slugify(unit.id)}"
    return builder.draw_as(name, _plan_face(builder, unit, step))


def _plan_face(builder: ModuleBuilder, unit: Unit, step: int) -> Drawing:
    if picture := unit.faces[step].picture:
        return Shrunk(picture.data, builder.fit_picture(picture))
    pixels = min(_LARGEST_DRAWN, max(_SMALLEST_DRAWN, *builder.measure_unit(unit)))
    return _DRAWERS[unit.piece_type.kind](unit, step, pixels)


def _draw_counter(unit: Unit, step: int, pixels: int) -> Drawing:
    steps = len(unit.faces)
    factors = unit.faces[step].factors or ""
    pips = (steps - step, steps) if steps > 2 else None
    name = unit.name
    if step and unit.has_named_back and factors != unit.piece_type.back:
        name = f"{name} ({unit.piece_type.back})"
    return Counter(pixels, unit.color, name, unit.type or "", unit.size or "", factors, step > 0, pips)


def _draw_marker(unit: Unit, step: int, pixels: int) -> Drawing:
    text = unit.faces[step].factors or ""
    # Otherwise the two sides would look the same.
    if step and unit.has_named_back and text in ("", unit.factors):
        text = unit.piece_type.back or ""
    elif step and not text:
        text = "back"
    return Marker(pixels, unit.color, unit.name, text)


def _draw_block(unit: Unit, step: int, pixels: int) -> Drawing:
    """The one face of a block: each step's factors on an edge, and any other factors in the centre."""
    on_edges = []
    if unit.has_stated_steps or len(unit.faces) > 1:
        on_edges = [face.factors or "" for face in unit.faces]
    edges = tuple(int(text) if text in _PIP_COUNTS else text for text in on_edges)
    centre = "" if unit.factors in on_edges else unit.factors or ""
    return BlockFace(pixels, unit.color, unit.name, unit.type or "", unit.size or "", centre, edges)


_DRAWERS = {"counter": _draw_counter, "marker": _draw_marker, "block": _draw_block}
