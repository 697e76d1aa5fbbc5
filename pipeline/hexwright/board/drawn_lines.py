"""The hexsides that a line drawn over a grid runs along, or crosses."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from hexwright.board.lattice import REGULAR, Cell, Corner, Layout, Point

Neighbours = tuple[Cell, Cell]

# These are in hexes, from one centre to the next.
_STEP = 0.1
# A line is in a hex if it comes this near its centre. One along a side stays 0.5 away.
_WITHIN_HEX = 0.45
# A line that comes this near a centre follows no side.
_AT_CENTRE = 0.15


def measure_line(layout: Layout, line: Sequence[Point]) -> float:
    """A line's length in hexes."""
    return sum(math.dist(*ends) for ends in pairwise(_make_regular(layout, line)[1]))


def find_crossed_sides(layout: Layout, line: Sequence[Point]) -> list[Neighbours]:
    """The sides that a road crosses on its way from hex to hex. None if it does not go from hex to hex."""
    regular, points = _make_regular(layout, line)
    near = []
    for point in _walk(points):
        cell = regular.cell_at(*point)
        if math.dist(point, regular.center(cell)) < _WITHIN_HEX:
            near.append(cell)
    steps = list(pairwise(_straighten(near)))
    return steps if all(layout.lattice.distance(*step) == 1 for step in steps) else []


def find_followed_sides(layout: Layout, line: Sequence[Point]) -> list[Neighbours]:
    """The sides that a river follows from corner to corner. None if it runs through the middle of a hex."""
    regular, points = _make_regular(layout, line)
    lattice = layout.lattice
    passed = []
    cell_at_corner: dict[Corner, Cell] = {}
    for point in _walk(points):
        cell = regular.cell_at(*point)
        if math.dist(point, regular.center(cell)) < _AT_CENTRE:
            return []
        _distance, corner = min((math.dist(point, regular.pixel(at)), at) for at in lattice.corners(cell))
        passed.append(corner)
        cell_at_corner[corner] = cell
    sides = []
    for start, end in pairwise(_straighten(passed)):
        nearby = [cell_at_corner[start], *lattice.around(cell_at_corner[start])]
        match [cell for cell in nearby if {start, end} <= set(lattice.corners(cell))]:
            case [one, other]:
                sides.append((one, other))
            case _:
                return []
    return sides


def _make_regular(layout: Layout, line: Sequence[Point]) -> tuple[Layout, list[Point]]:
    """The grid with regular hexes one unit apart, and the line on it."""
    regular = Layout(layout.lattice, 0, 0, REGULAR, 1)
    return regular, [regular.pixel(layout.lattice_point(point)) for point in line]


def _walk(line: Sequence[Point]) -> Iterator[Point]:
    """Points along a line, close enough together to miss no hex and no corner."""
    for (x, y), (next_x, next_y) in pairwise(line):
        steps = max(1, math.ceil(math.hypot(next_x - x, next_y - y) / _STEP))
        for step in range(steps + 1):
            yield x + (next_x - x) * step / steps, y + (next_y - y) * step / steps


def _straighten(stops: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """The stops without repeats, and without a step that is at once taken back, as a shaky hand makes."""
    kept: list[tuple[int, int]] = []
    for stop in stops:
        if kept[-2:-1] == [stop]:
            kept.pop()
        elif kept[-1:] != [stop]:
            kept.append(stop)
    return kept
