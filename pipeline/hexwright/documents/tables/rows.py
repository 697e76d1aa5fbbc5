"""Tables as they are printed, before their headers are known."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from hexwright.documents.lines import TextLine

CONTINUED = re.compile(r"\bcont(?:inued|'d|’d|d?\.|\))", re.IGNORECASE)


class PrintedRow(NamedTuple):
    cells: list[str]
    line: TextLine  # on which it starts

    @property
    def is_banner(self) -> bool:
        """Whether it is one text across the table, such as a caption or the heading of a group of rows."""
        return bool(self.cells[0]) and not any(self.cells[1:])


@dataclass
class RowRun:
    """The rows that a document's lines from `start` up to `end` make. All have as many cells."""

    rows: list[PrintedRow]
    start: int
    end: int
    is_sure: bool = True  # if not, it is a table only as the rest of another
    blanks_may_span: bool = False  # the format cannot merge cells, so blank ones stand in for that
    header_rows: int = 0  # where a rule under them tells

    @property
    def width(self) -> int:
        return len(self.rows[0].cells)


def has_digit(text: str) -> bool:
    return any(map(str.isdecimal, text))


def join_wrapped(upper: list[str], lower: list[str]) -> list[str]:
    """The cells of a row that takes two lines."""
    return [join_wrapped_text(above, below) for above, below in zip(upper, lower, strict=True)]


def join_wrapped_text(above: str, below: str) -> str:
    """Two lines as one. A word that a hyphen splits is made whole."""
    if re.search(r"[a-z]-$", above) and below[:1].islower():
        return above.removesuffix("-") + below
    if re.search(r"\w[-/]$", above):
        return above + below
    return f"{above} {below}".strip()


def goes_on_from(upper: list[str], lower: list[str]) -> bool:
    """Whether a line's words show it to be the rest of the row above."""
    filled = [(above, below) for above, below in zip(upper, lower, strict=True) if below]
    if not all(above for above, _ in filled) or len(filled) == len(lower):
        return False
    if not lower[0] and len(filled) == 1 and len(lower) > 2:
        return True
    for above, below in filled:
        is_cut = above.endswith((",", ";", "&", " and", " or", " of")) or above.count("(") > above.count(")")
        if not (is_cut or below[0].islower() or below[0] in "(&"):
            return False
    return not lower[0] or len(filled) == 1
