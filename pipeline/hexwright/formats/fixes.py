"""Fixes that can be written back into YAML or a table."""

import re

from hexwright.findings import Fix, Source

# Text that means the same in a cell and in YAML, whether or not it stands in quotes.
_NEEDS_NO_QUOTES = re.compile(r"\w(?:[\w ./()+-]*[\w.)+])?")


def offer_respelling(at: Source, meant: str | None) -> Fix | None:
    """A fix that puts `meant` in place of a key, a value or a cell. None if that cannot safely be done."""
    if meant is None or at.span is None or not _NEEDS_NO_QUOTES.fullmatch(meant):
        return None
    return Fix(description=f"change it to '{meant}'", replacement=meant)
