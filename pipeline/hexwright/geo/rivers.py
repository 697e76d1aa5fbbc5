"""Lines into unbroken chains of hexsides.

Each hex stands at one point: its town, or else its centre. A spoke joins the points of two neighbours, and a
river takes their side if it crosses that spoke, so a town is on its true bank. Every corner of the grid lies
in a triangle of spokes, which a line leaves as often as it enters, so the chain has no gap.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import shapely

from hexwright.board.lattice import Corner, Point
from hexwright.board.walks import shortest
from hexwright.geo.features import GeoFeature
from hexwright.geo.frame import GeoFrame
from hexwright.geo.river_lines import RiverLabel, RiverLine, join_rivers
from hexwright.geo.river_net import HexPair, RiverNet

# In hexes: how far a line may end from another or from the shore, and be taken to reach it.
_REACH = 0.35
# In hexes: how far from the shore a river may end, and have its mouth there.
_MOUTH_REACH = 0.7
# In hexes: how far from the end of a line the corners of its chain count as being at that end.
_END_REACH = 1.3
# In hexes. Every point is moved by this, off the exact centres, through which a drawn line may well pass.
_NUDGE = (1.3e-6, 0.7e-6)

# For how many sides a chain is lengthened: anywhere, and along an estuary too narrow for hexes of its own.
_LONGEST_EXTENSION, _LONGEST_ESTUARY = 4, 16
# A ring of this many sides or fewer is a meander that swings round the points of one or two hexes.
_LARGEST_MEANDER = 10
# A stretch of this many sides or fewer, between corners that are joined already, only braids another river.
_LONGEST_BRAID = 4


class _SideChain(NamedTuple):
    """A river's line, and the corners of the hexsides that stand for it."""

    river: RiverLine
    corners: set[Corner]


class _WayOnward(NamedTuple):
    """How a chain may be lengthened."""

    list_next: Callable[[Corner], Iterable[Corner]]  # the corners to which it may go from one
    most_sides: int


def lay_rivers(
    frame: GeoFrame,
    features: list[GeoFeature],
    town_points: Mapping[str, Point],
    water: Set[str],
    shores: list[Any],
) -> dict[HexPair, RiverLabel]:
    """The sides between land hexes that rivers follow. `shores` are the outlines of land and lakes."""
    tracer = _RiverTracer(frame, town_points, water, shores)
    rivers = join_rivers(frame, features)
    chains = [tracer.lay_chain(river) for river in rivers]

    tree = shapely.STRtree([river.line for river in rivers])
    for chain in chains:
        if not chain.corners:
            continue
        for end in chain.river.ends:
            for i in tree.query(end, "dwithin", _REACH):
                if chains[i] is not chain:
                    tracer.join_to_river(chain, end, chains[i])
        tracer.join_to_water(chain)
    return tracer.list_sides()


class _RiverTracer:
    """Lays rivers along hexsides, and lengthens any that stop short of a river or shore that they meet."""

    def __init__(
        self, frame: GeoFrame, town_points: Mapping[str, Point], water: Set[str], shores: list[Any]
    ) -> None:
        self.grid = frame.grid
        self.net = RiverNet(self.grid)
        self.anywhere = _WayOnward(self.net.list_adjacent, _LONGEST_EXTENSION)

        self.water = water
        self.shores, self.shore_tree = shores, shapely.STRtree(shores)
        self.wet_corners: set[Corner] = set()
        for label in water:
            self.wet_corners.update(self.net.list_corners(label))

        self.points = {}
        self.pairs: list[HexPair] = []
        for label, neighbours in self.grid.neighbors.items():
            self.points[label] = np.add(town_points.get(label) or self.grid.center(label), _NUDGE)
            self.pairs += [(label, other) for other in neighbours if label < other]
        spoke_ends = np.reshape(
            [(self.points[one], self.points[other]) for one, other in self.pairs], (-1, 2, 2)
        )
        self.spoke_tree = shapely.STRtree(np.asarray(shapely.linestrings(spoke_ends)))

    def lay_chain(self, river: RiverLine) -> _SideChain:
        """Add to the net the sides whose spokes a river's line crosses, and return them as its chain."""
        vertices = shapely.get_coordinates(river.line)
        segments = shapely.linestrings(np.stack((vertices[:-1], vertices[1:]), axis=1))
        _, crossed = self.spoke_tree.query(segments, "intersects")
        sides = []
        for spoke, crossings in sorted(Counter(crossed.tolist()).items()):
            # A line that crosses back again leaves both hexes on one bank.
            if crossings % 2 == 1:
                sides.append(self.net.find_ends(self.pairs[spoke]))

        corners = set()
        for path in _link_into_paths(sides):
            corners.update(path)
            self._add_without_braiding(path, river.label)
        return _SideChain(river, corners)

    def join_to_river(self, chain: _SideChain, end: Any, other: _SideChain) -> None:
        """Lengthen a chain at this end of its line, to meet the chain of the river that it flows into."""
        self._lengthen(chain, end, other.corners, [self.anywhere])

    def join_to_water(self, chain: _SideChain) -> None:
        """Lengthen a chain to a water hex, at each end of its line that is on the map and near a shore."""
        if not self.shores:
            return
        gaps = []
        for end in chain.river.ends:
            if self.grid.label_at(end.x, end.y):
                gaps.append(shapely.shortest_line(end, self.shores[self.shore_tree.nearest(end)]))
        # The end that is nearer to the shore is the mouth, and may stop further short of it.
        gaps.sort(key=lambda gap: gap.length)
        for gap, reach in zip(gaps, (_MOUTH_REACH, _REACH), strict=False):  # An end off the map has no gap.
            if gap.length <= reach:
                seaward = _WayOnward(partial(self._list_seaward, gap), _LONGEST_ESTUARY)
                self._lengthen(chain, shapely.get_point(gap, 0), self.wet_corners, [seaward, self.anywhere])

    def list_sides(self) -> dict[HexPair, RiverLabel]:
        """The sides that rivers have taken, but for stubs and those beside a water hex."""
        sides = {}
        for side, label in self.net.sides.items():
            if self.water.isdisjoint(side) and not self._is_stub(side):
                sides[side] = label
        return sides

    def _add_without_braiding(self, path: list[Corner], label: RiverLabel) -> None:
        """Add a path, but for the short stretches in which it leaves another river only to rejoin it."""
        last = len(path) - 1
        meetings = [i for i in range(1, last) if self.net.count_sides_at(path[i])]
        for start, end in pairwise([0, *meetings, last]):
            is_braid = end - start <= _LONGEST_BRAID and self.net.is_nearly_joined([path[start]], {path[end]})
            if not is_braid:
                self.net.add_path(path[start : end + 1], label)

    def _lengthen(self, chain: _SideChain, end: Any, goals: Set[Corner], ways: list[_WayOnward]) -> None:
        """Add sides to the net, from one end of a chain to one of `goals`, by the first way that gets there.

        Nothing is added if the chain has no corner near that end, or is as good as joined to a goal already.
        """
        to_pixel, point = self.grid.layout.pixel, (end.x, end.y)
        near = sorted(corner for corner in chain.corners if math.dist(to_pixel(corner), point) < _END_REACH)
        if not near or self.net.is_nearly_joined(near, goals):
            return
        tips = [corner for corner in near if self.net.count_sides_at(corner) == 1]
        for way in ways:
            if path := shortest(tips or near, goals, way.list_next, way.most_sides):
                self.net.add_path(path, chain.river.label)
                return

    def _list_seaward(self, gap: Any, corner: Corner) -> Iterator[Corner]:
        """The next corners towards open water: those whose side's spoke crosses the gap or a shore.

        `gap` runs from the river's end to the shore. Going by spokes keeps a port on its own bank.
        """
        for other in self.net.list_adjacent(corner):
            spoke = shapely.LineString([self.points[label] for label in self.net.find_side(corner, other)])
            if spoke.intersects(gap) or len(self.shore_tree.query(spoke, "intersects")):
                yield other

    def _is_stub(self, side: HexPair) -> bool:
        """Whether this one side sticks out from a river, as happens where two pieces of it overlap."""
        tip, fork = sorted(self.net.find_ends(side), key=self.net.count_sides_at)
        if tip in self.wet_corners or self.net.is_on_rim(tip):
            return False
        return self.net.count_sides_at(tip) == 1 and self.net.count_sides_at(fork) == 3


def _link_into_paths(sides: Iterable[tuple[Corner, Corner]]) -> Iterator[list[Corner]]:
    """One line's sides joined end to end, as paths of corners. Small rings are left out.

    No corner has more than two of the sides, unless the line ends there.
    """
    onward = defaultdict(list)
    for one, other in sides:
        onward[one].append(other)
        onward[other].append(one)

    # A path starts where an odd number of sides meet. What is left after those is rings.
    for start in sorted(onward, key=lambda corner: (len(onward[corner]) % 2 == 0, corner)):
        path, here = [start], start
        while onward[here]:
            there = onward[here].pop()
            onward[there].remove(here)
            path.append(there)
            here = there
        is_open = here != start
        if is_open or len(path) - 1 > _LARGEST_MEANDER:
            yield path
