"""Where hexes lie: on an integer lattice, which is exact, and in pixels, which are scaled from it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

Cell = tuple[int, int]  # column and row, counted from the top left of the image
Corner = tuple[int, int]  # in lattice units
Point = tuple[float, float]
Value = TypeVar("Value")

# The height of a regular flat hex, times this, is the distance between its columns.
REGULAR = math.sqrt(3) / 2


@dataclass(frozen=True)
class Lattice:
    """Hexes stand in straight lines: columns if they are flat-topped, rows if they are pointy.

    Lines are 3 units apart and hexes in a line 2, so every corner is a pair of integers, and neighbours
    share theirs exactly.
    """

    pointy: bool
    shifted: int  # the parity of the lines that sit half a hex lower, or further right

    def turn(self, a: Value, b: Value) -> tuple[Value, Value]:
        """Swap between (x, y) and (across the lines, along them)."""
        return (b, a) if self.pointy else (a, b)

    def center(self, cell: Cell) -> tuple[int, int]:
        line, place = self.turn(*cell)
        return self.turn(3 * line, 2 * place + (line % 2 == self.shifted))

    @property
    def corner_offsets(self) -> tuple[tuple[int, int], ...]:
        """Clockwise on the image."""
        if self.pointy:
            return ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
        return ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0))

    def corners(self, cell: Cell) -> list[Corner]:
        x, y = self.center(cell)
        return [(x + dx, y + dy) for dx, dy in self.corner_offsets]

    def side(self, a: Cell, b: Cell) -> tuple[Corner, Corner]:
        """The ends of the hexside between two neighbours."""
        first, second = sorted(set(self.corners(a)) & set(self.corners(b)))
        return first, second

    def around(self, cell: Cell) -> list[Cell]:
        """The six neighbours, clockwise from the top of the image.

        The nth lies beyond the side from the nth corner to the next.
        """
        column, row = cell
        if self.pointy:
            # The column of the two neighbours to the right, in the rows above and below.
            right = column + (row % 2 == self.shifted)
            above, below = row - 1, row + 1
            return [
                (right, above),
                (column + 1, row),
                (right, below),
                (right - 1, below),
                (column - 1, row),
                (right - 1, above),
            ]
        # The row of the two lower neighbours, in the columns on either side.
        lower = row + (column % 2 == self.shifted)
        left, right = column - 1, column + 1
        return [
            (column, row - 1),
            (right, lower - 1),
            (right, lower),
            (column, row + 1),
            (left, lower),
            (left, lower - 1),
        ]

    def distance(self, a: Cell, b: Cell) -> int:
        """The steps between two cells. Each step across to another line also goes half a hex along."""
        across_a, along_a = self.turn(*self.center(a))
        across_b, along_b = self.turn(*self.center(b))
        lines = abs(across_a - across_b) // 3
        return lines + max(0, abs(along_a - along_b) - lines) // 2


@dataclass(frozen=True)
class Layout:
    """A lattice laid on an image. `dx` and `dy` are VASSAL's spacings: between lines, and within one."""

    lattice: Lattice
    x: float  # the pixel of the lattice's origin
    y: float
    dx: float
    dy: float

    @property
    def scale(self) -> Point:
        """Pixels to a lattice unit, in x and y."""
        return self.lattice.turn(self.dx / 3, self.dy / 2)

    def pixel(self, point: Point) -> Point:
        """Where a point in lattice units lies on the image."""
        scale_x, scale_y = self.scale
        x, y = point
        return self.x + x * scale_x, self.y + y * scale_y

    def lattice_point(self, pixel: Point) -> Point:
        """The reverse of `pixel`."""
        scale_x, scale_y = self.scale
        x, y = pixel
        return (x - self.x) / scale_x, (y - self.y) / scale_y

    def center(self, cell: Cell) -> Point:
        return self.pixel(self.lattice.center(cell))

    def corners(self, cell: Cell) -> list[Point]:
        return [self.pixel(corner) for corner in self.lattice.corners(cell)]

    def side(self, a: Cell, b: Cell) -> tuple[Point, Point]:
        first, second = self.lattice.side(a, b)
        return self.pixel(first), self.pixel(second)

    def cell_at(self, x: float, y: float) -> Cell:
        """The cell whose centre is nearest: the closer of the best in the lines on either side."""
        across, along = self.lattice.turn(x - self.x, y - self.y)
        across, along = across / self.dx, along / self.dy
        candidates = []
        for line in (math.floor(across), math.floor(across) + 1):
            offset = along - (line % 2 == self.lattice.shifted) / 2
            place = math.floor(offset + 0.5)
            candidates.append((math.hypot((across - line) * REGULAR, offset - place), line, place))
        _, line, place = min(candidates)
        return self.lattice.turn(line, place)


def fit_layout(lattice: Lattice, anchors: Sequence[tuple[Cell, Point]]) -> Layout:
    """The layout that puts hexes nearest their pixels. Anchors all in one line imply regular hexes."""
    units_across, units_along = zip(
        *(lattice.turn(*lattice.center(cell)) for cell, _ in anchors), strict=True
    )
    pixels_across, pixels_along = zip(*(lattice.turn(*pixel) for _, pixel in anchors), strict=True)
    scale_across = _slope(units_across, pixels_across)
    scale_along = _slope(units_along, pixels_along)
    # Two lines half a hex out of step say too little about the spacing along them.
    is_one_row = len({along // 2 for along in units_along}) == 1
    if scale_across is not None and (scale_along is None or is_one_row):
        scale_along = scale_across * 3 / REGULAR / 2
    if scale_along is None:
        raise ValueError("anchors need two different hexes")
    if scale_across is None:
        scale_across = scale_along * 2 * REGULAR / 3
    x, y = lattice.turn(
        _intercept(units_across, pixels_across, scale_across),
        _intercept(units_along, pixels_along, scale_along),
    )
    return Layout(lattice, x, y, dx=3 * scale_across, dy=2 * scale_along)


def _slope(xs: Sequence[float], ys: Sequence[float]) -> float | None:
    """The slope of the line that fits best, or None if every x is the same."""
    mean = sum(xs) / len(xs)
    spread = sum((x - mean) ** 2 for x in xs)
    if not spread:
        return None
    return sum((x - mean) * y for x, y in zip(xs, ys, strict=True)) / spread


def _intercept(xs: Sequence[float], ys: Sequence[float], slope: float) -> float:
    return sum(y - x * slope for x, y in zip(xs, ys, strict=True)) / len(xs)
