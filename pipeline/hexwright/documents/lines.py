"""What every format gives: lines of clean text, with whatever the file says about their part."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

Neighbour = TypeVar("Neighbour")

SOFT_HYPHEN = "\xad"
# The indent of one level of a list, in formats that mark levels and not spaces.
LIST_INDENT = 4
# A table with a longer cell lays out a page, and holds no data.
LONGEST_CELL = 600

_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_INVISIBLE = dict.fromkeys([*range(9), *range(14, 28), 0x7F, 0x200B, 0x2060, 0xFEFF, 0xFFFE, 0xFFFF])
# Word's bullets are private characters of the Symbol and Wingdings fonts.
_BULLETS = dict.fromkeys([0xF0B7, 0xF0A7, 0xF0D8, 0xF076, 0xF0FC], "•")
_HYPHENS = dict.fromkeys([0x2010, 0x2011], "-")
_REPLACEMENTS: dict[int, str | None] = {**_LIGATURES, **_INVISIBLE, **_BULLETS, **_HYPHENS}
_NEEDS_REPLACING = re.compile(f"[{re.escape(''.join(map(chr, _REPLACEMENTS)))}{SOFT_HYPHEN}]")


class PlacedWord(NamedTuple):
    """A word with its edges, in points on a page or in characters of a typed line."""

    text: str
    left: float
    right: float


class LineLayout(NamedTuple):
    """Where a line's words stand, which is all that shows a table with no rules. `y` grows downwards."""

    words: Sequence[PlacedWord]
    y: float
    size: float  # of its type


@dataclass(slots=True)
class TextLine:
    """One line of a document. Its place is `line` in a text file, and `where` in a PDF or a Word file."""

    text: str
    line: int | None = None
    where: str | None = None
    page: int | None = None  # None in a file with no page breaks
    heading: int = 0  # its level, where the file marks it as a heading
    bold: bool = False
    marker: str = ""  # the bullet or number that the file gives it as a list item
    indent: int = 0
    cells: tuple[str, ...] = ()
    figure: bool = False  # it is a picture, and `text` is its alternative text, if any
    gap: bool = False  # a blank line or a wide space comes before it
    glued: bool = False  # the file says that it continues the line before
    table: int = 0  # the number, from 1, of the table that the file marks it as a part of
    spread: tuple[
        str, ...
    ] = ()  # of a row in such a table: what each column holds, with merged cells repeated
    layout: LineLayout | None = None  # in a PDF, and where tabs or spaces may line words up

    @property
    def is_styled(self) -> bool:
        return bool(self.heading or self.bold)

    def set_cells(self, cells: list[str]) -> None:
        """Make it a row of a table."""
        self.cells = tuple(map(clean, cells))
        self.text = " | ".join(filter(None, self.cells))


class FileLines(NamedTuple):
    lines: list[TextLine]
    typed: tuple[str, ...] = ()  # the lines of a plain-text or Markdown file, before any was cleaned


def clean(text: str) -> str:
    """The text with single spaces, no ligatures and nothing invisible, but for a soft hyphen at its end."""
    if _NEEDS_REPLACING.search(text):
        text = text.translate(_REPLACEMENTS).strip()
        text = text[:-1].replace(SOFT_HYPHEN, "") + text[-1:]
    return unicodedata.normalize("NFC", " ".join(text.split()))


def list_neighbours(items: Sequence[Neighbour], index: int) -> list[Neighbour]:
    """The item before this one and the item after it, where there are such."""
    return [items[near] for near in (index - 1, index + 1) if 0 <= near < len(items)]


def read_pipe_tables(lines: list[TextLine]) -> list[TextLine]:
    """The lines, with those such as "a | b" made rows in place, and dividers such as "--|--" left out."""
    result: list[TextLine] = []
    # Scrapers break a row after its first bar.
    after_lone_bar = False
    for index, line in enumerate(lines):
        has_bars = "|" in line.text and not line.cells and not line.heading
        if has_bars and not line.text.strip("|-:+ "):
            after_lone_bar = line.text == "|"
            continue
        if has_bars and (after_lone_bar or _stands_in_table(lines, index)):
            line.set_cells(line.text.removeprefix("|").removesuffix("|").split("|"))
        after_lone_bar = False
        result.append(line)
    return result


def _stands_in_table(lines: list[TextLine], index: int) -> bool:
    if lines[index].text.startswith("|"):
        return True
    return any("|" in other.text for other in list_neighbours(lines, index))
