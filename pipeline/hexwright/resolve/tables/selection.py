"""Keeping to some of a table's rows, by what their cells hold."""

from collections.abc import Iterator

from hexwright.findings import Finding
from hexwright.findings.hints import did_you_mean
from hexwright.formats.tables.sheet import TableSheet
from hexwright.formats.words import fold_value
from hexwright.resolve.tables.plan import RowFilter
from hexwright.resolve.validate import invalid_value


def select_rows(
    sheet: TableSheet, rows: list[int], filters: list[RowFilter], findings: list[Finding]
) -> list[int]:
    """The rows that pass every filter. A value that no row has is reported, since it may be misspelt."""
    selected = rows
    for rule in filters:
        cells = {row: fold_value(sheet.get_cell(row, rule.column)) for row in rows}
        findings += _find_unused_values(sheet, rule, set(cells.values()))
        named = set(map(fold_value, rule.values))
        selected = [row for row in selected if (cells[row] in named) == rule.keeps]
    return selected


def _find_unused_values(sheet: TableSheet, rule: RowFilter, held: set[str]) -> Iterator[Finding]:
    for value in rule.values:
        if fold_value(value) not in held:
            yield invalid_value(
                "no row of {file} has '{value}' in that column",
                rule.at,
                hint=did_you_mean(value, sorted(filter(None, held))),
                severity="warning",
                file=sheet.file,
                value=value,
            )
