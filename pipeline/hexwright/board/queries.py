"""The one engine for questions about maps. Regions, set-ups, rules, commands and Python all ask it."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from hexwright.board.board import Board
from hexwright.board.grid import Grid
from hexwright.board.lines import LineFinder, LineKind
from hexwright.board.location import Location, Locations
from hexwright.board.network import Network

if TYPE_CHECKING:
    from hexwright.board.landmarks import Landmarks

# Up to this many distances between hexes are quicker to work out one by one than all at once.
_MOST_MEASURED_SINGLY = 6


def within(boards: Mapping[str, Board], centers: Collection[Location], radius: int) -> Locations:
    """The locations at most `radius` from any of `centers`. Nothing is near a place off the map."""
    near: set[Location] = set()
    for name, board in boards.items():
        labels = [center.label for center in centers if center.map == name]
        near.update(Location(name, label) for label in board.within(labels, radius))
    return frozenset(near)


class MapQueries:
    """Distances, zones and lines on some boards. Answers are kept, since turns and scenarios ask again."""

    def __init__(self, boards: Mapping[str, Board], make_network: Callable[[], Network]) -> None:
        self._boards = boards
        self._make_network = make_network
        self._near: dict[tuple[Locations, int], Locations] = {}
        self._zones: dict[Location, set[Location]] = {}
        self._line_finders: dict[LineKind, LineFinder] = {}
        self._landmarks: dict[Locations, Landmarks] = {}
        self._are_all_grids = all(isinstance(board, Grid) for board in boards.values())

    @cached_property
    def network(self) -> Network:
        """The steps and their costs, made only when a question needs them."""
        return self._make_network()

    def distance(self, a: Location, b: Location) -> int | None:
        """The steps between two locations as the crow flies, or None unless they are on one map."""
        if a.map != b.map or not a.is_on_map:
            return None
        return self._boards[a.map].distance(a.label, b.label)

    def within(self, centers: Locations, radius: int) -> Locations:
        if (centers, radius) not in self._near:
            self._near[centers, radius] = within(self._boards, centers, radius)
        return self._near[centers, radius]

    def zone_of_control(self, units: Iterable[Location], barriers: Collection[str] = ()) -> Locations:
        """The locations that units in these control. `barriers` names more features that stop a zone."""
        zone: set[Location] = set()
        for location in units:
            if location not in self._zones:
                self._zones[location] = self.network.zone_of_control(location)
            barred = self._list_beyond(location, barriers) if barriers else ()
            zone |= self._zones[location].difference(barred)
        return frozenset(zone)

    def _list_beyond(self, location: Location, features: Collection[str]) -> list[Location]:
        steps = self.network.steps(location)
        return [step.to for step in steps if any(feature.name in features for feature in step.features)]

    def find_lines(self, kind: LineKind) -> LineFinder:
        if kind not in self._line_finders:
            self._line_finders[kind] = LineFinder(self.network, kind)
        return self._line_finders[kind]

    def make_landmarks(self, locations: Sequence[Location | None]) -> "Landmarks":
        from hexwright.board.landmarks import Landmarks

        return Landmarks(self._boards, locations)

    def measure_gap(self, first: Locations, second: Locations) -> int | None:
        """The least `distance` from any of the first to any of the second, or None if nothing joins them."""
        few, many = sorted((first, second), key=len)
        if any(location.is_on_map for location in few & many):
            return 0
        if len(few) * len(many) <= _MOST_MEASURED_SINGLY and self._are_all_grids:
            gaps = [self.distance(a, b) for a in few for b in many]
            return min((gap for gap in gaps if gap is not None), default=None)
        if many not in self._landmarks:
            self._landmarks[many] = self.make_landmarks(list(many))
        gap = min((self._landmarks[many].measure_from(each).min() for each in few), default=math.inf)
        return None if gap == math.inf else int(gap)
