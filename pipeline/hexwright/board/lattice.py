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
        c, r = cell
        if self.pointy:
            far = c + (r % 2 == self.shifted)
            return [(far, r - 1), (c + 1, r), (far, r + 1), (far - 1, r + 1), (c - 1, r), (far - 1, r - 1)]
        low = r + (c % 2 == self.shifted)
        return [(c, r - 1), (c + 1, low - 1), (c + 1, low), (c, r + 1), (c - 1, low), (c - 1, low - 1)]

    def distance(self, a: Cell, b: Cell) -> int:
        (line_a, along_a), (line_b, along_b) = self.turn(*self.center(a)), self.turn(*self.center(b))
        lines = abs(line_a - line_b) // 3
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
        scale_x, scale_y = self.scale
        return self.x + point[0] * scale_x, self.y + point[1] * scale_y

    def center(self, cell: Cell) -> Point:
        return self.pixel(self.lattice.center(cell))

    def corners(self, cell: Cell) -> list[Point]:
        return [self.pixel(corner) for corner in self.lattice.corners(cell)]

    def side(self, a: Cell, b: Cell) -> tuple[Point, Point]:
        first, second = self.lattice.side(a, b)
        return self.pixel(first), self.pixel(second)

    def cell_at(self, x: float, y: float) -> Cell:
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
    units = [lattice.turn(*lattice.center(cell)) for cell, _ in anchors]
    pixels = [lattice.turn(*point) for _, point in anchors]
    across, along = (_slope([u[i] for u in units], [p[i] for p in pixels]) for i in (0, 1))
    # Two lines half a hex out of step say too little about the spacing along them.
    if across is not None and (along is None or len({u[1] // 2 for u in units}) == 1):
        along = across * 3 / REGULAR / 2
    if along is None:
        raise ValueError("anchors need two different hexes")
    if across is None:
        across = along * 2 * REGULAR / 3
    origin = [
        sum(p[i] - u[i] * scale for u, p in zip(units, pixels, strict=True)) / len(anchors)
        for i, scale in enumerate((across, along))
    ]
    return Layout(lattice, *lattice.turn(*origin), dx=3 * across, dy=2 * along)


def _slope(xs: Sequence[float], ys: Sequence[float]) -> float | None:
    mean = sum(xs) / len(xs)
    spread = sum((x - mean) ** 2 for x in xs)
    return sum((x - mean) * y for x, y in zip(xs, ys, strict=True)) / spread if spread else None
