"""What was read from each of a game's tables, and how, as the reports give it."""

from collections.abc import Iterable, Sequence

from hexwright.findings import TableSummary
from hexwright.formats.tables.reading import ReadColumn, TableReading
from hexwright.formats.tables.sheet import TableSheet, spell_column

_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_MOST_LINES_LISTED = 10


def summarize_tables(tables: Iterable[TableReading]) -> tuple[TableSummary, ...]:
    """A summary of each use of a file. Uses that are alike, as by two scenarios, have one."""
    summaries = {summary.model_dump_json(): summary for summary in map(_summarize_table, tables)}
    return tuple(summaries.values())


def _summarize_table(table: TableReading) -> TableSummary:
    summary = TableSummary(file=table.file, contents=table.contents, rows=table.count_rows())
    sheet = table.sheet
    if sheet is None:
        return summary
    read_rows = set(table.rows) - table.group_headings
    other_rows = [row for row in range(len(sheet.rows)) if row not in read_rows and row != table.header]
    details = {
        "sheet": sheet.name,
        "separator": sheet.separator,
        "header": None if table.header is None else sheet.lines[table.header],
        "left_out": tuple(sheet.lines[row] for row in other_rows),
        "columns": {name: _list_headings(sheet, table.header, read) for name, read in table.fields.items()},
        "properties": tuple(table.properties),
    }
    return summary.model_copy(update=details)


def _list_headings(sheet: TableSheet, header: int | None, read: ReadColumn) -> tuple[str, ...]:
    headings = []
    for column in read.columns:
        heading = "" if header is None else " ".join(sheet.get_cell(header, column).split())
        headings.append(heading or f"column {spell_column(column)}")
    return tuple(headings)


def describe_table(summary: TableSummary) -> list[str]:
    """A summary in words: first how much was read, and then how."""
    noun = "row" if summary.rows == 1 else "rows"
    extent = f"{summary.rows:,} {noun} of {summary.contents}"
    if summary.header:
        extent += f", under the header on line {summary.header}"
    if summary.separator in _SEPARATORS:
        extent += f", parted by {_SEPARATORS[summary.separator]}"
    lines = [extent]
    if summary.columns:
        columns = [_describe_column(name, headings) for name, headings in summary.columns.items()]
        lines.append(f"columns: {', '.join(columns)}")
    if summary.properties:
        lines.append(f"only as properties: {', '.join(summary.properties)}")
    if summary.left_out:
        lines.append(f"left out: {_list_lines(summary.left_out)}")
    return lines


def _describe_column(name: str, headings: Sequence[str]) -> str:
    if not headings:
        return f"{name} (as game.yaml says)"
    source = " and ".join(headings)
    return name if source.casefold() == name else f"{name} (from {source})"


def _list_lines(numbers: Sequence[int]) -> str:
    listed = ", ".join(map(str, numbers[:_MOST_LINES_LISTED]))
    if len(numbers) > _MOST_LINES_LISTED:
        listed += f" and {len(numbers) - _MOST_LINES_LISTED:,} more"
    return f"line {listed}" if len(numbers) == 1 else f"lines {listed}"
