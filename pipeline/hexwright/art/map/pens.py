"""How each style of line is stroked: mostly a wide casing, with a narrower filling on top."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from hexwright.art.colors import BLACK, WHITE, mix_css
from hexwright.art.map.courses import Course
from hexwright.art.map.scene import Scene, make_path, make_pen
from hexwright.art.map.styles import PAPER, WATER_WIDTHS, LineLook

_PALE_WATER, _PALE_ROAD = "#bfe3f7", "#fff3c8"
# Both banks together, in hexes.
_BANKS = 0.03
# One dash that is longer than any bridge, for the square ends that dashes have.
_SQUARE_ENDS = (9, 0)


class _Stroke(NamedTuple):
    """Its lengths are in hexes."""

    color: str
    width: float
    dashes: tuple[float, ...] = ()


def draw_courses(scene: Scene, unit: float, courses: Iterable[Course]) -> None:
    """Draw every casing under every filling, so that lines flow into each other where they meet."""
    paths_of = defaultdict(list)
    for course in courses:
        paths_of[course.look].append(make_path(course.points))
    # Wide rivers lie over narrow ones, and bridges over all.
    looks = sorted(paths_of, key=lambda look: (look.style == "bridge", WATER_WIDTHS.get(look.style, 0)))
    fillings = []
    for look in looks:
        casing, *rest = make_pens(look, unit)
        scene.add_strokes(paths_of[look], casing)
        fillings += [(look, pen) for pen in rest]
    for look, pen in fillings:
        scene.add_strokes(paths_of[look], pen)


def make_pens(look: LineLook, unit: float) -> list[str]:
    """The SVG attributes of the strokes that make a line, the lowest first, for hexes `unit` pixels wide."""
    pens = []
    for stroke in _choose_strokes(look):
        dashes = [length * unit for length in stroke.dashes]
        pens.append(make_pen(stroke.color, max(stroke.width * unit, 1), dashes))
    return pens


def _choose_strokes(look: LineLook) -> list[_Stroke]:
    color = look.color
    if look.is_water:
        width = WATER_WIDTHS[look.style]
        paleness = 0.78 if look.style == "strait" else 0.55
        return [_Stroke(color, width), _Stroke(mix_css(color, _PALE_WATER, paleness), width - _BANKS)]
    pale = mix_css(color, WHITE, 0.5)
    by_style = {
        "railway": [_Stroke(color, 0.075, dashes=(0.016, 0.13)), _Stroke(color, 0.022)],
        "highway": [_Stroke(mix_css(color, BLACK, 0.4), 0.075), _Stroke(color, 0.05)],
        "road": [_Stroke(color, 0.058), _Stroke(mix_css(color, _PALE_ROAD, 0.75), 0.028)],
        "track": [_Stroke(color, 0.028, dashes=(0.09, 0.05))],
        "ferry": [_Stroke(color, 0.028, dashes=(0.06, 0.06))],
        "bridge": [_Stroke(color, 0.14, _SQUARE_ENDS), _Stroke(PAPER, 0.08, _SQUARE_ENDS)],
        "wadi": [_Stroke(pale, 0.09), _Stroke(color, 0.03, dashes=(0.1, 0.05))],
        "cliff": [_Stroke(color, 0.13, dashes=(0.025, 0.045)), _Stroke(color, 0.04)],
        "wall": [_Stroke(color, 0.12, dashes=(0.08, 0.08)), _Stroke(color, 0.05)],
        "hedge": [_Stroke(pale, 0.1), _Stroke(color, 0.075, dashes=(0.05, 0.025))],
        "border": [_Stroke(color, 0.04, dashes=(0.14, 0.05, 0.04, 0.05))],
    }
    plain = [_Stroke(color, 0.04 if look.link else 0.07)]
    return by_style.get(look.style, plain)
