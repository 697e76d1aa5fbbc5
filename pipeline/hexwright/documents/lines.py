"""What every format gives: lines of clean text, with whatever the file says about their part."""

import re
import unicodedata
from dataclasses import dataclass

SOFT_HYPHEN = "\xad"

_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_INVISIBLE = dict.fromkeys([*range(9), *range(14, 28), 0x7F, 0x200B, 0x2060, 0xFEFF, 0xFFFE, 0xFFFF])
# Word's bullets are private characters of the Symbol and Wingdings fonts.
_BULLETS = dict.fromkeys([0xF0B7, 0xF0A7, 0xF0D8, 0xF076, 0xF0FC], "•")
_TABLE: dict[int, str | None] = {**_LIGATURES, **_INVISIBLE, **_BULLETS, 0x2010: "-", 0x2011: "-"}
_ODD = re.compile(f"[{re.escape(''.join(map(chr, _TABLE)))}{SOFT_HYPHEN}]")


@dataclass(slots=True)
class Line:
    text: str
    line: int | None = None
    where: str | None = None
    page: int | None = None
    heading: int = 0  # its level, where the file marks it as a heading
    bold: bool = False
    marker: str = ""
    indent: int = 0
    cells: tuple[str, ...] = ()
    figure: bool = False
    gap: bool = False  # a blank line or a wide space comes before it
    glued: bool = False  # the file says that it continues the line before


def clean(text: str) -> str:
    """Single spaces, no ligatures and nothing invisible, but for a soft hyphen that ends the line."""
    if _ODD.search(text):
        text = text.translate(_TABLE).strip()
        text = text[:-1].replace(SOFT_HYPHEN, "") + text[-1:]
    return unicodedata.normalize("NFC", " ".join(text.split()))


def as_row(line: Line, cells: list[str]) -> Line:
    line.cells = tuple(map(clean, cells))
    line.text = " | ".join(filter(None, line.cells))
    return line


def pipe_tables(lines: list[Line]) -> list[Line]:
    """Make rows of lines with bars. A row that a scraper broke after its first bar is put together again."""
    result: list[Line] = []
    opened = False
    for index, line in enumerate(lines):
        text = line.text
        if "|" not in text or line.cells or line.heading:
            opened = False
            result.append(line)
        elif not text.strip("|-:+ "):
            opened = text == "|"
        else:
            beside = (*lines[max(0, index - 1) : index], *lines[index + 1 : index + 2])
            if opened or text[0] == "|" or any("|" in other.text for other in beside):
                as_row(line, text.removeprefix("|").removesuffix("|").split("|"))
            opened = False
            result.append(line)
    return result
