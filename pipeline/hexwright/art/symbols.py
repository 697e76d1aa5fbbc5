"""Unit symbols and size marks, as masks. A symbol is drawn on a field of 60 by 40."""

import functools

from PIL import Image

from hexwright.art.canvas import vector
from hexwright.art.vocabulary import FIGURES


def _line(path: str) -> str:
    return f'<path d="{path}"/>'


def _solid(path: str) -> str:
    return f'<path d="{path}" fill="#fff" stroke="none" fill-rule="evenodd"/>'


def _circle(x: float, y: float, radius: float) -> str:
    return (
        f"M{x - radius} {y}a{radius} {radius} 0 1 0 {2 * radius} 0a{radius} {radius} 0 1 0 {-2 * radius} 0Z"
    )


def _mirrored(half: str) -> str:
    """A shape from its right half, given about x = 0."""
    side = f'<path d="{half}" fill="#fff" stroke-width=".4"/>'
    return f'<g transform="translate(30)">{side}<g transform="scale(-1 1)">{side}</g></g>'


def _letters(text: str, baseline: float, size: float, halo: float) -> str:
    return (
        f'<text x="30" y="{baseline}" font-size="{size}" fill="#fff" stroke="#000" stroke-width="{halo}"'
        f' paint-order="stroke">{text}</text>'
    )


# These reach the frame, or surround an emblem.
_FIELDS = {
    "infantry": _line("M0 0L60 40M0 40L60 0"),
    "armor": _line("M20 10H40a10 10 0 0 1 0 20H20a10 10 0 0 1 0-20Z"),
    "cavalry": _solid("M0 40L60 0V40Z"),
    "reconnaissance": _line("M0 40L60 0"),
    "anti-tank": _line("M0 40L30 0L60 40"),
    "air defense": _line("M0 40C6 17 54 17 60 40"),
    "signals": _line("M0 0L30 27V13L60 40"),
    "medical": _line("M30 0V40M0 20H60"),
    "supply": _line("M0 29H60"),
    "motorized": _line("M30 0V40"),
    "heavy": _solid("M0 0H8V40H0Z"),
}
# These sit in the middle, and shrink to make room for others.
_EMBLEMS = {
    "artillery": _solid(_circle(30, 20, 7)),
    "rocket": _solid(_circle(30, 29, 5)) + _line("M21 15L30 7L39 15M21 22L30 14L39 22"),
    "missile": _line("M30 34V12M23 34V15a7 8 0 0 1 14 0V34"),
    "mortar": _line(_circle(30, 29, 4.5) + "M30 24V7M23 14L30 7L37 14"),
    "engineer": _line("M15 28V14H45V28M30 14V26"),
    "bridging": _line("M12 9L18 15H42L48 9M12 31L18 25H42L48 31"),
    "maintenance": _line("M19 20H41M11 12a8 8 0 0 1 0 16M49 12a8 8 0 0 0 0 16"),
    "transport": _line(_circle(30, 20, 13) + "M30 7V33M17 20H43M21 11L39 29M21 29L39 11"),
    "fuel": _line("M30 34V21L20 8H40L30 21"),
    "ammunition": _line("M19 32H41M23 32V15a7 8 0 0 1 14 0V32"),
    "aviation": _solid("M12 11L48 29V11L12 29Z"),
    "machine gun": _line("M30 32V8M23 15L30 8L37 15M22 32H38"),
    "garrison": _solid("M17 31V10H23V15H27V10H33V15H37V10H43V31Z"),
}
# These sit under the arm's symbol.
_FEET = {
    "mountain": _solid("M20 40L30 27L40 40Z"),
    "airborne": _line("M19 37a5.5 6 0 0 1 11 0a5.5 6 0 0 1 11 0"),
    "glider": _line("M18 34H42"),
    "airmobile": _line("M18 31H24L30 37L36 31H42"),
    "marine": _line("M30 27V37M26 30H34M22 33Q30 42 38 33"),
    "amphibious": _line("M14 35q4-6 8 0t8 0t8 0t8 0"),
    "coastal": _line("M6 35q4-5 8 0t8 0t8 0t8 0t8 0t8 0"),
    "ski": _line("M23 29L37 38M37 29L23 38"),
    "bicycle": _line(_circle(30, 33, 4)),
    "motorcycle": _solid(_circle(23, 35, 3.2) + _circle(37, 35, 3.2)) + _line("M23 35L30 29L37 35"),
    "wheeled": _solid("".join(_circle(x, 35, 3) for x in (20, 30, 40))),
    "railway": _solid("".join(_circle(x, 35, 3) for x in (14, 21, 39, 46))),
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
    "fighter": _mirrored(
        "M0 1Q2.6 2 2.8 10L20 12.5Q25 14 24 16.5Q22 19 2.8 21L1.4 32L8 34.5Q9.5 37 7 37.6L0 38.5Z"
    )
    + _solid("M23 3H37V4.4H23Z"),
    "jet": _mirrored("M0 0Q2 4 2.6 12L5 17L18 27V30L4 28L3.6 32L10 37V39.5L0 38Z"),
    "bomber": _mirrored(
        "M0 1Q2.5 2 2.5 11L6.5 11.5V7Q8 5 9.5 7V12L13.5 12.6V8.5Q15 6.5 16.5 8.5V13L28 15Q30.5 17 28 18.5"
        "L2.5 21L1.5 32L10 34.5Q11.5 37 9 37.5L0 39Z"
    ),
    "air transport": _mirrored(
        "M0 1Q3.5 2 3.5 11H8V7Q10 4 12 7V12L28 17Q29 19.5 26 20H3.5L2 32L11 36V38.5H0Z"
    ),
    "helicopter": _solid(
        "M3 7H47V9H26.5V13H31L37 18L53 17L56 9H59L57 22L37 25L32 30H12Q5 29 6 24Q10 14 19 13H23.5V9H3Z"
        "M11 22H19V16Q13 17 11 22Z"
    )
    + _line("M8 33Q9 35 12 35H35M16 30V35M28 30V35"),
    "battleship": _solid(
        "M0 25H8V22.5H2V21.5H9V20H15V25H16V19H10V18H17V16.5H22V12H24V5H25.5V10H28V18H30"
        "V12H34V19H36V13H39.5"
        "V20H41V9H42V21H49V22H56V23H49V26H60L58 32H4Z"
    ),
    "cruiser": _solid(
        "M0 24L10 25V23H5V22H11V21H16V25H18V17H21V7H22.2V15H25V22H27L28 15H32V22H34L35 15H39V22"
        "H41V11H42V23H50V24H56V25H50V27H60L58 32H5Z"
    ),
    "destroyer": _solid(
        "M3 24L13 25V22H18V25H20V18H24V9H25.2V23H28L30 17H33.5L32.5 24H36L38 18H41.5L40.5 27H45V24H50V27H57"
        "L56 32H8Z"
    ),
    "carrier": _solid("M0 21H28V15H31V7H32.2V13H36V16H40V21H60V23.5H56V26H58L56 32H7L3 23.5H0Z"),
    "submarine": _solid(
        "M1 25Q2 21 12 21H22L23 14H26V8H27.2V14H29V10H30V14H32L34 21L53 23L56 19H58V31H56L53 27Q30 31 10 29.5"
        "Q1 29 1 25Z"
    ),
    "transport ship": _solid(
        "M1 20H9V23H14V9H15.3V23H23V16H28V10H33V16H38V23H45V9H46.3V23H51V21H59L56 32H6Z"
    ),
    "leader": _solid("M30 1L34.7 15.3H49.7L37.6 24.2L42.2 38.5L30 29.6L17.8 38.5L22.4 24.2L10.3 15.3H25.3Z"),
    "fort": _solid(
        "M10 1L22 5L21 9H39L38 5L50 1L47 13L43 12V28L47 27L50 39L38 35L39 31H21L22 35L10 39L13 27"
        "L17 28V12L13 13ZM23 14V26H37V14Z"
    ),
    "entrenchment": _solid("M3 25H11V11H27V25H33V11H49V25H57V30H44V16H38V30H22V16H16V30H3Z"),
    "minefield": _solid("".join(_circle(x, 20, 6) for x in (15, 30, 45))) + _line("M4 9H56V31H4Z"),
    "airfield": _line(_circle(30, 20, 17.5))
    + _solid("M15 22H45V27H15Z")
    + _solid("M21 31L35 7L39 9.5L25 33.5Z"),
    "port": '<g stroke-width="3.4">'
    + _line(_circle(30, 6.5, 3.8) + "M30 10V37M21 15H39M15 24Q17 35 30 36.5Q43 35 45 24")
    + "</g>"
    + _solid("M11 28L14 20L20 26ZM49 28L46 20L40 26Z"),
    "factory": _solid("M9 37V21L20 14V21L31 14V21L42 14L43 3H49L51 37Z"),
}


@functools.lru_cache(maxsize=512)
def symbol(parts: frozenset[str], width: int, height: int, stroke: float) -> Image.Image:
    """What goes inside the frame, or the silhouette that stands in its place. `stroke` is in pixels."""
    body = _SILHOUETTES[min(parts)] if parts & FIGURES else _compose(parts)
    style = (
        f'fill="none" stroke="#fff" stroke-width="{stroke * 60 / max(width, 1):.3f}" stroke-linejoin="round"'
    )
    ground = '<rect width="60" height="40"/>'
    return vector(f"{ground}<g {style}>{body}</g>", (0, 0, 60, 40), width, height).getchannel("R")


def _compose(parts: frozenset[str]) -> str:
    def chosen(table: dict[str, str]) -> list[str]:
        return [shape for name, shape in table.items() if name in parts]

    # Solid horse cavalry would hide whatever it is combined with.
    if "cavalry" in parts and len(parts) > 1:
        parts = parts - {"cavalry"} | {"reconnaissance"}
    if parts == {"railway"}:
        return _line("M0 15H60M0 25H60" + "".join(f"M{x} 10V30" for x in range(10, 60, 10)))
    if "artillery" in parts and parts & {"rocket", "mortar", "missile"}:
        parts -= {"artillery"}
    fields, feet = chosen(_FIELDS), chosen(_FEET)
    scale = 0.62 if "armor" in parts else 0.72 if feet or "air defense" in parts else 1
    lift = 7 if "air defense" in parts else 3 if feet and "armor" not in parts else 0
    emblems = "".join(chosen(_EMBLEMS))
    body = "".join(fields)
    body += f'<g transform="translate(30 {20 - lift}) scale({scale}) translate(-30 -20)">{emblems}</g>'
    for place, foot in enumerate(feet):
        body += f'<g transform="translate({(place - (len(feet) - 1) / 2) * 24})">{foot}</g>'
    if initials := " ".join(chosen(_INITIALS)):
        size = min(20 if fields or emblems or feet else 30, 96 / len(initials))
        body += _letters(initials, 20 - lift + size * 0.355, size, 5)
    if grades := "".join(chosen(_GRADES)):
        body += _letters(grades, 13.5, 15, 3)
    return body


@functools.lru_cache(maxsize=128)
def echelon(mark: str, height: int) -> Image.Image | None:
    """Crosses, bars and dots, laid on whole pixels. None for a mark that is written in letters."""
    stroke = max(1, round(height / 4.5))
    gap = max(1, round(height / 4))
    shapes, x = [], 0
    for sign in mark:
        width = stroke if sign == "I" else height - (height > 4) if sign in "•-+" else height
        middle = f"M{x} {(height - stroke) // 2 + stroke / 2}h{width}"
        match sign:
            case "X":
                shapes.append(
                    _line(f"M{x + 0.4} 0l{width - 0.8} {height}m0 {-height}l{0.8 - width} {height}")
                )
            case "I":
                shapes.append(_solid(f"M{x} 0h{width}v{height}h{-width}Z"))
            case "•":
                shapes.append(_solid(_circle(x + width / 2, width / 2, width / 2)))
            case "-" | "+":
                shapes.append(_line(middle + (f"M{x + width / 2} 0v{height}" if sign == "+" else "")))
            case "Ø":
                ring = _circle(x + width / 2, height / 2, (height - stroke) / 2)
                shapes.append(_line(f"{ring}M{x} {height}l{width} {-height}"))
            case _:
                return None
        space = gap + 1 if sign == "I" else gap
        x += width + space
    body = f'<g fill="none" stroke="#fff" stroke-width="{max(stroke, 1.2)}">{"".join(shapes)}</g>'
    return vector(body, (0, 0, x - space, height), x - space, height).getchannel("A")
