"""What a page of a PDF shows struck out, or does not show. PDF has no such styles, only ink."""

import ctypes
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

# A line through text is at most this thick, in points.
_THICKEST_STROKE = 2.5
# It lies between these heights over the baseline, as parts of the type's height. An underline is lower.
_LOWEST_STROKE = 0.12
_HIGHEST_STROKE = 0.5
# It ends within this many heights of its text. A border, or a line on a map, goes on further.
_STROKE_OVERHANG = 0.8
_DEEPEST_FORM = 8
_NEARLY_WHITE = 250


class PdfBox(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    def overlaps(self, other: "PdfBox") -> bool:
        across = self.left <= other.right and other.left <= self.right
        return across and self.bottom <= other.top and other.bottom <= self.top


class _PdfLetter(NamedTuple):
    baseline: float
    place: int  # among the page's characters
    box: PdfBox


def remove_hidden_text(page: Any) -> bool:
    """Take out of the page, in memory, text that is off it, or has no ink on bare paper. True if any was.

    Text without ink over a picture stays, since that is how a scan holds its recognised words."""
    paper = PdfBox(*page.get_bbox())
    hidden = []
    inkless = []
    for handle in _list_objects(page.raw):
        if raw.FPDFPageObj_GetType(handle) != raw.FPDF_PAGEOBJ_TEXT:
            continue
        if not _measure(handle).overlaps(paper):
            hidden.append(handle)
        elif _has_no_ink(handle):
            inkless.append(handle)
    if inkless:
        backdrops = [_measure(handle) for handle in _list_objects(page.raw) if _is_backdrop(handle)]
        hidden += [handle for handle in inkless if not any(map(_measure(handle).overlaps, backdrops))]
    for handle in hidden:
        if raw.FPDFPage_RemoveObject(page.raw, handle):
            raw.FPDFPageObj_Destroy(handle)
    return bool(hidden)


def find_struck_characters(page: Any, text: Any) -> set[int]:
    """The indexes of the characters that have a line through them, drawn or as a reader's annotation."""
    strokes = list(_find_strokes(page))
    annotated = list(_find_strike_annotations(page.raw))
    if not strokes and not annotated:
        return set()
    letters = sorted(_list_letters(text))
    tallest = max((letter.box.top - letter.box.bottom for letter in letters), default=0)
    baselines = [letter.baseline for letter in letters]

    struck: set[int] = set()
    for stroke in strokes:
        near = letters[bisect_left(baselines, stroke.bottom - tallest) : bisect_right(baselines, stroke.top)]
        crossed = [letter for letter in near if _is_crossed(letter, stroke)]
        if crossed and _ends_with(crossed, stroke):
            struck.update(letter.place for letter in crossed)
    for area in annotated:
        near = letters[bisect_left(baselines, area.bottom) : bisect_right(baselines, area.top)]
        struck.update(letter.place for letter in near if _stands_within(letter, area))
    return struck


def _stands_within(letter: _PdfLetter, box: PdfBox) -> bool:
    return box.left <= (letter.box.left + letter.box.right) / 2 <= box.right


def _is_crossed(letter: _PdfLetter, stroke: PdfBox) -> bool:
    height = letter.box.top - letter.box.bottom
    rise = (stroke.bottom + stroke.top) / 2 - letter.baseline
    return _LOWEST_STROKE * height < rise < _HIGHEST_STROKE * height and _stands_within(letter, stroke)


def _ends_with(letters: list[_PdfLetter], stroke: PdfBox) -> bool:
    slack = _STROKE_OVERHANG * max(letter.box.top - letter.box.bottom for letter in letters)
    left = min(letter.box.left for letter in letters)
    right = max(letter.box.right for letter in letters)
    return left - stroke.left < slack and stroke.right - right < slack


def _list_letters(text: Any) -> Iterator[_PdfLetter]:
    box, x, y = raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    for index in range(text.count_chars()):
        raw.FPDFText_GetCharOrigin(text.raw, index, x, y)
        raw.FPDFText_GetLooseCharBox(text.raw, index, box)
        yield _PdfLetter(y.value, index, PdfBox(box.left, box.bottom, box.right, box.top))


def _find_strokes(page: Any) -> Iterator[PdfBox]:
    """The thin level lines, as placed on the page."""
    for handle, matrix in list_paths(page):
        box = PdfBox(*matrix.on_rect(*_measure(handle)))
        if box.top - box.bottom <= _THICKEST_STROKE < box.right - box.left:
            yield box


def list_paths(page: Any) -> Iterator[tuple[Any, Any]]:
    """Each path of a page, with the matrix by which the groups that hold it place it."""
    return _find_paths(_list_objects(page.raw), pdfium.PdfMatrix())


def _find_paths(handles: list[Any], matrix: Any, depth: int = 0) -> Iterator[tuple[Any, Any]]:
    for handle in handles:
        kind = raw.FPDFPageObj_GetType(handle)
        if kind == raw.FPDF_PAGEOBJ_PATH:
            yield handle, matrix
        elif kind == raw.FPDF_PAGEOBJ_FORM and depth < _DEEPEST_FORM:
            own = raw.FS_MATRIX()
            raw.FPDFPageObj_GetMatrix(handle, own)
            count = raw.FPDFFormObj_CountObjects(handle)
            inner = [raw.FPDFFormObj_GetObject(handle, index) for index in range(count)]
            yield from _find_paths(inner, pdfium.PdfMatrix.from_raw(own).multiply(matrix), depth + 1)


def _find_strike_annotations(page: Any) -> Iterator[PdfBox]:
    """The part of each line that a StrikeOut annotation covers."""
    quad = raw.FS_QUADPOINTSF()
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        if raw.FPDFAnnot_GetSubtype(annotation) == raw.FPDF_ANNOT_STRIKEOUT:
            for part in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
                raw.FPDFAnnot_GetAttachmentPoints(annotation, part, quad)
                xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
                # The upper half may reach the baseline of the line above.
                yield PdfBox(min(xs), min(ys), max(xs), (min(ys) + max(ys)) / 2)
        raw.FPDFPage_CloseAnnot(annotation)


def _list_objects(page: Any) -> list[Any]:
    return [raw.FPDFPage_GetObject(page, index) for index in range(raw.FPDFPage_CountObjects(page))]


def _measure(handle: Any) -> PdfBox:
    edges = [ctypes.c_float() for _ in PdfBox._fields]
    raw.FPDFPageObj_GetBounds(handle, *edges)
    return PdfBox(*(edge.value for edge in edges))


def _has_no_ink(text: Any) -> bool:
    mode = raw.FPDFTextObj_GetTextRenderMode(text)
    if mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE:
        return True
    return mode == raw.FPDF_TEXTRENDERMODE_FILL and _is_filled_blank(text)


def _is_backdrop(handle: Any) -> bool:
    """Whether white text would show against it."""
    kind = raw.FPDFPageObj_GetType(handle)
    if kind == raw.FPDF_PAGEOBJ_PATH:
        return not _is_filled_blank(handle)
    return bool(kind != raw.FPDF_PAGEOBJ_TEXT)


def _is_filled_blank(handle: Any) -> bool:
    """Whether its fill is white or clear."""
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    if not raw.FPDFPageObj_GetFillColor(handle, red, green, blue, alpha):
        return False
    return alpha.value == 0 or min(red.value, green.value, blue.value) >= _NEARLY_WHITE
