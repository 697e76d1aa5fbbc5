"""Which side has changed a value since it was imported: the table, the base, or both."""

import re
from decimal import Decimal

from hexwright.findings.checks import Input, check
from hexwright.modules.contents import cell


@check("base-conflict", "error", Input.BASE)
def base_conflict() -> None:
    """A table and the base module have both changed the same thing since it was imported.

    Either change could be the one that is meant, so neither is dropped in silence. Make the cell agree with
    the base, or put its imported value back and the base's stands. To let the table's stand, waive this.
    """


@check("invalid-base", "error", Input.BASE, waivable=False)
def invalid_base() -> None:
    """A game asks for something that its base module cannot give.

    It names a map that the base lacks, adds to an extension, renames a piece of a custom class, or has its
    own built module for a base.
    """


CONFLICT_HINT = "make the two agree, or put the cell back as it was imported"

_MONTH = "(?:jan|feb|mar|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}"
# What a spreadsheet would turn into a date, a time or another number, with no way back.
_FRAGILE = re.compile(
    r"\d+([-/.:,]\d+)+|[\d.]+(e[-+]?\d+|%| ?[ap]m?)|\d{12,}|\d+ \d+/\d+|\(\d+\)|[$£€]\d+"
    rf"|\d+[-/. ]*{_MONTH}[-/. \d]*|{_MONTH}[-/. ]*\d[-/. \d]*",
    re.IGNORECASE,
)


def guarded(text: str | None) -> str | None:
    """With the apostrophe that keeps it text in a spreadsheet, if it needs one."""
    return f"'{text}" if text and _FRAGILE.fullmatch(text) else text


def typed(text: str) -> str:
    """Without that apostrophe."""
    return text[1:] if guarded(text[1:]) == text else text


def same(a: str | None, b: str | None) -> bool:
    """Whether two cells differ by no more than a trip through a spreadsheet makes them."""
    return essence(a) == essence(b)


def is_untouched(was: str, now: str) -> bool:
    """Also where saving in an 8-bit encoding has put question marks for letters."""
    marked = len(was) == len(now) and all(
        a == b or (b == "?" and not a.isascii()) for a, b in zip(was, now, strict=True)
    )
    return marked or same(was, now)


def essence(text: str | None) -> str | Decimal:
    text = cell(text or "").lstrip("'")
    if re.fullmatch(r"[-+]?[0-9]{1,15}([.,][0-9]{1,15})?", text):
        return Decimal(text.replace(",", "."))
    return text.lower() if text.lower() in ("true", "false") else text
