"""The ruled tables of a PDF's page. Those with no lines are found later, by how their words line up."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, pairwise
from typing import NamedTuple

from hexwright.documents.formats.pdf_layout import PdfPhrase
from hexwright.documents.formats.pdf_struck import PdfBox
from hexwright.documents.lines import LONGEST_CELL, PlacedWord

# The middle of a small letter lies this share of the type's size over the baseline.
_LETTER_MIDDLE = 0.3
# With words in fewer of its cells, a grid is a drawing.
_LEAST_FILLED = 0.3
# Where every cell of a row has this many lines, the lines are rows with no rules between them.
_UNRULED_ROWS = 4


class _WordInCell(NamedTuple):
    y: float
    word: PlacedWord
    phrase: int  # which of the page's it came from


def gather_ruled_tables(
    phrases: list[PdfPhrase], grids: Sequence[Sequence[PdfBox]], top: float, numbers: "count[int]"
) -> list[PdfPhrase]:
    """The phrases, with a phrase for each row of a table in the place of all that stand in that table.

    `top` is the page's top edge, and `numbers` gives each table its number."""
    for grid in grids:
        words_by_cell = _sort_into_cells(phrases, grid, top)
        if not _is_table(grid, words_by_cell):
            continue
        taken = {word.phrase for words in words_by_cell.values() for word in words}
        inside = {(word.phrase, word.word) for words in words_by_cell.values() for word in words}
        rows = list(_make_rows(words_by_cell, phrases[min(taken)].size, top, next(numbers)))
        kept = []
        for index, phrase in enumerate(phrases):
            if index == min(taken):
                kept += rows
            if index not in taken:
                kept.append(phrase)
            elif outside := [word for word in phrase.words if (index, word) not in inside]:
                text = " ".join(word.text for word in outside)
                kept.append(replace(phrase, text=text, left=outside[0].left, words=outside))
        phrases = kept
    return phrases


def _sort_into_cells(
    phrases: list[PdfPhrase], grid: Sequence[PdfBox], top: float
) -> dict[PdfBox, list[_WordInCell]]:
    """The words in each cell that has any."""
    words_by_cell = defaultdict(list)
    for index, phrase in enumerate(phrases):
        height = top - phrase.y + _LETTER_MIDDLE * phrase.size
        beside = [cell for cell in grid if cell.bottom <= height < cell.top]
        for word in phrase.words if beside else ():
            around = [cell for cell in beside if cell.left <= (word.left + word.right) / 2 < cell.right]
            if around:
                cell = min(around, key=lambda cell: cell.right - cell.left)
                words_by_cell[cell].append(_WordInCell(phrase.y, word, index))
    return words_by_cell


def _is_table(grid: Sequence[PdfBox], words_by_cell: dict[PdfBox, list[_WordInCell]]) -> bool:
    """Whether the grid holds data in cells side by side, and does not only frame a page or a picture."""
    if len(words_by_cell) < _LEAST_FILLED * len(grid):
        return False
    line_counts_by_row = defaultdict(list)
    for cell, words in words_by_cell.items():
        if sum(len(word.word.text) + 1 for word in words) > LONGEST_CELL:
            return False
        line_counts_by_row[cell.top].append(len({round(word.y) for word in words}))
    rows = [counts for counts in line_counts_by_row.values() if len(counts) > 1]
    return bool(rows) and all(min(counts) < _UNRULED_ROWS for counts in rows)


def _make_rows(
    words_by_cell: dict[PdfBox, list[_WordInCell]], size: float, top: float, number: int
) -> Iterator[PdfPhrase]:
    texts = {cell: _join_words(words) for cell, words in words_by_cell.items()}
    lefts = sorted({cell.left for cell in texts})
    right = max(cell.right for cell in texts)
    for height in sorted({cell.top for cell in texts}, reverse=True):
        beside = sorted(cell for cell in texts if cell.bottom < height <= cell.top)
        spread = [next((texts[cell] for cell in beside if cell.left <= x < cell.right), "") for x in lefts]
        if len(beside) == 1 and all(spread):
            spread = spread[:1]
        cells = [texts[cell] for cell in beside if cell.top == height]
        row = PdfPhrase(" ".join(cells), lefts[0], right, top - height + size, size, bold=False)
        yield replace(row, table=number, spread=tuple(spread))


def _join_words(words: list[_WordInCell]) -> str:
    """A cell's text. A word that a hyphen splits at the end of a line is made whole."""
    text = words[0].word.text
    for before, after in pairwise(words):
        is_wrapped = after.word.left < before.word.right - 1 and after.y > before.y + 1
        if not is_wrapped or len(before.word.text) == 1 or not text.endswith(("-", "/")):
            text += " "
        elif text.endswith("-") and text[-2].islower() and after.word.text[0].islower():
            text = text.removesuffix("-")
        text += after.word.text
    return text
