"""Whether any legal path explains a move."""

from collections.abc import Collection, Iterable
from fractions import Fraction
from typing import NamedTuple

from hexwright.board.location import Location
from hexwright.board.network import Travel, Way
from hexwright.board.queries import MapQueries
from hexwright.checks.logs.marches import Presence
from hexwright.checks.logs.movers import Gait
from hexwright.model.movement import ZoneEffect


class Obstacles(NamedTuple):
    """The enemies that stood still during a move, and what their zones of control do."""

    enemies: Collection[Presence] = ()
    zones: ZoneEffect = ZoneEffect()


class RouteFinder:
    """Finds the ways between the two ends of one move."""

    def __init__(self, queries: MapQueries, start: Location, end: Location) -> None:
        self._queries = queries
        self._start, self._end = start, end
        self._ways: dict[tuple[Travel, Obstacles], Way | None] = {}

    def is_explained(self, gaits: Iterable[Gait], obstacles: Obstacles) -> bool:
        """Whether any of these gaits takes a unit there. One step is within every allowance."""
        for gait in gaits:
            if self._is_one_step(gait):
                return True
            way = self.find_way(gait, obstacles)
            if way and gait.points is not None and way.cost <= gait.points:
                return True
        return False

    def find_way(self, gait: Gait, obstacles: Obstacles) -> Way | None:
        """The cheapest way. It may end in an enemy's hex or zone, though it may not go on from there."""
        if gait.kind.by == "air":
            distance = self._queries.distance(self._start, self._end)
            return None if distance is None else Way(Fraction(distance), ())
        travel = Travel(gait.move_class, gait.kind.by == "rail")
        if (travel, obstacles) not in self._ways:
            self._ways[travel, obstacles] = self._search(travel, obstacles)
        return self._ways[travel, obstacles]

    def _search(self, travel: Travel, obstacles: Obstacles) -> Way | None:
        blocked = {enemy.hex for enemy in obstacles.enemies}
        tolls = {}
        if obstacles.zones != ZoneEffect():
            zone = self._queries.zone_of_control(enemy.hex for enemy in obstacles.enemies if enemy.has_zone)
            if obstacles.zones.stops:
                blocked |= zone
            else:
                tolls = dict.fromkeys(zone, obstacles.zones.cost)
        return self._queries.network.path(self._start, {self._end}, blocked - {self._end}, travel, tolls)

    def _is_one_step(self, gait: Gait) -> bool:
        network = self._queries.network
        steps = [step for step in network.steps(self._start) if step.to == self._end]
        return any(network.cost(step, gait.move_class) is not None for step in steps)
