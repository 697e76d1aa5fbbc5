"""A user's SVG: its size, and whether it is safe to hand to other players."""

import math
import re

from lxml import etree

from hexwright.findings import FindingError, Source
from hexwright.findings.checks import Input, check, malformed_file
from hexwright.limits import NESTING, PIXELS, TEXT_BYTES


@check("unsafe-svg", "error", Input.FILE, waivable=False)
def unsafe_svg() -> None:
    """An SVG image has entities or scripts, or refers to something outside itself.

    A module goes to other players, whose machines would run the script or fetch the address, and on which a
    linked file is missing. Save it as plain SVG with its pictures embedded, or export it as PNG.
    """


_NAMESPACE = "http://www.w3.org/2000/svg"
_PIXELS_IN = {"": 1, "px": 1, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "pt": 96 / 72, "pc": 16}
_NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_INSIDE = re.compile(r"#|data:(image/(png|jpe?g|gif)|font/|application/(x-)?font)|$", re.IGNORECASE)
_HINT = "save it as plain SVG with its pictures embedded, or export it as PNG"


def read_svg(data: bytes, at: Source) -> tuple[int, int, bytes]:
    """Width, height, and the SVG with that size stated in pixels and with no document type to fetch."""
    TEXT_BYTES.enforce(len(data), at)
    # Looked for before parsing, in UTF-16 too, so that no entity is ever expanded.
    if b"<!ENTITY" in data.replace(b"\0", b""):
        raise FindingError(unsafe_svg("this SVG declares entities", at, hint=_HINT))
    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False, huge_tree=True)
    try:
        root = etree.fromstring(data.lstrip(b" \t\r\n"), parser)
    except etree.XMLSyntaxError as error:
        raise FindingError(malformed_file(f"this is not valid SVG: {error.msg}", at)) from None
    if root.tag != f"{{{_NAMESPACE}}}svg":
        hint = f'it must start with <svg xmlns="{_NAMESPACE}">'
        raise FindingError(malformed_file("this is not an SVG image", at, hint=hint))
    if root.xpath("//processing-instruction('xml-stylesheet')"):
        raise FindingError(unsafe_svg("this SVG refers to a style sheet", at, hint=_HINT))
    for element in root.iter():
        NESTING.enforce(sum(1 for _ in element.iterancestors()), at)
        if danger := _danger(element):
            raise FindingError(unsafe_svg(f"this SVG {danger}", at, hint=_HINT))
    width, height = _size(root, at)
    PIXELS.enforce(width * height, at)
    root.set("width", str(width))
    root.set("height", str(height))
    return width, height, etree.tostring(root, encoding="utf-8")


def _danger(element: etree._Element) -> str | None:
    if isinstance(element, etree._Entity):
        return "uses entities"
    if not isinstance(element.tag, str):
        return None
    tag = element.tag.rpartition("}")[2]
    if tag in ("script", "handler", "foreignObject"):
        return f"has a <{tag}>"
    targets = _css_targets("".join(map(str, element.itertext()))) if tag == "style" else []
    for qualified, text in element.attrib.items():
        name, value = str(qualified).rpartition("}")[2], str(text)
        if name.startswith("on") and name == qualified:
            return f"has a script in {name}"
        if name == "attributeName" and value.endswith("href"):
            return "changes a reference as it runs"
        targets += [value.strip()] if name in ("href", "src", "base") else _css_targets(value)
    outside = next((target for target in targets if not _INSIDE.match(target)), None)
    return f"refers to '{outside[:80]}'" if outside else None


def _css_targets(css: str) -> list[str]:
    css = re.sub(r"\\([0-9a-fA-F]{1,6})\s?", lambda escape: chr(min(int(escape[1], 16), 0x10FFFF)), css)
    return re.findall(r"""(?:url\(|@import(?!\s*url))[\s"']*([^"')\s]*)""", css.replace("\\", ""), re.I)


def _size(root: etree._Element, at: Source) -> tuple[int, int]:
    width, height = _length(root.get("width", "")), _length(root.get("height", ""))
    view = [float(number) for number in re.findall(_NUMBER, root.get("viewBox", ""))]
    if len(view) == 4 and view[2] > 0 and view[3] > 0:
        width = width or (height * view[2] / view[3] if height else view[2])
        height = height or width * view[3] / view[2]
    if not (0 < width < math.inf and 0 < height < math.inf):
        raise FindingError(malformed_file("this SVG has no size", at, hint="give it a width and a height"))
    return max(1, round(width)), max(1, round(height))


def _length(text: str) -> float:
    """In pixels; 0 for a percentage or none."""
    match = re.fullmatch(rf"({_NUMBER})\s*([a-z]*)", text.strip())
    return float(match[1]) * _PIXELS_IN.get(match[2], 0) if match else 0
