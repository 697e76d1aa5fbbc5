"""Pages, and the PDF that is made of them."""

import io
from collections.abc import Callable, Sequence
from typing import NamedTuple

from reportlab import rl_config
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from hexwright.export.paper.pen import PagePen, PaperBox, TextStyle

# In millimetres. Home printers cannot reach the outer 5, and cutting marks lie between that and the content.
_SIDE_MARGIN, _END_MARGIN, _TEXT_MARGIN = 12, 16, 6.5
_PROOF_LENGTH = 50
_CAPTION = TextStyle(cap=1.8, color=(70, 70, 70))


class Paper(NamedTuple):
    width: float
    height: float

    @property
    def turned(self) -> "Paper":
        return Paper(self.height, self.width)

    @property
    def room(self) -> PaperBox:
        """Where the content goes."""
        return PaperBox(
            _SIDE_MARGIN, _END_MARGIN, self.width - 2 * _SIDE_MARGIN, self.height - 2 * _END_MARGIN
        )


PAPERS = {"a4": Paper(210, 297), "letter": Paper(215.9, 279.4)}


class PrintPage(NamedTuple):
    paper: Paper
    draw: Callable[[PagePen], None]
    caption: str = ""  # which page of its chapter it is
    advice: str = ""  # how to print and cut it; a page that has any must be printed at true size
    is_back: bool = False


class Chapter(NamedTuple):
    title: str
    pages: Sequence[PrintPage]

    def describe(self, first_page: int) -> str:
        """Its bookmark, which tells what to give the printer."""
        last_page = first_page + len(self.pages) - 1
        pages = f"page {first_page}" if first_page == last_page else f"pages {first_page}-{last_page}"
        sides = ", on both sides" if any(page.is_back for page in self.pages) else ""
        return f"{self.title} ({pages}{sides})"


class Printout(NamedTuple):
    pdf: bytes
    missing_letters: str  # those of its text that no font has, perhaps repeated


def write_pdf(title: str, chapters: Sequence[Chapter]) -> Printout:
    # Otherwise every picture is written out in letters, a quarter larger and much more slowly.
    rl_config.useA85 = 0
    file = io.BytesIO()
    canvas = Canvas(file, invariant=True)
    canvas.setTitle(title)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("Hexwright")
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.showOutline()
    missing_letters = ""
    for chapter in chapters:
        for index, page in enumerate(chapter.pages):
            canvas.setPageSize((page.paper.width * mm, page.paper.height * mm))
            number = canvas.getPageNumber()
            if index == 0:
                canvas.bookmarkPage(str(number))
                canvas.addOutlineEntry(chapter.describe(number), str(number))
            pen = PagePen(canvas, page.paper.height)
            page.draw(pen)
            _write_margins(pen, page, [title, chapter.title, page.caption], number)
            missing_letters += pen.missing_letters
            canvas.showPage()
    canvas.save()
    return Printout(file.getvalue(), missing_letters)


def _write_margins(pen: PagePen, page: PrintPage, heading: Sequence[str], number: int) -> None:
    room, head, foot = page.paper.room, _TEXT_MARGIN + _CAPTION.cap, page.paper.height - _TEXT_MARGIN
    parts = [_CAPTION.shorten(part, room.width / (len(heading) + 1)) for part in heading if part]
    pen.write("  ·  ".join(parts), room.left, head, _CAPTION)
    pen.write(str(number), room.right - _CAPTION.measure(str(number)), head, _CAPTION)
    if page.advice:
        pen.write(page.advice, room.left, foot, _CAPTION)
        _draw_proof(pen, room.right - _PROOF_LENGTH, foot)


def _draw_proof(pen: PagePen, left: float, baseline: float) -> None:
    """Draw a line to measure, which shows whether the printer has shrunk the page."""
    right = left + _PROOF_LENGTH
    pen.rule(left, baseline + 0.6, right, baseline + 0.6)
    for end in (left, right):
        pen.rule(end, baseline - 1, end, baseline + 0.6)
    words = f"Print at 100%: this line is {_PROOF_LENGTH} mm"
    pen.write(words, (left + right - _CAPTION.measure(words)) / 2, baseline, _CAPTION)
