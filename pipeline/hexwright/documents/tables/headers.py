"""A header of several rows, made into one."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from hexwright.documents.tables.rows import PrintedRow, RowRun, has_digit, join_wrapped_text

_DEEPEST_HEADER = 4


class PrintedHeader(NamedTuple):
    row: PrintedRow
    groups: list[str]  # for each column, the heading that it shares with its neighbours, if any
    depth: int  # how many of the table's rows it took


def read_header(run: RowRun) -> PrintedHeader:
    """The header. A column under a shared heading has that in its name only if its own is not enough."""
    depth = run.header_rows or _count_header_rows(run.rows)
    *uppers, lowest = run.rows[:depth]
    headings, groups = list(lowest.cells), [""] * run.width
    for upper in reversed(uppers):
        cells = _spread_over_blanks(upper.cells, headings) if run.blanks_may_span else upper.cells
        for place, cell in enumerate(cells):
            is_shared = cell in cells[max(0, place - 1) : place] + cells[place + 1 : place + 2]
            if cell == headings[place] or not cell:
                continue
            if headings[place] and (is_shared or groups[place] or (place and has_digit(headings[place]))):
                groups[place] = cell if cell == groups[place] else f"{cell} {groups[place]}".strip()
            else:
                headings[place] = join_wrapped_text(cell, headings[place])
    names = []
    for heading, group in zip(headings, groups, strict=True):
        names.append(f"{group} {heading}".strip() if headings.count(heading) > 1 else heading)
    return PrintedHeader(PrintedRow(names, lowest.line), groups, depth)


def _count_header_rows(rows: Sequence[PrintedRow]) -> int:
    depth, headings = 1, rows[0].cells
    while depth < min(_DEEPEST_HEADER, len(rows) - 1):
        lower = rows[depth].cells
        if not _heads(headings, lower, rows[depth + 1].cells):
            break
        headings = [below or above for above, below in zip(headings, lower, strict=True)]
        depth += 1
    return depth


def _heads(upper: list[str], lower: list[str], third: list[str]) -> bool:
    """Whether the second of three rows is a header too."""
    if not all(any(map(str.isalpha, cell)) for cell in upper[1:] if cell):
        return False
    is_lower_wordy = not any(map(has_digit, lower))
    has_open_corner = not upper[0] or not lower[0] or upper[0] == lower[0]
    has_wide_cell = any(left == right for left, right in pairwise(upper)) or not all(upper[1:])
    if has_wide_cell:
        is_corner_wordy = not has_digit(lower[0]) and has_digit(third[0]) and not third[0][-1].isalpha()
        return has_open_corner or is_corner_wordy or (is_lower_wordy and all(map(has_digit, third[1:])))
    return has_open_corner and is_lower_wordy and all(lower[1:]) and any(map(has_digit, third[1:]))


def _spread_over_blanks(cells: list[str], below: list[str]) -> list[str]:
    """The upper headings, each also in the blank cells after it that have a heading below."""
    spread = list(cells)
    for place in range(2, len(cells)):
        if not spread[place] and below[place]:
            spread[place] = spread[place - 1]
    return spread
