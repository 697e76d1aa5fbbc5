"""A board of hexes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import product

from hexwright.board.board import Board
from hexwright.board.labels import Numbering
from hexwright.board.lattice import Cell, Lattice, Layout, Point
from hexwright.formats.words import fold_value

_NUMBER = re.compile(r"[0-9]{1,12}([.,][0-9]{1,12})?")
_LABEL_PART = re.compile(r"[0-9]{1,12}|[^\W\d_]+")
_LABEL = re.compile(r"[^\W_]+([-–.,:/_ ]{1,3}[^\W_]+)*")
_RANGE_MARK = re.compile(r"\s*(?:\.\.|[-–—]| to )\s*")
# Longer text is prose, and is not worth trying as a label or a range.
_LONGEST_LABEL = 40
_LONGEST_RANGE = 2 * _LONGEST_LABEL
# No column or row has more digits than this.
_LONGEST_COUNT = 8
# Flooding the map costs about this many looks at a cell, for each of its hexes.
_FLOOD_COST = 9


@dataclass(frozen=True)
class Sheet:
    """A rectangle of hexes with a numbering of its own. Its labels begin with its name."""

    name: str
    numbering: Numbering
    offset: Cell = (0, 0)

    def label(self, cell: Cell) -> str:
        return self.name + self.numbering.label(self._own_cell(cell))

    def numbers(self, cell: Cell) -> tuple[int, int]:
        """The printed column and row."""
        return self.numbering.numbers(self._own_cell(cell))

    def cells(self) -> list[Cell]:
        left, top = self.offset
        return [(left + column, top + row) for column, row in self.numbering.cells()]

    def corners(self) -> tuple[Cell, Cell]:
        """The top left and the bottom right."""
        left, top = self.offset
        return self.offset, (left + self.numbering.columns.count - 1, top + self.numbering.rows.count - 1)

    def lattice_on_map(self) -> Lattice:
        """The lattice of the whole map, if this sheet is to fit it. An odd offset swaps the shifted lines."""
        own = self.numbering.lattice
        lines_before, _ = own.turn(*self.offset)
        return Lattice(own.pointy, (own.shifted + lines_before) % 2)

    def holds(self, cell: Cell) -> bool:
        column, row = self._own_cell(cell)
        return 0 <= column < self.numbering.columns.count and 0 <= row < self.numbering.rows.count

    def _own_cell(self, cell: Cell) -> Cell:
        column, row = cell
        left, top = self.offset
        return column - left, row - top


@dataclass(frozen=True, eq=False)
class Grid(Board):
    """Hexes on one or more sheets."""

    layout: Layout
    sheets: tuple[Sheet, ...]
    cells: Mapping[str, Cell]
    # Where sheets overlap, a hex goes by its label on the first; these are its other labels.
    synonyms: Mapping[str, str] = field(default_factory=dict)
    # The grid before any hexes were taken out of it.
    whole: "Grid | None" = None

    @classmethod
    def of(cls, layout: Layout, sheets: Iterable[Sheet]) -> "Grid":
        """A grid with every hex of the sheets. Raises ValueError if two would have one label."""
        sheets = tuple(sheets)
        label_of_cell: dict[Cell, str] = {}
        main_label: dict[str, str] = {}
        for sheet in sheets:
            for cell in sheet.cells():
                label = sheet.label(cell)
                if label in main_label:
                    raise ValueError(f"two hexes would be labelled {label}")
                main_label[label] = label_of_cell.setdefault(cell, label)
        cells = {label: cell for cell, label in label_of_cell.items()}
        synonyms = {label: main for label, main in main_label.items() if label != main}
        return cls(layout, sheets, cells, synonyms)

    def without(self, missing: Iterable[str]) -> "Grid":
        gone = set(missing)
        if not gone:
            return self
        cells = {label: cell for label, cell in self.cells.items() if label not in gone}
        synonyms = {other: label for other, label in self.synonyms.items() if label not in gone}
        return Grid(self.layout, self.sheets, cells, synonyms, self.whole or self)

    def __iter__(self) -> Iterator[str]:
        return iter(self.cells)

    def __contains__(self, label: object) -> bool:
        return label in self.cells

    @cached_property
    def labels(self) -> Mapping[Cell, str]:
        return {cell: label for label, cell in self.cells.items()}

    @cached_property
    def neighbors(self) -> Mapping[str, Sequence[str]]:
        """Each hex's neighbours, clockwise from the top of the image."""
        from hexwright.board.shapes import adjacencies

        return adjacencies(self.layout.lattice, self.cells)

    @cached_property
    def sheet_labels(self) -> Mapping[str, Sequence[str]]:
        by_sheet = {}
        for sheet in self.sheets:
            if sheet.name:
                by_sheet[sheet.name] = [label for label, cell in self.cells.items() if sheet.holds(cell)]
        return by_sheet

    @property
    def size(self) -> tuple[int, int]:
        """The columns and rows of all the sheets together."""
        far_corners = [bottom_right for _, bottom_right in map(Sheet.corners, self.sheets)]
        return max(column for column, _ in far_corners) + 1, max(row for _, row in far_corners) + 1

    def around(self, label: str) -> list[str]:
        """One hex's `neighbors`, for callers that need too few to pay for loading Shapely."""
        cells = self.layout.lattice.around(self.cells[label])
        return [self.labels[cell] for cell in cells if cell in self.labels]

    def center(self, label: str) -> Point:
        if label not in self._centers:
            self._centers[label] = self.layout.center(self.cells[label])
        return self._centers[label]

    @cached_property
    def _centers(self) -> dict[str, Point]:
        """Those that have been asked for. A build asks for each many times."""
        return {}

    def label_at(self, x: float, y: float) -> str | None:
        return self.labels.get(self.layout.cell_at(x, y))

    def sheet_of(self, label: str) -> Sheet:
        return next(sheet for sheet in self.sheets if sheet.holds(self.cells[label]))

    def distance(self, a: str, b: str) -> int:
        """The hexes from one to the other in a straight line, across missing hexes too."""
        return self.layout.lattice.distance(self.cells[a], self.cells[b])

    def within(self, labels: Iterable[str], radius: int) -> set[str]:
        centers = {self.cells[label] for label in labels}
        cells_in_boxes = len(centers) * (2 * radius + 1) ** 2
        if cells_in_boxes < _FLOOD_COST * len(self.cells):
            reached = self._search_round_each(centers, radius)
        else:
            reached = self._flood(centers, radius)
        return {self.labels[cell] for cell in reached if cell in self.labels}

    def _search_round_each(self, centers: set[Cell], radius: int) -> set[Cell]:
        """The cells within `radius` of a centre, found round each in turn. Some may be off the board."""
        reached = set()
        for column, row in centers:
            for across, down in _list_offsets(self.layout.lattice, (column % 2, row % 2), radius):
                reached.add((column + across, row + down))
        return reached

    def _flood(self, centers: set[Cell], radius: int) -> set[Cell]:
        """The cells within `radius` of a centre, found ring by ring. Some may be off the board."""
        # The straight way between two hexes can leave the map by a hex's width, so the search may go one
        # column or row beyond it on each side.
        all_columns, all_rows = zip(*self.labels, strict=True)
        columns = range(min(all_columns) - 1, max(all_columns) + 2)
        rows = range(min(all_rows) - 1, max(all_rows) + 2)
        reached, frontier = set(centers), centers
        while frontier and radius > 0:
            touching = set()
            for cell in frontier:
                touching.update(self.layout.lattice.around(cell))
            frontier = {
                (column, row) for column, row in touching - reached if column in columns and row in rows
            }
            reached |= frontier
            radius -= 1
        return reached

    def in_order(self, labels: Iterable[str]) -> list[str]:
        """The labels column by column, from the top left."""
        return sorted(labels, key=self.cells.__getitem__)

    def find(self, text: str) -> list[str]:
        if text in self.cells:
            return [text]
        if text in self.synonyms:
            return [self.synonyms[text]]
        found: set[str] = set()
        for spelling in _loose_spellings(text):
            found.update(self._by_spelling.get(spelling, ()))
        return self.in_order(found)

    def is_left_out(self, text: str) -> bool:
        return self.whole is not None and bool(self.whole.find(text))

    def label_ranges(self) -> list[str]:
        return [" to ".join(map(sheet.label, sheet.corners())) for sheet in self.sheets]

    def at_position(self, column: str, row: str, first: int | None) -> list[str]:
        if first is None:
            return self._by_printed_numbers.get((column, row), [])
        if not all(part.isdecimal() and len(part) <= _LONGEST_COUNT for part in (column, row)):
            return []
        label = self.labels.get((int(column) - first, int(row) - first))
        return [label] if label else []

    def span(self, text: str) -> list[str] | None:
        """The block between the ends of a range such as 0101-0304, 0101..0304, 33.16-21 or C0101-0304."""
        if self.whole:
            # A corner of the block may be a missing hex.
            return [label for label in self.whole.span(text) or () if label in self.cells] or None
        # Labels may hold dashes themselves, so each mark is tried as the middle.
        for mark in _RANGE_MARK.finditer(text[:_LONGEST_RANGE]):
            match self.find(text[: mark.start()]):
                case [start]:
                    sheet = self._sheet_named_in(text, start)
                    if end := self._range_end(sheet, start, text[mark.end() :]):
                        return self._block(sheet, start, end)
        return None

    def _sheet_named_in(self, text: str, label: str) -> Sheet:
        """The sheet of `label` whose name `text` begins with. A shared hex has other numbers on each."""
        holders = [sheet for sheet in self.sheets if sheet.holds(self.cells[label])]
        named = [sheet for sheet in holders if text.upper().startswith(sheet.name.upper())]
        return max(named, key=lambda sheet: len(sheet.name), default=self.sheet_of(label))

    def _range_end(self, sheet: Sheet, start: str, written: str) -> str | None:
        """The hex on which a range ends, if `written` fits only one."""
        found = self._find_shortened(sheet, start, written)
        found = found or self.find(written) or self.find(sheet.name + written)
        return found[0] if len(found) == 1 else None

    def _find_shortened(self, sheet: Sheet, start: str, end: str) -> list[str]:
        """The hexes that `end` means, if it gives only the last part of a label: the 21 of 33.16-21."""
        column, row = sheet.numbers(self.cells[start])
        numbering = sheet.numbering
        last_part = numbering.columns.spell(column) if numbering.row_first else numbering.rows.spell(row)
        if end in self.cells or not end.isalnum() or len(end) > max(2, len(last_part)):
            return []
        if end.isdigit():
            end = end.zfill(len(last_part))
        return self.find(sheet.label(self.cells[start]).removesuffix(last_part) + end)

    def _block(self, sheet: Sheet, start: str, end: str) -> list[str]:
        """The hexes whose columns and rows lie between those of two corners."""
        start_cell, end_cell = self.cells[start], self.cells[end]
        is_on_one_sheet = sheet.holds(end_cell)

        def numbers(cell: Cell) -> tuple[int, int]:
            return sheet.numbers(cell) if is_on_one_sheet else cell

        columns, rows = _ranges_between(numbers(start_cell), numbers(end_cell))
        # Diagonal numbering strays from the box between the two cells, by up to half its size.
        margin = self.distance(start, end) if sheet.numbering.slant else 0
        block = []
        near_columns, near_rows = _ranges_between(start_cell, end_cell, margin)
        for cell in product(near_columns, near_rows):
            if cell in self.labels:
                column, row = numbers(cell)
                if column in columns and row in rows:
                    block.append(self.labels[cell])
        return block

    @cached_property
    def _by_spelling(self) -> Mapping[object, list[str]]:
        index = defaultdict(list)
        for label in (*self.cells, *self.synonyms):
            for spelling in _loose_spellings(label):
                index[spelling].append(self.synonyms.get(label, label))
        return index

    @cached_property
    def _by_printed_numbers(self) -> Mapping[tuple[str, str], list[str]]:
        index = defaultdict(list)
        for label, cell in self.cells.items():
            sheet = self.sheet_of(label)
            column, row = sheet.numbers(cell)
            printed_column = fold_value(sheet.numbering.columns.spell(column))
            printed_row = fold_value(sheet.numbering.rows.spell(row))
            index[printed_column, printed_row].append(label)
        return index


def _ranges_between(a: tuple[int, int], b: tuple[int, int], margin: int = 0) -> list[range]:
    """The columns, and then the rows, from one corner to the other."""
    return [range(min(ends) - margin, max(ends) + margin + 1) for ends in zip(a, b, strict=True)]


@lru_cache(maxsize=8)
def _list_offsets(lattice: Lattice, center: Cell, radius: int) -> list[tuple[int, int]]:
    """The ways to the cells within `radius`. They are the same from every second column and row."""
    column, row = center
    square = product(range(-radius, radius + 1), repeat=2)
    return [(x, y) for x, y in square if lattice.distance(center, (column + x, row + y)) <= radius]


def _loose_spellings(text: str) -> list[object]:
    """What survives of a label: its parts without padding, case or separator, and its value as a number."""
    if len(text) > _LONGEST_LABEL or not _LABEL.fullmatch(text):
        return []
    parts = tuple(map(_loose_part, _LABEL_PART.findall(text)))
    if _NUMBER.fullmatch(text):
        return [parts, Decimal(text.replace(",", "."))]
    return [parts]


def _loose_part(part: str) -> int | str:
    return int(part) if part.isascii() and part.isdigit() else part.upper()
