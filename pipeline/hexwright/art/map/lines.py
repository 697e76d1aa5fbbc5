"""What runs along hexsides or across them: rivers, walls, roads, railways and borders."""

import itertools
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from hexwright.art.colors import BLACK, WHITE, css, mix, rgb
from hexwright.art.map.curves import Curve, chains, noise, rings, roughened, rounded
from hexwright.art.map.plan import Plan
from hexwright.art.map.scene import Scene, path, stroke
from hexwright.art.map.styles import PAPER, Line
from hexwright.board.lattice import Cell, Corner, Point

# The width of each kind of water, in hexes.
FLOWING = {"strait": 0.2, "great river": 0.115, "river": 0.07, "canal": 0.05, "stream": 0.042}


class Course(NamedTuple):
    line: Line
    name: str | None
    points: Curve


def strokes(line: Line, unit: float) -> list[str]:
    """The attributes of the strokes that make a line, the lowest first."""
    color, pale = line.color, css(mix(rgb(line.color), WHITE, 0.5))

    def pen(color: str, width: float, *dashes: float) -> str:
        return stroke(color, max(width * unit, 1), tuple(dash * unit for dash in dashes))

    if width := FLOWING.get(line.style):
        inner = css(mix(rgb(color), rgb("#bfe3f7"), 0.78 if line.style == "strait" else 0.55))
        return [pen(color, width), pen(inner, width - 0.03)]
    return {
        "railway": [pen(color, 0.075, 0.016, 0.13), pen(color, 0.022)],
        "highway": [pen(css(mix(rgb(color), BLACK, 0.4)), 0.075), pen(color, 0.05)],
        "road": [pen(color, 0.058), pen(css(mix(rgb(color), rgb("#fff3c8"), 0.75)), 0.028)],
        "track": [pen(color, 0.028, 0.09, 0.05)],
        "ferry": [pen(color, 0.028, 0.06, 0.06)],
        "bridge": [pen(color, 0.14, 9, 0), pen(PAPER, 0.08, 9, 0)],
        "wadi": [pen(pale, 0.09), pen(color, 0.03, 0.1, 0.05)],
        "cliff": [pen(color, 0.13, 0.025, 0.045), pen(color, 0.04)],
        "wall": [pen(color, 0.12, 0.08, 0.08), pen(color, 0.05)],
        "hedge": [pen(pale, 0.1), pen(color, 0.075, 0.05, 0.025)],
        "border": [pen(color, 0.04, 0.14, 0.05, 0.04, 0.05)],
    }.get(line.style, [pen(color, 0.04 if line.link else 0.07)])


def draw_courses(scene: Scene, plan: Plan, courses: Iterable[Course]) -> None:
    """Every casing goes under every filling, so that lines flow into each other where they meet."""
    paths = defaultdict(list)
    for course in courses:
        paths[course.line].append(path(course.points))
    pens = {line: strokes(line, plan.unit) for line in paths}
    for level in (0, 1):
        for line in sorted(paths, key=lambda line: (line.style == "bridge", FLOWING.get(line.style, 0))):
            for attributes in pens[line][level : level + 1]:
                scene.strokes(paths[line], attributes)


def edges(plan: Plan) -> list[Course]:
    lattice, layout = plan.layout.lattice, plan.layout
    lines = {line.name: line for line in plan.lines if not line.link}
    pairs: dict[tuple[Line, str | None], list[tuple[Corner, Corner]]] = defaultdict(list)
    for side in plan.hexsides:
        if side.feature in lines:
            pairs[lines[side.feature], side.name].append(lattice.side(side.a, side.b))
    runs = [(line, name, chain) for (line, name), sides in pairs.items() for chain in chains(sides)]
    rivers = [run for run in runs if run[0].style in FLOWING]
    bends = _eased([c for _, _, c in sorted(rivers, key=lambda run: FLOWING[run[0].style])], 0.24)
    seas = {corner: cell for cell in sorted(plan.water) for corner in lattice.corners(cell)} if rivers else {}
    courses = []
    for line, name, chain in runs:
        if line.style not in FLOWING:
            courses.append(Course(line, name, np.array([layout.pixel(corner) for corner in chain])))
            continue
        points = np.array([layout.pixel(bends[corner]) for corner in chain])
        points += noise(points) * plan.unit * 0.03
        # The drawn shore is not on the hexside, so a river runs on into the water.
        head, mouth = ([layout.center(seas[c])] if c in seas else [] for c in (chain[0], chain[-1]))
        wander = 0 if line.style == "canal" else plan.unit
        points = roughened(np.array([*head, *points, *mouth]), [wander * 0.055, wander * 0.022])
        courses.append(Course(line, name, rounded(points)))
    return courses


def links(plan: Plan) -> list[Course]:
    layout, courses = plan.layout, []
    lines = {line.name: line for line in plan.lines if line.link}
    pairs: dict[str, list[tuple[Cell, Cell]]] = defaultdict(list)
    distant = set(plan.links)
    for side in (*plan.hexsides, *plan.links):
        if side.feature in lines and side.b in layout.lattice.around(side.a):
            pairs[side.feature].append((side.a, side.b))
        elif side in distant and side.a != side.b:
            line = lines.get(side.feature, Line(side.feature, "", "#8c3b4a", True))
            a, b = np.array(layout.center(side.a)), np.array(layout.center(side.b))
            bow = (a + b) / 2 + (b - a)[::-1] * (0.15, -0.15)
            courses.append(Course(line._replace(style="ferry"), None, rounded(np.array([a, bow, b]), 4)))
    towns = {town.cell for town in plan.towns} | {exit.cell for exit in plan.exits}
    taken: set[frozenset[Cell]] = set()
    for number, (name, sides) in enumerate(pairs.items()):
        line = lines[name]
        if line.style == "bridge":
            for ends in (np.array([layout.center(cell) for cell in pair]) for pair in sides):
                courses.append(Course(line, None, ends * 0.64 + ends[::-1] * 0.36))
            continue
        # Where a railway and a road go the same way, they run side by side.
        shared = {cell for pair in sides if frozenset(pair) in taken for cell in pair}
        aside = np.array([(0.11, 0.11), (-0.11, -0.11), (0.2, -0.06)][number % 3 - 1]) * plan.unit
        taken |= {frozenset(pair) for pair in sides}
        runs = chains(sides)
        bends = _eased([[layout.lattice.center(cell) for cell in run] for run in runs], 0.36)
        for run in runs:
            centers = [layout.lattice.center(cell) for cell in run]
            points = np.array(
                [layout.pixel(c if cell in towns else bends[c]) for cell, c in zip(run, centers, strict=True)]
            )
            points += np.array([cell in shared for cell in run])[:, None] * aside
            courses.append(Course(line, None, roughened(points, [0, 0, 0])))
    return courses


def _eased(runs: Collection[list[Corner]], share: float) -> dict[Corner, Point]:
    """Each point moved a little towards its neighbours. Where runs meet, the last to pass through decides."""
    places: dict[Corner, Point] = {point: point for run in runs for point in run}
    for run in runs:
        for a, (x, y), b in zip(run, run[1:], run[2:], strict=False):
            places[x, y] = (x + share * ((a[0] + b[0]) / 2 - x), y + share * ((a[1] + b[1]) / 2 - y))
    return places


def frontiers(plan: Plan) -> Iterator[tuple[str, Curve, Curve]]:
    """Each stretch of a nation's border on land: its colour, its line, and a line just inside."""
    layout, owned = plan.layout, defaultdict(set)
    for tile in plan.tiles:
        if tile.cell not in plan.water:
            owned[tile.nation].add(tile.cell)
    for nation, color in plan.nations:
        for ring in rings(layout.lattice, owned[nation]):
            dry = [side.outside in plan.tile_at and side.outside not in plan.water for side in ring]
            start = dry.index(False) if False in dry else 0
            corners = np.array([layout.pixel(side.start) for side in ring])
            # Between two sides of a hex grid, the way inwards is square to the line that joins their ends.
            chords = np.roll(corners, -1, axis=0) - np.roll(corners, 1, axis=0)
            inner = corners + chords[:, ::-1] * (-0.105, 0.105)
            for on_land, group in itertools.groupby(range(start - len(ring), start), dry.__getitem__):
                if on_land:
                    run = list(group)
                    run.append(run[-1] + 1)
                    yield color, corners[run], inner[run]


def draw_border_bands(scene: Scene, stretches: Iterable[tuple[str, Curve, Curve]]) -> None:
    bands = defaultdict(list)
    for color, line, inner in stretches:
        bands[color].append(path(np.vstack((line, (inner * 1.6 - line * 0.6)[::-1])), closed=True))
    for color, paths in bands.items():
        scene.strokes(paths, f'fill="{color}" fill-opacity="0.7"')


def border_stroke(unit: float) -> str:
    return stroke("#54262e", max(1.2, unit * 0.03), (unit * 0.12, unit * 0.045, unit * 0.03, unit * 0.045))


def draw_border_lines(scene: Scene, plan: Plan, stretches: Iterable[tuple[str, Curve, Curve]]) -> None:
    """Once for both nations, or their dashes would fill each other's gaps."""
    points = ([(round(x * 10), round(y * 10)) for x, y in line.tolist()] for _, line, _ in stretches)
    runs = chains(pair for line in points for pair in itertools.pairwise(line))
    scene.strokes([path(np.array(run) / 10) for run in runs], border_stroke(plan.unit))
