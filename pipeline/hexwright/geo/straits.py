"""Water that is too narrow for a hex of its own, and so becomes a hexside."""

from collections.abc import Iterator, Mapping, Set
from typing import Any

import shapely

from hexwright.board.lattice import Point
from hexwright.geo.areas import NOBODY, OwnedPolygon, find_commonest, find_owners
from hexwright.geo.frame import GeoFrame
from hexwright.geo.shapes import Dimension, list_parts

# In hexes. Land often comes in tiles or by country, with hairline cracks between the pieces.
_CRACK = 0.005
# In hexes: how far offshore the data may put a town.
_TOWN_REACH = 0.5


def find_straits(
    frame: GeoFrame, land: list[Any], town_points: Mapping[str, Point], water: Set[str]
) -> Iterator[tuple[str, str]]:
    """The pairs of neighbours that are on different land masses."""
    mass_of = _assign_masses(frame, land, town_points, water)
    for label, mass in mass_of.items():
        for neighbour in frame.grid.neighbors[label]:
            if label < neighbour and neighbour in mass_of and mass_of[neighbour] != mass:
                yield label, neighbour


def _assign_masses(
    frame: GeoFrame, land: list[Any], town_points: Mapping[str, Point], water: Set[str]
) -> dict[str, int]:
    """The number of each land hex's mass: that of its town, or else the one that it has most of."""
    mended = shapely.union_all(shapely.buffer(land, _CRACK, quad_segs=1))
    masses = list_parts(mended, Dimension.POLYGONS)
    owners = find_owners(frame, map(OwnedPolygon._make, enumerate(masses)))

    mass_of = {}
    for label, points in zip(frame.labels, owners, strict=True):
        if label not in water:
            mass_of[label] = find_commonest(points[points != NOBODY])
    tree = shapely.STRtree(masses)
    for label, point in town_points.items():
        for nearest in tree.query_nearest(shapely.Point(point), max_distance=_TOWN_REACH, all_matches=False):
            mass_of[label] = int(nearest)
    return {label: mass for label, mass in mass_of.items() if mass != NOBODY}
