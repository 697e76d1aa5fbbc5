"""A game once its sources are resolved: every name bound, every region computed.

Nothing here leads back to a value in the sources. An `origin` tells only where a thing was written.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hexwright.board.board import Board
from hexwright.board.location import Location, Locations
from hexwright.board.network import OPEN_GROUND, Feature, Network
from hexwright.board.places import LocationParser
from hexwright.board.queries import MapQueries
from hexwright.formats.fonts import FontFile
from hexwright.formats.picture import Picture
from hexwright.formats.tables.reading import TableReading
from hexwright.model.base import Origin
from hexwright.model.buttons import PieceButton
from hexwright.model.calendar import Calendar
from hexwright.model.clearing import Clearing
from hexwright.model.combat_effects import FeatureEffects
from hexwright.model.cups import Cup
from hexwright.model.maps import GameMap, Link, Nation, Place, Region, Terrain, Territories
from hexwright.model.movement import Movement
from hexwright.model.piece_types import BUILT_IN_TYPES, PieceType
from hexwright.model.pieces import Deck, Unit
from hexwright.model.play import Dice, Hotkey, Seat, ToolbarKeys
from hexwright.model.policy import Policy
from hexwright.model.printed import PrintedArea, PrintedTrack, Strip
from hexwright.model.scenarios import Scenario

if TYPE_CHECKING:
    from hexwright.model.base_module import BaseModule
    from hexwright.model.combat_spec import CombatSpec
    from hexwright.model.document import Document
    from hexwright.model.rules import Rules


class Track(NamedTuple):
    """A number that players keep count of."""

    name: str
    start: int
    least: int
    most: int
    origin: Origin
    printed: PrintedTrack | None = None


class Chart(NamedTuple):
    """A picture, or else rows of cells with the header first."""

    name: str
    picture: Picture | None
    rows: tuple[tuple[str, ...], ...] = ()


@dataclass(frozen=True, eq=False, kw_only=True)
class Game:
    """All that could be resolved. A row with a mistake has been reported, and left out."""

    id: str
    name: str
    version: str
    description: str | None
    cover: Picture | None = None
    folder: Path
    origin: Origin
    sides: tuple[str, ...]
    nations: Mapping[str, Nation]
    calendar: Calendar
    terrain: Mapping[str, Terrain]  # the kinds, and each mix of them that a hex has
    declares_terrain: bool = True  # false if the kinds were only gathered from the maps
    features: Mapping[str, Feature]
    feature_effects: Mapping[str, FeatureEffects] = field(default_factory=dict)  # for each of `features`
    factor_names: tuple[str, ...] = ()  # all those that a face may have
    maps: Mapping[str, GameMap]
    has_all_maps: bool = True  # false if one could not be read
    places: Mapping[str, Place]
    links: tuple[Link, ...]
    regions: Mapping[str, Region]
    eras: Mapping[int, Territories]  # by each turn on which any region may change, from 1
    piece_types: Mapping[str, PieceType] = field(default_factory=lambda: BUILT_IN_TYPES)
    units: Mapping[str, Unit]
    scenarios: tuple[Scenario, ...] = ()
    decks: tuple[Deck, ...] = ()
    charts: tuple[Chart, ...] = ()
    tracks: tuple[Track, ...] = ()
    turn_record: PrintedTrack | None = None  # where the calendar is printed
    # Where units wait for their turn: a box's name or TURN_RECORD, by side, by nation or under EVERYONE.
    reinforcements: Mapping[str, str] = field(default_factory=dict)
    dice: tuple[Dice, ...] = ()
    keys: ToolbarKeys = field(default_factory=ToolbarKeys)
    buttons: tuple[PieceButton, ...] = ()
    aids_off: frozenset[str] = frozenset()  # by their keys under `aids`
    clearings: tuple[Clearing, ...] = ()
    drawing_order: tuple[str, ...] = ()  # of some or all of the drawing layers, from the bottom
    has_solo: bool = True
    seating: Mapping[str, tuple[Seat, ...]] = field(
        default_factory=dict
    )  # of scenarios that name their sides
    stacking: int | None = None
    movement: Movement = field(default_factory=Movement)
    counter_size: int | None = None
    fonts: tuple[FontFile, ...] = ()
    cups: tuple[Cup, ...] = ()
    policy: Policy = field(default_factory=Policy)
    encodings: Mapping[str, str] = field(default_factory=dict)  # those stated, by a file's folded name
    tables: tuple[TableReading, ...] = ()  # how each was read
    # A document is read only for a check or a build, and left out if it cannot be.
    documents: "tuple[Document, ...]" = ()
    document_count: int = 0  # how many game.yaml names
    rules: "Rules | None" = None
    base: "BaseModule | None" = None

    @property
    def combat(self) -> "CombatSpec | None":
        """How battles are fought under the layers that are on, as it is written. A Rulebook has it bound."""
        return self.rules.editions[self.rules.options].spec.combat if self.rules else None

    @property
    def has_battle_aid(self) -> bool:
        """Whether its module works out battles."""
        is_possible = not self.base and self.maps_with_locations and (self.sides or self.nations)
        return bool(self.combat and is_possible and "battles" not in self.aids_off)

    @cached_property
    def boards(self) -> Mapping[str, Board]:
        return {name: map.board for name, map in self.maps.items()}

    @cached_property
    def hex_maps(self) -> Mapping[str, GameMap]:
        return {name: map for name, map in self.maps.items() if map.has_hexes}

    @cached_property
    def maps_with_locations(self) -> Mapping[str, GameMap]:
        """The maps of hexes or of spaces."""
        return {name: map for name, map in self.maps.items() if not map.is_gridless}

    @cached_property
    def location_parser(self) -> LocationParser:
        return LocationParser(self.boards, self.places.values())

    @cached_property
    def places_at(self) -> Mapping[Location, tuple[Place, ...]]:
        found: dict[Location, tuple[Place, ...]] = {}
        for place in self.places.values():
            for location in place.locations:
                found[location] = (*found.get(location, ()), place)
        return found

    @cached_property
    def terrain_kinds(self) -> Mapping[str, Terrain]:
        """The terrain without the mixes."""
        return {name: terrain for name, terrain in self.terrain.items() if not terrain.parts}

    @cached_property
    def move_classes(self) -> frozenset[str]:
        """The classes of unit that some terrain or feature has a cost for."""
        costs = [ground.move for ground in self.terrain_kinds.values()]
        costs += [feature.move for feature in self.features.values()]
        return frozenset(chain.from_iterable(costs)) - {"default"}

    @property
    def boxes(self) -> list[Place]:
        """The places off the map."""
        return [place for place in self.places.values() if not place.location.is_on_map]

    def list_cups_of(self, unit: Unit) -> list[Cup]:
        """The cups that a unit may lie in."""
        return [cup for cup in self.cups if (unit.version_of or unit.id) in cup.members]

    def is_cup(self, box: str) -> bool:
        return any(cup.name == box for cup in self.cups)

    def list_piece_types(self) -> list[PieceType]:
        """The types of game.yaml, and then those that units' own columns have made of them."""
        of_units = [unit.piece_type for unit in self.units.values()]
        return list(dict.fromkeys([*self.piece_types.values(), *of_units]))

    @cached_property
    def printed_tracks(self) -> tuple[tuple[Track | None, PrintedTrack], ...]:
        """Each track that is printed, with where. The turn record comes first, with None for its track."""
        turns = [(None, self.turn_record)] if self.turn_record else []
        return (*turns, *((track, track.printed) for track in self.tracks if track.printed))

    @cached_property
    def strips(self) -> tuple[Strip, ...]:
        """The cells of the turn record and of the printed tracks, once for all that share them."""
        return tuple({printed.strip.name: printed.strip for _, printed in self.printed_tracks}.values())

    @cached_property
    def printed_places(self) -> Mapping[str, Mapping[str, PrintedArea]]:
        """The areas of the boxes and cells on each map, by name. The first that holds a point counts.

        Smaller ones come first, so that a box may lie within another.
        """
        areas = {place.name: place.printed for place in self.places.values() if place.printed}
        by_map: dict[str, dict[str, PrintedArea]] = {name: {} for name in self.maps}
        for name in sorted(areas, key=lambda name: round(areas[name].area)):
            by_map[areas[name].map][name] = areas[name]
        return by_map

    def find_printed_place(self, map: str, x: float, y: float) -> Location | None:
        """The box or the cell that is printed at a pixel of a map, if any."""
        for name, area in self.printed_places[map].items():
            if area.contains(x, y):
                return Location.off_map(name)
        return None

    @cached_property
    def last_turn(self) -> int:
        """The calendar's last turn, or else the last that a scenario mentions."""
        if self.calendar.turns:
            return self.calendar.turns
        mentioned = {1}
        for scenario in self.scenarios:
            mentioned.add(scenario.start)
            mentioned.update(placement.turn for placement in scenario.placements if placement.turn)
        return max(mentioned)

    @cached_property
    def added_seats(self) -> list[Seat]:
        """The sides that only some scenarios have."""
        seats = dict.fromkeys(chain.from_iterable(self.seating.values()))
        return [seat for seat in seats if seat.name not in self.sides]

    @property
    def hand_holders(self) -> list[str]:
        """The sides that have a hand of cards of their own."""
        return [*self.sides, *(seat.name for seat in self.added_seats if seat.side is None)]

    @property
    def hotkeys(self) -> list[Hotkey]:
        """Those of the dice, the turn, the charts and battles."""
        charts = [self.keys.charts] if self.charts or self.declares_terrain else []
        battles = [self.keys.odds, self.keys.roll] if self.has_battle_aid else []
        return [*(dice.hotkey for dice in self.dice), self.keys.next, self.keys.back, *charts, *battles]

    def list_sides(self, scenario: Scenario) -> list[str]:
        """The sides that a scenario's players can take, besides Solo."""
        return [seat.name for seat in self.seating.get(scenario.name, ())] or list(self.sides)

    def territories(self, turn: int) -> Territories:
        """The regions and territories on a turn."""
        return self.eras[max((start for start in self.eras if start <= turn), default=1)]

    def home_with_boxes(self, nation: str) -> Locations:
        """A nation's Home Territory and its places off the map: where a path to that nation may end."""
        boxes = {box.location for box in self.boxes if box.nation == nation}
        return self.territories(1).home[nation] | boxes

    def by_map(self, locations: Locations) -> list[tuple[GameMap, list[str]]]:
        """The labels on each map that has any, in the board's order."""
        found = []
        for name, map in self.maps.items():
            if labels := [location.label for location in locations if location.map == name]:
                found.append((map, map.board.in_order(labels)))
        return found

    def terrain_at(self, location: Location) -> str | None:
        return self.maps[location.map].terrain.get(location.label) if location.is_on_map else None

    def is_water(self, location: Location) -> bool:
        name = self.terrain_at(location)
        return name is not None and self.terrain[name].is_water

    def hex_name(self, location: Location) -> str:
        """A location as messages call it."""
        if location.is_on_map and len(self.maps_with_locations) > 1:
            return f"{location.label} on {location.map}"
        return location.label

    def out_of_play(self, sheets: Collection[str]) -> Locations:
        """The hexes that a scenario on these sheets leaves out. Maps without sheets are always in play."""
        unused: set[Location] = set()
        for name, board in self.boards.items():
            if sheets and board.sheet_labels:
                used: set[str] = set()
                for sheet in sheets:
                    used.update(board.sheet_labels.get(sheet, ()))
                unused.update(Location(name, label) for label in board if label not in used)
        return frozenset(unused)

    def map_queries(self, sheets: Collection[str] = ()) -> MapQueries:
        """The engine for questions about the maps, or about only these sheets of them."""
        key = frozenset(sheets)
        if key not in self._map_queries:
            self._map_queries[key] = MapQueries(self.boards, partial(self._make_network, key))
        return self._map_queries[key]

    @cached_property
    def _map_queries(self) -> dict[frozenset[str], MapQueries]:
        # The checks, the module and the pack all ask the same.
        return {}

    def _make_network(self, sheets: Collection[str]) -> Network:
        out_of_play = self.out_of_play(sheets)
        costs = {name: terrain.move for name, terrain in self.terrain.items()}
        neighbors, only_linked = {}, set()
        terrain = {box.location: OPEN_GROUND for box in self.boxes}
        features = [(link.a, link.b, link.feature) for link in self.links]
        for name, map in self.maps.items():
            locations = {label: Location(name, label) for label in map.board}
            for label, location in locations.items():
                neighbors[location] = [locations[other] for other in map.board.neighbors[label]]
                if location not in out_of_play:
                    terrain[location] = costs.get(map.terrain.get(label, ""), OPEN_GROUND)
            for label in () if map.has_hexes else map.board:
                apart = set(map.board.neighbors[label]).difference(map.board.abutting[label])
                only_linked |= {(locations[label], locations[other]) for other in apart}
            for side in map.hexsides:
                features.append((locations[side.a], locations[side.b], self.features[side.feature]))
        return Network.of(neighbors, terrain, features, only_linked)
