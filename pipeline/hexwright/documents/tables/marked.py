"""The tables that a file marks as such: by its markup, by ruled lines, or by bars between the cells."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from hexwright.documents.lines import TextLine
from hexwright.documents.tables.rows import PrintedRow, RowRun, goes_on_from, join_wrapped
from hexwright.findings import Source
from hexwright.formats.tables.sheet import enforce_size

# A typed table with this many rules in it has one between all its rows, and not only under its header.
_FEWEST_RULES = 2


def find_marked_runs(lines: Sequence[TextLine], typed: Sequence[str], file: str) -> Iterator[RowRun]:
    """The rows of each. `typed` has the lines of a text file as they were typed."""
    for number, group in groupby(range(len(lines)), lambda index: lines[index].table):
        indexes = list(group)
        if number:
            yield from _read_marked(lines, indexes, file)
        else:
            for barred in _group_barred_lines(lines, indexes, typed):
                yield from _read_barred(lines, barred, file)


def _read_marked(lines: Sequence[TextLine], indexes: list[int], file: str) -> Iterator[RowRun]:
    """One table, less the captions and notes that have rows of their own at its top and its foot."""
    wide = [index for index in indexes if len(lines[index].spread) > 1]
    # A row whose cells are too long has not been made one line. Where most are, the table lays out the page.
    if 2 * sum(bool(lines[index].cells) for index in wide) > len(wide):
        start, end = min(wide), max(wide) + 1
        rows = [PrintedRow(list(line.spread), line) for line in lines[start:end] if line.spread]
        if rows := _pad(rows, file):
            yield RowRun(rows, start, end, is_sure=len(rows) > 1)


def _group_barred_lines(
    lines: Sequence[TextLine], indexes: list[int], typed: Sequence[str]
) -> list[list[int]]:
    groups: list[list[int]] = []
    for index in indexes:
        line = lines[index]
        if not line.cells or (line.layout and "|" not in (word.text for word in line.layout.words)):
            continue
        follows_blank_line = bool(typed and line.gap and not typed[(line.line or 0) - 2].strip())
        if groups and groups[-1][-1] == index - 1 and not follows_blank_line:
            groups[-1].append(index)
        else:
            groups.append([index])
    return groups


def _read_barred(lines: Sequence[TextLine], indexes: list[int], file: str) -> Iterator[RowRun]:
    printed = _pad([PrintedRow(list(lines[index].cells), lines[index]) for index in indexes], file)
    has_rules = sum(row.line.gap for row in printed[1:]) >= _FEWEST_RULES
    rows: list[PrintedRow] = []
    for row in printed:
        if has_rules:
            is_wrapped = not row.line.gap and not all(row.cells)
        else:
            is_wrapped = len(rows) > 1 and not row.cells[0] and goes_on_from(rows[-1].cells, row.cells)
        if rows and is_wrapped:
            rows[-1] = rows[-1]._replace(cells=join_wrapped(rows[-1].cells, row.cells))
        else:
            rows.append(row)
    if rows:
        yield RowRun(rows, min(indexes), max(indexes) + 1, is_sure=len(rows) > 1, blanks_may_span=True)


def _pad(rows: list[PrintedRow], file: str) -> list[PrintedRow]:
    """The rows that hold anything, made as wide as each other. None if that is only one column."""
    rows = [row for row in rows if any(row.cells)]
    width = max((len(row.cells) for row in rows), default=0)
    if width < 2:
        return []
    enforce_size(len(rows), width, Source(file, rows[0].line.line, rows[0].line.where))
    return [row._replace(cells=row.cells + [""] * (width - len(row.cells))) for row in rows]
