"""The spots of a map: all that the page can mark, or stand a piece on.

They are its hexes, and after those its shapes: spaces, printed boxes and cells, the pixels at which set-ups
put pieces, and what the game has left out as faulty. The page's data refers to a spot by its index.
"""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, Literal

from hexwright.board.lattice import Point
from hexwright.board.location import Location
from hexwright.findings import Finding
from hexwright.model.game import Game
from hexwright.model.maps import GameMap
from hexwright.model.printed import CELL
from hexwright.model.scenarios import Placement

ScriptData = dict[str, Any]
_ShapeKind = Literal["space", "box", "cell", "pixel", "fault"]


class MapSpots:
    """Numbers the spots of one map. Pixels and faulty shapes are added as they are asked for."""

    def __init__(self, game: Game, map: GameMap) -> None:
        self._map = map
        # A base's pixels are those of its window, which may hold padding and other boards.
        self._shows_pixels = game.base is None
        self.labels = list(map.board) if map.has_hexes else []
        self.shapes: list[ScriptData] = []
        self._indexes: dict[tuple[str, str], int] = {
            Location(map.name, label): index for index, label in enumerate(self.labels)
        }
        self._pixels: dict[Point, int] = {}
        if not map.has_hexes:
            self._add_spaces()
        self._add_printed(game)

    def find(self, locations: Iterable[tuple[str, str]]) -> list[int]:
        """The spots of those locations that are on this map, or are printed on it."""
        return sorted({self._indexes[location] for location in locations if location in self._indexes})

    def index(self, location: Location) -> int:
        return self._indexes[location]

    def find_piece(self, placement: Placement) -> int | None:
        """The spot on which a piece stands, or None if it is not on this map."""
        if (location := placement.location) and (index := self._indexes.get(location)) is not None:
            return index
        pixel = placement.pixel
        if pixel is None or pixel.map != self._map.name or not self._shows_pixels:
            return None
        if pixel.point not in self._pixels:
            x, y = pixel.point
            self._pixels[pixel.point] = self._add("pixel", f"{x:g}, {y:g}", [pixel.point])
        return self._pixels[pixel.point]

    def find_offending(self, finding: Finding) -> list[int]:
        """The spots of this map that a finding is about."""
        spots = self.find(finding.hexes)
        for shape in finding.shapes:
            if shape.map == self._map.name and shape.corners:
                spots.append(self._add("fault", shape.name, shape.corners))
        return spots

    def _add_spaces(self) -> None:
        board = self._map.spaces
        for label, space in board.spaces.items():
            corners = space.outline or [(x, y) for x, y in board.shapes[label].exterior.coords]
            self._indexes[self._map.name, label] = self._add("space", label, corners, space.center)

    def _add_printed(self, game: Game) -> None:
        for name, area in game.printed_places[self._map.name].items():
            kind: _ShapeKind = "cell" if game.places[name].rank == CELL else "box"
            self._indexes[Location.off_map(name)] = self._add(kind, name, area.outline)

    def _add(
        self, kind: _ShapeKind, label: str, corners: Sequence[Point], center: Point | None = None
    ) -> int:
        """Add a shape, and give its index."""
        middle = flatten_points([center or _find_middle(corners)])
        self.labels.append(label)
        self.shapes.append({"kind": kind, "center": middle, "corners": flatten_points(corners)})
        return len(self.labels) - 1


def flatten_points(points: Iterable[Sequence[float]]) -> list[float]:
    """The x and y of each point in turn, to a tenth of a pixel."""
    return [round(value, 1) for value in chain.from_iterable(points)]


def _find_middle(corners: Sequence[Point]) -> Point:
    xs, ys = zip(*corners, strict=True)
    return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
