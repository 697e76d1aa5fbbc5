"""Nations' borders on land: a dashed line, with a band of each nation's colour on its own side."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from hexwright.art.map.curves import Curve, RimSide, find_rings, join_chains
from hexwright.art.map.plan import MapPlan
from hexwright.art.map.scene import Scene, make_path, make_pen

BORDER_INK = "#54262e"

# In hexes.
_INWARD_STEP = 0.105  # a band is 1.6 of these wide
_LINE_WIDTH = 0.03
_DASHES = (0.12, 0.045, 0.03, 0.045)


class BorderStretch(NamedTuple):
    """Part of one nation's border, from sea to sea or all the way round."""

    color: str
    line: Curve
    inner_edge: Curve  # of the band


def trace_borders(plan: MapPlan) -> list[BorderStretch]:
    land_of = defaultdict(set)
    for tile in plan.tiles:
        if tile.cell not in plan.water:
            land_of[tile.nation].add(tile.cell)
    stretches = []
    for nation, color in plan.nations:
        for ring in find_rings(plan.layout.lattice, land_of[nation]):
            corners = np.array([plan.layout.pixel(side.start) for side in ring])
            inner_edge = _move_inwards(corners)
            for indexes in _find_dry_runs(plan, ring):
                stretches.append(BorderStretch(color, corners[indexes], inner_edge[indexes]))
    return stretches


def draw_border_bands(scene: Scene, stretches: Iterable[BorderStretch]) -> None:
    bands_of = defaultdict(list)
    for stretch in stretches:
        there_and_back = np.vstack((stretch.line, stretch.inner_edge[::-1]))
        bands_of[stretch.color].append(make_path(there_and_back, closed=True))
    for color, bands in bands_of.items():
        scene.add_strokes(bands, f'fill="{color}" fill-opacity="0.7"')


def draw_border_lines(scene: Scene, plan: MapPlan, stretches: Iterable[BorderStretch]) -> None:
    """Draw the dashed lines. A shared border is drawn once, or two sets of dashes would fill the gaps."""
    steps: list[tuple[tuple[int, int], tuple[int, int]]] = []
    for stretch in stretches:
        # In whole tenths of a pixel, so that the two nations' points are equal.
        tenths = [(round(x * 10), round(y * 10)) for x, y in stretch.line.tolist()]
        steps += itertools.pairwise(tenths)
    paths = [make_path(np.array(chain) / 10) for chain in join_chains(steps)]
    scene.add_strokes(paths, make_border_pen(plan.unit))


def make_border_pen(unit: float) -> str:
    return make_pen(BORDER_INK, max(1.2, unit * _LINE_WIDTH), [unit * length for length in _DASHES])


def _move_inwards(corners: Curve) -> Curve:
    """The inner edge of the band of colour along a ring of corners.

    Each corner moves at right angles to the line between its neighbours, which is one hex long.
    """
    dx, dy = (np.roll(corners, -1, axis=0) - np.roll(corners, 1, axis=0)).T
    stepped = corners + np.column_stack((-dy, dx)) * _INWARD_STEP
    return np.asarray(stepped * 1.6 - corners * 0.6)


def _find_dry_runs(plan: MapPlan, ring: list[RimSide]) -> Iterator[list[int]]:
    """The indexes of the corners of each part of a ring that has land beyond it."""
    is_dry = [side.outside in plan.tile_at and side.outside not in plan.water for side in ring]
    # Going round from a wet side keeps a run from being cut in two at the ring's start.
    start = 0 if all(is_dry) else is_dry.index(False)
    for dry, group in itertools.groupby(range(start - len(ring), start), key=lambda i: is_dry[i]):
        if dry:
            sides = list(group)
            yield [*sides, max(sides) + 1]
