"""A table's rows as a sheet, like that of a workbook."""

from collections.abc import Sequence
from itertools import pairwise

from hexwright.documents.lines import TextLine
from hexwright.documents.tables.rows import PrintedRow
from hexwright.findings import Source
from hexwright.formats.tables.sheet import PrintedLook, TableSheet, enforce_text


def make_sheet(file: str, name: str, rows: Sequence[PrintedRow], groups: Sequence[str] = ()) -> TableSheet:
    """The sheet of these rows, of which the first is the header. Empty columns are left out."""
    places = [locate_line(file, row.line) for row in rows]
    enforce_text((row.cells for row in rows), places[0])
    used = [any(column) for column in zip(*(row.cells for row in rows), strict=True)]
    cells = [[cell for cell, is_used in zip(row.cells, used, strict=True) if is_used] for row in rows]
    groups = [group for group, is_used in zip(groups or [""] * len(used), used, strict=True) if is_used]
    numbers = [place.line or 0 for place in places]
    # A PDF has no numbered lines, and a web page may have a whole table on one.
    if not all(before < after for before, after in pairwise([0, *numbers])):
        numbers = list(range(1, len(rows) + 1))
    look = PrintedLook(dict(zip(numbers, places, strict=True)), groups)
    return TableSheet(file, cells, numbers, name, printed=look)


def locate_line(file: str, line: TextLine) -> Source:
    return Source(file, line.line, line.where)
