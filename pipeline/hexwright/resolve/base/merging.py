"""Which side has changed a value since it was imported: the table, the base, or both."""

import re
from decimal import Decimal

from hexwright.findings import define_check
from hexwright.resolve.base.contents import cell

BASE_CONFLICT = define_check(
    "base-conflict",
    "error",
    """A table and the base module have both changed the same thing since it was imported.

    Either change could be the one that is meant, so neither is dropped in silence. Make the cell agree with
    the base, or put its imported value back and the base's stands. To let the table's stand, waive this.""",
)
INVALID_BASE = define_check(
    "invalid-base",
    "error",
    """A game asks for something that its base module cannot give.

    It names a map that the base lacks, adds to an extension, or has its own built module for a base.""",
    waivable=False,
)
CONFLICT_HINT = "make the two agree, or put the cell back as it was imported"


def same(a: str | None, b: str | None) -> bool:
    """Whether two cells differ by no more than a trip through a spreadsheet makes them."""
    return _essence(a or "") == _essence(b or "")


def _essence(text: str) -> str | Decimal:
    text = cell(text).lstrip("'")
    if re.fullmatch(r"[-+]?[0-9]{1,15}([.,][0-9]{1,15})?", text):
        return Decimal(text.replace(",", "."))
    return text.lower() if text.lower() in ("true", "false") else text
