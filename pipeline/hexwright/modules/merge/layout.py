"""Arranging elements, indented like their neighbours so that a build file in git changes little."""

from collections.abc import Sequence

from hexwright.formats.xml import Element
from hexwright.vassal.build_file import read_kind
from hexwright.vassal.components import VALUES

_INDENT = "    "


def list_part_elements(element: Element) -> list[Element]:
    """Its children that are components."""
    return [child for child in element.iterchildren("*") if read_kind(child) not in VALUES]


def arrange(parent: Element, parts: Sequence[Element]) -> None:
    """Make these the components within `parent`, in this order."""
    present = list_part_elements(parent)
    if present == list(parts):
        return
    closing = _find_indentation(parent)
    inner = _find_indentation(parent[0]) if len(parent) else closing + _INDENT
    for part in set(present).difference(parts):
        parent.remove(part)
    parent.extend(parts)
    if not (parent.text or "").strip():
        parent.text = inner if len(parent) else None
    for child in parent:
        if not (child.tail or "").strip():
            child.tail = closing if child.getnext() is None else inner


def _find_indentation(element: Element) -> str:
    """The white space before an element's tag."""
    previous, parent = element.getprevious(), element.getparent()
    if parent is None:
        return "\n"
    before = (parent.text if previous is None else previous.tail) or ""
    return "" if before.strip() else before
