"""A resolved game's ground: its maps, places, regions and nations."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from hexwright.board.board import Board
from hexwright.board.grid import Grid
from hexwright.board.lattice import Layout
from hexwright.board.location import Location, Locations
from hexwright.board.network import Costs, Feature
from hexwright.board.spaces import Spaces
from hexwright.findings import Source
from hexwright.formats.picture import Picture
from hexwright.model.base import Origin
from hexwright.model.combat_effects import NO_EFFECT, CombatEffect
from hexwright.model.printed import PrintedArea

if TYPE_CHECKING:
    from hexwright.board.projection import Projection


# Between the parts in the name of a mix: "ridge|woods".
TERRAIN_BAR = "|"
RANKS = ("capital", "city", "town")  # of places, the most important first


class Terrain(NamedTuple):
    """A kind of terrain, or a mix of several that one hex has."""

    name: str
    move: Costs  # to enter a hex that has just this
    is_water: bool
    at: Source
    is_stated_dry: bool = False  # game.yaml says that it is no water, whatever its name suggests
    style: str | None = None  # the known terrain to draw it as, if not the one that its name suggests
    color: str | None = None
    added: Costs | None = None  # for a kind that `adds`: what it costs on top of the rest of its hex
    parts: tuple[str, ...] = ()  # the kinds in a mix
    combat: CombatEffect = NO_EFFECT  # for a mix, that of all its parts together
    properties: Mapping[str, str] = {}  # the maker's own; empty for a mix


def split_terrain(name: str) -> list[str]:
    """The kinds in a hex's terrain, be that one kind or a mix."""
    return name.split(TERRAIN_BAR)


class Scan(NamedTuple):
    """The picture of a map or of one of its sheets, and where the map's hexes lie on it."""

    picture: Picture
    layout: Layout
    file: str  # as game.yaml names it
    sheet: str  # "" for a picture of the whole map


class Hexside(NamedTuple):
    """A feature between the hexes labelled `a` and `b`."""

    a: str
    b: str
    feature: str
    name: str | None
    at: Source


class Link(NamedTuple):
    """A way between hexes that do not touch, or to a place off the map."""

    a: Location
    b: Location
    feature: Feature
    at: Source


class Place(NamedTuple):
    """A named location, on a map or off it."""

    name: str
    location: Location
    rank: str
    nation: str | None
    aliases: tuple[str, ...]
    properties: Mapping[str, str]
    at: Source
    further: tuple[Location, ...] = ()  # the other hexes of a large place
    printed: PrintedArea | None = None  # for a box or a cell that is printed on a map

    @property
    def locations(self) -> tuple[Location, ...]:
        """All that it covers. The first stands for it where one hex is wanted."""
        return (self.location, *self.further)


class MapCaption(NamedTuple):
    """Words to draw on a map, centred on the hex with this label."""

    label: str
    text: str
    style: str
    size: float | None  # the height of the letters, in hexes
    angle: float


@dataclass(frozen=True, eq=False)
class GameMap:
    """A board, and what lies on it. The mappings are by label, and lack the hexes that have nothing."""

    name: str
    board: Board
    size: tuple[int, int]  # of its image, in pixels
    origin: Origin
    picture: Picture | None = None  # of the whole map
    scans: tuple[Scan, ...] = ()  # of hexes only: one of the whole map, one for each sheet, or none
    private_to: tuple[str, ...] = ()  # the sides that alone may see it
    terrain: Mapping[str, str] = field(default_factory=dict)
    nation: Mapping[str, str] = field(default_factory=dict)
    properties: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    place_names: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # from the table of hexes
    hex_files: tuple[str, ...] = ()  # those tables, as game.yaml names them
    drops_unlisted: bool = False  # the hexes that they leave out are not on the map
    hex_origins: Mapping[str, Origin] = field(default_factory=dict)
    hexsides: tuple[Hexside, ...] = ()
    captions: tuple[MapCaption, ...] = ()
    credit: str | None = None
    projection: "Projection | None" = None

    @cached_property
    def has_hexes(self) -> bool:
        return isinstance(self.board, Grid)

    @cached_property
    def is_gridless(self) -> bool:
        """Whether it has neither hexes nor spaces."""
        return not self.has_hexes and not self.spaces.spaces

    @property
    def is_drawn(self) -> bool:
        return self.picture is None and not self.scans

    @cached_property
    def spaces(self) -> Spaces:
        """The board of a map that has no hexes."""
        assert isinstance(self.board, Spaces)
        return self.board

    @cached_property
    def grid(self) -> Grid:
        """The board, for work that only hexes allow, such as writing VASSAL's hex grid."""
        assert isinstance(self.board, Grid)
        return self.board

    @cached_property
    def centers_on_globe(self) -> Mapping[str, tuple[float, float]]:
        """The longitude and latitude of each location, if the map has a projection."""
        if self.projection is None:
            return {}
        on_globe = self.projection.to_lonlat([self.board.center(label) for label in self.board]).tolist()
        return dict(zip(self.board, on_globe, strict=True))

    def at(self, label: str) -> Source:
        """Where a hex or a space was written, or else the map."""
        if label in self.hex_origins:
            return self.hex_origins[label].at("hex" if self.has_hexes else "space")
        return self.origin.at()


class Nation(NamedTuple):
    name: str
    side: str | None
    color: str
    ceded: tuple[str, ...]  # names of regions
    claims: tuple[str, ...]
    origin: Origin
    eliminated_to: str | None = None  # the name of a box
    has_unknown_side: bool = False


class Region(NamedTuple):
    """A named set of hexes. Which they are on a turn is in Territories."""

    name: str
    first_turn: int | None
    last_turn: int | None


class Territories(NamedTuple):
    """The regions and each nation's land, as they stand on one turn."""

    regions: Mapping[str, Locations]
    home: Mapping[str, Locations]
    rightful: Mapping[str, Locations]


def gather_home_territories(nations: Iterable[str], maps: Iterable[GameMap]) -> dict[str, Locations]:
    """Each nation's Home Territory: the hexes that name it."""
    home: dict[str, set[Location]] = {nation: set() for nation in nations}
    for map in maps:
        for label, nation in map.nation.items():
            home[nation].add(Location(map.name, label))
    return {nation: frozenset(hexes) for nation, hexes in home.items()}
