"""The few shapes that all pieces are made of."""

import functools
import io
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

from hexwright.art import font
from hexwright.art.colors import BLACK, RGB, WHITE

OPAQUE = 255
# Pillow draws a circle with a jagged edge, so it is drawn this many times too large, and reduced.
_SMOOTHING = 8


class Rect(NamedTuple):
    """A rectangle of whole pixels, from its top left corner."""

    x: int
    y: int
    width: int
    height: int

    @property
    def corner(self) -> tuple[int, int]:
        return self.x, self.y

    def inset(self, across: int, down: int | None = None) -> "Rect":
        """The rectangle inside a margin, which is the same all round unless `down` is given."""
        if down is None:
            down = across
        return Rect(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)


def encode_png(image: Image.Image, compress_level: int = 3) -> bytes:
    out = io.BytesIO()
    image.save(out, "PNG", compress_level=compress_level)
    return out.getvalue()


def render_svg(svg: str, fonts: Sequence[Path]) -> Image.Image:
    """The pixels of an SVG document of our own. The machine's fonts are not used."""
    import resvg_py

    png = resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True, font_files=list(map(str, fonts)))
    return Image.open(io.BytesIO(bytes(png)))


def render_elements(
    elements: str, view: tuple[float, float, float, float], width: int, height: int
) -> Image.Image:
    """The pixels of some SVG elements, with the view box `view` stretched over the whole image."""
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{max(width, 1)}" height="{max(height, 1)}"'
        f' viewBox="{" ".join(map(str, view))}" preserveAspectRatio="none" font-family="{font.FAMILY}"'
        f' font-weight="bold" text-anchor="middle">{elements}</svg>'
    )
    fonts = [font.BOLD] if "<text" in elements else []
    return render_svg(svg, fonts).convert("RGBA")


def fill(image: Image.Image, area: Rect, color: RGB, radius: int = 0) -> None:
    if area.width > 0 and area.height > 0:
        image.paste(color, area.corner, _make_rounded_mask(area.width, area.height, radius))


def outline(image: Image.Image, area: Rect, color: RGB, radius: int, thickness: int) -> None:
    inner = area.inset(thickness)
    if inner.width > 0 and inner.height > 0:
        ring = _make_rounded_mask(area.width, area.height, radius)
        hole = _make_rounded_mask(inner.width, inner.height, radius - thickness)
        ring.paste(0, (thickness, thickness), hole)
        image.paste(color, area.corner, ring)


@functools.lru_cache(maxsize=64)
def make_disc(diameter: int) -> Image.Image:
    """The mask of a smooth circle."""
    size = diameter * _SMOOTHING
    large = Image.new("L", (size, size))
    ImageDraw.Draw(large).ellipse((0, 0, size - 1, size - 1), OPAQUE)
    return large.reduce(_SMOOTHING)


def cut_out(face: Image.Image, radius: int, bevel: int = 0) -> Image.Image:
    """`face` as a piece of board: round corners, lit from the top left, with a dark edge."""
    edge, shape = _make_edge(face.width, face.height, radius, bevel)
    face.paste(edge, (0, 0), edge)
    face.putalpha(shape)
    return face


def _make_rounded_mask(width: int, height: int, radius: int) -> Image.Image:
    """The mask of a rectangle with smooth round corners."""
    mask = Image.new("L", (width, height), OPAQUE)
    radius = min(radius, width // 2, height // 2)
    if radius <= 0:
        return mask
    disc = make_disc(2 * radius)
    for x_in_disc, x in ((0, 0), (radius, width - radius)):
        for y_in_disc, y in ((0, 0), (radius, height - radius)):
            quarter = disc.crop((x_in_disc, y_in_disc, x_in_disc + radius, y_in_disc + radius))
            mask.paste(quarter, (x, y))
    return mask


@functools.lru_cache(maxsize=16)
def _make_edge(width: int, height: int, radius: int, bevel: int) -> tuple[Image.Image, Image.Image]:
    """The light and shadow to lay over a piece, and the mask of its shape."""
    shape = _make_rounded_mask(width, height, radius)
    inside_rim = Image.new("L", shape.size)
    inside_rim.paste(_make_rounded_mask(max(width - 2, 1), max(height - 2, 1), radius - 1), (1, 1))
    edge = Image.new("RGBA", shape.size)
    _glaze(edge, _uncover_strip(inside_rim, bevel), WHITE, opacity=0.38)
    _glaze(edge, _uncover_strip(inside_rim, -bevel), BLACK, opacity=0.28)
    _glaze(edge, ImageChops.invert(inside_rim), BLACK, opacity=0.7)
    return edge, shape


def _uncover_strip(mask: Image.Image, shift: int) -> Image.Image:
    """The part of a mask that a copy of it leaves bare, when that is moved right and down."""
    moved = Image.new("L", mask.size)
    moved.paste(mask, (shift, shift))
    return ImageChops.subtract(mask, moved)


def _glaze(image: Image.Image, mask: Image.Image, color: RGB, opacity: float) -> None:
    """Lay a see-through colour over the image, wherever the mask is set."""
    layer = Image.new("RGBA", image.size, color)
    layer.putalpha(mask.point([round(level * opacity) for level in range(OPAQUE + 1)]))
    image.alpha_composite(layer)
