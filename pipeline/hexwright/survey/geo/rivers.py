"""Lines into unbroken chains of hexsides.

Each hex stands at one point: its town, or else its centre. A river takes the side between two hexes if it
passes between their points, so a town is on its true bank. Every corner of the grid is a triangle of such
points, which a line leaves as often as it enters, so the chain has no gap.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import shapely

from hexwright.hexes.grid import Grid
from hexwright.hexes.lattice import Point
from hexwright.survey.geo.frame import Frame
from hexwright.survey.geo.geojson import Feature, parts
from hexwright.survey.geo.paths import shortest

Corner = tuple[int, int]
Pair = tuple[str, str]

# How far, in hexes, a line may end from another or from the shore and be taken to reach it.
_REACH = 0.35
# How far apart two pieces of a named river may end, and still be one.
_BREAK = 1.5


class River(NamedTuple):
    feature: str
    name: str | None


@dataclass
class _Net:
    """The sides that are taken so far."""

    grid: Grid
    sides: dict[Pair, River] = field(default_factory=dict)
    onward: dict[Corner, list[Corner]] = field(default_factory=lambda: defaultdict(list))

    def __post_init__(self) -> None:
        self.hexes_at: dict[Corner, list[str]] = defaultdict(list)
        for label, cell in self.grid.cells.items():
            for corner in self.grid.layout.lattice.corners(cell):
                self.hexes_at[corner].append(label)

    def ends(self, pair: Pair) -> list[Corner]:
        a, b = (self.grid.layout.lattice.corners(self.grid.cells[label]) for label in pair)
        return sorted(set(a) & set(b))

    def beside(self, corner: Corner) -> Iterator[Corner]:
        hexes = self.hexes_at[corner]
        pairs = ((a, b) for a in hexes for b in hexes if a < b)
        return (end for pair in pairs for end in self.ends(pair) if end != corner)

    def add(self, path: list[Corner], river: River) -> None:
        for a, b in pairwise(path):
            if b not in self.onward[a]:
                first, second = (label for label in self.hexes_at[a] if label in self.hexes_at[b])
                self.sides[first, second] = river
                self.onward[a].append(b)
                self.onward[b].append(a)


def hexsides(
    frame: Frame, features: list[Feature], stands: Mapping[str, Point], water: Set[str], shore: list[Any]
) -> dict[Pair, River]:
    """`stands` moves hexes from their centres to their towns. `shore` is the outlines of land and lakes."""
    grid, net = frame.grid, _Net(frame.grid)
    pairs = [(a, b) for a, around in grid.neighbors.items() for b in around if a < b]
    # Off the exact centres, through which a drawn line may well pass.
    points = {h: np.add(stands.get(h) or grid.center(h), (1.3e-6, 0.7e-6)) for h in grid.cells}
    ends = np.reshape([(points[a], points[b]) for a, b in pairs], (-1, 2, 2))
    spokes = shapely.STRtree(np.asarray(shapely.linestrings(ends)))
    lines = _lines(frame, features)
    corners = []
    for river, line in lines:
        steps = shapely.get_coordinates(line)
        crossed = spokes.query(shapely.linestrings(np.stack((steps[:-1], steps[1:]), axis=1)), "intersects")[
            1
        ]
        odd = (pairs[index] for index, count in sorted(Counter(crossed.tolist()).items()) if count % 2)
        paths = list(_paths(net.ends(pair) for pair in odd))
        for path in paths:
            for run in _new_runs(net, path):
                net.add(run, river)
        corners.append({corner for path in paths for corner in path})
    others, coast = shapely.STRtree([line for _, line in lines]), shapely.STRtree(shore)
    wet = {corner for label in water for corner in grid.layout.lattice.corners(grid.cells[label])}
    for index, (river, line) in enumerate(lines):
        for end in shapely.get_point(line, [0, -1]) if corners[index] else ():
            met = [corners[other] for other in others.query(end, "dwithin", _REACH) if other != index]
            met += [wet] if len(coast.query(end, "dwithin", _REACH)) else []
            for goal in met:
                _join(net, river, corners[index], goal, (end.x, end.y))
    dry = {pair: river for pair, river in net.sides.items() if water.isdisjoint(pair)}
    return {pair: river for pair, river in dry.items() if not _is_stub(net, pair, wet)}


def _is_stub(net: _Net, pair: Pair, wet: Set[Corner]) -> bool:
    """One side that sticks out where two pieces of a river overlap."""
    tip, fork = sorted(net.ends(pair), key=lambda corner: len(net.onward[corner]))
    inland = tip not in wet and len(net.hexes_at[tip]) == 3
    return inland and (len(net.onward[tip]), len(net.onward[fork])) == (1, 3)


def _lines(frame: Frame, features: list[Feature]) -> list[tuple[River, Any]]:
    """The pieces of each river joined. Major rivers come first, and so keep the sides that two would take."""
    pieces: dict[River, list[Any]] = defaultdict(list)
    for feature in features:
        rank = feature.number("scalerank")
        kind = feature.first("feature") or ("major river" if rank is not None and rank <= 5 else "river")
        pieces[River(kind, feature.first("name"))] += frame.project(feature.geometry, 1)
    lines = []
    for river, own in pieces.items():
        joined = _merged(own)
        lines += [(river, line) for line in (_merged(joined + _bridges(joined)) if river.name else joined)]
    return sorted(lines, key=lambda pair: (pair[0].feature == "river", -pair[1].length))


def _merged(lines: list[Any]) -> list[Any]:
    return parts(shapely.line_merge(shapely.MultiLineString(lines)), 1)


def _bridges(lines: list[Any]) -> list[Any]:
    """Across the breaks in one river, such as data has at a dam or a lake."""
    tree = shapely.STRtree(lines)
    ends = [(index, end) for index, line in enumerate(lines) for end in shapely.get_point(line, [0, -1])]
    loose = [(index, end) for index, end in ends if len(tree.query(end, "intersects")) == 1]
    points = np.array([end for _, end in loose], dtype=object)
    near = shapely.STRtree(points).query(points, "dwithin", _BREAK).T.tolist()
    bridges, used = [], set[int]()
    for _, a, b in sorted(
        (points[a].distance(points[b]), a, b) for a, b in near if loose[a][0] < loose[b][0]
    ):
        if used.isdisjoint((a, b)):
            used |= {a, b}
            bridges.append(shapely.LineString([points[a], points[b]]))
    return bridges


def _paths(sides: Iterable[list[Corner]]) -> Iterator[list[Corner]]:
    """No corner has more than two of one line's sides, unless the line ends there."""
    onward = defaultdict(list)
    for a, b in sides:
        onward[a].append(b)
        onward[b].append(a)
    for start in sorted(onward, key=lambda corner: (len(onward[corner]) % 2 == 0, corner)):
        path = [start]
        while onward[path[-1]]:
            path.append(onward[path[-1]].pop())
            onward[path[-1]].remove(path[-2])
        # A meander that swings round one hex's point leaves a ring there.
        if len(path) > 1 and (path[0] != path[-1] or len(path) > 11):
            yield path


def _new_runs(net: _Net, path: list[Corner]) -> Iterator[list[Corner]]:
    """Where two rivers run close, the second does not braid with the first."""
    cuts = [0, *(i for i in range(1, len(path) - 1) if net.onward[path[i]]), len(path) - 1]
    for start, end in pairwise(cuts):
        if end - start > 4 or not shortest([path[start]], {path[end]}, net.onward.__getitem__, 6):
            yield path[start : end + 1]


def _join(net: _Net, river: River, own: Set[Corner], goal: Set[Corner], end: Point) -> None:
    """Lengthen a chain whose line reaches what the chain does not."""
    pixel = net.grid.layout.pixel
    near = sorted(corner for corner in own if np.hypot(*np.subtract(pixel(corner), end)) < 1.3)
    if near and not shortest(near, goal, net.onward.__getitem__, 6):
        tips = [corner for corner in near if len(net.onward[corner]) == 1]
        net.add(shortest(tips or near, goal, net.beside, 4) or [], river)
