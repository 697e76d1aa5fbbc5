"""Hex numbers. There are too many to set as text in a picture, so they are stamped on it letter by letter."""

import functools
import math
from collections import defaultdict
from html import escape
from typing import NamedTuple

import numpy as np
import shapely
from PIL import Image, ImageDraw

from hexwright.art import font
from hexwright.art.canvas import OPAQUE
from hexwright.art.colors import RGB, measure_contrast, to_css, to_rgb
from hexwright.art.map.courses import Course
from hexwright.art.map.crowding import Bounds
from hexwright.art.map.plan import MapPlan
from hexwright.art.map.scene import Fragment, Scene
from hexwright.art.map.styles import LAND, TerrainLook

# A label, the x and y of the middle of its baseline, and its ink.
HexNumber = tuple[str, int, int, RGB]

_ON_LAND, _ON_WATER, _ON_DARK = (104, 94, 74), (78, 124, 156), (240, 236, 224)
# From the centre of a hex to the top of its number, in hexes.
_POINTY_RISE, _FLAT_RISE = 0.39, 0.42
# The room that a number takes, as shares of the font's size.
_HALF_A_DIGIT, _ABOVE_BASELINE, _BELOW_BASELINE = 0.26, 0.8, 0.08
# The pixels to the left of a letter in its mask.
_GLYPH_INDENT = 1


class BandNumbers(NamedTuple):
    """The numbers on one band of a picture."""

    numbers: list[HexNumber]
    font_size: int
    top: int

    def stamp(self, band: Image.Image) -> None:
        draw, typeface = ImageDraw.Draw(band), font.get_typeface()
        for label, middle, baseline, ink in self.numbers:
            glyphs = [_draw_glyph(letter, self.font_size, typeface) for letter in label]
            x = middle - sum(advance for _, advance in glyphs) // 2
            y = baseline - self.font_size - self.top
            for mask, advance in glyphs:
                draw.bitmap((x - _GLYPH_INDENT, y), mask, ink)
                x += advance


def select_numbers(plan: MapPlan, top: int, bottom: int) -> BandNumbers:
    size = _choose_font_size(plan)
    return BandNumbers(_list_numbers(plan, top - size, bottom + size), size, top)


def write_numbers(scene: Scene, plan: MapPlan, within: Bounds | None = None) -> None:
    """Add the numbers as text, for a map in SVG; or only those that may reach into an area."""
    left, top, right, bottom = within or (0, 0, *plan.size)
    reach = plan.unit
    texts_in: dict[RGB, list[Fragment]] = defaultdict(list)
    for label, x, y, ink in _list_numbers(plan):
        if within is None or (left - reach < x < right + reach and top - reach < y < bottom + reach):
            texts_in[ink].append(Fragment(f'<text x="{x}" y="{y}">{escape(label)}</text>', y, y))
    for ink, texts in texts_in.items():
        scene.add_layer(f'font-size="{_choose_font_size(plan)}" fill="{to_css(ink)}"').add(*texts)


def list_number_bounds(plan: MapPlan) -> list[Bounds]:
    """The room that each tile's number takes."""
    size = _choose_font_size(plan)
    bounds = []
    for label, x, y, _ in _list_numbers(plan):
        half_width = len(label) * size * _HALF_A_DIGIT
        bounds.append(
            (x - half_width, y - size * _ABOVE_BASELINE, x + half_width, y + size * _BELOW_BASELINE)
        )
    return bounds


def fade_under_numbers(scene: Scene, plan: MapPlan, courses: list[Course]) -> None:
    """Lay a plate of the ground's colour wherever a road or a railway passes under a number."""
    # In the order of `plan.tiles`.
    bounds = list_number_bounds(plan)
    lines = shapely.STRtree([shapely.LineString(course.points) for course in courses])
    crossed, _ = lines.query(shapely.box(*np.array(bounds).T), "intersects")
    colors = {ground.name: ground.color for ground in plan.grounds}
    layer = scene.add_layer('fill-opacity="0.8"')
    for i in np.unique(crossed).tolist():
        left, top, right, bottom = bounds[i]
        color = colors.get(plan.tiles[i].terrain or "", LAND)
        plate = f'x="{left:.0f}" y="{top:.0f}" width="{right - left:.0f}" height="{bottom - top + 1:.0f}"'
        layer.add(Fragment(f'<rect {plate} rx="3" fill="{color}"/>', top, bottom))


def _choose_font_size(plan: MapPlan) -> int:
    """The numbers' size in pixels. It shrinks more slowly than hexes do, to stay readable in small ones."""
    return max(7, round(2.5 + plan.unit * 0.105))


def _list_numbers(plan: MapPlan, top: float = -math.inf, bottom: float = math.inf) -> list[HexNumber]:
    """The numbers whose baselines lie between `top` and `bottom`."""
    ink_on: dict[str | None, RGB] = {ground.name: _choose_ink(ground) for ground in plan.grounds}
    to_top = plan.unit * (_POINTY_RISE if plan.layout.lattice.pointy else _FLAT_RISE)
    to_baseline = to_top - _choose_font_size(plan) * font.CAP_HEIGHT
    numbers = []
    for tile, (x, y) in plan.select_tiles(top + to_baseline, bottom + to_baseline):
        numbers.append((tile.label, round(x), round(y - to_baseline), ink_on.get(tile.terrain, _ON_LAND)))
    return numbers


def _choose_ink(ground: TerrainLook) -> RGB:
    usual = _ON_WATER if ground.water else _ON_LAND
    return max(usual, _ON_DARK, key=lambda ink: measure_contrast(ink, to_rgb(ground.color)))


@functools.lru_cache(maxsize=512)
def _draw_glyph(letter: str, size: int, typeface: font.Typeface) -> tuple[Image.Image, int]:
    """A letter's mask, and how far it moves the pen."""
    face = typeface.choose_face(letter, bold=False).load(size)
    advance = round(face.getlength(letter))
    mask = Image.new("L", (_GLYPH_INDENT + advance + 2, size * 3 // 2))
    ImageDraw.Draw(mask).text((_GLYPH_INDENT, size), letter, OPAQUE, face, anchor="ls")
    return mask, advance
