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


@functools.lru_cache(maxsize=128)
def font(size: float, bold: bool = False) -> "FreeTypeFont":
    from PIL import ImageFont

    # Only some machines have the other layout engine, and it spaces letters differently.
    data = io.BytesIO(_contents(BOLD if bold else REGULAR))
    return ImageFont.truetype(data, max(size, 1), layout_engine=ImageFont.Layout.BASIC)


def missing_characters(text: str) -> str:
    """The characters of `text` that would be drawn as an empty box, each once."""
    return "".join(c for c in dict.fromkeys(as_drawn(text)) if not c.isascii() and _lacks(c))


def as_drawn(text: str) -> str:
    """Composed, with single plain spaces, and without invisible characters."""
    lines = (" ".join(line.split()) for line in unicodedata.normalize("NFC", text).strip().splitlines())
    return "\n".join("".join(filter(_visible, line)) for line in lines)


def _visible(character: str) -> bool:
    variation_selector = "\ufe00" <= character <= "\ufe0f"
    return unicodedata.category(character) not in ("Cc", "Cf", "Cs") and not variation_selector


@functools.cache
def _contents(path: Path) -> bytes:
    return path.read_bytes()


@functools.cache
def _lacks(character: str) -> bool:
    def glyph(of: str) -> tuple[float, bytes]:
        return font(24).getlength(of), bytes(font(24).getmask(of))

    return glyph(character) == glyph("\uffff")
