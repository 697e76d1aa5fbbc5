"""The stripes of a table with no rules, as columns and rows."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, starmap
from typing import NamedTuple

from hexwright.documents.tables.rows import PrintedRow, goes_on_from, join_wrapped
from hexwright.documents.tables.stripes import Stripe, TextPiece

# Where more of the rows than this have space between them, those that have none are wrapped.
_SPACED_SHARE = 0.6
# The lines of one cell are at most this many sizes of the type apart.
WIDEST_WRAP = 1.35
_DEEPEST_HEADER = 4
# A number or a result, as in 2*, 3:1 and DR.
_FIGURE = re.compile(r"[^a-z]{1,4}")


class ColumnEdges(NamedTuple):
    left: float
    right: float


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
    is_spaced = are_rows_spaced(stripes)
    rows = [PrintedRow(texts[0], stripes[0].line)]
    for (above, stripe), cells in zip(pairwise(stripes), texts[1:], strict=True):
        if _is_close(above, stripe) and (is_spaced or goes_on_from(rows[-1].cells, cells)):
            rows[-1] = rows[-1]._replace(cells=join_wrapped(rows[-1].cells, cells))
        else:
            rows.append(PrintedRow(cells, stripe.line))
    return rows


def are_rows_spaced(stripes: Sequence[Stripe]) -> bool:
    """Whether rows stand further apart than the lines of a cell do, so that close lines are one row."""
    most = max(len(stripe.pieces) for stripe in stripes)
    full = [place for place, stripe in enumerate(stripes) if len(stripe.pieces) == most]
    spaced = [
        not all(starmap(_is_close, pairwise(stripes[upper : lower + 1]))) for upper, lower in pairwise(full)
    ]
    return sum(spaced) > _SPACED_SHARE * len(spaced)


def _is_close(above: Stripe, below: Stripe) -> bool:
    step = above.measure_step(below)
    return step is not None and step <= WIDEST_WRAP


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
            if ends_figure or abs(word.left - second.left) < 1:
                return [TextPiece.of(piece.words[:place]), TextPiece.of(piece.words[place:])]
    return [piece]


def _find_nearest(piece: TextPiece, columns: Sequence[ColumnEdges]) -> int:
    distances = [max(left - piece.right, piece.left - right) for left, right in columns]
    return distances.index(min(distances))


def count_ruled_off(rows: Sequence[PrintedRow]) -> int:
    """How many rows at the top a rule or a space sets apart from all the others, or else 0."""
    apart = [place for place, row in enumerate(rows) if place and row.line.gap]
    is_header = len(apart) == 1 and apart[0] <= _DEEPEST_HEADER and len(rows) > 2 * apart[0]
    return apart[0] if is_header else 0
