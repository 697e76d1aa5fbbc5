"""Set-up tables into placements."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial

from hexwright.board.location import Location
from hexwright.board.places import Area
from hexwright.findings.checks import Input, check
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.words import fold
from hexwright.limits import PIECES
from hexwright.model.calendar import Calendar
from hexwright.model.game_spec import ScenarioSpec
from hexwright.model.maps import GameMap
from hexwright.model.pieces import FRESH, PieceState, Unit
from hexwright.model.rows import SetupRow
from hexwright.model.scenarios import MapPoint, Placement, Scenario, Where
from hexwright.resolve.names import Names, unknown_sheet
from hexwright.resolve.place_finder import PlaceFinder, unknown_hex
from hexwright.resolve.regions import Regions
from hexwright.resolve.setup_rows import setup_rows
from hexwright.resolve.tracks import starting_tracks
from hexwright.resolve.turns import game_turn, unknown_turn
from hexwright.resolve.validate import invalid_value, missing_value


@check("unknown-state", "error", Input.SETUP)
def unknown_state() -> None:
    """A set-up gives a unit a state that it does not have.

    `reduced` needs a unit with a reduced side or more than one step, a number of steps must be one that it
    has, and only a block can be `revealed`.
    """


class Unplaceable(Exception):
    """A row's place could not be found. That has been reported."""


@dataclass
class Setups:
    """All that a set-up can refer to."""

    sources: SourceFiles
    calendar: Calendar
    maps: Mapping[str, GameMap]
    finder: PlaceFinder
    regions: Regions
    units: Mapping[str, Unit]
    unit_names: Names

    @cached_property
    def _hexes(self) -> dict[tuple[str | None, str | None], Location]:
        return {}

    def rows(self, spec: ScenarioSpec) -> list[SetupRow]:
        return setup_rows(self.sources, spec.setup, self.units, self.unit_names, self.finder)

    def scenario(self, name: str, spec: ScenarioSpec, rows: list[SetupRow]) -> Scenario:
        start = (spec.start and game_turn(self.sources, self.calendar, spec.start, spec.at("start"))) or 1
        known = [sheet for map in self.regions.spec.maps.values() for sheet in map.sheets]
        names = Names.declared(self.sources, unknown_sheet, "maps", known)
        sheets = (names.find(text, spec.at, "sheets", i) for i, text in enumerate(spec.sheets))
        PIECES.enforce(sum(row.count for row in rows), spec.at("setup"))
        placements = tuple(self._all(rows, start))
        tracks = starting_tracks(self.sources, self.regions.spec, spec)
        return Scenario(
            name=name,
            origin=spec,
            start=start,
            sheets=tuple(filter(None, sheets)),
            placements=placements,
            description=spec.description,
            tracks=tracks,
            statuses=spec.statuses,
            keeps_at_start=spec.at_start,
        )

    def _all(self, rows: list[SetupRow], start: int) -> Iterator[Placement]:
        """Most rows are a unit's id and a label, and each label is looked up once."""
        for row in rows:
            bare = row.count == 1 and (row.region, row.x, row.y, row.turn, row.state) == (None,) * 5
            if bare and (unit := self.units.get(row.unit)) and (hex := self._hexes.get((row.hex, row.map))):
                yield Placement(unit, row, hex, None, FRESH, row.properties, row.ref)
                continue
            found = self._placements(row, start)
            if bare and found and isinstance(found[0].where, Location):
                self._hexes[row.hex, row.map] = found[0].where
            yield from found

    def _placements(self, row: SetupRow, start: int) -> list[Placement]:
        """Every cell is looked at, though an earlier one is wrong."""
        before = len(self.sources.diagnostics.findings)
        unit = self.units.get(self.unit_names.find(row.unit, row.at, "unit") or "")
        turn = self._turn(row, start)
        where, is_placed = None, False
        with suppress(Unplaceable):
            where, is_placed = self._where(row, turn or start), True
        state = self._state(row, unit) if unit and row.state else FRESH
        if unit is None or not is_placed or len(self.sources.diagnostics.findings) > before:
            return []
        column = "region" if row.region else "hex"
        return [Placement(unit, row, where, turn, state, row.properties, row.ref, column)] * row.count

    def _turn(self, row: SetupRow, start: int) -> int | None:
        if row.turn is None or fold(row.turn) in ("start", "at start", "0"):
            return None
        turn = game_turn(self.sources, self.calendar, row.turn, row.at("turn"))
        if turn is not None and turn < start:
            message = f"'{row.turn}' is before turn {start}, on which a scenario with this set-up starts"
            self.sources.diagnostics.report(unknown_turn(message, row.at("turn")))
        return turn

    def _where(self, row: SetupRow, turn: int) -> Where:
        map = self.regions.map_names.find(row.map, row.at, "map")
        if row.map and map not in self.maps:
            raise Unplaceable
        at_pixel = row.x is not None or row.y is not None
        if row.hex and not at_pixel and not row.region and (hex := self.finder.exact(row.hex, map)):
            return hex
        if bool(row.hex) + bool(row.region) + at_pixel > 1:
            self.sources.diagnostics.report(
                invalid_value("give only one of `hex`, `region`, and `x` with `y`", row.at())
            )
            raise Unplaceable
        if at_pixel:
            return self._pixel(row, map)
        if row.region:
            name = self.regions.names.find(row.region, row.at, "region")
            if name is None:
                raise Unplaceable
            return Area(name, self.regions.on(turn).regions[name])
        if row.hex:
            return self._named(row, row.hex, map, turn)
        # A reinforcement needs no more than its turn.
        if row.turn is None:
            self.sources.diagnostics.report(
                missing_value(f"nothing says where {row.unit} starts", row.at("hex"))
            )
        return None

    def _named(self, row: SetupRow, text: str, map: str | None, turn: int) -> Location | Area:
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

    def _pixel(self, row: SetupRow, name: str | None) -> Where:
        if row.x is None or row.y is None or (name is None and len(self.regions.spec.maps) != 1):
            self.sources.diagnostics.report(missing_value("a position needs `x`, `y` and a `map`", row.at()))
            raise Unplaceable
        map = self.maps.get(name or next(iter(self.regions.spec.maps)))
        if map is None:
            raise Unplaceable
        x, y = float(row.x), float(row.y)
        if not (0 <= x < map.size[0] and 0 <= y < map.size[1]):
            message = f"{x:g}, {y:g} is outside the map, which is {map.size[0]} by {map.size[1]} pixels"
            self.sources.diagnostics.report(unknown_hex(message, row.at("x")))
        label = map.grid.label_at(x, y)
        return MapPoint(map.name, (x, y), Location(map.name, label) if label else None)

    def _state(self, row: SetupRow, unit: Unit) -> PieceState:
        states = dict(_states(unit))
        words = [fold(part) for part in re.split(r"[,;|]", row.state or "") if part.strip()]
        step, revealed = 0, False
        for word in [fold(row.state or "")] if fold(row.state or "") in states else words:
            if word in ("revealed", "hidden") and unit.piece_type.is_concealed:
                revealed = word == "revealed"
            elif word in states:
                step = states[word]
            else:
                known = [
                    "full",
                    *(["reduced", f"1 to {len(unit.faces)} steps"] if len(unit.faces) > 1 else []),
                ]
                self.sources.diagnostics.report(
                    unknown_state(
                        f"{unit.name} cannot be '{word}'",
                        row.at("state"),
                        hint=f"it can be: {', '.join(known + ['revealed'] * unit.piece_type.is_concealed)}",
                        related=[(unit.origin.at("id"), "the unit is defined here")],
                    )
                )
        return PieceState(step, revealed)


def _states(unit: Unit) -> Iterator[tuple[str, int]]:
    """Each way to name a step, with the steps lost. Of two that are spelt alike, the later counts."""
    count = len(unit.faces)
    for lost in range(count):
        left = count - lost
        yield from ((spelt, lost) for spelt in (f"{left}", f"{left}.0", f"{left} step", f"{left} steps"))
    for lost, face in reversed(list(enumerate(unit.faces))):
        if face.factors:
            yield fold(face.factors), lost
    yield from (("full", 0), ("front", 0))
    if count > 1:
        yield from (("reduced", 1), ("flipped", 1), ("back", 1))
