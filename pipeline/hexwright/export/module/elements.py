"""Adding components to a build file."""

from lxml import etree
from lxml.etree import _Element as Element

from hexwright.vassal.java import PixelPoint
from hexwright.vassal.pieces import Piece
from hexwright.vassal.sequence import encode

# The package of the components that lie on a board.
BOARD = "map.boardPicker.board."

XmlValue = str | int | float | bool | list[str]


def add(parent: Element, tag: str, content: str | None = None, /, **attributes: XmlValue) -> Element:
    """Add a component. `tag` is its class, less the package that nearly all of them share."""
    package = "VASSAL.build." if tag.startswith("widget.") else "VASSAL.build.module."
    texts = {name: _write_value(value) for name, value in attributes.items()}
    element = etree.SubElement(parent, package + tag, texts)
    element.text = content
    return element


def find_or_add(parent: Element, tag: str) -> Element:
    """The component with this tag, of which there can be only one. It is added if there is none."""
    existing = parent.find(f"VASSAL.build.module.{tag}")
    return add(parent, tag) if existing is None else existing


def add_slot(parent: Element, piece: Piece, size: PixelPoint, tag: str = "widget.PieceSlot") -> None:
    """Add a slot, the definition of a piece in a palette, a deck or a stack. Saves know it by its gpid."""
    width, height = size
    add(parent, tag, piece.slot_text(), entryName=piece.name, gpid=piece.gpid, width=width, height=height)


def _write_value(value: XmlValue) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list):
        return encode(value, ",")
    return str(value)
