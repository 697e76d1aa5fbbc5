"""The part of a filled outline that a band of the map shows."""

import numpy as np
from numpy.typing import NDArray

RingPoints = NDArray[np.float64]  # a row of x and y for each

# Left of all that is shown.
_OUT_OF_SIGHT = -10


def clip_ring(ring: RingPoints, top: float, bottom: float) -> list[RingPoints]:
    """Rings that fill just what this one does between two heights, by the even-odd rule.

    They do not depend on what the ring does elsewhere, so a change there leaves the band in the cache. Each
    is a stretch of the ring, closed by a way round the map's left side.
    """
    heights, next_heights = ring[:, 1], np.roll(ring[:, 1], -1)
    is_shown = (np.maximum(heights, next_heights) >= top) & (np.minimum(heights, next_heights) <= bottom)
    if is_shown.all():
        return [ring]
    # Begin at a side that is not shown, so that no stretch runs over the end.
    start = int(is_shown.argmin())
    points = np.roll(ring, -start, axis=0)
    points = np.vstack([points, points[:1]])
    changes = np.flatnonzero(np.diff(np.roll(is_shown, -start), append=False)) + 1
    parts = []
    for first, last in changes.reshape(-1, 2):
        way_round = [(_OUT_OF_SIGHT, points[last, 1]), (_OUT_OF_SIGHT, points[first, 1])]
        parts.append(np.vstack([points[first : last + 1], way_round]))
    return parts
