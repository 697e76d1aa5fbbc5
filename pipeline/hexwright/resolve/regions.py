"""Regions and territories, computed from their expressions for any turn.

An era is a run of turns in which no region changes. A nation's Home Territory is the hexes that the map gives
it. Its Rightful Territory is those, with the regions of its `ceded` and `claims`.
"""

import contextlib
import functools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from hexwright.board.location import Location, Locations
from hexwright.board.nouns import name_location
from hexwright.board.places import Area, PlaceError
from hexwright.board.queries import within
from hexwright.findings import Finding, Source
from hexwright.findings.checks import Input, check
from hexwright.formats.source_files import SourceFiles
from hexwright.limits import NESTING
from hexwright.model.calendar import Calendar
from hexwright.model.game_spec import GameSpec
from hexwright.model.maps import GameMap, Link, Territories, gather_home_territories
from hexwright.model.region_spec import RegionSpec
from hexwright.resolve.names import DefinedNames, unknown_map, unknown_region
from hexwright.resolve.place_finder import PlaceFinder
from hexwright.resolve.region_selectors import RegionSelectors
from hexwright.resolve.turns import read_any_turn


@check("region-cycle", "error", Input.MAP, waivable=False)
def region_cycle() -> None:
    """A region is defined in terms of itself.

    It refers to itself through other regions, or through the Rightful Territory that it is a part of.

    Example:
        == game.yaml
        regions:
      -   Front: {within: 1, of: Rear}
      +   Front: {hexes: 0301-0304}
          Rear: {nation: Arland, except: Front}
    """


@check("empty-region", "warning", Input.MAP)
def empty_region() -> None:
    """A region holds no hex on any turn.

    Its keys narrow each other down to nothing, its polygon misses the map, or it ends before it begins.

    Example:
        == game.yaml
        regions:
      -   Woods: {terrain: forest, nation: Arland}
      +   Woods: {terrain: forest, nation: Korsk}
    """


class TurnBounds(NamedTuple):
    """The first and the last turn on which a region, or a part of one, holds. None is no bound."""

    first: int | None
    last: int | None

    def holds(self, turn: int) -> bool:
        return (self.first is None or self.first <= turn) and (self.last is None or turn <= self.last)


@dataclass
class Regions:
    """Works out the regions and territories of any turn."""

    sources: SourceFiles
    spec: GameSpec
    maps: Mapping[str, GameMap]
    links: Sequence[Link]
    finder: PlaceFinder
    calendar: Calendar
    nations: DefinedNames
    terrain: DefinedNames
    # What each part of a region came to, by the id of its spec, so that a mistake in it is reported once.
    _fixed: dict[int, Locations | None] = field(default_factory=dict)
    _bounds: dict[int, TurnBounds] = field(default_factory=dict)
    _by_era: dict[int, Territories] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.names = DefinedNames.declared(self.sources, unknown_region, "regions", self.spec.regions)
        self.map_names = DefinedNames.declared(self.sources, unknown_map, "maps", self.spec.maps)
        self.home = gather_home_territories(self.spec.nations, self.maps.values())
        water = {name for name, terrain in self.spec.terrain.items() if terrain.is_water(name)}
        self._selectors = RegionSelectors(
            self.sources.diagnostics, self.maps, self.links, self.finder, self.terrain, water
        )

    def check(self) -> None:
        """Work out every region on every turn on which any of them changes, to find their mistakes."""
        diagnostics = self.sources.diagnostics
        reported_before = len(diagnostics.findings)
        eras = self.eras()
        # A region may be empty only because of another mistake.
        if len(diagnostics.findings) > reported_before or len(self.maps) < len(self.spec.maps):
            return
        if any(diagnostics.is_incomplete("maps", name, "spaces") for name in self.maps):
            return
        for name in self.spec.regions:
            if not diagnostics.is_incomplete("regions", name) and (finding := self._find_empty(name, eras)):
                diagnostics.report(finding)

    def eras(self) -> dict[int, Territories]:
        """The territories from each turn on which any region may change."""
        # Working out the first turn meets every bound, and so tells which other turns matter.
        self.on(1)
        return {turn: self.on(turn) for turn in self._list_era_starts()}

    def on(self, turn: int) -> Territories:
        """The regions and territories as they stand on a turn."""
        era_start = max((start for start in self._list_era_starts() if start <= turn), default=1)
        if era_start not in self._by_era:
            self._by_era[era_start] = _RegionsOnTurn(self, era_start).evaluate_all()
        return self._by_era[era_start]

    def find_area(self, text: str, turn: int) -> Area | None:
        """The region of this name on a turn, or else the nation's Home Territory."""
        for name in self.names.list_matches(text):
            return Area(name, self.on(turn).regions[name])
        return self.find_nation(text)

    def find_nation(self, text: str) -> Area | None:
        """The Home Territory of the nation of this name, or None if there is no such nation."""
        for name in self.nations.list_matches(text):
            return Area(name, self.home[name])
        return None

    def turns(self, spec: RegionSpec) -> TurnBounds:
        """The turns between a region's `from` and `until`. A bound that cannot be read is reported once."""
        if id(spec) not in self._bounds:
            first = last = None
            if spec.from_:
                first = read_any_turn(self.sources, self.calendar, spec.from_, spec.at("from"))
            if spec.until:
                last = read_any_turn(self.sources, self.calendar, spec.until, spec.at("until"), as_end=True)
            self._bounds[id(spec)] = TurnBounds(first, last)
        return self._bounds[id(spec)]

    def fixed_part(self, spec: RegionSpec, map: str | None) -> Locations | None:
        """What the keys that depend on no other region select together; None if it has none of them."""
        if id(spec) not in self._fixed:
            parts = list(self._selectors.select(spec, map))
            if spec.nation is not None:
                nations = self.nations.find_each(spec.nation, spec.at, "nation")
                parts.append(_unite(self.home[nation] for nation in nations))
            self._fixed[id(spec)] = frozenset.intersection(*parts) if parts else None
        return self._fixed[id(spec)]

    def _list_era_starts(self) -> list[int]:
        """Turn 1, and each turn on which a part that has been met so far begins or ceases to hold."""
        starts = {1}
        for first, last in self._bounds.values():
            if first:
                starts.add(first)
            if last is not None:
                starts.add(last + 1)
        return sorted(starts)

    def _find_empty(self, name: str, eras: Mapping[int, Territories]) -> Finding | None:
        """A finding if a region holds no hex on any turn of the game."""
        at = self.spec.regions[name].at()
        noun = name_location(self.finder.boards.values())
        first = min((turn for turn, era in eras.items() if era.regions[name]), default=None)
        if first is None:
            return empty_region(
                "the region {region} holds no {noun}",
                at,
                formerly="the region {region} holds no hex",
                region=name,
                noun=noun,
            )
        last = self.calendar.turns
        if last and first > last:
            return empty_region(
                "the region {region} holds no {noun} until turn {first}, and the last turn is {last}",
                at,
                formerly="the region {region} holds no hex until turn {first}, and the last turn is {last}",
                noun=noun,
                region=name,
                first=first,
                last=last,
            )
        return None


class _Subject(NamedTuple):
    """A region, or a nation's Rightful Territory."""

    name: str
    is_territory: bool = False

    def __str__(self) -> str:
        return f"the Rightful Territory of {self.name}" if self.is_territory else self.name


@dataclass
class _RegionsOnTurn:
    """Works out every region and territory for one turn, and reports those that depend on themselves."""

    regions: Regions
    turn: int
    done: dict[_Subject, Locations] = field(default_factory=dict)
    underway: list[_Subject] = field(default_factory=list)  # each waits for the next
    depth: int = 0  # how many expressions are open, in all of those

    def evaluate_all(self) -> Territories:
        regions, rightful = {}, {}
        for name, region in self.regions.spec.regions.items():
            regions[name] = self._evaluate_subject(_Subject(name), region.at())
        for name, nation in self.regions.spec.nations.items():
            rightful[name] = self._select_rightful(name, nation.at())
        return Territories(regions, self.regions.home, rightful)

    def _select_rightful(self, nation: str, at: Source) -> Locations:
        return self._evaluate_subject(_Subject(nation, is_territory=True), at)

    def _evaluate_subject(self, subject: _Subject, at: Source) -> Locations:
        """Its hexes, worked out once. `at` is where it is asked for."""
        if subject in self.underway:
            loop = [str(step) for step in (*self.underway[self.underway.index(subject) :], subject)]
            self.regions.sources.diagnostics.report(
                region_cycle("{region} depends on itself: {loop: → }", at, region=str(subject), loop=loop)
            )
            return frozenset()
        if subject not in self.done:
            NESTING.enforce(len(self.underway) + self.depth, at)
            self.underway.append(subject)
            if subject.is_territory:
                self.done[subject] = self._add_claims_to_home(subject.name)
            else:
                self.done[subject] = self._evaluate(self.regions.spec.regions[subject.name], outer_map=None)
            self.underway.pop()
        return self.done[subject]

    def _add_claims_to_home(self, nation: str) -> Locations:
        """A nation's Rightful Territory: its Home Territory with the regions of its `ceded` and `claims`."""
        spec = self.regions.spec.nations[nation]
        hexes = self.regions.home[nation]
        for key, texts in (("ceded", spec.ceded), ("claims", spec.claims)):
            for text in texts:
                # An unknown region has been reported with the nation.
                for name in self.regions.names.list_matches(text)[:1]:
                    hexes |= self._evaluate_subject(_Subject(name), spec.at(key))
        return hexes

    def _evaluate(self, spec: RegionSpec, outer_map: str | None) -> Locations:
        """The hexes of an expression. Without a `map` of its own, it keeps to the outer one."""
        map = self.regions.map_names.find(spec.map, spec.at, "map") or outer_map
        # A map whose grid is unusable has been reported already.
        if map is not None and map not in self.regions.maps:
            return frozenset()
        self.depth += 1
        hexes = self._select(spec, map)
        if spec.except_:
            hexes -= self._evaluate(spec.except_, map)
        self.depth -= 1
        if not self.regions.turns(spec).holds(self.turn):
            return frozenset()
        return frozenset(hex for hex in hexes if hex.map == map) if map else hexes

    def _select(self, spec: RegionSpec, map: str | None) -> Locations:
        """The hexes that all the keys agree on. With only `map` or `except`, that is every hex."""
        if parts := list(self._select_by_each_key(spec, map)):
            return frozenset.intersection(*parts)
        every_hex: set[Location] = set()
        if spec.map or spec.except_:
            for name, board in self.regions.finder.boards.items():
                every_hex.update(Location(name, label) for label in board)
        return frozenset(every_hex)

    def _select_by_each_key(self, spec: RegionSpec, map: str | None) -> Iterator[Locations]:
        """A set of hexes for each key that the expression has."""
        if (fixed := self.regions.fixed_part(spec, map)) is not None:
            yield fixed
        if spec.names is not None:
            yield _unite(
                self._select_named(text, spec.at("names", i), map) for i, text in enumerate(spec.names)
            )
        if spec.rightful is not None:
            nations = self.regions.nations.find_each(spec.rightful, spec.at, "rightful")
            yield _unite(self._select_rightful(nation, spec.at("rightful")) for nation in nations)
        if spec.of is not None and spec.within is not None:
            yield within(self.regions.finder.boards, self._evaluate(spec.of, map), spec.within)
        if spec.union is not None:
            yield _unite(self._evaluate(part, map) for part in spec.union)
        for part in spec.intersection or ():
            yield self._evaluate(part, map)

    def _select_named(self, text: str, at: Source, map: str | None) -> Locations:
        """The hexes of a region, or else a nation, or else whatever a set-up table may name."""
        finder = self.regions.finder
        find_area = functools.partial(self._find_area, at=at, map=map)
        if area := find_area(text):
            return area.locations
        if any(letter.isdigit() for letter in text) or finder.knows(text, map):
            return frozenset(finder.locations(text, at, map, find_area))
        with contextlib.suppress(PlaceError):
            return frozenset(finder.parser.locations(text, map, find_area))
        if finder.may_be_unread(text):
            self.regions.sources.diagnostics.leave_out("regions", self.underway[-1].name, "names")
            return frozenset()
        # A word that names nothing here is most likely meant for a region.
        known = [*self.regions.spec.regions, *self.regions.spec.nations, *finder.parser.place_names]
        DefinedNames.declared(self.regions.sources, unknown_region, "regions", known).find(text, lambda: at)
        return frozenset()

    def _find_area(self, text: str, at: Source, map: str | None) -> Area | None:
        """The region of this name, or else the nation's Home Territory."""
        nation = self.regions.find_nation(text)
        for name in self.regions.names.list_matches(text)[:1]:
            # A region may take the name of the place or the nation that it is drawn round.
            is_own_name = _Subject(name) == self.underway[-1]
            if not (is_own_name and (nation or self.regions.finder.knows(text, map))):
                return Area(name, self._evaluate_subject(_Subject(name), at))
        return nation


def _unite(parts: Iterable[Locations]) -> Locations:
    return frozenset().union(*parts)
