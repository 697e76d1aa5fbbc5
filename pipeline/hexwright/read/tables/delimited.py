"""CSV and its relatives."""

import csv
import io
from pathlib import Path

from hexwright.findings import MALFORMED_FILE, Finding, FindingError, Source
from hexwright.limits import ROWS
from hexwright.read.tables.sheet import Sheet
from hexwright.read.text import read_text


def read_delimited(path: Path, name: str, findings: list[Finding], encoding: str | None) -> Sheet:
    content = read_text(path, name, findings, encoding)
    first = content.lstrip().partition("\n")[0]
    reader = csv.reader(
        io.StringIO(content), delimiter=max(",;\t", key=first.count), skipinitialspace=True, strict=True
    )
    rows, lines = [], []
    line = 1
    try:
        for cells in reader:
            if any(row := [cell.strip() for cell in cells]):
                rows.append(row)
                lines.append(line)
                ROWS.enforce(len(rows), Source(name, line))
            line = reader.line_num + 1
    except csv.Error as error:
        hint = "a quote is not closed, or one inside quoted text is not doubled"
        raise FindingError(MALFORMED_FILE(f"not valid CSV: {error}", Source(name, line), hint=hint)) from None
    return Sheet(name, rows, lines)
