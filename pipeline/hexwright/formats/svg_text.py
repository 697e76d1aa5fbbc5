"""The text of a user's SVG, made fit to draw: each piece in a font that is there, and none flowed."""

import functools
import io
import re
import textwrap

from lxml import etree

from hexwright.formats.css import list_styles, read_declarations
from hexwright.formats.fonts import OUR_FAMILY, OUR_FONTS
from hexwright.formats.xml import SVG, Element

_TEXT_TAGS = tuple(SVG + name for name in ("text", "tspan", "textPath"))
_SANS = ("Arial", "Liberation Sans", "Helvetica", "DejaVu Sans")
_SERIF = ("Times New Roman", "Liberation Serif", "Times", "DejaVu Serif")
_MONO = ("Courier New", "Liberation Mono", "Courier", "DejaVu Sans Mono")
# The names that stand for any font of a kind, each with the usual ones. Inkscape says Sans.
_KINDS = {
    **dict.fromkeys(("sans-serif", "sans", "system-ui", "cursive", "fantasy"), _SANS),
    "serif": _SERIF,
    "monospace": _MONO,
}
# In `font: bold 30px/1.2 Arial, serif`, the families follow the size.
_FONT_SHORTHAND = re.compile(r"(?P<size>[\d.]{1,9}(?:[a-z]{1,3}|%))(?:\s*/\s*\S{1,20})?\s+(?P<families>.+)")
_FONT_WORDS = {"italic": "font-style", "oblique": "font-style", "small-caps": "font-variant"}
_SHAPE_INSIDE = re.compile(r"shape-inside:\s*url\(#(?P<id>[-\w]+)\)")
_NUMBER = re.compile(r"-?\d{0,9}\.?\d{1,9}")
# Each font that is looked for costs a drawing.
_MOST_FAMILIES = 8
_USUAL_FONT_SIZE = 16.0
# As shares of a font's size.
_ASCENT, _LINE_HEIGHT, _LETTER_WIDTH = 0.9, 1.25, 0.5
_ANCHOR_SHARES = {"middle": 0.5, "end": 1.0}


def settle_text(root: Element) -> list[str]:
    """Turn flowed text into lines, and name one font for each text. Gives the fonts that are missing."""
    _inline_styles(root)
    for flow in _list_flowed(root):
        _unflow(flow, root)
    missing: dict[str, None] = {}
    # Inner ones come first, so that each still inherits the family that was written.
    for element in reversed(list(root.iter(*_TEXT_TAGS))):
        family, lacking = _choose_family(_find_inherited(element, "font-family"))
        _write_style(element, {**_read_style(element), "font-family": f"'{family}'"})
        own_text = [element.text, *(child.tail for child in element)]
        if lacking and any(text and text.strip() for text in own_text):
            missing[lacking] = None
    return sorted(missing)


def has_flowed_text(root: Element) -> bool:
    return any(map(_read_text, _list_flowed(root)))


def _inline_styles(root: Element) -> None:
    """Give each element what the style sheets say of it. resvg knows too little CSS to be left to do so."""
    sheets = list(root.iter(f"{SVG}style"))
    if not sheets:
        return
    for element, style in list(list_styles(root, [sheet.text or "" for sheet in sheets])):
        if style:
            _write_style(element, style)
    for sheet in sheets:
        sheet.text = None


def _read_style(element: Element) -> dict[str, str]:
    """An element's own style, with the shorthand `font` spelt out."""
    style = dict(read_declarations(element.get("style", "")))
    if font := _FONT_SHORTHAND.search(style.pop("font", "")):
        style = {"font-size": font["size"], "font-family": font["families"]} | style
        for word in font.string[: font.start()].split():
            if word != "normal":
                style.setdefault(_FONT_WORDS.get(word, "font-weight"), word)
    return style


def _write_style(element: Element, style: dict[str, str]) -> None:
    element.set("style", ";".join(f"{name}:{value}" for name, value in style.items()))


def _find_inherited(element: Element, name: str) -> str:
    """The value of a property that an element has or inherits, or else nothing."""
    for level in (element, *element.iterancestors()):
        value = _read_style(level).get(name) or level.get(name)
        if value and value != "inherit":
            return value
    return ""


@functools.cache
def _choose_family(families: str) -> tuple[str, str | None]:
    """The font to draw a list of families in, and the first that it names if none that it names is there."""
    names = [name.strip(" \t\r\n'\"") for name in families.split(",")][:_MOST_FAMILIES]
    own_names = [name for name in names if name and name.lower() not in _KINDS]
    for name in own_names:
        # Browsers ignore the letter case, and resvg does not.
        for spelling in (name, name.title()):
            if _has_font(spelling):
                return spelling, None
    usual = next((_KINDS[name.lower()] for name in names if name.lower() in _KINDS), _SANS)
    return next(filter(_has_font, usual), OUR_FAMILY), next(iter(own_names), None)


@functools.cache
def _has_font(family: str) -> bool:
    """Whether resvg draws anything in a font, when it has none to fall back on."""
    import resvg_py
    from PIL import Image

    if set(family) & set("'\";\\"):
        return False
    probe = etree.Element(f"{SVG}svg", width="40", height="20")
    etree.SubElement(probe, f"{SVG}text", y="16", style=f"font-family:'{family}'").text = "Ag1"
    markup = etree.tostring(probe, encoding="unicode")
    png = resvg_py.svg_to_bytes(svg_string=markup, font_dirs=[str(OUR_FONTS)], serif_family="-")
    return Image.open(io.BytesIO(bytes(png))).getbbox() is not None


def _list_flowed(root: Element) -> list[Element]:
    """The texts that only Inkscape lays out. It mostly saves the newer kind with the place of each line."""
    flowed = list(root.iter(f"{SVG}flowRoot"))
    for text in root.iter(f"{SVG}text"):
        if _SHAPE_INSIDE.search(text.get("style", "")) and text.find(f"{SVG}tspan[@y]") is None:
            flowed.append(text)
    return flowed


def _unflow(flow: Element, root: Element) -> None:
    """Make flowed text into a text with a span for each line."""
    frames = flow.findall(f"{SVG}flowRegion/*")
    if shape := _SHAPE_INSIDE.search(flow.get("style", "")):
        frames += root.findall(f".//*[@id='{shape['id']}']")
    left, top, width = (_read_number((*frames, flow)[0].get(name, ""), 0) for name in ("x", "y", "width"))
    spans = []
    for paragraph in flow.findall(f".//{SVG}flowPara") or [flow]:
        size = max(_read_number(_find_inherited(paragraph, "font-size"), _USUAL_FONT_SIZE), 0.01)
        x = left + width * _ANCHOR_SHARES.get(_find_inherited(paragraph, "text-anchor"), 0)
        text = _read_text(paragraph)
        letters_in_line = max(1, int(width / size / _LETTER_WIDTH) if width else len(text))
        for line in textwrap.wrap(text, letters_in_line, break_long_words=False) or [""]:
            span = etree.Element(f"{SVG}tspan", x=f"{x:f}", y=f"{top + size * _ASCENT:f}")
            span.set("style", paragraph.get("style", ""))
            span.text = line
            spans.append(span)
            top += size * _LINE_HEIGHT
    flow.tag, flow.text = f"{SVG}text", None
    flow[:] = spans


def _read_text(element: Element) -> str:
    return "".join(map(str, element.itertext())).strip()


def _read_number(text: str, default: float) -> float:
    number = _NUMBER.match(text.strip())
    return float(number[0]) if number else default
