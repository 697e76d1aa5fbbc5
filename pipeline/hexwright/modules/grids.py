"""A module's hex grids, as game.yaml would describe them."""

import math
from collections.abc import Callable, Iterator
from itertools import groupby, product
from typing import Any

from hexwright.board.labels import Numbering
from hexwright.board.lattice import Cell, Lattice, Layout
from hexwright.findings import FindingError
from hexwright.limits import HEXES
from hexwright.model.map_spec import GridSpec
from hexwright.resolve.grids import numbering_of
from hexwright.vassal.boards import Board
from hexwright.vassal.grids import HexGrid, Point, Zone, ZonedGrid
from hexwright.vassal.maps import MapWindow


def hex_board(window: MapWindow) -> tuple[Board, HexGrid] | None:
    """The first board of a new game that has a hex grid. Of several in zones, the largest counts."""
    for board in window.layout().boards:
        grids = [board.grid]
        if isinstance(board.grid, ZonedGrid):
            grids = [board.grid.background, *(zone.grid for zone in board.grid.zones)]
        hexes = [grid for grid in grids if isinstance(grid, HexGrid) and min(grid.dx, grid.dy) >= 8]
        if hexes and board.sized:
            return board, max(hexes, key=lambda grid: math.prod(grid.size))
    return None


def outlined_zones(board: Board) -> list[Zone]:
    zones = board.grid.zones if isinstance(board.grid, ZonedGrid) else ()
    return [zone for zone in zones if len(set(zone.polygon)) > 2]


def map_keys(board: Board, grid: HexGrid) -> dict[str, Any] | None:
    """`grid` and `missing`. None if the engine's names are not of a kind that corner labels can give."""
    for layout, size in _rectangles(board, grid):

        def center(cell: Cell, layout: Layout = layout) -> Point:
            x, y = layout.center(cell)
            return round(x), round(y)

        if found := _labelled(grid, layout.lattice, size, center):
            keys, numbering = found
            corners = ((0, 0), (size[0] - 1, size[1] - 1))
            keys["anchors"] = {
                numbering.label(c): [str(round(v, 2)) for v in layout.center(c)] for c in corners
            }
            missing = [cell for cell in numbering.cells() if not _is_hex(board, grid, center(cell))]
            if len(missing) < size[0] * size[1]:
                return {"grid": keys} | ({"missing": list(_ranges(numbering, missing))} if missing else {})
    return None


def _rectangles(board: Board, grid: HexGrid) -> Iterator[tuple[Layout, Cell]]:
    """The hexes with their centres on the board, with either the odd or the even lines as the shifted."""
    turn = Lattice(grid.sideways, 0).turn
    across, along = turn(*board.size)
    for raised in (0, 1):

        def name(line: int, place: int, raised: int = raised) -> str:
            y = grid.y0 + (place + line % 2 * (0.5 - raised)) * grid.dy
            return grid.location_name(grid.snap(turn(round(grid.x0 + line * grid.dx), round(y)))) or ""

        top = grid.y0 - raised * grid.dy / 2
        lines = range(math.ceil(-grid.x0 / grid.dx), math.ceil((across - grid.x0) / grid.dx))
        places = range(math.ceil(-top / grid.dy - 0.5), math.ceil((along - top) / grid.dy))
        if not 1 < len(lines) * len(places) <= HEXES.most:
            return
        # Numbers run negative in the margins, and no label is printed so.
        signs = grid.numbering.separator.count("-") if grid.numbering else 0
        corners = product((lines[0], lines[-1]), (places[0], places[-1]))
        if corner := next((c for c in corners if name(*c).count("-") == signs), None):
            kept = [line for line in lines if name(line, corner[1]).count("-") == signs]
            rows = [place for place in places if name(corner[0], place).count("-") == signs]
            origin = turn(grid.x0 + kept[0] * grid.dx, top + rows[0] * grid.dy)
            lattice = Lattice(grid.sideways, (1 - raised - kept[0]) % 2)
            yield Layout(lattice, *origin, grid.dx, grid.dy), turn(len(kept), len(rows))


def _labelled(
    grid: HexGrid, lattice: Lattice, size: Cell, center: Callable[[Cell], Point]
) -> tuple[dict[str, Any], Numbering] | None:
    def name(cell: Cell) -> str | None:
        return grid.location_name(grid.snap(center(cell)))

    keys: dict[str, Any] = {"columns": str(size[0]), "rows": str(size[1])}
    if grid.numbering:
        keys = {"top_left": name((0, 0)), "bottom_right": name((size[0] - 1, size[1] - 1))}
    keys["orientation"] = "pointy" if lattice.pointy else "flat"
    rim = [(column, 0) for column in range(size[0])] + [(0, row) for row in range(size[1])]
    for shifted, order in product(("odd", "even"), ({}, {"order": "row-column"})):
        try:
            numbering = numbering_of(GridSpec.model_validate(tried := keys | {"shifted": shifted} | order))
        except (FindingError, ValueError):
            continue
        fits = numbering.lattice == lattice and (numbering.columns.count, numbering.rows.count) == size
        if fits and (not grid.numbering or all(numbering.label(cell) == name(cell) for cell in rim)):
            return tried, numbering
    return None


def _is_hex(board: Board, grid: HexGrid, point: Point) -> bool:
    in_force = board.grid.grid_at(point) if isinstance(board.grid, ZonedGrid) else board.grid
    on_board = all(0 <= point[n] < board.size[n] for n in (0, 1))
    same_lattice = isinstance(in_force, HexGrid) and in_force.snap(point) == grid.snap(point)
    return on_board and same_lattice


def _ranges(numbering: Numbering, cells: list[Cell]) -> Iterator[str]:
    for _, run in groupby(enumerate(cells), lambda pair: (pair[1][0], pair[1][1] - pair[0])):
        first, *rest = (numbering.label(cell) for _, cell in run)
        yield f"{first}..{rest[-1]}" if rest else first
