"""The one bundled typeface, so that a drawing is the same on every machine."""

import functools
import io
import unicodedata
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

FAMILY = "Roboto Condensed"
REGULAR = Path(__file__).parent / "fonts" / "RobotoCondensed-Regular.ttf"
BOLD = REGULAR.with_name("RobotoCondensed-Bold.ttf")
# The height of a capital letter, as a share of the font's size.
CAP_HEIGHT = 0.711

_INVISIBLE_CATEGORIES = ("Cc", "Cf", "Cs")  # controls, format characters and surrogates
_IN_NO_FONT = "\uffff"


@functools.lru_cache(maxsize=128)
def load_font(size: float, bold: bool = False) -> "FreeTypeFont":
    from PIL import ImageFont

    # Only some machines have the other layout engine, and it spaces letters differently.
    data = io.BytesIO(_read_font(BOLD if bold else REGULAR))
    return ImageFont.truetype(data, max(size, 1), layout_engine=ImageFont.Layout.BASIC)


def find_missing_characters(text: str) -> str:
    """The characters of `text` that would be drawn as an empty box, each once."""
    return "".join(filter(_is_missing, dict.fromkeys(normalize_text(text))))


def normalize_text(text: str) -> str:
    """The text as it is drawn: composed, with single plain spaces, and without invisible characters."""
    lines = []
    for line in unicodedata.normalize("NFC", text).strip().splitlines():
        spaced = " ".join(line.split())
        lines.append("".join(filter(_is_visible, spaced)))
    return "\n".join(lines)


def _is_visible(character: str) -> bool:
    is_variation_selector = "\ufe00" <= character <= "\ufe0f"
    return unicodedata.category(character) not in _INVISIBLE_CATEGORIES and not is_variation_selector


@functools.cache
def _read_font(path: Path) -> bytes:
    return path.read_bytes()


@functools.cache
def _is_missing(character: str) -> bool:
    """Whether the font lacks the character, and so draws it as it does one that no font has."""
    return not character.isascii() and _sample_glyph(character) == _sample_glyph(_IN_NO_FONT)


def _sample_glyph(character: str) -> tuple[float, bytes]:
    """The width and the pixels of a character."""
    face = load_font(24)
    return face.getlength(character), bytes(face.getmask(character))
