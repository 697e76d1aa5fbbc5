"""What an OpenDocument sheet hides or strikes through."""

from bisect import bisect_right
from collections.abc import Iterable

from hexwright.formats.xml import Element
from hexwright.limits import NESTING

TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"


def read_count(element: Element, what: str) -> int:
    """How often an element repeats, or how far it spans: its attribute `number-<what>`, and at least 1."""
    return max(1, int(element.get(f"{TABLE}number-{what}", "1")))


def is_hidden(row_or_column: Element) -> bool:
    return row_or_column.get(f"{TABLE}visibility", "visible") != "visible"


def find_struck_styles(roots: Iterable[Element]) -> set[str | None]:
    """The names of the styles that strike text through, themselves or by a style that they are based on."""
    lines: dict[str | None, str] = {}
    parents: dict[str | None, str | None] = {}
    for root in roots:
        for style in root.iter(f"{_STYLE}style"):
            name = style.get(f"{_STYLE}name", "")
            parents[name] = style.get(f"{_STYLE}parent-style-name")
            for part in style:
                # For a part of a cell, LibreOffice may state only the line's type.
                line = part.get(f"{_STYLE}text-line-through-style")
                if line := line or part.get(f"{_STYLE}text-line-through-type"):
                    lines[name] = line
    struck: set[str | None] = set()
    for start in parents:
        deciding = start
        for _level in range(NESTING.most):
            if deciding not in lines:
                deciding = parents.get(deciding)
        if lines.get(deciding, "none") != "none":
            struck.add(start)
    return struck


class OdsLook:
    """Tells how the columns and the cells of one sheet look."""

    def __init__(self, table: Element, struck_styles: set[str | None]) -> None:
        self._struck_styles = struck_styles
        self._columns = list(table.iter(f"{TABLE}table-column"))
        self._ends = []
        end = 0
        for column in self._columns:
            end += read_count(column, "columns-repeated")
            self._ends.append(end)

    def hides_column(self, index: int) -> bool:
        column = self._get_column(index)
        return column is not None and is_hidden(column)

    def strikes(self, cell: Element, row: Element, column_index: int) -> bool:
        """Whether any of a cell's text is struck through. With no style, it has its row's or its column's."""
        if not self._struck_styles:
            return False
        style = cell.get(f"{TABLE}style-name")
        for line in (row, self._get_column(column_index)):
            if style is None and line is not None:
                style = line.get(f"{TABLE}default-cell-style-name")
        parts = cell.iterfind(f"{TEXT}p//{TEXT}span")
        return not self._struck_styles.isdisjoint([style, *(part.get(f"{TEXT}style-name") for part in parts)])

    def _get_column(self, index: int) -> Element | None:
        place = bisect_right(self._ends, index)
        return self._columns[place] if place < len(self._columns) else None
