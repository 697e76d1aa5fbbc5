"""A map's table of spaces into a board."""

from collections.abc import Mapping
from typing import NamedTuple

from hexwright.board.spaces import Space, Spaces
from hexwright.formats.picture import Picture
from hexwright.formats.source_files import SourceFiles
from hexwright.model.map_spec import MapSpec
from hexwright.model.rows import SpaceRow
from hexwright.resolve.tables import read_table

# Round the outermost spaces of a drawn map, in pixels.
_MARGIN = 80
_EMPTY_BOARD = (800, 600)


class ListedSpaces(NamedTuple):
    board: Spaces
    rows: Mapping[str, SpaceRow]  # by label
    size: tuple[int, int]  # of the map, in pixels


def resolve_spaces(sources: SourceFiles, name: str, spec: MapSpec, picture: Picture | None) -> ListedSpaces:
    """The spaces of a map's tables. A map with none is a board without a grid."""
    rows = {row.space: row for row in read_table(sources, spec.spaces, SpaceRow).rows}
    spaces = {}
    for label, row in rows.items():
        center = (float(row.x or 0), float(row.y or 0))
        spaces[label] = Space(label, center, row.polygon or None, bool(row.polygon), row.aliases)
    outlines = {label: space.outline for label, space in spaces.items() if space.outline}
    touching = []
    if outlines:
        from hexwright.board.space_shapes import find_touching

        touching = find_touching(outlines)
    size = (picture.width, picture.height) if picture else spec.size or _measure(spaces)
    return ListedSpaces(Spaces(spaces, touching), rows, size)


def _measure(spaces: Mapping[str, Space]) -> tuple[int, int]:
    points = [point for space in spaces.values() for point in space.outline or [space.center]]
    if not points:
        return _EMPTY_BOARD
    return round(max(x for x, _ in points)) + _MARGIN, round(max(y for _, y in points)) + _MARGIN
