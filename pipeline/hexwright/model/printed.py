"""What is printed on a map besides its ground: boxes, and the cells of tracks and of the turn record."""

from typing import NamedTuple

from hexwright.board.lattice import Point
from hexwright.findings import Source
from hexwright.formats.picture import Picture

# The rank of a Place that is a cell.
CELL = "cell"
# What the cells of the turn record are called before their numbers.
TURN = "Turn"
BASE_TEN = 10


class PrintedArea(NamedTuple):
    """A polygon on a map's image, in pixels."""

    map: str
    outline: tuple[Point, ...]

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """Its left, top, right and bottom."""
        xs, ys = zip(*self.outline, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    @property
    def area(self) -> float:
        """In square pixels."""
        return abs(sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in self._list_edges())) / 2

    def contains(self, x: float, y: float) -> bool:
        """Whether the point is inside. As in VASSAL, the left and top edges are, and the others are not."""
        crossings = 0
        for (x1, y1), (x2, y2) in self._list_edges():
            if (y1 <= y) != (y2 <= y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1):
                crossings += 1
        return crossings % 2 == 1

    def _list_edges(self) -> list[tuple[Point, Point]]:
        return list(zip(self.outline, (*self.outline[1:], self.outline[0]), strict=True))


class PrintedCell(NamedTuple):
    number: int
    name: str  # of its Place: "Turn 3"
    center: Point
    area: PrintedArea


class Strip(NamedTuple):
    """The cells of a printed track, in order. Several tracks may share one."""

    name: str
    map: str
    cells: tuple[PrintedCell, ...]
    at: Source

    def find_cell(self, number: int) -> PrintedCell:
        return self.cells[number - self.cells[0].number]


class MarkerFace(NamedTuple):
    """What a track's marker looks like: one of the units, or a picture. With neither it is drawn."""

    unit: str | None = None  # its id
    picture: Picture | None = None
    image: str | None = None  # the picture's file, as game.yaml names it


class PrintedTrack(NamedTuple):
    """Where a track or the turn is shown on a map, and by which markers."""

    strip: Strip
    markers: tuple[MarkerFace, ...] = (MarkerFace(),)  # one for each digit, from ×1 up

    @property
    def map(self) -> str:
        return self.strip.map

    @property
    def cells(self) -> tuple[PrintedCell, ...]:
        return self.strip.cells

    def split(self, value: int) -> list[int]:
        """The number of the cell on which each marker stands for a value."""
        if len(self.markers) == 1:
            return [value]
        return [value // BASE_TEN**place % BASE_TEN for place in range(len(self.markers))]
