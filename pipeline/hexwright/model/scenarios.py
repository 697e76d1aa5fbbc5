"""A resolved game's scenarios, and where they put each piece."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from hexwright.board.lattice import Point
from hexwright.board.location import Location
from hexwright.board.places import Area
from hexwright.findings import Source
from hexwright.model.base import Origin
from hexwright.model.pieces import FRESH, PieceState, Unit


class MapPoint(NamedTuple):
    """A pixel of a map, with the hex that it lies in, if any."""

    map: str
    point: Point
    hex: Location | None
    box: str | None = None  # on a base module: the printed box that it lies in, in place of a hex


# An Area leaves the choice to the players. None is for a reinforcement that has only its turn.
Where = Location | MapPoint | Area | None


class Placement(NamedTuple):
    """One piece of a scenario."""

    unit: Unit
    origin: Origin  # the pieces of one row share it
    where: Where
    turn: int | None = None  # None at start
    state: PieceState = FRESH
    properties: Mapping[str, str] = {}
    ref: str | None = None  # which piece of the base module's set-up it is
    where_column: str = "hex"

    @property
    def location(self) -> Location | None:
        """The hex or the box that it is in."""
        if isinstance(self.where, Location):
            return self.where
        if isinstance(self.where, MapPoint):
            return Location.off_map(self.where.box) if self.where.box else self.where.hex
        return None

    @property
    def hex(self) -> Location | None:
        """The hex that it is in. Checks ask this of every piece, so it does not go through `location`."""
        where = self.where
        if isinstance(where, Location):
            return where if where.map else None
        return where.hex if isinstance(where, MapPoint) else None

    @property
    def box(self) -> str | None:
        """The name of the place off the map that it is in."""
        if isinstance(self.where, MapPoint):
            return self.where.box
        return self.where.label if isinstance(self.where, Location) and not self.where.map else None

    @property
    def area(self) -> Area | None:
        return self.where if isinstance(self.where, Area) else None

    @property
    def pixel(self) -> MapPoint | None:
        return self.where if isinstance(self.where, MapPoint) else None

    @property
    def where_written(self) -> Source:
        """The cell that says where it goes."""
        return self.origin.at(self.where_column)


class ChosenLevel(NamedTuple):
    """The level of a status at which players have set a nation in play. No trigger changes it."""

    name: str | None
    turn: int  # on which they did, or 0 if the module cannot tell


@dataclass(frozen=True, eq=False)
class Scenario:
    name: str
    origin: Origin
    start: int = 1
    sheets: tuple[str, ...] = ()  # empty if all are in play
    placements: tuple[Placement, ...] = ()
    description: str | None = None
    tracks: Mapping[str, int] = field(default_factory=dict)  # where they start elsewhere than the game's do
    # By status and nation, the levels at which it starts them. The rules that are on bind these names.
    statuses: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    options: tuple[str, ...] = ()  # the layers that are on
    keeps_at_start: bool = True  # on a base module: whether it begins with the at-start stacks and decks
    is_whole_save: bool = False  # it was read from a saved game, and has every piece of that
    copy_of: str | None = None  # on a base module: the set-up from whose table this one's was copied
    end: int | None = None  # its last turn, if it states one
    control: Mapping[Location, str] = field(default_factory=dict)  # the sides that it gives hexes to
    # These three are of a saved game.
    chosen_levels: Mapping[tuple[str, str], ChosenLevel] = field(default_factory=dict)  # by status and nation
    phase: str | None = None
    dead_pile: tuple[Placement, ...] = ()  # the units in the Eliminated window, which `placements` lacks
