"""Tables into rows of a model."""

from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Generic, NamedTuple

from hexwright.findings import FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.tables.delimited import read_delimited
from hexwright.formats.tables.records import read_records
from hexwright.formats.tables.sheet import Sheet
from hexwright.formats.tables.workbook import is_workbook, read_workbook
from hexwright.formats.text import decode, decode_as_written, read_bytes
from hexwright.limits import TEXT_BYTES, WORKBOOK_BYTES
from hexwright.model.rows import Row
from hexwright.model.table_spec import TableSpec
from hexwright.resolve.tables.build import AnyRow
from hexwright.resolve.tables.columns import expected_headings, fields_of, required_of
from hexwright.resolve.tables.damage import spoilt_in
from hexwright.resolve.tables.header import heading_key
from hexwright.resolve.tables.rows import rows_of
from hexwright.resolve.validate import invalid_value


class Table(NamedTuple, Generic[AnyRow]):
    rows: list[AnyRow]
    whole: bool  # False if a file or a row could not be read, so that what seems to be lacking may be in it


def read_sheet(sources: SourceFiles, spec: TableSpec) -> Sheet | None:
    """A table whose columns are not known: a rectangle of cells, without its title."""
    sheet = open_sheet(sources, spec)
    if sheet is None:
        return None
    if not isinstance(spec.header, bool):
        sheet = sheet.select_rows(i for i, line in enumerate(sheet.lines) if line >= spec.header)
    sheet = sheet.crop()
    sources.diagnostics.findings += spoilt_in(sheet)
    return sheet


def read_table(sources: SourceFiles, specs: Iterable[TableSpec], model: type[AnyRow]) -> Table[AnyRow]:
    """The rows of all the files, in order. Each mistake is reported to the folder."""
    tables = [table_of(sources, open_sheet(sources, spec, model), spec, model) for spec in specs]
    return Table([row for table in tables for row in table.rows], all(table.whole for table in tables))


def table_of(
    sources: SourceFiles,
    sheet: Sheet | None,
    spec: TableSpec,
    model: type[AnyRow],
    units: Mapping[int, str] | None = None,
) -> Table[AnyRow]:
    # A mapping with a part left out would make the table seem wrong.
    if sheet is None or spec.is_damaged():
        return Table([], False)
    if spec.make_ids and "id" not in fields_of(model):
        sources.diagnostics.report(
            invalid_value("this kind of table has no ids to make", spec.at("make_ids"))
        )
        return Table([], False)
    return Table(*rows_of(sheet, spec, model, sources.diagnostics.findings, units))


def open_sheet(sources: SourceFiles, spec: TableSpec, model: type[Row] | None = None) -> Sheet | None:
    """Every cell of a file, or of its sheet. `model` tells which headings to expect."""
    name = sources.locate(spec.file, spec.at("file"))
    if name is None or spec.is_damaged():
        return None
    expected = expected_headings(model, spec) if model else set()
    key = next(iter(required_of(model)), "id") if model else "id"
    return sources.read(name, lambda path: _read(sources, path, name, spec, expected, key))


def _read(
    sources: SourceFiles, path: Path, name: str, spec: TableSpec, expected: Collection[str], key: str
) -> Sheet:
    data = read_bytes(path, name, WORKBOOK_BYTES if _named_as_workbook(path) else TEXT_BYTES)
    if is_workbook(data):
        return read_workbook(data, name, spec.sheet, spec.at("sheet"))
    TEXT_BYTES.enforce(len(data), Source(name))
    if path.suffix.lower() in (".json", ".jsonl", ".ndjson"):
        content = decode(data, name, sources.diagnostics.findings, spec.encoding)
        return read_records(content, name, spec.sheet, key, spec.at("sheet"))
    content = decode_as_written(data, name, sources.diagnostics.findings, spec.encoding)
    if content.lstrip()[:20].lower().startswith(("<?xml", "<html", "<!doctype", "<table")):
        hint = "open it in a spreadsheet, and save it as xlsx, ods or CSV"
        raise FindingError(
            malformed_file("this is a web page or XML, not a table", Source(name, 1), hint=hint)
        )
    if spec.sheet:
        raise FindingError(invalid_value(f"{name} is not a workbook, so it has no sheets", spec.at("sheet")))
    return read_delimited(content, name, lambda cell: heading_key(cell) in expected)


def _named_as_workbook(path: Path) -> bool:
    return path.suffix.lower() in (".xlsx", ".xlsm", ".xls", ".ods")
