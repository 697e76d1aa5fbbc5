"""Lines into unbroken chains of hexsides.

Each hex stands at one point: its town, or else its centre. A river takes the side between two hexes if it
passes between their points, so a town is on its true bank. Every corner of the grid is a triangle of such
points, which a line leaves as often as it enters, so the chain has no gap.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import shapely

from hexwright.board.grid import Grid
from hexwright.board.lattice import Corner, Point
from hexwright.board.walks import shortest
from hexwright.geo.frame import Frame
from hexwright.geo.geojson import Feature, parts

Pair = tuple[str, str]
Way = tuple[Callable[[Corner], Iterable[Corner]], int]  # where a chain may go on to, and for how many sides

# How far, in hexes, a line may end from another or from the shore and be taken to reach it.
_REACH = 0.35
# How far apart two pieces of a named river may end, and still be one.
_BREAK = 1.5
# How far from the shore a river may end, and have its mouth there.
_MOUTH = 0.7
# For how many sides a river follows an estuary that is too narrow for hexes of its own.
_ESTUARY = 16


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

    def ends(self, pair: Pair) -> tuple[Corner, Corner]:
        return self.grid.layout.lattice.side(self.grid.cells[pair[0]], self.grid.cells[pair[1]])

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
    # Off the exact centres, through which a drawn line may well pass.
    points = {h: np.add(stands.get(h) or grid.center(h), (1.3e-6, 0.7e-6)) for h in grid.cells}
    lines = _lines(frame, features)
    corners = _lay(net, lines, points)
    others, coast = shapely.STRtree([line for _, line in lines]), shapely.STRtree(shore)
    wet = {corner for label in water for corner in grid.layout.lattice.corners(grid.cells[label])}

    def seaward(gap: Any, corner: Corner) -> Iterator[Corner]:
        """Across the gap and along the shore, by the same rule as a river, so that a port keeps its bank."""
        for other in net.beside(corner):
            spoke = shapely.LineString([points[h] for h in net.hexes_at[corner] if h in net.hexes_at[other]])
            if spoke.intersects(gap) or len(coast.query(spoke, "intersects")):
                yield other

    for index, (river, line) in enumerate(lines):
        tips = list(shapely.get_point(line, [0, -1])) if corners[index] else []
        gaps = [(end, shapely.shortest_line(end, shore[coast.nearest(end)])) for end in tips if shore]
        for end in tips:
            met = [corners[other] for other in others.query(end, "dwithin", _REACH) if other != index]
            for goal in met:
                _join(net, river, corners[index], goal, (end.x, end.y), [(net.beside, 4)])
        # The end that is nearer to the shore is the mouth, and may stop further short of it.
        shown = sorted(
            (pair for pair in gaps if grid.label_at(pair[0].x, pair[0].y)), key=lambda p: p[1].length
        )
        for (end, gap), reach in zip(shown, (_MOUTH, _REACH), strict=False):
            if gap.length <= reach:
                ways: list[Way] = [(partial(seaward, gap), _ESTUARY), (net.beside, 4)]
                _join(net, river, corners[index], wet, (end.x, end.y), ways)
    dry = {pair: river for pair, river in net.sides.items() if water.isdisjoint(pair)}
    return {pair: river for pair, river in dry.items() if not _is_stub(net, pair, wet)}


def _lay(net: _Net, lines: list[tuple[River, Any]], points: Mapping[str, Any]) -> list[set[Corner]]:
    """Take the sides between the points that each line separates. Gives the corners of each line."""
    pairs = [(a, b) for a, around in net.grid.neighbors.items() for b in around if a < b]
    ends = np.reshape([(points[a], points[b]) for a, b in pairs], (-1, 2, 2))
    spokes = shapely.STRtree(np.asarray(shapely.linestrings(ends)))
    corners = []
    for river, line in lines:
        steps = shapely.get_coordinates(line)
        _, crossed = spokes.query(shapely.linestrings(np.stack((steps[:-1], steps[1:]), 1)), "intersects")
        odd = (pairs[index] for index, count in sorted(Counter(crossed.tolist()).items()) if count % 2)
        paths = list(_paths(net.ends(pair) for pair in odd))
        for path in paths:
            for run in _new_runs(net, path):
                net.add(run, river)
        corners.append({corner for path in paths for corner in path})
    return corners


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
        kind = (feature.first("feature") or "").lower()
        if kind in ("", "railway", "road"):  # Those are the names of links.
            kind = "major river" if rank is not None and rank <= 5 else "river"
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
    # The arms of a delta end close together too, but are joined upstream.
    systems = {index: {index} for index in range(len(lines))}
    for a, b in tree.query(lines, "intersects").T.tolist() if lines else ():
        if systems[a] is not systems[b]:
            joined = systems[a] | systems[b]
            systems |= dict.fromkeys(joined, joined)
    bridges, used = [], set[int]()
    for _, a, b in sorted(
        (points[a].distance(points[b]), a, b) for a, b in near if loose[a][0] < loose[b][0]
    ):
        if used.isdisjoint((a, b)) and loose[b][0] not in systems[loose[a][0]]:
            used |= {a, b}
            bridges.append(shapely.LineString([points[a], points[b]]))
    return bridges


def _paths(sides: Iterable[tuple[Corner, Corner]]) -> Iterator[list[Corner]]:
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


def _join(
    net: _Net, river: River, own: Set[Corner], goal: Set[Corner], end: Point, ways: Iterable[Way]
) -> None:
    """Lengthen a chain whose line reaches what the chain does not, in the first way that gets there."""
    pixel = net.grid.layout.pixel
    near = sorted(corner for corner in own if np.hypot(*np.subtract(pixel(corner), end)) < 1.3)
    if near and not shortest(near, goal, net.onward.__getitem__, 6):
        tips = [corner for corner in near if len(net.onward[corner]) == 1]
        paths = (shortest(tips or near, goal, steps, most) for steps, most in ways)
        net.add(next(filter(None, paths), []), river)
