"""The hexsides that rivers have taken so far, as a network of corners."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from itertools import combinations, pairwise

from hexwright.board.grid import Grid
from hexwright.board.lattice import Corner
from hexwright.board.walks import shortest
from hexwright.geo.river_lines import RiverLabel

HexPair = tuple[str, str]

# Two corners are joined already, if rivers lead from one to the other in this many sides.
_NEARLY_JOINED = 6


class RiverNet:
    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.sides: dict[HexPair, RiverLabel] = {}
        # From each corner, those that a river leads to.
        self._onward: dict[Corner, list[Corner]] = defaultdict(list)
        self._hexes_at: dict[Corner, list[str]] = defaultdict(list)
        for label in grid.cells:
            for corner in self.list_corners(label):
                self._hexes_at[corner].append(label)

    def list_corners(self, label: str) -> list[Corner]:
        return self.grid.layout.lattice.corners(self.grid.cells[label])

    def find_ends(self, side: HexPair) -> tuple[Corner, Corner]:
        """The two corners of the side between two hexes."""
        one, other = side
        return self.grid.layout.lattice.side(self.grid.cells[one], self.grid.cells[other])

    def find_side(self, start: Corner, end: Corner) -> HexPair:
        """The two hexes whose common side runs between these corners."""
        one, other = (label for label in self._hexes_at[start] if label in self._hexes_at[end])
        return one, other

    def list_adjacent(self, corner: Corner) -> Iterator[Corner]:
        """The corners that are one side away, river or not. The rim of the map is no side."""
        for one, other in combinations(self._hexes_at[corner], 2):
            start, end = self.find_ends((one, other))
            yield end if start == corner else start

    def count_sides_at(self, corner: Corner) -> int:
        """How many sides of rivers meet at a corner: 1 at the tip of one, and 3 at a fork."""
        return len(self._onward[corner])

    def is_on_rim(self, corner: Corner) -> bool:
        return len(self._hexes_at[corner]) < 3

    def is_nearly_joined(self, starts: Iterable[Corner], goals: Container[Corner]) -> bool:
        """Whether rivers already lead from any of `starts` to any of `goals`, within a few sides."""
        return shortest(starts, goals, self._onward.__getitem__, _NEARLY_JOINED) is not None

    def add_path(self, path: list[Corner], label: RiverLabel) -> None:
        """Give a river the sides along a path, but for those that another has."""
        for start, end in pairwise(path):
            if end not in self._onward[start]:
                self.sides[self.find_side(start, end)] = label
                self._onward[start].append(end)
                self._onward[end].append(start)
