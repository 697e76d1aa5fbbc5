"""How much of each hex a polygon covers, measured at points that each stand for an equal area."""

import itertools
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from hexwright.geo.frame import GeoFrame

# The owner of a point that is in no polygon.
NOBODY = -1
# Each sixth of a hex is cut into the square of this many triangles, which makes 96 points to a hex.
_CUTS = 4
# In hexes: a little more than from a centre to a corner.
_HEX_REACH = 0.58


class OwnedPolygon(NamedTuple):
    owner: int  # the number of its nation, terrain or land mass
    polygon: Any

    @property
    def area(self) -> float:
        return float(self.polygon.area)


def find_owners(frame: GeoFrame, polygons: Iterable[OwnedPolygon]) -> NDArray[np.int32]:
    """By hex and point, the owner of the smallest polygon that the point is in, or NOBODY."""
    offsets = _list_point_offsets(frame)
    owners = np.full((len(frame.centers), len(offsets)), NOBODY, dtype=np.int32)
    left, top = (frame.centers - _HEX_REACH).T
    right, bottom = (frame.centers + _HEX_REACH).T
    boxes = np.asarray(shapely.box(left, top, right, bottom))
    tree = shapely.STRtree(boxes)

    # The largest go first, so that a smaller one within them overwrites them.
    for owner, polygon in sorted(polygons, key=lambda owned: -owned.area):
        shapely.prepare(polygon)
        touched = tree.query(polygon, "intersects")
        is_covered = shapely.contains_properly(polygon, boxes[touched])
        owners[touched[is_covered]] = owner
        # Only the hexes on its outline need to be tried point by point.
        crossed = touched[~is_covered]
        x, y = np.moveaxis(frame.centers[crossed, None] + offsets, -1, 0)
        owners[crossed] = np.where(shapely.intersects_xy(polygon, x, y), owner, owners[crossed])
    return owners


def find_covered(frame: GeoFrame, polygons: Iterable[Any]) -> NDArray[np.bool_]:
    """By hex and point, whether the point is in any of the polygons."""
    return np.asarray(find_owners(frame, [OwnedPolygon(0, polygon) for polygon in polygons]) != NOBODY)


def find_commonest(owners: NDArray[np.int32]) -> int:
    """The owner of the most points, which may be NOBODY."""
    if len(owners) == 0:
        return NOBODY
    # bincount takes no negative number, so NOBODY is counted as 0.
    return int(np.bincount(owners - NOBODY).argmax()) + NOBODY


def _list_point_offsets(frame: GeoFrame) -> NDArray[np.float64]:
    """From a hex's centre to the centre of each of its small triangles."""
    # A sixth of a hex lies between the spokes to two corners. These count cuts along each of them.
    cuts = []
    for third in (1 / 3, 2 / 3):  # for the triangles that point inwards, and for the others
        for first, second in itertools.product(range(_CUTS), repeat=2):
            if first + second + 2 * third < _CUTS:
                cuts.append((first + third, second + third))

    spokes = np.array(frame.layout.corners((0, 0))) - frame.layout.center((0, 0))
    offsets = []
    for spoke, previous in zip(spokes, np.roll(spokes, 1, axis=0), strict=True):
        offsets += [(along * spoke + along_previous * previous) / _CUTS for along, along_previous in cuts]
    return np.array(offsets)
