"""What was read from each table, for a terminal."""

from collections.abc import Sequence

from hexwright.export.findings.text import escape_controls
from hexwright.findings import Source, TableSummary
from hexwright.model.table_summaries import describe_table


def format_tables(tables: Sequence[TableSummary]) -> str:
    lines = []
    for table in tables:
        extent, *details = describe_table(table)
        lines.append(f"{Source(table.file, None, table.sheet)}: {extent}")
        lines += [f"  {detail}" for detail in details]
    return "\n".join(map(escape_controls, lines)) or "No table was read."
