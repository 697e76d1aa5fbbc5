"""How the engine names the cells of a hex or square grid, and reads those names."""

import functools
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from string import ascii_uppercase

from hexwright.vassal.sequence import decode, integer
from hexwright.vassal.text import substitute

Attributes = Mapping[str, str]
_LETTERS = "-?(?:" + "|".join(f"{letter}+" for letter in ascii_uppercase) + ")"


class GridError(ValueError):
    """An attribute that the engine cannot read."""


def flag(attributes: Attributes, name: str, default: bool = False) -> bool:
    return attributes[name].lower() == "true" if name in attributes else default


def whole(attributes: Attributes, name: str, default: int) -> int:
    text = attributes.get(name, str(default))
    if integer(text, 0) != integer(text, 1):
        raise GridError(f"{name} is '{text}', not a whole number")
    return integer(text)


def spacing(attributes: Attributes, name: str, default: float) -> float:
    try:
        value = float(attributes.get(name, default))
    except ValueError:
        value = math.nan
    if not 1e-3 < abs(value) < 1e9:
        raise GridError(f"{name} is '{attributes[name]}', not a distance")
    return value


@dataclass(frozen=True)
class Axis:
    letters: bool = False
    leading: int = 1
    offset: int = 1
    descending: bool = False

    @classmethod
    def from_attributes(cls, attributes: Attributes, axis: str) -> "Axis":
        return cls(
            attributes.get(f"{axis}Type", "N").startswith("A"),
            min(max(whole(attributes, f"{axis}Leading", 1), 0), 99),
            whole(attributes, f"{axis}Off", 1),
            flag(attributes, f"{axis}Descend"),
        )

    def name(self, index: int) -> str:
        """After Z come AA, BB and CC."""
        sign, size = "-" if index + self.offset < 0 else "", abs(index + self.offset)
        if self.letters:
            return sign + ascii_uppercase[size % 26] * min(size // 26 + 1, 10_000)
        return sign + str(size).zfill(self.leading + 1)

    def index(self, name: str) -> int:
        if not self.letters:
            return integer(name) - self.offset
        size = 26 * (len(name.lstrip("-")) - 1) + ascii_uppercase.index(name[-1])
        return (-size if name[0] == "-" else size) - self.offset

    @property
    def pattern(self) -> str:
        return _LETTERS if self.letters else f"-?[0-9]{{{self.leading + 1},}}"


@dataclass(frozen=True)
class Numbering:
    """Of a hex or square grid. `h` styles the column and `v` the row, even when sideways."""

    h: Axis = Axis()
    v: Axis = Axis()
    column_first: bool = True
    separator: str = ""
    stagger: bool = True
    format: str = "$gridLocation$"

    @classmethod
    def from_attributes(cls, attributes: Attributes) -> "Numbering":
        return cls(
            Axis.from_attributes(attributes, "h"),
            Axis.from_attributes(attributes, "v"),
            attributes.get("first", "H").startswith("H"),
            attributes.get("sep", ""),
            flag(attributes, "stagger", True),
            attributes.get("locationFormat", "$gridLocation$"),
        )

    def name(self, column: int, row: int) -> str:
        h, v = self.h.name(column), self.v.name(row)
        both = self.separator.join((h, v) if self.column_first else (v, h))
        return substitute(self.format, {"gridLocation": both, "column": h, "row": v}, keep_unknown=False)

    def parse(self, name: str) -> tuple[int, int] | None:
        """Column and row. With no separator the first takes all that it can."""
        pattern, axes = self._pattern
        if not {"h", "v"} <= set(axes) or not (match := pattern.fullmatch(name)):
            return None
        found = dict(zip(axes, match.groups(), strict=True))
        return self.h.index(found["h"]), self.v.index(found["v"])

    @functools.cached_property
    def _pattern(self) -> tuple[re.Pattern[str], str]:
        groups = {"h": f"({self.h.pattern})", "v": f"({self.v.pattern})"}
        meanings = {"gridLocation": "hv" if self.column_first else "vh", "column": "h", "row": "v"}
        pattern = axes = ""
        for text, is_property in format_parts(self.format):
            if not is_property:
                pattern += re.escape(text)
            # More groups than any real format has would take for ever to match.
            elif text in meanings and len(axes) < 4:
                pattern += re.escape(self.separator).join(groups[axis] for axis in meanings[text])
                axes += meanings[text]
        return re.compile(pattern), axes


def format_parts(format: str) -> list[tuple[str, bool]]:
    """Each part of a $name$ format, and whether it is a name."""
    parts = decode(format, "$")
    return [(part, n % 2 == 1 and n < len(parts) - 1) for n, part in enumerate(parts) if part]
