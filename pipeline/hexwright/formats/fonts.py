"""A maker's own font file."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from hexwright.findings import FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.formats.text import read_bytes
from hexwright.limits import FILE_BYTES

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

# The fonts that come with Hexwright, which stand in for any that a maker's SVG lacks.
OUR_FONTS = Path(__file__).parent.parent / "art" / "fonts"
OUR_FAMILY = "Roboto Condensed"
# TrueType, as Microsoft and as Apple mark it, OpenType, and a collection.
_SIGNATURES = (b"\0\1\0\0", b"true", b"OTTO", b"ttcf")
_TRIAL_SIZE, _TRIAL_TEXT = 23, "Hamburg 0123456789"


@dataclass(frozen=True)
class FontFile:
    """A font that can be drawn with. Its repr goes by its content, wherever the file lies."""

    path: Path = field(repr=False)
    digest: str


def read_font(path: Path, name: str) -> FontFile:
    """The font in a file. Raises FindingError if it holds none that can be drawn at any size."""
    data = read_bytes(path, name, FILE_BYTES)
    if not data.startswith(_SIGNATURES):
        hint = "use a .ttf, .otf or .ttc file"
        raise FindingError(malformed_file("this is not a TrueType or OpenType font", Source(name), hint=hint))
    try:
        open_font(path, _TRIAL_SIZE).getmask(_TRIAL_TEXT)
    except (OSError, ValueError):
        raise FindingError(malformed_file("this font is damaged, or has no outlines", Source(name))) from None
    return FontFile(path.resolve(), hashlib.sha256(data).hexdigest())


def open_font(path: Path, size: float) -> "FreeTypeFont":
    from PIL import ImageFont

    # `truetype` would look among the machine's fonts if this one failed. Only some machines have the other
    # layout engine, and it spaces letters differently.
    return ImageFont.FreeTypeFont(str(path), max(size, 1), layout_engine=ImageFont.Layout.BASIC)
