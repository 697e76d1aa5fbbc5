"""All the locations that a line of communication joins to some sources."""

import heapq
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NamedTuple

from hexwright.board.location import Location, Locations
from hexwright.board.network import Network, Travel


class LineKind(NamedTuple):
    """What a line may follow. By default, any ground that can be entered."""

    by_rail: bool = False
    along: frozenset[str] = frozenset()  # each step must have one of these features


class _StepOut(NamedTuple):
    """A step of a line, with its cost in ticks as the last step, and as any other if it can be one."""

    to: Location
    as_last: int
    onward: int | None


class LineFinder:
    """Finds lines of one kind. A line may start in a blocked location, but enters none.

    The steps round a location are worked out once, since the rules trace many times over the same ground.
    """

    def __init__(self, network: Network, kind: LineKind) -> None:
        self._network = network
        self._kind = kind
        self._prices: dict[tuple[Location, bool], Mapping[Location, int]] = {}
        self._before = _KeptSteps(lambda here: frozenset(self._price_steps_into(here, is_source=False)))
        self._after = _KeptSteps(self._list_steps_out)
        self._last = _KeptSteps(self._list_last_steps)
        self._prices_out: dict[Location, list[_StepOut]] = {}

    def find_starts(self, sources: Locations, blocked: Locations, length: int | None = None) -> Locations:
        """Every location from which a line of at most `length` steps leads to a source."""
        if length == 0:
            return sources
        reached = set(sources)
        for source in sources - blocked:
            reached.update(self._price_steps_into(source, is_source=True))
        ring = reached - sources
        steps = 1
        while ring and (length is None or steps < length):
            ring = self._before.gather(ring - blocked) - reached
            reached |= ring
            steps += 1
        return frozenset(reached)

    def find_ends(self, starts: Locations, blocked: Locations, length: int | None = None) -> Locations:
        """Every location that, as a source, a line of at most `length` steps from any start would reach."""
        passed, ring = set(starts), set(starts)
        ends = set(starts)
        steps = 0
        while ring and (length is None or steps < length):
            ends |= self._last.gather(ring) - blocked
            ring = self._after.gather(ring) - blocked - passed
            passed |= ring
            steps += 1
        return frozenset(ends)

    def find_starts_by_cost(
        self, sources: Locations, blocked: Locations, points: Fraction | int
    ) -> Locations:
        """Every location from which a line to a source costs at most so many movement points."""
        most = int(points * self._network.ticks_per_point)
        reached: set[Location] = set()
        queue = sorted((0, source) for source in sources)
        while queue:
            ticks, here = heapq.heappop(queue)
            if here in reached:
                continue
            reached.add(here)
            if here in blocked:
                continue
            for before, price in self._price_steps_into(here, here in sources).items():
                if before not in reached and ticks + price <= most:
                    heapq.heappush(queue, (ticks + price, before))
        return frozenset(reached)

    def find_ends_by_cost(self, starts: Locations, blocked: Locations, points: Fraction | int) -> Locations:
        """Every location that, as a source, a line of at most so many points from any start would reach."""
        most = int(points * self._network.ticks_per_point)
        passed: set[Location] = set()
        ends = set(starts)
        queue = sorted((0, start) for start in starts)
        while queue:
            ticks, here = heapq.heappop(queue)
            if here in passed:
                continue
            passed.add(here)
            for to, as_last, onward in self._price_steps_out(here):
                if to in passed or to in blocked:
                    continue
                if ticks + as_last <= most:
                    ends.add(to)
                if onward is not None and ticks + onward <= most:
                    heapq.heappush(queue, (ticks + onward, to))
        return frozenset(ends)

    def _price_steps_into(self, here: Location, is_source: bool) -> Mapping[Location, int]:
        """The locations from which a line can step here, each with the cost in ticks."""
        network, along = self._network, self._kind.along
        if here not in network.terrain:
            return {}
        terrain = network.find_source_terrain(here) if is_source else network.terrain[here]
        # Most locations cost the same whether they are a source or not.
        key = (here, terrain is network.terrain[here])
        if key in self._prices:
            return self._prices[key]
        prices = {}
        travel = Travel(by_rail=self._kind.by_rail)
        for step in network.steps(here):
            if along:
                if any(feature.name in along for feature in step.features):
                    prices[step.to] = network.ticks_per_point
            elif (price := network.price(step, terrain, travel)) is not None:
                prices[step.to] = price
        self._prices[key] = prices
        return prices

    def _price_steps_out(self, here: Location) -> list[_StepOut]:
        if here not in self._prices_out:
            steps = []
            for step in self._network.steps(here):
                as_last = self._price_steps_into(step.to, is_source=True).get(here)
                if as_last is not None:
                    onward = self._price_steps_into(step.to, is_source=False).get(here)
                    steps.append(_StepOut(step.to, as_last, onward))
            self._prices_out[here] = steps
        return self._prices_out[here]

    def _list_steps_out(self, here: Location) -> Locations:
        """The locations through which a line can go on from here."""
        return frozenset(step.to for step in self._price_steps_out(here) if step.onward is not None)

    def _list_last_steps(self, here: Location) -> Locations:
        """The locations in which a line from here can end."""
        return frozenset(step.to for step in self._price_steps_out(here))


class _KeptSteps(dict[Location, Locations]):
    """The locations one step from each, found when they are first asked for."""

    def __init__(self, find: Callable[[Location], Locations]) -> None:
        self._find = find

    def __missing__(self, here: Location) -> Locations:
        steps = self[here] = self._find(here)
        return steps

    def gather(self, ring: set[Location]) -> set[Location]:
        return set[Location]().union(*map(self.__getitem__, ring))
