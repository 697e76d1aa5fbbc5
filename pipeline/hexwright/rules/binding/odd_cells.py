"""The cells that keep a column from being one of numbers, or of yes and no."""

from collections.abc import Callable, Collection, Iterable

from hexwright.formats.tables.reading import TableReading
from hexwright.rules.identifiers import fold_identifier
from hexwright.rules.value_types import TRUTH_WORDS, OddCell
from hexwright.rules.values import read_number

_MOST_NAMED = 5
_USUAL_CELLS: dict[str, Callable[[str], bool]] = {
    "a number": lambda text: read_number(text) is not None,
    "yes or no": lambda text: fold_identifier(text) in TRUTH_WORDS,
}


def find_odd_cells(
    tables: Iterable[TableReading], headings: Collection[str], cells: Collection[str]
) -> tuple[OddCell, ...]:
    """The first of each odd value in a column of words, if a fair part of its `cells` are not words."""
    for usual, is_usual in _USUAL_CELLS.items():
        odd = {text for text in set(cells) if not is_usual(text)}
        if sum(text in odd for text in cells) <= len(cells) * 2 / 3:
            return _locate_cells(tables, headings, odd, usual)
    return ()


def _locate_cells(
    tables: Iterable[TableReading], headings: Collection[str], texts: set[str], usual: str
) -> tuple[OddCell, ...]:
    found: dict[str, OddCell] = {}
    for table in tables:
        for column in filter(None, map(table.properties.get, headings)):
            for row, text in table.list_cells(column).items():
                if text in texts and text not in found and len(found) < _MOST_NAMED:
                    found[text] = OddCell(text, column.name, usual, table.locate(row, column))
    return tuple(found.values())
