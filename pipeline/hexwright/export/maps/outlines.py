"""The shapes of parts of a map in pixels, be it of hexes or of spaces."""

from collections.abc import Sequence

import shapely
from shapely.affinity import rotate, scale
from shapely.geometry.base import BaseGeometry

from hexwright.board.shapes import outline
from hexwright.model.maps import GameMap

# Areas may be vast, but what is drawn on them should stay about as large as on a usual hex.
_LONGEST_STEP = 120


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
        shapes = map.spaces.shapes
        # The smaller may lie within the other, whose outline then does not run round it.
        smaller, larger = sorted((shapes[label], shapes[other]), key=lambda shape: shape.area)
        shared = smaller.boundary & larger.buffer(map.spaces.tolerance, join_style="mitre")
        return shapely.line_merge(shared)
    link = shapely.LineString([map.board.center(label), map.board.center(other)])
    share = min(1, measure_step(map) / 3 / max(link.length, 1))
    return rotate(scale(link, share, share), 90)


def trace_border(map: GameMap, labels: Sequence[str]) -> BaseGeometry:
    """The lines between these locations and their other neighbours. Empty if they have none."""
    edges = [trace_edge(map, inside, outside) for inside, outside in map.board.border(labels)]
    return shapely.line_merge(shapely.MultiLineString(list(shapely.get_parts(edges))))
