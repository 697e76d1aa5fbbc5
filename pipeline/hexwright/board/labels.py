"""The labels printed on a map, inferred from those in two corners."""

import re
import string
from dataclasses import dataclass
from typing import Literal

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
            return f"{'-' if number < 0 else ''}{abs(number):0{self.digits}}"
        laps, place = divmod(number - 1, len(self.alphabet))
        if self.letters == "doubled":
            return self.alphabet[place] * (laps + 1)
        return (self.spell(laps) if laps > 0 else "") + self.alphabet[place]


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
    half_steps = (line % 2 == lattice.shifted) - (lattice.shifted == 0)
    return (slant * line - half_steps) // 2 if slant else 0


def generated_numbering(columns: int, rows: int, pointy: bool, odd_shifted: bool) -> Numbering:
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
    """`last_digits` is how many digits the second half of an all-digit label has."""
    last_digits = last_digits or _last_digits(top_left, bottom_right)
    start, end = _split(top_left, last_digits), _split(bottom_right, last_digits)
    if start[1] != end[1]:
        raise LabelError(f"{top_left} and {bottom_right} have different separators")
    order = (2, 0) if row_first else (0, 2)
    columns, rows = (_ends(start[i], end[i], letters, skipped_letters.upper()) for i in order)
    lines, places = (rows, columns) if pointy else (columns, rows)
    lattice = Lattice(pointy, 0 if (lines.first % 2 == 1) == odd_shifted else 1)
    if slant:
        places = _slanted(places, _drift(lattice, slant, lines.count - 1))
    numbering = Numbering(lattice, *lattice.turn(lines, places), start[1], row_first, slant)
    if slant:
        far_corners = (lattice.turn(lines.count - 1, place) for place in (0, places.count - 1))
        lowest = min(lattice.turn(*numbering.numbers(cell))[1] for cell in far_corners)
        if lowest < 1 and places.letters:
            raise LabelError("these diagonals would need letters before A")
    return numbering


def _last_digits(*labels: str) -> int:
    lengths = [len(label) for label in labels if label.isdigit()]
    if not lengths or max(lengths) <= 4:
        return 1 if lengths and max(lengths) == 2 else 2
    if max(lengths) % 2:
        raise LabelError(
            f"{max(labels, key=len)} can be split in more than one way; "
            "say with `last_digits` how many digits its second half has"
        )
    return max(lengths) // 2


def _split(label: str, last_digits: int) -> tuple[str, str, str]:
    if found := _SEPARATED.fullmatch(label) or _MIXED.fullmatch(label):
        first, separator, second = (part for part in found.groups() if part is not None)
        return first, separator, second
    if re.fullmatch("[0-9]{2,12}", label) and len(label) > last_digits:
        return label[:-last_digits], "", label[-last_digits:]
    raise LabelError(f"'{label}' is not a column and a row, as 0512, 33.20, AA17 and 17-C are")


def _ends(start: str, end: str, letters: Letters | None, skipped: str) -> Axis:
    if start.isdigit() != end.isdigit():
        raise LabelError(f"one corner has {start} where the other has {end}")
    if start.isdigit():
        first, last = int(start), int(end)
        return Axis(first, 1 if last >= first else -1, abs(last - first) + 1, min(len(start), len(end)))
    alphabet = "".join(letter for letter in string.ascii_uppercase if letter not in skipped)
    if (start + end).islower():
        alphabet = alphabet.lower()
    letters = letters or ("doubled" if len(set(start)) == len(set(end)) == 1 else "spreadsheet")
    first, last = (_letter_number(text, letters, alphabet) for text in (start, end))
    return Axis(first, 1 if last >= first else -1, abs(last - first) + 1, 1, letters, alphabet)


def _letter_number(text: str, letters: Letters, alphabet: str) -> int:
    places = [alphabet.upper().find(letter) + 1 for letter in text.upper()]
    if 0 in places:
        raise LabelError(f"{text} uses a letter that is skipped")
    if letters == "spreadsheet":
        return sum(place * len(alphabet) ** power for power, place in enumerate(reversed(places)))
    if len(set(places)) > 1:
        raise LabelError(f"{text} is not a doubled letter")
    return places[0] + len(alphabet) * (len(places) - 1)


def _slanted(axis: Axis, drift: int) -> Axis:
    """The last corner's number lies `drift` short of its place, which can hide the direction of counting."""
    difference = axis.step * (axis.count - 1)
    for step in (axis.step, -axis.step):
        count = step * difference + drift + 1
        if count > 0:
            return Axis(axis.first, step, count, axis.digits, axis.letters, axis.alphabet)
    raise LabelError("no diagonal numbering has these two corners; `diagonal` may be the wrong way round")
