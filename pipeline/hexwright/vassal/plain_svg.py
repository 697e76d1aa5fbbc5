"""Whether the engine is sure to draw an SVG as a browser does.

It knows only SVG 1.1, and draws nothing at all once it meets an element, a colour or a link that it does not
know. What it fails on has no end, so this lists what it is known to draw.
"""

import functools
import re

from hexwright.formats.xml import SVG, XLINK_HREF, Element, parse_markup

# Each element, with the attributes that it must have.
_ELEMENTS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("svg", "g", "defs", "title", "desc", "metadata", "style", "clipPath"), ()),
    **dict.fromkeys(("path", "line", "text", "tspan", "linearGradient", "radialGradient"), ()),
    "polygon": ("points",),
    "polyline": ("points",),
    "rect": ("width", "height"),
    "circle": ("r",),
    "ellipse": ("rx", "ry"),
    "stop": ("offset",),
    "use": (XLINK_HREF,),
    "image": (XLINK_HREF, "width", "height"),
}

_NUMBER = r"(?:\d++(?:\.\d++)?|\.\d++)(?:[eE][-+]?\d++)?"
_SIZE = rf"{_NUMBER}(?:px|pt|mm|cm|in|em|%)?"
_LENGTH = rf"-?{_SIZE}"
_LINK = r"url\(#[-\w]++\)"
_COLOR = (
    r"#[0-9a-fA-F]{3}|#[0-9a-fA-F]{6}|rgb\(\d++, ?\d++, ?\d++\)"
    r"|black|white|gr[ae]y|silver|red|maroon|orange|yellow|olive|green|teal|blue|navy|purple|brown|tan|khaki"
)
_TRANSFORM = r"(?:matrix|translate|scale|rotate|skew[XY])\([-+.,\s\deE]++\)"
_ANY = r"(?s:.*)"
# For some attributes and properties, the values that are known to be drawn well.
_PATTERNS = {
    "x y x1 y1 x2 y2 cx cy fx fy dx dy stroke-dashoffset": rf"{_LENGTH}(?:[ ,]++{_LENGTH})*+",
    "width height r rx ry offset font-size stroke-width": _SIZE,
    "opacity fill-opacity stroke-opacity stop-opacity stroke-miterlimit": _NUMBER,
    "d points viewBox": r"[-+.,\s\deEMmZzLlHhVvCcSsQqTtAa]*+",
    "transform gradientTransform": rf"(?:{_TRANSFORM}[\s,]*+)++",
    "fill stroke": rf"none|{_COLOR}|{_LINK}",
    "color stop-color": _COLOR,
    "clip-path": rf"none|{_LINK}",
    "fill-rule clip-rule": "nonzero|evenodd",
    "stroke-linecap": "butt|round|square",
    "stroke-linejoin": "miter|round|bevel",
    "stroke-dasharray": rf"none|{_SIZE}(?:[ ,]++{_SIZE})*+",
    "display visibility overflow": "inline|none|visible|hidden",
    "gradientUnits clipPathUnits": "userSpaceOnUse|objectBoundingBox",
    "spreadMethod": "pad|reflect|repeat",
    "preserveAspectRatio": r"none|xM(?:in|id|ax)YM(?:in|id|ax)(?: meet| slice)?",
    "version": r"1\.[01]",
    "type": "text/css",
    "font-family": r"(?:'[- \w]++'|[A-Za-z][-A-Za-z ]*+)(?:, ?(?:'[- \w]++'|[A-Za-z][-A-Za-z ]*+))*+",
    "font-weight": "normal|bold|[1-9]00",
    "font-style": "normal|italic|oblique",
    "text-anchor": "start|middle|end",
    "letter-spacing word-spacing": rf"normal|{_LENGTH}",
    "writing-mode": "lr-tb",
    # Inkscape states these on everything, mostly with the value that changes nothing.
    "marker marker-start marker-mid marker-end vector-effect font-variant font-stretch paint-order"
    " mix-blend-mode font-variant-ligatures font-variant-caps font-variant-numeric font-variant-east-asian"
    " font-feature-settings font-variation-settings -inkscape-stroke": "none|normal",
    # These have no part in the picture.
    "id class role aria-label data-name line-height text-align -inkscape-font-specification": _ANY,
}
_VALUES = {name: pattern for names, pattern in _PATTERNS.items() for name in names.split()}
# Browsers take these from a style too.
_ONLY_AS_ATTRIBUTES = ("transform", "x", "y", "cx", "cy", "r", "rx", "ry", "width", "height")
_CLASS_RULE = re.compile(r"\s*+\.[A-Za-z][-\w]*+(?:\s*+,\s*+\.[A-Za-z][-\w]*+)*+\s*+\{(?P<style>[^{}]*+)\}")
_USED_ID = re.compile(rb"""(?:url\(|href=")#([^)"]*+)""")
# The engine fails on a shorter one, when it reads the image from a zip.
_SHORTEST_ID = 3


# Many units may share one image.
@functools.lru_cache(maxsize=32)
def is_plain_svg(data: bytes) -> bool:
    """Whether an SVG, as lxml writes it, has only what the engine is known to draw well."""
    root = parse_markup(data, huge=True)
    ids = {element.get("id") for element in root.iter("*")}
    for used in _USED_ID.findall(data):
        if len(used) < _SHORTEST_ID or used.decode() not in ids:
            return False
    # Elements of other namespaces are an editor's own notes.
    return all(map(_is_plain_element, root.iter(f"{SVG}*")))


def _is_plain_element(element: Element) -> bool:
    name = element.tag.removeprefix(SVG)
    if name not in _ELEMENTS or not all(map(element.get, _ELEMENTS[name])):
        return False
    if name == "style" and not _is_plain_sheet(element.text or ""):
        return False
    for attribute, value in element.items():
        if attribute == "style":
            if not _is_plain_style(str(value)):
                return False
        elif not str(attribute).startswith("{") and not _is_plain_value(str(attribute), str(value)):
            return False
    return True


def _is_plain_sheet(css: str) -> bool:
    """Whether a style sheet has only plain styles for classes, as Illustrator writes them."""
    end = 0
    while rule := _CLASS_RULE.match(css, end):
        if not _is_plain_style(rule["style"]):
            return False
        end = rule.end()
    return not css[end:].strip()


def _is_plain_style(css: str) -> bool:
    for declaration in filter(str.strip, css.split(";")):
        name, _, value = declaration.partition(":")
        if name.strip() in _ONLY_AS_ATTRIBUTES or not _is_plain_value(name.strip(), value):
            return False
    return True


def _is_plain_value(name: str, value: str) -> bool:
    return name in _VALUES and bool(re.fullmatch(_VALUES[name], value.strip()))
