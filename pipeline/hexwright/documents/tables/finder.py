"""The tables among a document's lines, each whole and with its header."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hexwright.documents.lines import LineLayout, TextLine
from hexwright.documents.tables.aligned import find_aligned_runs
from hexwright.documents.tables.headers import read_header
from hexwright.documents.tables.marked import find_marked_runs
from hexwright.documents.tables.rows import CONTINUED, PrintedRow, RowRun, has_digit, join_wrapped
from hexwright.documents.tables.stripes import make_stripes

# Between the parts of a table there may be "continued" at the foot of one page and at the top of the next.
_MOST_LINES_BETWEEN = 2


class PrintedTable(NamedTuple):
    rows: list[PrintedRow]  # the header first
    groups: list[str]  # for each column, the heading that it shares with its neighbours, if any
    caption: TextLine | None  # in a row of its own at the top
    start: int  # among the document's lines
    end: int


def find_tables(
    lines: Sequence[TextLine], layouts: Sequence[LineLayout | None], typed: Sequence[str], file: str
) -> Iterator[PrintedTable]:
    """The tables in order. `layouts` has one for each line, and `typed` the lines of a text file."""
    runs = list(find_marked_runs(lines, typed, file))
    free_layouts = list(layouts)
    for run in runs:
        free_layouts[run.start : run.end] = [None] * (run.end - run.start)
    runs += find_aligned_runs(make_stripes(lines, free_layouts))
    for run in _join_parts(sorted(runs, key=lambda run: run.start), lines):
        caption = None
        while len(run.rows) > 2 and run.rows[0].is_banner and (run.width > 2 or run.blanks_may_span):
            caption = caption or _make_caption(run.rows[0])
            run.rows.pop(0)
            run.header_rows = max(0, run.header_rows - 1)
        header = read_header(run)
        repeats = [row.cells for row in run.rows[: header.depth]]
        body = [row for row in run.rows[header.depth :] if row.cells not in repeats]
        if body:
            yield PrintedTable([header.row, *body], header.groups, caption, run.start, run.end)


def _make_caption(row: PrintedRow) -> TextLine:
    return TextLine(row.cells[0], row.line.line, row.line.where, bold=True)


def _join_parts(runs: list[RowRun], lines: Sequence[TextLine]) -> list[RowRun]:
    """The runs that are tables, each with the parts of it that follow a break."""
    tables: list[RowRun] = []
    for run in runs:
        if tables and _is_rest(tables[-1], run, lines):
            table = tables[-1]
            rows = list(run.rows)
            if _is_cut_row(table.rows[-1], rows[0]):
                last = table.rows.pop()
                rows[0] = last._replace(cells=join_wrapped(last.cells, rows[0].cells))
            table.rows += rows
            table.end = run.end
            table.is_sure = table.is_sure or run.is_sure
        else:
            tables.append(run)
    return [table for table in tables if table.is_sure]


def _is_rest(table: RowRun, run: RowRun, lines: Sequence[TextLine]) -> bool:
    between = lines[table.end : run.start]
    if run.width != table.width or len(between) > _MOST_LINES_BETWEEN:
        return False
    if not all(
        CONTINUED.search(line.text) or not any(map(str.isalpha, line.text)) or _is_page_mark(line)
        for line in between
    ):
        return False
    first, last = run.rows[0], table.rows[-1]
    if first.cells == table.rows[0].cells:
        return True
    is_broken = bool(between) or first.line.page is not None
    # A header has words where the rows have figures.
    is_header = any(
        has_digit(above) and below[:3].isalpha() and len(below) > 2
        for above, below in zip(last.cells, first.cells, strict=True)
    )
    return is_broken and not is_header and (table.is_sure or first.line.page != last.line.page)


def _is_page_mark(line: TextLine) -> bool:
    """Whether it is what a converter leaves of a page's end, such as `<!- page 98 ->`."""
    return "".join(filter(str.isalpha, line.text)).lower() == "page"


def _is_cut_row(last: PrintedRow, first: PrintedRow) -> bool:
    """Whether the end of a page has cut a row in two."""
    return last.line.page != first.line.page and not first.cells[0] and sum(map(bool, first.cells)) == 1
