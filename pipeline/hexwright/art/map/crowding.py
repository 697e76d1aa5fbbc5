"""What is already on a map, and how bad it would be to write over it."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterable

Bounds = tuple[float, float, float, float]  # left, top, right and bottom

# What it costs to cover a pixel of something.
FORBIDDEN, CAPTION, LINE = 1000, 3, 1
_OFF_THE_MAP = 3
# In square pixels. To graze something costs as much as to cover this.
_LEAST_OVERLAP = 4
# A cost below this shows that nothing forbidden is touched.
TOLERABLE = FORBIDDEN * _LEAST_OVERLAP


class Crowding:
    """Boxes with their prices, filed by the squares of a grid that they touch."""

    def __init__(self, map_size: tuple[int, int], square_size: float) -> None:
        self._width, self._height = map_size
        self._square_size = square_size
        self._taken_in: dict[tuple[int, int], list[tuple[Bounds, float]]] = defaultdict(list)

    def take(self, boxes: Iterable[Bounds], price: float) -> None:
        """Record the boxes as occupied, at this cost for each pixel of them that is later covered."""
        for box in boxes:
            for square in self._list_squares(box):
                self._taken_in[square].append((box, price))

    def measure_cost(self, boxes: Iterable[Bounds], too_dear: float = math.inf) -> float:
        """The cost of writing in these boxes: for what they cover, and for running off the map.

        The sum is not finished once it is `too_dear`.
        """
        cost = 0.0
        for box in boxes:
            if cost >= too_dear:
                break
            left, top, right, bottom = box
            overhang = max(-left, -top, right - self._width, bottom - self._height, 0)
            cost += overhang * (bottom - top) * FORBIDDEN * _OFF_THE_MAP
            for (other_left, other_top, other_right, other_bottom), price in self._find_near(box):
                if other_left < right and other_right > left and other_top < bottom and other_bottom > top:
                    width = min(right, other_right) - max(left, other_left)
                    height = min(bottom, other_bottom) - max(top, other_top)
                    cost += price * max(width * height, _LEAST_OVERLAP)
        return cost

    def _find_near(self, box: Bounds) -> Iterable[tuple[Bounds, float]]:
        """All that shares a square with the box, each once."""
        near: list[tuple[Bounds, float]] = []
        for square in self._list_squares(box):
            near += self._taken_in.get(square, ())
        return dict.fromkeys(near)

    def _list_squares(self, box: Bounds) -> Iterable[tuple[int, int]]:
        left, top, right, bottom = box
        size = self._square_size
        columns = range(int(left // size), int(right // size) + 1)
        rows = range(int(top // size), int(bottom // size) + 1)
        return itertools.product(columns, rows)


def make_square(x: float, y: float, half_side: float) -> Bounds:
    return x - half_side, y - half_side, x + half_side, y + half_side
