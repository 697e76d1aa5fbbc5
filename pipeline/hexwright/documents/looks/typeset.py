"""A file's letters with their type, and the pictures among them, matched to a Document's blocks."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from hexwright.documents.lines import clean
from hexwright.model.document import Block

# Only letters and digits are compared, since reading changes spaces, hyphens and marks.
_NOT_LETTERS = re.compile(r"[\W_]+")
_LETTERS = re.compile(r"[^\W_]+")
# This many letters in a row seldom stand in two places.
_TELLING_LETTERS = 24
# Fewer letters, as at a block's end, are looked for only this far ahead.
_NEAR = 2000


class TypeStyle(NamedTuple):
    bold: bool = False
    italic: bool = False


class StyledRange(NamedTuple):
    start: int  # in a block's text
    end: int
    style: TypeStyle


class PdfCrop(NamedTuple):
    """A part of a page, which is drawn only if the cache lacks it."""

    path: Path
    digest: str  # of the file
    page: int  # from 0
    box: tuple[float, float, float, float]  # left, bottom, right and top, in points


class Illustration(NamedTuple):
    content: bytes | str | PdfCrop  # a text is the address of a file
    description: str = ""
    width: int | None = None  # as it is shown, in a browser's pixels


class DocumentLook(NamedTuple):
    emphasis: dict[int, list[StyledRange]]  # by block
    pictures: dict[int, list[Illustration]]  # by the block that they follow


class _MatchedLetters(NamedTuple):
    in_block: int
    in_file: int
    length: int


class TypesetText:
    """Is filled in the file's own order, which need not be that of the blocks."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._styles: list[TypeStyle] = []  # of each letter
        self._pictures: list[tuple[int, Illustration]] = []  # with the number of letters before each

    @property
    def length(self) -> int:
        return len(self._styles)

    def add_text(self, text: str, style: TypeStyle) -> None:
        letters = _NOT_LETTERS.sub("", clean(text))
        self._pieces.append(letters)
        self._styles += [style] * len(letters)

    def add_picture(self, picture: Illustration, after: int | None = None) -> None:
        """Put a picture after that many letters, or else after all that there are so far."""
        self._pictures.append((self.length if after is None else after, picture))

    def match(self, blocks: Sequence[Block]) -> DocumentLook:
        if not self._pictures and not any(map(any, self._styles)):
            return DocumentLook({}, {})
        letters = "".join(self._pieces)
        emphasis = {}
        block_starts: list[tuple[int, int]] = []  # where in the file a part of a block starts, and the block
        position = 0
        for index, block in enumerate(blocks):
            if block.kind == "figure":
                continue
            wanted = _NOT_LETTERS.sub("", block.text)
            styles = [TypeStyle()] * len(wanted)
            for in_block, in_file, length in _find_letters(wanted, letters, position):
                position = in_file + length
                styles[in_block : in_block + length] = self._styles[in_file:position]
                block_starts.append((in_file, index))
            if any(map(any, styles)):
                emphasis[index] = _list_ranges(block.text, styles)
        return DocumentLook(emphasis, self._place_pictures(sorted(block_starts)))

    def _place_pictures(self, block_starts: list[tuple[int, int]]) -> dict[int, list[Illustration]]:
        """Each picture under the block of the letter before it. One that comes first goes under the title."""
        pictures = defaultdict(list)
        for letters_before, picture in self._pictures:
            passed = bisect_left(block_starts, (letters_before, 0))
            _, block = block_starts[passed - 1] if passed else (0, 0)
            pictures[block].append(picture)
        return dict(pictures)


def _find_letters(wanted: str, letters: str, position: int) -> Iterator[_MatchedLetters]:
    """Where the parts of `wanted` stand among the letters, by choice soon after `position`."""
    if wanted and (found := letters.find(wanted, position, position + len(wanted) + _NEAR)) >= 0:
        yield _MatchedLetters(0, found, len(wanted))
        return
    for start in range(0, len(wanted), _TELLING_LETTERS // 2):
        part = wanted[start : start + _TELLING_LETTERS]
        found = letters.find(part, position, position + _NEAR)
        if found < 0 and len(part) == _TELLING_LETTERS:
            found = letters.find(part)
        if found >= 0:
            yield _MatchedLetters(start, found, len(part))
            position = found


def _list_ranges(text: str, styles: list[TypeStyle]) -> list[StyledRange]:
    """The ranges of the text that are not plain. `styles` has one for each of its letters."""
    offsets = [offset for word in _LETTERS.finditer(text) for offset in range(*word.span())]
    ranges = []
    count = 0
    for style, alike in groupby(styles):
        first, count = count, count + len(list(alike))
        if any(style):
            ranges.append(StyledRange(offsets[first], offsets[count - 1] + 1, style))
    return ranges
