"""What is laid over a piece to show its state, and the back of a hidden counter."""

from dataclasses import dataclass

from PIL import Image

from hexwright.art.canvas import Rect, cut_out, encode_png, fill, outline, render_elements
from hexwright.art.colors import BLACK, WHITE, choose_ink, mix, to_rgb
from hexwright.art.lettering import TINY_CAP, write_label

# As shares of the image's width.
_BADGE_RADIUS = 0.28
_BADGE_TEXT = 0.52
_BACK_RADIUS = 0.07
_BACK_RULE_MARGIN = 0.12
_BACK_TEXT = 0.4


@dataclass(frozen=True)
class Badge:
    """A letter or two on a rounded square, with a dark and a white rim to show on any ground."""

    pixels: int
    color: str
    text: str

    def png(self) -> bytes:
        pixels, ground = self.pixels, to_rgb(self.color)
        whole, radius = Rect(0, 0, pixels, pixels), round(pixels * _BADGE_RADIUS)
        image = Image.new("RGB", (pixels, pixels), BLACK)
        fill(image, whole.inset(1), WHITE, radius - 1)
        fill(image, whole.inset(2), ground, radius - 2)
        write_label(
            image, self.text, whole.inset(3), choose_ink(ground), pixels * _BADGE_TEXT, least=TINY_CAP
        )
        return encode_png(cut_out(image, radius))


@dataclass(frozen=True)
class FacingArrow:
    """An arrowhead that points so many degrees clockwise from the top."""

    pixels: int
    bearing: float

    def png(self) -> bytes:
        arrow = (
            f'<path transform="rotate({self.bearing:g})" d="M0-10L8 6L0 2L-8 6Z" fill="#ffd83d"'
            ' stroke="#111" stroke-width="1.6" stroke-linejoin="round"/>'
        )
        return encode_png(render_elements(arrow, (-12, -12, 24, 24), self.pixels, self.pixels))


@dataclass(frozen=True)
class CounterBack:
    """A question mark inside a thin rule, in a side's colour."""

    pixels: int
    color: str

    def png(self) -> bytes:
        pixels, ground = self.pixels, to_rgb(self.color)
        image = Image.new("RGB", (pixels, pixels), ground)
        area = Rect(0, 0, pixels, pixels).inset(round(pixels * _BACK_RULE_MARGIN))
        radius, ink = max(2, round(pixels * _BACK_RADIUS)), mix(ground, choose_ink(ground), 0.6)
        outline(image, area, ink, radius, thickness=max(1, pixels // 50))
        write_label(image, "?", area, ink, pixels * _BACK_TEXT, least=TINY_CAP)
        return encode_png(cut_out(image, radius, bevel=max(1, round(pixels / 60))))
