"""Word's XML, read without its namespaces, which differ between versions of the format."""

import re
from collections.abc import Sequence

from hexwright.formats.xml import Element, drop_namespace


def get_tag(element: Element) -> str:
    return drop_namespace(element.tag)


def get_attribute(element: Element, name: str) -> str:
    """Its value, or "" if the element has no such attribute."""
    for key, value in element.items():
        if drop_namespace(key) == name:
            return str(value)
    return ""


def find_setting(element: Element, path: str) -> str | None:
    """The `val` of the element at a path such as "pPr/pStyle", or None if there is no such element."""
    setting = element.find("/".join(f"{{*}}{step}" for step in path.split("/")))
    return None if setting is None else get_attribute(setting, "val")


def find_inherited(elements: Sequence[Element], path: str) -> str | None:
    """The setting of the first of the elements that has it."""
    for element in elements:
        value = find_setting(element, path)
        if value is not None:
            return value
    return None


def index_children(parent: Element, tag: str, attribute: str) -> dict[str, Element]:
    """The children with this tag, by the value of an attribute."""
    return {get_attribute(child, attribute): child for child in parent.iterfind(f"{{*}}{tag}")}


def parse_integer(text: str | None, default: int) -> int:
    return int(text) if text and re.fullmatch("[0-9]{1,4}", text) else default
