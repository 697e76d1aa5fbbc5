"""The hexes of one map, by label."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property

from hexwright.board.labels import Numbering
from hexwright.board.lattice import Cell, Layout, Point

_NUMBER = re.compile(r"[0-9]{1,12}([.,][0-9]{1,12})?")
_PARTS = re.compile(r"[0-9]{1,12}|[^\W\d_]+")
_LABEL = re.compile(r"[^\W_]+([-–.,:/_ ]{1,3}[^\W_]+)*")


@dataclass(frozen=True)
class Sheet:
    """A rectangle of hexes with a numbering of its own. Its labels begin with its name."""

    name: str
    numbering: Numbering
    offset: Cell = (0, 0)

    def label(self, cell: Cell) -> str:
        return self.name + self.numbering.label(self._own(cell))

    def numbers(self, cell: Cell) -> tuple[int, int]:
        return self.numbering.numbers(self._own(cell))

    def cells(self) -> list[Cell]:
        return [(column + self.offset[0], row + self.offset[1]) for column, row in self.numbering.cells()]

    def corners(self) -> tuple[Cell, Cell]:
        """The top left and the bottom right."""
        column, row = self.offset
        return self.offset, (column + self.numbering.columns.count - 1, row + self.numbering.rows.count - 1)

    def holds(self, cell: Cell) -> bool:
        column, row = self._own(cell)
        return 0 <= column < self.numbering.columns.count and 0 <= row < self.numbering.rows.count

    def _own(self, cell: Cell) -> Cell:
        return cell[0] - self.offset[0], cell[1] - self.offset[1]


@dataclass(frozen=True, eq=False)
class Grid:
    layout: Layout
    sheets: tuple[Sheet, ...]
    cells: Mapping[str, Cell]
    # Where sheets overlap, a hex goes by its label on the first; these are its other labels.
    synonyms: Mapping[str, str] = field(default_factory=dict)
    # The grid before any hexes were taken out of it.
    whole: "Grid | None" = None

    @classmethod
    def of(cls, layout: Layout, sheets: Iterable[Sheet]) -> "Grid":
        """Every hex of the sheets. Raises ValueError if two would have one label."""
        sheets = tuple(sheets)
        labels: dict[Cell, str] = {}
        spelt: dict[str, str] = {}
        for sheet in sheets:
            for cell in sheet.cells():
                label = sheet.label(cell)
                if label in spelt:
                    raise ValueError(f"two hexes would be labelled {label}")
                spelt[label] = labels.setdefault(cell, label)
        synonyms = {label: first for label, first in spelt.items() if label != first}
        return cls(layout, sheets, {label: cell for cell, label in labels.items()}, synonyms)

    def without(self, missing: Iterable[str]) -> "Grid":
        gone = set(missing)
        if not gone:
            return self
        cells = {label: cell for label, cell in self.cells.items() if label not in gone}
        synonyms = {other: label for other, label in self.synonyms.items() if label not in gone}
        return Grid(self.layout, self.sheets, cells, synonyms, self.whole or self)

    @cached_property
    def labels(self) -> Mapping[Cell, str]:
        return {cell: label for label, cell in self.cells.items()}

    @cached_property
    def neighbors(self) -> Mapping[str, tuple[str, ...]]:
        """Clockwise from the top of the image."""
        from hexwright.board.shapes import adjacencies

        return adjacencies(self.layout.lattice, self.cells)

    def around(self, label: str) -> list[str]:
        """One hex's `neighbors`, for callers that need too few to pay for loading Shapely."""
        return [self.labels[c] for c in self.layout.lattice.around(self.cells[label]) if c in self.labels]

    def center(self, label: str) -> Point:
        return self.layout.center(self.cells[label])

    def label_at(self, x: float, y: float) -> str | None:
        return self.labels.get(self.layout.cell_at(x, y))

    def sheet_of(self, label: str) -> Sheet:
        return next(sheet for sheet in self.sheets if sheet.holds(self.cells[label]))

    def distance(self, a: str, b: str) -> int:
        """In a straight line, across missing hexes too."""
        return self.layout.lattice.distance(self.cells[a], self.cells[b])

    def within(self, labels: Iterable[str], radius: int) -> set[str]:
        """The hexes at most `radius` from any of `labels`, as `distance` counts."""
        lattice = self.layout.lattice
        frontier = {self.cells[label] for label in labels}
        reached = set(frontier)
        columns, rows = ([cell[i] for cell in self.labels] for i in (0, 1))
        # The straight way between two hexes can leave the map, but not by more than a hex's width.
        across, down = range(min(columns) - 1, max(columns) + 2), range(min(rows) - 1, max(rows) + 2)
        while frontier and radius > 0:
            around = {other for cell in frontier for other in lattice.around(cell)}
            frontier = {(c, r) for c, r in around - reached if c in across and r in down}
            reached |= frontier
            radius -= 1
        return {self.labels[cell] for cell in reached if cell in self.labels}

    def border(self, labels: Iterable[str]) -> list[tuple[str, str]]:
        """Each (inside, outside) pair of neighbours. The rim of the map is no border."""
        inside = set(labels)
        return [(a, b) for a in self.in_order(inside) for b in self.neighbors[a] if b not in inside]

    def in_order(self, labels: Iterable[str]) -> list[str]:
        """Column by column, from the top left."""
        return sorted(labels, key=self.cells.__getitem__)

    def find(self, text: str) -> list[str]:
        """The hexes that `text` may mean, once a typist or a spreadsheet has dropped its zeros."""
        if text in self.cells:
            return [text]
        found = {label for key in _spellings(text) for label in self._by_spelling.get(key, ())}
        return [self.synonyms[text]] if text in self.synonyms else self.in_order(found)

    def span(self, text: str) -> list[str] | None:
        """The block between the ends of a range such as 0101-0304, 0101..0304, 33.16-21 or C0101-0304."""
        if self.whole:
            return [label for label in self.whole.span(text) or () if label in self.cells] or None
        for gap in re.finditer(r"\s*(?:\.\.|[-–—]| to )\s*", text[:80]):
            start, end = self.find(text[: gap.start()]), text[gap.end() :]
            if len(start) == 1:
                sheet = self._written_on(start[0], text)
                ends = self._shortened(sheet, start[0], end) or self.find(end) or self.find(sheet.name + end)
                if len(ends) == 1:
                    return self._block(sheet, start[0], ends[0])
        return None

    def _written_on(self, label: str, text: str) -> Sheet:
        """A hex that sheets share has other numbers on each, so it matters which one `text` names."""
        holders = [sheet for sheet in self.sheets if sheet.holds(self.cells[label])]
        return max(holders, key=lambda s: len(s.name) if text.upper().startswith(s.name.upper()) else -1)

    def _shortened(self, sheet: Sheet, start: str, end: str) -> list[str]:
        """The end of a range may give only the last part of its label."""
        column, row = sheet.numbers(self.cells[start])
        numbering = sheet.numbering
        last = numbering.columns.spell(column) if numbering.row_first else numbering.rows.spell(row)
        if end in self.cells or not end.isalnum() or len(end) > max(2, len(last)):
            return []
        stem = sheet.label(self.cells[start]).removesuffix(last)
        return self.find(stem + end.zfill(len(last) if end.isdigit() else 0))

    def _block(self, sheet: Sheet, start: str, end: str) -> list[str]:
        a, b = self.cells[start], self.cells[end]
        one_sheet = sheet.holds(b)

        def numbers(cell: Cell) -> tuple[int, int]:
            return sheet.numbers(cell) if one_sheet else cell

        (left, right), (top, bottom) = (sorted(pair) for pair in zip(numbers(a), numbers(b), strict=True))
        # Diagonal numbering strays from the box between the two cells, by up to half its size.
        slack = self.layout.lattice.distance(a, b) if sheet.numbering.slant else 0
        columns, rows = (range(min(p) - slack, max(p) + slack + 1) for p in zip(a, b, strict=True))
        return [
            self.labels[cell]
            for cell in ((column, row) for column in columns for row in rows)
            if cell in self.labels and left <= numbers(cell)[0] <= right and top <= numbers(cell)[1] <= bottom
        ]

    @cached_property
    def _by_spelling(self) -> Mapping[object, list[str]]:
        index = defaultdict(list)
        for label in (*self.cells, *self.synonyms):
            for key in _spellings(label):
                index[key].append(self.synonyms.get(label, label))
        return index


def _spellings(text: str) -> list[object]:
    """What survives of a label: its value as a number, and its parts without padding, case or separator."""
    if len(text) > 40 or not _LABEL.fullmatch(text):
        return []
    parts = tuple(int(p) if p.isascii() and p.isdigit() else p.upper() for p in _PARTS.findall(text))
    return [parts, Decimal(text.replace(",", "."))] if _NUMBER.fullmatch(text) else [parts]
