"""A module's hex grids, as game.yaml would describe them.

A line is a straight run of hexes: a column where they are flat, and a row where they are pointy. A place is a
hex's number along its line. Every other line is shifted by half a hex. `is_raised` counts the odd lines from
half a hex above the even ones, and not from half a hex below.
"""

import math
from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

from hexwright.board.labels import Numbering
from hexwright.board.lattice import Cell, Lattice, Layout
from hexwright.findings import FindingError
from hexwright.limits import HEXES
from hexwright.model.map_spec import GridSpec
from hexwright.modules.base_maps import list_zones
from hexwright.modules.cells import as_cell
from hexwright.resolve.sheets import read_numbering
from hexwright.vassal.boards import MapBoard
from hexwright.vassal.grids import HexGrid, Zone, ZonedGrid
from hexwright.vassal.java import PixelPoint
from hexwright.vassal.maps import MapWindow
from hexwright.vassal.module import Module

# In pixels. A finer grid is there to make pieces snap, and is no grid of the game.
_SMALLEST_HEX = 8

# Part of game.yaml.
YamlKeys = dict[str, Any]


class HexBoard(NamedTuple):
    """The board that holds a map's hexes, and that map's `grid` and `missing` in game.yaml."""

    board: MapBoard
    keys: YamlKeys


class _HexRectangle(NamedTuple):
    """So many columns and rows of a board's hexes, from the one at the top left."""

    layout: Layout
    columns: int
    rows: int

    @property
    def corners(self) -> tuple[Cell, Cell]:
        return (0, 0), (self.columns - 1, self.rows - 1)

    def locate(self, cell: Cell) -> PixelPoint:
        x, y = self.layout.center(cell)
        return round(x), round(y)


def find_hex_boards(module: Module) -> dict[str, HexBoard]:
    """Each map that has hexes which labels can describe, by its name in tables."""
    boards = {}
    for window in module.maps:
        name = as_cell(window.name)
        if name in boards or (hexes := find_hex_grid(window)) is None:
            continue
        board, grid = hexes
        if keys := _describe_map(board, grid):
            boards[name] = HexBoard(board, keys)
    return boards


def list_outlined_zones(board: MapBoard) -> list[Zone]:
    """The zones that have corners enough to hold anything."""
    return [zone for zone in list_zones(board) if len(set(zone.polygon)) > 2]


def find_hex_grid(window: MapWindow) -> tuple[MapBoard, HexGrid] | None:
    """The first board of a new game that has a hex grid. Of several in zones, the largest counts."""
    for board in window.layout().boards:
        grids = [board.grid]
        if isinstance(board.grid, ZonedGrid):
            grids = [board.grid.background, *(zone.grid for zone in board.grid.zones)]
        hexes = [
            grid for grid in grids if isinstance(grid, HexGrid) and min(grid.dx, grid.dy) >= _SMALLEST_HEX
        ]
        if hexes and board.sized:
            return board, max(hexes, key=lambda grid: math.prod(grid.size))
    return None


def _describe_map(board: MapBoard, grid: HexGrid) -> YamlKeys | None:
    """`grid` and `missing`. None if the engine's names are not of a kind that corner labels can give."""
    # The engine may number the odd lines either way, so both are tried.
    for is_raised in (False, True):
        lines, places = _find_extent(board, grid, is_raised)
        if not 1 < len(lines) * len(places) <= HEXES.most:
            return None
        rectangle = _cut_off_margins(grid, lines, places, is_raised)
        if rectangle is None or (labelled := _find_numbering(grid, rectangle)) is None:
            continue
        grid_keys, numbering = labelled
        missing = [cell for cell in numbering.cells() if not _is_hex(board, grid, rectangle.locate(cell))]
        if len(missing) == rectangle.columns * rectangle.rows:
            continue
        keys: YamlKeys = {"grid": grid_keys | {"anchors": _write_anchors(rectangle, numbering)}}
        if missing:
            keys["missing"] = list(_write_ranges(numbering, missing))
        return keys
    return None


def _find_top(grid: HexGrid, is_raised: bool) -> float:
    """Where the unshifted lines begin. The odd lines are the shifted ones or, if raised, the even."""
    return grid.y0 - grid.dy / 2 if is_raised else grid.y0


def _find_extent(board: MapBoard, grid: HexGrid, is_raised: bool) -> tuple[range, range]:
    """The engine's lines of hexes that have centres on the board, and the places along them that do."""
    across, along = Lattice(grid.sideways, 0).turn(*board.size)
    top = _find_top(grid, is_raised)
    lines = range(math.ceil(-grid.x0 / grid.dx), math.ceil((across - grid.x0) / grid.dx))
    places = range(math.ceil(-top / grid.dy - 0.5), math.ceil((along - top) / grid.dy))
    return lines, places


def _cut_off_margins(grid: HexGrid, lines: range, places: range, is_raised: bool) -> _HexRectangle | None:
    """The rectangle of hexes whose numbers are not negative, or None if no corner has such a hex.

    The engine numbers on into a board's margins, but no printed label is negative.
    """
    turn = Lattice(grid.sideways, 0).turn
    dashes = grid.numbering.separator.count("-") if grid.numbering else 0
    odd_line_shift = -0.5 if is_raised else 0.5

    def is_printed(line: int, place: int) -> bool:
        x = grid.x0 + line * grid.dx
        y = grid.y0 + (place + line % 2 * odd_line_shift) * grid.dy
        name = grid.location_name(grid.snap(turn(round(x), round(y)))) or ""
        # Any dash beyond the separator's is a minus sign.
        return name.count("-") == dashes

    for corner_line, corner_place in product((min(lines), max(lines)), (min(places), max(places))):
        if is_printed(corner_line, corner_place):
            kept_lines = [line for line in lines if is_printed(line, corner_place)]
            kept_places = [place for place in places if is_printed(corner_line, place)]
            first_line, first_place = min(kept_lines), min(kept_places)
            origin = turn(grid.x0 + first_line * grid.dx, _find_top(grid, is_raised) + first_place * grid.dy)
            shifted_line = 0 if is_raised else 1
            lattice = Lattice(grid.sideways, (shifted_line - first_line) % 2)
            layout = Layout(lattice, *origin, grid.dx, grid.dy)
            return _HexRectangle(layout, *turn(len(kept_lines), len(kept_places)))
    return None


def _find_numbering(grid: HexGrid, rectangle: _HexRectangle) -> tuple[YamlKeys, Numbering] | None:
    """The keys of a `grid` that labels the hexes as the engine does, and its numbering. None if none does."""
    keys: YamlKeys = {"columns": str(rectangle.columns), "rows": str(rectangle.rows)}
    if grid.numbering:
        top_left, bottom_right = (_name_cell(grid, rectangle, cell) for cell in rectangle.corners)
        keys = {"top_left": top_left, "bottom_right": bottom_right}
    keys["orientation"] = "pointy" if rectangle.layout.lattice.pointy else "flat"
    slants: list[YamlKeys] = [{}]
    if grid.is_oblique:
        slants = [{"diagonal": way} for way in ("up", "down", "left", "right")]
    for shifted, order, slant in product(("odd", "even"), ({}, {"order": "row-column"}), slants):
        tried = keys | {"shifted": shifted} | order | slant
        try:
            numbering = read_numbering(GridSpec.model_validate(tried))
        except (FindingError, ValueError):
            continue
        if _fits(numbering, grid, rectangle):
            return tried, numbering
    return None


def _fits(numbering: Numbering, grid: HexGrid, rectangle: _HexRectangle) -> bool:
    """Whether a numbering has the rectangle's shape, and the engine's labels along its top and left edges."""
    if numbering.lattice != rectangle.layout.lattice:
        return False
    if (numbering.columns.count, numbering.rows.count) != (rectangle.columns, rectangle.rows):
        return False
    if not grid.numbering:
        return True
    top_row = [(column, 0) for column in range(rectangle.columns)]
    first_column = [(0, row) for row in range(rectangle.rows)]
    return all(numbering.label(cell) == _name_cell(grid, rectangle, cell) for cell in top_row + first_column)


def _name_cell(grid: HexGrid, rectangle: _HexRectangle, cell: Cell) -> str | None:
    return grid.location_name(grid.snap(rectangle.locate(cell)))


def _is_hex(board: MapBoard, grid: HexGrid, point: PixelPoint) -> bool:
    """Whether a point is on the board, and no zone puts another kind of grid there."""
    (x, y), (width, height) = point, board.size
    if not (0 <= x < width and 0 <= y < height):
        return False
    in_force = board.grid.grid_at(point) if isinstance(board.grid, ZonedGrid) else board.grid
    return isinstance(in_force, HexGrid) and in_force.snap(point) == grid.snap(point)


def _write_anchors(rectangle: _HexRectangle, numbering: Numbering) -> dict[str, list[str]]:
    """The `anchors` of a grid: the pixels of its two corner hexes, by label."""
    anchors = {}
    for cell in rectangle.corners:
        anchors[numbering.label(cell)] = [str(round(value, 2)) for value in rectangle.layout.center(cell)]
    return anchors


def _write_ranges(numbering: Numbering, cells: list[Cell]) -> Iterator[str]:
    """The labels of these cells, with each run down a column as one range."""
    runs: list[list[Cell]] = []
    for column, row in cells:
        if not runs or runs[-1][-1] != (column, row - 1):
            runs.append([])
        runs[-1].append((column, row))
    for run in runs:
        first, last = numbering.label(min(run)), numbering.label(max(run))
        yield f"{first}..{last}" if len(run) > 1 else first
