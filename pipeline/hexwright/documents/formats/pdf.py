"""PDF: lines of text with their places, put into reading order, with headings told by their type."""

import ctypes
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from hexwright.documents.formats import no_text
from hexwright.documents.lines import Line, as_row, clean
from hexwright.findings import Finding, FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.limits import TEXT_BYTES, Limit

PAGES = Limit("pages in a PDF", 5_000)

# PDFium joins a word that was hyphenated across lines, and leaves this where the hyphen was.
_HYPHEN = "\x02\ufffe"
_WORDS = re.compile(f"[^\\s{_HYPHEN}]+[{_HYPHEN}]?")
_MARGIN = 0.09


@dataclass(slots=True)
class _Run:
    """Words on one baseline, with no wide space between them. `y` grows down the page."""

    text: str
    left: float
    right: float
    y: float
    size: float
    bold: bool


def pdf_lines(data: bytes, name: str, findings: list[Finding]) -> list[Line]:
    pages: list[list[list[_Run]]] = []
    pictures: list[int] = []
    gutters: set[int] = set()
    characters = 0
    try:
        with closing(pdfium.PdfDocument(data)) as document:
            PAGES.enforce(len(document), Source(name))
            for number in range(1, len(document) + 1):
                with closing(document[number - 1]) as page, closing(page.get_textpage()) as text:
                    characters += text.count_chars()
                    TEXT_BYTES.enforce(characters, Source(name))
                    _, bottom, _, top = page.get_bbox()
                    pages.append(_rows(_reading_order(list(_runs(text, top)), top - bottom, gutters)))
                    if len(pages[-1]) < 2 and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])):
                        pictures.append(number)
    except pdfium.PdfiumError as error:
        locked = "password" in str(error).lower()
        message = "this PDF is locked with a password" if locked else "this is not a PDF, or it is damaged"
        raise FindingError(malformed_file(message, Source(name))) from None
    hint = "run it through text recognition (OCR) first"
    if not any(pages) or (len(pictures) == len(pages) and characters < 100 * len(pages)):
        raise FindingError(no_text("this PDF holds no text; it is probably a scan", Source(name), hint=hint))
    if pictures:
        message = f"pages that are only a picture were not read: {', '.join(map(str, pictures))}"
        at = Source(name, where=f"page {pictures[0]}")
        findings.append(no_text(message, at, hint=hint, severity="note"))
    lines = list(_lines(pages))
    # Line after line in large type is a table or a quotation, not a heading.
    for _, group in groupby(lines, lambda line: line.heading):
        if len(alike := list(group)) > 3:
            for line in alike:
                line.heading = 0
    return lines


def _runs(text: Any, top: float) -> Iterator[_Run]:
    # Asking for each character keeps indexes true, which asking for the whole text does not.
    handle = text.raw
    codes = (raw.FPDFText_GetUnicode(handle, index) for index in range(text.count_chars()))
    page = "".join(
        chr(code) if 0 < code < 0xD800 or 0xE000 <= code < 0x110000 else "\ufffd" for code in codes
    )
    box, x, y = raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    run: _Run | None = None
    for word in _WORDS.finditer(page):
        raw.FPDFText_GetCharOrigin(handle, word.start(), x, y)
        raw.FPDFText_GetLooseCharBox(handle, word.end() - 1, box)
        spelt = word[0][:-1] + "-" if word[0][-1] in _HYPHEN else word[0]
        if (
            run
            and abs(top - y.value - run.y) < run.size / 2
            and -run.size < x.value - run.right < 1.3 * run.size
        ):
            run.text, run.right = f"{run.text} {spelt}", box.right
            run.bold = run.bold and _is_bold(handle, word.start())
            if len(run.text) - len(spelt) < 3:
                run.size = _size(handle, word.start())
        else:
            if run:
                yield run
            size, bold = _size(handle, word.start()), _is_bold(handle, word.start())
            run = _Run(spelt, x.value, box.right, top - y.value, size, bold)
    if run:
        yield run


def _size(handle: Any, index: int) -> float:
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(handle, index, matrix)
    return max(1.0, float(raw.FPDFText_GetFontSize(handle, index) * abs(complex(matrix.c, matrix.d))))


def _is_bold(handle: Any, index: int) -> bool:
    name = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(handle, index, name, len(name), None)
    return bool(re.search(rb"bold|black|heavy", name.value, re.I))


def _reading_order(runs: list[_Run], height: float, gutters: set[int]) -> list[_Run]:
    """Heads and footers go to the ends, wherever the file draws them."""
    if not runs:
        return []
    first, last = min(run.y for run in runs), max(run.y for run in runs)
    head = [run for run in runs if run.y < min(first + 2, height * _MARGIN)]
    foot = [run for run in runs if run.y > max(last - 2, height * (1 - _MARGIN))]
    # A margin line stands apart; without that, it is the first or last line of the columns.
    if any(first + 2 <= run.y < first + 1.7 * run.size for run in runs):
        head = []
    if any(last - 1.7 * run.size < run.y <= last - 2 for run in runs):
        foot = []
    margins = set(map(id, head + foot))
    body = _by_columns([run for run in runs if id(run) not in margins], gutters)
    return [*sorted(head, key=lambda run: run.left), *body, *sorted(foot, key=lambda run: run.left)]


def _by_columns(runs: list[_Run], gutters: set[int]) -> list[_Run]:
    """Layout programs draw text in reading order. This undoes the work of those that go across columns.

    `gutters` remembers where earlier pages had columns, for a page with too few lines to tell."""
    jumps = [(a, b) for a, b in pairwise(runs) if abs(a.y - b.y) < a.size and b.left > a.right]
    prose = Counter(round(b.left) for a, b in jumps if min(a.text.count(" "), b.text.count(" ")) >= 3)
    if prose.total() >= max(3, len(runs) / 8):
        gutters.update(edge for edge, count in prose.items() if count >= max(prose.values()) / 2)
    edges = gutters.intersection(round(after.left) for _, after in jumps)
    if not edges:
        return runs
    ordered: list[_Run] = []
    right: list[_Run] = []
    for run in runs:
        if run.left >= min(edges) - 3:
            right.append(run)
            continue
        if run.right > min(edges):
            ordered += _by_columns(right, gutters)
            right = []
        ordered.append(run)
    return ordered + (_by_columns(right, gutters) if ordered else right)


def _rows(runs: list[_Run]) -> list[list[_Run]]:
    """Runs that share a baseline. A number or bullet that hangs before its text is one run with it."""
    rows: list[list[_Run]] = []
    for run in runs:
        last = rows[-1][-1] if rows else None
        if not last or abs(last.y - run.y) > last.size / 2 or run.left < last.left:
            rows.append([run])
        elif len(rows[-1]) == 1 and re.fullmatch(r"\W|o|\(?\w{1,3}[.):]|\[?\w{1,4}(?:\.\w+)+\W?", last.text):
            rows[-1] = [replace(run, text=f"{last.text} {run.text}", left=last.left)]
        else:
            rows[-1].append(run)
    return rows


def _lines(pages: list[list[list[_Run]]]) -> Iterator[Line]:
    sizes: Counter[int] = Counter()
    for run in (run for page in pages for row in page for run in row):
        sizes[round(run.size)] += len(run.text)
    body = sizes.most_common(1)[0][0]
    larger = sorted(
        (size for size, count in sizes.items() if size > body * 1.12 and count < sizes[body] / 3),
        reverse=True,
    )
    steps = [b[0].y - a[0].y for page in pages for a, b in pairwise(page) if b[0].y > a[0].y]
    leading = sorted(steps)[len(steps) // 4] if steps else body
    for number, page in enumerate(pages, 1):
        for index, row in enumerate(page):
            first, size = row[0], round(row[0].size)
            line = Line(
                clean(" ".join(run.text for run in row)), None, f"page {number}, line {index + 1}", number
            )
            line.bold = all(run.bold for run in row)
            line.heading = min(6, larger.index(size) + 1) if size in larger and len(line.text) > 2 else 0
            line.gap = index > 0 and first.y - page[index - 1][0].y > 1.22 * leading * max(1, size / body)
            beside = [*page[max(0, index - 1) : index], *page[index + 1 : index + 2]]
            if len(row) > 1 and any(_aligned(row, other) for other in beside):
                as_row(line, [run.text for run in row])
            if line.text:
                yield line


def _aligned(row: list[_Run], other: list[_Run]) -> bool:
    """Whether two lines are cut into the same cells."""
    if len(row) != len(other) or abs(row[0].y - other[0].y) > 4 * row[0].size:
        return False
    return all(a.left < b.right and b.left < a.right for a, b in zip(row, other, strict=True))
