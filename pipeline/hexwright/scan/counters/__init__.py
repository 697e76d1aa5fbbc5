"""Finding the counters on a sheet.

1. `edges` straightens the sheet, and marks where its colour changes.
2. `pitch` finds the steps by which it repeats.
3. `columns` lays runs of columns over it, and of rows, with gutters between them.
4. `cells` tells counters from blanks, titles and registration marks.
"""

from typing import NamedTuple

import numpy as np
from PIL import Image

from hexwright.scan.arrays import Array
from hexwright.scan.counters.cells import CounterGrid, choose_counters, cut_cells, look_at_cells, measure_gaps
from hexwright.scan.counters.columns import (
    find_cut_marks,
    find_print,
    find_runs,
    list_starts,
    make_profile,
    nudge_run,
    shorten_runs,
)
from hexwright.scan.counters.edges import SheetEdges, find_edges
from hexwright.scan.counters.pitch import find_pitches

# Two things side by side may be anything.
_FEWEST_COUNTERS = 3
# If the cuts cross the print of more than this share of the cells, the picture is something else.
_MOST_CROSSED = 0.3
# Pitches that differ by more than this share are those of oblong counters, or of strips with gutters.
_OBLONG = 0.05
# A square is taken for the counter if it holds this share of the print that the oblong does.
_NEARLY_ALL_PRINT = 0.9
_NEARLY_ALL_INK = 0.93
# If there are this many squares to each oblong, they cut the counters in two.
_HALVED = 1.5


class FoundCounter(NamedTuple):
    """A counter's place on its sheet. Rows and columns count from 1."""

    row: int
    column: int
    box: tuple[int, int, int, int]  # left, top, right and bottom, as Pillow's `crop` takes them
    is_doubtful: bool = False  # a cut runs through print

    @property
    def name(self) -> str:
        return f"r{self.row:02}-c{self.column:02}"


def find_counters(sheet: Image.Image) -> list[FoundCounter]:
    """The counters of an RGB or RGBA picture, row by row and all of one size. Empty if it is no sheet.

    Blank cells are left out, but are counted in the others' rows and columns."""
    edges = find_edges(sheet)
    pitches = find_pitches(edges)
    if pitches is None:
        return []
    upright, level = find_print(edges, *pitches)
    grid = _choose_grid(edges, upright, level, *pitches)
    if not grid.lefts or not grid.tops:
        return []
    looks = look_at_cells(edges, grid)
    chosen = choose_counters(looks, grid)
    if chosen.any() and (trimmed := _trim_paper(grid, cut_cells(edges.inked, grid)[chosen])) != grid:
        # The sides of such counters were too short for lines, and made the blank ones look printed.
        grid = trimmed
        chosen &= look_at_cells(edges, grid).printed
    if chosen.sum() < _FEWEST_COUNTERS or looks.crossed[chosen].mean() > _MOST_CROSSED:
        return []

    # Rows and columns with no counter at all are margins and gutters, and get no number.
    row_numbers, column_numbers = np.cumsum(chosen.any(axis=1)), np.cumsum(chosen.any(axis=0))
    counters = []
    for row, column in np.argwhere(chosen):
        box = _make_box(edges, grid, row, column, sheet.size)
        is_doubtful = bool(looks.crossed[row, column])
        counters.append(FoundCounter(int(row_numbers[row]), int(column_numbers[column]), box, is_doubtful))
    return counters


def _choose_grid(edges: SheetEdges, upright: Array, level: Array, width: float, height: float) -> CounterGrid:
    """Cells of the two pitches, or squares of the lesser if the rest is only gutter."""
    grid = _lay_grid(edges, upright, level, width, height)
    if _is_square(width, height):
        return grid
    side = min(width, height)
    squares = _lay_grid(edges, upright, level, side, side)
    if len(squares.lefts) * len(squares.tops) > len(grid.lefts) * len(grid.tops) * _HALVED:
        return grid
    printed = upright | level
    if cut_cells(printed, squares).sum() >= _NEARLY_ALL_PRINT * cut_cells(printed, grid).sum():
        return squares
    return grid


def _is_square(width: float, height: float) -> bool:
    return max(width, height) <= (1 + _OBLONG) * min(width, height)


def _lay_grid(edges: SheetEdges, upright: Array, level: Array, width: float, height: float) -> CounterGrid:
    turned = edges.transpose()
    across, down = make_profile(edges, level, height), make_profile(turned, upright.T, width)
    columns, rows = find_runs(across, width), find_runs(down, height)
    if not columns or not rows:
        return CounterGrid([], [], width, height)
    # A title that touches a block is taken into its run, and would pull that off the counters.
    rough = CounterGrid(list_starts(columns), list_starts(rows), width, height)
    chosen = choose_counters(look_at_cells(edges, rough), rough)
    columns, rows = shorten_runs(columns, chosen.max(axis=0)), shorten_runs(rows, chosen.max(axis=1))

    marks_across, marks_down = find_cut_marks(edges, rows, height), find_cut_marks(turned, columns, width)
    lefts = list_starts([nudge_run(run, across, marks_across) for run in columns])
    tops = list_starts([nudge_run(run, down, marks_down) for run in rows])
    return CounterGrid(lefts, tops, width, height)


def _trim_paper(grid: CounterGrid, inked: Array) -> CounterGrid:
    """The cells without the paper round counters that stand apart."""
    left, right = measure_gaps(inked)
    top, bottom = measure_gaps(inked.transpose(0, 2, 1))
    kept = inked[:, top : inked.shape[1] - bottom, left : inked.shape[2] - right]
    # What seemed to be the counter is then only a symbol, on a counter of the paper's colour.
    if kept.sum() < _NEARLY_ALL_INK * inked.sum():
        return grid
    width = int(grid.width) - left - right if left or right else grid.width
    height = int(grid.height) - top - bottom if top or bottom else grid.height
    if (
        _is_square(grid.width, grid.height)
        and not _is_square(width, height)
        and not (left + right and top + bottom)
    ):
        return grid
    return CounterGrid([x + left for x in grid.lefts], [y + top for y in grid.tops], width, height)


def _make_box(
    edges: SheetEdges, grid: CounterGrid, row: int, column: int, size: tuple[int, int]
) -> tuple[int, int, int, int]:
    """A cell in the sheet's own pixels, and within the sheet."""
    x, y = edges.to_sheet(grid.lefts[column] + grid.width / 2, grid.tops[row] + grid.height / 2)
    most_x, most_y = size
    width, height = (
        min(most_x, round(grid.width * edges.scale)),
        min(most_y, round(grid.height * edges.scale)),
    )
    left = min(max(0, round(x - width / 2)), most_x - width)
    top = min(max(0, round(y - height / 2)), most_y - height)
    return left, top, left + width, top + height
