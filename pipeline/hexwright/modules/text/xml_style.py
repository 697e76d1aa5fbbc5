"""What a build file has around its elements, and the name and version that `moduledata` repeats."""

import re
from collections.abc import Mapping

from lxml import etree

from hexwright.findings import FindingError, Source
from hexwright.formats.xml import Element
from hexwright.vassal.archive import parse_xml

METADATA_ENTRY = "moduledata"
_REPEATED = ("name", "version", "description")
_DECLARATION = re.compile(rb"<\?xml [^>]*encoding=.UTF-8.[^>]*>", re.IGNORECASE)
# As VASSAL writes a build file.
_USUAL = {
    "before": '<?xml version="1.0" encoding="UTF-8" standalone="no"?>\n', "after": "\n", "indent": "    ",
    "line end": "\n",
}  # fmt: skip


def note_style(data: bytes, root: Element) -> dict[str, str]:
    """The notes with which `write_xml` gives these very bytes, if VASSAL or Hexwright wrote them."""
    style = dict(_USUAL)
    if declaration := _DECLARATION.match(data):
        style["before"] = declaration.group().decode("ascii", "replace") + "\n"
    style["before"] += "".join(map(_write_line, reversed(list(root.itersiblings(preceding=True)))))
    style["after"] = "\n" * data.endswith(b"\n") + "".join(map(_write_line, root.itersiblings()))
    if root.text and re.fullmatch(r"\n[ \t]*", root.text):
        style["indent"] = root.text.removeprefix("\n")
    if b">\r\n" in data:
        style["line end"] = "\r\n"
    return {name: value for name, value in style.items() if value != _USUAL[name]}


def write_xml(root: Element, notes: Mapping[str, str]) -> bytes:
    """A build file in which each element begins a line."""
    style = {**_USUAL, **notes}
    etree.indent(root, style["indent"])
    text = style["before"] + etree.tostring(root, encoding="unicode") + style["after"]
    return text.replace("\n", style["line end"]).encode()


def note_disagreements(metadata: bytes, root: Element) -> dict[str, str]:
    """The module's own values where `moduledata` has others, so that `update_metadata` leaves those alone."""
    return {name: value for name, value, _element in _list_disagreements(_parse_metadata(metadata), root)}


def update_metadata(metadata: bytes, root: Element, notes: Mapping[str, str]) -> bytes:
    """`moduledata` with the name, version and description that have been edited in the module."""
    data = _parse_metadata(metadata)
    updated = metadata
    for name, value, element in _list_disagreements(data, root):
        if notes.get(name) != value:
            element.text = value
            updated = etree.tostring(data, encoding="UTF-8", xml_declaration=True)
    return updated


def _list_disagreements(data: Element, root: Element) -> list[tuple[str, str, Element]]:
    found: list[tuple[str, str, Element]] = []
    # An extension's `moduledata` describes the module that it extends.
    if str(root.tag).endswith("ModuleExtension"):
        return found
    for name in _REPEATED:
        value, element = root.get(name), data.find(name)
        if value is not None and element is not None and value != (element.text or ""):
            found.append((name, value, element))
    return found


def _parse_metadata(metadata: bytes) -> Element:
    try:
        return parse_xml(metadata, Source(METADATA_ENTRY))
    except FindingError:  # Opening the module reports it.
        return etree.Element("data")


def _write_line(node: Element) -> str:
    return etree.tostring(node, encoding="unicode", with_tail=False) + "\n"
