"""Cells that belong to no column."""

from collections import Counter
from collections.abc import Iterator, Sequence

from hexwright.findings import Finding
from hexwright.findings.checks import Input, check
from hexwright.formats.tables.sheet import TableSheet, list_filled_columns, spell_column


@check("unread-column", "warning", Input.FILE)
def unread_column() -> None:
    """A column of a table holds something, and is not read.

    It has no heading, or means nothing in this kind of table. Give it a heading, or map it under
    `columns`.

    Example:
        == setup.csv
      - unit,,hex
      + unit,state,hex
        guards,reduced,0202
    """


@check("stray-cell", "error", Input.FILE, waivable=False)
def stray_cell() -> None:
    """A row of a CSV file has more cells than the header.

    Usually a cell holds a comma and lacks its quotes, which moves every later cell to the wrong column.

    Example:
        == game.yaml
        units: [units.csv, leaders.csv]
        == leaders.csv
        id,name,nation
      - ney,Ney, Michel,Arland
      + ney,"Ney, Michel",Arland
    """


def find_shifted_rows(
    sheet: TableSheet, header: int | None, rows: Sequence[int], used: set[int]
) -> dict[int, Finding]:
    """The rows of a text file that run on past the header, and so cannot be trusted; each with its finding.

    `used` are the columns that are read.
    """
    if header is None or sheet.separator is None:
        return {}
    header_length = len(sheet.rows[header])
    shifted = {}
    for row in rows:
        if len(sheet.rows[row]) <= header_length:
            continue
        last_unread = max(set(list_filled_columns(sheet.rows[row])) - used, default=-1)
        if last_unread >= header_length:
            shifted[row] = stray_cell(
                "this row has {count} cells, and the header {limit}",
                sheet.at(row),
                hint=f"put quotes round a cell that holds {sheet.separator!r}",
                count=last_unread + 1,
                limit=header_length,
            )
    return shifted


def find_unread_cells(
    sheet: TableSheet, header: int | None, rows: Sequence[int], used: set[int]
) -> Iterator[Finding]:
    """A warning for what is left unread in sound rows. `used` are the columns that are read."""
    if header is not None:
        yield from _find_unheaded_columns(sheet, header, rows, used)
    elif sheet.separator and rows:
        yield from _find_long_rows(sheet, rows, used)


def _find_unheaded_columns(
    sheet: TableSheet, header: int, rows: Sequence[int], used: set[int]
) -> Iterator[Finding]:
    """A warning for each column that holds something but has no heading, unless it numbers the rows."""
    # In a text file, a cell past the end of the header is a stray one.
    width = len(sheet.rows[header]) if sheet.separator else sheet.width
    for column in range(width):
        if sheet.get_cell(header, column) or column in used:
            continue
        filled_rows = [row for row in rows if sheet.get_cell(row, column)]
        is_row_numbers = column == 0 and all(sheet.get_cell(row, column).isdigit() for row in filled_rows)
        if filled_rows and not is_row_numbers:
            first_row = min(filled_rows)
            yield unread_column(
                "column {letter} has no heading, so '{value}' is not read",
                sheet.at(first_row, column),
                letter=spell_column(column),
                value=sheet.get_cell(first_row, column)[:40],
            )


def _find_long_rows(sheet: TableSheet, rows: Sequence[int], used: set[int]) -> Iterator[Finding]:
    """A warning for each row that has more cells than most, in a table with no header to go by."""
    [(usual_length, _)] = Counter(len(sheet.rows[row]) for row in rows).most_common(1)
    expected_length = max(usual_length, max(used, default=0) + 1)
    for row in rows:
        if any(sheet.rows[row][expected_length:]):
            yield unread_column(
                "this row has more cells than most, which have {count}, and its last is not read",
                sheet.at(row),
                count=usual_length,
            )
