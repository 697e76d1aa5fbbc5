"""CSV and its relatives."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable
from itertools import islice

from hexwright.findings import FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.formats.tables.sheet import Sheet, enforce_size, unguarded, visible
from hexwright.limits import CELLS, ROWS

SEPARATORS = ",;\t|"

_DECLARED = re.compile(r'\s*"?sep=(.)"?[,;\t ]*(?=\n|$)', re.IGNORECASE)
_QUOTE_HINT = 'close the quote; to keep one in a cell, put quotes round the cell and double it: "8"" gun"'


def read_delimited(content: str, name: str, is_heading: Callable[[str], bool]) -> Sheet:
    """`is_heading` helps to tell the separator from a mark that is merely common in the cells."""
    content = visible(content)
    declared = _DECLARED.match(content)
    if declared and declared[1] not in '" ':
        separator = declared[1]
        content = "\n" * declared[0].count("\n") + content[declared.end() :]
    else:
        separator = max(SEPARATORS, key=lambda s: _fit(content[:20_000], s, is_heading))
    # A spreadsheet may write a million rows of bare separators below the data.
    content = content.rstrip(f"{separator} \n")
    ROWS.enforce(content.count("\n"), Source(name))
    CELLS.enforce(content.count(separator), Source(name))
    if '" ' in content:
        content = _without_padding(content, separator)
    rows, lines = _parse(content, name, separator)
    enforce_size(len(rows), max(map(len, rows), default=0), Source(name))
    if "'" in content or '="' in content:
        rows = [list(map(unguarded, row)) for row in rows]
    sheet = Sheet(name, rows, lines, separator=separator)
    return sheet.only(i for i, row in enumerate(rows) if any(row) and not row[0].startswith("```"))


def _fit(sample: str, separator: str, is_heading: Callable[[str], bool]) -> tuple[int, int, bool]:
    """How many headings a separator brings out, and how many rows it cuts into the same number of cells."""
    try:
        rows = list(islice(csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True), 60))
    except csv.Error:
        rows = []
    headings = max((sum(map(is_heading, row[:200])) for row in rows), default=0)
    even = max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)
    # A bar also parts the values within a cell. Commas in every row beside semicolons are decimal commas.
    return headings, even if separator != "|" or even == len(rows) else 0, even > 0 and separator in ";\t"


def _without_padding(content: str, separator: str) -> str:
    """Spaces after a closing quote are harmless, but stop a strict reader."""
    mark = re.escape(separator)
    cell = re.compile(rf'( *+"(?:[^"]++|"")*+") *(?=[{mark}\n]|\Z)|([^{mark}\n]+)')
    return cell.sub(r"\1\2", content)


def _parse(content: str, name: str, separator: str) -> tuple[list[list[str]], list[int]]:
    reader = csv.reader(io.StringIO(content), delimiter=separator, skipinitialspace=True, strict=True)
    rows: list[list[str]] = []
    lines = []
    line = 1
    try:
        for cells in reader:
            if reader.line_num > line and rows and _swallows_rows(cells, separator):
                message = (
                    f"a quote opens here and runs on to line {reader.line_num}, over what look like rows"
                )
                raise FindingError(malformed_file(message, Source(name, line), hint=_QUOTE_HINT))
            if cells:
                rows.append(list(map(str.strip, cells)))
                lines.append(line)
            line = reader.line_num + 1
    except csv.Error as error:
        message = "text follows a closing quote" if reader.line_num == line else "a quote is not closed"
        if "limit" in str(error):
            message = f"a cell has more than {csv.field_size_limit():,} characters, or a quote is not closed"
        elif "end of data" in str(error):
            message = "a quote is not closed"
        raise FindingError(malformed_file(message, Source(name, line), hint=_QUOTE_HINT)) from None
    return rows, lines


def _swallows_rows(cells: list[str], separator: str) -> bool:
    """Two stray quotes make one cell of all between them. Prose has a space after its commas; rows do not."""
    bare = re.compile(rf"{re.escape(separator)}(?! )")
    return any(
        "\n" in cell and len(bare.findall(cell)) >= max(1, len(cells) - 1) * cell.count("\n")
        for cell in cells
    )
