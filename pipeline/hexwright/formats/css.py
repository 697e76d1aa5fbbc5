"""The styles that CSS gives the elements of a page or a drawing."""

import functools
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import cssselect2
import tinycss2


def list_styles(root: Any, sheets: Iterable[str]) -> Iterator[tuple[Any, dict[str, str]]]:
    """Each element with its own style, outer ones first. Rules for some media only are not applied."""
    matcher = cssselect2.Matcher()
    for sheet in sheets:
        for rule in tinycss2.parse_stylesheet(sheet):
            if rule.type != "qualified-rule":
                continue
            try:
                selectors = cssselect2.compile_selector_list(rule.prelude)
            except (cssselect2.SelectorError, RecursionError):
                continue  # as a browser does
            for selector in selectors:
                matcher.add_selector(selector, read_declarations(tinycss2.serialize(rule.content)))

    for wrapped in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
        element = wrapped.etree_element
        style: dict[str, str] = {}
        for _specificity, _order, pseudo_element, declarations in matcher.match(wrapped):
            if pseudo_element is None:
                style |= declarations
        if "style" in element.attrib:
            style |= read_declarations(element.attrib["style"])
        yield element, style


# A drawing repeats a few styles many times.
@functools.lru_cache(maxsize=1000)
def read_declarations(css: str) -> Mapping[str, str]:
    """The values in a style, by their names."""
    declarations = {}
    for declaration in tinycss2.parse_declaration_list(css):
        if declaration.type == "declaration":
            declarations[declaration.lower_name] = tinycss2.serialize(declaration.value).strip()
    return declarations
