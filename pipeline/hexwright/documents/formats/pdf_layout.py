"""The phrases of a PDF's page, put into reading order and into rows."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import pairwise

from hexwright.documents.lines import PlacedWord

# Running heads and footers lie within this share of the page's height from its edge.
_MARGIN = 0.09
# Baselines closer than this, in points, are one.
_BASELINE_SLACK = 2
# A head or footer stands at least this many times the size of the type from the next line.
_MARGIN_GAP = 1.7

# A phrase with this many spaces is prose, and no cell of a table.
_PROSE_SPACES = 3
# A page is drawn across its columns if this many of its phrases, and this share, jump from prose to prose.
_FEWEST_JUMPS = 3
_JUMP_SHARE = 1 / 8
# A column's lines may start this many points left of its edge.
_EDGE_SLACK = 3

# A bullet, an item's number or a section's number.
_HANGING_MARK = re.compile(r"\W|o|\(?\w{1,3}[.):]|\[?\w{1,4}(?:\.\w+)+\W?")


@dataclass(slots=True)
class PdfPhrase:
    """Words on one baseline, with no wide space between them. `y` grows down the page."""

    text: str
    left: float
    right: float
    y: float
    size: float
    bold: bool
    words: list[PlacedWord] = field(default_factory=list)
    table: int = 0  # as in a TextLine, where the phrase is a whole row of a ruled table
    spread: tuple[str, ...] = ()


PdfRow = list[PdfPhrase]


def order_for_reading(phrases: list[PdfPhrase], height: float, column_edges: set[int]) -> list[PdfPhrase]:
    """The running head, then each column, then the footer, in whatever order the file draws them.

    `column_edges` gathers where pages have columns, for a later page with too few lines to tell."""
    if not phrases:
        return []
    head = _find_running_head(phrases, height)
    footer = _find_footer(phrases, height)
    in_margins = set(map(id, head + footer))
    body = [phrase for phrase in phrases if id(phrase) not in in_margins]
    return [*_sort_from_left(head), *_order_by_columns(body, column_edges), *_sort_from_left(footer)]


def _find_running_head(phrases: list[PdfPhrase], height: float) -> list[PdfPhrase]:
    """The phrases of the top line, if it lies in the margin and stands apart from the text."""
    top = min(phrase.y for phrase in phrases)
    # With another line close under it, it is the first line of the columns.
    if any(top + _BASELINE_SLACK <= phrase.y < top + _MARGIN_GAP * phrase.size for phrase in phrases):
        return []
    return [phrase for phrase in phrases if phrase.y < min(top + _BASELINE_SLACK, height * _MARGIN)]


def _find_footer(phrases: list[PdfPhrase], height: float) -> list[PdfPhrase]:
    """The phrases of the bottom line, if it lies in the margin and stands apart from the text."""
    bottom = max(phrase.y for phrase in phrases)
    if any(bottom - _MARGIN_GAP * phrase.size < phrase.y <= bottom - _BASELINE_SLACK for phrase in phrases):
        return []
    return [phrase for phrase in phrases if phrase.y > max(bottom - _BASELINE_SLACK, height * (1 - _MARGIN))]


def _sort_from_left(phrases: list[PdfPhrase]) -> list[PdfPhrase]:
    return sorted(phrases, key=lambda phrase: phrase.left)


def _order_by_columns(phrases: list[PdfPhrase], column_edges: set[int]) -> list[PdfPhrase]:
    """The phrases, one column after another. Most programs draw text so, and then nothing is changed."""
    edge = _find_second_column(phrases, column_edges)
    if edge is None:
        return phrases
    ordered: list[PdfPhrase] = []
    further_right: list[PdfPhrase] = []
    for phrase in phrases:
        if phrase.left >= edge - _EDGE_SLACK:
            further_right.append(phrase)
            continue
        if phrase.right > edge:
            # A line across the page, such as a title, ends the columns above it.
            ordered += _order_by_columns(further_right, column_edges)
            further_right = []
        ordered.append(phrase)
    # Nothing was split off, so another pass would never end.
    if not ordered:
        return further_right
    return ordered + _order_by_columns(further_right, column_edges)


def _find_second_column(phrases: list[PdfPhrase], column_edges: set[int]) -> int | None:
    """The left edge of the second column, or None unless the page is drawn line by line across columns.

    A "landing" is where a phrase starts beside the one drawn before it. Those that are common between two
    phrases of prose are added to `column_edges`."""
    landings: set[int] = set()
    prose_landings: Counter[int] = Counter()
    for before, after in pairwise(phrases):
        if abs(before.y - after.y) < before.size and after.left > before.right:
            landings.add(round(after.left))
            if min(before.text.count(" "), after.text.count(" ")) >= _PROSE_SPACES:
                prose_landings[round(after.left)] += 1
    if prose_landings.total() >= max(_FEWEST_JUMPS, len(phrases) * _JUMP_SHARE):
        most = max(prose_landings.values())
        column_edges.update(edge for edge, count in prose_landings.items() if count >= most / 2)
    return min(column_edges & landings, default=None)


def group_into_rows(phrases: list[PdfPhrase]) -> list[PdfRow]:
    """The phrases that share each baseline. A number or bullet that hangs before its text is joined to it."""
    rows: list[PdfRow] = []
    row: PdfRow = []
    for phrase in phrases:
        last = row[-1] if row else None
        if last is None or last.table or phrase.table or not _stands_beside(last, phrase):
            row = [phrase]
            rows.append(row)
        elif len(row) == 1 and _HANGING_MARK.fullmatch(last.text):
            text, words = f"{last.text} {phrase.text}", last.words + phrase.words
            row[:] = [replace(phrase, text=text, left=last.left, words=words)]
        else:
            row.append(phrase)
    return rows


def _stands_beside(last: PdfPhrase, phrase: PdfPhrase) -> bool:
    return abs(last.y - phrase.y) <= last.size / 2 and phrase.left >= last.left
