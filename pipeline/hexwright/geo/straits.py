"""Water that is too narrow for a hex of its own, and so becomes a hexside."""

from collections.abc import Iterator, Mapping, Set
from typing import Any

import shapely

from hexwright.board.lattice import Point
from hexwright.geo.areas import NOBODY, commonest, owners
from hexwright.geo.frame import Frame
from hexwright.geo.geojson import parts

# In hexes. Land often comes in tiles or by country, with hairline cracks between the pieces.
_CRACK = 0.005


def hexsides(
    frame: Frame, land: list[Any], stands: Mapping[str, Point], water: Set[str]
) -> Iterator[tuple[str, str]]:
    """The neighbours that lie mostly on two different land masses. A hex with a town is on the town's."""
    masses = parts(shapely.union_all(shapely.buffer(land, _CRACK, quad_segs=1)), 2)
    points = zip(frame.grid.cells, owners(frame, enumerate(masses)), strict=True)
    found = {label: commonest(own[own != NOBODY]) for label, own in points if label not in water}
    tree = shapely.STRtree(masses)
    for label, point in stands.items():
        for number in tree.query_nearest(shapely.Point(point), max_distance=0.5, all_matches=False):
            found[label] = int(number)
    mass = {label: number for label, number in found.items() if number != NOBODY}
    for a, number in mass.items():
        yield from ((a, b) for b in frame.grid.neighbors[a] if a < b and mass.get(b, number) != number)
