"""A table's file, read as the game reads it, and made ready for changes where that would lose nothing."""

from collections.abc import Callable
from pathlib import PurePosixPath

from hexwright.editor.sources.folder import GameFolder
from hexwright.editor.sources.table_source import OpenCsv, SourceKey, TableSource
from hexwright.findings import Finding, FindingError
from hexwright.formats.editing import CannotEditError
from hexwright.formats.editing.table_file import EditableTable
from hexwright.formats.editing.text_file import EditableText
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.tables.reading import TableReading
from hexwright.formats.tables.sheet import TableSheet
from hexwright.formats.tree import Entries, Node, entries
from hexwright.model.rows import SetupRow
from hexwright.model.table_spec import HexTableSpec
from hexwright.resolve.tables import open_sheet
from hexwright.resolve.tables.plan import ColumnPlan
from hexwright.resolve.tables.rows import plan_columns, read_rows
from hexwright.resolve.validate import validate

_TILED = "it is a map of the program Tiled"
_RULEBOOK = "it is a rule document"
_REASONS_BY_ENDING = {
    ".tmx": _TILED,
    ".tmj": _TILED,
    **dict.fromkeys((".html", ".htm", ".pdf", ".docx"), _RULEBOOK),
}


class TableOpener:
    """Opens each CSV file once, so that the changes of one edit add up."""

    def __init__(self, folder: GameFolder, read: Callable[[str], bytes | None]) -> None:
        self._folder = folder
        self._read = read
        self.open_files: dict[str, OpenCsv] = {}

    def open(self, written: Node, key: SourceKey) -> TableSource:
        """The table that an entry of game.yaml names. Raises CannotEditError if it cannot be read."""
        sources = SourceFiles(self._folder.root)
        findings = sources.diagnostics.findings
        if not isinstance(written, Entries):
            written = entries([("file", written)], written.source)
        spec = validate(HexTableSpec, written, findings, set())
        name = spec and not spec.is_damaged() and sources.locate(spec.file, spec.at("file"))
        if not spec or not name:
            raise _refuse(findings)
        if reason := _REASONS_BY_ENDING.get(PurePosixPath(name).suffix.lower()):
            return TableSource(name, key, reason=reason)
        if spec.matrix:
            return TableSource(name, key, reason="it is laid out as the map is, with a cell for each hex")
        # Its bytes are noted first, so that a save between this and the parsing is noticed.
        data = self._read(name)
        sheet = open_sheet(sources, spec, key.model)
        reading = read_rows(sheet, spec, key.model, findings).reading if sheet else None
        if data is None or sheet is None or reading is None:
            return TableSource(name, key, reason=_explain_unread(name, key, findings))
        _, plan = plan_columns(sheet, spec, key.model, [], shared=False)
        assert plan
        source = TableSource(name, key, plan, cells=_list_cells(reading, sheet))
        source.reason = self._explain_read_only(sheet, reading.header)
        if source.reason or reading.header is None:
            return source
        source.last_line = sheet.lines[max(reading.rows, default=reading.header)]
        try:
            source.csv = self._open_csv(data, sheet, reading.header, spec.encoding)
        except CannotEditError:
            source.reason = "its letters would not be written back as they are"
        return source

    def create(self, name: str, headings: list[str], key: SourceKey) -> TableSource:
        """A table that has only its header so far."""
        # Excel needs the byte order mark to know UTF-8.
        text = EditableText((",".join(headings) + "\n").encode("utf-8-sig"), name)
        self.open_files[name] = csv = OpenCsv(text, EditableTable(text.content, ",", 1))
        plan = ColumnPlan(fields={heading: [column] for column, heading in enumerate(headings)})
        return TableSource(name, key, plan, csv, cells=[])

    def _open_csv(self, data: bytes, sheet: TableSheet, header: int, encoding: str | None) -> OpenCsv:
        if sheet.file not in self.open_files:
            text = EditableText(data, sheet.file, encoding)
            table = EditableTable(text.content, sheet.separator or ",", sheet.lines[header])
            self.open_files[sheet.file] = OpenCsv(text, table)
        return self.open_files[sheet.file]

    def _explain_read_only(self, sheet: TableSheet, header: int | None) -> str:
        """Why the sheet cannot be written, or "" if it can."""
        if not self._folder.holds(sheet.file):
            return "it lies outside the game's folder"
        if sheet.file.lower().endswith((".json", ".jsonl", ".ndjson")):
            return "it is JSON"
        if sheet.name is not None:
            return "it is a workbook, whose formulas and formats would be lost"
        if header is None:
            return "it has no headings"
        return ""


def _explain_unread(name: str, key: SourceKey, findings: list[Finding]) -> str:
    """Why a set-up that the game may well read is no table here. Raises CannotEditError for any other."""
    if not issubclass(key.model, SetupRow):
        raise _refuse(findings)
    if name.lower().endswith((".txt", ".md")):
        return "it is a printed list"
    return "it cannot be read as a table of units and their places"


def _list_cells(reading: TableReading, sheet: TableSheet) -> list[tuple[int, dict[str, str]]]:
    columns = dict(reading.fields)
    for name, column in reading.properties.items():
        columns[f"{name} (own)" if name in reading.fields else name] = column
    rows = []
    for place, row in enumerate(reading.rows):
        cells = {}
        for name, column in columns.items():
            text = column.texts[place]
            # A spoilt cell has no text for the game, but is not empty.
            cells[name] = sheet.get_cell(row, column.columns[0]) if text is None else text
        rows.append((sheet.lines[row], cells))
    return rows


def _refuse(findings: list[Finding]) -> CannotEditError:
    first = min(findings, key=lambda finding: finding.severity != "error")
    return CannotEditError(f"{FindingError(first)}; mend that first")
