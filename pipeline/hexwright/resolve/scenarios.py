"""Set-up tables into placements."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from hexwright.board.lattice import Point
from hexwright.board.network import Hex
from hexwright.findings.checks import Input, check
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.words import fold
from hexwright.limits import PIECES
from hexwright.model.calendar import Calendar
from hexwright.model.game import Area, GameMap, Placement, Scenario, Unit
from hexwright.model.game_spec import ScenarioSpec
from hexwright.model.rows import SetupRow
from hexwright.resolve.areas import around
from hexwright.resolve.atlas import Atlas, unknown_hex
from hexwright.resolve.names import Names, unknown_sheet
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


_WITHIN = re.compile(r"within (\d{1,4}) hex(?:es)? of (.+)", re.IGNORECASE)
_ANYWHERE = re.compile(r"(?:anywhere )?in (.+)", re.IGNORECASE)


class Where(NamedTuple):
    hex: Hex | None = None
    box: str | None = None
    area: Area | None = None
    pixel: tuple[str, Point] | None = None


@dataclass
class Setups:
    """All that a set-up can refer to."""

    sources: SourceFiles
    calendar: Calendar
    maps: Mapping[str, GameMap]
    atlas: Atlas
    regions: Regions
    units: Mapping[str, Unit]
    unit_names: Names

    @cached_property
    def _hexes(self) -> dict[tuple[str | None, str | None], Hex]:
        return {}

    def rows(self, spec: ScenarioSpec) -> list[SetupRow]:
        return setup_rows(self.sources, spec.setup, self.units, self.unit_names, self.atlas)

    def scenario(self, name: str, spec: ScenarioSpec, rows: list[SetupRow]) -> Scenario:
        start = (spec.start and game_turn(self.sources, self.calendar, spec.start, spec.at("start"))) or 1
        known = [sheet for map in self.regions.spec.maps.values() for sheet in map.sheets]
        names = Names.declared(self.sources, unknown_sheet, "maps", known)
        sheets = (names.find(text, spec.at, "sheets", i) for i, text in enumerate(spec.sheets))
        PIECES.enforce(sum(row.count for row in rows), spec.at("setup"))
        placements = tuple(self._all(rows, start))
        tracks = starting_tracks(self.sources, self.regions.spec, spec)
        return Scenario(name, spec, start, tuple(filter(None, sheets)), placements, tracks)

    def _all(self, rows: list[SetupRow], start: int) -> Iterator[Placement]:
        """Most rows are a unit's id and a label, and each label is looked up once."""
        for row in rows:
            bare = row.count == 1 and (row.region, row.x, row.y, row.turn, row.state) == (None,) * 5
            if bare and (unit := self.units.get(row.unit)) and (hex := self._hexes.get((row.hex, row.map))):
                yield Placement(unit, row, hex)
                continue
            found = self._placements(row, start)
            if bare and found and found[0].hex and not found[0].pixel:
                self._hexes[row.hex, row.map] = found[0].hex
            yield from found

    def _placements(self, row: SetupRow, start: int) -> list[Placement]:
        """Every cell is looked at, though an earlier one is wrong."""
        before = len(self.sources.diagnostics.findings)
        unit = self.units.get(self.unit_names.find(row.unit, row.at, "unit") or "")
        turn = self._turn(row, start)
        where = self._where(row, turn or start)
        step, revealed = self._state(row, unit) if unit and row.state else (0, False)
        if unit is None or where is None or len(self.sources.diagnostics.findings) > before:
            return []
        return [Placement(unit, row, *where, turn, step, revealed)] * row.count

    def _turn(self, row: SetupRow, start: int) -> int | None:
        if row.turn is None or fold(row.turn) in ("start", "at start", "0"):
            return None
        turn = game_turn(self.sources, self.calendar, row.turn, row.at("turn"))
        if turn is not None and turn < start:
            message = f"'{row.turn}' is before turn {start}, on which a scenario with this set-up starts"
            self.sources.diagnostics.report(unknown_turn(message, row.at("turn")))
        return turn

    def _where(self, row: SetupRow, turn: int) -> Where | None:
        map = self.regions.map_names.find(row.map, row.at, "map")
        if row.map and map not in self.maps:
            return None
        at_pixel = row.x is not None or row.y is not None
        if row.hex and not at_pixel and not row.region and (hex := self.atlas.exact(row.hex, map)):
            return Where(hex)
        if bool(row.hex) + bool(row.region) + at_pixel > 1:
            self.sources.diagnostics.report(
                invalid_value("give only one of `hex`, `region`, and `x` with `y`", row.at())
            )
            return None
        if at_pixel:
            return self._pixel(row, map)
        if row.region:
            name = self.regions.names.find(row.region, row.at, "region")
            return Where(area=Area(name, self.regions.on(turn).regions[name])) if name else None
        if row.hex:
            return self._named(row, row.hex, map, turn)
        # A reinforcement needs no more than its turn.
        if row.turn is None:
            self.sources.diagnostics.report(
                missing_value(f"nothing says where {row.unit} starts", row.at("hex"))
            )
        return Where()

    def _named(self, row: SetupRow, text: str, map: str | None, turn: int) -> Where | None:
        if not self.atlas.knows(text, map) and (area := self._area(row, text, map, turn)):
            return Where(area=area)
        others = [*self.regions.spec.regions, *self.regions.spec.nations]
        hexes = self.atlas.hexes(text, row.at("hex"), map, others)
        if len(hexes) > 1:
            return Where(area=Area(text, frozenset(hexes)))
        if not hexes:
            return None
        return Where(hexes[0]) if hexes[0].map else Where(box=hexes[0].label)

    def _area(self, row: SetupRow, text: str, map: str | None, turn: int) -> Area | None:
        """A region or a nation, "anywhere in" one, or "within 2 hexes of" anything."""
        if found := self.regions.names.matches(text):
            return Area(found[0], self.regions.on(turn).regions[found[0]])
        if found := self.regions.nations.matches(text):
            return Area(found[0], self.regions.home[found[0]])
        if anywhere := _ANYWHERE.fullmatch(text):
            return self._area(row, anywhere[1], map, turn)
        if within := _WITHIN.fullmatch(text.removeprefix("anywhere ").removeprefix("Anywhere ")):
            inner = None if self.atlas.knows(within[2], map) else self._area(row, within[2], map, turn)
            hexes = inner.hexes if inner else frozenset(self.atlas.hexes(within[2], row.at("hex"), map))
            return Area(text, around(self.maps, hexes, int(within[1])))
        return None

    def _pixel(self, row: SetupRow, name: str | None) -> Where | None:
        if row.x is None or row.y is None or (name is None and len(self.regions.spec.maps) != 1):
            self.sources.diagnostics.report(missing_value("a position needs `x`, `y` and a `map`", row.at()))
            return None
        map = self.maps.get(name or next(iter(self.regions.spec.maps)))
        if map is None:
            return None
        x, y = float(row.x), float(row.y)
        if not (0 <= x < map.size[0] and 0 <= y < map.size[1]):
            message = f"{x:g}, {y:g} is outside the map, which is {map.size[0]} by {map.size[1]} pixels"
            self.sources.diagnostics.report(unknown_hex(message, row.at("x")))
        label = map.grid.label_at(x, y)
        return Where(Hex(map.name, label) if label else None, pixel=(map.name, (x, y)))

    def _state(self, row: SetupRow, unit: Unit) -> tuple[int, bool]:
        states = dict(_states(unit))
        words = [fold(part) for part in re.split(r"[,;|]", row.state or "") if part.strip()]
        step, revealed = 0, False
        for word in [fold(row.state or "")] if fold(row.state or "") in states else words:
            if word in ("revealed", "hidden") and unit.row.kind == "block":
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
                        hint=f"it can be: {', '.join(known + ['revealed'] * (unit.row.kind == 'block'))}",
                        related=[(unit.row.at("id"), "the unit is defined here")],
                    )
                )
        return step, revealed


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
