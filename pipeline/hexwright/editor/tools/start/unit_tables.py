"""Adding a table of units as the maker has it, and saying in game.yaml how to read it."""

from pathlib import PurePosixPath
from typing import Literal

from pydantic import NonNegativeInt

from hexwright.editor.actions import Request, edit, query
from hexwright.editor.dropped import DroppedFile, keep_file
from hexwright.editor.sources.draft import Draft
from hexwright.editor.sources.keys import KeyValue
from hexwright.editor.tools.start.table_readings import UnitSheet, make_table_spec, read_table_spec
from hexwright.editor.workspace import Workspace
from hexwright.export.findings.html.spots import ScriptData
from hexwright.export.findings.text import get_level
from hexwright.findings import FindingError, Source
from hexwright.formats.editing import CannotEditError
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.tables import WORKBOOK_SUFFIXES
from hexwright.formats.tables.sheet import spell_column
from hexwright.formats.tables.workbook import is_workbook, list_sheet_names
from hexwright.formats.tree import Entries, Node, list_items
from hexwright.formats.words import fold
from hexwright.limits import WORKBOOK_BYTES
from hexwright.model.rows import UnitRow
from hexwright.model.table_spec import TableSpec
from hexwright.resolve.tables import open_sheet, parse_sheet
from hexwright.resolve.tables.header import fold_heading

_ENDINGS = (".csv", ".tsv", ".txt", *WORKBOOK_SUFFIXES)
_MOST_ROWS_SHOWN, _MOST_COLUMNS_SHOWN = 200, 60
# Each is read in full to find the one with the units.
_MOST_SHEETS_TRIED = 8
# A column with more values than this is hardly one of nations.
_MOST_NATIONS = 60
# Several columns may make one of these, as attack and movement make 6-4.
_JOINED = ("factors", "reduced")


class UnitTableChoice(Request):
    place: NonNegativeInt  # among the game's tables of units


class UnitTableLayout(UnitTableChoice):
    sheet: str | None = None
    headings: Literal["found", "none"] = "found"


class UnitColumnChoice(UnitTableChoice):
    column: NonNegativeInt
    field: str  # one of Hexwright's columns, or "" for a property


@query("unit-tables")
def describe_unit_tables(workspace: Workspace, request: UnitTableChoice) -> ScriptData:
    """The files, and how the chosen one is read. If it cannot be opened, `problem` says why."""
    draft = workspace.start_draft()
    described: ScriptData = {"files": [], "place": 0, "table": None, "problem": None, "sheets": []}
    try:
        described["files"] = list(map(_name_entry, _list_entries(draft)))
        if described["files"]:
            described["place"] = place = min(request.place, len(described["files"]) - 1)
            described["sheets"] = _list_sheets(draft, _read_entry(draft, place))
            described["table"] = _describe_table(workspace, _open_entry(draft, place))
    except (CannotEditError, FindingError) as error:
        described["problem"] = str(error)
    return described


@edit("add-unit-table")
def add_unit_table(draft: Draft, request: DroppedFile) -> str:
    if PurePosixPath(request.name).suffix.lower() not in _ENDINGS:
        raise CannotEditError(f"{request.name} is no table; save it as CSV, xlsx, xls or ods")
    WORKBOOK_BYTES.enforce(len(request.content), Source(request.name))
    table = _open_likeliest_sheet(request)
    place = len(_list_entries(draft))
    file = draft.spell_path(keep_file(draft, request.name, request.content), ("units",))
    if file in _list_entries(draft):
        raise CannotEditError(f"the game reads {file} already")
    draft.set_key(("units", place), {"file": file, "sheet": table.spec.sheet} if table.spec.sheet else file)
    if table.has_unit_for_header:
        draft.set_key(("units", place, "header"), False)
    _settle_reading(draft, place)
    return f"Add the units of {request.name}"


@edit("remove-unit-table")
def remove_unit_table(draft: Draft, request: UnitTableChoice) -> str:
    file = _read_entry(draft, request.place).file
    draft.set_key(("units", request.place) if len(_list_entries(draft)) > 1 else ("units",), None)
    return f"Stop reading {file}"


@edit("lay-out-unit-table")
def lay_out_unit_table(draft: Draft, request: UnitTableLayout) -> str:
    """Choose the sheet, and whether it has headings. What was said of its columns no longer holds."""
    for key in ("columns", "properties", "make_ids"):
        draft.set_key(("units", request.place, key), None)
    draft.set_key(("units", request.place, "sheet"), request.sheet)
    draft.set_key(("units", request.place, "header"), False if request.headings == "none" else None)
    _settle_reading(draft, request.place)
    return "Change how the units are read"


@edit("read-unit-column")
def read_unit_column(draft: Draft, request: UnitColumnChoice) -> str:
    table, column, field = _open_entry(draft, request.place), request.column, request.field
    if column >= table.sheet.width or field not in ("", *UnitRow.list_columns()):
        raise CannotEditError("the table has no such column")
    entry = ("units", request.place)
    for former in table.list_fields(column):
        others = [other for other in table.plan.fields[former] if other != column]
        _map_field(draft, request.place, table, former, others)
    if field:
        joined = table.plan.fields.get(field, []) if field in _JOINED else []
        _map_field(draft, request.place, table, field, sorted({*joined, column}))
    heading = table.headings[column]
    properties = [own for own in table.spec.properties if fold_heading(own) != fold_heading(heading)]
    if heading and not field:
        properties.append(heading)
    draft.set_key((*entry, "properties"), properties or None)
    if draft.get_key((*entry, "columns")) == "":
        draft.set_key((*entry, "columns"), None)
    _settle_reading(draft, request.place)
    return f"Read {table.refer_to(column)} as {field or 'a property'}"


@edit("add-nations-of-units")
def add_nations_of_units(draft: Draft, request: UnitTableChoice) -> str:
    _add_nations(draft, _open_entry(draft, request.place))
    return "Add the units' nations"


def _list_entries(draft: Draft) -> list[Node]:
    written = draft.get_key(("units",))
    return list_items(written) if written else []


def _name_entry(written: Node) -> str:
    if isinstance(written, Entries):
        return ", ".join(str(written[key]) for key in ("file", "sheet") if key in written)
    return str(written)


def _read_entry(draft: Draft, place: int) -> TableSpec:
    if place >= len(_list_entries(draft)):
        raise CannotEditError("game.yaml names no table there")
    return read_table_spec(_list_entries(draft)[place])


def _open_entry(draft: Draft, place: int) -> UnitSheet:
    """The table as this draft's game.yaml would have it read. Its file may be one that the draft adds."""
    spec = _read_entry(draft, place)
    if added := draft.find_added_file(spec.file, ("units",)):
        return UnitSheet(parse_sheet(added, spec.file, spec, UnitRow, []), spec)
    sources = SourceFiles(draft.root)
    if sheet := open_sheet(sources, spec, UnitRow):
        return UnitSheet(sheet, spec)
    raise FindingError(sources.diagnostics.findings[-1])


def _list_sheets(draft: Draft, spec: TableSpec) -> list[str]:
    name = SourceFiles(draft.root).locate(spec.file, spec.at("file"))
    if name is None or (draft.root / name).stat().st_size > WORKBOOK_BYTES.most:
        return []
    content = draft.read_file(name) or b""
    return list_sheet_names(content, name) if is_workbook(content) else []


def _open_likeliest_sheet(file: DroppedFile) -> UnitSheet:
    """The file's only table, or else the sheet with the most of a unit's columns."""
    names = list_sheet_names(file.content, file.name) if is_workbook(file.content) else []
    tables = []
    for name in names[:_MOST_SHEETS_TRIED] if len(names) > 1 else [None]:
        spec = make_table_spec(file=file.name, sheet=name)
        tables.append(UnitSheet(parse_sheet(file.content, file.name, spec, UnitRow, []), spec))
    return max(tables, key=lambda table: len(table.plan.fields))


def _map_field(draft: Draft, place: int, table: UnitSheet, field: str, columns: list[int]) -> None:
    """Say which columns a field comes from, unless a heading says so itself."""
    path = ("units", place, "columns", field)
    references = [table.refer_to(column) for column in columns]
    source: KeyValue = references[0] if len(references) == 1 else references
    if references and isinstance(draft.get_key(path), Entries) and draft.get_key((*path, "from")):
        draft.set_key((*path, "from"), source)
    else:
        draft.set_key(path, None if list(map(fold_heading, references)) in ([], [field]) else source)


def _settle_reading(draft: Draft, place: int) -> None:
    """Have ids made if the table has none, and give a game that has no nations those of the table."""
    _choose_among_repeats(draft, place)
    path = ("units", place, "make_ids")
    table = _open_entry(draft, place)
    parts = [field for field in ("nation", "name") if table.plan.fields.get(field)]
    usual = parts if "name" in parts else [table.refer_to(0)]
    # Once a set-up names the units, their ids must stay as they are.
    is_free = not draft.game.scenarios
    if table.plan.fields.get("id") and is_free:
        draft.set_key(path, None)
    elif not table.has_ids or (table.spec.make_ids and is_free):
        draft.set_key(path, usual)
    if isinstance(written := draft.get_key(("units", place)), Entries) and list(written) == ["file"]:
        draft.set_key(("units", place), written["file"])
    if not draft.game.nations and len(table.list_nations()) <= _MOST_NATIONS:
        _add_nations(draft, table)


def _choose_among_repeats(draft: Draft, place: int) -> None:
    """Read the first of the columns that have the same known heading, as for a front and a back."""
    table = _open_entry(draft, place)
    headings = list(map(fold_heading, table.headings))
    settled = set(map(fold_heading, [*table.spec.properties, *_read_entry(draft, place).columns]))
    for field in UnitRow.list_columns():
        if headings.count(field) > 1 and field not in settled:
            draft.set_key(("units", place, "columns", field), table.refer_to(headings.index(field)))


def _add_nations(draft: Draft, table: UnitSheet) -> None:
    sides = {fold(side): side for side in draft.game.sides}
    for nation in _list_unknown_nations(draft, table):
        draft.set_key(("nations", nation), {"side": sides.get(fold(nation))})


def _list_unknown_nations(draft: Draft, table: UnitSheet) -> list[str]:
    known = set(map(fold, draft.game.nations))
    unknown: dict[str, str] = {}
    for nation in table.list_nations():
        if fold(nation) not in known:
            unknown.setdefault(fold(nation), nation)
    return list(unknown.values())[:_MOST_NATIONS]


def _describe_table(workspace: Workspace, table: UnitSheet) -> ScriptData:
    sheet, reading = table.sheet, table.reading
    shown = range(min(sheet.width, _MOST_COLUMNS_SHOWN))
    columns = []
    for column in shown:
        field = next(iter(table.list_fields(column)), "")
        columns.append({"letter": spell_column(column), "heading": table.headings[column], "field": field})
    read = set(reading.rows if reading else ())
    rows = []
    for row in range(min(len(sheet.rows), _MOST_ROWS_SHOWN)):
        if row != table.header:
            cells = [sheet.get_cell(row, column) for column in shown]
            rows.append({"line": sheet.lines[row], "cells": cells, "isRead": row in read})
    doubts = [finding for finding in workspace.check().report.findings if finding.file == sheet.file]
    guesses = [finding.facts for finding in doubts if finding.check == "unmapped-column"]
    return {
        "file": sheet.file,
        "sheet": table.spec.sheet,
        "header": None if table.header is None else sheet.lines[table.header],
        "fields": UnitRow.list_columns(),
        "columns": columns,
        "rows": rows,
        "read": len(read),
        "error": next((finding.message for finding in doubts if get_level(finding) == "error"), None),
        "unshown": max(0, len(sheet.rows) - _MOST_ROWS_SHOWN),
        "madeIds": table.spec.make_ids,
        "unknownNations": _list_unknown_nations(workspace.start_draft(), table),
        "guesses": [{"heading": guess["heading"], "field": guess["column"]} for guess in guesses],
    }
