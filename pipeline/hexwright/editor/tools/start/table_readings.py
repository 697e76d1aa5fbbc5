"""How a table of units is read: which column means what."""

from dataclasses import dataclass
from functools import cached_property

from hexwright.findings import Finding, FindingError, Source
from hexwright.formats.editing import CannotEditError
from hexwright.formats.tables.reading import TableReading
from hexwright.formats.tables.sheet import TableSheet, spell_column
from hexwright.formats.tree import Entries, Node, entries, text
from hexwright.model.rows import UnitRow
from hexwright.model.table_spec import ColumnSpec, TableSpec
from hexwright.resolve.tables.header import fold_heading
from hexwright.resolve.tables.plan import ColumnPlan
from hexwright.resolve.tables.rows import plan_columns, read_rows
from hexwright.resolve.validate import validate


def read_table_spec(written: Node) -> TableSpec:
    """An entry under `units`. Raises CannotEditError if it has a mistake."""
    findings: list[Finding] = []
    if not isinstance(written, Entries):
        written = entries([("file", written)], written.source)
    spec = validate(TableSpec, written, findings, set())
    if spec is None or spec.is_damaged():
        raise CannotEditError(f"{FindingError(findings[0])}; mend that first")
    return spec


def make_table_spec(**keys: str | None) -> TableSpec:
    at = Source("game.yaml")
    return read_table_spec(entries([(key, text(value, at)) for key, value in keys.items() if value], at))


@dataclass
class UnitSheet:
    """A sheet as its entry in game.yaml has it read, even while it lacks the ids that the game needs."""

    sheet: TableSheet
    spec: TableSpec

    def __post_init__(self) -> None:
        if not self.sheet.rows:
            raise CannotEditError(f"{self.sheet.file} is empty")
        header, plan = plan_columns(self.sheet, self.spec, UnitRow, [], shared=False)
        self.has_ids = plan is not None
        if plan is None:
            columns = {"id": ColumnSpec.model_construct(value="id"), **self.spec.columns}
            self.spec = self.spec.model_copy(update={"columns": columns})
            header, plan = plan_columns(self.sheet, self.spec, UnitRow, [], shared=False)
        self.header, self.plan = header, plan or ColumnPlan()

    @cached_property
    def reading(self) -> TableReading | None:
        return read_rows(self.sheet, self.spec, UnitRow, []).reading

    @cached_property
    def headings(self) -> list[str]:
        if self.header is None:
            return [""] * self.sheet.width
        return [" ".join(self.sheet.get_cell(self.header, i).split()) for i in range(self.sheet.width)]

    @property
    def has_unit_for_header(self) -> bool:
        """Whether the row that is taken for the header is like those below it, and heads no known column."""
        if self.header is None or any(self.plan.fields.values()):
            return False
        below = range(self.header + 1, len(self.sheet.rows))
        recurring = 0
        for column, heading in enumerate(self.headings):
            recurring += bool(heading) and any(self.sheet.get_cell(row, column) == heading for row in below)
        return recurring > 1

    def list_fields(self, column: int) -> list[str]:
        """Those of Hexwright's columns that come from this one."""
        return [field for field, columns in self.plan.fields.items() if column in columns]

    def refer_to(self, column: int) -> str:
        """What game.yaml calls a column: its heading, or its letter if that would not tell."""
        heading = self.headings[column]
        if heading and list(map(fold_heading, self.headings)).count(fold_heading(heading)) == 1:
            return heading
        return f"column {spell_column(column)}"

    def list_nations(self) -> list[str]:
        cells = self.reading.list_field_cells("nation") if self.reading else {}
        return list(dict.fromkeys(cells.values()))
