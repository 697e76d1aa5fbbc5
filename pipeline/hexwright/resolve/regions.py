"""Regions and territories, computed from their expressions for any turn."""

import contextlib
import functools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from hexwright.board.location import Location, Locations
from hexwright.board.places import Area, PlaceError
from hexwright.board.queries import within
from hexwright.findings import Source
from hexwright.findings.checks import Input, check
from hexwright.formats.source_files import SourceFiles
from hexwright.limits import NESTING
from hexwright.model.calendar import Calendar
from hexwright.model.game_spec import GameSpec
from hexwright.model.maps import GameMap, Territories
from hexwright.model.region_spec import RegionSpec
from hexwright.resolve import areas
from hexwright.resolve.names import Names, unknown_map, unknown_region
from hexwright.resolve.place_finder import PlaceFinder
from hexwright.resolve.turns import any_turn


@check("region-cycle", "error", Input.MAP, waivable=False)
def region_cycle() -> None:
    """A region is defined in terms of itself.

    It refers to itself through other regions, or through the Rightful Territory that it is a part of.
    """


@check("empty-region", "warning", Input.MAP)
def empty_region() -> None:
    """A region holds no hex on any turn.

    Its keys narrow each other down to nothing, its polygon misses the map, or it ends before it begins.
    """


@dataclass
class Regions:
    sources: SourceFiles
    spec: GameSpec
    maps: Mapping[str, GameMap]
    finder: PlaceFinder
    calendar: Calendar
    nations: Names
    terrain: Names
    # What each expression and each bound came to, so that a mistake in one is reported once.
    _fixed: dict[int, Locations | None] = field(default_factory=dict)
    _turns: dict[int, tuple[int | None, int | None]] = field(default_factory=dict)
    _by_turn: dict[int, Territories] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.names = Names.declared(self.sources, unknown_region, "regions", self.spec.regions)
        self.map_names = Names.declared(self.sources, unknown_map, "maps", self.spec.maps)
        home: dict[str, set[Location]] = {name: set() for name in self.spec.nations}
        for map in self.maps.values():
            for label, nation in map.nation.items():
                home[nation].add(Location(map.name, label))
        self.home = {name: frozenset(hexes) for name, hexes in home.items()}

    def check(self) -> None:
        """Evaluate every region on every turn on which any of them changes, to find their mistakes."""
        before = len(self.sources.diagnostics.findings)
        self.on(1)
        snapshots = self.eras()
        if len(self.sources.diagnostics.findings) > before or len(self.maps) < len(self.spec.maps):
            return
        last = self.calendar.turns
        for name, spec in self.spec.regions.items():
            first = next((turn for turn, era in snapshots.items() if era.regions[name]), None)
            if self.sources.diagnostics.is_incomplete("regions", name):
                continue
            if first is None:
                self.sources.diagnostics.report(empty_region(f"the region {name} holds no hex", spec.at()))
            elif last and first > last:
                message = f"the region {name} holds no hex until turn {first}, and the last turn is {last}"
                self.sources.diagnostics.report(empty_region(message, spec.at()))

    def on(self, turn: int) -> Territories:
        turn = max(change for change in self._changes() if change <= max(turn, 1))
        if turn not in self._by_turn:
            evaluation = _Evaluation(self, turn)
            regions = {
                name: evaluation.named("region", name, s.at()) for name, s in self.spec.regions.items()
            }
            rightful = {
                name: evaluation.named("nation", name, s.at()) for name, s in self.spec.nations.items()
            }
            self._by_turn[turn] = Territories(regions, self.home, rightful)
        return self._by_turn[turn]

    def eras(self) -> dict[int, Territories]:
        """The territories from each turn on which any region may change."""
        return {turn: self.on(turn) for turn in self._changes()}

    def find_area(self, text: str, turn: int) -> Area | None:
        """The region of this name on a turn, or else the nation's Home Territory."""
        for name in self.names.matches(text):
            return Area(name, self.on(turn).regions[name])
        for name in self.nations.matches(text):
            return Area(name, self.home[name])
        return None

    def turns(self, spec: RegionSpec) -> tuple[int | None, int | None]:
        """The first and last turn on which an expression holds."""
        if id(spec) not in self._turns:
            first, last = (
                any_turn(self.sources, self.calendar, text, spec.at(key), key == "until") if text else None
                for key, text in (("from", spec.from_), ("until", spec.until))
            )
            self._turns[id(spec)] = first, last
        return self._turns[id(spec)]

    def fixed(self, spec: RegionSpec, map: str | None) -> Locations | None:
        """What the keys that depend on no other region select together; None if it has none of them."""
        if id(spec) not in self._fixed:
            water = {name for name, terrain in self.spec.terrain.items() if terrain.is_water(name)}
            parts = list(
                areas.fixed_parts(self.sources, spec, map, self.maps, self.finder, self.terrain, water)
            )
            if spec.nation is not None:
                names = (self.nations.find(n, spec.at, "nation", i) for i, n in enumerate(spec.nation))
                parts.append(frozenset().union(*(self.home[name] for name in names if name)))
            self._fixed[id(spec)] = functools.reduce(frozenset.intersection, parts) if parts else None
        return self._fixed[id(spec)]

    def _changes(self) -> list[int]:
        firsts = (first for first, _ in self._turns.values() if first)
        return sorted({1, *firsts, *(last + 1 for _, last in self._turns.values() if last is not None)})


@dataclass
class _Evaluation:
    """All regions on one turn."""

    regions: Regions
    turn: int
    done: dict[tuple[str, str], Locations] = field(default_factory=dict)
    trail: list[tuple[str, str]] = field(default_factory=list)

    def named(self, kind: str, name: str, at: Source) -> Locations:
        """A region, or a nation's Rightful Territory."""
        key = (kind, name)
        if key in self.trail:
            steps = [step for step in (*self.trail[self.trail.index(key) :], key) if step[0]]
            loop = [n if k == "region" else f"the Rightful Territory of {n}" for k, n in steps]
            self.regions.sources.diagnostics.report(
                region_cycle(f"{loop[0]} depends on itself: {' → '.join(loop)}", at)
            )
            return frozenset()
        if key not in self.done:
            NESTING.enforce(len(self.trail), at)
            self.trail.append(key)
            spec = self.regions.spec
            self.done[key] = self.of(spec.regions[name], None) if kind == "region" else self._rightful(name)
            self.trail.pop()
        return self.done[key]

    def of(self, spec: RegionSpec, map: str | None) -> Locations:
        map = self.regions.map_names.find(spec.map, spec.at, "map") or map
        if map is not None and map not in self.regions.maps:
            return frozenset()
        self.trail.append(("", ""))  # Nesting counts towards the limit too.
        parts = [part for part in self._parts(spec, map) if part is not None]
        if not parts and (spec.map or spec.except_):
            parts = [frozenset(Location(m.name, h) for m in self.regions.maps.values() for h in m.grid.cells)]
        hexes = functools.reduce(frozenset.intersection, parts) if parts else frozenset()
        if spec.except_:
            hexes -= self.of(spec.except_, map)
        self.trail.pop()
        first, last = self.regions.turns(spec)
        if (first is not None and self.turn < first) or (last is not None and self.turn > last):
            return frozenset()
        return frozenset(hex for hex in hexes if hex.map == map) if map else hexes

    def _parts(self, spec: RegionSpec, map: str | None) -> Iterator[Locations | None]:
        yield self.regions.fixed(spec, map)
        if spec.names is not None:
            yield frozenset().union(
                *(self._name(n, spec.at("names", i), map) for i, n in enumerate(spec.names))
            )
        if spec.rightful is not None:
            names = (
                self.regions.nations.find(n, spec.at, "rightful", i) for i, n in enumerate(spec.rightful)
            )
            yield frozenset().union(
                *(self.named("nation", name, spec.at("rightful")) for name in names if name)
            )
        if spec.of is not None and spec.within is not None:
            yield within(self.regions.finder.boards, self.of(spec.of, map), spec.within)
        if spec.union is not None:
            yield frozenset().union(*(self.of(part, map) for part in spec.union))
        yield from (self.of(part, map) for part in spec.intersection or ())

    def _find_area(self, text: str, at: Source, map: str | None) -> Area | None:
        """The region of this name, or else the nation's Home Territory."""
        regions = self.regions
        found = regions.names.matches(text)
        # A region may take the name of the place or the nation that it is drawn round.
        shadows = found and ("region", found[0]) == next(key for key in reversed(self.trail) if key[0])
        if found and not (shadows and (regions.nations.matches(text) or regions.finder.knows(text, map))):
            return Area(found[0], self.named("region", found[0], at))
        if found := regions.nations.matches(text):
            return Area(found[0], regions.home[found[0]])
        return None

    def _name(self, text: str, at: Source, map: str | None) -> Locations:
        regions = self.regions
        find_area = functools.partial(self._find_area, at=at, map=map)
        if area := find_area(text):
            return area.locations
        if any(letter.isdigit() for letter in text) or regions.finder.knows(text, map):
            return frozenset(regions.finder.locations(text, at, map, find_area))
        with contextlib.suppress(PlaceError):
            return frozenset(regions.finder.parser.locations(text, map, find_area))
        known = [*regions.spec.regions, *regions.spec.nations, *regions.finder.parser.place_names]
        Names.declared(regions.sources, unknown_region, "regions", known).find(text, lambda: at)
        return frozenset()

    def _rightful(self, nation: str) -> Locations:
        spec = self.regions.spec.nations[nation]
        hexes = self.regions.home[nation]
        for key, texts in (("ceded", spec.ceded), ("claims", spec.claims)):
            for name in (name for text in texts for name in self.regions.names.matches(text)[:1]):
                hexes |= self.named("region", name, spec.at(key))
        return hexes
