"""A table as a picture, which players can zoom."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from PIL import Image

from hexwright.art.canvas import Rect, encode_png, fill
from hexwright.art.lettering import FittedText, fit, measure_width, write

# It is drawn at twice the size at which it is read, so that it stays sharp when zoomed in.
READING_ZOOM = 0.5
# In pixels. The size of text is the height of its capitals.
_CAP, _TITLE_CAP = 24, 32
_MARGIN, _TITLE_HEIGHT, _RULE = 32, 72, 2
_PAD_ACROSS, _PAD_DOWN = 24, 8
_NARROWEST_TEXT, _WIDEST_TEXT, _NARROWEST_CHART = 48, 720, 900
_ANY_HEIGHT = 100_000
_PAPER, _INK, _LINES = (250, 246, 232), (32, 36, 40), (176, 168, 146)
_HEADER, _STRIPES = (62, 72, 82), ((255, 255, 255), (243, 238, 220))


@dataclass(frozen=True)
class TableChart:
    title: str
    rows: tuple[tuple[str, ...], ...]  # all of one length, with the header first

    @cached_property
    def _text_widths(self) -> list[int]:
        widths = []
        for column in zip(*self.rows, strict=True):
            longest = max(measure_width(cell, _CAP) for cell in column)
            widths.append(min(_WIDEST_TEXT, max(_NARROWEST_TEXT, math.ceil(longest) + _CAP)))
        return widths

    @cached_property
    def _texts(self) -> list[list[FittedText]]:
        texts = []
        for number, row in enumerate(self.rows):
            line = []
            for column, (cell, width) in enumerate(zip(row, self._text_widths, strict=True)):
                is_heading = number == 0 or column == 0
                line.append(fit(cell, width, _ANY_HEIGHT, _CAP, least=_CAP, bold=is_heading, prose=True))
            texts.append(line)
        return texts

    @cached_property
    def _widths(self) -> list[int]:
        return [width + 2 * _PAD_ACROSS for width in self._text_widths]

    @cached_property
    def _heights(self) -> list[int]:
        return [max(2 * _CAP, *(text.height for text in row)) + 2 * _PAD_DOWN for row in self._texts]

    @property
    def size(self) -> tuple[int, int]:
        width = max(_NARROWEST_CHART, sum(self._widths) + 2 * _MARGIN)
        return width, _TITLE_HEIGHT + sum(self._heights) + 2 * _MARGIN

    def png(self) -> bytes:
        image = Image.new("RGB", self.size, _PAPER)
        heading = Rect(_MARGIN, _MARGIN // 2, image.width - 2 * _MARGIN, _TITLE_HEIGHT)
        write(image, fit(self.title, heading.width, heading.height, _TITLE_CAP), heading, _INK)
        left, top = (image.width - sum(self._widths)) // 2, _MARGIN + _TITLE_HEIGHT
        fill(image, Rect(left, top, sum(self._widths), sum(self._heights)).inset(-_RULE // 2), _LINES)
        tops = accumulate(self._heights, initial=top)
        for number, (y, height) in enumerate(zip(tops, self._heights, strict=False)):
            self._draw_row(image, number, Rect(left, y, 0, height))
        return encode_png(image)

    def _draw_row(self, image: Image.Image, number: int, start: Rect) -> None:
        ground, ink = (_HEADER, _PAPER) if number == 0 else (_STRIPES[number % 2], _INK)
        x = start.x
        for text, width in zip(self._texts[number], self._widths, strict=True):
            cell = start._replace(x=x, width=width)
            fill(image, cell.inset(_RULE // 2), ground)
            is_prose = number > 0 and width >= _WIDEST_TEXT
            write(image, text, cell.inset(_PAD_ACROSS, 0), ink, left=is_prose)
            x += width
