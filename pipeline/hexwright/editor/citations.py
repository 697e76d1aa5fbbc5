"""Where a thing is written, as the page tells a maker."""

import re

from hexwright.findings import Finding, Related, Source

# As a workbook's own formulas name a whole row or a cell: Units!2:2 or Units!C2.
_IN_WORKBOOK = re.compile(r"(?P<sheet>.+)!(?:(?P<row>\d+):\d+|(?P<cell>[A-Z]+\d+))", re.DOTALL)


def cite(at: Source | Finding | Related) -> str:
    """Such as "units.csv:2", or "units.xlsx, sheet Units, row 2"."""
    match = _IN_WORKBOOK.fullmatch(at.where or "")
    if match is None:
        return str(Source(at.file, at.line, at.where))
    spot = f"row {match['row']}" if match["row"] else f"cell {match['cell']}"
    return f"{at.file}, sheet {match['sheet']}, {spot}"
