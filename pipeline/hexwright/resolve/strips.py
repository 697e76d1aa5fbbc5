"""The `printed` of a track or of the calendar into a strip of cells."""

from typing import NamedTuple

from hexwright.board.lattice import Point
from hexwright.board.strips import UnknownRowLength, lay_along, lay_in_rows, measure_room
from hexwright.findings import Finding, FindingError
from hexwright.findings.checks import Input, check
from hexwright.limits import PRINTED_CELLS
from hexwright.model.outlines import outline_rect
from hexwright.model.printed import PrintedArea, PrintedCell, Strip
from hexwright.model.printed_spec import PrintedSpec
from hexwright.resolve.printed_areas import PrintedMaps
from hexwright.resolve.validate import invalid_value, missing_value

# In pixels. Nobody could drop a marker on one of two cells that are closer.
_LEAST_ROOM = 16
# The side of a cell that has no neighbour to measure by.
_LONE_CELL = 100


@check("track-cells", "error", Input.MAP)
def track_cells() -> None:
    """A printed track has too few or too many cells for its numbers, or no room for them.

    A track has a cell for each number from its `min` to its `max`, which are 0 and 999 unless you give them.
    With `digits` it has the cells 0 to 9. The turn record has a cell for each turn.

    Example:
        == game.yaml
        tracks:
      -   Supply: {max: 3, printed: {cells: [[30, 20], [70, 20], [110, 20]]}}
      +   Supply: {max: 2, printed: {cells: [[30, 20], [70, 20], [110, 20]]}}
    """


class StripRequest(NamedTuple):
    """The cells that a track or the calendar needs."""

    name: str
    numbers: range
    spec: PrintedSpec


def lay_strip(request: StripRequest, maps: PrintedMaps) -> Strip | None:
    """The strip, or None if its map will not do, which is reported. Other mistakes raise FindingError."""
    name, numbers, spec = request
    centers = _list_centers(request) if spec.cells else _space_centers(request)
    room = measure_room(centers) if len(centers) > 1 else [_LONE_CELL]
    if min(room) < _LEAST_ROOM:
        raise FindingError(_describe_crowding(request, min(room)))
    map = maps.find(spec, name)
    if map is None:
        return None
    cells = []
    for number, (x, y), side in zip(numbers, centers, room, strict=True):
        width, height = spec.size or (side, side)
        area = PrintedArea(map.name, outline_rect(x - width / 2, y - height / 2, width, height))
        cells.append(PrintedCell(number, f"{name} {number}", (x, y), area))
    shapes = maps.sketch(spec, {str(cell.number): cell.area.outline for cell in cells})
    # The ends come first, since a mistake in one of them puts those between off the image too.
    for index in (0, len(cells) - 1, *range(len(cells))):
        cell = cells[index]
        if not maps.holds(map, [cell.center], cell.name, spec.at(*_find_key(request, index)), shapes):
            return None
    return Strip(name, map.name, tuple(cells), spec.at())


def list_stated_cells(request: StripRequest) -> dict[str, list[Point]]:
    """The centres that are written down, by their cells' numbers."""
    _name, numbers, spec = request
    stated = {numbers.start: spec.first, numbers.stop - 1: spec.last, **spec.via}
    stated |= dict(enumerate(spec.cells, numbers.start))
    return {str(number): [center] for number, center in stated.items() if center}


def _list_centers(request: StripRequest) -> list[Point]:
    name, numbers, spec = request
    for key in ("first", "last", "via", "per_row", "snake"):
        if getattr(spec, key):
            raise FindingError(invalid_value("give only one of `cells` and `{key}`", spec.at(key), key=key))
    if len(spec.cells) != len(numbers):
        raise FindingError(
            track_cells(
                "{track} lists {cells} cells, but needs {needed}, from {least} to {most}",
                spec.at("cells"),
                track=name,
                cells=len(spec.cells),
                needed=len(numbers),
                least=numbers.start,
                most=numbers.stop - 1,
            )
        )
    return list(spec.cells)


def _space_centers(request: StripRequest) -> list[Point]:
    """The centres of cells that lie evenly between the ends and the bends."""
    name, numbers, spec = request
    if spec.first is None or spec.last is None:
        raise FindingError(missing_value("`printed` needs `first` and `last`, or else `cells`", spec.at()))
    if len(numbers) > PRINTED_CELLS.most:
        hint = "give its `max`, or `digits` if it has a ×10 marker"
        raise FindingError(
            track_cells(
                "{track} would need {needed} cells", spec.at(), hint=hint, track=name, needed=len(numbers)
            )
        )
    if spec.snake and not spec.per_row:
        raise FindingError(missing_value("`snake` needs `per_row`", spec.at("snake")))
    known = {len(numbers) - 1: spec.last, 0: spec.first}
    for number, center in spec.via.items():
        if number not in numbers[1:-1]:
            at = spec.at_key("via", str(number))
            raise FindingError(
                track_cells("{track} has no cell {number} between its ends", at, track=name, number=number)
            )
        known[numbers.index(number)] = center
    if not spec.per_row:
        return lay_along(known)
    try:
        return lay_in_rows(known, spec.per_row, spec.snake)
    except UnknownRowLength:
        hint = f"add the end of the first row: `via: {{{numbers[spec.per_row - 1]}: [x, y]}}`"
        raise FindingError(
            missing_value(
                "{track} ends in line with its first cell, so the length of a row is not known",
                spec.at("per_row"),
                hint=hint,
                track=name,
            )
        ) from None


def _describe_crowding(request: StripRequest, apart: float) -> Finding:
    name, numbers, spec = request
    return track_cells(
        "two of the {needed} cells of {track} are only {apart} pixels apart",
        spec.at("cells") if spec.cells else spec.at(),
        hint=f"it runs from {numbers.start} to {numbers.stop - 1}; check that, and the positions",
        track=name,
        needed=len(numbers),
        apart=round(apart),
    )


def _find_key(request: StripRequest, index: int) -> tuple[str | int, ...]:
    """The keys that lead to what places the cell with this index."""
    if request.spec.cells:
        return "cells", index
    if index == 0:
        return ("first",)
    if index == len(request.numbers) - 1:
        return ("last",)
    return ("via",) if request.spec.via else ()
