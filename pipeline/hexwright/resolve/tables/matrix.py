"""A sheet that is laid out as its map is, with a cell for each hex, as a table with a row for each."""

from collections.abc import Iterator
from dataclasses import dataclass

from hexwright.board.positions import spell_position
from hexwright.findings import FindingError, Source
from hexwright.findings.checks import Input, check
from hexwright.formats.tables.sheet import CellMark, RowAndColumn, TableSheet, list_filled_columns


@check("wrong-size", "error", Input.MAP, waivable=False)
def wrong_size() -> None:
    """A matrix of hexes, or a Tiled map, does not have the shape of the map's grid.

    Its cells are matched to hexes by their places, so one row too many would move every hex.

    Example:
        == game.yaml
        maps:
          Main:
            grid: {columns: 5, rows: 3, orientation: flat, shifted: even}
            hexes: {file: terrain.csv, matrix: terrain}
        == terrain.csv
        clear,clear,clear,forest,forest
        clear,clear,forest,forest,forest
      - clear,clear,clear,clear,forest,lake
      + clear,clear,clear,forest,lake
    """


@dataclass(frozen=True, eq=False, kw_only=True)
class _UnrolledSheet(TableSheet):
    """Each row stands at the cell of the matrix that it was made from."""

    matrix: TableSheet
    cells: list[RowAndColumn]  # of the matrix, for each row

    def at(self, row: int, column: int | None = None) -> Source:
        at = self.matrix.at(*self.cells[row])
        # The header and the hexes' labels are not written in the file.
        return at if row and column else at._replace(span=None)

    def get_mark(self, row: int, column: int) -> CellMark | None:
        return self.matrix.get_mark(*self.cells[row]) if column else None


def unroll_matrix(sheet: TableSheet, key: str, size: tuple[int, int]) -> TableSheet:
    """A table with the columns `hex` and `key`. Raises FindingError if the matrix does not fit the grid.

    `size` is the grid's columns and rows.
    """
    if not sheet.rows:
        return sheet
    grid_columns, grid_rows = size
    matrix = sheet.crop()
    columns, rows = matrix.width, len(matrix.rows)
    if (columns, rows) == (grid_columns, grid_rows):
        return _tabulate(matrix, key, _name_by_place(matrix, list(range(rows))))
    # One more of each is a row and a column of labels.
    if (columns, rows) == (grid_columns + 1, grid_rows + 1):
        return _tabulate(matrix, key, _name_by_labels(matrix))
    if min(sheet.lines) == 1 and matrix.left + columns <= grid_columns and max(sheet.lines) <= grid_rows:
        # Blank rows and columns are hexes with nothing to say, so every cell keeps its place from A1.
        return _tabulate(sheet, key, _name_by_place(sheet, [line - 1 for line in sheet.lines]))
    is_turned = (rows, columns) == (grid_columns, grid_rows)
    raise FindingError(
        wrong_size(
            "the matrix has {columns} columns and {rows} rows, and the grid {grid_columns} and {grid_rows}",
            matrix.at(0),
            hint="its rows run across the map, from the top" if is_turned else None,
            columns=columns,
            rows=rows,
            grid_columns=grid_columns,
            grid_rows=grid_rows,
        )
    )


def _name_by_place(matrix: TableSheet, map_rows: list[int]) -> dict[RowAndColumn, str]:
    """The hex of each filled cell. `map_rows` has the map's row, from 0, for each row of the matrix."""
    return {
        (row, column): spell_position(str(column), str(map_rows[row]), first=0)
        for row, column in _list_filled_cells(matrix)
    }


def _name_by_labels(matrix: TableSheet) -> dict[RowAndColumn, str]:
    """The hex of each filled cell, where the first row and column are printed numbers, or count from 0."""
    column_labels = matrix.rows[0]
    row_labels = [matrix.get_cell(row, 0) for row in range(len(matrix.rows))]
    first = 0 if column_labels[1] == row_labels[1] == "0" else None
    hexes = {}
    for row, column in _list_filled_cells(matrix):
        if row > 0 and column > 0:
            hexes[row, column] = spell_position(column_labels[column], row_labels[row], first)
    return hexes


def _list_filled_cells(matrix: TableSheet) -> Iterator[RowAndColumn]:
    for row, cells in enumerate(matrix.rows):
        for column in list_filled_columns(cells):
            yield row, column


def _tabulate(matrix: TableSheet, key: str, hexes: dict[RowAndColumn, str]) -> TableSheet:
    """A table with a row for each of these cells of the matrix: its hex, and its text under `key`."""
    rows = [[hex, matrix.get_cell(*cell)] for cell, hex in hexes.items()]
    cells = [(0, 0), *hexes]  # The header stands at the first cell.
    lines = [matrix.lines[row] for row, _ in cells]
    return _UnrolledSheet(
        matrix.file, [["hex", key], *rows], lines, marks=matrix.marks, matrix=matrix, cells=cells
    )
