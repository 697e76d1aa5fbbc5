"""Which areas share an edge, and which overlap, though their outlines were traced by hand."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

# Less than any maker can trace, and more than rounding can lose.
HAIR = 0.01
# Edges that are further apart than the tolerance, but within so many times that, were likely meant to meet.
NEAR_MISS = 3
# Corners that overlap by the whole tolerance look like an edge of twice its length.
_SHORTEST_EDGE = 2
# Outlines that keep close for this many tolerances are no corner, however their distance wavers.
_SURE_EDGE = 20
# What the hair in each measure may add up to.
_ROUNDING = 10 * HAIR
_SIDES_OF_A_QUARTER_CIRCLE = 4

# The places of two polygons in their list, the lower first.
IndexPair = tuple[int, int]
_Geometries = NDArray[Any]


class Contacts(NamedTuple):
    touching: list[IndexPair]  # those that overlap are among them
    almost_touching: list[IndexPair]
    overlapping: list[IndexPair]


def find_near_pairs(polygons: Sequence[shapely.Polygon], reach: float) -> Iterator[list[IndexPair]]:
    """For each polygon in turn, its pairs with the later ones that are within reach."""
    tree = shapely.STRtree(polygons)
    for own, polygon in enumerate(polygons):
        near = tree.query(polygon, "dwithin", reach + HAIR)
        yield [(own, other) for other in sorted(near.tolist()) if other > own]


def find_contacts(polygons: Sequence[shapely.Polygon], pairs: list[IndexPair], tolerance: float) -> Contacts:
    """How these pairs of polygons meet. Edges at most `tolerance` apart, either way, count as one."""
    if not pairs:
        return Contacts([], [], [])
    shapes, indexes = np.array(polygons, dtype=object), np.array(pairs)
    indexes = indexes[_may_have_contact(shapes, indexes, tolerance)]
    rims = shapely.get_exterior_ring(shapes)
    overlaps = _overlap(shapes, indexes, tolerance)
    touches = overlaps | _share_edge(rims, indexes, tolerance)
    apart = indexes[~touches]
    almost = apart[_share_edge(rims, apart, NEAR_MISS * tolerance)]
    return Contacts(_list_pairs(indexes[touches]), _list_pairs(almost), _list_pairs(indexes[overlaps]))


def find_overlaps(
    polygons: Sequence[shapely.Polygon], pairs: list[IndexPair], tolerance: float
) -> list[IndexPair]:
    """Those of the pairs whose common ground is thicker than `tolerance`."""
    if not pairs:
        return []
    indexes = np.array(pairs)
    return _list_pairs(indexes[_overlap(np.array(polygons, dtype=object), indexes, tolerance)])


def _may_have_contact(shapes: _Geometries, pairs: NDArray[Any], tolerance: float) -> NDArray[np.bool_]:
    """For each pair, false if even their bounding boxes meet only at a corner."""
    own, other = shapely.bounds(shapes)[pairs.T]
    common_size = np.minimum(own, other)[:, 2:] - np.maximum(own, other)[:, :2]
    return np.asarray((common_size > tolerance).any(axis=1))


def _overlap(shapes: _Geometries, pairs: NDArray[Any], tolerance: float) -> NDArray[np.bool_]:
    own, other = pairs.T
    common = shapely.intersection(shapes[own], shapes[other])
    return ~shapely.is_empty(shapely.buffer(common, -tolerance / 2 - HAIR))


def _share_edge(rims: _Geometries, pairs: NDArray[Any], tolerance: float) -> NDArray[np.bool_]:
    """For each pair, whether its outlines run together, and do not merely meet at a corner.

    Near a corner, however sharp, twice the reach takes in twice as much outline. Along an edge it takes in
    hardly more. So the two measures tell how much would be left at no reach at all, which is the edge.
    """
    near = _measure_within(rims, pairs, tolerance)
    shares = near > _SURE_EDGE * tolerance
    shortest = _SHORTEST_EDGE * tolerance + _ROUNDING
    # Measuring is most of the work, so it is repeated only where it can change the answer.
    doubted = ~shares & (near > shortest)
    edge = 2 * near[doubted] - _measure_within(rims, pairs[doubted], 2 * tolerance)
    shares[doubted] = edge > shortest
    return shares


def _measure_within(rims: _Geometries, pairs: NDArray[Any], reach: float) -> NDArray[np.float64]:
    """For each pair, how much of one outline lies within reach of the other: the mean of both ways."""
    own, other = pairs.T
    used = np.unique(pairs)
    bands = np.empty_like(rims)
    bands[used] = shapely.buffer(rims[used], reach + HAIR, quad_segs=_SIDES_OF_A_QUARTER_CIRCLE)
    there = shapely.length(shapely.intersection(rims[own], bands[other]))
    back = shapely.length(shapely.intersection(rims[other], bands[own]))
    return np.asarray((there + back) / 2)


def _list_pairs(indexes: NDArray[Any]) -> list[IndexPair]:
    return [(own, other) for own, other in indexes.tolist()]
