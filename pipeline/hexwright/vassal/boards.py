"""Boards laid out on a map, and what the engine calls each map pixel."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from hexwright.vassal.grids import Grid, Point, Zone, ZonedGrid

OFFBOARD = "offboard"


class BoardChoice(NamedTuple):
    name: str
    column: int = 0
    row: int = 0
    reversed: bool = False


@dataclass(frozen=True)
class Board:
    """Its methods take and give map pixels. `origin` is its top left corner on the map."""

    name: str
    size: Point
    grid: Grid | None = None
    image: str | None = None
    origin: Point = (0, 0)
    reversed: bool = False
    # False where its image is absent. It is then taken to be endless, and descending numbers are wrong.
    sized: bool = True

    def contains(self, point: Point) -> bool:
        return all(0 <= point[n] - self.origin[n] < self.size[n] for n in (0, 1))

    def to_board(self, point: Point) -> Point:
        return self._turn((point[0] - self.origin[0], point[1] - self.origin[1]))

    def to_map(self, point: Point) -> Point:
        x, y = self._turn(point)
        return x + self.origin[0], y + self.origin[1]

    def snap(self, point: Point) -> Point:
        return self.to_map(self.grid.snap(self.to_board(point))) if self.grid else point

    def locate(self, name: str) -> Point | None:
        point = self.grid.locate(name) if self.grid else None
        return self.to_map(point) if point else None

    def zone_at(self, point: Point) -> Zone | None:
        return self.grid.zone_at(self.to_board(point)) if isinstance(self.grid, ZonedGrid) else None

    def _turn(self, point: Point) -> Point:
        return (self.size[0] - point[0], self.size[1] - point[1]) if self.reversed else point


@dataclass(frozen=True)
class Layout:
    """A map with its boards chosen. `decks` names the points on which its decks lie."""

    boards: tuple[Board, ...]
    decks: Mapping[Point, str] = field(default_factory=dict)

    def board_at(self, point: Point) -> Board | None:
        return next((board for board in self.boards if board.contains(point)), None)

    def location_name(self, point: Point) -> str:
        if point in self.decks:
            return self.decks[point]
        board = self.board_at(point)
        name = board.grid.location_name(board.to_board(point)) if board and board.grid else None
        return OFFBOARD if name is None else name

    def snap(self, point: Point) -> Point:
        if (board := self.board_at(point)) is None:
            return point
        point = board.snap(point)
        if (other := self.board_at(point)) and other is not board:
            point = other.snap(point)
        if self.board_at(point):
            return point
        # A centre one pixel off the board is pulled back on.
        x, y = (point[n] + {-1: 1, board.size[n]: -1}.get(point[n] - board.origin[n], 0) for n in (0, 1))
        return x, y


def arrange(boards: Mapping[str, Board], choices: Sequence[BoardChoice], edge: Point) -> tuple[Board, ...]:
    """Put the chosen boards in their rows and columns, inside the map's padding. Unknown ones drop out."""
    known = [choice for choice in choices if choice.name in boards]
    sizes = {(c.column, c.row): boards[c.name].size for c in known}
    placed = []
    for c in known:
        x = sum(size[0] for (column, row), size in sizes.items() if row == c.row and column < c.column)
        y = sum(size[1] for (column, row), size in sizes.items() if column == c.column and row < c.row)
        placed.append(replace(boards[c.name], origin=(edge[0] + x, edge[1] + y), reversed=c.reversed))
    return tuple(placed)
