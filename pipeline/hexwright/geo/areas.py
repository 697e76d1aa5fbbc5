"""How much of each hex a polygon covers, measured at points that each stand for an equal area."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from hexwright.geo.frame import Frame

NOBODY = -1
_CUTS = 4  # Each sixth of a hex is cut into the square of this many triangles.


def owners(frame: Frame, polygons: Iterable[tuple[int, Any]]) -> NDArray[np.int32]:
    """For each hex and each of its points, the number of the smallest polygon that it is in."""
    offsets = _offsets(frame)
    found = np.full((len(frame.centers), len(offsets)), NOBODY, dtype=np.int32)
    hexes = np.asarray(shapely.box(*(frame.centers - 0.58).T, *(frame.centers + 0.58).T))
    tree = shapely.STRtree(hexes)
    for number, polygon in sorted(polygons, key=lambda pair: -pair[1].area):
        shapely.prepare(polygon)
        near = tree.query(polygon, "intersects")
        whole = shapely.contains_properly(polygon, hexes[near])
        found[near[whole]] = number
        cut = near[~whole]
        points = frame.centers[cut, None] + offsets
        inside = shapely.intersects_xy(polygon, points[..., 0], points[..., 1])
        found[cut] = np.where(inside, number, found[cut])
    return found


def commonest(numbers: NDArray[np.int32]) -> int:
    return int(np.bincount(numbers - NOBODY).argmax()) + NOBODY if len(numbers) else NOBODY


def _offsets(frame: Frame) -> NDArray[np.float64]:
    corners = np.array(frame.layout.corners((0, 0))) - frame.layout.center((0, 0))
    weights = [
        (i + third, j + third)
        for third in (1 / 3, 2 / 3)
        for i in range(_CUTS)
        for j in range(_CUTS)
        if i + j + 2 * third < _CUTS
    ]
    return np.array([(a * corners[k] + b * corners[k - 1]) / _CUTS for k in range(6) for a, b in weights])
