"""The lines that are ruled on a page of a PDF, and the grids of cells that they make."""

import ctypes
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2.raw as raw

from hexwright.documents.formats.pdf_struck import PdfBox, list_paths

# Lines that are this many points apart are one, and one that stops so far short of another meets it.
_SLACK = 3.0
# A path with more points is a drawing. A page with more lines is a map.
_MOST_POINTS = 400
_MOST_LINES = 6000


class _RuledLine(NamedTuple):
    """A level line at the height `at`, or an upright one at that distance from the left."""

    at: float
    start: float
    end: float


def find_ruled_grids(page: Any) -> list[list[PdfBox]]:
    """The cells of each set of lines that meet. A grid need not have a border."""
    boxes = list(_list_inked_boxes(page))
    if len(boxes) > _MOST_LINES:
        return []
    level, upright = [], []
    for left, bottom, right, top in boxes:
        if top - bottom <= _SLACK < right - left:
            level.append(_RuledLine((top + bottom) / 2, left, right))
        elif right - left <= _SLACK < top - bottom:
            upright.append(_RuledLine((left + right) / 2, bottom, top))
    if not level or not upright:
        return []
    return list(_cut_into_cells(_align(level), _align(upright)))


def _list_inked_boxes(page: Any) -> Iterator[PdfBox]:
    """The box round each stretch of an outline, and round each shape that is only filled."""
    fill, is_stroked = ctypes.c_int(), ctypes.c_int()
    for handle, matrix in list_paths(page):
        raw.FPDFPath_GetDrawMode(handle, fill, is_stroked)
        for shape in _list_shapes(handle, matrix):
            for points in pairwise(shape) if is_stroked.value else [shape]:
                xs, ys = zip(*points, strict=True)
                yield PdfBox(min(xs), min(ys), max(xs), max(ys))


def _list_shapes(path: Any, outer_matrix: Any) -> list[list[tuple[float, float]]]:
    """The corners of each part of a path, as they lie on the page. A path with a curve has none."""
    count = raw.FPDFPath_CountSegments(path)
    if count > _MOST_POINTS:
        return []
    own, x, y = raw.FS_MATRIX(), ctypes.c_float(), ctypes.c_float()
    raw.FPDFPageObj_GetMatrix(path, own)
    matrix = outer_matrix.from_raw(own).multiply(outer_matrix)
    shapes: list[list[tuple[float, float]]] = []
    for index in range(count):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        kind = raw.FPDFPathSegment_GetType(segment)
        if kind == raw.FPDF_SEGMENT_BEZIERTO:
            return []
        if kind == raw.FPDF_SEGMENT_MOVETO or not shapes:
            shapes.append([])
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        shapes[-1].append(matrix.on_point(x.value, y.value))
        if raw.FPDFPathSegment_GetClose(segment):
            shapes[-1].append(shapes[-1][0])
    return shapes


def _align(lines: Iterable[_RuledLine]) -> list[_RuledLine]:
    """The lines, with those that nearly lie on each other moved together, and all made a little longer."""
    aligned: list[_RuledLine] = []
    for at, start, end in sorted(lines):
        is_beside_last = aligned and at - aligned[-1].at <= _SLACK
        aligned.append(_RuledLine(aligned[-1].at if is_beside_last else at, start - _SLACK, end + _SLACK))
    return aligned


def _cut_into_cells(level: list[_RuledLine], upright: list[_RuledLine]) -> Iterator[list[PdfBox]]:
    import shapely

    ends = [((start, at), (end, at)) for at, start, end in level]
    ends += [((at, start), (at, end)) for at, start, end in upright]
    lines = shapely.get_parts(shapely.MultiLineString(ends))
    index = shapely.STRtree(lines)
    for web in shapely.get_parts(shapely.union_all(shapely.buffer(lines, 0.1, cap_style="flat"))):
        own_lines = lines[index.query(web, predicate="intersects")]
        drawing = shapely.union_all([*own_lines, web.envelope.buffer(-1, join_style="mitre").boundary])
        cells = []
        for part in shapely.get_parts(shapely.polygonize(shapely.get_parts(drawing))):
            # What is left when a cell is shrunk is none of the slivers between a border and the one added.
            if not part.buffer(-_SLACK / 2).is_empty:
                cells.append(PdfBox(*part.bounds))
        if len(cells) > 1:
            yield cells
