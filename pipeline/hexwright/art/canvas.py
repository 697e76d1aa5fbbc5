"""The few shapes that all pieces are made of."""

import functools
import io
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

from hexwright.art import font
from hexwright.art.colors import BLACK, RGB, WHITE, mix


class Area(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def inset(self, across: int, down: int) -> "Area":
        return Area(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)


def encode(image: Image.Image) -> bytes:
    out = io.BytesIO()
    image.save(out, "PNG", compress_level=3)
    return out.getvalue()


def vector(body: str, view: tuple[float, float, float, float], width: int, height: int) -> Image.Image:
    """SVG elements of our own, with `view` stretched over the whole image."""
    import resvg_py

    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{max(width, 1)}" height="{max(height, 1)}"'
        f' viewBox="{" ".join(map(str, view))}" preserveAspectRatio="none" font-family="{font.FAMILY}"'
        f' font-weight="bold" text-anchor="middle">{body}</svg>'
    )
    fonts = [str(font.BOLD)] if "<text" in body else []
    png = resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True, font_files=fonts)
    return Image.open(io.BytesIO(bytes(png))).convert("RGBA")


def fill(image: Image.Image, area: Area, color: RGB, radius: int = 0) -> None:
    if area.width > 0 and area.height > 0:
        image.paste(color, area[:2], rounded(area.width, area.height, radius))


def outline(image: Image.Image, area: Area, color: RGB, radius: int, thickness: int) -> None:
    inner = area.inset(thickness, thickness)
    if inner.width > 0 and inner.height > 0:
        ring = rounded(area.width, area.height, radius)
        ring.paste(0, (thickness, thickness), rounded(inner.width, inner.height, radius - thickness))
        image.paste(color, area[:2], ring)


def rounded(width: int, height: int, radius: int) -> Image.Image:
    """The mask of a rectangle with smooth round corners."""
    mask = Image.new("L", (width, height), 255)
    radius = min(radius, width // 2, height // 2)
    if radius > 0:
        for right in (0, 1):
            for low in (0, 1):
                corner = (right * radius, low * radius, (right + 1) * radius, (low + 1) * radius)
                mask.paste(disc(2 * radius).crop(corner), (right * (width - radius), low * (height - radius)))
    return mask


@functools.lru_cache(maxsize=64)
def disc(diameter: int) -> Image.Image:
    large = Image.new("L", (diameter * 8, diameter * 8))
    ImageDraw.Draw(large).ellipse((0, 0, diameter * 8 - 1, diameter * 8 - 1), 255)
    return large.reduce(8)


def cut_out(face: Image.Image, radius: int, bevel: int) -> Image.Image:
    """`face` as a piece of board: round corners, lit from the top left, with a dark edge."""
    edge, shape = _edge(face.width, face.height, radius, bevel)
    face.paste(edge, (0, 0), edge)
    face.putalpha(shape)
    return face


@functools.lru_cache(maxsize=16)
def _edge(width: int, height: int, radius: int, bevel: int) -> tuple[Image.Image, Image.Image]:
    shape = rounded(width, height, radius)
    inner = Image.new("L", shape.size)
    inner.paste(rounded(max(width - 2, 1), max(height - 2, 1), radius - 1), (1, 1))
    edge = Image.new("RGBA", shape.size)
    for color, strength, shift in ((WHITE, 0.38, bevel), (BLACK, 0.28, -bevel), (BLACK, 0.7, None)):
        if shift is None:
            strip = ImageChops.invert(inner)
        else:
            moved = Image.new("L", shape.size)
            moved.paste(inner, (shift, shift))
            strip = ImageChops.subtract(inner, moved)
        layer = Image.new("RGBA", shape.size, color)
        layer.putalpha(strip.point([round(v * strength) for v in range(256)]))
        edge.alpha_composite(layer)
    return edge, shape


def tint(color: RGB, share: float) -> RGB:
    """`color`, moved towards the warm white of paper."""
    return mix(color, (255, 253, 245), share)


def shade(color: RGB, share: float) -> RGB:
    return mix(color, BLACK, share)
