"""The rows of a map's `spaces`: what each is called, and where it lies."""

from collections import Counter
from collections.abc import Mapping

from hexwright.board.lattice import Point
from hexwright.board.spaces import Space
from hexwright.findings import FaultyShape, Finding
from hexwright.findings.diagnostics import Diagnostics
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.words import fold, fold_value
from hexwright.formats.yaml import duplicate_id
from hexwright.model.outlines import Corners, outline_rect
from hexwright.model.rows import SpaceRow
from hexwright.resolve.space_checks import invalid_outline
from hexwright.resolve.tables.rows import was_written
from hexwright.resolve.validate import invalid_value, missing_value

_PLACING_COLUMNS = ("x", "y", "polygon", "rect", "width", "height")
# The search for the deepest point of an area need be no finer than this part of its size.
_DEPTH_STEPS = 20


def label_rows(sources: SourceFiles, rows: list[SpaceRow]) -> dict[str, SpaceRow]:
    """The rows by their spaces' labels. A name or an id that is repeated is reported.

    The label is the name. Namesakes whose ids tell them apart are `Name (id)`.
    """
    spaces_by_name = Counter(name for name, _ in {(fold(row.space), row.id) for row in rows if row.id})
    labelled: dict[str, SpaceRow] = {}
    by_label: dict[str, SpaceRow] = {}
    for row in rows:
        label = f"{row.space} ({row.id})" if row.id and spaces_by_name[fold(row.space)] > 1 else row.space
        first = by_label.setdefault(fold(label), row)
        if first is row:
            labelled[label] = row
        else:
            sources.diagnostics.report(_describe_repeat(label, row, first, "space"))
    # An id must not be another space's name either.
    by_id = {fold_value(label): row for label, row in labelled.items()}
    for label, row in labelled.items():
        if row.id and (first := by_id.setdefault(fold_value(row.id), row)) is not row:
            sources.diagnostics.report(_describe_repeat(row.id, row, first, "id"))
            labelled[label] = row.model_copy(update={"id": None})
    return labelled


def _describe_repeat(name: str, row: SpaceRow, first: SpaceRow, column: str) -> Finding:
    related = [(first.at(column), "it is first defined here")]
    return duplicate_id(
        "{kind} '{name}' is defined twice", row.at(column), related=related, kind="space", name=name
    )


def place_spaces(diagnostics: Diagnostics, map: str, rows: Mapping[str, SpaceRow]) -> dict[str, Space]:
    """The space of each row that says soundly where it lies. The others are reported."""
    spaces = {}
    for label, row in rows.items():
        # A cell that could not be read has been reported already.
        if any(was_written(row, key) and key not in row.model_fields_set for key in _PLACING_COLUMNS):
            continue
        if finding := _find_unclear_position(label, row) or _find_unsound_outline(map, label, row):
            diagnostics.report(finding)
        else:
            spaces[label] = _place_space(label, row)
    return spaces


def list_aliases(label: str, row: SpaceRow) -> tuple[str, ...]:
    """All else that a space answers to."""
    names = dict.fromkeys((row.id, row.space, *row.aliases))
    return tuple(name for name in names if name and name != label)


def _find_unclear_position(label: str, row: SpaceRow) -> Finding | None:
    if [bool(row.polygon), bool(row.rect), bool(row.width or row.height)].count(True) > 1:
        return invalid_value("give only one of `polygon`, `rect`, and `width` with `height`", row.at())
    if (row.width is None) != (row.height is None):
        return missing_value("{space} needs `width` and `height` together", row.at("width"), space=label)
    if (row.x is None) != (row.y is None):
        return missing_value("{space} needs `x` and `y` together", row.at("x"), space=label)
    if row.x is None and not (row.polygon or row.rect):
        hint = "give it `x` and `y`, or a `polygon`"
        return missing_value("nothing says where {space} lies", row.at("space"), hint=hint, space=label)
    return None


def _find_unsound_outline(map: str, label: str, row: SpaceRow) -> Finding | None:
    outline = row.polygon or row.rect
    if not outline:
        return None
    import shapely

    polygon = shapely.Polygon(outline)
    shapes = [FaultyShape(map, label, outline)]
    if not polygon.is_valid:
        hint = "list its corners in order, as you would walk round it"
        at = row.at("polygon")
        return invalid_outline(
            "the outline of {space} crosses itself, or is flat", at, hint=hint, shapes=shapes, space=label
        )
    center = _get_stated_center(row)
    if center is None or shapely.intersects_xy(polygon, *center):
        return None
    x, y = center
    return invalid_outline(
        "{x:g}, {y:g} is outside the outline of {space}",
        row.at("x"),
        hint="{:g}, {:g} is inside".format(*_choose_center(outline)),
        shapes=[*shapes, FaultyShape(map, label, (center,))],
        x=x,
        y=y,
        space=label,
    )


def _place_space(label: str, row: SpaceRow) -> Space:
    area = row.polygon or row.rect
    x, y = _get_stated_center(row) or _choose_center(area)
    outline = area or None
    if row.width and row.height:
        width, height = float(row.width), float(row.height)
        outline = outline_rect(x - width / 2, y - height / 2, width, height)
    return Space(label, (x, y), outline, bool(area), list_aliases(label, row))


def _get_stated_center(row: SpaceRow) -> Point | None:
    return None if row.x is None or row.y is None else (float(row.x), float(row.y))


def _choose_center(outline: Corners) -> Point:
    """A pixel well inside an outline: its centre of gravity, unless that is near the rim or beyond it."""
    import shapely
    from shapely.ops import polylabel

    polygon = shapely.Polygon(outline)
    center = polygon.centroid
    # The middle of a square is this far from its rim, and half as far will do.
    usual_depth = polygon.area**0.5 / 2
    if not polygon.contains(center) or polygon.exterior.distance(center) < usual_depth / 2:
        deepest = polylabel(polygon, tolerance=usual_depth / _DEPTH_STEPS)
        is_much_deeper = polygon.exterior.distance(deepest) > 2 * polygon.exterior.distance(center)
        if is_much_deeper or not polygon.contains(center):
            center = deepest
    pixel = float(round(center.x)), float(round(center.y))
    return pixel if shapely.contains_xy(polygon, *pixel) else (center.x, center.y)
