"""Text that fits its area: shrunk, condensed, wrapped, and only at last cut."""

import functools
import math
import re
from typing import NamedTuple

from PIL import Image, ImageDraw

from hexwright.art.canvas import Area
from hexwright.art.colors import RGB
from hexwright.art.font import CAP_HEIGHT, as_drawn, font

# Letters squeezed any narrower run together.
_NARROWEST = 0.8
_ELLIPSIS = "…"


class Setting(NamedTuple):
    """Lines of text, and the height of their capitals. Whole pixels keep small letters sharp."""

    lines: tuple[str, ...]
    cap: int
    bold: bool
    leading: float

    @property
    def pitch(self) -> int:
        return max(self.cap + 2, round(self.cap * self.leading))

    @property
    def height(self) -> int:
        """From the top of the first line's capitals to the last baseline."""
        return self.cap + self.pitch * (len(self.lines) - 1) if self.lines else 0


def fit(
    text: str, width: int, height: int, cap: float, *, least: int = 6, bold: bool = True, prose: bool = False
) -> Setting:
    """Set `text` as large as fits, with capitals from `cap` down to `least` pixels high.

    A label may be condensed and has lines of even length; `prose` is not, and has more room between lines.
    """
    text = as_drawn(text)
    leading = 1.7 if prose else 1.3
    largest = max(1, min(round(cap), height))
    least = min(least, largest)
    if not text or width < 1 or height < 1:
        return Setting((), largest, bold, leading)
    for size in range(largest, least - 1, -1):
        room = width / size / (1 if prose else _NARROWEST if size == least else 0.88)
        setting = Setting(_wrap(text, room, bold), size, bold, leading)
        if setting.height <= height and all(_length(line, bold) <= room for line in setting.lines):
            return setting if prose else setting._replace(lines=_even(text, setting.lines, room, bold))
    rows = 1 + (height - least) // setting.pitch
    lines = _wrap(text, room, bold, split_words=True)
    if len(lines) > rows:
        rest = " ".join(lines[rows - 1 :])
        kept = _head(rest, room - _length(_ELLIPSIS, bold), bold).rstrip() + _ELLIPSIS
        lines = (*lines[: rows - 1], rest if _length(rest, bold) <= room else kept)
    return setting._replace(lines=lines)


def write(image: Image.Image, setting: Setting, area: Area, color: RGB, *, left: bool = False) -> None:
    """Draw text in the middle of `area`, or against its left side."""
    top = area.y + (area.height - setting.height) // 2
    for row, line in enumerate(setting.lines):
        mask = _line(line, setting.cap, setting.bold, area.width)
        x = area.x - _bearing(setting.cap) if left else area.x + (area.width - mask.width + 1) // 2
        image.paste(color, (x, top + row * setting.pitch - _overhang(setting.cap)), mask)


def label(image: Image.Image, text: str, area: Area, color: RGB, cap: float, *, least: int = 6) -> None:
    write(image, fit(text, area.width, area.height, cap, least=least), area, color)


def _wrap(text: str, room: float, bold: bool, split_words: bool = False) -> tuple[str, ...]:
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in re.findall(r"[^ /-]*[/-]+ ?|[^ /-]+ ?| ", paragraph):
            if line and _length((line + word).rstrip(), bold) > room:
                if split_words and _length(word.rstrip(), bold) > room:
                    word = line + word
                else:
                    lines.append(line.rstrip())
                line = ""
            while split_words and len(head := _head(word, room, bold)) < len(word.rstrip()):
                lines.append(head)
                word = word[len(head) :]
            line += word
        lines.append(line.rstrip())
    return tuple(lines)


def _even(text: str, lines: tuple[str, ...], room: float, bold: bool) -> tuple[str, ...]:
    """The same number of lines, with the longest as short as it can be."""
    while len(lines) > 1:
        room = max(_length(line, bold) for line in lines) - 0.01
        tighter = _wrap(text, room, bold)
        if len(tighter) > len(lines) or any(_length(line, bold) > room for line in tighter):
            break
        lines = tighter
    return lines


def _head(text: str, room: float, bold: bool) -> str:
    """As much of the start of `text` as fits, and at least a letter."""
    for count, character in enumerate(text):
        room -= _advance(character, bold)
        if room < 0:
            return text[: max(count, 1)]
    return text


def _length(text: str, bold: bool) -> float:
    """In heights of a capital."""
    return sum(_advance(character, bold) for character in text)


@functools.cache
def _advance(character: str, bold: bool) -> float:
    return font(1000, bold).getlength(character) / 1000 / CAP_HEIGHT


def _overhang(cap: int) -> int:
    """Room for accents above a line and tails below it."""
    return math.ceil(cap * 0.5)


def _bearing(cap: int) -> int:
    """Room for letters that reach past the ends of a line."""
    return math.ceil(cap * 0.15)


@functools.lru_cache(maxsize=2048)
def _line(text: str, cap: int, bold: bool, most: int) -> Image.Image:
    """Drawn large and reduced, which spaces small letters evenly and condenses them in the same step."""
    scale = 4 if cap < 16 else 2
    natural = _length(text, bold) * cap
    side, height = _bearing(cap), cap + 2 * _overhang(cap)
    width = max(1, math.ceil(natural))
    large = Image.new("L", ((width + 2 * side) * scale, height * scale))
    x = side * scale + (width - natural) * scale / 2
    for character in text:
        glyph = _glyph(character, cap, scale, bold)
        large.paste(255, (round(x) - cap * scale, 0), glyph)
        x += _advance(character, bold) * cap * scale
    return large.resize((min(width, most) + 2 * side, height), Image.Resampling.BOX)


@functools.lru_cache(maxsize=4096)
def _glyph(character: str, cap: int, scale: int, bold: bool) -> Image.Image:
    """Starts a capital's height to the left of the letter, where a combining accent goes."""
    size = (math.ceil((_advance(character, bold) + 1.3) * cap * scale), (cap + 2 * _overhang(cap)) * scale)
    mask = Image.new("L", size)
    baseline = (cap * scale, (cap + _overhang(cap)) * scale)
    ImageDraw.Draw(mask).text(baseline, character, 255, font(cap * scale / CAP_HEIGHT, bold), "ls")
    return mask
