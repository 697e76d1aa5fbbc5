"""Where lines run: rivers and walls along hexsides, and roads and railways across them."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Set
from typing import NamedTuple

import numpy as np

from hexwright.art.map.curves import Curve, cut_corners, join_chains, make_noise, roughen, smooth
from hexwright.art.map.plan import DrawnCrossing, MapPlan
from hexwright.art.map.styles import WATER_WIDTHS, LineLook
from hexwright.board.lattice import Cell, Corner, Point

# How far a bend is drawn towards the straight line between its neighbours.
_RIVER_EASING, _ROAD_EASING = 0.24, 0.36
# In hexes.
_RIVER_JITTER = 0.03
_RIVER_ROUGHNESS = (0.055, 0.022)
# The x and y by which each kind of road in turn moves aside, where it goes the same way as an earlier kind.
_SIDESTEPS = ((0.2, -0.06), (0.11, 0.11), (-0.11, -0.11))
# As shares of the way from centre to centre.
_BRIDGE_START, _BRIDGE_END = 0.36, 0.64
_FAR_LINK_BOW = 0.15

_FAR_LINK_COLOR = "#8c3b4a"


class Course(NamedTuple):
    """A line on the map, in pixels."""

    look: LineLook
    name: str | None
    points: Curve


class _EdgeChain(NamedTuple):
    look: LineLook
    name: str | None
    corners: list[Corner]


def trace_edges(plan: MapPlan) -> list[Course]:
    """The lines along hexsides. Water wanders, and all else keeps to them exactly."""
    chains = _chain_edges(plan)
    rivers = [chain for chain in chains if chain.look.is_water]
    # Where rivers meet, the widest keeps its line.
    rivers.sort(key=lambda river: WATER_WIDTHS[river.look.style])
    eased = _ease_bends([river.corners for river in rivers], _RIVER_EASING)
    water_at = _index_water_by_corner(plan) if rivers else {}

    courses = []
    for chain in chains:
        if chain.look.is_water:
            points = _trace_river(plan, chain, eased, water_at)
        else:
            points = np.array([plan.layout.pixel(corner) for corner in chain.corners])
        courses.append(Course(chain.look, chain.name, points))
    return courses


def trace_links(plan: MapPlan) -> list[Course]:
    """The lines from centre to centre: first between hexes that do not touch, then roads and their like."""
    looks = {look.name: look for look in plan.lines if look.link}
    far_links = set(plan.links)
    courses = []
    steps_of: dict[LineLook, list[tuple[Cell, Cell]]] = defaultdict(list)
    for crossing in (*plan.hexsides, *plan.links):
        look = looks.get(crossing.feature)
        if look and crossing.b in plan.layout.lattice.around(crossing.a):
            steps_of[look].append((crossing.a, crossing.b))
        elif crossing in far_links and crossing.a != crossing.b:
            courses.append(_trace_far_link(plan, crossing, look))

    drawn_steps: set[frozenset[Cell]] = set()
    for i, (look, steps) in enumerate(steps_of.items()):
        if look.style == "bridge":
            courses += [_trace_bridge(plan, look, step) for step in steps]
            continue
        own_steps = set(map(frozenset, steps))
        shared_cells = set[Cell]().union(*(own_steps & drawn_steps))
        courses += _trace_roads(plan, look, steps, shared_cells, sidestep=_SIDESTEPS[i % len(_SIDESTEPS)])
        drawn_steps |= own_steps
    return courses


def _chain_edges(plan: MapPlan) -> list[_EdgeChain]:
    """The hexsides of each feature and name, joined end to end."""
    looks = {look.name: look for look in plan.lines if not look.link}
    sides_of: dict[tuple[LineLook, str | None], list[tuple[Corner, Corner]]] = defaultdict(list)
    for crossing in plan.hexsides:
        if look := looks.get(crossing.feature):
            sides_of[look, crossing.name].append(plan.layout.lattice.side(crossing.a, crossing.b))
    chains = []
    for (look, name), sides in sides_of.items():
        for corners in join_chains(sides):
            chains.append(_EdgeChain(look, name, corners))
    return chains


def _index_water_by_corner(plan: MapPlan) -> dict[Corner, Cell]:
    """A water hex for each corner that touches one."""
    water_at = {}
    for cell in sorted(plan.water):
        for corner in plan.layout.lattice.corners(cell):
            water_at[corner] = cell
    return water_at


def _trace_river(
    plan: MapPlan, river: _EdgeChain, eased: Mapping[Corner, Point], water_at: Mapping[Corner, Cell]
) -> Curve:
    """A river's line in pixels: its `eased` corners, shaken a little, and roughened unless a canal."""
    layout = plan.layout
    points = np.array([layout.pixel(eased[corner]) for corner in river.corners])
    points += make_noise(points) * plan.unit * _RIVER_JITTER
    # The drawn shore is not on the hexside, so a river runs on into the water.
    first, *_, last = river.corners
    if first in water_at:
        points = np.vstack((layout.center(water_at[first]), points))
    if last in water_at:
        points = np.vstack((points, layout.center(water_at[last])))
    if river.look.style == "canal":
        return cut_corners(smooth(points, times=len(_RIVER_ROUGHNESS)))
    return cut_corners(roughen(points, [plan.unit * amount for amount in _RIVER_ROUGHNESS]))


def _trace_far_link(plan: MapPlan, link: DrawnCrossing, look: LineLook | None) -> Course:
    """A dashed arc."""
    start, end = np.array(plan.layout.center(link.a)), np.array(plan.layout.center(link.b))
    dx, dy = end - start
    bow = (start + end) / 2 + np.array([dy, -dx]) * _FAR_LINK_BOW
    dashed = LineLook(link.feature, "ferry", look.color if look else _FAR_LINK_COLOR, link=True)
    return Course(dashed, None, cut_corners(np.array([start, bow, end]), times=4))


def _trace_bridge(plan: MapPlan, look: LineLook, step: tuple[Cell, Cell]) -> Course:
    """A short straight line across the hexside between two hexes."""
    centers = np.array([plan.layout.center(cell) for cell in step])
    return Course(look, None, centers * _BRIDGE_END + centers[::-1] * _BRIDGE_START)


def _trace_roads(
    plan: MapPlan, look: LineLook, steps: list[tuple[Cell, Cell]], shared_cells: Set[Cell], sidestep: Point
) -> list[Course]:
    """Smooth lines for one kind of road. They pass through the very centre of a town or a way out.

    In `shared_cells`, where it goes the same way as an earlier kind, it moves aside by `sidestep`.
    """
    layout, lattice = plan.layout, plan.layout.lattice
    stops = {town.cell for town in plan.towns} | {exit.cell for exit in plan.exits}
    chains = join_chains(steps)
    eased = _ease_bends([list(map(lattice.center, chain)) for chain in chains], _ROAD_EASING)
    aside_x, aside_y = sidestep

    courses = []
    for chain in chains:
        points = []
        for cell in chain:
            center = lattice.center(cell)
            x, y = layout.pixel(center if cell in stops else eased[center])
            if cell in shared_cells:
                x, y = x + aside_x * plan.unit, y + aside_y * plan.unit
            points.append((x, y))
        courses.append(Course(look, None, smooth(np.array(points), times=3)))
    return courses


def _ease_bends(chains: Collection[list[Corner]], share: float) -> dict[Corner, Point]:
    """Each point moved a little towards its neighbours. Where chains meet, the last to pass decides."""
    eased: dict[Corner, Point] = {}
    for chain in chains:
        for point in chain:
            eased.setdefault(point, point)
        bends = zip(chain[:-2], chain[1:-1], chain[2:], strict=True)
        for (x_before, y_before), (x, y), (x_after, y_after) in bends:
            middle_x, middle_y = (x_before + x_after) / 2, (y_before + y_after) / 2
            eased[x, y] = (x + share * (middle_x - x), y + share * (middle_y - y))
    return eased
