"""Directions on a map's image, in degrees clockwise from its top."""

import math
import re
from collections.abc import Sequence

from hexwright.board.lattice import Point

FULL_TURN = 360
COMPASS = ("N", "NNE", "NE", "ENE", "E", "ESE", "SE", "SSE", "S", "SSW", "SW", "WSW", "W", "WNW", "NW", "NNW")
# A scan's hexes are never quite regular, so a corner may lie this far from halfway between two sides.
_TOO_CLOSE_TO_TELL = 8
_POINT_IN_FULL = re.compile(r"(n)orth|(e)ast|(s)outh|(w)est|[\s.-]")


def parse_compass(text: str) -> float | None:
    """The bearing of "NE", "north-east" or "North". None for any other text."""
    letters = _POINT_IN_FULL.sub(lambda word: "".join(filter(None, word.groups())), text.lower()).upper()
    if letters not in COMPASS:
        return None
    return COMPASS.index(letters) * FULL_TURN / len(COMPASS)


def measure_bearing(start: Point, end: Point) -> float:
    (start_x, start_y), (end_x, end_y) = start, end
    return math.degrees(math.atan2(end_x - start_x, start_y - end_y)) % FULL_TURN


def find_nearest_bearing(wanted: float, bearings: Sequence[float]) -> int | None:
    """The index of the nearest of two or more bearings. None if it lies halfway between two."""
    gaps = sorted((_measure_gap(wanted, bearing), index) for index, bearing in enumerate(bearings))
    (nearest_gap, nearest), (next_gap, _), *_ = gaps
    spacing = FULL_TURN / len(bearings)
    return nearest if next_gap - nearest_gap > min(_TOO_CLOSE_TO_TELL, spacing / 4) else None


def name_bearings(bearings: Sequence[float]) -> list[str]:
    """The plainest names that tell evenly spaced bearings apart: "NE", else "NNE", else "10°"."""
    for points in (COMPASS[::2], COMPASS):
        if len(bearings) <= len(points):
            return [points[round(bearing / FULL_TURN * len(points)) % len(points)] for bearing in bearings]
    return [f"{bearing:.0f}°" for bearing in bearings]


def _measure_gap(a: float, b: float) -> float:
    gap = abs(a - b) % FULL_TURN
    return min(gap, FULL_TURN - gap)
