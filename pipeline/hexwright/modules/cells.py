"""A module's texts as the cells of a table, and what a trip through a spreadsheet may do to them."""

import re
import unicodedata
from decimal import Decimal

from hexwright.formats.tables.conversions import would_be_converted
from hexwright.formats.words import UNPRINTABLE
from hexwright.vassal.text import remove_guards

# A name in a table may have 500 characters, and this leaves room for a number after it.
_LONGEST_CELL = 480

_NUMBER = re.compile(r"[-+]?[0-9]{1,15}([.,][0-9]{1,15})?")


def as_cell(text: str) -> str:
    """Text as a table's cell can hold it."""
    printable = UNPRINTABLE.sub(" ", remove_guards(text))
    return " ".join(unicodedata.normalize("NFC", printable).split())[:_LONGEST_CELL].strip()


def protect(text: str | None) -> str | None:
    """The text with the apostrophe that keeps it text in a spreadsheet, if it needs one."""
    return f"'{text}" if text and would_be_converted(text) else text


def unprotect(text: str, was: str = "") -> str:
    """A cell without its protecting apostrophe, which an edit of the value `was` may have left needless.

    A value's own apostrophe, as in '44 Panzer, is kept.
    """
    bare = text.removeprefix("'")
    first_word, _, _ = bare.partition(" ")
    has_own = was.startswith("'") and was.startswith(f"'{first_word}")
    if not has_own and any(map(would_be_converted, (bare, first_word, was))):
        return bare
    return text


def cell_key(text: str | None) -> str | Decimal:
    """A value that is equal for two cells which differ by no more than a spreadsheet makes them."""
    text = as_cell(text or "").lstrip("'")
    if _NUMBER.fullmatch(text):
        return Decimal(text.replace(",", "."))
    return text.lower() if text.lower() in ("true", "false") else text


def is_same_cell(first: str | None, second: str | None) -> bool:
    return cell_key(first) == cell_key(second)


def is_untouched(was: str, now: str) -> bool:
    """Whether a cell is unedited. Saving in an 8-bit encoding may have turned some letters into "?"."""
    if is_same_cell(was, now):
        return True
    if len(was) != len(now):
        return False
    return all(old == new or (new == "?" and not old.isascii()) for old, new in zip(was, now, strict=True))
