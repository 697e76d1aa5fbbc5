"""A module's XML: one tree that stays as it was read, and a second that may be edited."""

from lxml import etree

from hexwright.findings import Source
from hexwright.formats.xml import Element, parse_markup
from hexwright.vassal.archive import Archive, parse_xml

_CDATA_START, _CDATA_END = b"<![CDATA[", b"]]>"
# All that Java's trim takes off: the control characters and the space.
_BLANKS = "".join(map(chr, range(ord(" ") + 1)))


class BuildFile:
    """The entry of an archive that defines a module.

    Components read only the original tree, and hand out only elements of the copy. So no edit can leave
    some of what a module has worked out old and some of it new.
    """

    def __init__(self, archive: Archive, entry: str) -> None:
        self._archive, self._entry = archive, entry
        self._data = archive[entry]
        self.original = self._parse()
        self._copies: dict[Element, Element] = {}  # by original; empty until one is asked for

    def locate(self, original: Element, where: str) -> Source:
        """An element's place, for a finding. `where` is its path in the editor."""
        return self._archive.source(self._entry, original.sourceline, where)  # type: ignore[arg-type]

    def get_editable(self, original: Element) -> Element:
        """An element's counterpart in the tree that `write` writes."""
        if not self._copies:
            self._copies = dict(zip(self.original.iter("*"), self._parse().iter("*"), strict=True))
        return self._copies[original]

    def write(self) -> bytes:
        """The file with its edits; the very bytes that were read, if nothing has changed."""
        if not self._copies:
            return self._data
        edited = _serialize(self.get_editable(self.original))
        return self._data if edited == _serialize(self.original) else edited

    def _parse(self) -> Element:
        return parse_xml(self._data, self._archive.source(self._entry))


def read_kind(element: Element) -> str:
    """An element's Java class without the package, such as PieceSlot."""
    _package, _, kind = element.tag.rpartition(".")
    return kind


def read_attributes(element: Element) -> dict[str, str]:
    return dict(element.items())  # type: ignore[arg-type]


def read_element_text(element: Element) -> str:
    """An element's own text as the engine reads it: trimmed, and without what is in CDATA."""
    text = element.text or ""
    if len(element):
        text += "".join(child.tail or "" for child in element)
    elif text.strip():
        xml = etree.tostring(element, with_tail=False)
        if _CDATA_START in xml:
            text = parse_markup(_remove_cdata(xml), huge=True).text or ""
    return text.strip(_BLANKS)


def _remove_cdata(xml: bytes) -> bytes:
    before, *sections = xml.split(_CDATA_START)
    kept = [before]
    for section in sections:
        _content, _, after = section.partition(_CDATA_END)
        kept.append(after)
    return b"".join(kept)


def _serialize(root: Element) -> bytes:
    return etree.tostring(root.getroottree(), encoding="UTF-8", xml_declaration=True)
