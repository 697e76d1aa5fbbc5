"""Cells that a spreadsheet has spoilt, and cells that belong to no column."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from hexwright.findings import Finding, Source
from hexwright.findings.checks import Input, check
from hexwright.formats.tables.sheet import CellMark, Sheet, spell_column
from hexwright.model.values import SHORT_MONTH


@check("spoilt-cell", "error", Input.FILE, waivable=False)
def spoilt_cell() -> None:
    """A spreadsheet has changed what was typed in a cell, or its formula has failed.

    Factors 4-6-5 become a date, odds 3:1 a time, and 1E5 a number. What was typed cannot be told from what
    is left, so format the column as text and type it again.
    """


@check("doubtful-cell", "warning", Input.FILE)
def doubtful_cell() -> None:
    """A cell looks as if a spreadsheet had changed what was typed in it.

    The id 1/7 becomes 07-Jan, and a range of 1-3 a date. It is read as it stands, since it may be meant.
    """


@check("unread-column", "warning", Input.FILE)
def unread_column() -> None:
    """A column of a table holds something, and is not read.

    It has no heading, or means nothing in this kind of table. Give it a heading, or map it under
    `columns`.
    """


@check("stray-cell", "error", Input.FILE, waivable=False)
def stray_cell() -> None:
    """A row of a CSV file has more cells than the header.

    Usually a cell holds a comma and lacks its quotes, which moves every later cell to the wrong column.
    """


_ERROR = r"#[A-Z¡¿][A-ZÄÖÜ/0_]+[!?]|#N/?[AVD]|#{4,}|Err:\d{3}"
_ERRORS = re.compile(rf"^(?:{_ERROR})$", re.MULTILINE)
_CONVERTED = re.compile(
    rf"^(?:\d\d?-(?:{SHORT_MONTH})\.?(?:-\d\d)?|(?:{SHORT_MONTH})-\d\d"
    rf"|\d\d\. (?:{SHORT_MONTH})|\d[.,]\d\dE\+\d\d"
    r"|\d\d?[/.]\d\d?[/.]20\d\d|20\d\d-\d\d-\d\d(?: 00:00:00)?|\d\d?:\d\d:00(?: [AP]M)?)$",
    re.MULTILINE | re.IGNORECASE,
)
_DATED = re.compile("date|datum|day|when|time|turn|arriv|enter|entry|from|until|start|end|ed$", re.IGNORECASE)
_RETYPE = "format the column as text, and type it again"


def spoilt(text: str, mark: CellMark, at: Source, what: str, certain: bool = True) -> Finding:
    if mark == "error":
        return spoilt_cell(f"{what} holds {text}, the error of a formula", at, hint="mend the formula")
    if mark == "formula":
        hint = "open the workbook in a spreadsheet and save it"
        return spoilt_cell(f"{what} holds a formula that has never been worked out", at, hint=hint)
    message = f"{what} holds the {mark} {text}, which the spreadsheet has made of what was typed"
    return (spoilt_cell if certain else doubtful_cell)(message, at, hint=_RETYPE)


def spoilt_cells(
    sheet: Sheet, rows: Sequence[int], column: int, cells: Sequence[str], key: str, known: bool
) -> Iterator[tuple[int, Finding]]:
    """With its place in `cells`. Dates belong in `turn`, and in a property that is meant for them."""
    what = f"the cell '{key}'"
    marks = (
        {i: mark for i, row in enumerate(rows) if (mark := sheet.get_mark(row, column))}
        if sheet.marks
        else {}
    )
    joined = "\n".join(cells)
    if ("#" in joined or "Err:" in joined) and _ERRORS.search(joined):
        marks |= {i: "error" for i, cell in enumerate(cells) if _ERRORS.fullmatch(cell)}
    all_dates = not known and len(marks) == sum(map(bool, cells))
    if all_dates and not _DATED.search(key):
        # Every range such as 1-3 becomes a date, and one of this century.
        for i in [i for i, mark in marks.items() if mark == "date" and cells[i] >= "2000"][:1]:
            yield i, spoilt(cells[i], "date", sheet.at(rows[i], column), what, certain=False)
    for i, mark in marks.items():
        if mark in ("error", "formula") or not (all_dates or (key, mark) == ("turn", "date")):
            yield i, spoilt(cells[i], mark, sheet.at(rows[i], column), what, known)
    if known and key in ("id", "name") and _CONVERTED.search(joined):
        for i, cell in enumerate(cells):
            if i not in marks and _CONVERTED.fullmatch(cell):
                message = f"{key} '{cell}' looks like a date, a time or a number that a spreadsheet has made"
                yield i, doubtful_cell(message, sheet.at(rows[i], column), hint=_RETYPE)


def spoilt_in(sheet: Sheet) -> Iterator[Finding]:
    """For a sheet whose columns are not known."""
    for r, row in enumerate(sheet.rows):
        for c, cell in enumerate(row):
            if mark := sheet.get_mark(r, c) or ("error" if _ERRORS.fullmatch(cell) else None):
                yield spoilt(cell, mark, sheet.at(r, c), "a cell", mark != "date")


def stray_cells(
    sheet: Sheet, header: int | None, rows: Sequence[int], used: set[int]
) -> Iterator[tuple[int, Finding]]:
    """With its row. `used` are the columns that are read."""
    if header is None:
        yield from _overlong(sheet, rows, used)
        return
    headings = sheet.rows[header]
    blank = {i for i, heading in enumerate(headings) if not heading and i not in used}
    if sheet.separator is None:
        blank.update(set(range(len(headings), max(map(len, sheet.rows)))) - used)
    else:
        for row in (row for row in rows if len(sheet.rows[row]) > len(headings)):
            cells = sheet.rows[row]
            if extra := [i for i in range(len(headings), len(cells)) if cells[i] and i not in used]:
                message = f"this row has {extra[-1] + 1} cells, and the header {len(headings)}"
                hint = f"put quotes round a cell that holds {sheet.separator!r}"
                yield row, stray_cell(message, sheet.at(row), hint=hint)
    for column in sorted(blank):
        filled = [(row, cell) for row in rows for cell in sheet.rows[row][column : column + 1] if cell]
        row_numbers = column == 0 and all(cell.isdigit() for _, cell in filled)
        if filled and not row_numbers:
            row, cell = filled[0]
            message = f"column {spell_column(column)} has no heading, so '{cell[:40]}' is not read"
            yield row, unread_column(message, sheet.at(row, column))


def _overlong(sheet: Sheet, rows: Sequence[int], used: set[int]) -> Iterator[tuple[int, Finding]]:
    """With no header to go by, the other rows tell how many cells there should be."""
    lengths = Counter(len(sheet.rows[row]) for row in rows) if sheet.separator else Counter()
    for usual, _ in lengths.most_common(1):
        for row in rows:
            if any(sheet.rows[row][max(usual, max(used, default=0) + 1) :]):
                message = f"this row has more cells than most, which have {usual}, and its last is not read"
                yield row, unread_column(message, sheet.at(row))
