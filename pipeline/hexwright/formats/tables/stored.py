"""What the readers of xlsx, xls and ods share: a sheet as a workbook stores it, and its values as text."""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from hexwright.findings import FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.formats.tables.look import CellStyle, SheetLook, format_number
from hexwright.formats.tables.sheet import CellMark, RowAndColumn, clean_cell

# Picks a sheet's name, given all the names and those of the sheets that are shown and not empty.
SheetChooser = Callable[[Sequence[str], Sequence[str]], str]


class MergedCells(NamedTuple):
    """The first and last row and column of a block of merged cells."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass
class StoredSheet:
    """One sheet from A1, with its empty rows. Rows and columns count from 0."""

    name: str
    rows: list[list[str]] = field(default_factory=list)
    marks: dict[RowAndColumn, CellMark] = field(default_factory=dict)
    merged: list[MergedCells] = field(default_factory=list)
    look: SheetLook = field(default_factory=SheetLook)

    def add_row(self, values: Sequence[object]) -> None:
        """Add a row of values, each as it would be typed. Dates and times are marked."""
        texts = []
        for column, value in enumerate(values):
            if isinstance(value, str):
                texts.append(value and clean_cell(value))
                continue
            text, mark = _spell_value(value)
            texts.append(text)
            if mark:
                self.marks[len(self.rows), column] = mark
        self.rows.append(texts)

    def put(self, row: int, column: int, text: str, mark: CellMark | None = None) -> None:
        """Set a cell, adding empty rows and cells to reach it."""
        while len(self.rows) <= row:
            self.rows.append([])
        cells = self.rows[row]
        cells += [""] * (column + 1 - len(cells))
        cells[column] = text
        if mark:
            self.marks[row, column] = mark

    def apply_style(self, row: int, column: int, style: CellStyle, is_number: bool) -> None:
        """Show a cell as its style has it, unless it is empty. A date or a time keeps its one spelling."""
        if not (0 <= row < len(self.rows) and column < len(self.rows[row]) and self.rows[row][column]):
            return
        if style.is_struck:
            self.look.struck.add((row, column))
        if is_number and style.has_format and (row, column) not in self.marks:
            stored = self.rows[row][column]
            self.show_number(row, column, format_number(stored, style.number_format))

    def show_number(self, row: int, column: int, shown: str) -> None:
        """Put the text that the sheet shows in place of a number, which is kept in `look`."""
        if shown != self.rows[row][column]:
            self.look.numbers.setdefault((row, column), self.rows[row][column])
            self.rows[row][column] = shown


def refuse_workbook(file: str, error: BaseException) -> FindingError:
    """The error to raise for a workbook on which a library has failed."""
    return FindingError(
        malformed_file(
            "this workbook cannot be read: {reason}",
            Source(file),
            hint="open it in a spreadsheet and save it again, without a password",
            reason=str(error)[:200] or type(error).__name__,
        )
    )


def _spell_value(value: object) -> tuple[str, CellMark | None]:
    """A value that is not text, as it would be typed, with a mark if it is a date or a time."""
    if isinstance(value, bool):
        return str(value).upper(), None
    if isinstance(value, datetime.date):
        return str(value).removesuffix(" 00:00:00"), "date"
    if isinstance(value, datetime.time | datetime.timedelta):
        return str(value), "time"
    # Spreadsheets show 15 digits, which hides the errors of binary fractions.
    return f"{value:.15g}", None
