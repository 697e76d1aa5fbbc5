"""A sheet's cells into validated rows."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from hexwright.findings import Finding, Source
from hexwright.formats.tables.sheet import Sheet
from hexwright.model.rows import Row
from hexwright.model.table_spec import TableSpec
from hexwright.resolve.tables.build import AnyRow, build_rows
from hexwright.resolve.tables.columns import Plan, Planner, expected_headings, required_of
from hexwright.resolve.tables.damage import spoilt_cells, stray_cells
from hexwright.resolve.tables.header import data_rows, find_header, heading_key
from hexwright.resolve.tables.values import combined, made_ids, with_decimal_points
from hexwright.resolve.validate import invalid_value, missing_value


class RowOrigin(NamedTuple):
    """Where a row's values came from."""

    sheet: Sheet
    row: int
    columns: Mapping[str, int]
    texts: Mapping[str, Sequence[str | None]]
    place: int  # among the texts

    def at(self, *path: str | int) -> Source:
        return self.sheet.at(self.row, self.columns.get(str(path[0])) if path else None)


def was_written(row: Row, key: str) -> bool:
    """Whether a row's cell held anything. If the row lacks its value, that has been reported."""
    origin = row.origin
    return isinstance(origin, RowOrigin) and key in origin.texts and origin.texts[key][origin.place] != ""


def rows_of(
    sheet: Sheet,
    spec: TableSpec,
    model: type[AnyRow],
    findings: list[Finding],
    units: Mapping[int, str] | None = None,
) -> tuple[list[AnyRow], bool]:
    """The rows, and whether they are all there.

    For a set-up that is a table of units too, `units` has the id that each row has defined.
    """
    if not sheet.rows:
        findings.append(missing_value("the table is empty", Source(sheet.file, 1, sheet.name)))
        return [], False
    header, plan = planned(sheet, spec, model, findings, shared=bool(units))
    if plan is None:
        return [], False
    names = {index for key in ("name", "unit", "text") for index in plan.fields.get(key, ())}
    listed = data_rows(sheet, header, names, findings)
    strays = list(stray_cells(sheet, header, listed, plan.used))
    findings += (finding for _, finding in strays)
    shifted = {row for row, finding in strays if finding.severity == "error"}
    rows = [row for row in listed if row not in shifted]
    if units:
        # A list of all the units has some that this scenario does not use.
        where = [plan.fields[key] for key in ("hex", "region", "x", "y", "turn") if key in plan.fields]
        rows = [row for row in rows if not where or any(_filled(sheet.rows[row], group) for group in where)]
    fields, properties = _texts(sheet, rows, plan, findings)
    if units and "unit" not in plan.recipes:
        fields["unit"] = [units.get(row) for row in rows]
    columns = {key: group[0] for key, group in (plan.properties | plan.fields).items() if group}
    origins = [RowOrigin(sheet, row, columns, fields, place) for place, row in enumerate(rows)]
    built = build_rows(model, fields, properties, origins, findings) if rows else []
    return built, len(rows) == len(listed) and not any(None in fields[key] for key in required_of(model))


def planned(
    sheet: Sheet, spec: TableSpec, model: type[Row], findings: list[Finding], shared: bool
) -> tuple[int | None, Plan | None]:
    """The header's row, and how to read the columns."""
    expected = expected_headings(model, spec)
    header = None if spec.header is False else find_header(sheet, lambda cell: heading_key(cell) in expected)
    if not isinstance(spec.header, bool):
        if spec.header not in sheet.lines:
            findings.append(invalid_value(f"row {spec.header} of {sheet.file} is empty", spec.at("header")))
            return None, None
        header = sheet.lines.index(spec.header)
    return header, Planner(sheet, header, spec, model, findings).make(shared)


def _filled(cells: list[str], columns: list[int]) -> bool:
    """No columns stand for a constant."""
    return not columns or any(index < len(cells) and cells[index] for index in columns)


def _texts(
    sheet: Sheet, rows: list[int], plan: Plan, findings: list[Finding]
) -> tuple[dict[str, Sequence[str | None]], dict[str, Sequence[str | None]]]:
    """A column of text for each field, and for each property."""
    table = list(zip_longest(*(sheet.rows[row] for row in rows), fillvalue=""))

    def column(index: int) -> Sequence[str]:
        return table[index] if index < len(table) else [""] * len(rows)

    def text(key: str, group: list[int], known: bool) -> Sequence[str | None]:
        cells = combined(key, [column(index) for index in group], plan.recipes.get(key), len(rows))
        if not known and sheet.separator == ";":
            cells = with_decimal_points(cells)
        spoilt = [pair for i in group for pair in spoilt_cells(sheet, rows, i, column(i), key, known)]
        findings.extend(finding for _, finding in spoilt)
        lost = {i for i, finding in spoilt if finding.severity == "error"}
        return [None if i in lost else cell for i, cell in enumerate(cells)] if lost else cells

    fields = {key: text(key, group, True) for key, group in plan.fields.items()}
    if plan.id_parts:
        parts = [column(p) if isinstance(p, int) else [c or "" for c in fields[p]] for p in plan.id_parts]
        fields["id"] = list(made_ids(parts, [cell or "" for cell in fields.get("id", [""] * len(rows))]))
    return fields, {key: text(key, group, False) for key, group in plan.properties.items()}
