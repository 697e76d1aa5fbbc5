"""From a fitted grid and a few hexes that the user names, to the `grid` block of game.yaml."""

import itertools
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from hexwright.board.grid import Grid, Sheet
from hexwright.board.lattice import Cell, Layout, Point
from hexwright.findings import CallError
from hexwright.model.map_spec import GridSpec
from hexwright.scan.schemes import NumberedGrid, apply_scheme, list_schemes

# About how many hexes are compared between rival numberings, and the most that the user is asked to check.
_HEXES_COMPARED, _MOST_TO_CONFIRM = 150, 3


class NamedGrid(NamedTuple):
    spec: GridSpec
    grid: Grid
    to_confirm: list[str]  # hexes whose labels would differ under another numbering that fits as well
    guessed_padding: str | None  # a label with a low number, if no named hex shows whether those have zeros


def name_grid(layout: Layout, printed: set[Cell], points: Mapping[str, Point]) -> NamedGrid:
    """The most usual numbering of the printed hexes that gives each of `points` its label.

    Raises CallError if there is none.
    """
    named = {label: layout.cell_at(*point) for label, point in points.items()}
    for one, other in itertools.combinations(named, 2):
        if named[one] == named[other]:
            raise CallError(f"{one} and {other} are given pixels in the same hex")

    on_map = printed | set(named.values())
    fitting = []
    for scheme in list_schemes(lettered=any(map(str.isalpha, "".join(points)))):
        if numbered := apply_scheme(scheme, layout, on_map, named):
            fitting.append(numbered)
    if not fitting:
        raise CallError(
            f"no numbering puts {' and '.join(points)} at those pixels; "
            "check each label, and that x is counted from the left and y from the top"
        )

    best, *rivals = sorted(fitting, key=lambda numbered: numbered.penalty)
    grid = Grid.of(best.layout, [Sheet("", best.numbering)])
    centres = [layout.center(cell) for cell in _thin_out(printed)]
    to_confirm = _choose_telling_hexes(grid, rivals, centres)
    return NamedGrid(best.spec, grid, to_confirm, _find_guessed_padding(best.spec, list(points)))


def _find_guessed_padding(spec: GridSpec, named: list[str]) -> str | None:
    """A corner with a number below 10 where no named label has one: A1 might be A01, and 01.35 be 1.35."""
    # In a label such as 0512, the zeros are needed to tell the halves apart.
    if any(map(str.isdigit, named)):
        return None
    shown: set[int] = set()
    for label in named:
        shown |= _list_low_halves(label)
    for corner in (spec.top_left, spec.bottom_right):
        if corner and _list_low_halves(corner) - shown:
            return corner
    return None


def _list_low_halves(label: str) -> set[int]:
    """Which of a label's numbers are below 10."""
    return {i for i, number in enumerate(re.findall("[0-9]+", label)) if len(number.lstrip("0")) <= 1}


def write_grid_block(spec: GridSpec) -> str:
    """The spec as YAML. Labels are quoted, so that no other tool takes them for numbers."""
    lines = ["grid:"]
    for key, value in spec.model_dump(exclude_defaults=True).items():
        lines.append(f"  {key}: {_write_value(key, value)}")
    return "\n".join(lines)


def _write_value(key: str, value: Any) -> str:
    if key == "anchors":
        anchors = [f'"{label}": [{x:.1f}, {y:.1f}]' for label, (x, y) in value.items()]
        return "{" + ", ".join(anchors) + "}"
    if key == "skip_letters":
        return f"[{', '.join(value)}]"
    if key in ("top_left", "bottom_right"):
        return f'"{value}"'
    return str(value)


def _thin_out(cells: set[Cell]) -> list[Cell]:
    """An even sample. Its stride is odd, so that it takes in odd and even rows alike."""
    stride = len(cells) // _HEXES_COMPARED
    if stride % 2 == 0:
        stride += 1
    return sorted(cells)[::stride]


def _choose_telling_hexes(grid: Grid, rivals: list[NumberedGrid], centres: list[Point]) -> list[str]:
    """The labels of a few hexes, among `centres`, for the user to check, to rule out rival numberings."""
    ruled_out_by = {}
    for centre in centres:
        if label := grid.label_at(*centre):
            ruled_out_by[label] = _find_dissenters(rivals, centre, label)

    chosen: list[str] = []
    rivals_left: set[int] = set().union(*ruled_out_by.values())
    while rivals_left and len(chosen) < _MOST_TO_CONFIRM:
        most_telling = max(ruled_out_by, key=lambda label: len(ruled_out_by[label] & rivals_left))
        chosen.append(most_telling)
        rivals_left -= ruled_out_by[most_telling]
    return chosen


def _find_dissenters(rivals: list[NumberedGrid], point: Point, label: str) -> set[int]:
    """The indexes of the rivals that have another label at this point."""
    return {
        i for i, rival in enumerate(rivals) if rival.numbering.label(rival.layout.cell_at(*point)) != label
    }
