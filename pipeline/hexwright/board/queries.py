"""The one engine for questions about maps. Regions, set-ups, rules, commands and Python all ask it."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property

from hexwright.board.board import Board
from hexwright.board.location import Location, Locations
from hexwright.board.network import Network, Travel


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
        self._connected: dict[tuple[Locations, Locations, bool], Locations] = {}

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

    def zone_of_control(self, units: Iterable[Location]) -> Locations:
        """The locations that units in these control."""
        zone: set[Location] = set()
        for location in units:
            if location not in self._zones:
                self._zones[location] = self.network.zone_of_control(location)
            zone |= self._zones[location]
        return frozenset(zone)

    def connected(self, sources: Locations, blocked: Locations, by_rail: bool) -> Locations:
        """The locations from which a line leads to a source. Its start may be blocked, but no other part."""
        question = (sources, blocked, by_rail)
        if question not in self._connected:
            reached = self.network.connected(sources, blocked, Travel(by_rail=by_rail))
            self._connected[question] = frozenset(reached)
        return self._connected[question]
