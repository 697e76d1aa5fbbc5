"""Land, terrain and water."""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set

import numpy as np

from hexwright.art.map.courses import Course
from hexwright.art.map.curves import Curve, RimSide, cut_corners, find_rings, make_noise, roughen
from hexwright.art.map.pens import draw_courses
from hexwright.art.map.plan import MapPlan
from hexwright.art.map.scene import Fragment, Scene, make_path, make_pen
from hexwright.art.map.styles import LAND, PAPER, SHORE
from hexwright.board.lattice import Cell

# Where an outline crosses from the centre inside (0) to the one outside (1). Patches overlap a little.
_PATCH_REACH = 0.56
_NEAREST_SHORE, _FURTHEST_SHORE = 0.3, 0.76

# In hexes.
_CROSSING_JITTER = 0.04
_PATCH_ROUGHNESS = (0.07,)
_COAST_ROUGHNESS = (0.085, 0.045)
_BEACH_WIDTH = 0.13
_SHORE_WIDTH = 0.036


def draw_land(scene: Scene, plan: MapPlan) -> None:
    """Cover the scene with plain land, and lay patches of each dry terrain that has another colour."""
    scene.cover(LAND)
    dry_terrain = {tile.cell: tile.terrain for tile in plan.tiles if tile.cell not in plan.water}
    cells_of = _spread_terrain(plan, dry_terrain)
    for ground in plan.grounds:
        if not ground.water and ground.color != LAND:
            rings = find_rings(plan.layout.lattice, cells_of[ground.name])
            scene.add_shape([_trace_patch(plan, ring) for ring in rings], f'fill="{ground.color}"')


def draw_water(scene: Scene, plan: MapPlan, rivers: list[Course]) -> None:
    """Draw the shore, the rivers and then the water itself, so that the rivers' mouths are open."""
    if not plan.water:
        draw_courses(scene, plan.unit, rivers)
        return
    cells_of = _spread_terrain(plan, {tile.cell: tile.terrain for tile in plan.tiles})
    waters = [ground for ground in plan.grounds if ground.water]
    waters.sort(key=lambda ground: len(cells_of[ground.name]), reverse=True)
    all_water = set[Cell]().union(*(cells_of[ground.name] for ground in waters))

    coasts = _trace_coasts(plan, all_water)
    scene.add_strokes(coasts, make_pen(PAPER, plan.unit * _BEACH_WIDTH, opacity=0.6))
    scene.add_strokes(coasts, make_pen(SHORE, max(2, plan.unit * _SHORE_WIDTH)))
    draw_courses(scene, plan.unit, rivers)
    # The largest lies under the others, so that no land shows between them.
    largest, *others = waters
    scene.add_shape(coasts, f'fill="{largest.color}"')
    for ground in others:
        scene.add_shape(_trace_coasts(plan, cells_of[ground.name]), f'fill="{ground.color}"')


def trace_outline(plan: MapPlan, cells: Set[Cell]) -> list[Fragment]:
    """The paths round the cells, exactly along their hexsides."""
    paths = []
    for ring in find_rings(plan.layout.lattice, cells):
        paths.append(make_path([plan.layout.pixel(side.start) for side in ring], closed=True))
    return paths


def _spread_terrain(plan: MapPlan, terrain: Mapping[Cell, str | None]) -> Mapping[str | None, set[Cell]]:
    """The cells of each terrain, with one more all round, so that it runs on under the sea and the margin."""
    cells_of: dict[str | None, set[Cell]] = defaultdict(set)
    beside: dict[Cell, list[str | None]] = defaultdict(list)
    for cell, name in terrain.items():
        cells_of[name].add(cell)
        for neighbor in plan.layout.lattice.around(cell):
            if neighbor not in terrain:
                beside[neighbor].append(name)
    for cell, names in beside.items():
        commonest = max(names, key=names.count)
        cells_of[commonest].add(cell)
    return cells_of


def _trace_patch(plan: MapPlan, ring: list[RimSide]) -> Fragment:
    crossings = _find_crossings(plan, ring, [_PATCH_REACH] * len(ring))
    return _trace_loosely(plan, crossings, _PATCH_ROUGHNESS)


def _trace_coasts(plan: MapPlan, water: Set[Cell]) -> list[Fragment]:
    coasts = []
    for ring in find_rings(plan.layout.lattice, water):
        crossings = _find_crossings(plan, ring, [_place_shore(plan, side) for side in ring])
        coasts.append(_trace_loosely(plan, crossings, _COAST_ROUGHNESS))
    return coasts


def _place_shore(plan: MapPlan, side: RimSide) -> float:
    """How far the water reaches: to the hexside, unless the table gives the hexes' shares of land."""
    land_outside = _get_land_share(plan, side.outside, usual=1)
    land_inside = _get_land_share(plan, side.inside, usual=0)
    # With the usual shares this is 0.5, the hexside. More land in either hex holds the water back.
    reach = 1.5 - land_outside - land_inside
    return min(max(reach, _NEAREST_SHORE), _FURTHEST_SHORE)


def _get_land_share(plan: MapPlan, cell: Cell, usual: float) -> float:
    tile = plan.tile_at.get(cell)
    if tile is None or tile.land is None:
        return usual
    return tile.land


def _find_crossings(plan: MapPlan, ring: list[RimSide], shares: list[float]) -> Curve:
    """For each side, the point that share of the way from the centre inside to the one outside."""
    inside = np.array([plan.layout.center(side.inside) for side in ring])
    outside = np.array([plan.layout.center(side.outside) for side in ring])
    return np.asarray(inside + (outside - inside) * np.array(shares)[:, np.newaxis])


def _trace_loosely(plan: MapPlan, points: Curve, roughness: Sequence[float]) -> Fragment:
    """A closed path near the points, as if drawn by hand."""
    points = points + make_noise(points) * plan.unit * _CROSSING_JITTER
    points = roughen(points, [plan.unit * amount for amount in roughness], closed=True)
    return make_path(cut_corners(points, closed=True), closed=True)
