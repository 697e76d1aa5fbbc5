"""The marks that show what a terrain is, drawn for a hex 100 wide and centred on 0, 0."""

import math
import random
from collections.abc import Callable

from hexwright.art.colors import BLACK, WHITE, css, mix, rgb

Mark = Callable[[random.Random, str], str]


def marks(texture: str, color: str, variant: int) -> str:
    """They stay inside the hex, and clear of its number."""
    draw = _TEXTURES.get(texture)
    return draw(random.Random(variant), color) if draw else ""


def _toward(color: str, other: str, share: float) -> str:
    return css(mix(rgb(color), rgb(other), share))


def _between(dice: random.Random, low: float, high: float) -> float:
    # Only `random()` is promised to give the same numbers in every version of Python.
    return low + (high - low) * dice.random()


def _scatter(dice: random.Random, most: int, apart: float, reach: float = 41) -> list[tuple[int, int]]:
    """From the back to the front."""
    points: list[tuple[int, int]] = []
    for _ in range(300):
        x, y = round(_between(dice, -reach, reach)), round(_between(dice, -reach, reach))
        free = math.hypot(x, y) <= reach and (y > -18 or abs(x) > 26)
        if free and len(points) < most and all(math.dist((x, y), other) >= apart for other in points):
            points.append((x, y))
    return sorted(points, key=lambda point: point[::-1])


def _strokes(data: str, color: str, width: float) -> str:
    return f'<path d="{data}" fill="none" stroke="{color}" stroke-width="{width}"/>'


def _sprinkled(shape: str, most: int, apart: float, ink: str, share: float, reach: float = 39) -> Mark:
    def draw(dice: random.Random, color: str) -> str:
        data = "".join(f"M{x} {y}{shape}" for x, y in _scatter(dice, most, apart, reach))
        return _strokes(data, _toward(color, ink, share), 1.4)

    return draw


def _forest(dice: random.Random, color: str, most: int = 13) -> str:
    shadow, trees = _toward(color, "#2f5d2c", 0.5), []
    for x, y in _scatter(dice, most, 15):
        size, crown = _between(dice, 5, 7), _toward(color, "#4f8a40", _between(dice, 0.25, 0.5))
        trees.append(
            f'<circle cx="{x + 0.9}" cy="{y + 1.3}" r="{size:.1f}" fill="{shadow}"/>'
            f'<circle cx="{x}" cy="{y}" r="{size:.1f}" fill="{crown}"/>'
        )
    return "".join(trees)


def _conifers(dice: random.Random, color: str) -> str:
    data = "".join(
        f"M{x} {y - 8}l3.5 7h-1.5l3.5 6.5h-4.7v2h-1.6v-2h-4.7l3.5-6.5h-1.5z" for x, y in _scatter(dice, 9, 18)
    )
    return f'<path d="{data}" fill="{_toward(color, "#35663f", 0.45)}"/>'


def _jungle(dice: random.Random, color: str) -> str:
    fronds = "m0 7v-9m-7 1q3-5 7-1q4-4 7 1m-12-6q4 0 5 5q1-5 5-5"
    return _forest(dice, color, 8) + _sprinkled(fronds, 6, 22, "#1d4a26", 0.7)(dice, color)


def _orchard(dice: random.Random, color: str) -> str:
    rows = ((x, y) for x in range(-32, 33, 16) for y in range(-14, 36, 16) if math.hypot(x, y) < 42)
    return _strokes("".join(f"M{x} {y}h.1" for x, y in rows), _toward(color, "#4f8a40", 0.6), 7)


def _mountains(dice: random.Random, color: str) -> str:
    light, dark, edge = (_toward(color, c, s) for c, s in (("#fff", 0.4), ("#5a3f22", 0.4), ("#4a3218", 0.6)))
    side, peaks = 1 if dice.random() < 0.5 else -1, []
    for across, down, size in ((-19 * side, 8, 21), (16 * side, 13, 26), (-5 * side, 36, 21)):
        x, y = across + _between(dice, -4, 4), down + _between(dice, -3, 3)
        scale = size * _between(dice, 0.88, 1.1) / 20
        peaks.append(
            f'<g transform="translate({x:.0f} {y:.0f})scale({scale:.2f})">'
            f'<path d="M-20 0l9-12 3 1 8-13 7 11 3 0 10 13q-20 4-40 0z" fill="{light}"/>'
            f'<path d="M0-24l7 11 3 0 10 13-15 2-5-9 2-7z" fill="{dark}"/>'
            f"{_strokes('M-20 0l9-12 3 1 8-13 7 11 3 0 10 13', edge, 1.1)}</g>"
        )
    return "".join(peaks)


def _hills(dice: random.Random, color: str) -> str:
    spots = _scatter(dice, 4, 29, 31)
    shadows = "".join(f"M{x} {y - 3}q8 0 15 11h-9q0-7-6-11z" for x, y in spots)
    crests = "".join(f"M{x - 15} {y + 8}q7-11 15-11t15 11" for x, y in spots)
    shaded = f'<path d="{shadows}" fill="{_toward(color, "#7a5a2c", 0.25)}"/>'
    return shaded + _strokes(crests, _toward(color, "#6d4e24", 0.55), 1.4)


def _buildings(dice: random.Random, color: str, reach: float) -> str:
    blocks = (
        f"M{x} {y}h{_between(dice, 6, 9.5):.1f}v{_between(dice, 6, 9.5):.1f}H{x}z"
        for x in range(-38, 30, 11)
        for y in range(-27, 30, 11)
        if math.hypot(x + 4, y - 1) < reach * _between(dice, 0.8, 1.1)
    )
    roofs, turn = css(mix(rgb(color), BLACK, 0.4)), _between(dice, -20, 20)
    return f'<path transform="translate(0 3)rotate({turn:.0f})" d="{"".join(blocks)}" fill="{roofs}"/>'


def _fort(dice: random.Random, color: str) -> str:
    bastions = "".join(
        f"{radius * math.sin(angle):.1f},{7 - radius * math.cos(angle):.1f} "
        for point in range(5)
        for radius, turn in ((18, -0.3), (23, -0.3), (31, 0), (23, 0.3), (18, 0.3))
        for angle in [point * math.tau / 5 + turn]
    )
    inside, walls = css(mix(rgb(color), BLACK, 0.12)), css(mix(rgb(color), BLACK, 0.65))
    return f'<polygon points="{bastions}" fill="{inside}" stroke="{walls}" stroke-width="2.5"/>'


def _fields(dice: random.Random, color: str) -> str:
    furrows = ("m-9-8" + "h18m-18 4" * 5, "m-8-9" + "v18m4-18" * 5)
    data = "".join(f"M{x} {y + 3}{furrows[i % 2]}" for i, (x, y) in enumerate(_scatter(dice, 4, 27, 31)))
    return _strokes(data, _toward(color, "#8a7a2c", 0.35), 1.1)


_TEXTURES: dict[str, Mark] = {
    "forest": _forest,
    "conifers": _conifers,
    "jungle": _jungle,
    "orchard": _orchard,
    "mountain": _mountains,
    "hills": _hills,
    "city": lambda dice, color: _buildings(dice, color, 36),
    "town": lambda dice, color: _buildings(dice, color, 21),
    "fort": _fort,
    "fields": _fields,
    "marsh": _sprinkled("m-9 3h18m-13 3.5h9m-5-3.5v-8m-3 8l-3-6m9 6l3-6", 6, 25, "#3d7f96", 0.7),
    "rough": _sprinkled("m-7 3l4-7 3 4 2-2 4 5m3 1h.1m-19 2h.1", 8, 21, "#6d5430", 0.55),
    "desert": _sprinkled("h.1", 34, 9, "#9a7326", 0.6, 44),
    "tundra": _sprinkled("m-5 0h4m3 0h.1m3 0h.1m-6-3h.1", 8, 21, "#5c7262", 0.55),
    "scrub": _sprinkled("m-5 2a3 3 0 0 1 2-5a3 3 0 0 1 6 0a3 3 0 0 1 2 5", 8, 21, "#55702f", 0.6),
    "steppe": _sprinkled("m0 3v-6m-2.5 6l-2-4m7 4l2-4", 4, 30, "#8f7f30", 0.4),
    "ice": _sprinkled("m-8 2l6-4 5 3 5-3", 5, 26, css(mix(rgb("#4a86ad"), WHITE, 0.1)), 0.5),
}
