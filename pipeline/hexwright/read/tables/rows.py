"""A sheet's cells into validated rows."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from pydantic import ValidationError

from hexwright.findings import Finding, Source
from hexwright.model.base import ORIGIN
from hexwright.model.rows import Row
from hexwright.read.tables.sheet import Sheet
from hexwright.read.validate import MISSING_VALUE, invalid

AnyRow = TypeVar("AnyRow", bound=Row)


class _Cells(NamedTuple):
    """Where a row's values came from."""

    sheet: Sheet
    row: int
    columns: Mapping[str, int]

    def at(self, *path: str | int) -> Source:
        return self.sheet.at(self.row, self.columns.get(str(path[0])) if path else None)


def rows_of(sheet: Sheet, model: type[AnyRow], findings: list[Finding]) -> list[AnyRow] | None:
    """None if the header is no use."""
    if not sheet.rows:
        findings.append(MISSING_VALUE("the table is empty", Source(sheet.file, 1)))
        return None
    known = [key for key in model.spellings() if key != "properties"]
    columns: dict[str, int] = {}
    others: dict[str, int] = {}
    for index, heading in enumerate(sheet.rows[0]):
        key = "_".join(heading.lower().split())
        if (key := model.synonyms.get(key, key)) in known:
            columns[key] = index
        elif heading:
            others[heading] = index
    required = [field.alias or name for name, field in model.model_fields.items() if field.is_required()]
    if lacking := [key for key in required if key not in columns]:
        findings.extend(MISSING_VALUE(f"the table has no column '{key}'", sheet.at(0)) for key in lacking)
        return None
    rows = []
    for number, cells in enumerate(sheet.rows[1:], 1):
        values: dict[str, Any] = {k: cells[i] for k, i in columns.items() if i < len(cells) and cells[i]}
        values["properties"] = {k: cells[i] for k, i in others.items() if i < len(cells) and cells[i]}
        values[ORIGIN] = _Cells(sheet, number, columns)
        if row := _validated(model, values, required, findings):
            rows.append(row)
    return rows


def _validated(
    model: type[AnyRow], values: dict[str, Any], required: list[str], findings: list[Finding]
) -> AnyRow | None:
    """A bad cell is reported and left out. The row stays if it can, since others may refer to it."""
    try:
        return model.model_validate(values)
    except ValidationError as failure:
        errors = failure.errors(include_url=False)
    for error in errors:
        key = str(error["loc"][0])
        at = values[ORIGIN].at(key)
        missing = error["type"] == "missing"
        findings.append(
            MISSING_VALUE(f"the cell '{key}' is empty", at) if missing else invalid(error, key, at)
        )
    bad = {str(error["loc"][0]) for error in errors}
    if bad.intersection(required):
        return None
    return model.model_validate({key: value for key, value in values.items() if key not in bad})
