"""Text in a Word file that is white on the white page."""

from hexwright.documents.formats.docx_xml import find_inherited, get_attribute
from hexwright.formats.xml import Element

_WHITE = "FFFFFF"
_NO_FILLS = ("", "AUTO", _WHITE)
# Each of these may have a colour of its own behind the text.
_GROUNDS = ("{*}tc", "{*}txbxContent")
_BACKDROPS = ("{*}background", "{*}anchor", "{*}pict")


def has_backdrop(part: Element) -> bool:
    """Whether the pages have a colour, or a floating picture or shape that text may lie on."""
    return next(part.iter(*_BACKDROPS), None) is not None


def is_white_on_white(run: Element, holders: list[Element]) -> bool:
    """Whether a run is white with nothing behind it. `holders` have its settings, the nearest first."""
    if (find_inherited(holders, "rPr/color") or "").upper() != _WHITE:
        return False
    if next(run.iterancestors(*_GROUNDS), None) is not None:
        return False
    if find_inherited(holders, "rPr/highlight") not in (None, "none"):
        return False
    for holder in (*holders, *run.iterancestors("{*}p")):
        for shading in holder.iterfind("*/{*}shd"):
            has_pattern = get_attribute(shading, "val") not in ("clear", "nil")
            if has_pattern or get_attribute(shading, "fill").upper() not in _NO_FILLS:
                return False
    return True
