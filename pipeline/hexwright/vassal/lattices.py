"""The engine's hex and square grids. Every rounding is its own, as pieces stack only on equal points."""

import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import floor, sqrt

from hexwright.vassal.numbering import Attributes, Numbering, flag, spacing, whole

Point = tuple[int, int]
Snap = Callable[[Point], Point]
_DEFAULT_DX = sqrt(3) / 2 * 64


def rounded(value: float) -> int:
    """Java rounds halves up."""
    return floor(value + 0.5)


def inside(polygon: Sequence[Point], point: Point) -> bool:
    """As Java decides it: top and left edges are in, bottom and right edges out."""
    x, y = point
    odd = False
    for n, (x1, y1) in enumerate(polygon):
        x0, y0 = polygon[n - 1]
        if (y0 <= y) != (y1 <= y):
            side = (x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)
            odd ^= side < 0 if y1 > y0 else side > 0
    return odd


def squared_distance(a: Point, b: Point) -> int:
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


@dataclass(frozen=True)
class HexGrid:
    """`size` is that of the board or zone that owns it. `sideways` swaps x and y of inputs and results."""

    dx: float
    dy: float
    x0: int
    y0: int
    size: Point
    sideways: bool = False
    numbering: Numbering | None = None
    snaps: bool = True
    edges: bool = False
    corners: bool = False
    snap_scale: int = 0

    @classmethod
    def from_attributes(cls, grid: Attributes, numbering: Attributes | None, size: Point) -> "HexGrid":
        dy = spacing(grid, "dy", 64.0)
        dx = spacing(grid, "dx", _DEFAULT_DX)
        return cls(
            # The engine takes the default, even when written out, to mean a regular hexagon.
            sqrt(3) / 2 * dy if dx == _DEFAULT_DX else dx,
            dy,
            whole(grid, "x0", 0),
            whole(grid, "y0", 32),
            size,
            flag(grid, "sideways"),
            None if numbering is None else Numbering.from_attributes(numbering),
            flag(grid, "snapTo", True),
            flag(grid, "edgesLegal"),
            flag(grid, "cornersLegal"),
            whole(grid, "snapscale", 0),
        )

    def center(self, column: int, row: int) -> Point:
        """Where a piece dropped on this raw hex comes to rest."""
        return self._turn(self._center(column, row))

    def raw(self, point: Point) -> Point:
        """The raw column and row by which a pixel is named. It goes by rectangles, so snap first."""
        x, y = self._turn(point)
        column = rounded((x - self.x0) / self.dx)
        return column, rounded((y - self.y0 - (self.dy / 2 if column % 2 else 0)) / self.dy)

    def snap(self, point: Point) -> Point:
        if not self.snaps:
            return point
        p = self._turn(point)
        center = self._hex(p)
        if not self.corners and not self.edges:
            return self._turn(center)
        targets = [self._corner(p)] * self.corners + [self._edge(p)] * self.edges
        if self.snap_scale > 0:
            targets = [center if _steps(p, center) <= _steps(p, t) else t for t in targets]
        target = min(targets, key=lambda t: squared_distance(p, t), default=center)
        return self._turn(center if squared_distance(center, target) <= 2 else target)

    def location_name(self, point: Point) -> str | None:
        if self.numbering is None:
            return None
        column, row = self.raw(point)
        last_column, last_row = self._descending_from(self.numbering)
        shift = self.numbering.stagger and column % 2
        return self.numbering.name(
            column if last_column is None else last_column - column,
            row + shift if last_row is None else last_row - row - shift,
        )

    def locate(self, name: str) -> Point | None:
        """Can be a pixel or two from the snap point, and a whole row out where staggered columns descend."""
        if self.numbering is None or (cell := self.numbering.parse(name)) is None:
            return None
        column, row = cell
        last_column, last_row = self._descending_from(self.numbering)
        shift = self.numbering.stagger and column % 2
        row = row - shift if last_row is None else last_row - row - shift
        column = column if last_column is None else last_column - column
        y = int(row * self.dy + (self.dy / 2 if column % 2 else 0))
        return self._turn((self.x0 + int(column * self.dx), self.y0 + y))

    def range(self, a: Point, b: Point, snap: Snap | None = None) -> int:
        """The engine first snaps both points as the whole map does; pass that as `snap`."""
        (c1, r1), (c2, r2) = (self.raw((snap or self.snap)(point)) for point in (a, b))
        across, down = c2 - c1, (r2 - c2 // 2) - (r1 - c1 // 2)
        return max(abs(across), abs(down), abs(across + down))

    def _descending_from(self, numbering: Numbering) -> tuple[int | None, int | None]:
        """The divisors look crossed on upright grids, but they are the engine's."""
        h = rounded(self.size[0] / self.dy) if numbering.h.descending else None
        v = rounded(self.size[1] / self.dx) if numbering.v.descending else None
        return (v, h) if self.sideways else (h, v)

    def _turn(self, point: Point) -> Point:
        return (point[1], point[0]) if self.sideways else point

    def _center(self, column: int, row: int) -> Point:
        lower = int(self.dy / 2) if column % 2 else 0
        return int(self.dx * column + self.x0), int(self.dy * row + lower + self.y0)

    def _hex(self, p: Point) -> Point:
        column = floor((p[0] - self.x0 + self.dx / 2) / self.dx)
        odd = column % 2
        row = floor((p[1] - self.y0 + (0 if odd else self.dy / 2)) / self.dy)
        center = self._center(column, row)
        if center != p and not inside(self._outline(center), p):
            beside = (self._center(column + c, row + r + odd) for c in (-1, 1) for r in (-1, 0))
            center = next((c for c in beside if inside(self._outline(c), p)), center)
        return (
            center[0] + _fine(p[0] - center[0], self.dx, self.snap_scale),
            center[1] + _fine(p[1] - center[1], self.dy, self.snap_scale),
        )

    def _outline(self, center: Point) -> list[Point]:
        x, y = center
        radius, half = _single(2 * _single(self.dx) / 3), _single(self.dy) / 2
        west, left, right, east = (rounded(_single(x + radius * share)) for share in (-1, -0.5, 0.5, 1))
        top, bottom = rounded(_single(y - half)), rounded(_single(y + half)) + 1
        return [(west, y), (left, top), (right + 1, top), (east + 1, y), (right + 1, bottom), (left, bottom)]

    def _edge(self, p: Point) -> Point:
        across = floor((p[0] - self.x0 + self.dx / 4) * 2 / self.dx)
        if across % 2:
            y = self.dy / 2 * floor((p[1] - self.y0) * 2 / self.dy) + int(self.dy / 4)
        else:
            y = self.dy / 2 * self._half_rows(p)
        return int(self.dx / 2 * across + self.x0), int(y + self.y0)

    def _corner(self, p: Point) -> Point:
        down, third = self._half_rows(p), self.dx / 3
        reach = p[0] - self.x0 + third + (third if down % 2 else 0)
        x = 2 * self.dx / 3 * int(floor(reach) * 3 / (2 * self.dx)) - (int(third) if down % 2 else 0)
        return int(x + self.x0), int(self.dy / 2 * down + self.y0)

    def _half_rows(self, p: Point) -> int:
        return floor((p[1] - self.y0 + self.dy / 4) * 2 / self.dy)


@dataclass(frozen=True)
class SquareGrid:
    dx: float
    dy: float
    x0: int
    y0: int
    size: Point
    numbering: Numbering | None = None
    snaps: bool = True
    edges: bool = False
    corners: bool = False
    diagonal_range: bool = True

    @classmethod
    def from_attributes(cls, grid: Attributes, numbering: Attributes | None, size: Point) -> "SquareGrid":
        return cls(
            spacing(grid, "dx", 48.0),
            spacing(grid, "dy", 48.0),
            whole(grid, "x0", 24),
            whole(grid, "y0", 24),
            size,
            None if numbering is None else Numbering.from_attributes(numbering),
            flag(grid, "snapTo", True),
            flag(grid, "edgesLegal"),
            flag(grid, "cornersLegal"),
            grid.get("range", "Metric") == "Metric",
        )

    def snap(self, point: Point) -> Point:
        if not self.snaps:
            return point
        x, y = (point[0] - self.x0) / self.dx, (point[1] - self.y0) / self.dy
        # In half cells.
        across, down = rounded(2 * x), rounded(2 * y)
        if not self.edges and not self.corners:
            across, down = 2 * rounded(x), 2 * rounded(y)
        elif not self.edges:
            across = 1 + 2 * rounded(x - 0.5) if down % 2 else 2 * rounded(x)
        elif not self.corners and (down % 2 or not across % 2):
            across = 2 * rounded(x)
        return self.x0 + rounded(across * self.dx / 2), self.y0 + rounded(down * self.dy / 2)

    def location_name(self, point: Point) -> str | None:
        if self.numbering is None:
            return None
        cell = rounded((point[0] - self.x0) / self.dx), int((point[1] - self.y0) / self.dy + 0.5)
        return self.numbering.name(*self._flip(cell, self.numbering))

    def locate(self, name: str) -> Point | None:
        if self.numbering is None or (cell := self.numbering.parse(name)) is None:
            return None
        column, row = self._flip(cell, self.numbering)
        return int(column * self.dx + self.x0), int(row * self.dy + self.y0)

    def range(self, a: Point, b: Point, snap: Snap | None = None) -> int:
        steps = abs(rounded((b[0] - a[0]) / self.dx)), abs(rounded((b[1] - a[1]) / self.dy))
        return max(steps) if self.diagonal_range else sum(steps)

    def _flip(self, cell: Point, numbering: Numbering) -> Point:
        return (
            rounded(self.size[0] / self.dx) - cell[0] if numbering.h.descending else cell[0],
            rounded(self.size[1] / self.dy) - cell[1] if numbering.v.descending else cell[1],
        )


def _single(value: float) -> float:
    """The engine works out a hex's outline in single precision."""
    return float(struct.unpack("f", struct.pack("f", value))[0])


def _steps(a: Point, b: Point) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def _fine(offset: int, cell: float, scale: int) -> int:
    if scale <= 0:
        return 0
    steps = min(max(rounded(offset / (0.5 * cell / scale)), 1 - scale), scale - 1)
    return rounded(steps * 0.5 * cell / scale)
