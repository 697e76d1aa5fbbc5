"""The fonts of all drawn text: the maker's own, and then ours. None is the machine's, so that a drawing is
the same everywhere.

Whatever is measured or drawn within `use_fonts` is in those fonts. Each letter is taken from the first font
that has it.
"""

import contextlib
import functools
import unicodedata
from collections.abc import Iterator
from contextvars import ContextVar
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from hexwright.formats.fonts import OUR_FAMILY, OUR_FONTS, FontFile, open_font

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

FAMILY = OUR_FAMILY
REGULAR = OUR_FONTS / "RobotoCondensed-Regular.ttf"
BOLD = REGULAR.with_name("RobotoCondensed-Bold.ttf")
SYMBOLS = REGULAR.with_name("HexwrightSymbols.ttf")
# The height of a capital letter, as a share of the font's size. A maker's fonts are scaled to match.
CAP_HEIGHT = 0.711

_INVISIBLE_CATEGORIES = ("Cc", "Cf", "Cs")  # controls, format characters and surrogates
_IN_NO_FONT = "\uffff"
_SAMPLE_SIZE, _MEASURING_SIZE = 24, 1000
# A font that would need more scaling than this has an H that is no guide to its other letters.
_LEAST_SCALE, _MOST_SCALE = 0.7, 1.4
_BOLD_STYLES = ("bold", "black", "heavy")


class FontFace:
    """One font file."""

    def __init__(self, path: Path, is_ours: bool = True) -> None:
        self.path = path
        self._sample = open_font(path, _SAMPLE_SIZE)
        family, style = self._sample.getname()
        self.family = "".join(filter(str.isprintable, family or ""))
        self.is_bold = any(word in (style or "").lower() for word in _BOLD_STYLES)
        self._empty_box = self._sample_glyph(_IN_NO_FONT)
        self.scale = 1.0 if is_ours else self._match_capitals()

    def has(self, character: str) -> bool:
        """Whether it draws the character otherwise than one that no font has."""
        return self._sample_glyph(character) not in (self._empty_box, None)

    def load(self, size: float) -> "FreeTypeFont":
        return _load_face(self, size)

    def _sample_glyph(self, character: str) -> tuple[float, bytes] | None:
        """The width and the pixels of a character, or None if its glyph is damaged."""
        try:
            return self._sample.getlength(character), bytes(self._sample.getmask(character))
        except OSError:
            return None

    def _match_capitals(self) -> float:
        if not self.has("H"):
            return 1
        _left, top, _right, _bottom = open_font(self.path, _MEASURING_SIZE).getbbox("H", anchor="ls")
        scale = CAP_HEIGHT * _MEASURING_SIZE / max(-top, 1)
        return scale if _LEAST_SCALE <= scale <= _MOST_SCALE else 1


class Typeface:
    """The fonts that letters are looked for in. A list of files has only one, so caches can go by it."""

    def __init__(self, files: tuple[FontFile, ...]) -> None:
        self._makers = [FontFace(file.path, is_ours=False) for file in files]
        self._regular, self._bold, self._symbols = map(FontFace, (REGULAR, BOLD, SYMBOLS))
        self._chosen: dict[tuple[str, bool], FontFace] = {}

    def choose_face(self, character: str, bold: bool) -> FontFace:
        """The first font that has the character, in the weight that is wanted if its family has that too."""
        if (character, bold) not in self._chosen:
            ours = self._bold if bold else self._regular
            able = [face for face in self._makers if face.has(character)]
            able = able or [face for face in (ours, self._symbols) if face.has(character)]
            first, *_ = *able, ours
            of_weight = [face for face in able if (face.family, face.is_bold) == (first.family, bold)]
            self._chosen[character, bold], *_ = *of_weight, first
        return self._chosen[character, bold]

    def split_runs(self, line: str, bold: bool) -> list[tuple[FontFace, str]]:
        """The line in stretches that are each in one font."""
        runs = groupby(line, lambda character: self.choose_face(character, bold))
        return [(face, "".join(characters)) for face, characters in runs]


_in_use: ContextVar[tuple[FontFile, ...]] = ContextVar("fonts", default=())


@contextlib.contextmanager
def use_fonts(files: tuple[FontFile, ...]) -> Iterator[None]:
    token = _in_use.set(files)
    try:
        yield
    finally:
        _in_use.reset(token)


def get_font_files() -> tuple[FontFile, ...]:
    """The maker's fonts that are in use."""
    return _in_use.get()


def get_typeface() -> Typeface:
    return _make_typeface(_in_use.get())


def list_font_paths() -> list[Path]:
    """Every file that text in SVG may need."""
    return [REGULAR, BOLD, SYMBOLS, *(file.path for file in _in_use.get())]


def load_font(size: float, bold: bool = False) -> "FreeTypeFont":
    """Our own font, for the labels on a proof of a scan. A game's text goes through `get_typeface`."""
    return _make_typeface(()).choose_face("H", bold).load(size)


def find_missing_characters(text: str) -> str:
    """The characters of `text` that would be drawn as an empty box, each once."""
    typeface = get_typeface()
    missing = []
    for character in dict.fromkeys(normalize_text(text)):
        if not character.isascii() and not typeface.choose_face(character, bold=False).has(character):
            missing.append(character)
    return "".join(missing)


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


@functools.lru_cache(maxsize=4)
def _make_typeface(files: tuple[FontFile, ...]) -> Typeface:
    return Typeface(files)


@functools.lru_cache(maxsize=128)
def _load_face(face: FontFace, size: float) -> "FreeTypeFont":
    return open_font(face.path, size * face.scale)
