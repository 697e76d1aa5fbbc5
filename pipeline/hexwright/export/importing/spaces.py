"""A module's point-to-point and area maps, as tables of spaces."""

from typing import NamedTuple

from hexwright.board.spaces import Spaces
from hexwright.export.maps.space_cells import SHAPE_COLUMNS, write_shape
from hexwright.files import encode_csv
from hexwright.modules.base_spots import NamedSpot
from hexwright.modules.cells import as_cell, protect
from hexwright.resolve.base.grids import find_hex_grid
from hexwright.resolve.base.spaces import make_spaces
from hexwright.resolve.base.spot_kinds import is_display_name, list_spots, sort_spots
from hexwright.vassal.boards import MapBoard
from hexwright.vassal.module import Module

# A module's first window is its map. Another with fewer spots than this is a display.
_FEWEST_SPACES_OF_FIRST, _FEWEST_SPACES = 2, 5
_NO_MAPS = ("PlayerHand", "WidgetMap")


class SpaceBoard(NamedTuple):
    board: MapBoard  # the first of its map, in whose pixels all is given
    spaces: Spaces
    boxes: list[NamedSpot]


def find_space_boards(module: Module) -> dict[str, SpaceBoard]:
    """Each map that has spaces and no hexes, by its name in tables."""
    boards = {}
    seen = set()
    for number, window in enumerate(module.maps):
        name = as_cell(window.name)
        is_repeat = name in seen
        seen.add(name)
        if is_repeat or window.component.kind in _NO_MAPS or find_hex_grid(window):
            continue
        layout = window.layout()
        spaces, boxes = sort_spots(layout, list_spots(layout))
        fewest = _FEWEST_SPACES if number else _FEWEST_SPACES_OF_FIRST
        if len(spaces) >= fewest and not is_display_name(name):
            boards[name] = SpaceBoard(layout.boards[0], Spaces(make_spaces(spaces)), boxes)
    return boards


def write_spaces(board: Spaces) -> bytes:
    """The table, with empty columns for the maker to fill in, and without any shape that no space has."""
    shapes = {
        label: dict(zip(SHAPE_COLUMNS, write_shape(space), strict=True))
        for label, space in board.spaces.items()
    }
    columns = [column for column in SHAPE_COLUMNS if any(shape[column] for shape in shapes.values())]
    rows: list[list[str | None]] = [["space", "terrain", "nation", *columns]]
    for label, shape in shapes.items():
        rows.append([protect(label), "", "", *(shape[column] for column in columns)])
    return encode_csv(rows)
