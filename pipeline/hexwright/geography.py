"""Questions about a game's ground, as the `hex` commands and the public API put them."""

import datetime
from collections.abc import Iterable, Sequence, Set
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from hexwright.board.location import Location, Locations
from hexwright.board.network import Step, Travel, Way
from hexwright.board.nouns import name_location
from hexwright.board.places import AmbiguousPlace, Area, ConflictingPlaces, PlaceError
from hexwright.findings import CallError
from hexwright.findings.hints import nearest
from hexwright.formats.words import fold
from hexwright.model.game import Game
from hexwright.model.lookup import look_up, turn_number, unknown_name
from hexwright.model.pack import Pack
from hexwright.resolve.pack import game_from_pack

# The public name of a location.
Hex = Location

OnePlace = Location | str
SomePlaces = OnePlace | Iterable[OnePlace]
AnyTurn = int | str | datetime.date | None


class Neighbor(NamedTuple):
    """A hex that is one step away. `cost` is None where the step is forbidden."""

    hex: Location
    terrain: str | None
    features: tuple[str, ...]
    adjacent: bool  # False for the far end of a link, unless it joins two spaces of one map
    cost: float | None


class Route(NamedTuple):
    """`hexes` includes both ends."""

    cost: float
    hexes: tuple[Location, ...]


class Geography:
    """Distances, paths, zones of control and regions.

    All that is said of hexes holds for spaces too.

    A hex is given as a `Hex`, its label or a place's name. Where several are wanted, a list may be given,
    and so may all that a set-up table takes: a range, a region, a nation, or "within 2 hexes of" any of them.
    What is unknown or ambiguous raises ValueError.

    `map` says where to look for a label that several maps have. `scenario` keeps to that scenario's sheets
    and gives `occupied` its units. `turn` (a number, a name or a date) is the one on which regions and
    territories are taken: by default the scenario's first, or else 1.
    """

    def __init__(
        self, pack: Pack | Game, *, map: str | None = None, scenario: str | None = None, turn: AnyTurn = None
    ) -> None:
        game = self._game = game_from_pack(pack) if isinstance(pack, Pack) else pack
        self._map = None if map is None else look_up("map", map, game.maps).name
        self._scenario = None
        if scenario is not None:
            self._scenario = look_up("scenario", scenario, {each.name: each for each in game.scenarios})
        sheets = self._scenario.sheets if self._scenario else ()
        self._queries = game.map_queries(sheets)
        self._out_of_play = game.out_of_play(sheets)
        self._territories = game.territories(self._turn_number(turn))

    def hex(self, name: OnePlace) -> Location:
        """The hex with this label or place. A place off the map has "" for its `map`."""
        match self._parse(name, self._name_kind("{noun} or place")):
            case [only]:
                return only
        raise CallError(f"'{name}' is a range, where one {self._name_kind('{noun}')} is wanted")

    def hexes(self, area: SomePlaces) -> list[Location]:
        """The hexes of a region, a nation or a place, or of a list of them."""
        return self._in_order(self._locations(area))

    def distance(self, a: OnePlace, b: OnePlace) -> int:
        """The hexes between two, as the crow flies; or the fewest steps between two spaces."""
        start, end = self.hex(a), self.hex(b)
        distance = self._queries.distance(start, end)
        if distance is None and start.is_on_map and start.map == end.map:
            raise CallError(f"nothing joins {start.label} to {end.label}, so they have no distance")
        if distance is None:
            raise CallError(f"{start.label} and {end.label} are not on one map, so they have no distance")
        return distance

    def neighbors(self, hex: OnePlace, *, unit_class: str | None = None) -> list[Neighbor]:
        """The hexes round one, clockwise from the top, and then the far ends of its links."""
        unit_class = self._unit_class(unit_class)
        neighbors = []
        for step in self._queries.network.steps(self._hex_in_play(hex)):
            cost = self._queries.network.cost(step, unit_class)
            features = tuple(feature.name for feature in step.features)
            points = None if cost is None else float(cost)
            neighbors.append(
                Neighbor(step.to, self._game.terrain_at(step.to), features, step.adjacent, points)
            )
        return neighbors

    def cost(self, hexes: Sequence[OnePlace], *, unit_class: str | None = None) -> float | None:
        """The cost of moving through these hexes in order, from the first. None if a step is forbidden."""
        unit_class = self._unit_class(unit_class)
        steps = [self._step(a, b) for a, b in pairwise(map(self._hex_in_play, hexes))]
        costs = [self._queries.network.cost(step, unit_class) for step in steps]
        if None in costs:
            return None
        return float(sum(filter(None, costs)))

    def path(
        self,
        start: OnePlace,
        goal: SomePlaces,
        *,
        unit_class: str | None = None,
        avoid: SomePlaces = (),
        rail: bool = False,
    ) -> Route | None:
        """The cheapest way to any hex of `goal` that enters none of `avoid`; None if there is none."""
        first, goals = self._hex_in_play(start), self._locations(goal)
        travel = Travel(self._unit_class(unit_class), rail)
        return _as_route(self._queries.network.path(first, goals, self._locations(avoid), travel))

    def zone_of_control(self, units: SomePlaces) -> list[Location]:
        """The hexes that units in these hexes control."""
        return self._in_order(self._queries.zone_of_control(self.hexes(units)))

    def line_of_communication(
        self,
        start: OnePlace,
        source: SomePlaces,
        *,
        enemies: SomePlaces = (),
        friends: SomePlaces = (),
        avoid: SomePlaces = (),
        zoc: bool = True,
        unit_class: str | None = None,
        rail: bool = False,
    ) -> Route | None:
        """A `path` that also enters no hex that holds an enemy or, with `zoc`, is in an enemy's zone.

        A hex of `friends` is not in any enemy's zone. The source may be impassable, as an anchorage is.
        """
        held, spared = self.hexes(enemies), self._locations(friends)
        blocked = self._locations(avoid).union(held)
        if zoc:
            blocked |= self._queries.zone_of_control(held) - spared
        first, sources = self._hex_in_play(start), self._locations(source)
        travel = Travel(self._unit_class(unit_class), rail)
        return _as_route(self._queries.network.line(first, sources, blocked, travel))

    def occupied(self, side: str, *, enemy: bool = False) -> list[Location]:
        """Where a side's units start, or with `enemy` those of all other sides. Markers do not count."""
        if self._scenario is None:
            raise CallError("a side's units are known only with a scenario")
        side = look_up("side", side, {name: name for name in self._game.sides})
        sides = set(self._game.sides) - {side} if enemy else {side}
        held = set()
        for placement in self._scenario.placements:
            unit = placement.unit
            if placement.hex and placement.turn is None and unit.side in sides and unit.piece_type.is_unit:
                held.add(placement.hex)
        return self._in_order(held)

    def region(self, name: str) -> list[Location]:
        """A region's hexes. There are none on a turn on which it does not exist."""
        return self._in_order(look_up("region", name, self._territories.regions))

    def territory(self, nation: str, *, home: bool = False) -> list[Location]:
        """A nation's Rightful Territory, or its Home Territory."""
        territories = self._territories.home if home else self._territories.rightful
        return self._in_order(look_up("nation", nation, territories))

    def _name_kind(self, pattern: str) -> str:
        """What was wanted, for an error. It is a space in a game that has only those."""
        return pattern.format(noun=name_location(self._game.boards.values()))

    def _turn_number(self, turn: AnyTurn) -> int:
        if turn is None:
            return self._scenario.start if self._scenario else 1
        # A turn answers to the name that outputs show for it, even where that is made from its date.
        calendar = self._game.calendar
        names = map(calendar.name, range(1, self._game.last_turn + 1))
        calendar = replace(calendar, names=tuple(filter(None, names)))
        if isinstance(turn, datetime.date):
            return turn_number(calendar, turn.isoformat()[: len("1915-05-09T06:00")])
        return turn_number(calendar, str(turn))

    def _unit_class(self, name: str | None) -> str | None:
        """The class as the game spells it. A misspelt one would move at the default cost, in silence."""
        if name is None:
            return None
        known = {"default"}
        for terrain in self._game.terrain.values():
            known.update(terrain.move)
        for feature in self._game.features.values():
            known.update(feature.move)
        known.update(unit.move_class for unit in self._game.units.values() if unit.move_class)
        return look_up("class of unit", name, {each: each for each in sorted(known)})

    def _step(self, a: Location, b: Location) -> Step:
        for step in self._queries.network.steps(a):
            if step.to == b:
                return step
        raise CallError(f"{a.label} and {b.label} neither touch nor are linked")

    def _hex_in_play(self, name: OnePlace) -> Location:
        location = self.hex(name)
        if location in self._out_of_play:
            raise CallError(f"{location.label} is on a sheet that this scenario does not use")
        return location

    def _in_order(self, locations: Set[Location]) -> list[Location]:
        """Those that are in play, map by map, and then the places off the map."""
        in_play = locations - self._out_of_play
        ordered = []
        # The maps of hexes come first, as they do in a pack.
        for name, map in {**self._game.hex_maps, **self._game.maps}.items():
            labels = {location.label for location in in_play if location.map == name}
            ordered += [Location(name, label) for label in map.board if label in labels]
        return ordered + sorted(location for location in in_play if not location.is_on_map)

    def _locations(self, places: SomePlaces) -> Locations:
        """All that is named. Where several hexes are wanted, a region goes before a place of its name."""
        locations: set[Location] = set()
        for place in [places] if isinstance(places, str | Location) else places:
            if isinstance(place, str) and (area := self._find_area(place)):
                locations |= area.locations
                continue
            area_names = [*self._game.regions, *self._game.nations]
            found = self._parse(place, self._name_kind("{noun}, place, region or nation"), area_names)
            if isinstance(found, Area):
                locations |= found.locations
            else:
                locations.update(self._game.location_parser.widen(str(place), found))
        return frozenset(locations)

    def _find_area(self, text: str) -> Area | None:
        for name, locations in self._territories.regions.items():
            if fold(name) == fold(text):
                return Area(name, locations)
        for name in self._game.nations:
            if fold(name) == fold(text):
                return Area(name, self._game.home_with_boxes(name))
        return None

    def _parse(self, place: OnePlace, kind: str, area_names: Sequence[str] = ()) -> list[Location] | Area:
        """What the game's parser makes of a place. `kind` and `area_names` serve for the error."""
        if not isinstance(place, str):
            return [self._known_location(Location(*place), kind)]
        parser = self._game.location_parser
        if self._map:
            # The named map only goes first. What it lacks is looked for on the others.
            try:
                return parser.parse(place, self._map, self._find_area)
            except PlaceError:
                pass
        try:
            return parser.parse(place, None, self._find_area)
        except AmbiguousPlace as error:
            raise _explain_ambiguous(error) from None
        except ConflictingPlaces as error:
            apart = ", and ".join(f"{name} is at {label}" for name, label in error.parts)
            raise CallError(f"'{error.text}' names two places: {apart}") from None
        except PlaceError as error:
            raise self._unknown_place(error.text, kind, area_names) from None

    def _known_location(self, location: Location, kind: str) -> Location:
        if location.label in self._game.boards.get(location.map, ()) or location in self._game.places_at:
            return location
        raise self._unknown_place(location.label, kind, ())

    def _unknown_place(self, text: str, kind: str, area_names: Sequence[str]) -> CallError:
        known = [*area_names, *self._game.location_parser.place_names]
        if not self._game.hex_maps or not any(map(str.isdigit, text)) or nearest(text, known):
            return unknown_name(kind, text, known)
        ranges = []
        for hex_map in self._game.hex_maps.values():
            labels = list(hex_map.board)
            ranges.append(f"{labels[0]} to {labels[-1]}")
        return CallError(f"there is no {kind} '{text}'; the hexes run from {', '.join(ranges)}")


def _explain_ambiguous(error: AmbiguousPlace) -> CallError:
    if len({choice.map for choice in error.choices}) == 1:
        labels = " or ".join(choice.label for choice in error.choices)
        return CallError(f"'{error.text}' may be {labels}; write the label in full")
    choices = " or ".join(f"{choice.label} on {choice.map}" for choice in error.choices)
    return CallError(f"'{error.text}' may be {choices}; name the map")


def _as_route(way: Way | None) -> Route | None:
    return Route(float(way.cost), way.locations) if way else None
