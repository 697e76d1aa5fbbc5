"""Why the engine draws nothing for an image whose header is sound. Each reason was seen in VASSAL 3.7.26."""

import functools
import re
import struct
from collections.abc import Iterator

from lxml import etree

from hexwright.formats.xml import SVG, XLINK_HREF, Element, parse_markup

# Elements of SVG 2 and of a draft of 1.2, which drawing programs write. One anywhere spoils the whole file.
_UNKNOWN_ELEMENTS = (
    "feDropShadow",
    "flowRoot",
    "hatch",
    "mesh",
    "meshgradient",
    "meshGradient",
    "solidcolor",
)
_GROUPS = tuple(SVG + name for name in ("svg", "g", "a"))
_SHAPES = tuple(SVG + name for name in ("rect", "circle", "ellipse", "path", "polygon"))
# The engine fails on a shorter one, as optimisers write them, when it reads the image from a zip.
_SHORTEST_LINK = len("#abc")
_HIDDEN = re.compile(r"display\s*:\s*none")
_LINK = re.compile(r"url\(#([^)]+)\)")

_PNG_SIGNATURE, _PNG_END = b"\x89PNG\r\n\x1a\n", b"IEND\xaeB`\x82"
_CHUNK_HEAD, _CHECKSUM_BYTES = struct.Struct(">I4s"), 4
# The last bytes of a PNG's pixels are checksums and padding, which the engine can do without.
_SPARE_BYTES = 16


def explain_undrawable(name: str, data: bytes) -> str | None:
    """What is wrong with the image, as a clause; None if nothing is known to be."""
    if name.endswith(".svg"):
        try:
            return _explain_svg(parse_markup(data, huge=True))
        except etree.XMLSyntaxError:
            return None
    if data.startswith(_PNG_SIGNATURE) and not data.endswith(_PNG_END) and _ends_within_pixels(data):
        return "the file is cut short"
    return None


def _ends_within_pixels(png: bytes) -> bool:
    start = len(_PNG_SIGNATURE)
    while start + _CHUNK_HEAD.size <= len(png):
        length, kind = _CHUNK_HEAD.unpack_from(png, start)
        start += _CHUNK_HEAD.size + length + _CHECKSUM_BYTES
        if kind == b"IDAT" and start > len(png) + _SPARE_BYTES:
            return True
    return False


def _explain_svg(root: Element) -> str | None:
    # A DOCTYPE may supply the namespace.
    if root.tag == "svg" and not getattr(root.getroottree().docinfo, "doctype", ""):
        return 'its <svg> lacks xmlns="http://www.w3.org/2000/svg"'
    if root.get("version") != "1.2":
        for element in root.iter(*(SVG + name for name in _UNKNOWN_ELEMENTS)):
            return f"it has a <{etree.QName(element).localname}>, which is not part of SVG 1.1"
    # A style sheet may hide any element, and what is hidden does no harm.
    if any(_HIDDEN.search(sheet.text or "") for sheet in root.iter(SVG + "style")):
        return None
    for element in _walk_drawn(root):
        if reason := _explain_element(element, root):
            return reason
    return None


def _walk_drawn(group: Element) -> Iterator[Element]:
    """The elements that are drawn where they stand: not hidden, and not mere definitions."""
    waiting = [group]
    while waiting:
        element = waiting.pop()
        if element.get("display") != "none" and not _HIDDEN.search(element.get("style", "")):
            yield element
            if element.tag in _GROUPS:
                waiting += element.iterchildren("*")


def _explain_element(element: Element, root: Element) -> str | None:
    ids = []
    if element.tag in (SVG + "use", SVG + "image"):
        link = element.get(XLINK_HREF)
        if link is None:
            return f"its <{etree.QName(element).localname}> needs xlink:href, and a plain href will not do"
        if link.startswith("#") and len(link) < _SHORTEST_LINK:
            return f"it links to '{link}', and an id needs three letters or more"
        if link.startswith("#"):
            ids.append(link.removeprefix("#"))
    elif element.tag in _SHAPES and "fill" not in element.get("style", ""):
        links = [_LINK.fullmatch(element.get(attribute, "")) for attribute in ("fill", "clip-path")]
        ids += [link[1] for link in links if link]
    for id in ids:
        if "%" not in id and id not in _list_ids(root):
            return f"it refers to '#{id}', which it does not define"
    return None


@functools.lru_cache(maxsize=1)
def _list_ids(root: Element) -> set[str | None]:
    return {element.get("id") for element in root.iter("*")}
