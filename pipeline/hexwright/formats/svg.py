"""A user's SVG: its size, and whether it is safe to hand to other players."""

import math
import re
import sys
from collections.abc import Iterator

from lxml import etree

from hexwright.findings import Finding, FindingError, Source
from hexwright.findings.checks import Input, check, malformed_file
from hexwright.formats.picture import Picture
from hexwright.formats.xml import Element, drop_namespace, parse_markup
from hexwright.limits import NESTING, PIXELS, TEXT_BYTES


@check("unsafe-svg", "error", Input.FILE, waivable=False)
def unsafe_svg() -> None:
    """An SVG image has entities or scripts, or refers to something outside itself.

    A module goes to other players, whose machines would run the script or fetch the address, and on which a
    linked file is missing. Save it as plain SVG with its pictures embedded, or export it as PNG.

    Example:
        == game.yaml
        units: [units.csv, forts.csv]
        == forts.csv
        id,image
        fort,fort.svg
        == fort.svg
        <svg xmlns="http://www.w3.org/2000/svg" width="60" height="60">
      -   <image href="my-photos/fort.png" width="60" height="60"/>
      +   <rect width="60" height="60" fill="tan"/>
        </svg>
    """


_NAMESPACE = "http://www.w3.org/2000/svg"
_PIXELS_IN = {"": 1, "px": 1, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "pt": 96 / 72, "pc": 16}
_NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_LENGTH = re.compile(rf"(?P<number>{_NUMBER})\s*(?P<unit>[a-z]*)")

_RUNNING_TAGS = ("script", "handler", "foreignObject")
_LINKING_ATTRIBUTES = ("href", "src", "base")
# An element of the same file, an embedded picture or font, or nothing.
_TARGET_INSIDE = re.compile(r"#|data:(image/(png|jpe?g|gif)|font/|application/(x-)?font)|$", re.IGNORECASE)
_CSS_ESCAPE = re.compile(r"\\(?P<code>[0-9a-fA-F]{1,6})\s?")
_CSS_TARGET = re.compile(r"""(?:url\(|@import(?!\s*url))[\s"']*([^"')\s]*)""", re.IGNORECASE)
_HINT = "save it as plain SVG with its pictures embedded, or export it as PNG"


def read_svg(data: bytes, at: Source) -> Picture:
    """The SVG with its size stated in pixels, and with no document type to fetch."""
    root = _parse(data, at)
    if danger := next(_find_dangers(root, at), None):
        raise FindingError(danger)
    exact_width, exact_height = measure_svg(root)
    if not (exact_width and exact_height):
        raise FindingError(malformed_file("this SVG has no size", at, hint="give it a width and a height"))
    width, height = max(1, round(exact_width)), max(1, round(exact_height))
    PIXELS.enforce(width * height, at)
    root.set("width", str(width))
    root.set("height", str(height))
    return Picture("svg", width, height, etree.tostring(root, encoding="utf-8"))


def measure_svg(root: Element) -> tuple[float, float]:
    """The width and height in pixels, as stated or else from the view box. One that is not known is 0."""
    width, height = _parse_length(root.get("width", "")), _parse_length(root.get("height", ""))
    match [float(number) for number in re.findall(_NUMBER, root.get("viewBox", ""))]:
        case [_left, _top, view_width, view_height] if view_width > 0 and view_height > 0:
            if not width:
                width = height * view_width / view_height if height else view_width
            if not height:
                height = width * view_height / view_width
    return _zero_if_unusable(width), _zero_if_unusable(height)


def _parse_length(text: str) -> float:
    """A length in pixels, or 0 for a percentage or none."""
    length = _LENGTH.fullmatch(text.strip())
    if length is None:
        return 0
    return float(length["number"]) * _PIXELS_IN.get(length["unit"], 0)


def _zero_if_unusable(pixels: float) -> float:
    return pixels if 0 < pixels < math.inf else 0


def _parse(data: bytes, at: Source) -> Element:
    """The <svg> element. Raises FindingError if it is too large, is no SVG, or declares entities."""
    TEXT_BYTES.enforce(len(data), at)
    # Looked for before parsing, in UTF-16 too, so that no entity is ever expanded.
    if b"<!ENTITY" in data.replace(b"\0", b""):
        raise FindingError(unsafe_svg("this SVG declares entities", at, hint=_HINT))
    try:
        root = parse_markup(data.lstrip(b" \t\r\n"), keep_comments=True, huge=True)
    except etree.XMLSyntaxError as error:
        raise FindingError(malformed_file("this is not valid SVG: {reason}", at, reason=error.msg)) from None
    if root.tag != f"{{{_NAMESPACE}}}svg":
        hint = f'it must start with <svg xmlns="{_NAMESPACE}">'
        raise FindingError(malformed_file("this is not an SVG image", at, hint=hint))
    return root


def _find_dangers(root: Element, at: Source) -> Iterator[Finding]:
    """A finding for each script, entity, and reference to something outside the file."""
    if root.xpath("//processing-instruction('xml-stylesheet')"):
        yield unsafe_svg("this SVG refers to a style sheet", at, hint=_HINT)
    for node in root.iter():
        NESTING.enforce(len(list(node.iterancestors())), at)
        if isinstance(node, etree._Entity):
            yield unsafe_svg("this SVG uses entities", at, hint=_HINT)
        elif isinstance(node.tag, str):  # A comment's tag is no string.
            yield from _find_scripts(node, at)
            for target in _list_targets(node):
                if not _TARGET_INSIDE.match(target):
                    yield unsafe_svg("this SVG refers to '{target}'", at, hint=_HINT, target=target[:80])


def _find_scripts(element: Element, at: Source) -> Iterator[Finding]:
    """A finding for each way in which an element runs code, or animates a link to point elsewhere."""
    tag = drop_namespace(element.tag)
    if tag in _RUNNING_TAGS:
        yield unsafe_svg("this SVG has a <{tag}>", at, hint=_HINT, tag=tag)
    for name, value in element.items():
        if str(name).startswith("on"):
            yield unsafe_svg("this SVG has a script in {attribute}", at, hint=_HINT, attribute=str(name))
        if drop_namespace(name) == "attributeName" and str(value).endswith("href"):
            yield unsafe_svg("this SVG changes a reference as it runs", at, hint=_HINT)


def _list_targets(element: Element) -> list[str]:
    """All that an element refers to, by a link or in CSS."""
    targets = []
    if drop_namespace(element.tag) == "style":
        targets += _list_css_targets("".join(map(str, element.itertext())))
    for name, value in element.items():
        if drop_namespace(name) in _LINKING_ATTRIBUTES:
            targets.append(str(value).strip())
        else:
            targets += _list_css_targets(str(value))
    return targets


def _list_css_targets(css: str) -> list[str]:
    """The addresses in CSS, which may spell `url` with escapes."""
    unescaped = _CSS_ESCAPE.sub(lambda escape: chr(min(int(escape["code"], 16), sys.maxunicode)), css)
    return _CSS_TARGET.findall(unescaped.replace("\\", ""))
