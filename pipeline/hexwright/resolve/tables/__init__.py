"""Tables into rows of a model.

A file is opened as a sheet of text. Its header is found (`header`), its columns are matched to the model's
fields (`columns`), its remarks are left out (`remarks`), and the text of each field is put together
(`values`) and validated (`build`). `rows` takes those steps in order.
"""

from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from hexwright.findings import Finding, FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.findings.diagnostics import KeyPath
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.tables import WORKBOOK_SUFFIXES
from hexwright.formats.tables.delimited import read_delimited
from hexwright.formats.tables.reading import TableReading
from hexwright.formats.tables.sheet import TableSheet
from hexwright.formats.tables.workbook import is_workbook, read_workbook
from hexwright.formats.text import decode, decode_as_written, read_bytes
from hexwright.limits import TEXT_BYTES, WORKBOOK_BYTES
from hexwright.model.rows import Row
from hexwright.model.table_spec import TableSpec
from hexwright.resolve.tables.build import AnyRow
from hexwright.resolve.tables.damage import find_spoilt_in_sheet
from hexwright.resolve.tables.header import fold_heading, list_expected_headings
from hexwright.resolve.tables.rows import Table, read_rows
from hexwright.resolve.tables.unseen import find_unseen_in_sheet
from hexwright.resolve.validate import invalid_value

__all__ = ["Table", "open_sheet", "read_sheet", "read_table", "table_of"]

_JSON_ENDINGS = (".json", ".jsonl", ".ndjson")
# Text and Markdown are documents only if `sheet` names a part of them.
_DOCUMENT_ENDINGS = (".pdf", ".docx", ".html", ".htm")
_TEXT_ENDINGS = (".txt", ".md", ".markdown")
_MARKUP_STARTS = ("<?xml", "<html", "<!doctype", "<table")


def read_sheet(sources: SourceFiles, spec: TableSpec) -> TableSheet | None:
    """A table whose columns are not known, such as a chart: a rectangle of cells, without its title.

    Spoilt cells are reported. None once it is reported that the file cannot be read.
    """
    sheet = open_sheet(sources, spec)
    if sheet is None:
        return None
    # A number is the header's line, and what stands above it is a title.
    if not isinstance(spec.header, bool):
        sheet = sheet.select_rows(i for i, line in enumerate(sheet.lines) if line >= spec.header)
    sheet = sheet.crop()
    sources.diagnostics.findings += find_spoilt_in_sheet(sheet)
    sources.diagnostics.findings += find_unseen_in_sheet(sheet)
    sources.tables.append(TableReading(sheet.file, "a chart", range(len(sheet.rows)), sheet))
    return sheet


def read_table(
    sources: SourceFiles,
    specs: Iterable[TableSpec],
    model: type[AnyRow],
    key: KeyPath = (),
    features: Collection[str] = (),
) -> Table[AnyRow]:
    """The rows of all the files, in order, once each mistake in them is reported.

    `key` is where game.yaml names them. If a file or a row is lost, the diagnostics have it as incomplete.
    `features` are the rows of a document's terrain chart that are no terrains.
    """
    rows = []
    whole = True
    for spec in specs:
        table = read_opened_table(sources, open_sheet(sources, spec, model), spec, model, features=features)
        rows += table.rows
        whole = whole and table.whole
    if key and not whole:
        sources.diagnostics.leave_out(*key)
    return Table(rows, whole)


def read_opened_table(
    sources: SourceFiles,
    sheet: TableSheet | None,
    spec: TableSpec,
    model: type[AnyRow],
    units: Mapping[int, str] | None = None,
    features: Collection[str] = (),
) -> Table[AnyRow]:
    """The rows of a sheet that has been opened, as `read_rows` gives them, or none if it could not be."""
    # Where a mistake was cut out of its entry in game.yaml, a sound table would seem wrong.
    if sheet is None or spec.is_damaged():
        return Table([], whole=False)
    if spec.make_ids and "id" not in model.list_columns():
        sources.diagnostics.report(
            invalid_value("this kind of table has no ids to make", spec.at("make_ids"))
        )
        return Table([], whole=False)
    if sheet.printed:
        from hexwright.resolve.printed_tables.opening import read_printed_rows

        table = read_printed_rows(sheet, spec, model, sources.diagnostics.findings, units, features)
    else:
        table = read_rows(sheet, spec, model, sources.diagnostics.findings, units)
    if table.reading:
        sources.tables.append(table.reading)
    return table


def open_sheet(sources: SourceFiles, spec: TableSpec, model: type[Row] | None = None) -> TableSheet | None:
    """Every cell of a file, or of its sheet, or None once reported. `model` has the headings to expect."""
    name = sources.locate(spec.file, spec.at("file"))
    if name is None or spec.is_damaged():
        return None
    if is_in_document(spec):
        from hexwright.resolve.printed_tables.opening import take_sheet
        from hexwright.resolve.printed_tables.sections import open_section

        section = open_section(sources, name, spec)
        return section and sources.read(name, lambda _: take_sheet(section, model, spec.at("sheet")))
    return sources.read(name, lambda path: _read_file(path, name, spec, model, sources.diagnostics.findings))


def is_in_document(spec: TableSpec) -> bool:
    """Whether it names a table or a list in a rule document."""
    file = spec.file.lower()
    return file.endswith(_DOCUMENT_ENDINGS) or bool(spec.sheet and file.endswith(_TEXT_ENDINGS))


def _read_file(
    path: Path, name: str, spec: TableSpec, model: type[Row] | None, findings: list[Finding]
) -> TableSheet:
    limit = WORKBOOK_BYTES if path.suffix.lower() in WORKBOOK_SUFFIXES else TEXT_BYTES
    return parse_sheet(read_bytes(path, name, limit), name, spec, model, findings)


def parse_sheet(
    data: bytes, name: str, spec: TableSpec, model: type[Row] | None, findings: list[Finding]
) -> TableSheet:
    """The cells of a workbook, of JSON records or of delimited text. Raises FindingError for any other."""
    if is_workbook(data):
        return read_workbook(data, name, spec.sheet, spec.at("sheet"))
    TEXT_BYTES.enforce(len(data), Source(name))
    if name.lower().endswith(_JSON_ENDINGS):
        from hexwright.formats.tables.records import read_records
        from hexwright.resolve.tables.keyed import choose_keyed_headings

        content = decode(data, name, findings, spec.encoding)
        return read_records(
            content, name, spec.sheet, choose_keyed_headings(model, spec), spec.at("sheet"), findings
        )
    content = decode_as_written(data, name, findings, spec.encoding)
    if content.lstrip()[:20].lower().startswith(_MARKUP_STARTS):
        hint = "open it in a spreadsheet, and save it as xlsx, ods or CSV"
        raise FindingError(
            malformed_file("this is a web page or XML, not a table", Source(name, 1), hint=hint)
        )
    if spec.sheet:
        raise FindingError(
            invalid_value("{file} is not a workbook, so it has no sheets", spec.at("sheet"), file=name)
        )
    if name.lower().endswith(".md"):
        from hexwright.documents.formats.struck import blank_struck_markdown

        content = blank_struck_markdown(content, name, findings)
    expected = list_expected_headings(model, spec) if model else set()
    return read_delimited(content, name, lambda cell: fold_heading(cell) in expected)
