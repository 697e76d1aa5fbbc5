"""A printed table with what is known of how to read it: the maker's `columns`, and guesses for the rest."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from hexwright.findings import Finding
from hexwright.findings.checks import Input, check
from hexwright.formats.tables.footnotes import drop_marks, drop_raised_marks
from hexwright.formats.tables.sheet import TableSheet, count_filled, spell_column
from hexwright.formats.words import fold_value
from hexwright.formats.yaml_writer import Plain, write_inline
from hexwright.model.rows import Row
from hexwright.model.table_spec import ColumnSpec, TableSpec
from hexwright.resolve.tables.columns import ColumnPlanner
from hexwright.resolve.tables.header import fold_heading


@check("unread-cell", "error", Input.FILE)
def unread_cell() -> None:
    """A cell of a table in a rule document is not understood.

    Leave the document as it is, and say what the cell means under `values`. An effect on combat that is not
    understood is a warning.

    Example:
        == rules.md
        # Terrain Chart
        | Terrain | MP cost |
        |---|---|
        | Clear | 1 |
        | Forest | All |
        == game.yaml
        terrain:
          file: rules.md
          sheet: Terrain Chart
      +   columns: {move: {from: MP cost, values: {All: 4}}}
    """


# The column that is made of the rows which head groups of other rows.
GROUP_COLUMN = "heading"
_DITTO = ('"', "”", "“", "〃", "″", "''", "ditto", "do.")
# In a narrower table, a row with one cell may well be data.
_FEWEST_COLUMNS_OF_A_BANNER = 3


class PrintedMapping:
    """Gathers recipes for the columns of one table, and gives the spec that has them all."""

    def __init__(self, sheet: TableSheet, spec: TableSpec, model: type[Row], findings: list[Finding]) -> None:
        self.sheet = self._printed = sheet
        self.findings = findings
        self._spec = spec
        self._recipes = dict(spec.columns)
        self._model = model
        self._header = header = _find_header_row(sheet, spec)
        # What is wrong with the maker's mapping is reported when the table is read.
        plan = ColumnPlanner(sheet, header, spec, model, []).make_stated_plan()
        planned = plan.properties | plan.fields
        self._stated = {name: planned.get(self._find_key(name), []) for name in spec.columns}
        self._filters = plan.filters
        kept = set(map(fold_heading, spec.properties))
        self._taken = {column for columns in self._stated.values() for column in columns}
        self._taken.update(
            place for place, heading in enumerate(self.headings) if fold_heading(heading) in kept
        )

    @property
    def headings(self) -> list[str]:
        return [] if self._header is None else self.sheet.rows[self._header]

    @property
    def spec(self) -> TableSpec:
        header = self.sheet.lines[0] if self._spec.header is True else self._spec.header
        return self._spec.model_copy(update={"columns": self._recipes, "header": header})

    def describe_column(self, column: int) -> str:
        """A column's heading with any that stands over it, in lower case and with single spaces."""
        groups = self.sheet.printed.groups if self.sheet.printed else ()
        group = groups[column] if column < len(groups) else ""
        heading = self.headings[column].removeprefix(group)
        return " ".join(re.findall(r"[\w#]+", f"{group} {heading}".lower()))

    def list_free(self, pattern: str = ".*") -> list[int]:
        """The columns that nothing reads yet, and whose headings the pattern fits."""
        free = [column for column in range(len(self.headings)) if column not in self._taken]
        return [column for column in free if re.fullmatch(pattern, self.describe_column(column))]

    def list_sources(self, name: str) -> list[int] | None:
        """The columns that a field or a property is read from, or None if that is not settled."""
        return next((columns for key, columns in self._stated.items() if self._find_key(key) == name), None)

    def list_names(self) -> list[str]:
        return list(map(self._find_key, self._stated))

    def take(self, name: str, columns: Sequence[int], join: str | None = None) -> bool:
        """Read a field or a property from these columns, unless it is settled. Return whether it now is."""
        if columns and self.list_sources(name) is None:
            self._stated[name] = list(columns)
            self._taken.update(columns)
            headings = tuple(map(self._name_column, columns))
            self._recipes[name] = ColumnSpec.model_construct(
                origin=self._spec.origin, from_=headings, join=join
            )
        return self.list_sources(name) is not None

    def guess(self, name: str, *patterns: str) -> bool:
        """Take a free column that fits one of the patterns, tried in order. Return whether it is settled."""
        return any(self.take(name, self.list_free(pattern)[:1]) for pattern in patterns)

    def list_rows(self) -> list[int]:
        """The rows under the header that `only` and `skip` let through."""
        rows = list(range(0 if self._header is None else self._header + 1, len(self.sheet.rows)))
        for column, values, keeps, _ in self._filters:
            keys = set(map(fold_value, values))
            rows = [row for row in rows if (fold_value(self.sheet.get_cell(row, column)) in keys) == keeps]
        return rows

    def list_cells(self, column: int) -> list[str]:
        return [cell for row in self.list_rows() if (cell := self.sheet.get_cell(row, column))]

    def list_printed(self, column: int) -> list[str]:
        """All the cells of a column, with those of rows that are not read."""
        return [self._printed.get_cell(row, column) for row in range(len(self._printed.rows))]

    def list_cells_of(self, name: str) -> list[str]:
        """The cells of all the columns that a field is read from."""
        return [cell for column in self.list_sources(name) or () for cell in self.list_cells(column)]

    def read_cell(self, name: str, row: int) -> str:
        """A row's cell as it is read, for a field with one column. Any other field gives nothing."""
        match self.list_sources(name):
            case [column]:
                cell = self.sheet.get_cell(row, column)
                values = self._recipes[self._find_recipe(name)].values
                return next((new for old, new in values.items() if fold_value(old) == fold_value(cell)), cell)
        return ""

    def translate(self, name: str, read: Callable[[str], str], keeps_marks: bool = False) -> None:
        """Read each cell of a column without its footnote, as the maker's `values` and then `read` say.

        A cell for which `read` raises UnreadCell is reported, and then read as empty."""
        sources = self.list_sources(name) or []
        if len(sources) != 1:
            return
        key = self._find_recipe(name)
        stated = {fold_value(old): new for old, new in self._recipes[key].values.items()}
        values: dict[str, str] = {}
        for row in self.list_rows():
            cell = self.sheet.get_cell(row, sources[0])
            if cell in values or not cell:
                continue
            bare = cell if keeps_marks else drop_marks(cell)
            try:
                values[cell] = read(stated.get(fold_value(cell), stated.get(fold_value(bare), bare)))
            except UnreadCell as unread:
                values[cell] = ""
                self._report(name, row, sources[0], unread)
        changed = {old: new for old, new in values.items() if new != old or fold_value(old) in stated}
        recipe = self._recipes[key]
        self._recipes[key] = recipe.model_copy(update={"values": recipe.values | changed})

    def doubt(self, name: str, judge: Callable[[str], "UnreadCell | None"]) -> None:
        """Report each cell that `judge` finds fault with, unless the maker's `values` say what it means."""
        if self.list_sources(name) is None:
            return
        stated = set(map(fold_value, self._recipes[self._find_recipe(name)].values))
        for column in self.list_sources(name) or ():
            rows_by_cell = {self.sheet.get_cell(row, column): row for row in reversed(self.list_rows())}
            for cell, row in rows_by_cell.items():
                is_stated = fold_value(cell) in stated or fold_value(drop_marks(cell)) in stated
                if cell and not is_stated and (unread := judge(cell)):
                    self._report(name, row, column, unread)

    def forget(self, name: str) -> None:
        del self._recipes[name], self._stated[name]

    def copy_recipe(self, name: str, new_name: str) -> None:
        """Read a second field from a field's column, with the maker's `values`, unless it is settled."""
        if self.list_sources(new_name) is None:
            self._stated[new_name] = self.list_sources(name) or []
            recipe = self._recipes[self._find_recipe(name)]
            self._recipes[new_name] = recipe.model_copy(update={"from_": recipe.list_headings(name)})

    def make_ids(self, names: Iterable[str]) -> None:
        self._spec = self._spec.model_copy(update={"make_ids": self._spec.make_ids or tuple(names)})

    def drop_rows(self, rows: Iterable[int]) -> None:
        self.sheet = self.sheet.select_rows(sorted(set(range(len(self.sheet.rows))).difference(rows)))

    def clear_columns(self, columns: Sequence[int]) -> None:
        """Empty the cells of columns that are not to be read, unless rows are chosen by them."""
        cleared = set(columns).difference(one.column for one in self._filters)
        rows = [
            ["" if place in cleared else cell for place, cell in enumerate(row)] for row in self.sheet.rows
        ]
        self.sheet = replace(self.sheet, rows=rows)

    def _report(self, name: str, row: int, column: int, unread: "UnreadCell") -> None:
        cell = self.sheet.get_cell(row, column)
        recipe: Plain = {name: {"from": self._name_column(column), "values": {cell: unread.example}}}
        self.findings.append(
            unread_cell(
                "'{cell}' is not understood as {meaning}",
                self.sheet.at(row, column),
                hint=f"say what it means, as in `columns: {write_inline(recipe)}`, or `skip` its row",
                severity="warning" if unread.is_minor else None,
                cell=cell,
                meaning=unread.meaning,
            )
        )

    def _name_column(self, column: int) -> str:
        heading = self.headings[column] if self.headings else ""
        is_alone = list(map(fold_heading, self.headings)).count(fold_heading(heading)) == 1
        return heading if heading and is_alone else f"column {spell_column(column)}"

    def _find_key(self, name: str) -> str:
        key = self._model.synonyms.get(fold_heading(name), fold_heading(name))
        return key if key in self._model.list_columns() else name

    def _find_recipe(self, name: str) -> str:
        return next(key for key in self._recipes if self._find_key(key) == name)


def _find_header_row(sheet: TableSheet, spec: TableSpec) -> int | None:
    if isinstance(spec.header, bool):
        return 0 if spec.header else None
    return sheet.lines.index(spec.header) if spec.header in sheet.lines else 0


class UnreadCell(Exception):
    """What a cell should have been, and an example of one."""

    def __init__(self, meaning: str, example: str, is_minor: bool = False) -> None:
        self.meaning = meaning
        self.example = example
        self.is_minor = is_minor


def tidy_rows(sheet: TableSheet, is_group: Callable[[str], bool] = lambda text: False) -> TableSheet:
    """The table with no raised marks and no dittos, and with the headings of its groups as a last column.

    A row of one cell heads a group if the table is wide, or if `is_group` says so."""
    header, *body = [list(map(drop_raised_marks, row)) for row in sheet.rows]
    kept, rows, groups = [0], [list(map(drop_marks, header))], [GROUP_COLUMN]
    group = ""
    for place, row in enumerate(body, 1):
        is_alone = count_filled(row) == 1 and bool(row[0])
        if is_alone and (len(row) >= _FEWEST_COLUMNS_OF_A_BANNER or is_group(row[0])):
            group = drop_marks(row[0]).removesuffix(":")
            continue
        if any(row):
            kept.append(place)
            rows.append(
                [above if cell in _DITTO else cell for above, cell in zip(rows[-1], row, strict=True)]
            )
            groups.append(group)
    if any(groups[1:]):
        rows = [[*row, group] for row, group in zip(rows, groups, strict=True)]
    return replace(sheet.select_rows(kept), rows=rows)
