"""Moving between locations: costs, cheapest paths, zones of control and lines of communication."""

import heapq
import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from hexwright.board.location import Location

# Movement points by class of unit, with the key "default" for the rest. None forbids the move.
Costs = Mapping[str, Fraction | None]

OPEN_GROUND: Costs = {"default": Fraction(1)}
_NO_TOLLS: Mapping[Location, int] = {}


class Feature(NamedTuple):
    """An edge adds its cost to the terrain's. A link replaces both, for a class that it has a cost for.

    A link with no "default" among its costs takes other classes at the terrain's cost.
    """

    name: str
    link: bool
    move: Costs
    zoc: bool = True  # whether zones of control reach across
    rail: bool = False
    style: str | None = None  # the known feature to draw it as, if not the one that its name suggests
    color: str | None = None


class Step(NamedTuple):
    """One move, to a neighbour or along a link."""

    to: Location
    features: Sequence[Feature]
    adjacent: bool
    abuts: bool  # false for a neighbour that only a link makes one


class Way(NamedTuple):
    """A path, with both its ends."""

    cost: Fraction
    locations: tuple[Location, ...]


class Travel(NamedTuple):
    """Who moves, and how."""

    unit_class: str | None = None
    by_rail: bool = False


def cost_for(costs: Costs, unit_class: str | None) -> Fraction | None:
    return costs.get(unit_class or "default", costs.get("default"))


@dataclass(frozen=True, eq=False)
class Network:
    """The locations in play, and the steps between them. Every step can be taken both ways."""

    neighbors: Mapping[Location, Sequence[Location]]
    only_linked: Collection[tuple[Location, Location]]  # the neighbours that share no edge, both ways
    terrain: Mapping[Location, Costs]
    features: Mapping[Location, Mapping[Location, Sequence[Feature]]]
    # Few steps differ in price, so each kind is worked out once.
    _prices: dict[tuple[int, int, bool, Travel], int | None] = field(default_factory=dict)

    @classmethod
    def of(
        cls,
        neighbors: Mapping[Location, Sequence[Location]],
        terrain: Mapping[Location, Costs],
        features: Iterable[tuple[Location, Location, Feature]],
        only_linked: Collection[tuple[Location, Location]] = frozenset(),
    ) -> "Network":
        """A network of the locations that `terrain` names. A feature may join two that do not touch."""
        both_ways: dict[Location, dict[Location, list[Feature]]] = defaultdict(dict)
        for a, b, feature in features:
            both_ways[a].setdefault(b, []).append(feature)
            both_ways[b].setdefault(a, []).append(feature)
        return cls(neighbors, only_linked, terrain, dict(both_ways))

    def steps(self, location: Location) -> list[Step]:
        """The steps to each neighbour, clockwise, and then along each link."""
        around = self.neighbors.get(location, ())
        features = self.features.get(location, {})
        steps = [Step(to, features.get(to, ()), True, True) for to in around if to in self.terrain]
        if self.only_linked:
            steps = [step._replace(abuts=(location, step.to) not in self.only_linked) for step in steps]
        for to, links in features.items():
            if to not in around and to in self.terrain:
                steps.append(Step(to, links, False, False))
        return steps

    def cost(self, step: Step, unit_class: str | None = None) -> Fraction | None:
        """The cheapest way to take a step, or None if there is none."""
        return _cost_overland(step, self.terrain[step.to], unit_class)

    def zone_of_control(self, location: Location) -> set[Location]:
        """The neighbours that a unit could enter, except across a hexside that stops zones of control."""
        zone = set()
        for step in self.steps(location):
            reaches_across = step.adjacent and all(feature.zoc for feature in step.features)
            if reaches_across and self.price(step, self.terrain[step.to], Travel()) is not None:
                zone.add(step.to)
        return zone

    def path(
        self,
        start: Location,
        goals: Collection[Location],
        blocked: Collection[Location],
        travel: Travel,
        tolls: Mapping[Location, int] = _NO_TOLLS,
    ) -> Way | None:
        """The cheapest way to any goal that enters no blocked location. `tolls` add to the cost of entry."""
        return self._search(start, goals, blocked, travel, self.terrain, tolls)

    def line(
        self, start: Location, sources: Collection[Location], blocked: Collection[Location], travel: Travel
    ) -> Way | None:
        """A line of communication: a `path` or, failing that, one that ends in impassable terrain."""
        if way := self.path(start, sources, blocked, travel):
            return way
        opened = {source: self.find_source_terrain(source) for source in sources if source in self.terrain}
        if all(terrain is self.terrain[source] for source, terrain in opened.items()):
            return None
        return self._search(start, sources, blocked, travel, {**self.terrain, **opened})

    def find_source_terrain(self, source: Location) -> Costs:
        """What a line pays to enter its source. An anchorage at sea supplies the shore beside it."""
        terrain = self.terrain[source]
        return OPEN_GROUND if terrain.get("default") is None else terrain

    def _search(
        self,
        start: Location,
        goals: Collection[Location],
        blocked: Collection[Location],
        travel: Travel,
        terrain: Mapping[Location, Costs],
        tolls: Mapping[Location, int] = _NO_TOLLS,
    ) -> Way | None:
        """The cheapest way, by Dijkstra's method. Of two that cost alike, the one with fewer steps."""
        came_from: dict[Location, Location] = {}
        queue = [(0, 0, start, start)]
        while queue:
            ticks, length, here, previous = heapq.heappop(queue)
            if here in came_from:
                continue
            came_from[here] = previous
            if here in goals:
                return Way(Fraction(ticks, self.ticks_per_point), _retrace(came_from, start, here))
            for step in self.steps(here):
                if step.to in came_from or step.to in blocked:
                    continue
                price = self.price(step, terrain[step.to], travel)
                if price is not None:
                    if tolls:
                        price += tolls.get(step.to, 0) * self.ticks_per_point
                    heapq.heappush(queue, (ticks + price, length + 1, step.to, here))
        return None

    def price(self, step: Step, entered: Costs, travel: Travel) -> int | None:
        """A step's cost in whole ticks, which add up many times faster than fractions do."""
        kind = (id(entered), id(step.features), step.abuts, travel)
        if kind not in self._prices:
            if travel.by_rail:
                cost = _cost_by_rail(step, travel.unit_class)
            else:
                cost = _cost_overland(step, entered, travel.unit_class)
            self._prices[kind] = None if cost is None else int(cost * self.ticks_per_point)
        return self._prices[kind]

    @cached_property
    def ticks_per_point(self) -> int:
        """How many parts a movement point must have for every cost to be a whole number of them."""
        tables = {id(costs): costs for costs in self.terrain.values()}
        for by_neighbor in self.features.values():
            for features in by_neighbor.values():
                tables.update((id(feature.move), feature.move) for feature in features)
        denominators: set[int] = set()
        for costs in tables.values():
            denominators.update(cost.denominator for cost in costs.values() if cost)
        return math.lcm(*denominators)


def _cost_overland(step: Step, entered: Costs, unit_class: str | None) -> Fraction | None:
    """The cheaper of any link, and of the terrain with the edges that are crossed."""
    choices, edges = [], []
    for feature in step.features:
        if not feature.link:
            edges.append(feature.move)
        elif "default" in feature.move or unit_class in feature.move:
            choices.append(cost_for(feature.move, unit_class))
        else:
            choices.append(cost_for(entered, unit_class))
    # Between spaces, a link may be one across a river.
    if step.abuts or edges:
        choices.append(_total([entered, *edges], unit_class))
    return min((cost for cost in choices if cost is not None), default=None)


def _total(parts: Iterable[Costs], unit_class: str | None) -> Fraction | None:
    """The sum of the costs, or None if any forbids the move."""
    total = Fraction()
    for part in parts:
        cost = cost_for(part, unit_class)
        if cost is None:
            return None
        total += cost
    return total


def _cost_by_rail(step: Step, unit_class: str | None) -> Fraction | None:
    """The cheapest railway. One with no cost for a class carries it at 1, unless it forbids it by name."""
    costs = []
    for feature in step.features:
        forbids_by_name = unit_class in feature.move and cost_for(feature.move, unit_class) is None
        if feature.rail and not forbids_by_name:
            cost = cost_for(feature.move, unit_class)
            costs.append(Fraction(1) if cost is None else cost)
    return min(costs, default=None)


def _retrace(came_from: Mapping[Location, Location], start: Location, end: Location) -> tuple[Location, ...]:
    backwards = [end]
    while end != start:
        end = came_from[end]
        backwards.append(end)
    return tuple(reversed(backwards))
