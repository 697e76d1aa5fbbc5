"""From a fitted grid and a few hexes that the user names, to the `grid` block of game.yaml."""

import itertools
import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from hexwright.board.grid import Grid, Sheet
from hexwright.board.labels import Axis, LabelError, Letters, Numbering, infer_numbering
from hexwright.board.lattice import Cell, Lattice, Layout, Point
from hexwright.findings import CallError, FindingError
from hexwright.model.map_spec import GridSpec
from hexwright.resolve.grids import numbering_of


class Named(NamedTuple):
    spec: GridSpec
    grid: Grid
    # Hexes whose labels would differ under another numbering that fits as well.
    to_confirm: list[str]


class _Scheme(NamedTuple):
    row_first: bool
    letters: Letters
    skipped: str
    slant: int
    steps: tuple[int, int]
    shifted: int  # the parity, in the fitted layout, of the lines that sit lower or further right

    @property
    def oddness(self) -> int:
        """How much of this is not as most maps have it."""
        unusual = (self.row_first, self.letters != "doubled", bool(self.skipped), self.slant != 0)
        return 3 * sum(unusual) + 2 * self.steps.count(-1) + len(self.skipped)


def name_grid(layout: Layout, printed: set[Cell], points: Mapping[str, Point]) -> Named:
    """The most usual numbering that gives each of `points` its label, over the printed hexes."""
    cells = {label: layout.cell_at(*point) for label, point in points.items()}
    for a, b in itertools.combinations(cells, 2):
        if cells[a] == cells[b]:
            raise CallError(f"{a} and {b} are given pixels in the same hex")
    ranked = []
    for scheme in _schemes(lettered=any(map(str.isalpha, "".join(points)))):
        if found := _apply(scheme, layout, printed | set(cells.values()), cells):
            ranked.append((scheme.oddness + found[0], *found[1:]))
    if not ranked:
        raise CallError(
            f"no numbering puts {' and '.join(points)} at those pixels; "
            "check each label, and that x is counted from the left and y from the top"
        )
    ranked.sort(key=lambda entry: entry[0])
    _, spec, numbering, placed = ranked[0]
    grid = Grid.of(placed, [Sheet("", numbering)])
    return Named(spec, grid, _telling_hexes(grid, [entry[2:] for entry in ranked[1:]], layout, printed))


def grid_block(spec: GridSpec) -> str:
    """As YAML. Labels are quoted, so that no other tool takes them for numbers."""
    lines = ["grid:"]
    for key, value in spec.model_dump(exclude_defaults=True).items():
        if key == "anchors":
            value = "{" + ", ".join(f'"{label}": [{x:.1f}, {y:.1f}]' for label, (x, y) in value.items()) + "}"
        elif key == "skip_letters":
            value = f"[{', '.join(value)}]"
        elif key in ("top_left", "bottom_right"):
            value = f'"{value}"'
        lines.append(f"  {key}: {value}")
    return "\n".join(lines)


def _schemes(lettered: bool) -> Iterator[_Scheme]:
    letters: tuple[Letters, ...] = ("doubled", "spreadsheet") if lettered else ("doubled",)
    skipped = ("", "I", "IO") if lettered else ("",)
    steps = list(itertools.product((1, -1), (1, -1)))
    choices = itertools.product((False, True), letters, skipped, (0, 1, -1), steps, (0, 1))
    return itertools.starmap(_Scheme, choices)


def _apply(
    scheme: _Scheme, fitted: Layout, printed: set[Cell], named: Mapping[str, Cell]
) -> tuple[float, GridSpec, Numbering, Layout] | None:
    """A numbering by this scheme, if one fits, after a penalty for how ill it suits the printed hexes."""
    parsed = [_parse(label, scheme, fitted.lattice.pointy) for label in named]
    readings = [reading for reading in parsed if reading]
    if len(readings) < len(named):
        return None
    lattice = Lattice(fitted.lattice.pointy, scheme.shifted)

    def moved(cell: Cell) -> Cell:
        """The same hex, with its rows zigzagging as the scheme has them."""
        line, place = lattice.turn(*cell)
        return lattice.turn(line, place + (scheme.shifted == 0 and line % 2 == 1))

    axes = [
        replace(ways[0], first=0, step=step, digits=min(axis.digits for axis in ways))
        for ways, step in zip(
            ([r.columns for r in readings], [r.rows for r in readings]), scheme.steps, strict=True
        )
    ]
    whole = replace(readings[0], lattice=lattice, columns=axes[0], rows=axes[1], slant=scheme.slant)
    column, row = whole.numbers(moved(next(iter(named.values()))))
    whole = replace(
        whole,
        columns=replace(axes[0], first=readings[0].columns.first - column),
        rows=replace(axes[1], first=readings[0].rows.first - row),
    )
    wanted = [(reading.columns.first, reading.rows.first) for reading in readings]
    if [whole.numbers(moved(cell)) for cell in named.values()] != wanted:
        return None
    # A row or column 0 is believed if it is named, or is printed about as fully as the next.
    counted = zip(*(whole.numbers(moved(cell)) for cell in printed), strict=True)
    lowest = [
        0 if 0 in given or numbers.count(0) > 0.75 * numbers.count(1) else 1
        for given, numbers in zip(zip(*wanted, strict=True), counted, strict=True)
    ]
    kept = [cell for cell in map(moved, printed) if _has_label(whole, cell, lowest)]
    (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*kept, strict=True))
    corners = (left, top), (right, bottom)
    if corners[0] == corners[1] or not all(_has_label(whole, corner, [0, 0]) for corner in corners):
        return None
    # The fitted layout shifts odd lines. To shift even ones instead, the origin goes half a hex back.
    rise = lattice.turn(0, fitted.dy / 2 * (scheme.shifted == 0))
    layout = replace(fitted, lattice=lattice, x=fitted.x - rise[0], y=fitted.y - rise[1])
    spec = _spec(scheme, whole, layout, corners)
    try:
        numbering = numbering_of(spec)
    except FindingError:
        return None
    size = (right - left + 1, bottom - top + 1)
    if (numbering.columns.count, numbering.rows.count) != size or any(
        numbering.numbers((cell[0] - left, cell[1] - top)) != whole.numbers(cell)
        for cell in (*corners, *map(moved, named.values()))
    ):
        return None
    x, y = layout.center(corners[0])
    placed = replace(layout, lattice=numbering.lattice, x=0, y=0)
    placed = replace(placed, x=x - placed.center((0, 0))[0], y=y - placed.center((0, 0))[1])
    unlabelled, unprinted = 1 - len(kept) / len(printed), 1 - len(kept) / math.prod(size)
    return 12 * unlabelled + unprinted, spec, numbering, placed


def _parse(label: str, scheme: _Scheme, pointy: bool) -> Numbering | None:
    """A numbering that starts at `label`."""
    try:
        return infer_numbering(
            label,
            label,
            pointy=pointy,
            odd_shifted=True,
            row_first=scheme.row_first,
            letters=scheme.letters,
            skipped_letters=scheme.skipped,
        )
    except LabelError:
        return None


def _has_label(numbering: Numbering, cell: Cell, lowest: list[int]) -> bool:
    def spellable(axis: Axis, number: int, least: int) -> bool:
        run_together = not (numbering.separator or numbering.columns.letters or numbering.rows.letters)
        return max(least, bool(axis.letters)) <= number < (10**axis.digits if run_together else math.inf)

    return all(map(spellable, (numbering.columns, numbering.rows), numbering.numbers(cell), lowest))


def _spec(scheme: _Scheme, numbering: Numbering, layout: Layout, corners: tuple[Cell, Cell]) -> GridSpec:
    lattice, labels = layout.lattice, [numbering.label(corner) for corner in corners]
    line = lattice.turn(*corners[0])[0]
    number = lattice.turn(*numbering.numbers(corners[0]))[0]
    keys: dict[str, Any] = {
        "orientation": "pointy" if lattice.pointy else "flat",
        "shifted": "odd" if (line % 2 == lattice.shifted) == (number % 2 == 1) else "even",
        "top_left": labels[0],
        "bottom_right": labels[1],
        "order": "row-column" if scheme.row_first else "column-row",
        "anchors": {
            label: [round(pixel, 1) for pixel in layout.center(corner)]
            for label, corner in zip(labels, corners, strict=True)
        },
    }
    if scheme.slant:
        keys["diagonal"] = (("up", "down"), ("left", "right"))[lattice.pointy][scheme.slant > 0]
    if numbering.columns.letters or numbering.rows.letters:
        keys |= {"letters": scheme.letters, "skip_letters": list(scheme.skipped)}
    return GridSpec.model_validate(keys)


def _telling_hexes(
    grid: Grid, rivals: list[tuple[Numbering, Layout]], fitted: Layout, printed: set[Cell]
) -> list[str]:
    """Up to three printed hexes that between them tell the chosen numbering from its rivals."""
    ordered = sorted(printed)
    points = [fitted.center(cell) for cell in ordered[:: len(ordered) // 150 | 1]]
    differing = {}
    for point in points:
        if label := grid.label_at(*point):
            labels = (numbering.label(layout.cell_at(*point)) for numbering, layout in rivals)
            differing[label] = {rival for rival, other in enumerate(labels) if other != label}
    chosen: list[str] = []
    told: set[int] = set()
    while len(chosen) < 3 and any(rest - told for rest in differing.values()):
        chosen.append(max(differing, key=lambda label: len(differing[label] - told)))
        told |= differing[chosen[-1]]
    return chosen
