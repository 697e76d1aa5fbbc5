"""The engine's hex and square grids. Each rounding and truncation is where the engine has it."""

from dataclasses import dataclass
from math import floor, sqrt

from hexwright.vassal.java import PixelPoint, is_inside, round_half_up, square_distance, to_single_precision
from hexwright.vassal.numbering import GridNumbering, XmlAttributes, read_flag, read_integer, read_spacing

_REGULAR = sqrt(3) / 2  # dx over dy, for a regular hexagon
_DEFAULT_DY = 64.0
_DEFAULT_DX = _REGULAR * _DEFAULT_DY
# A squared distance in pixels. A snap point this near to a centre is the centre.
_AT_CENTER = 2


@dataclass(frozen=True)
class HexGrid:
    """Columns of hexes, of which the odd ones sit half a hex lower.

    `sideways` swaps x and y in all that goes in and comes out, so the private methods see an upright grid.
    """

    dx: float  # between columns
    dy: float  # between the hexes of a column
    x0: int  # the centre of the hex in column 0 and row 0
    y0: int
    size: PixelPoint  # of the board or zone that owns it
    sideways: bool = False
    numbering: GridNumbering | None = None
    snaps: bool = True
    edges: bool = False  # whether a piece may rest on the middle of a hexside
    corners: bool = False
    snap_scale: int = 0  # how many resting places there are from a centre to a side; 0 for the centre alone
    is_oblique: bool = False  # whether hexes of one number lie in a slanting row, as VASSAL 3.8 allows

    @classmethod
    def from_attributes(
        cls, grid: XmlAttributes, numbering: XmlAttributes | None, size: PixelPoint, is_oblique: bool = False
    ) -> "HexGrid":
        dy = read_spacing(grid, "dy", _DEFAULT_DY)
        dx = read_spacing(grid, "dx", _DEFAULT_DX)
        # The engine takes the default, even when written out, to mean a regular hexagon.
        if dx == _DEFAULT_DX:
            dx = _REGULAR * dy
        return cls(
            dx,
            dy,
            x0=read_integer(grid, "x0", 0),
            y0=read_integer(grid, "y0", 32),
            size=size,
            sideways=read_flag(grid, "sideways"),
            numbering=None if numbering is None else GridNumbering.from_attributes(numbering),
            snaps=read_flag(grid, "snapTo", default=True),
            edges=read_flag(grid, "edgesLegal"),
            corners=read_flag(grid, "cornersLegal"),
            snap_scale=read_integer(grid, "snapscale", 0),
            is_oblique=is_oblique,
        )

    def snap(self, point: PixelPoint) -> PixelPoint:
        """Where a piece that is dropped at `point` comes to rest."""
        if not self.snaps:
            return point
        point = self._swap_if_sideways(point)
        resting = self._snap_within_hex(point)
        if self.corners or self.edges:
            resting = self._snap_to_outline(point, resting)
        return self._swap_if_sideways(resting)

    def location_name(self, point: PixelPoint) -> str | None:
        """The name of the hex at a pixel; None without numbering. This goes by rectangles, so snap first."""
        if self.numbering is None:
            return None
        x, y = self._swap_if_sideways(point)
        column = round_half_up((x - self.x0) / self.dx)
        row = round_half_up((y - self.y0 - self._measure_drop(column)) / self.dy)
        if self.numbering.stagger:
            row += column % 2
        column, row = self._count_from_far_end(column, row, self.numbering)
        if self.is_oblique:
            # Here `stagger` chooses the way in which the rows slant.
            slant = int(column / 2)
            row += slant if self.numbering.stagger else 1 - slant
        return self.numbering.spell(column, row)

    def locate(self, name: str) -> PixelPoint | None:
        """The pixel for a hex's name; None if the grid's numbering cannot read the name.

        It can be a pixel or two from the snap point, and a whole row out where staggered columns descend.
        The engine does not undo an oblique numbering's slant here, so nor does this.
        """
        if self.numbering is None or (cell := self.numbering.parse(name)) is None:
            return None
        named_column, named_row = cell
        column, row = self._count_from_far_end(named_column, named_row, self.numbering)
        if self.numbering.stagger:
            row -= named_column % 2
        y = int(row * self.dy + self._measure_drop(column))
        return self._swap_if_sideways((self.x0 + int(column * self.dx), self.y0 + y))

    def _count_from_far_end(self, column: int, row: int, numbering: GridNumbering) -> tuple[int, int]:
        """The column and row, each counted from its other end if the numbering descends that way."""
        width, height = self.size
        # The divisors look crossed on upright grids, but they are the engine's.
        last_column, last_row = self._swap_if_sideways(
            (round_half_up(width / self.dy), round_half_up(height / self.dx))
        )
        columns_descend, rows_descend = numbering.columns.descending, numbering.rows.descending
        if self.sideways:
            columns_descend, rows_descend = rows_descend, columns_descend
        if columns_descend:
            column = last_column - column
        if rows_descend:
            row = last_row - row
        return column, row

    def _swap_if_sideways(self, point: PixelPoint) -> PixelPoint:
        x, y = point
        return (y, x) if self.sideways else point

    def _measure_drop(self, column: int) -> float:
        """How much lower than column 0 a column sits."""
        return self.dy / 2 if column % 2 else 0

    def _find_center(self, column: int, row: int) -> PixelPoint:
        return int(self.dx * column + self.x0), int(self.dy * row + int(self._measure_drop(column)) + self.y0)

    def _find_nearest_center(self, point: PixelPoint) -> PixelPoint:
        """The centre of the hex that a pixel is in."""
        x, y = point
        column = floor((x - self.x0 + self.dx / 2) / self.dx)
        row = floor((y - self.y0 + self._measure_drop(column + 1)) / self.dy)
        center = self._find_center(column, row)
        if center == point or is_inside(self._draw_outline(center), point):
            return center
        # The pixel is in a corner of this hex's rectangle, which belongs to a hex of the next column.
        lower_row = row + column % 2
        for other_column in (column - 1, column + 1):
            for other_row in (lower_row - 1, lower_row):
                other = self._find_center(other_column, other_row)
                if is_inside(self._draw_outline(other), point):
                    return other
        return center

    def _draw_outline(self, center: PixelPoint) -> list[PixelPoint]:
        """The corners of a hex, which the engine works out in single precision."""
        x, y = center
        radius = to_single_precision(2 * to_single_precision(self.dx) / 3)
        half_height = to_single_precision(self.dy) / 2
        west, left, right, east = (_to_pixel(x + radius * share) for share in (-1, -0.5, 0.5, 1))
        top, bottom = _to_pixel(y - half_height), _to_pixel(y + half_height) + 1
        return [(west, y), (left, top), (right + 1, top), (east + 1, y), (right + 1, bottom), (left, bottom)]

    def _snap_within_hex(self, point: PixelPoint) -> PixelPoint:
        """The nearest centre or, with a snap scale, the nearest of the places around it."""
        center = self._find_nearest_center(point)
        if self.snap_scale <= 0:
            return center
        (x, y), (center_x, center_y) = point, center
        right, down = self._snap_offset(x - center_x, self.dx), self._snap_offset(y - center_y, self.dy)
        return center_x + right, center_y + down

    def _snap_offset(self, offset: int, spacing: float) -> int:
        """An offset from a centre, rounded to a step of the snap scale and kept short of the hex's side."""
        scale = self.snap_scale
        steps = round_half_up(offset / (0.5 * spacing / scale))
        steps = min(max(steps, 1 - scale), scale - 1)
        return round_half_up(steps * 0.5 * spacing / scale)

    def _snap_to_outline(self, point: PixelPoint, within: PixelPoint) -> PixelPoint:
        """The nearest corner or middle of a side that is allowed, or else `within`, the place in the hex."""
        targets = []
        if self.corners:
            targets.append(self._find_nearest_corner(point))
        if self.edges:
            targets.append(self._find_nearest_edge(point))
        if self.snap_scale > 0:
            for i, target in enumerate(targets):
                if _measure_city_blocks(point, within) <= _measure_city_blocks(point, target):
                    targets[i] = within
        nearest = min(targets, key=lambda target: square_distance(point, target))
        return within if square_distance(within, nearest) <= _AT_CENTER else nearest

    def _find_nearest_edge(self, point: PixelPoint) -> PixelPoint:
        """The nearest middle of a side, or centre."""
        x, y = point
        half_columns = floor((x - self.x0 + self.dx / 4) * 2 / self.dx)
        if half_columns % 2:  # between two columns, where the slanting sides are
            down = self.dy / 2 * floor((y - self.y0) * 2 / self.dy) + int(self.dy / 4)
        else:
            down = self.dy / 2 * self._count_half_rows(y)
        return int(self.dx / 2 * half_columns + self.x0), int(down + self.y0)

    def _find_nearest_corner(self, point: PixelPoint) -> PixelPoint:
        """The nearest corner, or centre. They lie a side's length apart, in rows half a hex apart."""
        x, y = point
        half_rows = self._count_half_rows(y)
        half_side = self.dx / 3
        indent = half_side if half_rows % 2 else 0
        sides = int(floor(x - self.x0 + half_side + indent) * 3 / (2 * self.dx))
        across = 2 * self.dx / 3 * sides - int(indent)
        return int(across + self.x0), int(self.dy / 2 * half_rows + self.y0)

    def _count_half_rows(self, y: int) -> int:
        return floor((y - self.y0 + self.dy / 4) * 2 / self.dy)


@dataclass(frozen=True)
class SquareGrid:
    dx: float
    dy: float
    x0: int  # the centre of the square in column 0 and row 0
    y0: int
    size: PixelPoint  # of the board or zone that owns it
    numbering: GridNumbering | None = None
    snaps: bool = True
    edges: bool = False  # whether a piece may rest on the middle of a side
    corners: bool = False

    @classmethod
    def from_attributes(
        cls, grid: XmlAttributes, numbering: XmlAttributes | None, size: PixelPoint
    ) -> "SquareGrid":
        return cls(
            dx=read_spacing(grid, "dx", 48.0),
            dy=read_spacing(grid, "dy", 48.0),
            x0=read_integer(grid, "x0", 24),
            y0=read_integer(grid, "y0", 24),
            size=size,
            numbering=None if numbering is None else GridNumbering.from_attributes(numbering),
            snaps=read_flag(grid, "snapTo", default=True),
            edges=read_flag(grid, "edgesLegal"),
            corners=read_flag(grid, "cornersLegal"),
        )

    def snap(self, point: PixelPoint) -> PixelPoint:
        """Where a piece that is dropped at `point` comes to rest."""
        if not self.snaps:
            return point
        across, down = self._snap_to_halves(*self._to_cells(point))
        return self.x0 + round_half_up(across * self.dx / 2), self.y0 + round_half_up(down * self.dy / 2)

    def location_name(self, point: PixelPoint) -> str | None:
        if self.numbering is None:
            return None
        across, down = self._to_cells(point)
        column, row = round_half_up(across), int(down + 0.5)
        return self.numbering.spell(*self._count_from_far_end(column, row, self.numbering))

    def locate(self, name: str) -> PixelPoint | None:
        if self.numbering is None or (cell := self.numbering.parse(name)) is None:
            return None
        column, row = self._count_from_far_end(*cell, self.numbering)
        return int(column * self.dx + self.x0), int(row * self.dy + self.y0)

    def _to_cells(self, point: PixelPoint) -> tuple[float, float]:
        """A pixel as a column and a row, with fractions."""
        x, y = point
        return (x - self.x0) / self.dx, (y - self.y0) / self.dy

    def _snap_to_halves(self, column: float, row: float) -> tuple[int, int]:
        """The nearest resting place, in half cells: both are even at a centre, and both odd at a corner."""
        center_across = 2 * round_half_up(column)
        if not self.edges and not self.corners:
            return center_across, 2 * round_half_up(row)

        across, down = round_half_up(2 * column), round_half_up(2 * row)
        is_between_rows = down % 2 == 1
        if not self.edges:  # Only corners and centres are allowed.
            across = 1 + 2 * round_half_up(column - 0.5) if is_between_rows else center_across
        elif not self.corners and (is_between_rows or across % 2 == 0):
            across = center_across  # This moves a corner, which is not allowed, to the middle of a side.
        return across, down

    def _count_from_far_end(self, column: int, row: int, numbering: GridNumbering) -> tuple[int, int]:
        """The column and row, each counted from its other end if the numbering descends that way."""
        width, height = self.size
        if numbering.columns.descending:
            column = round_half_up(width / self.dx) - column
        if numbering.rows.descending:
            row = round_half_up(height / self.dy) - row
        return column, row


def _to_pixel(value: float) -> int:
    return round_half_up(to_single_precision(value))


def _measure_city_blocks(one: PixelPoint, other: PixelPoint) -> int:
    (x, y), (other_x, other_y) = one, other
    return abs(x - other_x) + abs(y - other_y)
