"""Drawing on a PDF's page, in millimetres from its top left corner."""

import io
from contextlib import AbstractContextManager
from typing import NamedTuple

from PIL import Image
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from hexwright.art import font, lettering
from hexwright.art.canvas import Rect
from hexwright.art.colors import BLACK, RGB
from hexwright.findings import digest

# About 300 to the inch.
DOTS_PER_MM = 12
_HAIRLINE = 0.12
_ANY_HEIGHT = 10**9


class PaperBox(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def grow(self, by: float) -> "PaperBox":
        return PaperBox(self.left - by, self.top - by, self.width + 2 * by, self.height + 2 * by)

    def fit(self, width: float, height: float) -> "PaperBox":
        """The largest box of these proportions in the middle of this one."""
        scale = min(self.width / width, self.height / height)
        width, height = width * scale, height * scale
        return PaperBox(
            self.left + (self.width - width) / 2, self.top + (self.height - height) / 2, width, height
        )


class TextStyle(NamedTuple):
    cap: float  # the height of its capitals
    bold: bool = False
    color: RGB = BLACK

    def measure(self, text: str) -> float:
        """The width of the text's longest line, at most."""
        with _use_fonts_for(text):
            return lettering.measure_width(text, self.cap)

    def wrap(self, text: str, width: float) -> tuple[str, ...]:
        return self._fit(text, width, _ANY_HEIGHT)

    def shorten(self, text: str, width: float) -> str:
        """As much of the text as fits on one line."""
        return "".join(self._fit(text, width, self.cap))

    def _fit(self, text: str, width: float, height: float) -> tuple[str, ...]:
        cap, width, height = (round(length * DOTS_PER_MM) for length in (self.cap, width, height))
        with _use_fonts_for(text):
            return lettering.fit(text, width, height, cap, least=cap, bold=self.bold, prose=True).lines


class PagePen:
    def __init__(self, canvas: Canvas, page_height: float) -> None:
        self._canvas = canvas
        self._page_height = page_height
        self.missing_letters = ""  # those that it has had to write as empty boxes

    def fill(self, box: PaperBox, color: RGB) -> None:
        self._canvas.setFillColorRGB(*(channel / 255 for channel in color))
        self._canvas.rect(*self._to_points(box), stroke=0, fill=1)

    def rule(self, left: float, top: float, right: float, bottom: float, color: RGB = BLACK) -> None:
        """Draw a hairline."""
        canvas, height = self._canvas, self._page_height
        canvas.setStrokeColorRGB(*(channel / 255 for channel in color))
        canvas.setLineWidth(_HAIRLINE * mm)
        canvas.line(left * mm, (height - top) * mm, right * mm, (height - bottom) * mm)

    def paste(self, image: bytes, box: PaperBox) -> None:
        """Stretch a PNG, a JPEG or a GIF over the box. The file holds it once, however often it is shown."""
        canvas, name = self._canvas, digest(image.hex())
        if not canvas.hasForm(name):
            canvas.beginForm(name, 0, 0, 1, 1)
            reader = ImageReader(io.BytesIO(image))
            canvas.drawImage(reader, 0, 0, 1, 1, mask="auto")
            # It refers to itself, and would keep 20 MB of pixels for each page until garbage is collected.
            vars(reader).clear()
            canvas.endForm()
        left, bottom, width, height = self._to_points(box)
        canvas.saveState()
        canvas.transform(width, 0, 0, height, left, bottom)
        canvas.doForm(name)
        canvas.restoreState()

    def write(self, line: str, left: float, baseline: float, style: TextStyle) -> None:
        if not _is_in_own_fonts(line):
            self._paste_line(line, left, baseline, style)
            return
        text = self._canvas.beginText(left * mm, (self._page_height - baseline) * mm)
        text.setFillColorRGB(*(channel / 255 for channel in style.color))
        with font.use_fonts(()):
            for face, letters in font.get_typeface().split_runs(line, style.bold):
                text.setFont(_register(face), style.cap / font.CAP_HEIGHT * mm)
                text.textOut(letters)
        self._canvas.drawText(text)

    def _paste_line(self, line: str, left: float, baseline: float, style: TextStyle) -> None:
        """Draw it as a picture, since not every font of a maker's can or may be put into a PDF."""
        self.missing_letters += font.find_missing_characters(line)
        box = PaperBox(left, baseline - style.cap, style.measure(line), style.cap).grow(style.cap)
        cap, width, height = (round(length * DOTS_PER_MM) for length in (style.cap, box.width, box.height))
        image = Image.new("RGBA", (width, height), (*style.color, 0))
        text = lettering.FittedText((line,), cap, style.bold, leading=1)
        lettering.write(image, text, Rect(cap, 0, width - cap, height), style.color, left=True)
        self._canvas.drawImage(ImageReader(image), *self._to_points(box), mask="auto")

    def _to_points(self, box: PaperBox) -> tuple[float, float, float, float]:
        return box.left * mm, (self._page_height - box.bottom) * mm, box.width * mm, box.height * mm


def _is_in_own_fonts(text: str) -> bool:
    with font.use_fonts(()):
        return not font.find_missing_characters(text)


def _use_fonts_for(text: str) -> AbstractContextManager[None]:
    return font.use_fonts(() if _is_in_own_fonts(text) else font.get_font_files())


def _register(face: font.FontFace) -> str:
    name = face.path.stem
    if name not in pdfmetrics.getRegisteredFontNames():
        pdfmetrics.registerFont(TTFont(name, face.path))
    return name
