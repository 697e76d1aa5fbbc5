"""Cells that a spreadsheet has spoilt.

A mark is what a workbook says that a cell holds in place of text: a date, a time, an error, or a formula that
has no result.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hexwright.findings import Finding, Source
from hexwright.findings.checks import Input, check
from hexwright.formats.tables.conversions import find_converted_names
from hexwright.formats.tables.sheet import CellMark, TableSheet


@check("spoilt-cell", "error", Input.FILE, waivable=False)
def spoilt_cell() -> None:
    """A spreadsheet has changed what was typed in a cell, or its formula has failed.

    Factors 4-6-5 become a date, odds 3:1 a time, and 1E5 a number. What was typed cannot be told from what
    is left, so format the column as text and type it again.

    Example:
        == setup.csv
        unit,hex
      - guards,#REF!
      + guards,0202
    """


@check("doubtful-cell", "warning", Input.FILE)
def doubtful_cell() -> None:
    """A cell looks as if a spreadsheet had changed what was typed in it.

    The id 1/7 becomes 07-Jan, and a range of 1-3 a date. It is read as it stands, since it may be meant.

    Example:
        == game.yaml
        units: [units.csv, marines.csv]
        == marines.csv
        id,name
      - marines,07-Jan
      + marines,1/7
    """


_FORMULA_ERROR = re.compile(
    r"""^(?:
        \#[A-Z¡¿][A-ZÄÖÜ/0_]+[!?]   # #REF!, #DIV/0! and their translations
      | \#N/?[AVD]                  # #N/A and its translations
      | \#{4,}                      # a column that was too narrow
      | Err:\d{3}                   # LibreOffice's
    )$""",
    re.VERBOSE | re.MULTILINE,
)
# The headings of properties that are meant to hold dates, such as `raised`.
_ABOUT_TIME = re.compile(
    "date|datum|day|when|time|turn|arriv|enter|entry|from|until|start|end|ed$", re.IGNORECASE
)
# A spreadsheet gives a range such as 1-3 the present year, and a game's own dates are mostly earlier.
_FIRST_RECENT_YEAR = "2000"
_RETYPE = "format the column as text, and type it again"


class SheetColumn(NamedTuple):
    """The cells of one column in the rows that hold data. A cell's place is its index among them."""

    sheet: TableSheet
    number: int  # from 0
    rows: Sequence[int]
    cells: Sequence[str]

    def at(self, place: int) -> Source:
        return self.sheet.at(self.rows[place], self.number)


def find_spoilt_in_field(column: SheetColumn, field: str) -> Iterator[tuple[int, Finding]]:
    """The place of each spoilt cell of a column that Hexwright knows, with its finding."""
    marks = _list_marks(column)
    for place, mark in marks.items():
        if not _is_date_of_turn(field, mark):
            yield place, _describe_mark(column.cells[place], mark, column.at(place), field, is_certain=True)
    if field not in ("id", "name"):
        return
    for place in find_converted_names(column.cells):
        if place not in marks:
            finding = doubtful_cell(
                "{column} '{value}' looks like a date, a time or a number that a spreadsheet has made",
                column.at(place),
                hint=_RETYPE,
                column=field,
                value=column.cells[place],
            )
            yield place, finding


def find_spoilt_in_property(column: SheetColumn, name: str) -> Iterator[tuple[int, Finding]]:
    """The place of each spoilt cell of a property, with its finding. A column of dates alone may be meant."""
    marks = _list_marks(column)
    doubted = set(marks)
    # Where every filled cell is marked, the dates and times are likely meant.
    if len(marks) == sum(map(bool, column.cells)):
        doubted = {place for place, mark in marks.items() if mark in ("error", "formula")}
        # A recent year suggests that they were all ranges such as 1-3. One finding stands for them.
        recent = _find_recent_date(column, marks)
        if recent is not None and not _ABOUT_TIME.search(name):
            yield (
                recent,
                _describe_mark(column.cells[recent], "date", column.at(recent), name, is_certain=False),
            )
    for place, mark in marks.items():
        if place in doubted and not _is_date_of_turn(name, mark):
            yield place, _describe_mark(column.cells[place], mark, column.at(place), name, is_certain=False)


def find_spoilt_in_sheet(sheet: TableSheet) -> Iterator[Finding]:
    """A finding for each spoilt cell of a sheet whose columns are not known, such as a chart."""
    for row, cells in enumerate(sheet.rows):
        for column, cell in enumerate(cells):
            mark = sheet.get_mark(row, column)
            if mark is None and _FORMULA_ERROR.fullmatch(cell):
                mark = "error"
            if mark:
                yield _describe_mark(cell, mark, sheet.at(row, column), None, is_certain=mark != "date")


def _is_date_of_turn(column: str, mark: CellMark) -> bool:
    """Whether it is a date or a time in the column `turn`, where that is a proper way to name one."""
    return column == "turn" and mark in ("date", "time")


def _list_marks(column: SheetColumn) -> dict[int, CellMark]:
    """The workbook's marks by their places, with the errors that were saved as text."""
    marks: dict[int, CellMark] = {}
    if column.sheet.marks:
        for place, row in enumerate(column.rows):
            if mark := column.sheet.get_mark(row, column.number):
                marks[place] = mark
    # One search of the whole column is much faster than one of each cell.
    joined = "\n".join(column.cells)
    if ("#" in joined or "Err:" in joined) and _FORMULA_ERROR.search(joined):
        for place, cell in enumerate(column.cells):
            if _FORMULA_ERROR.fullmatch(cell):
                marks[place] = "error"
    return marks


def _find_recent_date(column: SheetColumn, marks: dict[int, CellMark]) -> int | None:
    """The place of the first date that is recent enough to have been made from a range, if any."""
    for place, mark in marks.items():
        if mark == "date" and column.cells[place] >= _FIRST_RECENT_YEAR:
            return place
    return None


def _describe_mark(value: str, mark: CellMark, at: Source, column: str | None, is_certain: bool) -> Finding:
    """The finding for a marked cell. `is_certain` is whether a date or a time cannot have been meant."""
    if mark == "error":
        return _describe_error(value, at, column)
    if mark == "formula":
        return _describe_formula(at, column)
    describe = spoilt_cell if is_certain else doubtful_cell
    if column is None:
        return describe(
            "a cell holds the {kind} {value}, which the spreadsheet has made of what was typed",
            at,
            hint=_RETYPE,
            kind=mark,
            value=value,
        )
    return describe(
        "the cell '{column}' holds the {kind} {value}, which the spreadsheet has made of what was typed",
        at,
        hint=_RETYPE,
        column=column,
        kind=mark,
        value=value,
    )


def _describe_error(value: str, at: Source, column: str | None) -> Finding:
    hint = "mend the formula"
    if column is None:
        return spoilt_cell("a cell holds {value}, the error of a formula", at, hint=hint, value=value)
    return spoilt_cell(
        "the cell '{column}' holds {value}, the error of a formula", at, hint=hint, column=column, value=value
    )


def _describe_formula(at: Source, column: str | None) -> Finding:
    hint = "open the workbook in a spreadsheet and save it"
    if column is None:
        return spoilt_cell("a cell holds a formula that has never been worked out", at, hint=hint)
    return spoilt_cell(
        "the cell '{column}' holds a formula that has never been worked out", at, hint=hint, column=column
    )
