"""One entry under a key such as `hexes`: a file whose cells are known by Hexwright's column names."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from hexwright.findings.diagnostics import KeyPath
from hexwright.formats.editing import CannotEditError
from hexwright.formats.editing.table_file import EditableTable
from hexwright.formats.editing.text_file import EditableText
from hexwright.formats.words import fold_value
from hexwright.model.rows import Row
from hexwright.resolve.tables.plan import ColumnPlan


class SourceKey(NamedTuple):
    """Where game.yaml names a table's file, and the kind of its rows."""

    path: KeyPath  # ends with its place in the list of files
    model: type[Row]


class ReadOnlyError(CannotEditError):
    """A source cannot be written without loss. A CSV copy could take its place."""

    def __init__(self, file: str, reason: str, key: SourceKey) -> None:
        super().__init__(f"{file} is read-only here, since {reason}")
        self.file = file
        self.key = key


@dataclass
class OpenCsv:
    """A CSV file while it is changed. Several keys of game.yaml may share it."""

    text: EditableText
    table: EditableTable
    added_columns: dict[str, int] = field(default_factory=dict)

    def encode(self) -> bytes:
        return self.text.encode(self.table.render())


@dataclass(eq=False)
class TableSource:
    """`csv` is None if the file is read-only, and `reason` then says why."""

    file: str
    key: SourceKey
    plan: ColumnPlan = field(default_factory=ColumnPlan)
    csv: OpenCsv | None = None
    reason: str = ""
    last_line: int = 1  # of its last row, below which new ones go
    # The line of each row, and its cells by column name. None if they cannot be told from the file alone.
    cells: list[tuple[int, dict[str, str]]] | None = None

    def require_writable(self) -> OpenCsv:
        if self.csv is None:
            raise ReadOnlyError(self.file, self.reason, self.key)
        return self.csv

    def accepts(self, cells: Mapping[str, str]) -> bool:
        """Whether a row with these cells would be read as it is, despite any constants and filters."""
        for name, value in cells.items():
            recipe, folded = self.plan.recipes.get(name), fold_value(value)
            if recipe and recipe.value is not None and folded != fold_value(recipe.value):
                return False
            for row_filter in self.plan.filters:
                is_listed = folded in map(fold_value, row_filter.values)
                if row_filter.column in self._list_columns(name) and is_listed != row_filter.keeps:
                    return False
        return True

    def set_cell(self, line: int, name: str, value: str) -> None:
        table = self.require_writable().table
        for column, written in self._spell_change(name, value).items():
            table.set_cell(line, column, written)

    def copy_row(self, line: int, changes: Mapping[str, str]) -> None:
        table = self.require_writable().table
        written: dict[int, str] = {}
        for name, value in changes.items():
            written |= self._spell_change(name, value)
        table.copy_row(line, written)

    def add_row(self, cells: Mapping[str, str]) -> None:
        table = self.require_writable().table
        written = {each.column: each.values[0] for each in self.plan.filters if each.keeps and each.values}
        for name, value in cells.items():
            if value:
                written |= self._spell(name, value)
        width = max(written, default=0) + 1
        table.add_row([written.get(column, "") for column in range(width)], self.last_line)

    def _list_columns(self, name: str) -> Sequence[int]:
        return self.plan.fields.get(name) or self.plan.properties.get(name) or ()

    def _spell_change(self, name: str, value: str) -> dict[int, str]:
        if not self.accepts({name: value}):
            raise ReadOnlyError(self.file, f"game.yaml says which {name} its rows have", self.key)
        return self._spell(name, value)

    def _spell(self, name: str, value: str) -> dict[int, str]:
        """What to write in which columns, so that `name` is read as `value`."""
        recipe, columns = self.plan.recipes.get(name), self._list_columns(name)
        if recipe and recipe.value is not None:
            return {}
        if not columns:
            return self._spell_in_new_column(name, value)
        if recipe is None:
            # The first of these columns that holds anything is read.
            first, *others = columns
            return {first: value} | dict.fromkeys(others, "")
        if len(columns) > 1:
            raise ReadOnlyError(self.file, f"its {name} is put together from several columns", self.key)
        (column,) = columns
        for written, meant in recipe.values.items():
            if fold_value(meant) == fold_value(value):
                return {column: written}
        if fold_value(value) in map(fold_value, recipe.values):
            raise ReadOnlyError(self.file, f"game.yaml reads its {name} '{value}' as another", self.key)
        return {column: value}

    def _spell_in_new_column(self, name: str, value: str) -> dict[int, str]:
        csv = self.require_writable()
        if value and name not in csv.added_columns:
            csv.added_columns[name] = csv.table.add_column(name)
        return {csv.added_columns[name]: value} if name in csv.added_columns else {}
