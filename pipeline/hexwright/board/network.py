"""Moving between hexes: costs, cheapest paths, zones of control and lines of communication."""

import heapq
import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

# Movement points by class of unit, with the key "default" for the rest. None forbids the move.
Costs = Mapping[str, Fraction | None]


class Hex(NamedTuple):
    """A hex of any map. A place off the map has its name for a label, and "" for a map."""

    map: str
    label: str


class Feature(NamedTuple):
    """An edge adds its cost to the terrain's. A link replaces both, for a class that it has a cost for."""

    name: str
    link: bool
    move: Costs
    zoc: bool = True  # whether zones of control reach across
    rail: bool = False


class Step(NamedTuple):
    to: Hex
    features: Sequence[Feature]
    adjacent: bool


class Route(NamedTuple):
    cost: Fraction
    hexes: tuple[Hex, ...]


def cost_for(costs: Costs, unit_class: str | None) -> Fraction | None:
    return costs.get(unit_class or "default", costs.get("default"))


@dataclass(frozen=True, eq=False)
class Network:
    neighbors: Mapping[Hex, Sequence[Hex]]
    terrain: Mapping[Hex, Costs]
    features: Mapping[Hex, Mapping[Hex, Sequence[Feature]]]

    @classmethod
    def of(
        cls,
        neighbors: Mapping[Hex, Sequence[Hex]],
        terrain: Mapping[Hex, Costs],
        features: Iterable[tuple[Hex, Hex, Feature]],
    ) -> "Network":
        """`terrain` names the hexes in play. A feature between two that do not touch is an off-map link."""
        both_ways: dict[Hex, dict[Hex, list[Feature]]] = defaultdict(lambda: defaultdict(list))
        for a, b, feature in features:
            both_ways[a][b].append(feature)
            both_ways[b][a].append(feature)
        return cls(neighbors, terrain, {hex: dict(others) for hex, others in both_ways.items()})

    def steps(self, hex: Hex) -> list[Step]:
        """To each neighbour, clockwise, and then along each link."""
        around, features = self.neighbors.get(hex, ()), self.features.get(hex, {})
        steps = [Step(to, features.get(to, ()), True) for to in around]
        steps += [Step(to, found, False) for to, found in features.items() if to not in around]
        return [step for step in steps if step.to in self.terrain]

    def cost(self, step: Step, unit_class: str | None = None) -> Fraction | None:
        """The cheapest way to take a step, or None if there is none."""
        ways = [cost_for(f.move, unit_class) for f in step.features if f.link]
        if step.adjacent:
            parts = [self.terrain[step.to], *(f.move for f in step.features if not f.link)]
            costs = [cost for part in parts if (cost := cost_for(part, unit_class)) is not None]
            if len(costs) == len(parts):
                ways.append(sum(costs, Fraction()))
        return min((way for way in ways if way is not None), default=None)

    def zone_of_control(self, hexes: Iterable[Hex]) -> set[Hex]:
        """The neighbours that a unit could enter, except across a hexside that stops zones of control."""
        return {
            step.to
            for hex in hexes
            for step in self.steps(hex)
            if step.adjacent and all(f.zoc for f in step.features) and self.cost(step) is not None
        }

    def route(
        self,
        start: Hex,
        goals: Collection[Hex],
        unit_class: str | None = None,
        blocked: Collection[Hex] = (),
        rail: bool = False,
    ) -> Route | None:
        """The cheapest way to any goal that enters no blocked hex; with `rail`, along railways only."""
        # Few steps differ in price, and whole ticks add up many times faster than fractions do.
        prices: dict[tuple[int, int, bool], int | None] = {}
        came_from: dict[Hex, Hex] = {}
        queue = [(0, 0, start, start)]
        while queue:
            ticks, length, hex, previous = heapq.heappop(queue)
            if hex in came_from:
                continue
            came_from[hex] = previous
            if hex in goals:
                path = [hex]
                while path[-1] != start:
                    path.append(came_from[path[-1]])
                return Route(Fraction(ticks, self._ticks), tuple(reversed(path)))
            for step in self.steps(hex):
                if step.to in came_from or step.to in blocked:
                    continue
                kind = (id(self.terrain[step.to]), id(step.features), step.adjacent)
                if kind not in prices:
                    cost = self._by_rail(step, unit_class) if rail else self.cost(step, unit_class)
                    prices[kind] = None if cost is None else int(cost * self._ticks)
                if (price := prices[kind]) is not None:
                    heapq.heappush(queue, (ticks + price, length + 1, step.to, hex))
        return None

    def _by_rail(self, step: Step, unit_class: str | None) -> Fraction | None:
        """A railway that has no cost for a class still carries it, at 1, unless it forbids it by name."""
        rails = (f.move for f in step.features if f.rail)
        costs = (cost_for(m, unit_class) for m in rails if not unit_class or m.get(unit_class, 0) is not None)
        return min((Fraction(1) if cost is None else cost for cost in costs), default=None)

    @cached_property
    def _ticks(self) -> int:
        """How many parts a movement point must have for every cost to be a whole number of them."""
        features = (f for others in self.features.values() for found in others.values() for f in found)
        tables = {id(costs): costs for costs in (*self.terrain.values(), *(f.move for f in features))}
        return math.lcm(*(cost.denominator for costs in tables.values() for cost in costs.values() if cost))
