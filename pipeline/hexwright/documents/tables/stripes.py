"""Lines as stripes across the page, each with the pieces of text that wide spaces part."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from hexwright.documents.lines import LineLayout, PlacedWord, TextLine, clean

# All of these are in sizes of the type. A space between words is about 0.3, and two typed spaces are 1.
_CELL_GAP = 0.55
_SAME_BASELINE = 0.3
# A cell that is centred beside one of two lines stands this far from each.
_HALF_LINE = 0.7
# The spaces of a justified line are stretched alike, and no further than this.
_WIDEST_STRETCH = 2.1
_STRETCH_SLACK = 0.55
# A cell that is drawn before its neighbours may have this much height.
_TALLEST_CELL = 8
# No cell is only such a word, so the spaces round it are those of prose.
_PROSE_WORD = re.compile(r"[Tt]he|an|of|and|or|to|in|on|at|by|as|is|are|be|for|with|that|.*[);],|.*;")
_DOT_LEADER = re.compile(r"(\.{4,}|^\.{2,}|…{2,}\.*|^\.{1,2}$)")


class TextPiece(NamedTuple):
    """Words with no wide space between them."""

    words: Sequence[PlacedWord]
    left: float
    right: float

    @classmethod
    def of(cls, words: Sequence[PlacedWord]) -> "TextPiece":
        return cls(words, words[0].left, words[-1].right)

    @property
    def text(self) -> str:
        return clean(" ".join(word.text for word in self.words))

    def overlaps(self, left: float, right: float) -> bool:
        return self.left < right and left < self.right


@dataclass
class Stripe:
    """All that stands side by side. It has no pieces if it cannot be in a table."""

    pieces: list[TextPiece]
    y: float
    size: float
    line: TextLine
    indexes: list[int]  # of its lines

    def measure_step(self, below: "Stripe") -> float | None:
        """How far below it another lies, in sizes of the type. None on another page or in another column."""
        if self.line.page != below.line.page or below.y <= self.y:
            return None
        return (below.y - self.y) / min(self.size, below.size)


def make_stripes(lines: Sequence[TextLine], layouts: Iterable[LineLayout | None]) -> list[Stripe]:
    """The stripes in reading order. Cells that are drawn one after another are put side by side."""
    stripes: list[Stripe] = []
    last = None
    for index, (line, layout) in enumerate(zip(lines, layouts, strict=True)):
        if layout and not layout.words:
            continue  # It is a rule that is drawn in characters.
        pieces = _cut_into_pieces(layout) if layout else []
        if layout is None or not pieces:
            stripes.append(Stripe([], 0, 1, line, [index]))
            last = None
            continue
        stripe = Stripe(pieces, layout.y, layout.size, line, [index])
        if last and (_is_next_cell(last, stripe) or _is_rest_of_cell(last, stripe, stripes[-1])):
            _insert(stripes, stripe)
        else:
            stripes.append(stripe)
        last = stripe
    return stripes


def _cut_into_pieces(layout: LineLayout) -> list[TextPiece]:
    words = list(_drop_leaders(layout.words))
    if not words:
        return []
    gaps = [(after.left - before.right) / layout.size for before, after in pairwise(words)]
    cuts = [place for place, gap in enumerate(gaps, 1) if gap > _CELL_GAP]
    if cuts and _is_justified(words, gaps):
        cuts = []
    pieces = [TextPiece.of(words[start:end]) for start, end in pairwise([0, *cuts, len(words)])]
    if any(len(piece.words) == 1 and _PROSE_WORD.fullmatch(piece.words[0].text) for piece in pieces[:-1]):
        return [TextPiece.of(words)]
    return pieces


def _drop_leaders(words: Sequence[PlacedWord]) -> Iterator[PlacedWord]:
    """The words, with a wide space in the place of each row of dots that leads the eye."""
    for word in words:
        if not _DOT_LEADER.search(word.text):
            yield word
            continue
        first, *_, last = _DOT_LEADER.split(word.text)
        letter = (word.right - word.left) / len(word.text)
        if first:
            yield PlacedWord(first, word.left, word.left + letter * len(first))
        if last:
            yield PlacedWord(last, word.right - letter * len(last), word.right)


def _is_justified(words: Sequence[PlacedWord], gaps: list[float]) -> bool:
    is_even = max(gaps) < _WIDEST_STRETCH and max(gaps) - min(gaps) < _STRETCH_SLACK
    return is_even and 3 * sum(word.text.islower() for word in words) >= len(words)


def _is_next_cell(last: Stripe, stripe: Stripe) -> bool:
    """Whether it begins to the right of the line drawn before it, and about as high or a little higher."""
    rise = (last.y - stripe.y) / stripe.size
    is_near = last.line.page == stripe.line.page and -1 < rise < _TALLEST_CELL
    return is_near and stripe.pieces[0].left > last.pieces[-1].right


def _is_rest_of_cell(last: Stripe, stripe: Stripe, lowest: Stripe) -> bool:
    """Whether it lies under the line drawn before it, and yet not under all that has been drawn."""
    return last.measure_step(stripe) is not None and stripe.y < lowest.y + _SAME_BASELINE * stripe.size


def _insert(stripes: list[Stripe], stripe: Stripe) -> None:
    """Put it among the last stripes by its height, and join it to any that it stands beside."""
    slack = _HALF_LINE * stripe.size
    place = len(stripes)
    while place and stripes[place - 1].pieces and stripes[place - 1].y > stripe.y - slack:
        other = stripes[place - 1]
        if other.line.page != stripe.line.page or other.y - stripe.y > _TALLEST_CELL * stripe.size:
            break
        if abs(other.y - stripe.y) <= slack:
            other.y = min(other.y, stripe.y)
            other.pieces = sorted(other.pieces + stripe.pieces, key=lambda piece: piece.left)
            other.indexes += stripe.indexes
            return
        place -= 1
    stripes.insert(place, stripe)
