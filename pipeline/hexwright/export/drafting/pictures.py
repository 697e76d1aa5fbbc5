"""Telling a maker's maps from counter sheets, among image files and the pages of PDFs."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from PIL import Image

from hexwright.board.lattice import Cell, Point
from hexwright.findings import FindingError, Source
from hexwright.formats.images import read_image, read_pixels
from hexwright.formats.pdf_pages import (
    USUAL_DPI,
    PageWord,
    PdfPageChoice,
    draw_page,
    list_drawn_pages,
    list_page_words,
)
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
# On a page, in pixels. The cells of a track are larger than an inch and a quarter, and counters are not.
_LARGEST_ON_A_PAGE = 1.25 * USUAL_DPI
# A file with no longer side is one counter. A map or a sheet that small could not be read.
_LARGEST_COUNTER = 300
# A page with no more words than this has only a title and a credit.
_WORDS_OF_A_CAPTION = 50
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
    pictures: list[SeenPicture]  # the pages with counters or a grid, or an only page with no words
    picture_pages: set[int]
    has_text: bool  # on any other page
    has_prose: bool
    pages_passed_over: int


def is_one_counter(name: str, data: bytes) -> bool:
    """Raises FindingError if it cannot be read."""
    picture = read_image(data, Source(name))
    return max(picture.width, picture.height) <= _LARGEST_COUNTER


def look_at_image(name: str, data: bytes) -> SeenPicture:
    """Raises FindingError if it cannot be read."""
    image = read_pixels(data, Source(name))
    return _look(SeenPicture(name, PurePosixPath(name).stem, image.size, []), image, is_page=False)


def look_at_pdf(name: str, data: bytes) -> SeenPdf:
    """Raises FindingError if it cannot be read."""
    pages = list_page_words(data, Source(name))
    not_prose = [number for number, words in enumerate(pages, 1) if not _is_prose(words)]
    numbers = list_drawn_pages(data, not_prose, Source(name))
    # A kit has its map and counters at its end, or else at its beginning.
    half = MOST_PICTURE_PAGES // 2
    chosen = sorted({*numbers[:half], *numbers[-half:]})
    pictures = dict(_look_at_pages(name, data, pages, chosen))
    has_text = any(words for number, words in enumerate(pages, 1) if number not in pictures)
    has_prose = len(not_prose) < len(pages)
    return SeenPdf(list(pictures.values()), set(pictures), has_text, has_prose, len(numbers) - len(chosen))


def _look_at_pages(
    name: str, data: bytes, pages: list[list[PageWord]], numbers: list[int]
) -> Iterator[tuple[int, SeenPicture]]:
    stem = PurePosixPath(name).stem
    for number in numbers:
        image = draw_page(data, PdfPageChoice(number), Source(name))
        page = SeenPicture(f"{name}#page={number}", stem, image.size, pages[number - 1])
        if len(pages) > 1:
            page = page._replace(stem=f"{stem}-p{number}")
        seen = _look(page, image, is_page=True)
        if seen.image or (len(pages) == 1 and not page.words):
            yield number, seen


def _is_prose(words: list[PageWord]) -> bool:
    return sum(bool(_PROSE_WORD.fullmatch(word.text)) for word in words) >= _WORDS_OF_PROSE


def _look(picture: SeenPicture, image: Image.Image, is_page: bool) -> SeenPicture:
    counters = find_counters(image)
    as_sheet = picture._replace(image=image, counters=tuple(counters))
    if _are_plainly_counters(counters) and (not is_page or _is_page_of_counters(as_sheet)):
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


def _is_page_of_counters(page: SeenPicture) -> bool:
    """Whether they are more than a rule's illustration, the cells of a track, or a title on squared paper."""
    left, _, right, _ = page.counters[0].box
    if right - left > _LARGEST_ON_A_PAGE:
        return False
    if len(page.counters) >= _FEWEST_COUNTERS and page.counters[-1].row > 1:
        return True
    text = " ".join([page.stem, *(word.text for word in page.words)])
    return len(page.words) <= _WORDS_OF_A_CAPTION and bool(_OF_COUNTERS.search(text))


def _are_plainly_counters(counters: list[FoundCounter]) -> bool:
    if not counters:
        return False
    left, top, right, bottom = counters[0].box
    doubtful = sum(counter.is_doubtful for counter in counters)
    is_square = abs((right - left) / (bottom - top) - 1) <= _NEARLY_SQUARE
    return is_square and doubtful <= _MOST_DOUBTFUL * len(counters)
