"""The rows of a PDF as lines. Headings, paragraphs and tables are told by their type and spacing."""

from collections import Counter
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from hexwright.documents.formats.pdf_layout import PdfRow
from hexwright.documents.lines import LineLayout, TextLine, clean, list_neighbours

# A heading's type is this much larger than the body's, and at most a third as much text is set in it.
_HEADING_SCALE = 1.12
_HEADING_RARITY = 3
_DEEPEST_HEADING = 6
# Shorter text in large type is an initial or a bullet.
_SHORTEST_HEADING = 3
# More lines than this in a row in large type are a table or a quotation.
_MOST_HEADING_LINES = 3
# A step down of this many times the usual one parts two paragraphs.
_PARAGRAPH_STEP = 1.22
# Rows of one table are at most this many times the size of their type apart.
_TABLE_STEP = 4


class _Typography(NamedTuple):
    body_size: int
    heading_sizes: list[int]  # the largest first
    line_step: float  # from one baseline of a paragraph to the next


def make_lines(pages: list[list[PdfRow]]) -> list[TextLine]:
    """A line for each row that has text, marked as a heading or a table's row where it looks like one."""
    typography = _measure_typography(pages)
    lines = []
    for page_number, rows in enumerate(pages, 1):
        for index in range(len(rows)):
            line = _make_line(rows, index, page_number, typography)
            if line.text:
                lines.append(line)
    _demote_long_headings(lines)
    return lines


def _measure_typography(pages: list[list[PdfRow]]) -> _Typography:
    """The sizes of the body and of the headings, and the spacing of lines, over the whole document."""
    characters: Counter[int] = Counter()  # by size
    steps = []
    for rows in pages:
        for phrase in chain.from_iterable(rows):
            characters[round(phrase.size)] += len(phrase.text)
        for upper, lower in pairwise(row[0].y for row in rows):
            if lower > upper:
                steps.append(lower - upper)
    [(body_size, body_characters)] = characters.most_common(1)
    heading_sizes = []
    for size, count in characters.items():
        if size > body_size * _HEADING_SCALE and count < body_characters / _HEADING_RARITY:
            heading_sizes.append(size)
    # The lower quartile, since many of the steps are those between paragraphs.
    line_step = sorted(steps)[len(steps) // 4] if steps else body_size
    return _Typography(body_size, sorted(heading_sizes, reverse=True), line_step)


def _make_line(rows: list[PdfRow], index: int, page_number: int, typography: _Typography) -> TextLine:
    """The line for the row at `index` of a page's rows."""
    row = rows[index]
    texts = [phrase.text for phrase in row]
    line = TextLine(clean(" ".join(texts)), where=f"page {page_number}, line {index + 1}", page=page_number)
    line.bold = all(phrase.bold for phrase in row)
    if row[0].table:
        line.table, line.spread = row[0].table, tuple(map(clean, row[0].spread))
        if len(line.spread) > 1:
            line.set_cells(list(line.spread))
        return line
    line.layout = LineLayout([word for phrase in row for word in phrase.words], row[0].y, row[0].size)
    size = round(row[0].size)
    if size in typography.heading_sizes and len(line.text) >= _SHORTEST_HEADING:
        line.heading = min(_DEEPEST_HEADING, typography.heading_sizes.index(size) + 1)
    if index:
        scale = max(1, size / typography.body_size)
        line.gap = _measure_step(rows[index - 1], row) > _PARAGRAPH_STEP * typography.line_step * scale
    if len(row) > 1 and any(_have_same_cells(row, other) for other in list_neighbours(rows, index)):
        line.set_cells(texts)
    return line


def _measure_step(upper: PdfRow, lower: PdfRow) -> float:
    return lower[0].y - upper[0].y


def _have_same_cells(row: PdfRow, other: PdfRow) -> bool:
    """Whether two rows lie close together, and each phrase of one is over a phrase of the other."""
    if len(row) != len(other) or abs(_measure_step(row, other)) > _TABLE_STEP * row[0].size:
        return False
    return all(one.left < two.right and two.left < one.right for one, two in zip(row, other, strict=True))


def _demote_long_headings(lines: list[TextLine]) -> None:
    """Make plain text of any stretch in one heading's type that has too many lines to be a heading."""
    for _, group in groupby(lines, lambda line: line.heading):
        alike = list(group)
        if len(alike) > _MOST_HEADING_LINES:
            for line in alike:
                line.heading = 0
