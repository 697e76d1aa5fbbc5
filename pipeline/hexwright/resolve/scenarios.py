"""Set-up tables into placements."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple, Protocol, cast

from hexwright.board.location import Location
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.words import fold
from hexwright.limits import PIECES
from hexwright.model.calendar import Calendar
from hexwright.model.cups import Cup
from hexwright.model.game_spec import ScenarioSpec
from hexwright.model.maps import GameMap
from hexwright.model.pieces import FRESH, Unit
from hexwright.model.rows import SetupRow
from hexwright.model.scenarios import Placement, Scenario
from hexwright.resolve.control import resolve_starting_control
from hexwright.resolve.cups import fill_cups
from hexwright.resolve.leaders import Followers, describe_other_turn, parse_leader
from hexwright.resolve.names import DefinedNames, unknown_sheet
from hexwright.resolve.place_finder import PlaceFinder
from hexwright.resolve.regions import Regions
from hexwright.resolve.row_reader import OwnRowReader, RowReader, Unplaceable, describe_several_places
from hexwright.resolve.setup_rows import read_setup_rows
from hexwright.resolve.tracks import placed_marker, resolve_starting_tracks
from hexwright.resolve.turns import read_game_turn, unknown_turn
from hexwright.resolve.unit_states import UNREAD_PLACE

_WORDS_FOR_START = ("start", "at start", "0")
_ALL_EMPTY = (None, None, None, None, None)


class PreparedSetup(NamedTuple):
    """All the rows of a scenario, and their reader."""

    rows: list[SetupRow]
    reader: RowReader
    copy_of: str | None = None  # as in Scenario


class SetupPreparer(Protocol):
    """A base module, as set-ups see it: it has pieces in place already, and its own names for things."""

    def prepare(
        self, setups: "Setups", name: str, spec: ScenarioSpec, rows: list[SetupRow]
    ) -> PreparedSetup: ...


@dataclass
class Setups:
    """Resolves scenarios. It holds all that a set-up can refer to."""

    sources: SourceFiles
    calendar: Calendar
    maps: Mapping[str, GameMap]
    finder: PlaceFinder
    regions: Regions
    units: Mapping[str, Unit]
    unit_names: DefinedNames
    base: SetupPreparer | None = None
    track_markers: Collection[str] = ()  # the ids of the units that their tracks place
    cups: tuple[Cup, ...] = ()
    unpatched_units: Mapping[str, Unit] | None = None  # where layers have changed `units`

    @cached_property
    def reader(self) -> OwnRowReader:
        return OwnRowReader(self.sources.diagnostics, self.maps, self.finder, self.regions)

    @cached_property
    def _known_hexes(self) -> dict[tuple[str | None, str | None], Location]:
        """What has been found for each `hex` and `map`."""
        return {}

    def rows(self, spec: ScenarioSpec) -> list[SetupRow]:
        """The rows of a scenario's set-up files. Each call reads them anew."""
        return read_setup_rows(
            self.sources, spec.setup, self.units, self.unit_names, self.finder, self.unpatched_units or {}
        )

    def scenario(self, name: str, spec: ScenarioSpec, rows: list[SetupRow]) -> Scenario:
        """A scenario with these rows. A row with a mistake is reported, and left out."""
        setup = self.base.prepare(self, name, spec, rows) if self.base else PreparedSetup(rows, self.reader)
        if self.track_markers:
            setup = setup._replace(rows=[row for row in setup.rows if not self._is_track_marker(row)])
        PIECES.enforce(sum(row.count for row in setup.rows), spec.at("setup"))
        start = 1
        if spec.start:
            start = read_game_turn(self.sources, self.calendar, spec.start, spec.at("start")) or 1
        placements = self._place_all(setup, start)
        if self.cups:
            placements += fill_cups(self.cups, self.units, placements)
        return Scenario(
            name=name,
            origin=spec,
            start=start,
            sheets=self._find_sheets(spec),
            placements=tuple(placements),
            description=spec.description,
            tracks=resolve_starting_tracks(self.sources, self.regions.spec, spec),
            statuses=spec.statuses,
            keeps_at_start=spec.at_start,
            copy_of=setup.copy_of,
            end=self._read_end(spec, start),
            control=resolve_starting_control(self.sources, spec, self.finder, self.regions, start),
        )

    def _read_end(self, spec: ScenarioSpec, start: int) -> int | None:
        """The last turn that a scenario states. A month or a day means the last of its turns."""
        if not spec.end or not read_game_turn(self.sources, self.calendar, spec.end, spec.at("end")):
            return None
        end = self.calendar.parse(spec.end, as_end=True)
        if end < start:
            wording = "'{turn}' is before turn {start}, on which the scenario starts"
            self.sources.diagnostics.report(unknown_turn(wording, spec.at("end"), turn=spec.end, start=start))
            return None
        return min(end, self.calendar.turns or end)

    def _is_track_marker(self, row: SetupRow) -> bool:
        """Whether a row places a unit that is a track's marker. That is reported."""
        match self.unit_names.list_matches(row.unit):
            case [unit] if unit in self.track_markers:
                hint = "remove the row; a scenario's `tracks` and `start` say where markers begin"
                self.sources.diagnostics.report(
                    placed_marker(
                        "{unit} is placed by its track, so this row is left out",
                        row.at("unit"),
                        hint=hint,
                        unit=unit,
                    )
                )
                return True
        return False

    def _find_sheets(self, spec: ScenarioSpec) -> tuple[str, ...]:
        """The map sheets that a scenario names. One that no map has is reported."""
        known: list[str] = []
        for map in self.regions.spec.maps.values():
            known += map.sheets
        names = DefinedNames.declared(self.sources, unknown_sheet, "maps", known)
        return tuple(names.find_each(spec.sheets, spec.at, "sheets"))

    def _place_all(self, setup: PreparedSetup, start: int) -> list[Placement]:
        """A placement for each piece of each sound row. `start` is the scenario's first turn."""
        entries = list(self._place_rows(setup, start))
        if not any(issubclass(kind, SetupRow) for kind in set(map(type, entries))):
            return cast(list[Placement], entries)
        place = partial(self._place_follower, setup.reader, start)
        return Followers(self.sources.diagnostics, self.unit_names, setup.rows, place).place_among(entries)

    def _place_rows(self, setup: PreparedSetup, start: int) -> Iterator[Placement | SetupRow]:
        """The placements of the rows that name a place. A row that names a leader is given as it is."""
        units, known_hexes = self.units, self._known_hexes
        for row in setup.rows:
            # Most rows are only a unit's id and a label, so each label is looked up once, for speed.
            is_bare = row.count == 1 and (row.region, row.x, row.y, row.turn, row.state) == _ALL_EMPTY
            if is_bare and (unit := units.get(row.unit)) and (hex := known_hexes.get((row.hex, row.map))):
                yield Placement(unit, row, hex, None, FRESH, row.properties, row.ref)
                continue
            if self._names_leader(row):
                yield row
                continue
            placement = self._place_row(row, setup.reader, start)
            if placement is None:
                continue
            # A base's piece has a state though its row gives none, so there every row is read in full.
            if is_bare and self.base is None and isinstance(placement.where, Location):
                known_hexes[row.hex, row.map] = placement.where
            for _ in range(row.count):
                yield placement

    def _names_leader(self, row: SetupRow) -> bool:
        """Whether a row's `hex` is such as `with Napoleon`, and no place of that name."""
        if row.hex is None or parse_leader(row.hex) is None:
            return False
        return not self.finder.knows(row.hex) and not self.regions.names.list_matches(row.hex)

    def _place_row(self, row: SetupRow, reader: RowReader, start: int) -> Placement | None:
        """A row's placement, unless it has a mistake. Every cell is looked at, though one is wrong."""
        findings = self.sources.diagnostics.findings
        reported_before = len(findings)
        unit = self.units.get(self.unit_names.find(row.unit, row.at, "unit") or "")
        turn = self._read_turn(row, start)
        where, is_located = None, False
        with suppress(Unplaceable):
            where, is_located = reader.locate(row, turn or start), True
        if unit is None:
            return None
        column = "region" if row.region else "hex"
        placement = Placement(unit, row, where, turn, FRESH, row.properties, row.ref, column)
        if row.state or self.base:
            location = placement.location if is_located else UNREAD_PLACE
            placement = placement._replace(state=reader.read_state(row, unit, location))
        return placement if is_located and len(findings) == reported_before else None

    def _place_follower(
        self, reader: RowReader, start: int, row: SetupRow, leader: Placement | None
    ) -> Placement | None:
        """A row's placement where and when its leader is, unless it has a mistake or no leader."""
        findings = self.sources.diagnostics.findings
        reported_before = len(findings)
        unit = self.units.get(self.unit_names.find(row.unit, row.at, "unit") or "")
        if unit is None or leader is None:
            return None
        if row.region or row.x is not None or row.y is not None:
            findings.append(describe_several_places(row))
        elif row.turn and (self._read_turn(row, start) or start) != (leader.turn or start):
            findings.append(describe_other_turn(row, leader))
        state = reader.read_state(row, unit, leader.location)
        if len(findings) > reported_before:
            return None
        return Placement(unit, row, leader.where, leader.turn, state, row.properties, row.ref)

    def _read_turn(self, row: SetupRow, start: int) -> int | None:
        """The turn on which a row's unit arrives.

        None if it is there at the start, or the turn is unreadable.
        """
        if row.turn is None or fold(row.turn) in _WORDS_FOR_START:
            return None
        turn = read_game_turn(self.sources, self.calendar, row.turn, row.at("turn"))
        if turn is not None and turn < start:
            self.sources.diagnostics.report(
                unknown_turn(
                    "'{turn}' is before turn {start}, on which a scenario with this set-up starts",
                    row.at("turn"),
                    turn=row.turn,
                    start=start,
                )
            )
        return turn
