"""A sheet that is laid out as its map is, with a cell for each hex, as a table with a row for each."""

from dataclasses import dataclass, field

from hexwright.findings import FindingError, Source
from hexwright.findings.checks import Input, check
from hexwright.formats.tables.sheet import CellMark, RowAndColumn, Sheet
from hexwright.model.values import position_text


@check("wrong-size", "error", Input.FILE, waivable=False)
def wrong_size() -> None:
    """A matrix of hexes, or a Tiled map, does not have the shape of the map's grid.

    Its cells are matched to hexes by their places, so one row too many would move every hex.
    """


@dataclass(frozen=True, eq=False)
class _Unrolled(Sheet):
    matrix: Sheet | None = None
    cells: list[RowAndColumn] = field(default_factory=list)  # of the matrix, for each row

    def at(self, row: int, column: int | None = None) -> Source:
        return self.matrix.at(*self.cells[row]) if self.matrix else super().at(row)

    def get_mark(self, row: int, column: int) -> CellMark | None:
        return self.matrix.get_mark(*self.cells[row]) if self.matrix and column else None


def unrolled(sheet: Sheet, key: str, size: tuple[int, int]) -> Sheet:
    """With the columns hex and `key`. `size` is the grid's columns and rows."""
    if not sheet.rows:
        return sheet
    box = sheet.crop()
    shape = len(box.rows[0]), len(box.rows)
    if shape == size:
        places = list(range(shape[1]))
    elif shape == (size[0] + 1, size[1] + 1):
        return _labelled(box, key)
    elif sheet.lines[0] == 1 and box.left + shape[0] <= size[0] and sheet.lines[-1] <= size[1]:
        # Blank rows and columns are hexes with nothing to say, so every cell keeps its place from A1.
        box, places = sheet, [line - 1 for line in sheet.lines]
    else:
        message = (
            f"the matrix has {shape[0]} columns and {shape[1]} rows, and the grid {size[0]} and {size[1]}"
        )
        hint = "its rows run across the map, from the top" if shape == size[::-1] else None
        raise FindingError(wrong_size(message, box.at(0), hint=hint))
    cells = [(r, c) for r, row in enumerate(box.rows) for c, cell in enumerate(row) if cell]
    return _table(box, key, cells, [position_text(str(c), str(places[r]), 0) for r, c in cells])


def _labelled(box: Sheet, key: str) -> Sheet:
    """The first row and column hold the printed numbers, or count from 0."""
    top, first = box.rows[0], 0 if box.rows[0][1] == box.rows[1][0] == "0" else None
    cells = [(r, c) for r, row in enumerate(box.rows) for c, cell in enumerate(row) if cell and r and c]
    return _table(box, key, cells, [position_text(top[c], box.rows[r][0], first) for r, c in cells])


def _table(box: Sheet, key: str, cells: list[RowAndColumn], hexes: list[str]) -> Sheet:
    rows = [["hex", key], *([hex, box.rows[r][c]] for hex, (r, c) in zip(hexes, cells, strict=True))]
    cells = [(0, 0), *cells]
    return _Unrolled(
        box.file, rows, [box.lines[r] for r, _ in cells], marks=box.marks, matrix=box, cells=cells
    )
