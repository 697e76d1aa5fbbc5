"""A hex named by its column and row, as tables with a column for each do."""

import re
from typing import NamedTuple

from hexwright.formats.words import fold_value

_POSITION = re.compile(r"column (?P<column>\S*), row (?P<row>\S*)(?: \(counted from (?P<first>[01])\))?")


class ColumnAndRow(NamedTuple):
    """A hex by the two halves of its label, or by counting from the top left."""

    column: str
    row: str
    first: int | None  # what the counting starts from; None for the halves of a label


def spell_position(column: str, row: str, first: int | None) -> str:
    """The text that stands for a `ColumnAndRow` in a row's `hex`, and in findings."""
    if first is None:
        return f"column {column}, row {row}"
    return f"column {column}, row {row} (counted from {first})"


def parse_position(text: str) -> ColumnAndRow | None:
    """The column and row of a text from `spell_position`, or None for any other."""
    position = _POSITION.fullmatch(text)
    if position is None:
        return None
    first = int(position["first"]) if position["first"] else None
    return ColumnAndRow(fold_value(position["column"]), fold_value(position["row"]), first)
