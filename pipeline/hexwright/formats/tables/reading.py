"""A record of what was read from a table, and how."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from hexwright.findings import Source
from hexwright.formats.tables.sheet import TableSheet


class ReadColumn(NamedTuple):
    """A field or a property, with the columns of the sheet that gave it."""

    name: str
    columns: Sequence[int]  # none if it is the same for every row, or is made from other fields
    texts: Sequence[str | None]  # one for each row that was read
    is_stated: bool  # game.yaml maps it, or lists it under `properties`


@dataclass(frozen=True, eq=False)
class TableReading:
    """One use of a file. A printed list has no sheet, and its `rows` are the line of each unit."""

    file: str
    contents: str  # what its rows are, such as "units"
    rows: Sequence[int]
    sheet: TableSheet | None = None
    header: int | None = None
    fields: Mapping[str, ReadColumn] = field(default_factory=dict)
    properties: Mapping[str, ReadColumn] = field(default_factory=dict)
    group_headings: frozenset[int] = frozenset()  # those of `rows` that proved to be no data

    def list_cells(self, column: ReadColumn) -> dict[int, str]:
        """The cells of a column that hold something, by row."""
        cells = zip(self.rows, column.texts, strict=True)
        return {row: text for row, text in cells if text and row not in self.group_headings}

    def list_field_cells(self, name: str) -> dict[int, str]:
        """The same for a field, which has none if the table lacks it."""
        return self.list_cells(self.fields[name]) if name in self.fields else {}

    def count_rows(self) -> int:
        return len(self.rows) - len(self.group_headings)

    def has_field(self, name: str) -> bool:
        """Whether any row gives this field."""
        return name in self.fields and any(self.fields[name].texts)

    def locate(self, row: int | None, column: ReadColumn) -> Source:
        """Where a column's cell stands in a row, or the file if there is no such cell."""
        if self.sheet is None or row is None or not column.columns:
            return Source(self.file)
        return self.sheet.at(row, min(column.columns))
