"""The type and the pictures of a PDF. A picture is a part of its page, with whatever is drawn over it."""

import ctypes
import hashlib
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw
import shapely

from hexwright.documents.formats.pdf import is_bold, read_characters, read_font_name
from hexwright.documents.formats.pdf_struck import PdfBox
from hexwright.documents.looks.typeset import Illustration, PdfCrop, TypesetText, TypeStyle

_WORD = re.compile(r"\w+")
_ITALIC_FONT = re.compile(rb"italic|oblique|-\w*It$", re.I)
_PIXELS_PER_POINT = 4 / 3
# Pictures are drawn finer than they are shown, for screens of high density.
_DRAWING_SCALE = 2
_MOST_PIXELS_ACROSS = 1600
_JPEG_QUALITY = 82
# In points. Anything thinner is a rule or a bullet.
_THINNEST_PICTURE = 14
# Images that lie this close are parts of one picture.
_GAP_IN_PICTURE = 2
# More words than this to a square inch show an image to be the ground of a text.
_MOST_WORDS_OVER = 4 / 72**2
_LARGEST_SHARE_OF_PAGE = 0.85
# An image in the same spot of more pages than this is part of their frame.
_MOST_REPEATS = 2


class _TypesetWord(NamedTuple):
    x: float
    y: float
    letters_so_far: int


def typeset_pdf(data: bytes, path: Path, typeset: TypesetText) -> None:
    digest = hashlib.sha256(data).hexdigest()
    with closing(pdfium.PdfDocument(data)) as document:
        images = [_list_images(page) for page in _open_pages(document)]
        repeats = Counter(box for boxes in images for box in set(boxes))
        for index, page in enumerate(_open_pages(document)):
            start = typeset.length
            words = _typeset_words(page, typeset)
            own = [box for box in images[index] if repeats[box] <= _MOST_REPEATS]
            for box in _join_images([box for box in own if not _lies_under_text(box, words)]):
                width = round((box.right - box.left) * _PIXELS_PER_POINT)
                picture = Illustration(PdfCrop(path, digest, index, box), width=width)
                typeset.add_picture(picture, after=_count_letters_before(box, words) or start)


def draw_crops(crops: list[PdfCrop]) -> Iterator[bytes]:
    """Each of the parts of one file as a JPEG."""
    with closing(pdfium.PdfDocument(crops[0].path)) as document:
        for crop in crops:
            with closing(document[crop.page]) as page:
                paper, box = PdfBox(*page.get_bbox()), PdfBox(*crop.box)
                margins = [abs(edge - outer) for edge, outer in zip(box, paper, strict=True)]
                longest = max(box.right - box.left, box.top - box.bottom)
                scale = min(_DRAWING_SCALE * _PIXELS_PER_POINT, _MOST_PIXELS_ACROSS / longest)
                turn = page.get_rotation()
                page.set_rotation(0)
                image = page.render(scale=scale, crop=margins).to_pil().rotate(-turn, expand=True)
                page.set_rotation(turn)
            file = io.BytesIO()
            image.convert("RGB").save(file, "JPEG", quality=_JPEG_QUALITY)
            yield file.getvalue()


def _open_pages(document: Any) -> Iterator[Any]:
    for index in range(len(document)):
        with closing(document[index]) as page:
            yield page


def _typeset_words(page: Any, typeset: TypesetText) -> list[_TypesetWord]:
    words = []
    x, y = ctypes.c_double(), ctypes.c_double()
    with closing(page.get_textpage()) as text:
        for word in _WORD.finditer(read_characters(text, set())):
            is_italic = bool(_ITALIC_FONT.search(read_font_name(text.raw, word.start())))
            typeset.add_text(word.group(), TypeStyle(is_bold(text.raw, word.start()), is_italic))
            raw.FPDFText_GetCharOrigin(text.raw, word.start(), x, y)
            words.append(_TypesetWord(x.value, y.value, typeset.length))
    return words


def _list_images(page: Any) -> list[PdfBox]:
    """Where the page has images, or groups that hold some, cut to the paper. None fills the page."""
    paper = shapely.box(*page.get_bbox())
    boxes = []
    for thing in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_FORM], max_depth=1):
        is_group = thing.type == raw.FPDF_PAGEOBJ_FORM
        if is_group and not any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE], form=thing.raw)):
            continue
        edges = [ctypes.c_float() for _ in PdfBox._fields]
        raw.FPDFPageObj_GetBounds(thing.raw, *edges)
        bounds = PdfBox(*(edge.value for edge in edges))
        shown = shapely.box(*bounds).intersection(paper)
        if 0 < shown.area < _LARGEST_SHARE_OF_PAGE * paper.area:
            boxes.append(PdfBox(*(round(edge, 1) for edge in shown.bounds)))
    return boxes


def _lies_under_text(box: PdfBox, words: list[_TypesetWord]) -> bool:
    covered = sum(box.left < word.x < box.right and box.bottom < word.y < box.top for word in words)
    return covered > 1 + _MOST_WORDS_OVER * (box.right - box.left) * (box.top - box.bottom)


def _join_images(boxes: list[PdfBox]) -> list[PdfBox]:
    """The pictures that the images make, from the top of the page."""
    whole = shapely.union_all([shapely.box(*box).buffer(_GAP_IN_PICTURE) for box in boxes])
    pictures = []
    for part in shapely.get_parts(whole):
        members = [box for box in boxes if part.contains(shapely.Point(box.left, box.top))]
        lefts, bottoms, rights, tops = zip(*members, strict=True)
        box = PdfBox(min(lefts), min(bottoms), max(rights), max(tops))
        if min(box.right - box.left, box.top - box.bottom) >= _THINNEST_PICTURE:
            pictures.append(box)
    return sorted(pictures, key=lambda box: -box.top)


def _count_letters_before(box: PdfBox, words: list[_TypesetWord]) -> int:
    """How many letters come up to the end of the nearest word above the picture, or else up to that below."""
    reach = box.right - box.left

    def measure_distance(word: _TypesetWord) -> float:
        # A word in the next column is further off than it seems.
        aside = max(0, box.left - word.x, word.x - box.right)
        return abs(word.y - box.top) + aside * (1 if aside < reach else 10)

    above = [word for word in words if word.y > box.top and box.left - reach < word.x < box.right]
    nearest = min(above or words, key=measure_distance, default=None)
    return nearest.letters_so_far if nearest else 0
