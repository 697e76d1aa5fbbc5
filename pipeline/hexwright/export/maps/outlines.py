"""The shapes of parts of a map in pixels, be it of hexes or of spaces."""

from collections.abc import Sequence

import shapely
from shapely.affinity import rotate, scale
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from hexwright.board.shapes import outline
from hexwright.model.maps import GameMap

# Areas may be vast, but what is drawn on them should stay about as large as on a usual hex.
_LONGEST_STEP = 120
# In tolerances: the two hooks of a line together, which are longer at a slanting corner.
_HOOKS = 4


def measure_step(map: GameMap) -> float:
    """The usual pixels from one location to the next, by which marks and lines on the map are sized."""
    if map.has_hexes:
        return map.grid.layout.dy
    spacing = None if map.is_gridless else map.spaces.shapes.spacing
    return min(spacing or _LONGEST_STEP, _LONGEST_STEP)


def trace_area(map: GameMap, labels: Sequence[str]) -> BaseGeometry:
    """The ground that these hexes or spaces cover."""
    if map.has_hexes:
        return outline(map.grid.layout, [map.grid.cells[label] for label in labels])
    return map.spaces.shapes.join(labels)


def trace_edge(map: GameMap, label: str, other: str) -> BaseGeometry:
    """The line between two neighbours. Spaces that do not touch have a short bar across their link."""
    if map.has_hexes:
        return shapely.LineString(map.grid.layout.side(map.grid.cells[label], map.grid.cells[other]))
    if other in map.spaces.abutting[label]:
        return _trace_shared_edge(map.spaces.shapes[label], map.spaces.shapes[other], map.spaces.tolerance)
    link = shapely.LineString([map.board.center(label), map.board.center(other)])
    share = min(1, measure_step(map) / 3 / max(link.length, 1))
    return rotate(scale(link, share, share), 90)


def trace_border(map: GameMap, labels: Sequence[str]) -> BaseGeometry:
    """The lines between these locations and their other neighbours. Empty if they have none."""
    edges = [trace_edge(map, inside, outside) for inside, outside in map.board.border(labels)]
    return shapely.line_merge(shapely.MultiLineString(list(shapely.get_parts(edges))))


def _trace_shared_edge(area: shapely.Polygon, other: shapely.Polygon, tolerance: float) -> BaseGeometry:
    """The part of an outline that runs along another area's, or within it."""
    smaller, larger = sorted((area, other), key=lambda shape: shape.area)
    near = shapely.line_merge(smaller.boundary & larger.buffer(tolerance, join_style="mitre"))
    lines = [line for line in shapely.get_parts(near) if line.length]
    # The reach of the tolerance adds a hook to each end of a line.
    exact = shapely.line_merge(smaller.boundary & larger.boundary)
    if exact.length and exact.length >= near.length - _HOOKS * tolerance * len(lines):
        return exact
    for index, line in enumerate(lines):
        if not line.is_ring and line.length > _HOOKS * tolerance:
            lines[index] = substring(line, tolerance, line.length - tolerance)
    return shapely.line_merge(shapely.MultiLineString(lines))
