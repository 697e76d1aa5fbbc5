"""Where the cells of a printed track lie, from the few whose centres are known."""

from collections.abc import Mapping, Sequence
from itertools import combinations, pairwise

from hexwright.board.lattice import Point


class UnknownRowLength(ValueError):
    """The known cells do not tell how far apart the cells of a row are."""


def lay_along(known: Mapping[int, Point]) -> list[Point]:
    """The centre of each cell, evenly between those that are known. `known` is by index, with both ends."""
    centers = [known[0]]
    for start, end in pairwise(sorted(known)):
        (x1, y1), (x2, y2) = known[start], known[end]
        for step in range(1, end - start + 1):
            share = step / (end - start)
            centers.append((x1 + (x2 - x1) * share, y1 + (y2 - y1) * share))
    return centers


def lay_in_rows(known: Mapping[int, Point], per_row: int, snakes: bool) -> list[Point]:
    """The centre of each cell of a track in rows. `known` is by index, with both ends.

    Rows are level unless a third cell shows which way they run. Raises UnknownRowLength.
    """
    last = max(known)
    if last < per_row:
        return lay_along(known)
    seats = [_find_seat(index, per_row, snakes) for index in range(last + 1)]
    x, y = known[0]
    offsets = {seats[index]: (cx - x, cy - y) for index, (cx, cy) in known.items() if index}
    (across_x, across_y), (down_x, down_y) = _solve_steps(offsets, seats[last])
    return [
        (x + column * across_x + row * down_x, y + column * across_y + row * down_y) for column, row in seats
    ]


def measure_room(centers: Sequence[Point]) -> list[float]:
    """The side of a square round each centre, such that neighbours meet and none overlap."""
    sides = [float("inf")] * len(centers)
    for (i, (x1, y1)), (j, (x2, y2)) in combinations(enumerate(centers), 2):
        apart = max(abs(x2 - x1), abs(y2 - y1))
        sides[i], sides[j] = min(sides[i], apart), min(sides[j], apart)
    return sides


def _find_seat(index: int, per_row: int, snakes: bool) -> tuple[int, int]:
    """The column and the row of a cell."""
    row, column = divmod(index, per_row)
    runs_back = snakes and row % 2 == 1
    return (per_row - 1 - column if runs_back else column), row


def _solve_steps(offsets: Mapping[tuple[int, int], Point], last: tuple[int, int]) -> tuple[Point, Point]:
    """The step to the next column and the step to the next row, from some cells' offsets from the first."""
    for ((c1, r1), (x1, y1)), ((c2, r2), (x2, y2)) in combinations(offsets.items(), 2):
        if determinant := c1 * r2 - c2 * r1:
            across = (x1 * r2 - x2 * r1) / determinant, (y1 * r2 - y2 * r1) / determinant
            down = (c1 * x2 - c2 * x1) / determinant, (c1 * y2 - c2 * y1) / determinant
            return across, down
    (column, row), (x, y) = last, offsets[last]
    if column == 0:
        raise UnknownRowLength
    return (x / column, 0), (0, y / row)
