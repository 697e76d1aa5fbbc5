"""Unit symbols and size marks, as masks. A symbol is drawn on a field of 60 by 40."""

import functools

from PIL import Image

from hexwright.art.canvas import render_elements
from hexwright.art.vocabulary import FIGURES

_WIDTH, _HEIGHT = 60, 40
_MIDDLE_X, _MIDDLE_Y = 30, 20
_FOOT_PITCH = 24


def _stroke(path: str) -> str:
    return f'<path d="{path}"/>'


def _fill(path: str) -> str:
    return f'<path d="{path}" fill="#fff" stroke="none" fill-rule="evenodd"/>'


def _trace_circle(x: float, y: float, radius: float) -> str:
    return (
        f"M{x - radius} {y}a{radius} {radius} 0 1 0 {2 * radius} 0a{radius} {radius} 0 1 0 {-2 * radius} 0Z"
    )


def _mirror(half: str) -> str:
    """A shape from its right half, given about x = 0."""
    side = f'<path d="{half}" fill="#fff" stroke-width=".4"/>'
    return f'<g transform="translate({_MIDDLE_X})">{side}<g transform="scale(-1 1)">{side}</g></g>'


def _write(text: str, baseline: float, size: float, halo: float) -> str:
    return (
        f'<text x="{_MIDDLE_X}" y="{baseline}" font-size="{size}" fill="#fff" stroke="#000"'
        f' stroke-width="{halo}" paint-order="stroke">{text}</text>'
    )


# These reach the frame, or surround an emblem.
_FIELDS = {
    "infantry": _stroke("M0 0L60 40M0 40L60 0"),
    "armor": _stroke("M20 10H40a10 10 0 0 1 0 20H20a10 10 0 0 1 0-20Z"),
    "cavalry": _fill("M0 40L60 0V40Z"),
    "reconnaissance": _stroke("M0 40L60 0"),
    "anti-tank": _stroke("M0 40L30 0L60 40"),
    "air defense": _stroke("M0 40C6 17 54 17 60 40"),
    "signals": _stroke("M0 0L30 27V13L60 40"),
    "medical": _stroke("M30 0V40M0 20H60"),
    "supply": _stroke("M0 29H60"),
    "motorized": _stroke("M30 0V40"),
    "heavy": _fill("M0 0H8V40H0Z"),
}
# These sit in the middle, and shrink to make room for others.
_EMBLEMS = {
    "artillery": _fill(_trace_circle(30, 20, 7)),
    "rocket": _fill(_trace_circle(30, 29, 5)) + _stroke("M21 15L30 7L39 15M21 22L30 14L39 22"),
    "missile": _stroke("M30 34V12M23 34V15a7 8 0 0 1 14 0V34"),
    "mortar": _stroke(_trace_circle(30, 29, 4.5) + "M30 24V7M23 14L30 7L37 14"),
    "engineer": _stroke("M15 28V14H45V28M30 14V26"),
    "bridging": _stroke("M12 9L18 15H42L48 9M12 31L18 25H42L48 31"),
    "maintenance": _stroke("M19 20H41M11 12a8 8 0 0 1 0 16M49 12a8 8 0 0 0 0 16"),
    "transport": _stroke(_trace_circle(30, 20, 13) + "M30 7V33M17 20H43M21 11L39 29M21 29L39 11"),
    "fuel": _stroke("M30 34V21L20 8H40L30 21"),
    "ammunition": _stroke("M19 32H41M23 32V15a7 8 0 0 1 14 0V32"),
    "aviation": _fill("M12 11L48 29V11L12 29Z"),
    "machine gun": _stroke("M30 32V8M23 15L30 8L37 15M22 32H38"),
    "garrison": _fill("M17 31V10H23V15H27V10H33V15H37V10H43V31Z"),
}
# These sit under the arm's symbol.
_FEET = {
    "mountain": _fill("M20 40L30 27L40 40Z"),
    "airborne": _stroke("M19 37a5.5 6 0 0 1 11 0a5.5 6 0 0 1 11 0"),
    "glider": _stroke("M18 34H42"),
    "airmobile": _stroke("M18 31H24L30 37L36 31H42"),
    "marine": _stroke("M30 27V37M26 30H34M22 33Q30 42 38 33"),
    "amphibious": _stroke("M14 35q4-6 8 0t8 0t8 0t8 0"),
    "coastal": _stroke("M6 35q4-5 8 0t8 0t8 0t8 0t8 0t8 0"),
    "ski": _stroke("M23 29L37 38M37 29L23 38"),
    "bicycle": _stroke(_trace_circle(30, 33, 4)),
    "motorcycle": _fill(_trace_circle(23, 35, 3.2) + _trace_circle(37, 35, 3.2))
    + _stroke("M23 35L30 29L37 35"),
    "wheeled": _fill("".join(_trace_circle(x, 35, 3) for x in (20, 30, 40))),
    "railway": _fill("".join(_trace_circle(x, 35, 3) for x in (14, 21, 39, 46))),
}
_INITIALS = {
    "headquarters": "HQ",
    "police": "MP",
    "security": "SEC",
    "militia": "MIL",
    "partisan": "P",
    "commando": "CDO",
    "special forces": "SF",
    "replacement": "RPL",
    "electronic warfare": "EW",
}
_GRADES = {"light": "L", "medium": "M", "guards": "G", "assault": "A", "reserve": "R"}

_SILHOUETTES = {
    "fighter": _mirror(
        "M0 1Q2.6 2 2.8 10L20 12.5Q25 14 24 16.5Q22 19 2.8 21L1.4 32L8 34.5Q9.5 37 7 37.6L0 38.5Z"
    )
    + _fill("M23 3H37V4.4H23Z"),
    "jet": _mirror("M0 0Q2 4 2.6 12L5 17L18 27V30L4 28L3.6 32L10 37V39.5L0 38Z"),
    "bomber": _mirror(
        "M0 1Q2.5 2 2.5 11L6.5 11.5V7Q8 5 9.5 7V12L13.5 12.6V8.5Q15 6.5 16.5 8.5V13L28 15Q30.5 17 28 18.5"
        "L2.5 21L1.5 32L10 34.5Q11.5 37 9 37.5L0 39Z"
    ),
    "air transport": _mirror("M0 1Q3.5 2 3.5 11H8V7Q10 4 12 7V12L28 17Q29 19.5 26 20H3.5L2 32L11 36V38.5H0Z"),
    "helicopter": _fill(
        "M3 7H47V9H26.5V13H31L37 18L53 17L56 9H59L57 22L37 25L32 30H12Q5 29 6 24Q10 14 19 13H23.5V9H3Z"
        "M11 22H19V16Q13 17 11 22Z"
    )
    + _stroke("M8 33Q9 35 12 35H35M16 30V35M28 30V35"),
    "battleship": _fill(
        "M0 25H8V22.5H2V21.5H9V20H15V25H16V19H10V18H17V16.5H22V12H24V5H25.5V10H28V18H30"
        "V12H34V19H36V13H39.5"
        "V20H41V9H42V21H49V22H56V23H49V26H60L58 32H4Z"
    ),
    "cruiser": _fill(
        "M0 24L10 25V23H5V22H11V21H16V25H18V17H21V7H22.2V15H25V22H27L28 15H32V22H34L35 15H39V22"
        "H41V11H42V23H50V24H56V25H50V27H60L58 32H5Z"
    ),
    "destroyer": _fill(
        "M3 24L13 25V22H18V25H20V18H24V9H25.2V23H28L30 17H33.5L32.5 24H36L38 18H41.5L40.5 27H45V24H50V27H57"
        "L56 32H8Z"
    ),
    "carrier": _fill("M0 21H28V15H31V7H32.2V13H36V16H40V21H60V23.5H56V26H58L56 32H7L3 23.5H0Z"),
    "submarine": _fill(
        "M1 25Q2 21 12 21H22L23 14H26V8H27.2V14H29V10H30V14H32L34 21L53 23L56 19H58V31H56L53 27Q30 31 10 29.5"
        "Q1 29 1 25Z"
    ),
    "transport ship": _fill("M1 20H9V23H14V9H15.3V23H23V16H28V10H33V16H38V23H45V9H46.3V23H51V21H59L56 32H6Z"),
    "leader": _fill("M30 1L34.7 15.3H49.7L37.6 24.2L42.2 38.5L30 29.6L17.8 38.5L22.4 24.2L10.3 15.3H25.3Z"),
    "fort": _fill(
        "M10 1L22 5L21 9H39L38 5L50 1L47 13L43 12V28L47 27L50 39L38 35L39 31H21L22 35L10 39L13 27"
        "L17 28V12L13 13ZM23 14V26H37V14Z"
    ),
    "entrenchment": _fill("M3 25H11V11H27V25H33V11H49V25H57V30H44V16H38V30H22V16H16V30H3Z"),
    "minefield": _fill("".join(_trace_circle(x, 20, 6) for x in (15, 30, 45))) + _stroke("M4 9H56V31H4Z"),
    "airfield": _stroke(_trace_circle(30, 20, 17.5))
    + _fill("M15 22H45V27H15Z")
    + _fill("M21 31L35 7L39 9.5L25 33.5Z"),
    "port": '<g stroke-width="3.4">'
    + _stroke(_trace_circle(30, 6.5, 3.8) + "M30 10V37M21 15H39M15 24Q17 35 30 36.5Q43 35 45 24")
    + "</g>"
    + _fill("M11 28L14 20L20 26ZM49 28L46 20L40 26Z"),
    "factory": _fill("M9 37V21L20 14V21L31 14V21L42 14L43 3H49L51 37Z"),
}
_RAILWAY_TRACK = _stroke("M0 15H60M0 25H60" + "".join(f"M{x} 10V30" for x in range(10, _WIDTH, 10)))


@functools.lru_cache(maxsize=512)
def draw_symbol(parts: frozenset[str], width: int, height: int, stroke: float) -> Image.Image:
    """The mask of what goes inside the frame, or of a silhouette in its place. `stroke` is in pixels."""
    if parts & FIGURES:
        (figure,) = parts
        shapes = _SILHOUETTES[figure]
    else:
        shapes = _compose(parts)
    stroke_width = stroke * _WIDTH / max(width, 1)
    pen = f'fill="none" stroke="#fff" stroke-width="{stroke_width:.3f}" stroke-linejoin="round"'
    # White on black, so that a letter's black halo rubs out the lines under it.
    elements = f'<rect width="{_WIDTH}" height="{_HEIGHT}"/><g {pen}>{shapes}</g>'
    return render_elements(elements, (0, 0, _WIDTH, _HEIGHT), width, height).getchannel("R")


def _compose(parts: frozenset[str]) -> str:
    """The SVG of a framed symbol."""
    if parts == {"railway"}:
        return _RAILWAY_TRACK
    parts = _drop_clashes(parts)
    fields, emblems, feet = (
        _select_shapes(_FIELDS, parts),
        _select_shapes(_EMBLEMS, parts),
        _select_shapes(_FEET, parts),
    )
    scale, middle_y = _place_emblem(parts, has_feet=bool(feet))

    svg = "".join(fields)
    placing = f"translate({_MIDDLE_X} {middle_y}) scale({scale}) translate({-_MIDDLE_X} {-_MIDDLE_Y})"
    svg += f'<g transform="{placing}">{"".join(emblems)}</g>'
    for i, foot in enumerate(feet):
        from_middle = i - (len(feet) - 1) / 2
        svg += f'<g transform="translate({from_middle * _FOOT_PITCH})">{foot}</g>'
    if initials := " ".join(_select_shapes(_INITIALS, parts)):
        largest = 20 if fields or emblems or feet else 30
        filling_the_width = 96 / len(initials)
        size = min(largest, filling_the_width)
        half_a_capital = size * 0.355
        svg += _write(initials, baseline=middle_y + half_a_capital, size=size, halo=5)
    if grades := "".join(_select_shapes(_GRADES, parts)):
        svg += _write(grades, baseline=13.5, size=15, halo=3)
    return svg


def _drop_clashes(parts: frozenset[str]) -> frozenset[str]:
    """The parts, with those changed or left out that cannot be drawn together."""
    # Solid horse cavalry would hide whatever it is combined with.
    if "cavalry" in parts and len(parts) > 1:
        parts = parts - {"cavalry"} | {"reconnaissance"}
    # These emblems stand in the place of artillery's.
    if parts & {"rocket", "mortar", "missile"}:
        parts -= {"artillery"}
    return parts


def _select_shapes(shapes: dict[str, str], parts: frozenset[str]) -> list[str]:
    return [shape for name, shape in shapes.items() if name in parts]


def _place_emblem(parts: frozenset[str], has_feet: bool) -> tuple[float, int]:
    """The scale and the middle at which an emblem clears the armor's oval, the arch and the feet."""
    has_oval, has_arch = "armor" in parts, "air defense" in parts
    if has_arch:
        return 0.62 if has_oval else 0.72, _MIDDLE_Y - 7
    if has_oval:
        return 0.62, _MIDDLE_Y
    if has_feet:
        return 0.72, _MIDDLE_Y - 3
    return 1, _MIDDLE_Y


@functools.lru_cache(maxsize=128)
def draw_size_mark(mark: str, height: int) -> Image.Image | None:
    """The mask of crosses, bars and dots, laid on whole pixels. None for a mark that is letters."""
    stroke = max(1, round(height / 4.5))
    gap = max(1, round(height / 4))
    shapes = ""
    x = right = 0
    for sign in mark:
        width = _measure_sign(sign, height, stroke)
        shape = _draw_sign(sign, x, width, height, stroke)
        if shape is None:
            return None
        shapes += shape
        right = x + width
        x = right + gap
        if sign == "I":
            # Bars that stand as close as crosses would blur into one.
            x += 1
    elements = f'<g fill="none" stroke="#fff" stroke-width="{max(stroke, 1.2)}">{shapes}</g>'
    return render_elements(elements, (0, 0, right, height), right, height).getchannel("A")


def _measure_sign(sign: str, height: int, stroke: int) -> int:
    if sign == "I":
        return stroke
    if sign in "•-+" and height > 4:
        return height - 1
    return height


def _draw_sign(sign: str, x: int, width: int, height: int, stroke: int) -> str | None:
    """The SVG of one sign of a size mark, or None if it has no shape and must be written as a letter."""
    dash = f"M{x} {(height - stroke) // 2 + stroke / 2}h{width}"
    match sign:
        case "X":
            inset = 0.4
            span = width - 2 * inset
            return _stroke(f"M{x + inset} 0l{span} {height}m0 {-height}l{-span} {height}")
        case "I":
            return _fill(f"M{x} 0h{width}v{height}h{-width}Z")
        case "•":
            return _fill(_trace_circle(x + width / 2, width / 2, radius=width / 2))
        case "-":
            return _stroke(dash)
        case "+":
            return _stroke(f"{dash}M{x + width / 2} 0v{height}")
        case "Ø":
            ring = _trace_circle(x + width / 2, height / 2, radius=(height - stroke) / 2)
            return _stroke(f"{ring}M{x} {height}l{width} {-height}")
    return None
