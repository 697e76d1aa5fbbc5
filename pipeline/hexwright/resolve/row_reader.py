"""The place and the state of a set-up's row."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from hexwright.board.location import Location
from hexwright.board.nouns import name_location
from hexwright.board.places import Area
from hexwright.findings import Finding, Subkind
from hexwright.findings.diagnostics import Diagnostics
from hexwright.model.maps import GameMap
from hexwright.model.pieces import FRESH, PieceState, Unit
from hexwright.model.rows import SetupRow
from hexwright.model.scenarios import MapPoint, Where
from hexwright.resolve.place_finder import PlaceFinder, unknown_hex
from hexwright.resolve.regions import Regions
from hexwright.resolve.unit_states import StateReader
from hexwright.resolve.validate import invalid_value, missing_value


class Unplaceable(Exception):
    """A row's place could not be found. That has been reported."""


class RowReader(Protocol):
    """Reads the cells of a set-up that mean one thing in a new module, and another on a base."""

    def locate(self, row: SetupRow, turn: int) -> Where:
        """Where a row puts its unit, as the regions stand on that turn. Raises Unplaceable."""

    def read_state(self, row: SetupRow, unit: Unit, location: Location | None) -> PieceState:
        """The state in which it starts, in this hex or box if any. A mistake is reported."""


@dataclass
class OwnRowReader:
    """The RowReader for a game's own maps and units."""

    diagnostics: Diagnostics
    maps: Mapping[str, GameMap]
    finder: PlaceFinder
    regions: Regions
    _state_readers: dict[Unit, StateReader] = field(default_factory=dict)

    def locate(self, row: SetupRow, turn: int) -> Where:
        map = self.regions.map_names.find(row.map, row.at, "map")
        if row.map and map not in self.maps:
            raise Unplaceable
        has_pixel = row.x is not None or row.y is not None
        if [bool(row.hex), bool(row.region), has_pixel].count(True) > 1:
            self.diagnostics.report(describe_several_places(row))
            raise Unplaceable
        if row.hex:
            return self.finder.exact(row.hex, map) or self._locate_text(row, row.hex, map, turn)
        if row.region:
            return self._locate_region(row, turn)
        if has_pixel:
            return self._locate_pixel(row, map)
        # A reinforcement needs no more than its turn.
        if row.turn is None:
            hint = (
                f"give it a `{name_location(self.finder.boards.values())}`, or a `turn` on which it arrives"
            )
            self.diagnostics.report(
                missing_value(
                    "nothing says where {unit} starts",
                    row.at("hex"),
                    hint=hint,
                    subkind=Subkind.NO_PLACE,
                    unit=row.unit,
                )
            )
        return None

    def read_state(self, row: SetupRow, unit: Unit, location: Location | None) -> PieceState:
        if not row.state:
            return FRESH
        if unit not in self._state_readers:
            self._state_readers[unit] = StateReader(unit, self.finder)
        return self._state_readers[unit].read(row, location, self.diagnostics.findings)

    def _locate_text(self, row: SetupRow, text: str, map: str | None, turn: int) -> Location | Area:
        """The one location or the area that a row's `hex` names. Raises Unplaceable if it names nothing."""
        find_area = partial(self.regions.find_area, turn=turn)
        area_names = [*self.regions.spec.regions, *self.regions.spec.nations]
        match self.finder.parse(text, row.at("hex"), map, find_area, area_names):
            case Area() as area:
                return area
            case []:
                raise Unplaceable
            case [location]:
                return location
            case several:
                return Area(text, frozenset(several))

    def _locate_region(self, row: SetupRow, turn: int) -> Area:
        name = self.regions.names.find(row.region, row.at, "region")
        if name is None:
            raise Unplaceable
        return Area(name, self.regions.on(turn).regions[name])

    def _find_only_map(self) -> str | None:
        """The map that a position is on if it names none. A board without a grid counts only if alone."""
        names = list(self.regions.spec.maps)
        names = [name for name in names if name not in self.maps or not self.maps[name].is_gridless] or names
        return names[0] if len(names) == 1 else None

    def _locate_pixel(self, row: SetupRow, map_name: str | None) -> MapPoint:
        """The point that a row's `x` and `y` give. Raises Unplaceable if it lacks either, or a usable map."""
        map_name = map_name or self._find_only_map()
        if row.x is None or row.y is None or map_name is None:
            self.diagnostics.report(describe_incomplete_position(row))
            raise Unplaceable
        if map_name not in self.maps:
            raise Unplaceable
        map = self.maps[map_name]
        x, y = float(row.x), float(row.y)
        width, height = map.size
        if not (0 <= x < width and 0 <= y < height):
            self.diagnostics.report(
                unknown_hex(
                    "{x:g}, {y:g} is outside the map, which is {width} by {height} pixels",
                    row.at("x"),
                    x=x,
                    y=y,
                    width=width,
                    height=height,
                )
            )
        label = None if self.finder.is_covered(map_name, x, y) else map.board.label_at(x, y)
        return MapPoint(map_name, (x, y), Location(map_name, label) if label else None)


def describe_several_places(row: SetupRow) -> Finding:
    return invalid_value("give only one of `hex`, `region`, and `x` with `y`", row.at())


def describe_incomplete_position(row: SetupRow) -> Finding:
    return missing_value("a position needs `x`, `y` and a `map`", row.at())
