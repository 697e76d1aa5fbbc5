"""Which cells of a sheet's rows and columns hold counters, and how much of each cell they fill."""

from typing import NamedTuple

import numpy as np

from hexwright.scan.arrays import Array
from hexwright.scan.counters.columns import find_print
from hexwright.scan.counters.edges import SheetEdges

# A share of a cell. Cut marks and the neighbours' bleed reach no further in.
_RIM = 0.14
# Of a cell's pixels. A blank has fewer edges than this, upright or level.
_LEAST_PRINT = 0.002
# A cell with this share of ink, in its middle or on its rim, is a coloured counter.
_COLOURED = 0.7
# A line of lettering, such as a title, is less high than this share of a counter.
_LETTERING = 0.33
# A lone row of white cells with less than this share of the fullest row's holds registration marks.
_STRAY_ROW = 0.3
# The first or last row is a title if cuts cross this share of its cells, and hardly any of the other rows'.
_CROSSED_IN_TITLE, _HARDLY_ANY = 0.5, 0.05
# A cut is clean if it has less than this share of the print that the cell's middle has.
_CLEAN_CUT = 0.6
# Paper between counters is this bare, and the counter next to it this solid.
_BARE, _SOLID = 0.15, 0.7
_WIDEST_GAP = 0.3  # on each side, as a share of a cell


class CounterGrid(NamedTuple):
    lefts: list[float]
    tops: list[float]
    width: float
    height: float


class CellLooks(NamedTuple):
    """Each array is true or false for each row and column."""

    printed: Array
    coloured: Array
    tall: Array  # its print is higher than a line of lettering
    crossed: Array  # print runs over one of its cuts


def cut_cells(marks: Array, grid: CounterGrid) -> Array:
    """The pixels of every cell, by row, column, y and x."""
    ys = np.rint(grid.tops).astype(int)[:, None] + np.arange(int(grid.height))
    xs = np.rint(grid.lefts).astype(int)[:, None] + np.arange(int(grid.width))
    ys, xs = np.clip(ys, 0, marks.shape[0] - 1), np.clip(xs, 0, marks.shape[1] - 1)
    return np.asarray(marks[ys[:, None, :, None], xs[None, :, None, :]])


def look_at_cells(edges: SheetEdges, grid: CounterGrid) -> CellLooks:
    """What each cell seems to hold."""
    upright, level = (cut_cells(marks, grid) for marks in find_print(edges, grid.width, grid.height))
    inked = cut_cells(edges.inked, grid)
    upright_share, level_share = (_drop_rim(marks).mean(axis=(2, 3)) for marks in (upright, level))
    printed = np.minimum(upright_share, level_share) >= _LEAST_PRINT
    middles = _drop_rim(inked)
    rim_ink = inked.sum(axis=(2, 3)) - middles.sum(axis=(2, 3))
    rim_share = rim_ink / (inked[0, 0].size - middles[0, 0].size)
    coloured = np.maximum(middles.mean(axis=(2, 3)), rim_share) >= _COLOURED
    tall = _drop_rim(upright | level).any(axis=3).sum(axis=2) >= _LETTERING * inked.shape[2]
    on_sides = level[:, :, :, [0, -1]].mean(axis=2).max(axis=2)
    on_ends = upright[:, :, [0, -1]].mean(axis=3).max(axis=2)
    crossed = (on_sides > _CLEAN_CUT * level_share) | (on_ends > _CLEAN_CUT * upright_share)
    return CellLooks(printed, coloured, tall, crossed)


def choose_counters(looks: CellLooks, grid: CounterGrid) -> Array:
    """For each cell, whether it holds a counter, and is no blank, title or registration mark."""
    coloured = looks.printed & looks.coloured
    likely = coloured | (looks.printed & looks.tall & ~looks.crossed)
    rows = _choose_rows(coloured, likely, grid.tops, grid.height)
    rows = _drop_titles(rows, looks)
    columns = _choose_rows(coloured[rows].T, likely[rows].T, grid.lefts, grid.width)
    return np.asarray(looks.printed & rows[:, None] & columns)


def measure_gaps(inked: Array) -> tuple[int, int]:
    """How many pixels of bare paper the counters have on their left and right, by counter, y and x."""
    third = inked.shape[1] // 3
    shares = inked[:, third:-third].mean(axis=(0, 1))
    reach = max(1, int(_WIDEST_GAP * len(shares)))
    gaps = []
    for inwards in (shares[:reach], shares[::-1][:reach]):
        first_ink = int(np.argmax(inwards > 0.5 * _SOLID))
        is_gap = inwards.min() <= _BARE and inwards[first_ink : first_ink + 3].max() >= _SOLID
        gaps.append(first_ink if is_gap else 0)
    before, after = gaps
    return before, after


def _choose_rows(coloured: Array, likely: Array, tops: list[float], height: float) -> Array:
    """The rows with a coloured counter or with many white ones, and on a white sheet any that touch those."""
    counts = likely.sum(axis=1)
    chosen = coloured.any(axis=1) | (counts >= max(1, _STRAY_ROW * counts.max()))
    if 2 * coloured.sum() > likely.sum():
        return np.asarray(chosen)
    touching = np.flatnonzero(np.diff(tops) < height + 1)
    for row in touching:
        chosen[row + 1] |= chosen[row] and counts[row + 1] > 0
    for row in reversed(touching):
        chosen[row] |= chosen[row + 1] and counts[row] > 0
    return np.asarray(chosen)


def _drop_titles(rows: Array, looks: CellLooks) -> Array:
    """The rows without a title or a caption that is printed on the counters' own colour."""
    places = np.flatnonzero(rows)
    inner = places[1:-1]
    printed, crossed = looks.printed.sum(axis=1), (looks.printed & looks.crossed).sum(axis=1)
    if not len(inner) or crossed[inner].sum() > _HARDLY_ANY * printed[inner].sum():
        return rows
    kept = rows.copy()
    for row in (places[0], places[-1]):
        kept[row] = crossed[row] < _CROSSED_IN_TITLE * printed[row]
    return kept


def _drop_rim(cells: Array) -> Array:
    down, across = (max(1, round(_RIM * side)) for side in cells.shape[2:])
    return cells[:, :, down:-down, across:-across]
