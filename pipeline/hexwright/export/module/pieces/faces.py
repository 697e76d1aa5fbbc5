"""The images that a unit shows."""

from hexwright.art.render import Drawing
from hexwright.art.shrunk import Shrunk
from hexwright.art.units import plan_drawn_face
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.names import slugify
from hexwright.model.pieces import Unit

# A drawn side is as large as the unit's own image, within what the drawing is made for.
_SMALLEST_DRAWN, _LARGEST_DRAWN = 24, 400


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
    return plan_drawn_face(unit, step, pixels)
