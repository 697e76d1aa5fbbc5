"""PDF: the words of each page with their places and type, as PDFium gives them."""

import ctypes
import math
import re
import sys
from contextlib import closing
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import pypdfium2.raw as raw

from hexwright.documents.formats.no_text import no_text
from hexwright.documents.formats.pdf_layout import PdfPhrase, PdfRow, group_into_rows, order_for_reading
from hexwright.documents.formats.pdf_lines import make_lines
from hexwright.documents.formats.pdf_rules import find_ruled_grids
from hexwright.documents.formats.pdf_struck import find_struck_characters, remove_hidden_text
from hexwright.documents.formats.pdf_tables import gather_ruled_tables
from hexwright.documents.formats.raised import raise_mark
from hexwright.documents.formats.struck import STRUCK, report_struck_text
from hexwright.documents.lines import PlacedWord, TextLine
from hexwright.findings import Finding, FindingError, Source
from hexwright.formats.pdf_pages import PAGES, open_pdf
from hexwright.limits import TEXT_BYTES

# PDFium joins a word that was hyphenated across lines, and leaves one of these where the hyphen was.
_HYPHEN_MARKS = "\x02\ufffe"
_WORD = re.compile(f"[^\\s{_HYPHEN_MARKS}]+[{_HYPHEN_MARKS}]?")
_SURROGATES = range(0xD800, 0xE000)
_BOLD_FONT = re.compile(rb"bold|black|heavy", re.I)
# A space of this many times the size of the type parts two cells or columns.
_WIDE_SPACE = 1.3
# A footnote's mark stands at least this share of the type's size over the baseline.
_RAISED = 0.15
# A scan may have a stamp or a page number as text, but fewer characters than this on each page.
_FEWEST_CHARACTERS = 100


@dataclass
class _PdfContent:
    pages: list[list[PdfRow]] = field(default_factory=list)
    picture_pages: list[int] = field(default_factory=list)  # the numbers of those that are only a picture
    characters: int = 0
    pages_with_hidden_text: list[int] = field(default_factory=list)

    @property
    def is_scan(self) -> bool:
        """Whether it has no text, or only a few characters on pages that are all pictures."""
        if not any(self.pages):
            return True
        all_pictures = len(self.picture_pages) == len(self.pages)
        return all_pictures and self.characters < _FEWEST_CHARACTERS * len(self.pages)


def read_pdf(data: bytes, name: str, findings: list[Finding]) -> list[TextLine]:
    """The lines of a PDF. A note on any pages that are only a picture is added to `findings`.

    Raises FindingError if it is locked, damaged or a scan."""
    file = Source(name)
    content = _read_pages(data, file)
    hint = "run it through text recognition (OCR) first"
    if content.is_scan:
        raise FindingError(no_text("this PDF holds no text; it is probably a scan", file, hint=hint))
    if content.picture_pages:
        findings.append(
            no_text(
                "pages that are only a picture were not read: {pages}",
                Source(name, where=f"page {min(content.picture_pages)}"),
                pages=content.picture_pages,
                hint=hint,
                severity="note",
            )
        )
    lines = make_lines(content.pages)
    # A line with a mark gets the same note later.
    if content.pages_with_hidden_text and not any(STRUCK in line.text for line in lines):
        findings.append(report_struck_text(Source(name, where=f"page {min(content.pages_with_hidden_text)}")))
    return lines


def _read_pages(data: bytes, file: Source) -> _PdfContent:
    """The rows of each page, in reading order. Raises FindingError if the PDF is too large."""
    content = _PdfContent()
    column_edges: set[int] = set()
    table_numbers = count(1)
    with open_pdf(data, file) as document:
        PAGES.enforce(len(document), file)
        for index in range(len(document)):
            with closing(document[index]) as page:
                if remove_hidden_text(page):
                    content.pages_with_hidden_text.append(index + 1)
                _, bottom, _, top = page.get_bbox()
                with closing(page.get_textpage()) as text:
                    content.characters += text.count_chars()
                    TEXT_BYTES.enforce(content.characters, file)
                    phrases = _read_phrases(text, top, find_struck_characters(page, text))
                phrases = gather_ruled_tables(phrases, find_ruled_grids(page), top, table_numbers)
                rows = group_into_rows(order_for_reading(phrases, top - bottom, column_edges))
                content.pages.append(rows)
                # One row may be the page's number.
                if len(rows) <= 1 and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])):
                    content.picture_pages.append(index + 1)
    return content


def _read_phrases(text: Any, top: float, struck: set[int]) -> list[PdfPhrase]:
    """The phrases of a page's text, in the order in which they are drawn.

    `text` is PDFium's text page, and `top` the page's top edge, from which baselines are measured.
    `struck` has the indexes of the characters that are struck out."""
    handle = text.raw
    box, x, y = raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    phrases: list[PdfPhrase] = []
    phrase = None
    for match in _WORD.finditer(read_characters(text, struck)):
        start, end = match.span()
        raw.FPDFText_GetCharOrigin(handle, start, x, y)
        raw.FPDFText_GetLooseCharBox(handle, end - 1, box)
        left, baseline = x.value, top - y.value
        word = match.group()
        if word[-1] in _HYPHEN_MARKS:
            word = f"{word[:-1]}-"
        if box.bottom > y.value:
            word = _raise_ending(handle, word, start, y.value)

        if phrase is None or not _continues_phrase(phrase, left, baseline):
            size, words = _read_size(handle, start), [PlacedWord(word, left, box.right)]
            phrase = PdfPhrase(word, left, box.right, baseline, size, is_bold(handle, start), words)
            phrases.append(phrase)
            continue
        if phrase.y - baseline > _RAISED * phrase.size and _read_size(handle, start) < phrase.size:
            word = raise_mark(word)
        elif len(phrase.text) == 1:
            # A bullet is often set in another size than its text.
            phrase.size = _read_size(handle, start)
        phrase.text += f" {word}"
        phrase.words.append(PlacedWord(word, left, box.right))
        phrase.right = box.right
        phrase.bold = phrase.bold and is_bold(handle, start)
    return phrases


def _raise_ending(handle: Any, word: str, start: int, baseline: float) -> str:
    """The word that starts at this index, with a footnote's mark at its end in raised letters."""
    lowest = baseline + _RAISED * _read_size(handle, start)
    x, y = ctypes.c_double(), ctypes.c_double()
    for place in range(1, len(word)):
        raw.FPDFText_GetCharOrigin(handle, start + place, x, y)
        if y.value > lowest:
            return word[:place] + raise_mark(word[place:])
    return word


def read_characters(text: Any, struck: set[int]) -> str:
    """The page's text, with each character at its index. Asking for the whole text would shift some."""
    handle = text.raw
    characters = []
    for index in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(handle, index)
        if 0 < code <= sys.maxunicode and code not in _SURROGATES:
            characters.append(chr(code))
        else:
            characters.append("\N{REPLACEMENT CHARACTER}")
    for index in struck:
        if not characters[index].isspace():
            characters[index] = STRUCK
    return "".join(characters)


def _continues_phrase(phrase: PdfPhrase, left: float, baseline: float) -> bool:
    """Whether a word that starts here is on the phrase's line, with no wide space before it."""
    on_same_line = abs(baseline - phrase.y) < phrase.size / 2
    return on_same_line and -phrase.size < left - phrase.right < _WIDE_SPACE * phrase.size


def _read_size(handle: Any, index: int) -> float:
    """The size of a character as it is printed: that of its font, scaled by its matrix."""
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(handle, index, matrix)
    return max(1.0, float(raw.FPDFText_GetFontSize(handle, index) * math.hypot(matrix.c, matrix.d)))


def is_bold(handle: Any, index: int) -> bool:
    return bool(_BOLD_FONT.search(read_font_name(handle, index)))


def read_font_name(handle: Any, index: int) -> bytes:
    font_name = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(handle, index, font_name, len(font_name), None)
    return font_name.value
