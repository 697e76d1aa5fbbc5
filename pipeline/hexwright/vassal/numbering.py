"""How the engine names the cells of a hex or square grid, and reads those names."""

import functools
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from string import ascii_uppercase

from hexwright.vassal.sequence import parse_integer
from hexwright.vassal.text import split_format, substitute

XmlAttributes = Mapping[str, str]

_REPEATED_LETTER = "-?(?:" + "|".join(f"{letter}+" for letter in ascii_uppercase) + ")"
# These keep a hostile module from making names that fill the memory, or that take for ever to match.
_MOST_LEADING_ZEROS, _MOST_LETTERS, _MOST_GROUPS = 99, 10_000, 4
# In pixels. Outside these, a grid's sums overflow.
_LEAST_SPACING, _MOST_SPACING = 1e-3, 1e9


class GridError(ValueError):
    """An attribute that the engine cannot read."""


def read_flag(attributes: XmlAttributes, name: str, default: bool = False) -> bool:
    if name not in attributes:
        return default
    return attributes[name].lower() == "true"


def read_integer(attributes: XmlAttributes, name: str, default: int) -> int:
    """An attribute that is a whole number. Raises GridError if it is not."""
    text = attributes.get(name, str(default))
    # Only text that cannot be read gives whichever default is asked for.
    if parse_integer(text, default=0) != parse_integer(text, default=1):
        raise GridError(f"{name} is '{text}', not a whole number")
    return parse_integer(text)


def read_spacing(attributes: XmlAttributes, name: str, default: float) -> float:
    """An attribute that is a distance between cells. Raises GridError if it is not."""
    try:
        value = float(attributes.get(name, default))
    except ValueError:
        value = math.nan
    if not _LEAST_SPACING < abs(value) < _MOST_SPACING:
        raise GridError(f"{name} is '{attributes[name]}', not a distance")
    return value


@dataclass(frozen=True)
class AxisNumbering:
    """How the engine names columns, or rows."""

    letters: bool = False
    leading_zeros: int = 1  # before a number of one digit
    offset: int = 1  # the number of the first; A is 0
    descending: bool = False

    @classmethod
    def from_attributes(cls, attributes: XmlAttributes, prefix: str) -> "AxisNumbering":
        return cls(
            letters=attributes.get(f"{prefix}Type", "N").startswith("A"),
            leading_zeros=min(max(read_integer(attributes, f"{prefix}Leading", 1), 0), _MOST_LEADING_ZEROS),
            offset=read_integer(attributes, f"{prefix}Off", 1),
            descending=read_flag(attributes, f"{prefix}Descend"),
        )

    @property
    def pattern(self) -> str:
        """A regex for any of its names."""
        if self.letters:
            return _REPEATED_LETTER
        return f"-?[0-9]{{{self.leading_zeros + 1},}}"

    def spell(self, index: int) -> str:
        """The name of a column or row. After Z come AA, BB and CC."""
        number = index + self.offset
        sign = "-" if number < 0 else ""
        if self.letters:
            laps, letter = divmod(abs(number), len(ascii_uppercase))
            return sign + ascii_uppercase[letter] * min(laps + 1, _MOST_LETTERS)
        return sign + str(abs(number)).zfill(self.leading_zeros + 1)

    def parse(self, name: str) -> int:
        """The index for a name that matches `pattern`."""
        if not self.letters:
            return parse_integer(name) - self.offset
        letters = name.removeprefix("-")
        laps = len(letters) - 1
        number = len(ascii_uppercase) * laps + ascii_uppercase.index(letters[0])
        if name.startswith("-"):
            number = -number
        return number - self.offset


@dataclass(frozen=True)
class GridNumbering:
    """The names of the cells of a hex or square grid. A sideways hex grid's columns run across."""

    columns: AxisNumbering = AxisNumbering()
    rows: AxisNumbering = AxisNumbering()
    column_first: bool = True
    separator: str = ""
    stagger: bool = True  # whether the rows of odd columns count one more
    format: str = "$gridLocation$"

    @classmethod
    def from_attributes(cls, attributes: XmlAttributes) -> "GridNumbering":
        return cls(
            columns=AxisNumbering.from_attributes(attributes, "h"),
            rows=AxisNumbering.from_attributes(attributes, "v"),
            column_first=attributes.get("first", "H").startswith("H"),
            separator=attributes.get("sep", ""),
            stagger=read_flag(attributes, "stagger", default=True),
            format=attributes.get("locationFormat", "$gridLocation$"),
        )

    def spell(self, column: int, row: int) -> str:
        """The name of the cell in this column and row."""
        column_name, row_name = self.columns.spell(column), self.rows.spell(row)
        both = (column_name, row_name) if self.column_first else (row_name, column_name)
        values = {"gridLocation": self.separator.join(both), "column": column_name, "row": row_name}
        return substitute(self.format, values, keep_unknown=False)

    def parse(self, name: str) -> tuple[int, int] | None:
        """The column and row that a name gives; None if it does not fit the format, or that lacks either.

        With no separator, the first of the two takes all the digits that it can.
        """
        pattern, axis_of_group = self._pattern
        if set(axis_of_group) != {"column", "row"}:
            return None
        match = pattern.fullmatch(name)
        if match is None:
            return None
        name_by_axis = dict(zip(axis_of_group, match.groups(), strict=True))
        return self.columns.parse(name_by_axis["column"]), self.rows.parse(name_by_axis["row"])

    @functools.cached_property
    def _pattern(self) -> tuple[re.Pattern[str], list[str]]:
        """A regex for the format, and whether each of its groups is a column or a row."""
        groups = {"column": f"({self.columns.pattern})", "row": f"({self.rows.pattern})"}
        both = ["column", "row"] if self.column_first else ["row", "column"]
        axes_in = {"gridLocation": both, "column": ["column"], "row": ["row"]}
        pattern = ""
        axis_of_group: list[str] = []
        for text, is_name in split_format(self.format):
            if not is_name:
                pattern += re.escape(text)
            elif text in axes_in and len(axis_of_group) < _MOST_GROUPS:
                pattern += re.escape(self.separator).join(groups[axis] for axis in axes_in[text])
                axis_of_group += axes_in[text]
        return re.compile(pattern), axis_of_group
