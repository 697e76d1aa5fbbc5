"""The stripes of a table with no rules, as columns and rows."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from hexwright.documents.tables.rows import PrintedRow, goes_on_from, has_digit, join_wrapped
from hexwright.documents.tables.stripes import Stripe, TextPiece

# The step from one line of a cell to the next, in sizes of the type: as a rule, and at the most.
_WIDEST_UNSPACED = 1.35
_WIDEST_WRAP = 1.6
# Lines that are closer than this share of the step between rows belong to one row.
_WRAP_SHARE = 0.9
_DEEPEST_HEADER = 4
# A number or a result, as in 2*, 3:1 and DR.
_FIGURE = re.compile(r"[^a-z]{1,4}")


class ColumnEdges(NamedTuple):
    left: float
    right: float


class RowSpacing(NamedTuple):
    widest_wrap: float
    is_telling: bool  # rows stand further apart than that, so any lines that are close are one row

    def is_close(self, step: float | None) -> bool:
        return step is not None and step <= self.widest_wrap


def find_columns(stripes: Sequence[Stripe]) -> list[ColumnEdges]:
    """The columns, from the left. The fullest rows settle them, lest a cell over two join them."""
    columns: list[ColumnEdges] = []
    for stripe in sorted(stripes, key=lambda stripe: (-len(stripe.pieces), -stripe.y)):
        for piece in stripe.pieces:
            match list_covered(piece, columns):
                case [] if len(stripe.pieces) > 1:
                    columns = sorted([*columns, ColumnEdges(piece.left, piece.right)])
                case [only] if len(stripe.pieces) > 1:
                    left, right = columns[only]
                    columns[only] = ColumnEdges(min(left, piece.left), max(right, piece.right))
    return _join_offset_columns(columns, stripes)


def list_covered(piece: TextPiece, columns: Sequence[ColumnEdges]) -> list[int]:
    return [place for place, column in enumerate(columns) if piece.overlaps(*column)]


def _join_offset_columns(columns: list[ColumnEdges], stripes: Sequence[Stripe]) -> list[ColumnEdges]:
    """The columns, with each heading that stands a little to the side of its figures joined to them."""
    wide = [stripe for stripe in stripes if len(stripe.pieces) > 1]
    joined: list[ColumnEdges] = []
    users_before: set[int] = set()
    for column in columns:
        users = {
            i for i, stripe in enumerate(wide) if any(piece.overlaps(*column) for piece in stripe.pieces)
        }
        if joined and {0} in (users, users_before) and users.isdisjoint(users_before):
            joined[-1] = ColumnEdges(joined[-1].left, column.right)
            users |= users_before
        else:
            joined.append(column)
        users_before = users
    return joined


def part_figures(stripes: Sequence[Stripe]) -> list[Stripe]:
    """The stripes, with figures parted that stand too close, where a row has just one for each column."""
    most = max(len(stripe.pieces) for stripe in stripes)
    columns = find_columns([stripe for stripe in stripes if len(stripe.pieces) == most])
    parted = []
    for stripe in stripes:
        figures = [word for piece in stripe.pieces for word in piece.words]
        crowded = [word.text for piece in stripe.pieces if len(piece.words) > 1 for word in piece.words]
        if crowded and len(figures) == len(columns) and all(map(_FIGURE.fullmatch, crowded)):
            pieces = [TextPiece([word], *column) for word, column in zip(figures, columns, strict=True)]
            stripe = replace(stripe, pieces=pieces)
        parted.append(stripe)
    return parted


def make_rows(stripes: Sequence[Stripe]) -> list[PrintedRow]:
    """The rows, with those that take several lines joined."""
    counts = {len(stripe.pieces) for stripe in stripes}
    if len(counts) == 1:
        texts = [[piece.text for piece in stripe.pieces] for stripe in stripes]
    else:
        columns = find_columns(stripes)
        texts = [_fill_cells(stripe, columns) for stripe in stripes]
    spacing = measure_spacing(stripes)
    last_wide = stripes[0]
    rows = [PrintedRow(texts[0], stripes[0].line)]
    for (above, stripe), cells in zip(pairwise(stripes), texts[1:], strict=True):
        seems_rest = goes_on_from(rows[-1].cells, cells) or is_forced_down(stripe, above, last_wide)
        last_wide = stripe if len(stripe.pieces) > 1 else last_wide
        step = above.measure_step(stripe)
        is_cut_by_page = step is None and goes_on_from(rows[-1].cells, cells)
        if is_cut_by_page or (spacing.is_close(step) and (spacing.is_telling or seems_rest)):
            rows[-1] = rows[-1]._replace(cells=join_wrapped(rows[-1].cells, cells))
        else:
            rows.append(PrintedRow(cells, stripe.line))
    return rows


def measure_spacing(stripes: Sequence[Stripe]) -> RowSpacing:
    """The spacing, as the widest step between each full row and the next shows it."""
    most = max(len(stripe.pieces) for stripe in stripes)
    full = [place for place, stripe in enumerate(stripes) if len(stripe.pieces) == most]
    steps = [upper.measure_step(lower) or 0 for upper, lower in pairwise(stripes)]
    row_step = median_low([max(steps[upper:lower]) for upper, lower in pairwise(full)] or [0])
    if row_step <= _WIDEST_UNSPACED:
        return RowSpacing(_WIDEST_WRAP, is_telling=False)
    return RowSpacing(min(_WIDEST_WRAP, _WRAP_SHARE * row_step), is_telling=True)


def is_forced_down(lone: Stripe, above: Stripe, row: Stripe) -> bool:
    """Whether a line is the rest of the first cell of `row`, since it had no room on the line `above`."""
    if len(lone.pieces) != 1 or len(row.pieces) < 2 or lone.line.is_styled:
        return False
    [piece], word = lone.pieces, lone.pieces[0].words[0]
    next_column = row.pieces[1].left - lone.size
    return piece.right < next_column < above.pieces[0].right + lone.size + word.right - word.left


def _fill_cells(stripe: Stripe, columns: Sequence[ColumnEdges]) -> list[str]:
    """The text in each column. A piece over several stands in each, unless it is all that its line has."""
    cells = [""] * len(columns)
    for whole in stripe.pieces:
        for piece in _part_crowded(whole, columns):
            covered = list_covered(piece, columns) or [_find_nearest(piece, columns)]
            # A long name only overhangs the empty cell beside it.
            if len(stripe.pieces) == 1 or covered[0] == 0:
                covered = covered[:1]
            for place in covered:
                cells[place] = f"{cells[place]} {piece.text}".strip()
    return cells


def _part_crowded(piece: TextPiece, columns: Sequence[ColumnEdges]) -> list[TextPiece]:
    """The piece, or its two cells if only a space parts them, which lies between their columns."""
    covered = list_covered(piece, columns)
    if len(covered) == 2:
        first, second = (columns[place] for place in covered)
        for place, (before, word) in enumerate(pairwise(piece.words), 1):
            ends_figure = before.text.isdecimal() and before.right < first.right + 1 < word.left
            if ends_figure or (abs(word.left - second.left) < 1 and abs(piece.left - first.left) < 1):
                return [TextPiece.of(piece.words[:place]), TextPiece.of(piece.words[place:])]
    return [piece]


def _find_nearest(piece: TextPiece, columns: Sequence[ColumnEdges]) -> int:
    distances = [max(left - piece.right, piece.left - right) for left, right in columns]
    return distances.index(min(distances))


def count_ruled_off(rows: Sequence[PrintedRow]) -> int:
    """How many rows at the top a rule or a space sets apart from all the others, or else 0."""
    apart = [place for place, row in enumerate(rows) if place and row.line.gap]
    is_header = len(apart) == 1 and apart[0] <= _DEEPEST_HEADER and len(rows) > 2 * apart[0]
    # A blank line may as well follow the first row of figures.
    return apart[0] if is_header and not any(map(has_digit, rows[apart[0] - 1].cells)) else 0
