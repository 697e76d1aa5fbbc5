"""A sheet's cells into validated rows."""

from collections.abc import Mapping
from typing import Generic, NamedTuple

from hexwright.findings import Finding, Source
from hexwright.formats.tables.reading import TableReading
from hexwright.formats.tables.sheet import TableSheet
from hexwright.model.rows import Row
from hexwright.model.table_spec import TableSpec
from hexwright.resolve.tables.build import AnyRow, build_rows
from hexwright.resolve.tables.columns import ColumnPlanner
from hexwright.resolve.tables.header import find_header, list_expected_headings
from hexwright.resolve.tables.plan import ColumnPlan
from hexwright.resolve.tables.readings import record_columns
from hexwright.resolve.tables.remarks import list_data_rows
from hexwright.resolve.tables.selection import select_rows
from hexwright.resolve.tables.strays import find_shifted_rows, find_unread_cells
from hexwright.resolve.tables.unseen import find_unseen
from hexwright.resolve.tables.values import ColumnReader, ColumnTexts
from hexwright.resolve.validate import invalid_value, missing_value

# Fields whose cells may have several words.
_NAME_FIELDS = ("name", "unit", "text", "space")
# Fields that put a unit into a scenario.
PLACING_FIELDS = ("hex", "region", "x", "y", "turn")


class Table(NamedTuple, Generic[AnyRow]):
    rows: list[AnyRow]
    whole: bool  # False if a file or a row could not be read, so that what seems to be lacking may be in it
    reading: TableReading | None = None  # of a table from one file


class RowOrigin(NamedTuple):
    """Where a row's values came from."""

    sheet: TableSheet
    row: int
    columns: Mapping[str, int]  # the first for each field and each property
    texts: Mapping[str, ColumnTexts]  # of each field
    place: int  # among the texts
    reworked: frozenset[str]  # the fields and properties whose text is not that of one cell

    def at(self, *path: str | int) -> Source:
        """Where the row stands, or the cell of a field. Only a cell that is read as it is has a span."""
        if not path:
            return self.sheet.at(self.row)
        name = str(path[0])
        at = self.sheet.at(self.row, self.columns.get(name))
        return at._replace(span=None) if name in self.reworked else at


def was_written(row: Row, key: str) -> bool:
    """Whether a row's cell held anything. If the row lacks its value, that has been reported."""
    origin = row.origin
    return isinstance(origin, RowOrigin) and key in origin.texts and origin.texts[key][origin.place] != ""


def find_stored_number(row: Row, key: str) -> str | None:
    """The number in a row's cell, if a workbook shows it otherwise, as it shows 7 as 007."""
    origin = row.origin
    if not isinstance(origin, RowOrigin) or key not in origin.columns or key in origin.reworked:
        return None
    return origin.sheet.look.numbers.get(origin.sheet.locate_cell(origin.row, origin.columns[key]))


def read_rows(
    sheet: TableSheet,
    spec: TableSpec,
    model: type[AnyRow],
    findings: list[Finding],
    units: Mapping[int, str] | None = None,
) -> Table[AnyRow]:
    """The sheet's rows, once each mistake in it is reported.

    For a set-up that is a table of units too, `units` has the id that each row has defined.
    """
    if not sheet.rows:
        findings.append(missing_value("the table is empty", Source(sheet.file, 1, sheet.name)))
        return Table([], whole=False)
    header, plan = plan_columns(sheet, spec, model, findings, shared=bool(units))
    if plan is None:
        return Table([], whole=False)
    data_rows = list_data_rows(sheet, header, _list_name_columns(plan), findings)
    data_rows = select_rows(sheet, data_rows, plan.filters, findings)
    shifted = find_shifted_rows(sheet, header, data_rows, plan.used_columns)
    findings += shifted.values()
    findings += find_unread_cells(sheet, header, data_rows, plan.used_columns)
    findings += find_unseen(sheet, data_rows, plan.used_columns)
    rows = [row for row in data_rows if row not in shifted]
    if units:
        rows = _select_placed_rows(sheet, rows, plan)
    reader = ColumnReader(sheet, rows, plan, findings)
    fields, properties = reader.read_fields(), reader.read_properties()
    reading = TableReading(
        sheet.file,
        model.contents,
        rows,
        sheet,
        header,
        fields=record_columns(fields, plan.fields, spec),
        properties=record_columns(properties, plan.properties, spec),
    )
    table = _build_table(sheet, rows, plan, model, fields, properties, findings, units)
    return Table(table.rows, table.whole and len(rows) == len(data_rows), reading)


def plan_columns(
    sheet: TableSheet, spec: TableSpec, model: type[Row], findings: list[Finding], shared: bool
) -> tuple[int | None, ColumnPlan | None]:
    """The header's row, or None if it has none; and the plan of the columns, or None once reported.

    `shared` is for a set-up that is a table of units too.
    """
    if spec.header is False:
        header = None
    elif spec.header is True:
        header = find_header(sheet, list_expected_headings(model, spec))
    elif spec.header in sheet.lines:
        header = sheet.lines.index(spec.header)
    else:
        findings.append(
            invalid_value("row {row} of {file} is empty", spec.at("header"), row=spec.header, file=sheet.file)
        )
        return None, None
    return header, ColumnPlanner(sheet, header, spec, model, findings).make_plan(shared)


def _list_name_columns(plan: ColumnPlan) -> set[int]:
    columns: set[int] = set()
    for field in _NAME_FIELDS:
        columns.update(plan.fields.get(field, ()))
    return columns


def _select_placed_rows(sheet: TableSheet, rows: list[int], plan: ColumnPlan) -> list[int]:
    """The rows that have a place or a turn. A list of all the units has some that a scenario does not use."""
    placing_columns = []
    for field in PLACING_FIELDS:
        if plan.fields.get(field) == []:
            return rows  # A constant places every row.
        placing_columns += plan.fields.get(field, [])
    if not placing_columns:
        return rows
    return [row for row in rows if _has_any_cell(sheet, row, placing_columns)]


def _has_any_cell(sheet: TableSheet, row: int, columns: list[int]) -> bool:
    return any(sheet.get_cell(row, column) for column in columns)


def _build_table(
    sheet: TableSheet,
    rows: list[int],
    plan: ColumnPlan,
    model: type[AnyRow],
    fields: dict[str, ColumnTexts],
    properties: Mapping[str, ColumnTexts],
    findings: list[Finding],
    units: Mapping[int, str] | None,
) -> Table[AnyRow]:
    """The validated rows for these rows of the sheet. It is not whole if a required cell was spoilt."""
    if not rows:
        return Table([], whole=True)
    reworked = plan.list_reworked_names()
    if units and "unit" not in plan.recipes:
        fields["unit"] = [units.get(row) for row in rows]
        reworked |= {"unit"}
    columns = plan.list_first_columns()
    origins = [RowOrigin(sheet, row, columns, fields, place, reworked) for place, row in enumerate(rows)]
    has_lost_rows = any(None in fields[field] for field in model.list_required_columns())
    return Table(build_rows(model, fields, properties, origins, findings), whole=not has_lost_rows)
