"""A scenario's set-up files as rows, be they tables or printed lists."""

import functools
import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hexwright.board.board import Board
from hexwright.board.grid import Grid
from hexwright.findings import Finding, Source
from hexwright.findings.checks import Input, check
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.tables.reading import TableReading
from hexwright.formats.tables.sheet import TableSheet
from hexwright.formats.text import decode_as_written, read_bytes
from hexwright.formats.words import fold
from hexwright.limits import TEXT_BYTES
from hexwright.model.game_spec import GameSpec
from hexwright.model.pieces import Unit
from hexwright.model.rows import SetupRow, UnitRow
from hexwright.model.table_spec import TableSpec
from hexwright.resolve.names import DefinedNames
from hexwright.resolve.origins import get_unit_row
from hexwright.resolve.place_finder import PlaceFinder
from hexwright.resolve.setup_models import choose_row_model
from hexwright.resolve.tables import is_in_document, open_sheet, read_opened_table
from hexwright.resolve.tables.header import fold_heading
from hexwright.resolve.tables.rows import PLACING_FIELDS, RowOrigin, plan_columns, was_written
from hexwright.resolve.validate import missing_value

if TYPE_CHECKING:
    from hexwright.resolve.setup_lists import ScenarioLists


@check("doubtful-position", "warning", Input.SETUP)
def doubtful_position() -> None:
    """A set-up's `x` and `y` look like columns and rows, but are read as pixels.

    All its units would stand in the top left corner. If they count hexes, say so where game.yaml names the
    table: `columns: {hex: {column: x, row: y}}`.

    Example:
        == game.yaml
        scenarios:
          Opening:
            setup:
              file: setup.csv
      +       columns: {hex: {column: x, row: y}}
        == setup.csv
        unit,x,y
        guards,2,2
        lancers,5,2
    """


# Excel's "Unicode text" is a table in a .txt file, and is known by a heading `unit` or `id` near its top.
_UNIT_HEADING = re.compile(
    r"""(?: ^ | [\t,;|] ) [ "]* (?: unit | id ) [ "]* (?: [\t,;|] | $ )""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_TOP_OF_FILE = 2000  # characters, which is room for a title and remarks above the header


class _TextFile(NamedTuple):
    name: str
    content: str


def read_setup_rows(
    sources: SourceFiles,
    specs: Iterable[TableSpec],
    units: Mapping[str, Unit],
    unit_names: DefinedNames,
    finder: PlaceFinder,
    unpatched_units: Mapping[str, Unit],
) -> list[SetupRow]:
    """The rows of one scenario's tables, and then those of its lists."""
    # A unit that a layer has changed is still placed by the row that defined it.
    as_tabled = units
    if unpatched_units:
        as_tabled = {id: unpatched_units.get(id, unit) for id, unit in units.items()}
    rows: list[SetupRow] = []
    list_files: dict[str, None] = {}
    model = choose_row_model(finder)

    @functools.cache
    def open_lists() -> "ScenarioLists":
        from hexwright.resolve.setup_lists import ScenarioLists

        return ScenarioLists(sources.diagnostics, units, unit_names, finder)

    for spec in specs:
        if is_in_document(spec):
            rows += _read_section(sources, spec, as_tabled, model, open_lists(), list_files)
        elif not _may_be_list(spec):
            rows += _read_table(sources, open_sheet(sources, spec, model), spec, as_tabled, model)
        elif (file := _read_text_file(sources, spec)) is None:
            continue
        elif _UNIT_HEADING.search(file.content[:_TOP_OF_FILE]):
            rows += _read_table(sources, open_sheet(sources, spec, model), spec, as_tabled, model)
        elif file.content.strip():
            open_lists().add_file(file.name, file.content)
            list_files[file.name] = None
        else:
            sources.diagnostics.report(missing_value("the list is empty", Source(file.name, 1)))
    if doubt := _find_doubtful_positions(rows, finder.boards.values()):
        sources.diagnostics.report(doubt)
    if not open_lists.cache_info().currsize:
        return rows
    listed = open_lists().make_rows(rows)
    for name in list_files:
        lines = [at.line or 0 for row in listed if (at := row.at()).file == name]
        sources.tables.append(TableReading(name, "a set-up list", lines))
    return rows + listed


def _read_section(
    sources: SourceFiles,
    spec: TableSpec,
    units: Mapping[str, Unit],
    model: type[SetupRow],
    lists: "ScenarioLists",
    list_files: dict[str, None],
) -> list[SetupRow]:
    """The rows of a document's section that name one unit each. All else that it lists goes to `lists`."""
    from hexwright.resolve.printed_tables.kinds import guess_kinds
    from hexwright.resolve.printed_tables.sections import is_list_heading, open_section, refuse_empty

    name = sources.locate(spec.file, spec.at("file"))
    if name is None or spec.is_damaged():
        return []
    section = open_section(sources, name, spec, lambda text: is_list_heading(text) or lists.is_heading(text))
    if section is None:
        return []
    is_mapped = bool(spec.columns or spec.only or spec.skip) or spec.header is not True
    has_list = not (is_mapped and section.tables) and lists.add_section(name, section.lines) > 0
    if has_list:
        list_files[name] = None
    # A section may have other tables too, such as one of supplies.
    tables = [sheet for sheet in section.tables if "setup" in guess_kinds(sheet)]
    if not tables and not has_list:
        tables = section.tables[:1]
        if not tables:
            sources.diagnostics.report(refuse_empty(section, spec.at("sheet")).finding)
    rows = []
    for sheet in tables:
        rows += lists.add_printed_rows(_read_table(sources, sheet, spec, units, model))
    return rows


def _may_be_list(spec: TableSpec) -> bool:
    """Whether it is a text file, of which game.yaml says nothing that only a table could have."""
    return spec.file.lower().endswith((".txt", ".md")) and not spec.columns and spec.header is True


def _read_text_file(sources: SourceFiles, spec: TableSpec) -> _TextFile | None:
    name = sources.locate(spec.file, spec.at("file"))
    if name is None:
        return None

    def read(path: Path) -> _TextFile:
        data = read_bytes(path, name, TEXT_BYTES)
        return _TextFile(name, decode_as_written(data, name, sources.diagnostics.findings, spec.encoding))

    return sources.read(name, read)


def _read_table(
    sources: SourceFiles,
    sheet: TableSheet | None,
    spec: TableSpec,
    units: Mapping[str, Unit],
    model: type[SetupRow],
) -> list[SetupRow]:
    """The rows of one set-up table, without those whose place was reported as unreadable."""
    if sheet is None:
        return []
    rows = read_opened_table(sources, sheet, spec, model, _find_units_defined_in(sheet, units)).rows
    # A row that lacks a place only because its cell was reported would be reported again.
    return [row for row in rows if row.hex or not _has_refused_cell(row)]


def _has_refused_cell(row: SetupRow) -> bool:
    """Whether something was written about its place or its turn that could not be read."""
    return any(getattr(row, field) is None and was_written(row, field) for field in PLACING_FIELDS)


def _find_units_defined_in(sheet: TableSheet, units: Mapping[str, Unit]) -> dict[int, str]:
    """The unit of each row, if this table is a table of units too."""
    by_row = {}
    for id, unit in units.items():
        origin = get_unit_row(unit).origin
        if (
            isinstance(origin, RowOrigin)
            and origin.sheet.file == sheet.file
            and origin.sheet.name == sheet.name
        ):
            by_row[origin.row] = id
    return by_row


def _find_doubtful_positions(rows: list[SetupRow], boards: Iterable[Board]) -> Finding | None:
    """A warning if rows give several pixels, and every one could be the column and the row of a hex."""
    points = {(row.x, row.y) for row in rows if row.x is not None and row.y is not None}
    grids = [board for board in boards if isinstance(board, Grid)]
    if len(points) < 2 or not all(_may_count_hexes(x, y, grids) for x, y in points):
        return None
    first = next(row for row in rows if row.x is not None)
    return doubtful_position(
        "x and y are pixels, and all of these are in the map's top left corner",
        first.at("x"),
        hint="if they count hexes, add `columns: {hex: {column: x, row: y}}`",
    )


def _may_count_hexes(x: Fraction, y: Fraction, grids: list[Grid]) -> bool:
    """Whether both are whole, and no higher than some sheet's last column and row."""
    if x.denominator != 1 or y.denominator != 1:
        return False
    for grid in grids:
        for sheet in grid.sheets:
            _, (last_column, last_row) = sheet.corners()
            if x <= last_column + 1 and y <= last_row + 1:
                return True
    return False


def without_placing(sources: SourceFiles, spec: GameSpec, rows: list[UnitRow]) -> list[UnitRow]:
    """The units without the properties that only place them, where their table is a set-up too."""
    setups_by_file = _group_setups_by_file(sources, spec)
    # game.yaml may ask for such a column as a property all the same.
    asked_for: set[str] = set()
    for table in spec.units:
        asked_for.update(map(fold_heading, (*table.properties, *table.columns)))
    placing_by_sheet: dict[TableSheet, set[str]] = {}
    stripped = []
    for row in rows:
        origin = row.origin
        if row.properties and isinstance(origin, RowOrigin):
            if origin.sheet not in placing_by_sheet:
                placing = _list_placing_headings(origin, setups_by_file.get(origin.sheet.file, []))
                placing_by_sheet[origin.sheet] = {
                    key for key in placing if fold_heading(key) not in asked_for
                }
            row = _drop_properties(row, placing_by_sheet[origin.sheet])
        stripped.append(row)
    return stripped


def _group_setups_by_file(sources: SourceFiles, spec: GameSpec) -> dict[str, list[TableSpec]]:
    # A missing file is reported when its set-up is read, and not here.
    unreported = SourceFiles(sources.root)
    by_file: dict[str, list[TableSpec]] = {}
    for scenario in spec.scenarios.values():
        for table in scenario.setup:
            if file := unreported.locate(table.file, table.at("file")):
                by_file.setdefault(file, []).append(table)
    return by_file


def _list_placing_headings(origin: RowOrigin, setups: Iterable[TableSpec]) -> list[str]:
    """The headings in a unit's table that these set-ups read a place, a turn or a state from."""
    sheet = origin.sheet
    columns: set[int] = set()
    for setup in setups:
        is_other_sheet = setup.sheet and sheet.name and fold(setup.sheet) != fold(sheet.name)
        if setup.is_damaged() or is_other_sheet:
            continue
        if sheet.printed:
            from hexwright.resolve.printed_tables.opening import map_printed_table

            _, setup = map_printed_table(sheet, setup, SetupRow, [])
        _, plan = plan_columns(sheet, setup, SetupRow, [], shared=True)
        if plan:
            for field in (*PLACING_FIELDS, "map", "state"):
                columns.update(plan.fields.get(field, ()))
    return [heading for heading, column in origin.columns.items() if column in columns]


def _drop_properties(row: UnitRow, names: set[str]) -> UnitRow:
    if not names:
        return row
    kept = {name: value for name, value in row.properties.items() if name not in names}
    return row.model_copy(update={"properties": kept})
