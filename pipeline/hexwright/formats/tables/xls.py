"""Excel's old binary files. Unlike calamine, xlrd tells of error values."""

import io
from typing import Any

import xlrd.compdoc  # type: ignore[import-untyped]

from hexwright.findings import FindingError, Source
from hexwright.formats.tables.look import CellStyle
from hexwright.formats.tables.sheet import enforce_size
from hexwright.formats.tables.stored import MergedCells, SheetChooser, StoredSheet, refuse_workbook
from hexwright.limits import TEXT_BYTES


def read_xls(data: bytes, file: str, choose: SheetChooser) -> StoredSheet:
    """The sheet that `choose` picks. Raises FindingError if the file is damaged or too large."""
    TEXT_BYTES.enforce(len(data), Source(file))
    try:
        _refuse_loops(data)
        book = xlrd.open_workbook(
            file_contents=data, logfile=io.StringIO(), formatting_info=True, ragged_rows=True
        )
        filled = list(filter(_has_values, book.sheets()))
        used = [sheet.name for sheet in filled if not sheet.visibility]
        sheet = book.sheet_by_name(choose(book.sheet_names(), used))
        enforce_size(sheet.nrows, sheet.ncols, Source(file, None, sheet.name))
        stored = _read_cells(sheet, book.datemode)
        _add_look(stored, sheet, book)
        stored.look.hidden_sheets = [sheet.name for sheet in filled if sheet.visibility]
        return stored
    except FindingError:
        raise
    except Exception as error:  # On a damaged file xlrd fails in every way that Python has.
        raise refuse_workbook(file, error) from None


def _refuse_loops(data: bytes) -> None:
    """Raise ValueError if damage has closed a chain of short sectors, which xlrd would follow for ever."""
    next_sectors = xlrd.compdoc.CompDoc(data, logfile=io.StringIO()).SSAT
    reached_from: dict[int, int] = {}
    for start in range(len(next_sectors)):
        sector = start
        while 0 <= sector < len(next_sectors) and sector not in reached_from:
            reached_from[sector] = start
            sector = next_sectors[sector]
        # Some writers fill the unused end of the table with zeros, which lead into an earlier chain.
        if reached_from.get(sector) == start:
            raise ValueError("its sectors form a loop")


def _has_values(sheet: Any) -> bool:
    return any(any(sheet.row_values(row)) for row in range(sheet.nrows))


def _read_cells(sheet: Any, date_mode: int) -> StoredSheet:
    stored = StoredSheet(sheet.name)
    for row, cells in enumerate(sheet.get_rows()):
        stored.add_row([_convert_value(cell, date_mode) for cell in cells])
        for column, cell in enumerate(cells):
            if cell.ctype == xlrd.XL_CELL_ERROR:
                stored.put(row, column, xlrd.error_text_from_code.get(cell.value, "#N/A"), "error")
    for top, past_bottom, left, past_right in sheet.merged_cells:
        stored.merged.append(MergedCells(top, left, past_bottom - 1, past_right - 1))
    return stored


def _add_look(stored: StoredSheet, sheet: Any, book: Any) -> None:
    """Show the sheet's numbers in their formats, and note what is hidden or struck."""
    look = stored.look
    look.hidden_rows = {row for row, info in sheet.rowinfo_map.items() if info.hidden}
    look.hidden_columns = {column for column, info in sheet.colinfo_map.items() if info.hidden}
    struck_fonts = {index for index, font in enumerate(book.font_list) if font.struck_out}
    styles = {}
    for index, entry in enumerate(book.xf_list):
        number_format = book.format_map[entry.format_key].format_str or ""
        style = CellStyle(number_format, entry.font_index in struck_fonts)
        if style.has_format or style.is_struck:
            styles[index] = style
    for row, cells in enumerate(sheet.get_rows()):
        for column, cell in enumerate(cells):
            if cell.xf_index in styles:
                stored.apply_style(row, column, styles[cell.xf_index], cell.ctype == xlrd.XL_CELL_NUMBER)
    for place, runs in sheet.rich_text_runlist_map.items():
        if any(font in struck_fonts for _start, font in runs):
            look.struck.add(place)


def _convert_value(cell: Any, date_mode: int) -> object:
    """A cell's value with its Python type. xlrd gives truth values, dates and times as numbers."""
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return bool(cell.value)
    if cell.ctype != xlrd.XL_CELL_DATE:
        return cell.value
    moment = xlrd.xldate_as_datetime(cell.value, date_mode)
    is_within_a_day = 0 <= cell.value < 1
    return moment.time() if is_within_a_day else moment
