"""Cells and rows of a CSV text, changed in place."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from hexwright.files.spreadsheets import disarm_formula
from hexwright.formats.editing import CannotEditError
from hexwright.formats.tables.cell_spans import PADDING

_QUOTED = f'[{PADDING}]*+"(?:[^"]++|"")*+"[{PADDING}]*+'
# The two ways to keep a spreadsheet from taking 0101 for 101.
_GUARDS = {'="': '="{}"', "'": "'{}"}
_GUARDABLE = re.compile(r"[0-9][0-9.]*")


@dataclass
class _WrittenRow:
    cells: list[str]  # as written, with their quotes and padding
    is_removed: bool = False
    added_below: list[list[str]] = field(default_factory=list)


class EditableTable:
    """A row is named by the line on which it starts in `content`, as findings name it, whatever is changed.

    Columns count from 0, from the start of the line. New cells are quoted and spaced as the header's are."""

    def __init__(self, content: str, separator: str, header_line: int) -> None:
        self._separator = separator
        self._rows = _split_rows(content, separator)
        self._header = self._find_row(header_line).cells

    def set_cell(self, line: int, column: int, value: str) -> None:
        self._put_cell(self._find_row(line).cells, column, value)

    def count_filled(self, line: int) -> int:
        return sum(1 for cell in self._find_row(line).cells if cell.strip(PADDING + '"'))

    def copy_row(self, line: int, changes: Mapping[int, str]) -> None:
        """Add a row below this one, that is written as it is but for the values of some columns."""
        row = self._find_row(line)
        cells = list(row.cells)
        for column, value in changes.items():
            self._put_cell(cells, column, value)
        row.added_below.append(cells)

    def remove_row(self, line: int) -> None:
        self._find_row(line).is_removed = True

    def add_row(self, values: Sequence[str], below_line: int) -> None:
        """Add a row below the one that starts on that line, and below any already added there."""
        padded = [*values, *[""] * (len(self._header) - len(values))]
        cells = [self._write_cell(value, self._get_heading(column)) for column, value in enumerate(padded)]
        self._find_row(below_line).added_below.append(cells)

    def add_column(self, heading: str) -> int:
        """Add a heading to the right of all that is written, and give its column. No other row changes."""
        column = 0
        for row in self._rows.values():
            for cells in (row.cells, *row.added_below):
                filled = [place for place, cell in enumerate(cells, 1) if cell.strip(PADDING + '"')]
                column = max([column, *filled])
        written = self._write_cell(heading, self._get_heading(column - 1))
        self._header += [""] * (column + 1 - len(self._header))
        self._header[column] = written
        return column

    def render(self) -> str:
        lines = []
        for row in self._rows.values():
            if not row.is_removed:
                lines.append(self._separator.join(row.cells))
            lines += map(self._separator.join, row.added_below)
        return "\n".join(lines)

    def _find_row(self, line: int) -> _WrittenRow:
        if line not in self._rows:
            raise CannotEditError(f"no row starts on line {line}")
        return self._rows[line]

    def _put_cell(self, cells: list[str], column: int, value: str) -> None:
        if column >= len(cells) and not value:
            return
        cells += [""] * (column + 1 - len(cells))
        written = cells[column]
        cells[column] = self._write_cell(value, written if written.strip() else self._get_heading(column))

    def _get_heading(self, column: int) -> str:
        return self._header[min(column, len(self._header) - 1)]

    def _write_cell(self, value: str, like: str) -> str:
        """The value as a cell, with the quotes, the guard and the leading space that `like` has."""
        if not value:
            return ""
        bare = like.lstrip(" ")
        padding = like.removesuffix(bare)
        for start, guarded in _GUARDS.items():
            if bare.startswith(start) and _GUARDABLE.fullmatch(value):
                return padding + guarded.format(value)
        text = str(disarm_formula(value))
        # Another separator could make a narrow table seem to be cut at that.
        if bare.startswith('"') or any(mark in text for mark in f'{self._separator}",;\t\n'):
            text = '"' + text.replace('"', '""') + '"'
        return padding + text


def _split_rows(content: str, separator: str) -> dict[int, _WrittenRow]:
    """Every row, empty ones too, by the line on which it starts."""
    mark = re.escape(separator)
    cell_pattern = re.compile(rf"(?P<cell>{_QUOTED}|[^{mark}\n]*+)(?P<end>[{mark}\n]|\Z)")
    rows = {}
    line = 1
    cells: list[str] = []
    for match in cell_pattern.finditer(content):
        cells.append(match["cell"])
        if match["end"] == separator:
            continue
        rows[line] = _WrittenRow(cells)
        if not match["end"]:
            break
        line += 1 + "".join(cells).count("\n")
        cells = []
    return rows
