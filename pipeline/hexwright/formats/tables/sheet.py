"""A table as cells of text, whatever file it came from."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from string import ascii_uppercase
from typing import Literal, NamedTuple

from hexwright.findings import Source
from hexwright.formats.tables.cell_spans import CellLocator
from hexwright.formats.tables.look import SheetLook
from hexwright.limits import CELL_TEXT, CELLS, ROWS

# What a workbook's cell was before it became text, where that is a sign of damage.
CellMark = Literal["date", "time", "error", "formula"]
RowAndColumn = tuple[int, int]

_INVISIBLE = re.compile("[\u200b\u2060\ufeff\xad]")
_FIXED_SPACE = re.compile("[\xa0\u2007\u202f]")
# The ways to make a spreadsheet keep text as text.
_GUARDED = re.compile(
    r"""
        ="(?P<in_formula>[^"]*)"                                # ="0101"
      | '(?P<after_apostrophe>[0-9][^\s']*|[-+=@＝＋－＠].*)    # '0101 and '=x
    """,
    re.VERBOSE | re.DOTALL,
)


class PrintedLook(NamedTuple):
    """What a table in a rule document has besides its cells."""

    places: Mapping[int, Source]  # of each row, by its number in `lines`
    groups: Sequence[str]  # for each column, the upper heading that it shares with its neighbours, if any


@dataclass(frozen=True, eq=False)
class TableSheet:
    """The rows of a table that hold anything. Its methods count rows and columns from 0."""

    file: str
    rows: list[list[str]]  # cells are stripped
    lines: list[int]  # where each row starts in the file, or its number in a workbook
    name: str | None = None  # of a workbook's sheet
    marks: Mapping[RowAndColumn, CellMark] = field(default_factory=dict)  # by line and column
    separator: str | None = None  # of a text file
    locator: CellLocator | None = None  # of a text file
    left: int = 0  # how many empty columns have been cut off
    look: SheetLook = field(default_factory=SheetLook)  # of a workbook's sheet
    printed: PrintedLook | None = None  # of a document's table, whose title is `name`

    @property
    def width(self) -> int:
        """The number of cells in the longest row."""
        return max(map(len, self.rows), default=0)

    def at(self, row: int, column: int | None = None) -> Source:
        """Where a row or a cell stands. A cell of a text file has its span."""
        line = self.lines[row]
        if self.printed:
            return self.printed.places[line]
        if self.name is not None:
            cells = f"{line}:{line}" if column is None else f"{spell_column(self.left + column)}{line}"
            return Source(self.file, line, f"{self.name}!{cells}")
        if self.locator is None or column is None:
            return Source(self.file, line)
        return Source(self.file, line, None, self.locator.find_span(line, self.left + column))

    def get_cell(self, row: int, column: int) -> str:
        """A cell's text, which is empty beyond the end of a short row."""
        cells = self.rows[row]
        return cells[column] if column < len(cells) else ""

    def get_mark(self, row: int, column: int) -> CellMark | None:
        """What a workbook's cell was before it became text, or None if it was plain text or a number."""
        return self.marks.get((self.lines[row], self.left + column))

    def locate_cell(self, row: int, column: int) -> RowAndColumn:
        """Where a cell of a workbook lies, counted from A1 as its `look` counts."""
        return self.lines[row] - 1, self.left + column

    def get_stored(self, row: int, column: int) -> str:
        """A cell's text, but a workbook's number without its format."""
        return self.look.numbers.get(self.locate_cell(row, column)) or self.get_cell(row, column)

    def select_rows(self, rows: Iterable[int]) -> "TableSheet":
        """The same sheet with only these rows."""
        kept = list(rows)
        return replace(self, rows=[self.rows[i] for i in kept], lines=[self.lines[i] for i in kept])

    def drop_empty_rows(self) -> "TableSheet":
        return self.select_rows(i for i, row in enumerate(self.rows) if any(row))

    def crop(self) -> "TableSheet":
        """The same sheet as a rectangle, without a title above it or empty columns beside it."""
        filled = [list_filled_columns(row) for row in self.rows]
        top = _count_title_rows(filled)
        used_columns = set(chain.from_iterable(filled[top:]))
        left, right = min(used_columns, default=0), max(used_columns, default=-1) + 1
        rows = []
        for row in self.rows[top:]:
            padded = row + [""] * (right - len(row))
            rows.append(padded[left:right])
        return replace(self, rows=rows, lines=self.lines[top:], left=self.left + left)


def list_filled_columns(row: Iterable[str]) -> list[int]:
    return [column for column, cell in enumerate(row) if cell]


def count_filled(row: list[str]) -> int:
    return len(row) - row.count("")


def _count_title_rows(filled: list[list[int]]) -> int:
    """How many rows at the top have only one cell. `filled` has the filled columns of each row."""
    for i, columns in enumerate(filled):
        if len(columns) > 1:
            # A lone cell over the second of two columns is no title, but a header whose first cell is blank.
            is_under_headings = i > 0 and filled[i - 1] == columns[1:]
            return i - 1 if is_under_headings else i
    return 0


def spell_column(index: int) -> str:
    """A column's letters, as a spreadsheet shows them: 0 is A, and 26 is AA."""
    rounds, last = divmod(index, len(ascii_uppercase))
    if rounds == 0:
        return ascii_uppercase[last]
    return spell_column(rounds - 1) + ascii_uppercase[last]


def parse_column(letters: str) -> int:
    """The index of the column with these letters: A is 0, and AA is 26."""
    number = 0
    for letter in letters.upper():
        number = number * len(ascii_uppercase) + ord(letter) - ord("A") + 1
    return number - 1


def enforce_size(rows: int, columns: int, at: Source) -> None:
    """Raise FindingError if a table of this size has more rows or cells than the limits allow."""
    ROWS.enforce(rows, at)
    CELLS.enforce(rows * columns, at)


def enforce_text(rows: Iterable[Iterable[str]], at: Source) -> None:
    """Limit the text of all cells, for a file that stores a text once and shows it in any number of them."""
    CELL_TEXT.enforce(sum(map(len, chain.from_iterable(rows))), at)


def remove_invisible(text: str) -> str:
    """The text without the characters that come along unseen from web pages and word processors."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _FIXED_SPACE.sub(" ", _INVISIBLE.sub("", text)))


def remove_guard(cell: str) -> str:
    """The cell without the apostrophe or the formula that kept a spreadsheet from changing it."""
    guarded = cell.startswith(("=", "'")) and _GUARDED.fullmatch(cell)
    if not guarded:
        return cell
    return (guarded["in_formula"] or guarded["after_apostrophe"] or "").strip()


def clean_cell(cell: str) -> str:
    """The text that a cell was meant to hold."""
    return remove_guard(remove_invisible(cell).replace("\r\n", "\n").strip())
