"""The marks that show what a terrain is, drawn for a hex 100 wide and centred on 0, 0."""

import functools
import itertools
import math
import random
from collections.abc import Callable
from dataclasses import dataclass

from hexwright.art.colors import BLACK, WHITE, mix_css
from hexwright.art.map.styles import SHORE
from hexwright.model.maps import split_terrain

# Gives SVG, from a source of chance and the ground's colour.
Texture = Callable[[random.Random, str], str]

_SCATTERING_TRIES = 300
# The hex's number stands above this y, and this far to either side.
_NUMBER_BOTTOM, _NUMBER_HALF_WIDTH = -18, 26
# For the parts of a mix: their size, and how far they lie from a point a little below the middle.
_MIX_SCALE, _MIX_REACH, _MIX_DROP, _MIX_TILT = 0.64, 20, 4, 0.5
_LEAF_GREEN = "#4f8a40"

_CONIFER = "l3.5 7h-1.5l3.5 6.5h-4.7v2h-1.6v-2h-4.7l3.5-6.5h-1.5z"
_PALM = "m0 7v-9m-7 1q3-5 7-1q4-4 7 1m-12-6q4 0 5 5q1-5 5-5"
_PEAK_SKYLINE = "M-20 0l9-12 3 1 8-13 7 11 3 0 10 13"
_PEAK_SHADOW = "M0-24l7 11 3 0 10 13-15 2-5-9 2-7z"
_PEAK_HALF_WIDTH = 20
# The x, y and half width of each, from the back to the front.
_PEAKS = ((-19, 8, 21), (16, 13, 26), (-5, 36, 21))
# The radius of each corner of a bastion, and its angle from the bastion's tip.
_BASTION = ((18, -0.3), (23, -0.3), (31, 0), (23, 0.3), (18, 0.3))
_BASTIONS = 5
_FURROWS_ACROSS, _FURROWS_DOWN = "m-9-8" + "h18m-18 4" * 5, "m-8-9" + "v18m4-18" * 5


def draw_marks(texture: str, color: str, variant: int) -> str:
    """The SVG of marks that stay inside the hex and clear of its number; empty if the texture has none."""
    dice = random.Random(variant)
    drawn = [_TEXTURES[part](dice, color) for part in split_terrain(texture) if part in _TEXTURES]
    if len(drawn) < 2:
        return "".join(drawn)
    # Several share the hex, each in its own part, since one on top would hide the other.
    svg = ""
    for number, marks in enumerate(drawn):
        angle = math.pi * (1 + (variant % 2) + 2 * number / len(drawn)) + _MIX_TILT
        x, y = _MIX_REACH * math.cos(angle), _MIX_DROP + _MIX_REACH * math.sin(angle) / 2
        svg += f'<g transform="translate({x:.0f} {y:.0f})scale({_MIX_SCALE})">{marks}</g>'
    return svg


@dataclass(frozen=True)
class _Sprinkling:
    """A texture that is one small figure, stroked at scattered points."""

    figure: str  # path data
    most: int
    apart: float
    ink: str
    strength: float  # the share of the ink, mixed with the ground's colour
    reach: float = 39

    def __call__(self, dice: random.Random, color: str) -> str:
        points = _scatter(dice, self.most, self.apart, self.reach)
        data = "".join(f"M{x} {y}{self.figure}" for x, y in points)
        return _stroke(data, mix_css(color, self.ink, self.strength), width=1.4)


def _roll(dice: random.Random, low: float, high: float) -> float:
    # Only `random()` is promised to give the same numbers in every version of Python.
    return low + (high - low) * dice.random()


def _scatter(dice: random.Random, most: int, apart: float, reach: float = 41) -> list[tuple[int, int]]:
    """Points within `reach` of the centre, from the back to the front."""
    points: list[tuple[int, int]] = []
    for _ in range(_SCATTERING_TRIES):
        x, y = round(_roll(dice, -reach, reach)), round(_roll(dice, -reach, reach))
        is_on_number = y <= _NUMBER_BOTTOM and abs(x) <= _NUMBER_HALF_WIDTH
        if len(points) == most or is_on_number or math.hypot(x, y) > reach:
            continue
        if all(math.dist((x, y), other) >= apart for other in points):
            points.append((x, y))
    return sorted(points, key=lambda point: point[::-1])


def _stroke(data: str, color: str, width: float) -> str:
    return f'<path d="{data}" fill="none" stroke="{color}" stroke-width="{width}"/>'


def _fill(data: str, color: str) -> str:
    return f'<path d="{data}" fill="{color}"/>'


def _draw_forest(dice: random.Random, color: str, most: int = 13) -> str:
    shadow = mix_css(color, "#2f5d2c", 0.5)
    svg = ""
    for x, y in _scatter(dice, most, apart=15):
        radius = _roll(dice, 5, 7)
        crown = mix_css(color, _LEAF_GREEN, _roll(dice, 0.25, 0.5))
        svg += f'<circle cx="{x + 0.9}" cy="{y + 1.3}" r="{radius:.1f}" fill="{shadow}"/>'
        svg += f'<circle cx="{x}" cy="{y}" r="{radius:.1f}" fill="{crown}"/>'
    return svg


def _draw_conifers(dice: random.Random, color: str) -> str:
    trees = "".join(f"M{x} {y - 8}{_CONIFER}" for x, y in _scatter(dice, most=9, apart=18))
    return _fill(trees, mix_css(color, "#35663f", 0.45))


def _draw_jungle(dice: random.Random, color: str) -> str:
    draw_palms = _Sprinkling(_PALM, most=6, apart=22, ink="#1d4a26", strength=0.7)
    return _draw_forest(dice, color, most=8) + draw_palms(dice, color)


def _draw_orchard(dice: random.Random, color: str) -> str:
    pitch, reach = 16, 42
    rows = itertools.product(range(-32, 33, pitch), range(-14, 36, pitch))
    dots = "".join(f"M{x} {y}h.1" for x, y in rows if math.hypot(x, y) < reach)
    return _stroke(dots, mix_css(color, _LEAF_GREEN, 0.6), width=7)


def _draw_mountains(dice: random.Random, color: str) -> str:
    peak = (
        _fill(f"{_PEAK_SKYLINE}q-20 4-40 0z", mix_css(color, WHITE, 0.4))
        + _fill(_PEAK_SHADOW, mix_css(color, "#5a3f22", 0.4))
        + _stroke(_PEAK_SKYLINE, mix_css(color, "#4a3218", 0.6), width=1.1)
    )
    mirror = 1 if dice.random() < 0.5 else -1
    svg = ""
    for usual_x, usual_y, half_width in _PEAKS:
        x, y = usual_x * mirror + _roll(dice, -4, 4), usual_y + _roll(dice, -3, 3)
        scale = half_width * _roll(dice, 0.88, 1.1) / _PEAK_HALF_WIDTH
        svg += f'<g transform="translate({x:.0f} {y:.0f})scale({scale:.2f})">{peak}</g>'
    return svg


def _draw_hills(dice: random.Random, color: str) -> str:
    shadows = crests = ""
    for x, y in _scatter(dice, most=4, apart=29, reach=31):
        shadows += f"M{x} {y - 3}q8 0 15 11h-9q0-7-6-11z"
        crests += f"M{x - 15} {y + 8}q7-11 15-11t15 11"
    shadow_color, crest_color = mix_css(color, "#7a5a2c", 0.25), mix_css(color, "#6d4e24", 0.55)
    return _fill(shadows, shadow_color) + _stroke(crests, crest_color, width=1.4)


def _draw_buildings(dice: random.Random, color: str, reach: float) -> str:
    pitch, roofs = 11, mix_css(color, BLACK, 0.4)
    angle = _roll(dice, -20, 20)
    blocks = ""
    for x, y in itertools.product(range(-38, 30, pitch), range(-27, 30, pitch)):
        from_middle = math.hypot(x + 4, y - 1)
        if from_middle < reach * _roll(dice, 0.8, 1.1):
            width, height = _roll(dice, 6, 9.5), _roll(dice, 6, 9.5)
            blocks += f"M{x} {y}h{width:.1f}v{height:.1f}H{x}z"
    return f'<path transform="translate(0 3)rotate({angle:.0f})" d="{blocks}" fill="{roofs}"/>'


def _draw_fort(dice: random.Random, color: str) -> str:
    middle_y = 7
    points = ""
    for bastion in range(_BASTIONS):
        for radius, from_tip in _BASTION:
            angle = bastion * math.tau / _BASTIONS + from_tip
            points += f"{radius * math.sin(angle):.1f},{middle_y - radius * math.cos(angle):.1f} "
    inside, walls = mix_css(color, BLACK, 0.12), mix_css(color, BLACK, 0.65)
    return f'<polygon points="{points}" fill="{inside}" stroke="{walls}" stroke-width="2.5"/>'


def _draw_fields(dice: random.Random, color: str) -> str:
    furrows = itertools.cycle([_FURROWS_ACROSS, _FURROWS_DOWN])
    data = "".join(f"M{x} {y + 3}{next(furrows)}" for x, y in _scatter(dice, most=4, apart=27, reach=31))
    return _stroke(data, mix_css(color, "#8a7a2c", 0.35), width=1.1)


_REEDS = "m-9 3h18m-13 3.5h9m-5-3.5v-8m-3 8l-3-6m9 6l3-6"
_ROCKS = "m-7 3l4-7 3 4 2-2 4 5m3 1h.1m-19 2h.1"
_SAND = "h.1"
_MOSS = "m-5 0h4m3 0h.1m3 0h.1m-6-3h.1"
_BUSH = "m-5 2a3 3 0 0 1 2-5a3 3 0 0 1 6 0a3 3 0 0 1 2 5"
_GRASS = "m0 3v-6m-2.5 6l-2-4m7 4l2-4"
_CRACK = "m-8 2l6-4 5 3 5-3"
_TEXTURES: dict[str, Texture] = {
    "forest": _draw_forest,
    "conifers": _draw_conifers,
    "jungle": _draw_jungle,
    "orchard": _draw_orchard,
    "mountain": _draw_mountains,
    "hills": _draw_hills,
    "city": functools.partial(_draw_buildings, reach=36),
    "town": functools.partial(_draw_buildings, reach=21),
    "fort": _draw_fort,
    "fields": _draw_fields,
    "marsh": _Sprinkling(_REEDS, most=6, apart=25, ink="#3d7f96", strength=0.7),
    "rough": _Sprinkling(_ROCKS, most=8, apart=21, ink="#6d5430", strength=0.55),
    "desert": _Sprinkling(_SAND, most=34, apart=9, ink="#9a7326", strength=0.6, reach=44),
    "tundra": _Sprinkling(_MOSS, most=8, apart=21, ink="#5c7262", strength=0.55),
    "scrub": _Sprinkling(_BUSH, most=8, apart=21, ink="#55702f", strength=0.6),
    "steppe": _Sprinkling(_GRASS, most=4, apart=30, ink="#8f7f30", strength=0.4),
    "ice": _Sprinkling(_CRACK, most=5, apart=26, ink=mix_css(SHORE, WHITE, 0.1), strength=0.5),
}
