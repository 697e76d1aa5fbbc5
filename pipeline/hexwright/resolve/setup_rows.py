"""A scenario's set-up files as rows."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from hexwright.board.grid import Grid
from hexwright.findings import Source
from hexwright.findings.checks import Input, check
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.tables.sheet import Sheet
from hexwright.formats.text import read_text
from hexwright.formats.words import fold
from hexwright.model.game_spec import GameSpec
from hexwright.model.pieces import Unit
from hexwright.model.rows import SetupRow, UnitRow
from hexwright.model.table_spec import TableSpec
from hexwright.resolve.names import Names
from hexwright.resolve.place_finder import PlaceFinder
from hexwright.resolve.tables import open_sheet, table_of
from hexwright.resolve.tables.build import Columns, build_rows
from hexwright.resolve.tables.header import heading_key
from hexwright.resolve.tables.rows import RowOrigin, planned, was_written
from hexwright.resolve.validate import missing_value

if TYPE_CHECKING:
    from hexwright.resolve.roster import Roster
    from hexwright.resolve.setup_lists import Entry


@check("doubtful-position", "warning", Input.SETUP)
def doubtful_position() -> None:
    """A set-up's `x` and `y` look like columns and rows, but are read as pixels.

    All its units would stand in the top left corner. If they count hexes, say so where game.yaml names the
    table: `columns: {hex: {column: x, row: y}}`.
    """


_WHERE = ("hex", "region", "x", "y", "turn")
# Excel's "Unicode text" is a table in a .txt file, and is known by its header.
_HEADER = re.compile(r'(?:^|[\t,;|])[ "]*(?:unit|id)[ "]*(?:[\t,;|]|$)', re.IGNORECASE | re.MULTILINE)


def setup_rows(
    sources: SourceFiles,
    specs: Iterable[TableSpec],
    units: Mapping[str, Unit],
    unit_names: Names,
    finder: PlaceFinder,
) -> list[SetupRow]:
    rows: list[SetupRow] = []
    lists = []
    for spec in specs:
        if not spec.file.lower().endswith((".txt", ".md")) or spec.columns or spec.header is not True:
            rows += _table(sources, spec, units)
        elif text := _text(sources, spec):
            if _HEADER.search(text[1][:2000]):
                rows += _table(sources, spec, units)
            elif text[1].strip():
                lists.append(text)
            else:
                sources.diagnostics.report(missing_value("the list is empty", Source(text[0], 1)))
    _doubt_positions(sources, rows, finder)
    if lists:
        from hexwright.resolve.roster import Roster

        roster = Roster(sources, units, unit_names)
        for row in rows:
            roster.used.update(dict.fromkeys(unit_names.matches(row.unit), row.count))
        rows += _listed(
            sources, roster, [e for text in lists for e in _entries(sources, *text, roster, finder)]
        )
    return rows


def without_placing(sources: SourceFiles, spec: GameSpec, rows: list[UnitRow]) -> list[UnitRow]:
    """Where a table of units is a set-up too, what places a unit is no property of it."""
    kept = {heading_key(name) for table in spec.units for name in (*table.properties, *table.columns)}
    # A missing file is reported when its set-up is read.
    quiet = SourceFiles(sources.root)
    tables = [(quiet.locate(t.file, t.at("file")), t) for s in spec.scenarios.values() for t in s.setup]
    placing: dict[Sheet, set[str]] = {}
    stripped = []
    for row in rows:
        if row.properties and isinstance(origin := row.origin, RowOrigin):
            if (sheet := origin.sheet) not in placing:
                used = {i for name, t in tables if name == sheet.file for i in _placing_columns(sheet, t)}
                placing[sheet] = {
                    k for k, i in origin.columns.items() if i in used and heading_key(k) not in kept
                }
            if placing[sheet]:
                own = {key: value for key, value in row.properties.items() if key not in placing[sheet]}
                row = row.model_copy(update={"properties": own})
        stripped.append(row)
    return stripped


def _placing_columns(sheet: Sheet, spec: TableSpec) -> list[int]:
    if spec.is_damaged() or (spec.sheet and fold(spec.sheet) != fold(sheet.name or spec.sheet)):
        return []
    _, plan = planned(sheet, spec, SetupRow, [], shared=True)
    return [i for key in (*_WHERE, "map", "state") for i in plan.fields.get(key, ())] if plan else []


def _doubt_positions(sources: SourceFiles, rows: list[SetupRow], finder: PlaceFinder) -> None:
    """Several pixels, all whole, and none higher than the map has columns and rows."""
    points = {(row.x, row.y) for row in rows if row.x is not None and row.y is not None}
    if len(points) < 2:
        return
    corners = [
        sheet.corners()[1]
        for grid in finder.boards.values()
        if isinstance(grid, Grid)
        for sheet in grid.sheets
    ]
    if all(
        x.denominator == y.denominator == 1 and any(x <= c + 1 and y <= r + 1 for c, r in corners)
        for x, y in points
    ):
        first = next(row for row in rows if row.x is not None)
        hint = "if they count hexes, add `columns: {hex: {column: x, row: y}}`"
        message = "x and y are pixels, and all of these are in the map's top left corner"
        sources.diagnostics.report(doubtful_position(message, first.at("x"), hint=hint))


def _table(sources: SourceFiles, spec: TableSpec, units: Mapping[str, Unit]) -> list[SetupRow]:
    sheet = open_sheet(sources, spec, SetupRow)
    rows = table_of(sources, sheet, spec, SetupRow, _units_of(sheet, units) if sheet else None).rows
    # A row that lacks a place only because its cell was reported would be reported again.
    return [
        row
        for row in rows
        if row.hex or all(getattr(row, key) is not None or not was_written(row, key) for key in _WHERE)
    ]


def _units_of(sheet: Sheet, units: Mapping[str, Unit]) -> dict[int, str]:
    """The unit of each row, if this table is a table of units too."""
    origins = ((id, unit.row.origin) for id, unit in units.items())
    return {
        origin.row: id
        for id, origin in origins
        if isinstance(origin, RowOrigin)
        and origin.sheet.file == sheet.file
        and origin.sheet.name == sheet.name
    }


def _text(sources: SourceFiles, spec: TableSpec) -> tuple[str, str] | None:
    """A file's name and content."""
    name = sources.locate(spec.file, spec.at("file"))
    if name is None:
        return None
    return sources.read(
        name, lambda path: (name, read_text(path, name, sources.diagnostics.findings, spec.encoding))
    )


def _entries(
    sources: SourceFiles, name: str, content: str, roster: "Roster", finder: PlaceFinder
) -> "list[Entry]":
    from hexwright.resolve.setup_grammar import lines_of
    from hexwright.resolve.setup_lists import ListReader

    def read(_: Path) -> "list[Entry]":
        reader = ListReader(sources, roster, finder)
        for line in lines_of(content, name):
            reader.read(line)
        reader.close()
        return reader.entries

    return sources.read(name, read) or []


def _listed(sources: SourceFiles, roster: "Roster", entries: "list[Entry]") -> list[SetupRow]:
    picks = roster.pick_all([entry.wanted for entry in entries])
    pairs = [(entry, pick) for entry, own in zip(entries, picks, strict=True) for pick in own]
    fields: Columns = {
        "unit": [pick.unit for _, pick in pairs],
        "hex": [entry.place.text if entry.place else "" for entry, _ in pairs],
        "turn": [entry.turn.text if entry.turn else "" for entry, _ in pairs],
        "state": [pick.state for _, pick in pairs],
        "count": [str(pick.number) for _, pick in pairs],
    }
    return build_rows(SetupRow, fields, {}, [entry for entry, _ in pairs], sources.diagnostics.findings)
