"""Questions about a game's ground, answered from its pack alone."""

import datetime
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from hexwright.api.lookup import named, turn_number, unknown
from hexwright.board.network import Hex
from hexwright.findings import CallError
from hexwright.findings.hints import nearest
from hexwright.formats.words import fold
from hexwright.model.calendar import Calendar
from hexwright.model.pack import Pack, PackArea, PackNation, PackRegion
from hexwright.resolve.network import network_of

Spot = Hex | str
Area = Spot | Iterable[Spot]
Turn = int | str | datetime.date | None


class Neighbor(NamedTuple):
    """A hex that is one step away. `cost` is None where the step is forbidden."""

    hex: Hex
    terrain: str | None
    features: tuple[str, ...]
    adjacent: bool  # False for the far end of a link
    cost: float | None


class Route(NamedTuple):
    """`hexes` includes both ends."""

    cost: float
    hexes: tuple[Hex, ...]


class Geography:
    """Distances, paths, zones of control and regions.

    A hex is given as a `Hex`, its label or a place's name. Where several are wanted, a list may be given,
    and a name may also be a region's or a nation's (for its Home Territory and its places off the map).
    What is unknown or ambiguous raises ValueError.

    `map` says where to look for a label that several maps have. `scenario` keeps to that scenario's sheets
    and gives `occupied` its units. `turn` (a number, a name or a date) is the one on which regions and
    territories are taken: by default the scenario's first, or else 1.
    """

    def __init__(
        self, pack: Pack, *, map: str | None = None, scenario: str | None = None, turn: Turn = None
    ) -> None:
        self._pack = pack
        self._map = None if map is None else named("map", map, {m.name: m.name for m in pack.maps})
        scenarios = {s.name: s for s in pack.scenarios}
        self._scenario = None if scenario is None else named("scenario", scenario, scenarios)
        self._turn = (self._scenario.start if self._scenario else 1) if turn is None else _turn(pack, turn)
        self._hexes = {Hex(m.name, hex.id): hex for m in pack.maps for hex in m.hexes}
        try:
            self._network = network_of(pack, self._scenario.sheets if self._scenario else ())
        except KeyError as lacking:
            raise CallError(f"this pack uses {lacking}, but does not list it") from None

    def hex(self, name: Spot) -> Hex:
        """The hex with this label or place. A place off the map has "" for its `map`."""
        first, *others = self._spot(name, "hex or place", ())
        if others:
            raise CallError(f"'{name}' is a range, where one hex is wanted")
        return first

    def hexes(self, area: Area) -> list[Hex]:
        """The hexes of a region, a nation or a place, or of a list of them."""
        return self._ordered(self._area(area))

    def distance(self, a: Spot, b: Spot) -> int:
        """In hexes, as the crow flies."""
        a, b = self.hex(a), self.hex(b)
        if a.map != b.map or not a.map:
            raise CallError(f"{a.label} and {b.label} are not on one map, so they have no distance")
        map, start, end = next(m for m in self._pack.maps if m.name == a.map), self._hexes[a], self._hexes[b]
        across, along = abs(start.x - end.x), abs(start.y - end.y)
        if map.orientation == "pointy":
            across, along = along, across
        lines = round(across / map.dx)
        return lines + max(0, round(2 * along / map.dy) - lines) // 2

    def neighbors(self, hex: Spot, *, unit_class: str | None = None) -> list[Neighbor]:
        """Clockwise from the top, and then the far ends of links."""
        unit_class = self._class(unit_class)
        return [
            Neighbor(
                step.to,
                self._hexes[step.to].terrain if step.to.map else None,
                tuple(feature.name for feature in step.features),
                step.adjacent,
                None if (cost := self._network.cost(step, unit_class)) is None else float(cost),
            )
            for step in self._network.steps(self._in_play(hex))
        ]

    def cost(self, hexes: Sequence[Spot], *, unit_class: str | None = None) -> float | None:
        """Of moving through these hexes in order, from the first. None if a step is forbidden."""
        unit_class, costs = self._class(unit_class), []
        for a, b in pairwise(map(self._in_play, hexes)):
            step = next((step for step in self._network.steps(a) if step.to == b), None)
            if step is None:
                raise CallError(f"{a.label} and {b.label} neither touch nor are linked")
            costs.append(self._network.cost(step, unit_class))
        return None if None in costs else float(sum(filter(None, costs)))

    def path(
        self, start: Spot, goal: Area, *, unit_class: str | None = None, avoid: Area = (), rail: bool = False
    ) -> Route | None:
        """The cheapest way to any hex of `goal` that enters none of `avoid`; None if there is none."""
        route = self._network.route(
            self._in_play(start), self._area(goal), self._class(unit_class), self._area(avoid), rail
        )
        return route and Route(float(route.cost), route.hexes)

    def zone_of_control(self, units: Area) -> list[Hex]:
        """The hexes that units in these hexes control."""
        return self._ordered(self._network.zone_of_control(self.hexes(units)))

    def line_of_communication(
        self,
        start: Spot,
        source: Area,
        *,
        enemies: Area = (),
        friends: Area = (),
        avoid: Area = (),
        zoc: bool = True,
        unit_class: str | None = None,
        rail: bool = False,
    ) -> Route | None:
        """A `path` that also enters no hex that holds an enemy or, with `zoc`, is in an enemy's zone.

        A hex of `friends` is not in any enemy's zone.
        """
        held, spared = set(self.hexes(enemies)), self._area(friends)
        zones = self._network.zone_of_control(held) - spared if zoc else set()
        barred = held | zones | self._area(avoid)
        return self.path(start, source, unit_class=unit_class, avoid=barred, rail=rail)

    def occupied(self, side: str, *, enemy: bool = False) -> list[Hex]:
        """Where a side's units start, or with `enemy` those of all other sides. Markers do not count."""
        if self._scenario is None:
            raise CallError("a side's units are known only with a scenario")
        side = named("side", side, {name: name for name in self._pack.sides})
        sides = set(self._pack.sides) - {side} if enemy else {side}
        units = {unit.id for unit in self._pack.units if unit.side in sides and unit.kind != "marker"}
        placed = (p for p in self._scenario.placements if p.unit in units and p.turn is None)
        return self._ordered({Hex(p.map, p.hex) for p in placed if p.map and p.hex})

    def region(self, name: str) -> list[Hex]:
        """Empty on a turn on which the region does not exist."""
        return self._region(named("region", name, {region.name: region for region in self._pack.regions}))

    def territory(self, nation: str, *, home: bool = False) -> list[Hex]:
        """A nation's Rightful Territory, or its Home Territory."""
        found = named("nation", nation, {nation.name: nation for nation in self._pack.nations})
        if home:
            return self._ordered({hex for hex, record in self._hexes.items() if record.nation == found.name})
        return self._as_changed(found, found.rightful_territory)

    def _region(self, region: PackRegion) -> list[Hex]:
        return self._as_changed(region, region.areas) if self._turn >= (region.first_turn or 1) else []

    def _as_changed(self, record: PackRegion | PackNation, areas: Sequence[PackArea]) -> list[Hex]:
        for change in record.changes:
            if change.turn <= self._turn:
                areas = change.areas
        return self._ordered({Hex(area.map, label) for area in areas for label in area.hexes})

    def _ordered(self, hexes: set[Hex]) -> list[Hex]:
        """Those that are in play."""
        on_map = [hex for hex in self._hexes if hex in hexes and hex in self._network.terrain]
        return on_map + sorted(hex for hex in hexes if not hex.map)

    def _in_play(self, name: Spot) -> Hex:
        if (hex := self.hex(name)) not in self._network.terrain:
            raise CallError(f"{hex.label} is on a sheet that this scenario does not use")
        return hex

    def _area(self, area: Area) -> set[Hex]:
        """A region's name goes before a nation's, and that before a place's, as in game.yaml."""
        regions = {fold(region.name): region for region in self._pack.regions}
        nations = {fold(nation.name): nation.name for nation in self._pack.nations}
        hexes: set[Hex] = set()
        for part in [area] if isinstance(area, str | Hex) else area:
            if isinstance(part, str) and fold(part) in regions:
                hexes.update(self._region(regions[fold(part)]))
            elif isinstance(part, str) and fold(part) in nations:
                hexes.update(self.territory(part, home=True))
                off_map = (p for p in self._pack.places if p.map is None and p.nation == nations[fold(part)])
                hexes.update(Hex("", place.name) for place in off_map)
            else:
                names = [*(region.name for region in regions.values()), *nations.values()]
                hexes.update(self._spot(part, "hex, place, region or nation", names))
        return hexes

    def _spot(self, name: Spot, kind: str, others: Iterable[str]) -> list[Hex]:
        """One hex, or a range. `others` are more names that it could misspell."""
        if isinstance(name, str):
            found = [[hex] for hex in self._by_name.get(fold(name), ())] or self._as_typed(name)
        else:
            found = [[Hex(*name)]] if name in self._hexes or name in self._network.terrain else []
        found = [hexes for hexes in found if hexes[0].map == self._map] or found
        if len(found) > 1:
            choices = " or ".join(f"{hex.label} on {hex.map}" for hex, *_ in found)
            raise CallError(f"'{name}' may be {choices}; name the map")
        if found:
            return found[0]
        text = name if isinstance(name, str) else name[1]
        known = [*others, *self._known()]
        if self._hexes and any(map(str.isdigit, text)) and not nearest(text, known):
            spans = (f"{m.hexes[0].id} to {m.hexes[-1].id}" for m in self._pack.maps if m.hexes)
            raise CallError(f"there is no {kind} '{text}'; the hexes run from {', '.join(spans)}")
        raise unknown(kind, text, known)

    def _as_typed(self, text: str) -> list[list[Hex]]:
        """What else `text` may mean. A pack holds labels, but not the numbering that would tell."""
        return []

    @cached_property
    def _by_name(self) -> dict[str, list[Hex]]:
        """A label goes before a place's name, and that before an alias."""
        places = [(p, Hex(p.map or "", p.hex or p.name)) for p in self._pack.places]
        names: dict[str, list[Hex]] = {}
        for pairs in (
            [(alias, hex) for place, hex in places for alias in place.aliases],
            [(place.name, hex) for place, hex in places],
            [
                (own, Hex(m.name, id))
                for m in self._pack.maps
                for s in m.sheets
                for own, id in s.shared.items()
            ],
            [(hex.label, hex) for hex in self._hexes],
        ):
            ranked: dict[str, list[Hex]] = {}
            for name, hex in pairs:
                ranked.setdefault(fold(name), []).append(hex)
            names |= ranked
        return names

    def _known(self) -> Iterator[str]:
        return (name for place in self._pack.places for name in (place.name, *place.aliases))

    def _class(self, name: str | None) -> str | None:
        """A misspelt class would otherwise move at the default cost, in silence."""
        if name is None:
            return None
        pack = self._pack
        moves = [*(t.move for t in pack.terrain), *(f.move for f in pack.features)]
        known = {"default", *(key for move in moves for key in move), *(u.move_class for u in pack.units)}
        return named("class of unit", name, {key: key for key in sorted(filter(None, known))})


def _turn(pack: Pack, turn: int | str | datetime.date) -> int:
    first = pack.turns[0].date if pack.turns else None
    calendar = Calendar(
        names=tuple(t.name for t in pack.turns if t.name),
        start=datetime.date.fromisoformat(first) if first else None,
        length=pack.turn_length,
    )
    return turn_number(calendar, turn.isoformat()[:10] if isinstance(turn, datetime.date) else str(turn))
