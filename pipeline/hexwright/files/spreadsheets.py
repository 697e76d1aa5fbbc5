"""Tables that are safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable

_FORMULA_START = re.compile(r"\s*[-+=@＝＋－＠]|[\t\r]")
_NUMBER = re.compile(r"[-+]?[0-9]+([.,][0-9]+)?")


def encode_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """CSV for Excel, which needs a byte order mark to know UTF-8."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(map(disarm_formula, row) for row in rows)
    return out.getvalue().encode("utf-8-sig")


def disarm_formula(cell: object) -> object:
    """The cell with an apostrophe before it, if a spreadsheet would otherwise run it as a formula."""
    if isinstance(cell, str) and _FORMULA_START.match(cell) and not _NUMBER.fullmatch(cell):
        return f"'{cell}"
    return cell
