"""A game's cover: the maker's picture at a size that suits a dialog, or a drawn one."""

import functools
import hashlib
import io
import itertools
import math
from dataclasses import dataclass

from PIL import Image

from hexwright.art.canvas import Rect, encode_png, fill, render_elements
from hexwright.art.colors import RGB, mix, shade, tint, to_css, to_rgb
from hexwright.art.lettering import fit, write
from hexwright.art.pieces import Counter
from hexwright.findings import Source
from hexwright.formats.images import read_pixels

# VASSAL's wizard is as high as the cover and 400 pixels wider. Within these it fits a screen of 1366 by
# 768, and has room for its own pages.
_LARGEST, _SMALLEST = (720, 560), (260, 480)
_MOST_ENLARGED = 2
# VASSAL's help window is half as wide and half as high as the screen.
_BESIDE_TEXT = (260, 300)

DRAWN_SIZE = (440, 560)
COUNTER_PIXELS = 58
_PAPER, _NIGHT, _GOLD = (244, 238, 220), (36, 44, 52), (226, 186, 92)
_WOODS, _HILLS, _RIVER = (168, 190, 140), (214, 190, 142), (126, 170, 200)
_BAND_TOP, _MARGIN = 392, 30
_HEX_SIDE, _POINT_RADIUS = 44, 18
_LINK_COLOR = "#9a937f"
_HEX_HEIGHT = _HEX_SIDE * math.sqrt(3)
# Hexes by column and row. The top rows stay pale, as the wizard lists its steps over them.
_WOODED = ((0, 3), (0, 4), (1, 4), (6, 2), (7, 1), (7, 2))
_HILLY = ((5, 4), (6, 4), (6, 5), (7, 3))
_CAMPS = (((2, 3), (1, 3), (2, 4)), ((4, 3), (5, 2), (4, 4)))
_RIVER_COURSE = "M352 -10C330 70 250 110 222 170S176 260 200 310S190 380 170 410"


@dataclass(frozen=True, repr=False)
class FittedCover:
    """The maker's picture, scaled to fit. One that is too narrow or too low gets a border."""

    data: bytes

    def __repr__(self) -> str:
        return f"FittedCover({hashlib.sha256(self.data).hexdigest()})"

    def png(self) -> bytes:
        picture = read_pixels(self.data, Source("cover")).convert("RGBA")
        (most_width, most_height), (least_width, least_height) = _LARGEST, _SMALLEST
        wanted = min(_MOST_ENLARGED, max(1, least_height / picture.height))
        scale = min(wanted, most_width / picture.width, most_height / picture.height)
        width, height = (max(1, round(length * scale)) for length in picture.size)
        picture = picture.resize((width, height), Image.Resampling.LANCZOS, reducing_gap=3)
        cover = Image.new("RGB", (max(width, least_width), max(height, least_height)), _PAPER)
        cover.paste(picture, ((cover.width - width) // 2, (cover.height - height) // 2), picture)
        return encode_png(cover)


@dataclass(frozen=True)
class SmallCover:
    cover: "FittedCover | DrawnCover"

    def png(self) -> bytes:
        image = Image.open(io.BytesIO(self.cover.png()))
        image.thumbnail(_BESIDE_TEXT, Image.Resampling.LANCZOS)
        return encode_png(image)


@dataclass(frozen=True)
class DrawnCover:
    """Two armies that face each other across a river, above the game's name."""

    title: str
    subtitle: str
    armies: tuple[tuple[Counter, ...], ...]
    colors: tuple[str, ...]  # of the sides
    has_hexes: bool = True  # or else they stand on linked points

    def png(self) -> bytes:
        image = Image.new("RGB", DRAWN_SIZE, _PAPER)
        field = _draw_field(image.width, self.has_hexes)
        image.paste(field, (0, 0), field)
        for camp, army in zip(_CAMPS, self.armies, strict=False):
            for hex, counter in zip(camp, army, strict=False):
                _lay_counter(image, counter, *_locate_hex(*hex))
        self._draw_band(image)
        return encode_png(image)

    def _draw_band(self, image: Image.Image) -> None:
        band = Rect(0, _BAND_TOP, image.width, image.height - _BAND_TOP)
        fill(image, band, _NIGHT)
        stripe = math.ceil(image.width / max(1, len(self.colors)))
        for number, color in enumerate(self.colors):
            fill(image, Rect(number * stripe, band.y, stripe, 7), to_rgb(color))
        title = Rect(_MARGIN, band.y + 16, band.width - 2 * _MARGIN, 108)
        write(image, fit(self.title, title.width, title.height, cap=34), title, tint(_PAPER, 0.5))
        subtitle = title._replace(y=title.y + title.height, height=30)
        write(image, fit(self.subtitle, subtitle.width, subtitle.height, cap=11), subtitle, _GOLD)


def _locate_hex(column: int, row: int) -> tuple[float, float]:
    return column * 1.5 * _HEX_SIDE + 22, (row + column % 2 / 2) * _HEX_HEIGHT + 14


# The small cover asks again.
@functools.lru_cache(maxsize=1)
def _draw_field(width: int, has_hexes: bool) -> Image.Image:
    """The hexes or the points, and the river, fading out towards the top."""
    cells = list(itertools.product(range(-1, 8), range(-1, 6)))
    river = f'<path d="{_RIVER_COURSE}" fill="none" stroke="{to_css(_RIVER)}" stroke-width="9"/>'
    if has_hexes:
        elements = [*itertools.starmap(_write_hex, cells), river]
    else:
        paper = f'<rect width="{width}" height="{_BAND_TOP}" fill="{to_css(_PAPER)}"/>'
        elements = [
            paper,
            river,
            *itertools.starmap(_write_links, cells),
            *itertools.starmap(_write_point, cells),
        ]
    field = render_elements("".join(elements), (0, 0, width, _BAND_TOP), width, _BAND_TOP)
    fading = Image.linear_gradient("L").resize(field.size).point(lambda level: min(255, 30 + 2 * level))
    field.putalpha(fading)
    return field


def _choose_ground(column: int, row: int) -> RGB:
    if (column, row) in _WOODED:
        return _WOODS
    if (column, row) in _HILLY:
        return _HILLS
    return mix(_PAPER, _HILLS, 0.1 * ((column * 2 + row) % 3))


def _write_point(column: int, row: int) -> str:
    x, y = _locate_hex(column, row)
    paint = f'fill="{to_css(_choose_ground(column, row))}" stroke="{_LINK_COLOR}" stroke-width="2"'
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{_POINT_RADIUS}" {paint}/>'


def _write_links(column: int, row: int) -> str:
    """The lines from a point to the next column, and from some to the point below."""
    ends = [(column + 1, row)]
    if (column + 2 * row) % 3:
        ends.append((column, row + 1))
    x, y = _locate_hex(column, row)
    data = "".join(
        f"M{x:.1f} {y:.1f}L{end_x:.1f} {end_y:.1f}" for end_x, end_y in itertools.starmap(_locate_hex, ends)
    )
    return f'<path d="{data}" stroke="{_LINK_COLOR}" stroke-width="2"/>'


def _write_hex(column: int, row: int) -> str:
    color = _choose_ground(column, row)
    x, y = _locate_hex(column, row)
    angles = [corner * math.pi / 3 for corner in range(6)]
    points = " ".join(f"{x + _HEX_SIDE * math.cos(a):.1f},{y + _HEX_SIDE * math.sin(a):.1f}" for a in angles)
    return f'<polygon points="{points}" fill="{to_css(color)}" stroke="{to_css(shade(_PAPER, 0.3))}"/>'


def _lay_counter(image: Image.Image, counter: Counter, x: float, y: float) -> None:
    face = Image.open(io.BytesIO(counter.png())).convert("RGBA")
    left, top = round(x - face.width / 2), round(y - face.height / 2)
    image.paste(shade(_PAPER, 0.45), (left + 2, top + 3), face)
    image.paste(face, (left, top), face)
