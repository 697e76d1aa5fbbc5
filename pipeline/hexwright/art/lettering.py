"""Text that fits its area: shrunk, condensed, wrapped, and only at last cut.

Its size, `cap`, is the height of its capitals in whole pixels, which keeps small letters sharp. The lengths
of lines, and the `room` for them, are in multiples of that.
"""

import functools
import math
import re
from typing import NamedTuple

from PIL import Image, ImageDraw

from hexwright.art.canvas import OPAQUE, Rect
from hexwright.art.colors import RGB
from hexwright.art.font import CAP_HEIGHT, Typeface, get_typeface, normalize_text

# The smallest letters that are easy to read, and the smallest that can be read at all.
SMALL_CAP, TINY_CAP = 6, 5

# How far a label is condensed rather than shrunk, and how far rather than cut. More runs letters together.
_NARROW, _NARROWEST = 0.88, 0.8
# From one baseline to the next.
_LABEL_LEADING, _PROSE_LEADING = 1.3, 1.7
# A font this large gives widths that rounding has not spoiled.
_MEASURING_SIZE = 1000
_ELLIPSIS = "…"
# Chinese and Japanese have no spaces. A line may break at any letter, but not just inside a bracket or before
# a stop.
_UNSPACED = r"\u3000-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_OPENING = r"\u3008\u300a\u300c\u300e\u3010\uff08"
_CLOSING = r"\u3001\u3002\u3005\u3009\u300b\u300d\u300f\u3011\u30fb\u30fc\uff01\uff09\uff0c\uff1a\uff1f"
_WORD = re.compile(
    rf"""
    [{_OPENING}]* [{_UNSPACED}] [{_CLOSING}]* [ ]?
    | [^ /{_UNSPACED}-]* [/-]+ [ ]?          # a line may break after a slash or a hyphen,
    | [^ /{_UNSPACED}-]+ [{_CLOSING}]* [ ]?  # or after a space
    | [ ]
    """,
    re.VERBOSE,
)


class FittedText(NamedTuple):
    lines: tuple[str, ...]
    cap: int
    bold: bool
    leading: float  # from one baseline to the next, in multiples of `cap`

    @property
    def pitch(self) -> int:
        """The pixels from one baseline to the next."""
        return max(self.cap + 2, round(self.cap * self.leading))

    @property
    def height(self) -> int:
        """The pixels from the top of the first line's capitals to the last baseline."""
        if not self.lines:
            return 0
        return self.cap + self.pitch * (len(self.lines) - 1)

    @property
    def is_cut(self) -> bool:
        return _ELLIPSIS in "".join(self.lines)


def fit(
    text: str,
    width: int,
    height: int,
    cap: float,
    *,
    least: int = SMALL_CAP,
    bold: bool = True,
    prose: bool = False,
) -> FittedText:
    """The text set as large as fits, with capitals from `cap` down to `least` pixels high.

    A label may be condensed and has lines of even length; `prose` is not, and has more room between lines.
    """
    text = normalize_text(text)
    leading = _PROSE_LEADING if prose else _LABEL_LEADING
    largest = max(1, min(round(cap), height))
    least = min(least, largest)
    if not text or width < 1 or height < 1:
        return FittedText((), largest, bold, leading)

    for size in range(largest, least - 1, -1):
        room = width / size
        if not prose:
            # A label may run over by as much as it can be condensed.
            room /= _NARROWEST if size == least else _NARROW
        fitted = FittedText(_wrap(text, room, bold), size, bold, leading)
        if fitted.height > height or _measure_longest(fitted.lines, bold) > room:
            continue
        if prose:
            return fitted
        return fitted._replace(lines=_even_out(text, fitted.lines, bold))

    # Not even the smallest size fits.
    most_lines = 1 + (height - least) // fitted.pitch
    return fitted._replace(lines=_cut_to_fit(text, room, most_lines, bold))


def write(image: Image.Image, text: FittedText, area: Rect, color: RGB, *, left: bool = False) -> None:
    """Draw text in the middle of `area`, or against its left side."""
    top = area.y + (area.height - text.height) // 2 - _measure_overhang(text.cap)
    for row, line in enumerate(text.lines):
        mask = _draw_line(line, text.cap, text.bold, area.width, get_typeface())
        indent = -_measure_bearing(text.cap) if left else (area.width - mask.width + 1) // 2
        image.paste(color, (area.x + indent, top + row * text.pitch), mask)


def write_label(
    image: Image.Image, text: str, area: Rect, color: RGB, cap: float, *, least: int = SMALL_CAP
) -> None:
    """Fit text to `area`, and draw it in the middle."""
    write(image, fit(text, area.width, area.height, cap, least=least), area, color)


def measure_width(text: str, cap: float) -> float:
    """The pixels that the longest line of a text takes in bold."""
    return _measure_longest(tuple(normalize_text(text).split("\n")), bold=True) * cap


def _wrap(text: str, room: float, bold: bool, split_words: bool = False) -> tuple[str, ...]:
    """The text in lines. A word that is longer than a line sticks out, unless it may be split."""
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in _WORD.findall(paragraph):
            if split_words and _measure(word.rstrip(), bold) > room:
                *full_lines, line = _split_anywhere(line + word, room, bold)
                lines += full_lines
            elif line and _measure((line + word).rstrip(), bold) > room:
                lines.append(line.rstrip())
                line = word
            else:
                line += word
        lines.append(line.rstrip())
    return tuple(lines)


def _split_anywhere(text: str, room: float, bold: bool) -> list[str]:
    """The text in lines that are broken wherever the room ends, even inside a word."""
    lines = []
    while len(start := _take_start(text, room, bold)) < len(text.rstrip()):
        lines.append(start)
        text = text.removeprefix(start)
    return [*lines, text]


def _even_out(text: str, lines: tuple[str, ...], bold: bool) -> tuple[str, ...]:
    """The same number of lines, with the longest as short as it can be."""
    while len(lines) > 1:
        less_room = _measure_longest(lines, bold) - 0.01
        tighter = _wrap(text, less_room, bold)
        if len(tighter) > len(lines) or _measure_longest(tighter, bold) > less_room:
            break
        lines = tighter
    return lines


def _cut_to_fit(text: str, room: float, most_lines: int, bold: bool) -> tuple[str, ...]:
    """As much of the text as the lines hold, with an ellipsis if any is lost."""
    lines = _wrap(text, room, bold, split_words=True)
    if len(lines) <= most_lines:
        return lines
    last_line = " ".join(lines[most_lines - 1 :])
    if _measure(last_line, bold) > room:
        last_line = _take_start(last_line, room - _measure(_ELLIPSIS, bold), bold).rstrip() + _ELLIPSIS
    return (*lines[: most_lines - 1], last_line)


def _take_start(text: str, room: float, bold: bool) -> str:
    """As much of the start of `text` as fits, and at least a letter."""
    for count, character in enumerate(text):
        room -= _measure(character, bold)
        if room < 0:
            return text[: max(count, 1)]
    return text


def _measure_longest(lines: tuple[str, ...], bold: bool) -> float:
    return max(_measure(line, bold) for line in lines)


def _measure(text: str, bold: bool) -> float:
    typeface = get_typeface()
    return sum(_measure_character(character, bold, typeface) for character in text)


@functools.lru_cache(maxsize=1 << 14)
def _measure_character(character: str, bold: bool, typeface: Typeface) -> float:
    font = typeface.choose_face(character, bold).load(_MEASURING_SIZE)
    return font.getlength(character) / _MEASURING_SIZE / CAP_HEIGHT


def _measure_overhang(cap: int) -> int:
    """The pixels to leave for accents above a line, and for tails below it."""
    return math.ceil(cap * 0.5)


def _measure_bearing(cap: int) -> int:
    """The pixels to leave for letters that reach past the ends of a line."""
    return math.ceil(cap * 0.15)


@functools.lru_cache(maxsize=2048)
def _draw_line(text: str, cap: int, bold: bool, most_width: int, typeface: Typeface) -> Image.Image:
    """A line's mask. It is drawn large and reduced, which spaces letters evenly and condenses them."""
    scale = 4 if cap < 16 else 2
    exact_width = _measure(text, bold) * cap
    width, height = max(1, math.ceil(exact_width)), cap + 2 * _measure_overhang(cap)
    bearing = _measure_bearing(cap)
    large = Image.new("L", ((width + 2 * bearing) * scale, height * scale))
    x = bearing * scale + (width - exact_width) * scale / 2
    for character in text:
        large.paste(OPAQUE, (round(x) - cap * scale, 0), _draw_glyph(character, cap, scale, bold, typeface))
        x += _measure_character(character, bold, typeface) * cap * scale
    return large.resize((min(width, most_width) + 2 * bearing, height), Image.Resampling.BOX)


@functools.lru_cache(maxsize=4096)
def _draw_glyph(character: str, cap: int, scale: int, bold: bool, typeface: Typeface) -> Image.Image:
    """The mask of a letter. It starts a capital's height to the left, where a combining accent goes."""
    room_at_sides = 1.3
    overhang = _measure_overhang(cap)
    width = math.ceil((_measure_character(character, bold, typeface) + room_at_sides) * cap * scale)
    mask = Image.new("L", (width, (cap + 2 * overhang) * scale))
    baseline = (cap * scale, (cap + overhang) * scale)
    font = typeface.choose_face(character, bold).load(cap * scale / CAP_HEIGHT)
    ImageDraw.Draw(mask).text(baseline, character, OPAQUE, font, anchor="ls")
    return mask
