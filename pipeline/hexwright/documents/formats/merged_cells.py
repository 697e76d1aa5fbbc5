"""The cells of a table that merges some of them, put into their columns."""

from collections.abc import Sequence
from typing import NamedTuple

from hexwright.documents.lines import clean

# No printed table is wider, and a small file could ask for any width.
_MOST_COLUMNS = 200


class SpanningCell(NamedTuple):
    text: str
    columns: int = 1
    rows: int = 1


class CellSpreader:
    """Takes the rows of one table from the top, and remembers the cells that reach down into later ones."""

    def __init__(self) -> None:
        self._hanging: dict[int, SpanningCell] = {}  # by column, with the rows that each has still to cover

    def spread(self, cells: Sequence[SpanningCell]) -> tuple[str, ...]:
        """The text in each column of the next row. A cell that has the row to itself stands only once."""
        placed = self._hanging
        column = 0
        for cell in cells[:_MOST_COLUMNS]:
            while column in placed:
                column += 1
            end = min(column + max(1, cell.columns), _MOST_COLUMNS)
            placed.update(dict.fromkeys(range(column, end), cell._replace(text=clean(cell.text))))
            column = end
        self._hanging = {
            at: cell._replace(rows=cell.rows - 1) for at, cell in placed.items() if cell.rows > 1
        }
        texts = [placed[at].text if at in placed else "" for at in range(max(placed, default=-1) + 1)]
        if len(cells) == 1 and cells[0].columns >= len(texts):
            return tuple(texts[:1])
        return tuple(texts)
