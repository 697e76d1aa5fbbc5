"""Telling a maker's maps from counter sheets, among image files and the pages of PDFs."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from PIL import Image

from hexwright.board.lattice import Cell, Point
from hexwright.findings import FindingError, Source
from hexwright.formats.images import read_pixels
from hexwright.formats.pdf_pages import PageWord, PdfPageChoice, draw_page, list_page_words
from hexwright.scan.counters import FoundCounter, find_counters
from hexwright.scan.fit import GridFit, fit_grid
from hexwright.scan.pictures import put_on_white

# A page with so many words in small letters is one of rules. A map's key and a sheet's credits have fewer.
_WORDS_OF_PROSE = 200
_PROSE_WORD = re.compile(r"[^\W\dA-Z]{3,}\W?")
# A scanned rulebook has no words, and looking at each of its pages takes seconds.
MOST_PICTURE_PAGES = 16
# Fewer hexes or counters than this on a page illustrate a rule.
_FEWEST_HEXES, _FEWEST_COUNTERS = 40, 12
# A table is cut as counters are, but its cells are oblong, or a cut crosses this share of them.
_NEARLY_SQUARE, _MOST_DOUBTFUL = 0.08, 0.15
_OF_COUNTERS = re.compile(r"(?<![a-z])(?:counter|marker|token|chit)", re.IGNORECASE)


class SeenPicture(NamedTuple):
    """An image file or a page. It has counters, a grid, or neither."""

    name: str  # as game.yaml names it
    stem: str
    size: tuple[int, int]
    words: list[PageWord]
    image: Image.Image | None = None  # kept only if it has counters or a grid
    counters: tuple[FoundCounter, ...] = ()
    fit: GridFit | None = None
    hexes: frozenset[Cell] = frozenset()

    @property
    def word_places(self) -> list[tuple[str, Point]]:
        return [(word.text, (word.x, word.y)) for word in self.words]


class SeenPdf(NamedTuple):
    pictures: list[SeenPicture]  # the pages with counters or a grid
    has_prose: bool
    pages_passed_over: int


def look_at_image(name: str, data: bytes) -> SeenPicture:
    """Raises FindingError if it cannot be read."""
    image = read_pixels(data, Source(name))
    return _look(SeenPicture(name, PurePosixPath(name).stem, image.size, []), image, is_page=False)


def look_at_pdf(name: str, data: bytes) -> SeenPdf:
    """Raises FindingError if it cannot be read."""
    pages = list_page_words(data, Source(name))
    numbers = [number for number, words in enumerate(pages, 1) if not _is_prose(words)]
    # A kit has its map and counters at its end, or else at its beginning.
    half = MOST_PICTURE_PAGES // 2
    chosen = sorted({*numbers[:half], *numbers[-half:]})
    pictures = list(_look_at_pages(name, data, pages, chosen))
    return SeenPdf(pictures, len(numbers) < len(pages), len(numbers) - len(chosen))


def _look_at_pages(
    name: str, data: bytes, pages: list[list[PageWord]], numbers: list[int]
) -> Iterator[SeenPicture]:
    stem = PurePosixPath(name).stem
    for number in numbers:
        image = draw_page(data, PdfPageChoice(number), Source(name))
        page = SeenPicture(name, stem, image.size, pages[number - 1])
        if len(pages) > 1:
            page = page._replace(name=f"{name}#page={number}", stem=f"{stem}-p{number}")
        seen = _look(page, image, is_page=True)
        if seen.image:
            yield seen


def _is_prose(words: list[PageWord]) -> bool:
    return sum(bool(_PROSE_WORD.fullmatch(word.text)) for word in words) >= _WORDS_OF_PROSE


def _look(picture: SeenPicture, image: Image.Image, is_page: bool) -> SeenPicture:
    counters = find_counters(image)
    as_sheet = picture._replace(image=image, counters=tuple(counters))
    if _are_plainly_counters(counters) and (not is_page or len(counters) >= _FEWEST_COUNTERS):
        return as_sheet
    flat = put_on_white(image)
    try:
        fit = fit_grid(flat, Source(picture.name))
    except FindingError:
        return as_sheet if counters and _OF_COUNTERS.search(picture.stem) else picture
    hexes = frozenset(fit.find_printed())
    if len(hexes) < (_FEWEST_HEXES if is_page else 2):
        return picture
    return picture._replace(image=flat, fit=fit, hexes=hexes)


def _are_plainly_counters(counters: list[FoundCounter]) -> bool:
    if not counters:
        return False
    left, top, right, bottom = counters[0].box
    doubtful = sum(counter.is_doubtful for counter in counters)
    is_square = abs((right - left) / (bottom - top) - 1) <= _NEARLY_SQUARE
    return is_square and doubtful <= _MOST_DOUBTFUL * len(counters)
