"""Which of a board's zones lie over which. VASSAL gives a point to the first zone that holds it.

Outlines may cross themselves and double back, so they are sampled by the engine's even-odd rule, on a square
lattice of points. Each row of points is a whole number, with a bit for each.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from hexwright.vassal.components import Component
from hexwright.vassal.grids import read_outline
from hexwright.vassal.java import PixelPoint

# Along the longer side of all the zones. A counter on a large map then still covers dozens of points.
_POINTS_ACROSS = 800
# In pixels. Zones are traced by hand, so neighbours overlap in slivers up to about this wide.
_SLIVER = 6


@dataclass
class SampledArea:
    step: int  # pixels between points
    rows: dict[int, int] = field(default_factory=dict)

    @property
    def size(self) -> int:
        """The number of points in it."""
        return sum(map(int.bit_count, self.rows.values()))

    @property
    def is_sliver(self) -> bool:
        """Whether it is nowhere wider than a slip in tracing."""
        reach = math.ceil(_SLIVER / self.step)
        for row, points in self.rows.items():
            in_both_rows = points & self.rows.get(row + reach, 0)
            if in_both_rows & (in_both_rows >> reach):
                return False
        return True

    def intersect(self, other: "SampledArea") -> "SampledArea":
        shared_rows = self.rows.keys() & other.rows.keys()
        return SampledArea(self.step, {row: self.rows[row] & other.rows[row] for row in shared_rows})

    def absorb(self, other: "SampledArea") -> None:
        for row, points in other.rows.items():
            self.rows[row] = self.rows.get(row, 0) | points


def sample_zones(zones: Sequence[Component]) -> list[SampledArea]:
    """The area of each zone, all on one lattice."""
    outlines = [read_outline(zone.get("path")) for zone in zones]
    corners = [corner for outline in outlines for corner in outline] or [(0, 0)]
    xs, ys = zip(*corners, strict=True)
    step = max(max(xs) - min(xs), max(ys) - min(ys)) // _POINTS_ACROSS + 1
    origin = min(xs), min(ys)
    return [_sample(outline, origin, step) for outline in outlines]


def _sample(outline: list[PixelPoint], origin: PixelPoint, step: int) -> SampledArea:
    """The points within an outline. Each edge turns over all the points to its left."""
    left, top = origin
    corners = [((x - left) / step, (y - top) / step) for x, y in outline]
    rows: dict[int, int] = defaultdict(int)
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
        # Going down, so that an edge which is drawn both ways cancels exactly.
        (upper_x, upper_y), (lower_x, lower_y) = (start, end) if start[1] < end[1] else (end, start)
        for row in range(math.ceil(upper_y), math.ceil(lower_y)):
            x = upper_x + (lower_x - upper_x) * (row - upper_y) / (lower_y - upper_y)
            rows[row] ^= (1 << math.ceil(x)) - 1
    return SampledArea(step, {row: points for row, points in rows.items() if points})
