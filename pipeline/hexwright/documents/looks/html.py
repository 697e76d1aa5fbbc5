"""The type and the pictures of HTML, and of Markdown made into HTML."""

import re

from lxml import etree
from markdown_it import MarkdownIt

from hexwright.documents.formats.html_struck import is_unseen
from hexwright.documents.looks.typeset import Illustration, TypesetText, TypeStyle
from hexwright.formats.css import list_styles

_BOLD_TAGS = ("b", "strong", "th")
_ITALIC_TAGS = ("i", "em", "cite")
_SILENT_TAGS = ("head", "script", "style", "template", "noscript", "svg")
_BOLD_WEIGHT = re.compile(r"bold|[6-9]00")
_PIXELS = re.compile(r"([0-9]{1,4})(?:\.[0-9]+)?(?:px)?")


def typeset_markdown(text: str, typeset: TypesetText) -> None:
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"]).disable("code")
    typeset_html(parser.render(text), typeset)


def typeset_html(text: str, typeset: TypesetText) -> None:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(text.encode(), parser)
    if root is None:
        return
    own_styles = dict(list_styles(root, [sheet.text or "" for sheet in root.iter("style")]))
    open_styles = [TypeStyle()]
    has_scripts = root.find(".//script") is not None
    unseen = set()
    for event, element in etree.iterwalk(root, events=("start", "end")):
        if event == "end":
            open_styles.pop()
            typeset.add_text(element.tail or "", open_styles[-1])
            continue
        css = own_styles.get(element, {})
        open_styles.append(_apply_style(open_styles[-1], str(element.tag), css))
        if element.getparent() in unseen or is_unseen(element, css, has_scripts):
            unseen.add(element)
        if element.tag not in _SILENT_TAGS:
            typeset.add_text(element.text or "", open_styles[-1])
        if element.tag == "img" and element not in unseen:
            width = _PIXELS.fullmatch(css.get("width") or element.get("width", ""))
            shown_width = int(width[1]) if width else None
            typeset.add_picture(Illustration(element.get("src", ""), element.get("alt", ""), shown_width))


def _apply_style(outer: TypeStyle, tag: str, css: dict[str, str]) -> TypeStyle:
    bold = outer.bold or tag in _BOLD_TAGS
    italic = outer.italic or tag in _ITALIC_TAGS
    if "font-weight" in css:
        bold = bool(_BOLD_WEIGHT.match(css["font-weight"]))
    if "font-style" in css:
        italic = css["font-style"] in ("italic", "oblique")
    return TypeStyle(bold, italic)
