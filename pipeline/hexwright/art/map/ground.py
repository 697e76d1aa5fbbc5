"""Land, terrain and water."""

from collections.abc import Set

import numpy as np

from hexwright.art.map.curves import Side, noise, rings, roughened, rounded
from hexwright.art.map.lines import Course, draw_courses
from hexwright.art.map.plan import Plan
from hexwright.art.map.scene import Item, Scene, path, stroke
from hexwright.art.map.styles import LAND, PAPER, SHORE
from hexwright.board.lattice import Cell


def draw_land(scene: Scene, plan: Plan) -> None:
    scene.layer().add(f'<rect width="{scene.width}" height="{scene.height}" fill="{LAND}"/>')
    dry = [ground for ground in plan.grounds if not ground.water]
    shown = _spread(plan, {t.cell: t.terrain for t in plan.tiles if t.cell not in plan.water})
    for ground in dry:
        if ground.color != LAND:
            cells = {cell for cell, terrain in shown.items() if terrain == ground.name}
            patches = [_patch(plan, ring) for ring in rings(plan.layout.lattice, cells)]
            scene.shape(patches, f'fill="{ground.color}"')


def draw_water(scene: Scene, plan: Plan, rivers: list[Course]) -> None:
    """Rivers go between the shore and the water itself, so that their mouths are open."""
    shown = _spread(plan, {tile.cell: tile.terrain for tile in plan.tiles}) if plan.water else {}
    wet = {g: {cell for cell in shown if shown[cell] == g.name} for g in plan.grounds if g.water}
    lattice, unit = plan.layout.lattice, plan.unit
    coast = [_coast(plan, ring) for ring in rings(lattice, set[Cell]().union(*wet.values()))]
    scene.strokes(coast, stroke(PAPER, unit * 0.13, opacity=0.6))
    scene.strokes(coast, stroke(SHORE, max(2, unit * 0.036)))
    draw_courses(scene, plan, rivers)
    for number, ground in enumerate(sorted(wet, key=lambda ground: -len(wet[ground]))):
        own = [_coast(plan, ring) for ring in rings(lattice, wet[ground])] if number else coast
        scene.shape(own, f'fill="{ground.color}"')


def outline(plan: Plan, cells: Set[Cell]) -> list[Item]:
    """Exactly along the hexsides."""
    found = rings(plan.layout.lattice, cells)
    return [path([plan.layout.pixel(side.start) for side in ring], closed=True) for ring in found]


def _spread(plan: Plan, terrain: dict[Cell, str | None]) -> dict[Cell, str | None]:
    """With one more hex all round, so that a patch runs on under the sea and the margin."""
    lattice, beyond = plan.layout.lattice, dict[Cell, list[str | None]]()
    for cell, kind in terrain.items():
        for other in lattice.around(cell):
            if other not in terrain:
                beyond.setdefault(other, []).append(kind)
    return {cell: max(kinds, key=kinds.count) for cell, kinds in beyond.items()} | terrain


def _across(plan: Plan, ring: list[Side], shares: list[float]) -> np.ndarray:
    """For each side, the point that share of the way from the centre inside to the one outside."""
    layout = plan.layout
    inside = np.array([layout.center(side.inside) for side in ring])
    outside = np.array([layout.center(side.outside) for side in ring])
    return np.asarray(inside + (outside - inside) * np.array(shares)[:, None])


def _patch(plan: Plan, ring: list[Side]) -> Item:
    points = _across(plan, ring, [0.56] * len(ring))
    points = roughened(points + noise(points) * plan.unit * 0.04, [plan.unit * 0.07], closed=True)
    return path(rounded(points, closed=True), closed=True)


def _coast(plan: Plan, ring: list[Side]) -> Item:
    """Where the table gives the hexes' shares of land, the shore moves to match, short of any centre."""

    def land(cell: Cell, usual: float) -> float:
        tile = plan.tile_at.get(cell)
        return usual if tile is None or tile.land is None else tile.land

    shares = [min(max(1.5 - land(s.outside, 1) - land(s.inside, 0), 0.3), 0.76) for s in ring]
    points, unit = _across(plan, ring, shares), plan.unit
    points = roughened(points + noise(points) * unit * 0.04, [unit * 0.085, unit * 0.045], closed=True)
    return path(rounded(points, closed=True), closed=True)
