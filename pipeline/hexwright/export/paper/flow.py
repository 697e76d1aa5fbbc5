"""Headings, text and tables, one below another over as many pages as they need."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from hexwright.art.colors import RGB
from hexwright.export.paper.pages import Paper, PrintPage
from hexwright.export.paper.pen import PagePen, PaperBox, TextStyle

# In millimetres.
_TITLE, _HEADING = TextStyle(cap=4.5, bold=True), TextStyle(cap=3, bold=True)
_BODY, _LABEL = TextStyle(cap=2.25), TextStyle(cap=2.25, bold=True)
_LEADING = 1.8  # in multiples of a capital's height
_PAD_ACROSS, _PAD_DOWN, _GAP = 1.8, 0.8, 5
# A column of longer cells wraps, but is not made narrower than this.
_NARROWEST_WRAPPED = 28
# A heading with less room below it goes on the next page.
_LEAST_BELOW_HEADING = 25
# Pale, to spare ink.
_HEADER_GROUND, _STRIPE_GROUND, _PLAIN_GROUND = (214, 218, 222), (243, 243, 243), (255, 255, 255)
_LINES = (130, 130, 130)

_DrawingStep = Callable[[PagePen], None]
_WrappedRow = Sequence[Sequence[str]]  # the lines of each cell


class PageFlow:
    def __init__(self, paper: Paper) -> None:
        self._paper, self._room = paper, paper.room
        self._pages: list[list[_DrawingStep]] = []
        self._top = self._room.bottom  # of what comes next

    def list_pages(self) -> list[PrintPage]:
        return [PrintPage(self._paper, partial(_draw_all, strokes)) for strokes in self._pages]

    def end_page(self) -> None:
        self._top = self._room.bottom

    def add_gap(self) -> None:
        self._top += _GAP

    def add_title(self, text: str) -> None:
        self._add_lines(text, _TITLE)

    def add_text(self, text: str) -> None:
        self._add_lines(text, _BODY)

    def add_table(self, heading: str, rows: Sequence[Sequence[str]]) -> None:
        """The first row is the header. A wide table is cut into several, each with the first column."""
        count = max(map(len, rows), default=0)
        rows = [[*row, *[""] * (count - len(row))] for row in rows]
        wanted = [max(map(_LABEL.measure, column)) + 3 * _PAD_ACROSS for column in zip(*rows, strict=True)]
        for columns in _group_columns(wanted, self._room.width):
            widths = _share_width([wanted[column] for column in columns], self._room.width)
            header, *body = (_wrap_row([row[column] for column in columns], widths) for row in rows)
            # A table that one page can hold is kept on one.
            whole = _HEADING.cap * _LEADING + sum(map(_measure_row, [header, *body])) + 2 * _GAP
            self._make_room(whole if whole < self._room.height / 2 else _LEAST_BELOW_HEADING + _GAP)
            self._add_lines(heading, _HEADING)
            self._add_rows(header, body, widths)
            self.add_gap()

    def _add_lines(self, text: str, style: TextStyle) -> None:
        for line in style.wrap(text, self._room.width):
            self._make_room(style.cap * _LEADING)
            self._write(line, self._room.left, self._top + style.cap, style)
            self._top += style.cap * _LEADING

    def _add_rows(self, header: _WrappedRow, body: Sequence[_WrappedRow], widths: Sequence[float]) -> None:
        # Neither a header nor a row may fill a page, or the table would never end.
        most_lines = int(self._room.height / 3 / (_BODY.cap * _LEADING))
        for part in _split_row(header, most_lines):
            self._make_room(_measure_row(part))
            self._add_row(part, widths, _HEADER_GROUND)
        for number, row in enumerate(body):
            for part in _split_row(row, most_lines):
                if self._make_room(_measure_row(part)):
                    self._add_row([cell[:most_lines] for cell in header], widths, _HEADER_GROUND)
                self._add_row(part, widths, _STRIPE_GROUND if number % 2 else _PLAIN_GROUND)

    def _add_row(self, row: _WrappedRow, widths: Sequence[float], ground: RGB) -> None:
        left, height = self._room.left, _measure_row(row)
        for column, (lines, width) in enumerate(zip(row, widths, strict=True)):
            self._pages[-1].append(partial(_draw_cell, PaperBox(left, self._top, width, height), ground))
            style = _LABEL if column == 0 or ground == _HEADER_GROUND else _BODY
            for index, line in enumerate(lines):
                baseline = self._top + _PAD_DOWN + style.cap * (_LEADING * (index + 0.5) + 0.5)
                self._write(line, left + _PAD_ACROSS, baseline, style)
            left += width
        self._top += height

    def _write(self, line: str, left: float, baseline: float, style: TextStyle) -> None:
        self._pages[-1].append(lambda pen: pen.write(line, left, baseline, style))

    def _make_room(self, height: float) -> bool:
        """Begin a page unless this one has the room, and say whether one was begun."""
        if self._top + height <= self._room.bottom:
            return False
        self._pages.append([])
        self._top = self._room.top
        return True


def _group_columns(wanted: Sequence[float], room: float) -> Iterator[list[int]]:
    """The columns of each part of a table, by their numbers."""
    least = [min(width, _NARROWEST_WRAPPED) for width in wanted]
    group: list[int] = []
    for column, width in enumerate(least):
        if sum(least[member] for member in group) + width > room:
            yield group
            group = [0]
        group.append(column)
    if group:
        yield group


def _share_width(wanted: Sequence[float], room: float) -> list[float]:
    """Narrow columns get what they want, and the others share the rest."""
    widths = list(wanted)
    narrowest_first = sorted(range(len(wanted)), key=wanted.__getitem__)
    for done, column in enumerate(narrowest_first):
        widths[column] = min(wanted[column], room / (len(wanted) - done))
        room -= widths[column]
    return widths


def _wrap_row(cells: Sequence[str], widths: Sequence[float]) -> _WrappedRow:
    return [_LABEL.wrap(cell, width - 2 * _PAD_ACROSS) for cell, width in zip(cells, widths, strict=True)]


def _split_row(row: _WrappedRow, most_lines: int) -> Iterator[_WrappedRow]:
    for start in range(0, max(1, *map(len, row)), most_lines):
        yield [lines[start : start + most_lines] for lines in row]


def _measure_row(row: _WrappedRow) -> float:
    return max(1, *map(len, row)) * _BODY.cap * _LEADING + 2 * _PAD_DOWN


def _draw_cell(box: PaperBox, ground: RGB, pen: PagePen) -> None:
    pen.fill(box, ground)
    for y in (box.top, box.bottom):
        pen.rule(box.left, y, box.right, y, _LINES)
    for x in (box.left, box.right):
        pen.rule(x, box.top, x, box.bottom, _LINES)


def _draw_all(strokes: Sequence[_DrawingStep], pen: PagePen) -> None:
    for draw in strokes:
        draw(pen)
