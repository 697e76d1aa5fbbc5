"""Boards laid out on a map, and what the engine calls each map pixel."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from hexwright.vassal.grids import AnyGrid, Zone, ZonedGrid
from hexwright.vassal.java import PixelPoint

OFFBOARD = "offboard"


class BoardChoice(NamedTuple):
    """A board that is in play, and its place among the others."""

    name: str
    column: int = 0
    row: int = 0
    reversed: bool = False


@dataclass(frozen=True)
class MapBoard:
    """A board in its place on a map. Its methods take and give map pixels."""

    name: str
    size: PixelPoint
    grid: AnyGrid | None = None
    image: str | None = None
    origin: PixelPoint = (0, 0)  # its top left corner on the map
    reversed: bool = False  # whether it is turned half round
    # False where its image is absent. It is then taken to be endless, and descending numbers are wrong.
    sized: bool = True

    def contains(self, point: PixelPoint) -> bool:
        (x, y), (left, top), (width, height) = point, self.origin, self.size
        return left <= x < left + width and top <= y < top + height

    def to_board(self, point: PixelPoint) -> PixelPoint:
        (x, y), (left, top) = point, self.origin
        return self._turn_if_reversed(x - left, y - top)

    def to_map(self, point: PixelPoint) -> PixelPoint:
        (x, y), (left, top) = self._turn_if_reversed(*point), self.origin
        return x + left, y + top

    def snap(self, point: PixelPoint) -> PixelPoint:
        if self.grid is None:
            return point
        return self.to_map(self.grid.snap(self.to_board(point)))

    def locate(self, name: str) -> PixelPoint | None:
        if self.grid and (point := self.grid.locate(name)):
            return self.to_map(point)
        return None

    def zone_at(self, point: PixelPoint) -> Zone | None:
        if isinstance(self.grid, ZonedGrid):
            return self.grid.zone_at(self.to_board(point))
        return None

    def pull_onto(self, point: PixelPoint) -> PixelPoint:
        """The point, moved onto the board along each axis on which it is just one pixel off."""
        (x, y), (left, top), (width, height) = point, self.origin, self.size
        return _pull_between(x, left, left + width), _pull_between(y, top, top + height)

    def _turn_if_reversed(self, x: int, y: int) -> PixelPoint:
        width, height = self.size
        return (width - x, height - y) if self.reversed else (x, y)


@dataclass(frozen=True)
class BoardLayout:
    """A map with its boards chosen. `decks` names the points on which its decks lie."""

    boards: tuple[MapBoard, ...]
    decks: Mapping[PixelPoint, str] = field(default_factory=dict)

    def board_at(self, point: PixelPoint) -> MapBoard | None:
        for board in self.boards:
            if board.contains(point):
                return board
        return None

    def location_name(self, point: PixelPoint) -> str:
        """What the engine calls a pixel: the deck there, else the grid's name for it, else OFFBOARD."""
        if point in self.decks:
            return self.decks[point]
        board = self.board_at(point)
        if board is None or board.grid is None:
            return OFFBOARD
        name = board.grid.location_name(board.to_board(point))
        return OFFBOARD if name is None else name

    def snap(self, point: PixelPoint) -> PixelPoint:
        """Where a piece that is dropped at `point` comes to rest."""
        board = self.board_at(point)
        if board is None:
            return point
        point = board.snap(point)
        # The centre of a hex that two boards share may be on the other.
        other = self.board_at(point)
        if other and other is not board:
            point = other.snap(point)
        return point if self.board_at(point) else board.pull_onto(point)


def arrange(
    boards: Mapping[str, MapBoard], choices: Sequence[BoardChoice], edge: PixelPoint
) -> tuple[MapBoard, ...]:
    """The chosen boards in their rows and columns, inside the map's padding. Unknown ones drop out."""
    known = [choice for choice in choices if choice.name in boards]
    sizes = {(choice.column, choice.row): boards[choice.name].size for choice in known}
    placed = []
    for choice in known:
        left, top = edge
        for (column, row), (width, height) in sizes.items():
            if row == choice.row and column < choice.column:
                left += width
            if column == choice.column and row < choice.row:
                top += height
        placed.append(replace(boards[choice.name], origin=(left, top), reversed=choice.reversed))
    return tuple(placed)


def _pull_between(value: int, start: int, end: int) -> int:
    """The value, moved inside the range if it is just one outside. `end` is not in the range."""
    if value == end:
        return end - 1
    if value == start - 1:
        return start
    return value
