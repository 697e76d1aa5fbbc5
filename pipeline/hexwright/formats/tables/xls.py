"""Excel's old binary files. Unlike calamine, xlrd tells of error values."""

import io
from typing import Any

import xlrd.compdoc  # type: ignore[import-untyped]

from hexwright.findings import FindingError, Source
from hexwright.formats.tables.sheet import Cells, Mark, Position, enforce_size
from hexwright.formats.tables.workbook import Chooser, cell_text, damaged
from hexwright.limits import TEXT_BYTES


def read_xls(data: bytes, file: str, choose: Chooser) -> tuple[str, Cells]:
    TEXT_BYTES.enforce(len(data), Source(file))
    try:
        _refuse_loops(data)
        book = xlrd.open_workbook(
            file_contents=data, logfile=io.StringIO(), formatting_info=True, ragged_rows=True
        )
        used = [s.name for s in book.sheets() if not s.visibility and any(map(any, _values(s)))]
        sheet = book.sheet_by_name(choose(book.sheet_names(), used))
        enforce_size(sheet.nrows, sheet.ncols, Source(file, None, sheet.name))
        marks: dict[Position, Mark] = {}
        rows = [
            [_text(cell, (r, c), marks, book.datemode) for c, cell in enumerate(sheet.row(r))]
            for r in range(sheet.nrows)
        ]
    except FindingError:
        raise
    except Exception as error:  # On a damaged file xlrd fails in every way that Python has.
        raise damaged(file, error) from None
    merged = [((top, left), (bottom - 1, right - 1)) for top, bottom, left, right in sheet.merged_cells]
    return sheet.name, Cells(rows, marks, merged)


def _refuse_loops(data: bytes) -> None:
    """xlrd follows a chain of short sectors for ever, if damage has closed it into a ring."""
    following = xlrd.compdoc.CompDoc(data, logfile=io.StringIO()).SSAT
    chains: dict[int, int] = {}
    for start in range(len(following)):
        sector = start
        while 0 <= sector < len(following) and sector not in chains:
            chains[sector], sector = start, following[sector]
        # Some writers fill the unused end of the table with zeros, which lead into an earlier chain.
        if chains.get(sector) == start:
            raise ValueError("its sectors form a loop")


def _values(sheet: Any) -> Any:
    return map(sheet.row_values, range(sheet.nrows))


def _text(cell: Any, position: Position, marks: dict[Position, Mark], datemode: int) -> str:
    value = cell.value
    if cell.ctype == xlrd.XL_CELL_ERROR:
        marks[position] = "error"
        return str(xlrd.error_text_from_code.get(value, "#N/A"))
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        value = bool(value)
    elif cell.ctype == xlrd.XL_CELL_DATE:
        moment = xlrd.xldate_as_datetime(value, datemode)
        value = moment.time() if 0 <= value < 1 else moment
    return cell_text(value, position, marks)
