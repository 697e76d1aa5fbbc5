"""Whether a workbook's number is taken as its sheet shows it, or as it is stored.

What is text in the game is taken as shown: (4), +1, 1/3 or 007. What is worked with keeps its value.
"""

import re
from collections.abc import Sequence
from fractions import Fraction

from hexwright.findings import Finding
from hexwright.findings.checks import Input, check
from hexwright.formats.numbers import parse_number, try_parse_number
from hexwright.resolve.tables.damage import SheetColumn

_QUANTITY_FIELDS = ("x", "y", "width", "height", "angle", "count", "steps", "gpid", "move", "adds", "turn")
_LABEL_FIELDS = ("hex", "from", "to", "region")
# The zeros that a label loses as a number, in 0512 or 37.20.
_PADDED_LABEL = re.compile(r"0\d+|\d+\.\d*[1-9]0+")
_IN_BRACKETS = re.compile(r"[(\[]\d+[)\]]")
_MOST_ROUNDING = Fraction(1, 2)


@check("formatted-number", "note", Input.FILE)
def formatted_number() -> None:
    """A column of numbers in a workbook is shown with signs or words, and is read without them.

    50% is read as 0.5, and $5 as 5, so that rules can count with them. If the text is what you mean, format
    the column as text and type it again.

    Example:
        == game.yaml
        units: [units.csv, forts.xlsx]
        == forts.xlsx (a workbook)
        [Forts]
        id,cost
      - keep,5 (as "$"0)
      + keep,5
    """


def read_field_cells(column: SheetColumn, field: str) -> Sequence[str]:
    """The cells of a column that Hexwright knows."""
    if not column.sheet.look.numbers:
        return column.cells
    if field in _QUANTITY_FIELDS:
        return _list_stored(column)
    if field in _LABEL_FIELDS:
        pairs = zip(column.cells, _list_stored(column), strict=True)
        return [shown if _is_label(shown) else stored for shown, stored in pairs]
    return column.cells


def read_property_cells(column: SheetColumn, name: str, findings: list[Finding]) -> Sequence[str]:
    """The cells of a property as shown, unless that would make words of a column of numbers."""
    if not column.sheet.look.numbers:
        return column.cells
    stored = _list_stored(column)
    if any(try_parse_number(text) is None for text in set(stored) if text):
        return column.cells
    pairs = list(zip(column.cells, stored, strict=True))
    lost = {pair for pair in set(pairs) if not _keeps_value(*pair)}
    if not lost:
        return column.cells
    place = next(place for place, pair in enumerate(pairs) if pair in lost)
    findings.append(
        formatted_number(
            "the column '{column}' is read as plain numbers, so '{shown}' is {number}",
            column.at(place),
            hint="if the text is meant, format the column as text and type it again",
            key=f"{column.sheet.file} {name}",
            column=name,
            shown=column.cells[place],
            number=stored[place],
        )
    )
    return stored


def _list_stored(column: SheetColumn) -> list[str]:
    return [column.sheet.get_stored(row, column.number) for row in column.rows]


def _is_label(shown: str) -> bool:
    """Whether a format makes a number into a label, as 0512 and A12 are, and 1,204 and 512.00 are not."""
    return bool(_PADDED_LABEL.fullmatch(shown)) or shown[:1].isalpha()


def _keeps_value(shown: str, stored: str) -> bool:
    """Whether what is shown is still the number, though rounded, or is a figure in a counter's brackets."""
    if shown == stored or _IN_BRACKETS.fullmatch(shown):
        return True
    number = try_parse_number(shown)
    return number is not None and abs(number - parse_number(stored)) <= _MOST_ROUNDING
