"""Where the lines of a map of spaces run: links from middle to middle, and rivers between areas."""

import math
from collections import defaultdict

import numpy as np
import shapely

from hexwright.art.map.courses import Course
from hexwright.art.map.curves import Curve, cut_corners, roughen, smooth
from hexwright.art.map.spaces.plan import PLAIN_LINK, DrawnRoute, SpacePlan

# In units: between links that join the same two spaces, and the length of a river across a link.
_SIDE_BY_SIDE, _CROSSING_LENGTH = 0.13, 0.42
_RIVER_STEP, _RIVER_ROUGHNESS = 0.4, (0.04, 0.015)
# How far a link may bow to pass clear of other spaces, as shares of its length, in the order tried.
_BOWS = (0, 0.08, -0.08, 0.16, -0.16, 0.26, -0.26)


def trace_routes(plan: SpacePlan) -> tuple[list[Course], list[Course]]:
    """The links, and the features such as rivers that lie between spaces."""
    by_pair: dict[tuple[str, str], list[DrawnRoute]] = defaultdict(list)
    for route in plan.routes:
        by_pair[route.a, route.b].append(route)
    points = [site.name for site in plan.sites if not site.is_area]
    obstacles = shapely.STRtree([plan.shapes[name] for name in points])

    links, edges = [], []
    for (a, b), routes in by_pair.items():
        link_looks = [route.look for route in routes if route.look.link]
        edge_looks = [route.look for route in routes if not route.look.link]
        shared_edge = _find_shared_edge(plan, a, b)
        if not shared_edge and not link_looks:
            link_looks = [PLAIN_LINK]
        if len(link_looks) > 1 and PLAIN_LINK in link_looks:
            link_looks.remove(PLAIN_LINK)
        way = _find_way(plan, a, b, points, obstacles)
        for number, look in enumerate(link_looks):
            aside = (number - (len(link_looks) - 1) / 2) * _SIDE_BY_SIDE * plan.unit
            links.append(Course(look, None, way + _find_normal(way) * aside))
        for look in edge_looks:
            for line in shared_edge or [_cross_way(plan, a, b, way)]:
                edges.append(Course(look, None, _meander(plan, line) if look.is_water else line))
    return links, edges


def _find_way(plan: SpacePlan, a: str, b: str, points: list[str], obstacles: shapely.STRtree) -> Curve:
    """The line between two spaces: straight, or bowed just enough that it does not seem to end at a third."""
    start, end = np.array(plan.site_named[a].center), np.array(plan.site_named[b].center)
    straight = np.array([start, end])
    for bow in _BOWS:
        middle = (start + end) / 2 + _find_normal(straight) * math.dist(start, end) * bow * 2
        way = cut_corners(np.array([start, middle, end]), times=4) if bow else straight
        crossed = {points[index] for index in obstacles.query(shapely.LineString(way), "intersects")}
        if crossed <= {a, b}:
            return way
    return straight


def _find_normal(way: Curve) -> Curve:
    """A step of one pixel at right angles to the line between a way's ends."""
    dx, dy = way[-1] - way[0]
    length = max(math.hypot(dx, dy), 1)
    return np.array([-dy / length, dx / length])


def _find_shared_edge(plan: SpacePlan, a: str, b: str) -> list[Curve]:
    """The lines along which two areas touch."""
    if not (plan.site_named[a].is_area and plan.site_named[b].is_area):
        return []
    shared = plan.shapes[a].exterior & plan.shapes[b].exterior.buffer(plan.tolerance)
    lines = [part for part in shapely.get_parts(shared) if part.length]
    chains = shapely.get_parts(shapely.line_merge(shapely.MultiLineString(lines)))
    return [shapely.get_coordinates(chain) for chain in chains if chain.length > 4 * plan.tolerance]


def _cross_way(plan: SpacePlan, a: str, b: str, way: Curve) -> Curve:
    """A short line across the middle of the part of a way that is in neither of its spaces."""
    line = shapely.LineString(way)
    between = line - plan.shapes[a] - plan.shapes[b]
    middle = np.array((between if between.length else line).interpolate(0.5, normalized=True).coords[0])
    reach = _find_normal(way) * plan.unit * _CROSSING_LENGTH / 2
    return np.array([middle - reach, middle + reach])


def _meander(plan: SpacePlan, line: Curve) -> Curve:
    """The line as a river runs along it."""
    steps = shapely.get_coordinates(shapely.LineString(line).segmentize(plan.unit * _RIVER_STEP))
    return smooth(roughen(steps, [plan.unit * amount for amount in _RIVER_ROUGHNESS]), times=1)
