"""A user's SVG as pixels, and what in it will not look as it does in the program that saved it."""

import re
from collections.abc import Iterator

from lxml import etree

from hexwright.findings import Finding, FindingError, Source
from hexwright.findings.checks import Input, check, malformed_file
from hexwright.formats.fonts import OUR_FAMILY, OUR_FONTS
from hexwright.formats.xml import parse_markup


@check("missing-font", "warning", Input.FILE)
def missing_font() -> None:
    """The text of an SVG image is in a font that this machine lacks, so another is used.

    The letters may be wider or narrower than you drew them. Install the font wherever the game is built, or
    turn the text into outlines, which look the same everywhere.

    Example:
        == game.yaml
        units: [units.csv, forts.csv]
        == forts.csv
        id,image
        fort,fort.svg
        == fort.svg
        <svg xmlns="http://www.w3.org/2000/svg" width="60" height="60">
      -   <text x="10" y="40" font-family="Korsk Gothic">0-4</text>
      +   <text x="10" y="40" font-family="sans-serif">0-4</text>
        </svg>
    """


@check("doubtful-svg", "warning", Input.FILE)
def doubtful_svg() -> None:
    """Part of an SVG image will not look as it does in the program that saved it.

    Inkscape's flowed text is laid out only roughly, and only in a rectangle. Mesh gradients, hatches, CSS
    variables and newer ways to write a colour are not drawn. Change that part, or export the image as PNG.

    Example:
        == game.yaml
        units: [units.csv, forts.csv]
        == forts.csv
        id,image
        fort,fort.svg
        == fort.svg
        <svg xmlns="http://www.w3.org/2000/svg" width="60" height="60">
      -   <rect width="60" height="60" style="--ink: tan; fill: var(--ink)"/>
      +   <rect width="60" height="60" style="fill: tan"/>
        </svg>
    """


# Most art has no text, and need not be parsed again.
_ANY_TEXT = re.compile(rb"<(?:\w+:)?(?:text|flowRoot)\b")
_ANY_SHEET = re.compile(rb"<(?:\w+:)?style\b")
# Browsers know these, and resvg draws them black.
_NEWER_COLOR = re.compile(
    rb"""[:"'] \s* (?:
        (?: (?:ok)?l(?:ab|ch) | hwb | color(?:-mix)? | light-dark ) \(
      | (?:rgb|hsl)a? \( [^()]{0,60} (?: / | deg )
      | (?:rgb|hsl)a? \( (?:[^(),]{1,20},){3} [0-9. ]{1,20} %
      | rebeccapurple
    )""",
    re.VERBOSE,
)
_UNDRAWN_PARTS = {
    "a mesh gradient": re.compile(rb"<(?:\w+:)?mesh(?:[gG]radient)?[\s>]"),
    "a hatch": re.compile(rb"<(?:\w+:)?hatch[\s>]"),
    "a colour in a newer notation": _NEWER_COLOR,
    "a CSS variable": re.compile(rb"var\(\s*--"),
}


def find_svg_doubts(data: bytes, at: Source) -> Iterator[Finding]:
    """A warning for each missing font and each part that is not drawn well. `read_svg` has given `data`."""
    for part, pattern in _UNDRAWN_PARTS.items():
        if pattern.search(data):
            yield doubtful_svg(
                "this SVG has {part}, which is not drawn", at, hint="export it as PNG", part=part
            )
    if not _ANY_TEXT.search(data):
        return
    from hexwright.formats.svg_text import has_flowed_text, settle_text

    root = parse_markup(data, huge=True)
    if has_flowed_text(root):
        hint = "in Inkscape, select it and choose Text > Convert to Text"
        yield doubtful_svg(
            "this SVG has flowed text, which may not be laid out as you drew it", at, hint=hint
        )
    for font in settle_text(root):
        hint = "install it, or turn the text into outlines: in Inkscape, Path > Object to Path"
        yield missing_font(
            "the font '{font}' is not on this machine, so another is used",
            at,
            hint=hint,
            key=font.lower(),
            font=font,
        )


def settle_svg(data: bytes) -> bytes:
    """The SVG as it is drawn on this machine: with the fonts that stand in, and without flowed text."""
    if not (_ANY_TEXT.search(data) or _ANY_SHEET.search(data)):
        return data
    from hexwright.formats.svg_text import settle_text

    root = parse_markup(data, huge=True)
    settle_text(root)
    return etree.tostring(root, encoding="utf-8")


def draw_svg(data: bytes, at: Source, zoom: int = 1) -> bytes:
    """As a PNG, an SVG that `read_svg` has given."""
    import resvg_py

    try:
        png = resvg_py.svg_to_bytes(
            svg_string=settle_svg(data).decode(),
            dpi=96,
            zoom=zoom,
            skip_system_fonts=not _ANY_TEXT.search(data),
            font_dirs=[str(OUR_FONTS)],
            serif_family=OUR_FAMILY,
        )
    except ValueError as error:
        finding = malformed_file("this SVG cannot be drawn: {reason}", at, reason=str(error))
        raise FindingError(finding) from None
    return bytes(png)
