"""The labels printed on a map, inferred from those in two corners."""

import re
import string
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from hexwright.board.lattice import Cell, Lattice

Letters = Literal["doubled", "spreadsheet"]

_PART = r"([0-9]{1,6}|[A-Za-z]{1,6})"
_SEPARATED = re.compile(rf"{_PART}([-.,:/_ ]){_PART}")
_MIXED = re.compile(r"([A-Za-z]{1,6})()([0-9]{1,6})|([0-9]{1,6})()([A-Za-z]{1,6})")


class LabelError(ValueError):
    """Corner labels that do not tell how a map is numbered."""


@dataclass(frozen=True)
class Axis:
    """How columns, or rows, are counted and spelt."""

    first: int  # A is 1
    step: int  # 1 or -1
    count: int
    digits: int = 1
    letters: Letters | None = None  # after Z come AA, BB or AA, AB
    alphabet: str = string.ascii_uppercase

    def spell(self, number: int) -> str:
        if self.letters is None:
            sign = "-" if number < 0 else ""
            return f"{sign}{abs(number):0{self.digits}}"
        laps, place = divmod(number - 1, len(self.alphabet))
        if self.letters == "doubled":
            return self.alphabet[place] * (laps + 1)
        leading = self.spell(laps) if laps > 0 else ""
        return leading + self.alphabet[place]

    @classmethod
    def between(cls, first: int, last: int) -> "Axis":
        return cls(first, 1 if last >= first else -1, abs(last - first) + 1)


@dataclass(frozen=True)
class Numbering:
    """The labels of one rectangle of hexes."""

    lattice: Lattice
    columns: Axis
    rows: Axis
    separator: str = ""
    row_first: bool = False
    slant: int = 0  # hexes of one number drift down or right (1), up or left (-1), or zigzag (0)

    def cells(self) -> list[Cell]:
        return [(column, row) for column in range(self.columns.count) for row in range(self.rows.count)]

    def numbers(self, cell: Cell) -> tuple[int, int]:
        """The printed column and row."""
        line, place = self.lattice.turn(*cell)
        column, row = self.lattice.turn(line, place - _drift(self.lattice, self.slant, line))
        return self.columns.first + self.columns.step * column, self.rows.first + self.rows.step * row

    def label(self, cell: Cell) -> str:
        column, row = self.numbers(cell)
        parts = self.columns.spell(column), self.rows.spell(row)
        return self.separator.join(reversed(parts) if self.row_first else parts)


def _drift(lattice: Lattice, slant: int, line: int) -> int:
    """How many hexes a diagonal that starts in line 0 has strayed from the zigzag by this line."""
    if not slant:
        return 0
    half_steps = (line % 2 == lattice.shifted) - (lattice.shifted == 0)
    return (slant * line - half_steps) // 2


def generate_numbering(columns: int, rows: int, pointy: bool, odd_shifted: bool) -> Numbering:
    """0101 onwards, for a map with no printed labels."""
    digits = max(2, len(str(max(columns, rows))))
    lattice = Lattice(pointy, 0 if odd_shifted else 1)
    return Numbering(lattice, Axis(1, 1, columns, digits), Axis(1, 1, rows, digits))


def infer_numbering(
    top_left: str,
    bottom_right: str,
    *,
    pointy: bool,
    odd_shifted: bool,
    row_first: bool = False,
    slant: int = 0,
    letters: Letters | None = None,
    skipped_letters: str = "",
    last_digits: int | None = None,
) -> Numbering:
    """The numbering that has these labels in two corners. Raises LabelError.

    `last_digits` is how many digits the second half of an all-digit label has.
    """
    last_digits = last_digits or _guess_last_digits(top_left, bottom_right)
    start = _split_label(top_left, last_digits, row_first)
    end = _split_label(bottom_right, last_digits, row_first)
    if start.separator != end.separator:
        raise LabelError(f"{top_left} and {bottom_right} have different separators")
    columns = _axis_between(start.column, end.column, letters, skipped_letters.upper())
    rows = _axis_between(start.row, end.row, letters, skipped_letters.upper())

    lines, places = (rows, columns) if pointy else (columns, rows)
    first_line_is_odd = lines.first % 2 == 1
    lattice = Lattice(pointy, 0 if first_line_is_odd == odd_shifted else 1)
    if slant:
        places = _slanted(places, _drift(lattice, slant, lines.count - 1))
    numbering = Numbering(lattice, *lattice.turn(lines, places), start.separator, row_first, slant)
    if slant and places.letters and _lowest_in_last_line(numbering) < 1:
        raise LabelError("these diagonals would need letters before A")
    return numbering


class _LabelParts(NamedTuple):
    column: str
    row: str
    separator: str


def _guess_last_digits(*labels: str) -> int:
    """Half the digits of the longest label, where 101 is 0101 that has lost its zero."""
    longest = max((len(label) for label in labels if label.isdigit()), default=0)
    if longest == 2:
        return 1
    if longest <= 4:
        return 2
    if longest % 2:
        raise LabelError(
            f"{max(labels, key=len)} can be split in more than one way; "
            "say with `last_digits` how many digits its second half has"
        )
    return longest // 2


def _split_label(label: str, last_digits: int, row_first: bool) -> _LabelParts:
    if found := _SEPARATED.fullmatch(label) or _MIXED.fullmatch(label):
        first, separator, second = (part for part in found.groups() if part is not None)
    elif re.fullmatch("[0-9]{2,12}", label) and len(label) > last_digits:
        first, separator, second = label[:-last_digits], "", label[-last_digits:]
    else:
        raise LabelError(f"'{label}' is not a column and a row, as 0512, 33.20, AA17 and 17-C are")
    return _LabelParts(second, first, separator) if row_first else _LabelParts(first, second, separator)


def _axis_between(start: str, end: str, letters: Letters | None, skipped: str) -> Axis:
    """The columns, or the rows, that run from one corner's to the other's."""
    if start.isdigit() != end.isdigit():
        raise LabelError(f"one corner has {start} where the other has {end}")
    if start.isdigit():
        return replace(Axis.between(int(start), int(end)), digits=min(len(start), len(end)))
    alphabet = "".join(letter for letter in string.ascii_uppercase if letter not in skipped)
    if (start + end).islower():
        alphabet = alphabet.lower()
    if letters is None:
        letters = "doubled" if len(set(start)) == len(set(end)) == 1 else "spreadsheet"
    axis = Axis.between(_letter_number(start, letters, alphabet), _letter_number(end, letters, alphabet))
    return replace(axis, letters=letters, alphabet=alphabet)


def _lowest_in_last_line(numbering: Numbering) -> int:
    """The lowest number along the last line of hexes, which is where diagonals have drifted furthest."""
    turn = numbering.lattice.turn
    lines, places = turn(numbering.columns, numbering.rows)
    numbers = []
    for place in (0, places.count - 1):
        _, number = turn(*numbering.numbers(turn(lines.count - 1, place)))
        numbers.append(number)
    return min(numbers)


def _letter_number(text: str, letters: Letters, alphabet: str) -> int:
    """Which column or row some letters stand for. A is 1."""
    places = [alphabet.upper().find(letter) + 1 for letter in text.upper()]
    if 0 in places:
        raise LabelError(f"{text} uses a letter that is skipped")
    if letters == "spreadsheet":
        return sum(place * len(alphabet) ** power for power, place in enumerate(reversed(places)))
    if len(set(places)) > 1:
        raise LabelError(f"{text} is not a doubled letter")
    return places[0] + len(alphabet) * (len(places) - 1)


def _slanted(axis: Axis, drift: int) -> Axis:
    """The axis with its true length, where the last corner's number lies `drift` short of its place."""
    # The drift can hide the direction of counting, so both are tried.
    difference = axis.step * (axis.count - 1)
    for step in (axis.step, -axis.step):
        count = step * difference + drift + 1
        if count > 0:
            return replace(axis, step=step, count=count)
    raise LabelError("no diagonal numbering has these two corners; `diagonal` may be the wrong way round")
