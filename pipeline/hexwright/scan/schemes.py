"""The ways in which maps are numbered, and the numbering that each gives to a fitted grid."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from hexwright.board.labels import Axis, LabelError, Letters, Numbering, infer_numbering
from hexwright.board.lattice import Cell, Lattice, Layout
from hexwright.findings import FindingError
from hexwright.model.map_spec import GridSpec
from hexwright.resolve.sheets import read_numbering

# A row or column 0 is believed if it has over this share of the printed hexes of the next.
_FULL_ENOUGH = 0.75
# Penalties, on one scale. Printed hexes with no label tell far more against a scheme than labels with no
# printed hex, which any map with a ragged edge has.
_UNUSUAL_HABIT, _BACKWARD_AXIS, _SKIPPED_LETTER = 3, 2, 1
_ALL_UNLABELLED, _ALL_UNPRINTED = 12, 1

# By whether the hexes are pointy, and the slant.
_DIAGONALS = {(False, -1): "up", (False, 1): "down", (True, -1): "left", (True, 1): "right"}


class NumberingScheme(NamedTuple):
    """A way to number a map, whatever its first label."""

    row_first: bool  # whether a label gives the row before the column
    letters: Letters  # how they go on after Z
    skipped_letters: str
    slant: int  # hexes of one number drift down or right (1), up or left (-1), or zigzag (0)
    column_step: int  # 1 if the numbers rise from the top left, and -1 if they fall
    row_step: int
    shifted: int  # the parity, in the fitted layout, of the lines that sit lower or further right

    @property
    def oddness(self) -> int:
        """The penalty for the ways in which this scheme differs from that of most maps."""
        habits = (self.row_first, self.letters != "doubled", bool(self.skipped_letters), self.slant != 0)
        backward = (self.column_step, self.row_step).count(-1)
        skipped = len(self.skipped_letters)
        return _UNUSUAL_HABIT * sum(habits) + _BACKWARD_AXIS * backward + _SKIPPED_LETTER * skipped


class NumberedGrid(NamedTuple):
    """What a scheme makes of a fitted grid. The cell (0, 0) of `numbering` and `layout` is the top left."""

    spec: GridSpec
    numbering: Numbering
    layout: Layout
    penalty: float  # for being unusual, and for suiting the printed hexes ill


def list_schemes(lettered: bool) -> Iterator[NumberingScheme]:
    """Every scheme worth trying. Ways of lettering are varied only if the labels are `lettered`."""
    letters: Sequence[Letters] = ["doubled"]
    skipped = [""]
    if lettered:
        letters, skipped = ["doubled", "spreadsheet"], ["", "I", "IO"]
    orders, slants, steps, parities = (False, True), (0, 1, -1), (1, -1), (0, 1)
    choices = itertools.product(orders, letters, skipped, slants, steps, steps, parities)
    return itertools.starmap(NumberingScheme, choices)


def apply_scheme(
    scheme: NumberingScheme, fitted: Layout, printed: set[Cell], named: Mapping[str, Cell]
) -> NumberedGrid | None:
    """The printed hexes as the scheme numbers them, given the labels of the `named` ones among them.

    None if the scheme cannot give those labels, or if no `grid` block would read back as its numbering.
    """
    layout = _shift_layout(fitted, scheme.shifted)
    lattice = layout.lattice
    named = {label: _shift_cell(cell, lattice) for label, cell in named.items()}
    endless = _number_through(named, scheme, lattice)
    if endless is None:
        return None

    labelled = _keep_labelled([_shift_cell(cell, lattice) for cell in printed], endless, named)
    columns, rows = zip(*labelled, strict=True)
    corners = top_left, bottom_right = (min(columns), min(rows)), (max(columns), max(rows))
    if top_left == bottom_right or not all(_has_label(endless, corner) for corner in corners):
        return None

    # The block for game.yaml gives only the corners, so it must be seen to read back as this numbering.
    spec = _write_spec(scheme, endless, layout, top_left, bottom_right)
    try:
        numbering = read_numbering(spec)
    except FindingError:
        return None
    if not _is_same_numbering(numbering, endless, top_left, bottom_right, list(named.values())):
        return None

    unlabelled = 1 - len(labelled) / len(printed)
    unprinted = 1 - len(labelled) / (numbering.columns.count * numbering.rows.count)
    penalty = scheme.oddness + (_ALL_UNLABELLED * unlabelled + _ALL_UNPRINTED * unprinted)
    return NumberedGrid(spec, numbering, _start_layout_at(top_left, layout, numbering.lattice), penalty)


def _shift_layout(fitted: Layout, shifted: int) -> Layout:
    """The same hexes as a layout whose shifted lines have this parity. In `fitted` they are the odd ones."""
    if shifted == 1:
        return fitted
    lattice = Lattice(fitted.lattice.pointy, shifted)
    left, up = lattice.turn(0, fitted.dy / 2)
    return replace(fitted, lattice=lattice, x=fitted.x - left, y=fitted.y - up)


def _shift_cell(cell: Cell, lattice: Lattice) -> Cell:
    """A hex of the fitted layout, as a cell of the one that `_shift_layout` gives."""
    line, place = lattice.turn(*cell)
    if lattice.shifted == 0 and line % 2 == 1:
        place += 1
    return lattice.turn(line, place)


def _start_layout_at(first: Cell, layout: Layout, lattice: Lattice) -> Layout:
    """The same hexes on `lattice`, with `first` as the cell (0, 0)."""
    unplaced = replace(layout, lattice=lattice, x=0, y=0)
    x, y = layout.center(first)
    unplaced_x, unplaced_y = unplaced.center((0, 0))
    return replace(unplaced, x=x - unplaced_x, y=y - unplaced_y)


def _number_through(named: Mapping[str, Cell], scheme: NumberingScheme, lattice: Lattice) -> Numbering | None:
    """A numbering without bounds that gives each named hex its label, or None if the scheme has none."""
    try:
        readings = [_read_label(label, scheme, lattice.pointy) for label in named]
    except LabelError:
        return None
    first_reading, first_cell = readings[0], next(iter(named.values()))
    is_lettered = bool(first_reading.columns.letters or first_reading.rows.letters)
    columns = _merge_axes([reading.columns for reading in readings], scheme.column_step, is_lettered)
    rows = _merge_axes([reading.rows for reading in readings], scheme.row_step, is_lettered)
    from_zero = replace(first_reading, lattice=lattice, columns=columns, rows=rows, slant=scheme.slant)

    # The first label fixes where the numbers start, and the others must then agree.
    column, row = from_zero.numbers(first_cell)
    numbering = replace(
        from_zero,
        columns=replace(columns, first=first_reading.columns.first - column),
        rows=replace(rows, first=first_reading.rows.first - row),
    )
    for reading, cell in zip(readings, named.values(), strict=True):
        if numbering.numbers(cell) != (reading.columns.first, reading.rows.first):
            return None
    return numbering


def _read_label(label: str, scheme: NumberingScheme, pointy: bool) -> Numbering:
    """The numbering of a map whose one hex is `label`."""
    return infer_numbering(
        label,
        label,
        pointy=pointy,
        odd_shifted=True,
        row_first=scheme.row_first,
        letters=scheme.letters,
        skipped_letters=scheme.skipped_letters,
    )


def _merge_axes(axes: list[Axis], step: int, is_lettered: bool) -> Axis:
    """One axis that counts from 0, and pads its numbers no more than any of these does.

    Maps with letters mostly print A1, so those are padded only if a label such as A01 shows that they are.
    """
    is_padded = any(len(str(axis.first)) < axis.digits for axis in axes)
    digits = min(axis.digits for axis in axes) if is_padded or not is_lettered else 1
    return replace(axes[0], first=0, step=step, digits=digits)


def _keep_labelled(printed: list[Cell], numbering: Numbering, named: Mapping[str, Cell]) -> list[Cell]:
    """The printed hexes that the numbering has labels for."""
    columns, rows = zip(*map(numbering.numbers, printed), strict=True)
    named_columns, named_rows = zip(*map(numbering.numbers, named.values()), strict=True)
    first_column = _choose_first_number(columns, named_columns)
    first_row = _choose_first_number(rows, named_rows)
    return [cell for cell in printed if _has_label(numbering, cell, first_column, first_row)]


def _choose_first_number(printed: Sequence[int], named: Sequence[int]) -> int:
    """The number of the first row or column: 1, unless 0 is named or is printed about as fully as 1.

    `printed` and `named` have the row's or the column's number for each such hex.
    """
    if 0 in named or printed.count(0) > _FULL_ENOUGH * printed.count(1):
        return 0
    return 1


def _has_label(numbering: Numbering, cell: Cell, first_column: int = 0, first_row: int = 0) -> bool:
    column, row = numbering.numbers(cell)
    if column < first_column or row < first_row:
        return False
    return _can_spell(column, numbering.columns, numbering) and _can_spell(row, numbering.rows, numbering)


def _can_spell(number: int, axis: Axis, numbering: Numbering) -> bool:
    """Whether a label can hold this number of a row or a column. Letters start at 1, which is A."""
    if axis.letters:
        return number >= 1
    # In a label such as 0512, only the count of digits tells the column from the row.
    is_all_digits = not (numbering.separator or numbering.columns.letters or numbering.rows.letters)
    return not is_all_digits or number < int(10**axis.digits)


def _write_spec(
    scheme: NumberingScheme, numbering: Numbering, layout: Layout, top_left: Cell, bottom_right: Cell
) -> GridSpec:
    """The `grid` block for the hexes between two corners, anchored on the centres of those two."""
    lattice = layout.lattice
    first_line, _ = lattice.turn(*top_left)
    first_number, _ = lattice.turn(*numbering.numbers(top_left))
    first_is_shifted = first_line % 2 == lattice.shifted
    first_is_odd = first_number % 2 == 1
    anchors = {}
    for corner in (top_left, bottom_right):
        x, y = layout.center(corner)
        anchors[numbering.label(corner)] = [round(x, 1), round(y, 1)]

    keys: dict[str, Any] = {
        "orientation": "pointy" if lattice.pointy else "flat",
        "shifted": "odd" if first_is_shifted == first_is_odd else "even",
        "top_left": numbering.label(top_left),
        "bottom_right": numbering.label(bottom_right),
        "order": "row-column" if scheme.row_first else "column-row",
        "anchors": anchors,
    }
    if scheme.slant:
        keys["diagonal"] = _DIAGONALS[lattice.pointy, scheme.slant]
    if numbering.columns.letters or numbering.rows.letters:
        keys |= {"letters": scheme.letters, "skip_letters": list(scheme.skipped_letters)}
    return GridSpec.model_validate(keys)


def _is_same_numbering(
    bounded: Numbering, endless: Numbering, top_left: Cell, bottom_right: Cell, named: list[Cell]
) -> bool:
    """Whether `bounded`, which starts at `top_left`, has the map's size and the numbers of `endless`.

    Only the two corners and the named hexes are compared.
    """
    (left, top), (right, bottom) = top_left, bottom_right
    if (bounded.columns.count, bounded.rows.count) != (right - left + 1, bottom - top + 1):
        return False
    for column, row in (top_left, bottom_right, *named):
        if bounded.numbers((column - left, row - top)) != endless.numbers((column, row)):
            return False
    return True
