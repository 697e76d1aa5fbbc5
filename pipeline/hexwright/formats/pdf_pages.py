"""A page of a PDF as a picture. It is named as in a web address: `counters.pdf#page=2`."""

import ctypes
import io
import math
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, NamedTuple

from hexwright.findings import FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.formats.picture import Picture
from hexwright.limits import PIXELS, TEXT_BYTES, Limit

if TYPE_CHECKING:
    from PIL.Image import Image
    from pypdfium2 import PdfDocument, PdfPage, PdfTextPage

PAGES = Limit("pages in a PDF", 5_000)
# One for all pages, so that counters fit their map. A half-inch counter is then the usual 75 pixels.
USUAL_DPI = 150
_POINTS_PER_INCH = 72
_PAGE_NAME = re.compile(
    r"(?P<file>.*\.pdf)(?:#page=(?P<page>[0-9]{1,6})(?:&dpi=(?P<dpi>[1-9][0-9]{0,3}))?)?", re.IGNORECASE
)
# PDFium may be used by only one thread at a time.
_IN_USE = threading.RLock()


class PdfPageChoice(NamedTuple):
    number: int | None  # from 1; None stands for the only page
    dpi: int = USUAL_DPI


class PageWord(NamedTuple):
    """A word, with its middle letter's place in pixels at the usual scale."""

    text: str
    x: float
    y: float


def split_page(name: str) -> tuple[str, PdfPageChoice | None]:
    """The file in the name of a picture, and the page if that is a PDF."""
    match = _PAGE_NAME.fullmatch(name)
    if match is None:
        return name, None
    number = int(match["page"]) if match["page"] else None
    return match["file"], PdfPageChoice(number, int(match["dpi"] or USUAL_DPI))


@contextmanager
def open_pdf(data: bytes, at: Source) -> Iterator["PdfDocument"]:
    """PDFium's document. What it raises, here or in the block, becomes a FindingError."""
    import pypdfium2 as pdfium

    try:
        with _IN_USE, closing(pdfium.PdfDocument(data)) as document:
            yield document
    except pdfium.PdfiumError as error:
        if "password" in str(error).lower():
            raise FindingError(malformed_file("this PDF is locked with a password", at)) from None
        raise FindingError(malformed_file("this is not a PDF, or it is damaged", at)) from None


def draw_page(data: bytes, choice: PdfPageChoice, at: Source) -> "Image":
    """The page in RGB. Raises FindingError if the PDF has no such page, or the picture would be too large."""
    with open_pdf(data, at) as document:
        pages = len(document)
        number = 1 if choice.number is None and pages == 1 else choice.number
        if number is None or not 1 <= number <= pages:
            hint = f"name one, as in {at.file}#page={pages}"
            wording = "this PDF has {pages} page{ending}"
            raise FindingError(malformed_file(wording, at, hint=hint, pages=pages, ending="s" * (pages != 1)))
        with closing(document[number - 1]) as page:
            scale = choice.dpi / _POINTS_PER_INCH
            PIXELS.enforce(math.prod(math.ceil(side * scale) for side in page.get_size()), at)
            with closing(page.render(scale=scale)) as bitmap:
                image: Image = bitmap.to_pil().convert("RGB")
    return image


def list_page_words(data: bytes, at: Source) -> list[list[PageWord]]:
    """The words of each page. Raises FindingError if the PDF cannot be read, or is too large."""
    pages = []
    characters = 0
    with open_pdf(data, at) as document:
        PAGES.enforce(len(document), at)
        for index in range(len(document)):
            with closing(document[index]) as page, closing(page.get_textpage()) as text:
                characters += text.count_chars()
                TEXT_BYTES.enforce(characters, at)
                pages.append(list(_place_words(page, text)))
    return pages


def list_drawn_pages(data: bytes, numbers: list[int], at: Source) -> list[int]:
    """Those of the pages that have more than text on them. Raises FindingError if the PDF cannot be read."""
    from pypdfium2.raw import FPDF_PAGEOBJ_TEXT

    drawn = []
    with open_pdf(data, at) as document:
        for number in numbers:
            with closing(document[number - 1]) as page:
                if any(thing.type != FPDF_PAGEOBJ_TEXT for thing in page.get_objects(max_depth=1)):
                    drawn.append(number)
    return drawn


def _place_words(page: "PdfPage", text: "PdfTextPage") -> Iterator[PageWord]:
    import pypdfium2.raw as raw

    width, height = (math.ceil(side * USUAL_DPI / _POINTS_PER_INCH) for side in page.get_size())
    x, y = ctypes.c_int(), ctypes.c_int()
    # One by one, since only then is a letter's place in the text also its index on the page.
    codes = (raw.FPDFText_GetUnicode(text, index) for index in range(text.count_chars()))
    letters = "".join(chr(min(code, sys.maxunicode)) for code in codes)
    for word in re.finditer(r"\S+", letters):
        left, bottom, right, top = text.get_charbox((word.start() + word.end()) // 2)
        raw.FPDF_PageToDevice(page, 0, 0, width, height, 0, (left + right) / 2, (bottom + top) / 2, x, y)
        yield PageWord(word.group(), x.value, y.value)


def read_page(data: bytes, choice: PdfPageChoice, at: Source) -> Picture:
    """The page as an image that is fit to embed."""
    image = draw_page(data, choice, at)
    out = io.BytesIO()
    # It is drawn for every check, and packing it tightly would take longer than that.
    image.save(out, "PNG", compress_level=2)
    return Picture("png", image.width, image.height, out.getvalue())
