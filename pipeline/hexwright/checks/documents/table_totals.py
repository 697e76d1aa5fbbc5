"""A table whose last row gives totals that its columns contradict."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from hexwright.checks.documents.count_claims import TOTAL_LABEL, is_near
from hexwright.checks.documents.severity import soften_unless
from hexwright.findings import Finding
from hexwright.findings.checks import Check
from hexwright.model.document import Block, Document

_VALUE = re.compile(r"[-+]?[0-9]{1,9}(?:\.[0-9]{1,4})?")
_VALUE_OR_BLANK = re.compile(r"[-+–—]?[0-9.]*")
_TOTAL = re.compile("[0-9]{1,9}")


def check_table_totals(document: Document, rows: Sequence[Block], found: Check) -> Iterator[Finding]:
    """Findings for the columns that do not add up to their totals in the table's last row."""
    *body, last_row = rows
    if not _gives_totals(last_row):
        return
    # With subtotals, or cells that span columns, it is not clear what is added.
    if any(_gives_totals(row) or len(row.cells) != len(last_row.cells) for row in body):
        return
    for column in range(len(last_row.cells)):
        *cells, total_cell = (row.cells[column].replace(",", "") for row in rows)
        if not _TOTAL.fullmatch(total_cell):
            continue
        stated = int(total_cell)
        total = _find_corrected_total(cells, stated)
        if total is not None:
            yield found(
                "the total is given as {stated}, but its column adds up to {total:g}",
                document.source(last_row),
                stated=stated,
                total=float(total),
                # A column of unit costs is weighted by another.
                severity=soften_unless(is_near(stated, total)),
            )


def _gives_totals(row: Block) -> bool:
    return bool(TOTAL_LABEL.fullmatch(row.cells[0]))


def _find_corrected_total(cells: list[str], stated: int) -> Fraction | None:
    """The right sum of a column, or None if the stated one is right, or the column is not all numbers."""
    values = [Fraction(cell) for cell in cells if _VALUE.fullmatch(cell)]
    if len(values) < 2:
        return None
    head, *under_head = cells
    if not all(map(_VALUE_OR_BLANK.fullmatch, under_head)):
        return None
    total = sum(values, Fraction(0))
    # The head of the column may be a number too, such as a year.
    is_right_without_head = re.match("[0-9]", head) and stated == sum(values[1:])
    return None if stated == total or is_right_without_head else total
