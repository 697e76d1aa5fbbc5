"""What a browser would show struck out, or not at all: by a tag, an attribute or the page's style sheet."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser
from itertools import accumulate, pairwise
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, SubElement

from hexwright.documents.formats.struck import strike_out

# Most pages have none of these, and are not parsed twice.
_MAY_BE_STRUCK = re.compile(
    r"<(?:s|del|strike)[\s>]|line-through|hidden[^<]{0,999}>|visibility\s*:|display\s*:\s*none|mso-hide"
    r"|(?:opacity|font-size)\s*:\s*0|color\s*[:=][\s\"']*(?:#fff|white|transparent|rgb\(255)",
    re.I,
)
_ZERO = re.compile(r"0+(?:\.0*)?(?:[a-z]*|%)")
_WHITE = re.compile(r"#fff|#ffffff|white|rgb\(255,? ?255,? ?255\)")
# A page with any of these may have a colour behind white text.
_BACKDROP = re.compile(
    r"(?:background[\w-]*|bgcolor)\s*[:=]|<link|@import|text-shadow|color-scheme|position\s*:", re.I
)
_STRUCK_TAGS = ("s", "del", "strike")
_STRUCK_STYLES = {"text-decoration": "line-through", "text-decoration-line": "line-through"}
_HIDDEN_STYLES = {"display": "none", "visibility": "hidden", "mso-hide": "all"}
_INK_AMOUNTS = ("opacity", "font-size")
_EMPTY_TAGS = ("br", "hr", "img", "input", "link", "meta", "col", "wbr", "area", "base", "source", "embed")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
# The open elements that a tag ends, since their own end tags may be left out.
_ENDED_BY = {
    **dict.fromkeys(("p", "div", "ul", "ol", "table", *_HEADINGS), ("p",)),
    "li": ("p", "li"),
    "dt": ("p", "dt", "dd"),
    "dd": ("p", "dt", "dd"),
    "td": ("p", "td", "th"),
    "th": ("p", "td", "th"),
    "tr": ("p", "td", "th", "tr"),
    "body": ("head",),
}
# Deeper than this, tags were never closed.
_DEEPEST = 200


def strike_unseen_html(text: str, must_close: bool = False) -> str:
    """The page with a mark in place of each piece of text that is struck or hidden. Its tags all stay.

    With `must_close`, an element with no end tag strikes nothing. In Markdown it is more likely a word."""
    if not _MAY_BE_STRUCK.search(text):
        return text
    page = _TagReader(text)
    unseen: set[Element] = set()
    for element in _find_unseen_elements(page.root, is_white=not _BACKDROP.search(text)):
        if element not in unseen and (element in page.closed or not must_close):
            unseen.update(element.iter())

    pieces = []
    last = _TagPlace(len(text), len(text), page.root)
    for tag, following in pairwise([*page.tags, last]):
        between = text[tag.end : following.start]
        pieces.append(text[tag.start : tag.end])
        pieces.append(strike_out(between) if tag.leaves_open in unseen else between)
    return "".join(pieces)


def _find_unseen_elements(root: Element, is_white: bool) -> Iterator[Element]:
    """The elements that are themselves struck or hidden, outer ones first. `is_white` is said of the page."""
    from hexwright.formats.css import list_styles

    sheets = [sheet.text or "" for sheet in root.iter("style") if sheet.get("media") != "print"]
    has_scripts = root.find(".//script") is not None
    for element, style in list_styles(root, sheets):
        # An inner element may undo the lack of ink, and a script may fade the text in.
        is_inkless = len(element) == 0 and not has_scripts and _leaves_no_ink(element, style, is_white)
        if is_inkless or is_unseen(element, style, has_scripts):
            yield element


def _leaves_no_ink(element: Element, style: dict[str, str], is_page_white: bool) -> bool:
    if "animation" not in style and any(_ZERO.fullmatch(style.get(name, "")) for name in _INK_AMOUNTS):
        return True
    color = (style.get("color") or element.get("color", "")).lower()
    return is_page_white and (color == "transparent" or bool(_WHITE.fullmatch(color)))


def is_unseen(element: Any, style: dict[str, str], has_scripts: bool) -> bool:
    """Whether an element with this style of its own is struck out or hidden."""
    if element.tag in _STRUCK_TAGS or _has_any(style, _STRUCK_STYLES):
        return True
    is_hidden = "hidden" in element.attrib or _has_any(style, _HIDDEN_STYLES)
    return is_hidden and not _unfolds(element, has_scripts)


def _has_any(style: dict[str, str], wanted: dict[str, str]) -> bool:
    return any(value in style.get(name, "").lower() for name, value in wanted.items())


def _unfolds(element: Element, has_scripts: bool) -> bool:
    """Whether a hidden element is one that is shown later: the whole page, or a chapter behind a click."""
    if element.tag in ("html", "body") or element.get("hidden") == "until-found":
        return True
    return has_scripts and any(inner.tag in _HEADINGS for inner in element.iter())


class _TagPlace(NamedTuple):
    start: int
    end: int
    leaves_open: Element  # the element that holds the text after the tag


class _TagReader(HTMLParser):
    """A page's tree of elements, and where each tag stands in its text."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.root = Element("page")
        self.tags = [_TagPlace(0, 0, self.root)]
        self.closed: set[Element] = set()  # those with an end tag
        self._text = text
        self._open = [self.root]
        self._line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        # Word's "<![if ...]>" makes the parser give up. What stands in for it is as long.
        self.feed(text.replace("<![", "<!-"))
        self.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        while self._open[-1].tag in _ENDED_BY.get(tag, ()):
            self._open.pop()
        element = SubElement(self._open[-1], tag, {name: value or "" for name, value in attrs})
        if tag not in _EMPTY_TAGS and len(self._open) < _DEEPEST:
            self._open.append(element)
        start = self._offset
        self.tags.append(_TagPlace(start, start + len(self.get_starttag_text() or ""), self._open[-1]))

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        start = self._offset
        self.tags.append(_TagPlace(start, start + len(self.get_starttag_text() or ""), self._open[-1]))

    def handle_endtag(self, tag: str) -> None:
        for depth in reversed(range(1, len(self._open))):
            if self._open[depth].tag == tag:
                self.closed.add(self._open[depth])
                del self._open[depth:]
                break
        start = self._offset
        self.tags.append(_TagPlace(start, self._text.index(">", start) + 1, self._open[-1]))

    def handle_data(self, data: str) -> None:
        innermost = self._open[-1]
        if innermost.tag == "style":
            innermost.text = (innermost.text or "") + data

    @property
    def _offset(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column
