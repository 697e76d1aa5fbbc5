"""CSV and its relatives."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from hexwright.findings import Finding, FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.formats.tables.cell_spans import CellLocator
from hexwright.formats.tables.sheet import TableSheet, enforce_size, remove_guard, remove_invisible
from hexwright.limits import CELLS, ROWS

_SEPARATORS = ",;\t|"
# Enough of a file to reach its header past any title, and little enough to read once for each separator.
_SAMPLE_CHARACTERS, _SAMPLE_ROWS, _SAMPLE_COLUMNS = 20_000, 60, 200

# Excel's first line `sep=;`.
_DECLARATION = re.compile(r'\s*"?sep=(?P<separator>.)"?[,;\t ]*(?=\n|$)', re.IGNORECASE)
_CODE_FENCE = "```"
_QUOTE_HINT = 'close the quote; to keep one in a cell, put quotes round the cell and double it: "8"" gun"'


class _SeparatorScore(NamedTuple):
    """How well a separator cuts a file up. The earlier fields count for more."""

    headings: int  # the most that it brings out in one row
    even_rows: int  # how many rows it cuts into the same number of cells
    is_rare_in_cells: bool  # a semicolon or a tab, which settles a tie with the comma


def read_delimited(written: str, name: str, is_heading: Callable[[str], bool]) -> TableSheet:
    """The rows of a CSV text that hold anything, cut at the separator that it declares or seems to use.

    `is_heading` tells a known column name, and the separator that brings out the most of those wins.
    """
    content = remove_invisible(written)
    declaration = _DECLARATION.match(content)
    if declaration and declaration["separator"] not in '" ':
        separator = declaration["separator"]
        # Its line stays, so that the rows keep their numbers.
        content = "\n" * declaration.group().count("\n") + content[declaration.end() :]
    else:
        sample = content[:_SAMPLE_CHARACTERS]
        separator = max(_SEPARATORS, key=lambda mark: _score_separator(mark, sample, is_heading))
    # A spreadsheet may write a million rows of bare separators below the data.
    content = content.rstrip(f"{separator} \n")
    ROWS.enforce(content.count("\n"), Source(name))
    CELLS.enforce(content.count(separator), Source(name))
    rows, lines = _parse_rows(_remove_padding(content, separator), name, separator)
    enforce_size(len(rows), max(map(len, rows), default=0), Source(name))
    # Most files have no cell that is guarded as text, as '0101 is, and are spared this pass.
    if "'" in content or '="' in content:
        rows = [list(map(remove_guard, row)) for row in rows]
    sheet = TableSheet(name, rows, lines, separator=separator, locator=CellLocator(written, separator))
    if _CODE_FENCE not in content and all(map(any, rows)):
        return sheet
    return sheet.select_rows(
        i for i, row in enumerate(rows) if any(row) and not row[0].startswith(_CODE_FENCE)
    )


def _score_separator(separator: str, sample: str, is_heading: Callable[[str], bool]) -> _SeparatorScore:
    reader = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
    try:
        rows = list(islice(reader, _SAMPLE_ROWS))
    except csv.Error:
        rows = []
    headings = max((sum(map(is_heading, row[:_SAMPLE_COLUMNS])) for row in rows), default=0)
    rows_by_length = Counter(len(row) for row in rows if len(row) > 1)
    even_rows = max(rows_by_length.values(), default=0)
    # A bar also parts the values within a cell, so it counts only if it cuts every row alike.
    if separator == "|" and even_rows < len(rows):
        even_rows = 0
    # Commas in every row beside semicolons are decimal commas.
    return _SeparatorScore(headings, even_rows, is_rare_in_cells=even_rows > 0 and separator in ";\t")


def _remove_padding(content: str, separator: str) -> str:
    """The text without spaces after closing quotes, which are harmless but stop a strict reader."""
    if '" ' not in content:
        return content
    mark = re.escape(separator)
    quoted_cell = rf'(?P<quoted> *+"(?:[^"]++|"")*+") *(?=[{mark}\n]|\Z)'
    plain_cell = rf"(?P<plain>[^{mark}\n]+)"
    return re.sub(f"{quoted_cell}|{plain_cell}", r"\g<quoted>\g<plain>", content)


def _parse_rows(content: str, name: str, separator: str) -> tuple[list[list[str]], list[int]]:
    """The rows, and the line on which each starts. Raises FindingError for a misplaced quote."""
    reader = csv.reader(io.StringIO(content), delimiter=separator, skipinitialspace=True, strict=True)
    rows: list[list[str]] = []
    lines = []
    line = 1
    try:
        for cells in reader:
            spans_lines = reader.line_num > line
            if spans_lines and rows and _swallows_rows(cells, separator):
                raise FindingError(
                    malformed_file(
                        "a quote opens here and runs on to line {last_line}, over what look like rows",
                        Source(name, line),
                        hint=_QUOTE_HINT,
                        last_line=reader.line_num,
                    )
                )
            if cells:
                rows.append(list(map(str.strip, cells)))
                lines.append(line)
            line = reader.line_num + 1
    except csv.Error as error:
        raise FindingError(_explain_error(error, Source(name, line), reader.line_num)) from None
    return rows, lines


def _explain_error(error: csv.Error, at: Source, stopped_line: int) -> Finding:
    """The finding for an error in the row that starts at `at`, which was read as far as `stopped_line`."""
    # The csv module has one class for all its errors, so only their wording tells them apart.
    is_cell_too_long = "limit" in str(error)
    ends_within_quote = "end of data" in str(error)
    if is_cell_too_long:
        return malformed_file(
            "a cell has more than {limit:,} characters, or a quote is not closed",
            at,
            hint=_QUOTE_HINT,
            limit=csv.field_size_limit(),
        )
    # An open quote runs on over the lines, until the opening quote of a later cell seems to close it.
    if ends_within_quote or stopped_line != at.line:
        return malformed_file("a quote is not closed", at, hint=_QUOTE_HINT)
    return malformed_file("text follows a closing quote", at, hint=_QUOTE_HINT)


def _swallows_rows(cells: list[str], separator: str) -> bool:
    """Whether two stray quotes seem to have made one cell of all the rows between them."""
    # Prose has a space after its commas, and rows do not.
    bare_separator = re.compile(rf"{re.escape(separator)}(?! )")
    separators_in_a_row = max(1, len(cells) - 1)
    for cell in cells:
        line_ends = cell.count("\n")
        if line_ends and len(bare_separator.findall(cell)) >= separators_in_a_row * line_ends:
            return True
    return False
