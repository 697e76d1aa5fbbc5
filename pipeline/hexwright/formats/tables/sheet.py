"""A table as cells of text, whatever file it came from."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Literal, NamedTuple

from hexwright.findings import Source
from hexwright.limits import CELL_TEXT, CELLS, ROWS

# What a workbook's cell was before it became text, where that is a sign of damage.
Mark = Literal["date", "time", "error", "formula"]
Position = tuple[int, int]  # row and column, from 0

_INVISIBLE = re.compile("[\u200b\u2060\ufeff\xad]")
_FIXED_SPACE = re.compile("[\xa0\u2007\u202f]")
# The ways to make a spreadsheet keep text as text: ="0101", '0101 and '=x.
_GUARDED = re.compile(r"""="([^"]*)"|'([0-9][^\s']*|[-+=@＝＋－＠].*)""", re.DOTALL)


@dataclass(frozen=True, eq=False)
class Sheet:
    file: str
    rows: list[list[str]]  # none is empty, and cells are stripped
    lines: list[int]  # where each row starts in the file, or its number in a workbook
    name: str | None = None  # of a workbook's sheet
    marks: Mapping[Position, Mark] = field(default_factory=dict)  # by line and column
    separator: str | None = None  # of a text file
    left: int = 0  # how many empty columns have been cut off

    def at(self, row: int, column: int | None = None) -> Source:
        line = self.lines[row]
        if self.name is None:
            return Source(self.file, line)
        cell = f"{line}:{line}" if column is None else f"{column_letters(self.left + column)}{line}"
        return Source(self.file, line, f"{self.name}!{cell}")

    def mark(self, row: int, column: int) -> Mark | None:
        return self.marks.get((self.lines[row], self.left + column))

    def only(self, rows: Iterable[int]) -> "Sheet":
        kept = list(rows)
        return replace(self, rows=[self.rows[i] for i in kept], lines=[self.lines[i] for i in kept])

    def cropped(self) -> "Sheet":
        """A rectangle, without a title above it or empty columns beside it."""
        filled = [[i for i, cell in enumerate(row) if cell] for row in self.rows]
        top = next((i for i, columns in enumerate(filled) if len(columns) > 1), 0)
        # The headings of two columns, the first of them blank, are no title.
        if top and filled[top - 1] == filled[top][1:]:
            top -= 1
        left = min((columns[0] for columns in filled[top:]), default=0)
        right = max((columns[-1] + 1 for columns in filled[top:]), default=0)
        rows = [(row + [""] * (right - len(row)))[left:right] for row in self.rows[top:]]
        return replace(self, rows=rows, lines=self.lines[top:], left=self.left + left)


class Cells(NamedTuple):
    """One sheet as a workbook stores it."""

    rows: list[list[str]]  # from A1, empty ones too
    marks: dict[Position, Mark]
    merged: list[tuple[Position, Position]]  # first and last


def column_letters(index: int) -> str:
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def column_index(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**i for i, letter in enumerate(reversed(letters.upper()))) - 1


def enforce_size(rows: int, columns: int, at: Source) -> None:
    ROWS.enforce(rows, at)
    CELLS.enforce(rows * columns, at)


def enforce_text(rows: Iterable[Iterable[str]], at: Source) -> None:
    """Where a file stores a text once and can show it in any number of cells."""
    CELL_TEXT.enforce(sum(map(len, chain.from_iterable(rows))), at)


def visible(text: str) -> str:
    """Without the characters that come along unseen from web pages and word processors."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _FIXED_SPACE.sub(" ", _INVISIBLE.sub("", text)))


def unguarded(cell: str) -> str:
    found = cell.startswith(("=", "'")) and _GUARDED.fullmatch(cell)
    return (found[1] or found[2] or "").strip() if found else cell


def clean(cell: str) -> str:
    return unguarded(visible(cell).replace("\r\n", "\n").strip())
