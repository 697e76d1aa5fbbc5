"""A space's shape as the cells of a table of spaces."""

from collections.abc import Iterable

from hexwright.board.lattice import Point
from hexwright.board.spaces import Space

SHAPE_COLUMNS = ("x", "y", "polygon", "width", "height")


def write_shape(space: Space) -> tuple[str, ...]:
    """The cells under SHAPE_COLUMNS. An area has a `polygon`, a box a size, and a point neither."""
    x, y = map(_write_number, space.center)
    if space.outline is None:
        return x, y, "", "", ""
    if space.is_area:
        return x, y, write_corners(space.outline), "", ""
    xs, ys = zip(*space.outline, strict=True)
    return x, y, "", _write_number(max(xs) - min(xs)), _write_number(max(ys) - min(ys))


def write_corners(corners: Iterable[Point]) -> str:
    return " ".join(f"{_write_number(x)},{_write_number(y)}" for x, y in corners)


def _write_number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")
