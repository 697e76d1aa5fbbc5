"""A game once its sources are resolved: every name bound, every region computed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hexwright.board.grid import Grid
from hexwright.board.lattice import Layout, Point
from hexwright.board.network import Feature, Hex
from hexwright.findings import Source
from hexwright.formats.picture import Picture
from hexwright.model.calendar import Calendar
from hexwright.model.game_spec import GameSpec, NationSpec, ScenarioSpec
from hexwright.model.map_spec import MapSpec, TerrainSpec
from hexwright.model.rows import CaptionRow, CardRow, HexRow, SetupRow, UnitRow

if TYPE_CHECKING:
    from hexwright.board.projection import Projection
    from hexwright.model.base_module import Base
    from hexwright.model.document import Document
    from hexwright.model.rules import Rules

Hexes = frozenset[Hex]


class Scan(NamedTuple):
    """The picture of a map or of one of its sheets, and where the map's hexes lie on it."""

    picture: Picture
    layout: Layout


class Hexside(NamedTuple):
    a: str
    b: str
    feature: str
    name: str | None
    at: Source


class Link(NamedTuple):
    """A way between hexes that do not touch, or to a place off the map."""

    a: Hex
    b: Hex
    feature: Feature
    at: Source


class Place(NamedTuple):
    name: str
    hex: Hex  # with "" for its map, if it lies off the map
    rank: str
    nation: str | None
    aliases: tuple[str, ...]
    properties: Mapping[str, str]
    at: Source


@dataclass(frozen=True, eq=False)
class GameMap:
    name: str
    spec: MapSpec
    grid: Grid
    size: tuple[int, int]  # of its image, in pixels
    scans: tuple[Scan, ...] = ()  # one for each sheet, or none if the map is drawn
    terrain: Mapping[str, str] = field(default_factory=dict)  # by label; a hex may have none
    nation: Mapping[str, str] = field(default_factory=dict)
    rows: Mapping[str, HexRow] = field(default_factory=dict)
    hexsides: tuple[Hexside, ...] = ()
    captions: tuple[tuple[str, CaptionRow], ...] = ()  # with the label of the hex that each is centred on
    projection: "Projection | None" = None

    def at(self, label: str) -> Source:
        return self.rows[label].at("hex") if label in self.rows else self.spec.at()


class Nation(NamedTuple):
    name: str
    side: str | None
    color: str
    ceded: tuple[str, ...]  # names of regions
    claims: tuple[str, ...]
    spec: NationSpec


class Territories(NamedTuple):
    """The regions and each nation's land, as they stand on one turn."""

    regions: Mapping[str, Hexes]
    home: Mapping[str, Hexes]
    rightful: Mapping[str, Hexes]


class Face(NamedTuple):
    """What a unit shows at one of its steps."""

    factors: str | None
    picture: Picture | None


@dataclass(frozen=True, eq=False)
class Unit:
    id: str
    name: str
    nation: str | None
    side: str | None
    color: str
    faces: tuple[Face, ...]  # strongest first
    row: UnitRow
    version_of: str | None = None  # the id of the unit that a layer changed into this one

    @property
    def move_class(self) -> str | None:
        return (self.row.class_ or self.row.type or "").lower() or None


class Card(NamedTuple):
    id: str
    name: str
    picture: Picture | None
    row: CardRow


class Deck(NamedTuple):
    name: str
    color: str
    back: Picture | None
    cards: tuple[Card, ...]


class Area(NamedTuple):
    """Where a free set-up may go."""

    name: str
    hexes: Hexes


class Placement(NamedTuple):
    """One piece of a scenario. It has a hex, a box, an area or a pixel; a pixel may be in a hex as well."""

    unit: Unit
    row: SetupRow
    hex: Hex | None = None
    box: str | None = None
    area: Area | None = None
    pixel: tuple[str, Point] | None = None  # with its map
    turn: int | None = None  # None at start
    step: int = 0  # how many it has lost
    revealed: bool = False
    hidden: bool = False  # in a game in progress: rules may know only its side and where it is


@dataclass(frozen=True, eq=False)
class Scenario:
    name: str
    spec: ScenarioSpec
    start: int
    sheets: tuple[str, ...]  # empty if all are in play
    placements: tuple[Placement, ...]
    tracks: Mapping[str, int] = field(default_factory=dict)  # where they start elsewhere than the game's do
    options: tuple[str, ...] = ()  # the layers that are on


class Track(NamedTuple):
    """A number that players keep count of."""

    name: str
    start: int
    least: int
    most: int


class Chart(NamedTuple):
    """A picture, or else rows of cells with the header first."""

    name: str
    picture: Picture | None
    rows: tuple[tuple[str, ...], ...] = ()


@dataclass(frozen=True, eq=False)
class Game:
    """Holds what could be resolved: a row with a mistake has been reported, and left out."""

    folder: Path
    spec: GameSpec
    sides: tuple[str, ...]
    nations: Mapping[str, Nation]
    terrain: Mapping[str, TerrainSpec]
    features: Mapping[str, Feature]
    calendar: Calendar
    maps: Mapping[str, GameMap]
    places: Mapping[str, Place]
    links: tuple[Link, ...]
    territories: Callable[[int], Territories]  # by turn
    region_turns: Mapping[str, tuple[int | None, int | None]]  # each region's first and last
    units: Mapping[str, Unit]
    decks: tuple[Deck, ...]
    charts: tuple[Chart, ...]
    documents: "tuple[Document, ...]"
    scenarios: tuple[Scenario, ...]
    tracks: tuple[Track, ...] = ()
    rules: "Rules | None" = None
    base: "Base | None" = None

    @cached_property
    def places_at(self) -> Mapping[Hex, tuple[Place, ...]]:
        found: dict[Hex, tuple[Place, ...]] = {}
        for place in self.places.values():
            found[place.hex] = (*found.get(place.hex, ()), place)
        return found

    @property
    def boxes(self) -> list[Place]:
        return [place for place in self.places.values() if not place.hex.map]

    @cached_property
    def last_turn(self) -> int:
        """The calendar's, or else the last that a scenario mentions."""
        mentioned = (turn or 1 for s in self.scenarios for turn in (s.start, *(p.turn for p in s.placements)))
        return self.calendar.turns or max(mentioned, default=1)

    def by_map(self, hexes: Hexes) -> list[tuple[GameMap, list[str]]]:
        """The labels on each map that has any, in the grid's order."""
        found = ((map, [h.label for h in hexes if h.map == name]) for name, map in self.maps.items())
        return [(map, map.grid.in_order(labels)) for map, labels in found if labels]

    def terrain_at(self, hex: Hex) -> str | None:
        return self.maps[hex.map].terrain.get(hex.label) if hex.map else None

    def is_water(self, hex: Hex) -> bool:
        name = self.terrain_at(hex)
        return name is not None and self.terrain[name].is_water(name)

    def in_play(self, hex: Hex, scenario: Scenario) -> bool:
        """Whether a hex is on one of the scenario's sheets. Maps without sheets are always in play."""
        if not scenario.sheets or not hex.map or not self.maps[hex.map].spec.sheets:
            return True
        grid = self.maps[hex.map].grid
        return any(s.name in scenario.sheets and s.holds(grid.cells[hex.label]) for s in grid.sheets)

    def hex_name(self, hex: Hex) -> str:
        """A hex as messages call it."""
        return f"{hex.label} on {hex.map}" if hex.map and len(self.maps) > 1 else hex.label
