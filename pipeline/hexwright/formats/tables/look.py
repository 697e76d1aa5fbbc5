"""How a workbook's sheet looks, where that is not what it holds."""

import functools
from dataclasses import dataclass, field
from typing import NamedTuple

# Excel allows no longer one, and the time to apply one grows with its length.
_LONGEST_FORMAT = 255
_PLAIN_FORMATS = ("", "general", "@")


@dataclass
class SheetLook:
    """What a sheet hides, strikes through or shows in a format. Rows and columns count from 0, at A1."""

    numbers: dict[tuple[int, int], str] = field(default_factory=dict)  # as stored, where shown otherwise
    struck: set[tuple[int, int]] = field(default_factory=set)  # wholly or in part
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    hidden_sheets: list[str] = field(default_factory=list)  # all in the workbook that hold anything


class CellStyle(NamedTuple):
    """What matters of the style of a cell in an Excel file."""

    number_format: str
    is_struck: bool

    @property
    def has_format(self) -> bool:
        return self.number_format.lower() not in _PLAIN_FORMATS and len(self.number_format) <= _LONGEST_FORMAT


@functools.lru_cache(maxsize=10_000)
def format_number(stored: str, number_format: str) -> str:
    """A number as a format shows it, without its padding. It stays as stored if the format fails on it."""
    from xlfmt import format_value

    try:
        return " ".join(format_value(float(stored), number_format).split())
    except (ArithmeticError, LookupError, ValueError):
        return stored
