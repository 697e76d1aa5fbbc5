"""Where a cell's characters stand in a CSV file. Few cells are ever asked for, so each is found on demand."""

import functools
import re
from itertools import accumulate

from hexwright.findings import Span

# What the reader takes for a space, or for nothing.
PADDING = " \xa0\u2007\u202f\u200b\u2060\ufeff\xad"


class CellLocator:
    """Finds cells in the text of a file as it was written."""

    def __init__(self, content: str, separator: str) -> None:
        self._content = content
        self._separator = separator

    def find_span(self, line: int, column: int) -> Span | None:
        """The span of a cell of the row that starts on `line`, inside its quotes and the spaces round it.

        None if the row ends before that cell.
        """
        row_start = self._line_starts[line - 1]
        cell = _compile_cell_pattern(self._separator, column).match(self._content, row_start)
        if cell is None:
            return None
        group = "plain" if cell["quoted"] is None else "quoted"
        from_first_character = cell[group].lstrip()
        start = cell.end(group) - len(from_first_character)
        end = start + len(from_first_character.rstrip())
        if self._content.find("\n", row_start, end) < 0:
            return Span(line, start - row_start + 1, line, end - row_start + 1)
        return Span(*self._find_place(start, line), *self._find_place(end, line))

    @functools.cached_property
    def _line_starts(self) -> list[int]:
        return list(accumulate((len(line) + 1 for line in self._content.split("\n")), initial=0))

    def _find_place(self, offset: int, row_line: int) -> tuple[int, int]:
        """The line and the column of a character in a row that runs over several lines."""
        line = row_line + self._content.count("\n", self._line_starts[row_line - 1], offset)
        return line, offset - self._line_starts[line - 1] + 1


@functools.lru_cache
def _compile_cell_pattern(separator: str, column: int) -> re.Pattern[str]:
    """A pattern that passes over `column` cells of a row, and has the next as `quoted` or as `plain`."""
    mark = re.escape(separator)
    padding = f"[{PADDING}]*+"
    quoted = '(?:[^"]++|"")*+'
    plain = rf"[^{mark}\n]*+"
    earlier_cell = f'(?>{padding}"{quoted}"{padding}|{plain}){mark}'
    return re.compile(f'(?:{earlier_cell}){{{column}}}{padding}(?:"(?P<quoted>{quoted})"|(?P<plain>{plain}))')
