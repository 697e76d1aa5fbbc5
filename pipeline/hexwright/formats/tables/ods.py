"""OpenDocument spreadsheets. Calamine tells neither their merged cells nor their error values."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from lxml import etree

from hexwright.findings import Source
from hexwright.formats.tables.sheet import CellMark, clean_cell, enforce_size
from hexwright.formats.tables.stored import MergedCells, SheetChooser, StoredSheet, refuse_workbook
from hexwright.formats.xml import Element, find_attribute, parse_xml

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_WHITE_SPACE = {"s": " ", "tab": "\t", "line-break": "\n"}


class _OdsValue(NamedTuple):
    text: str
    mark: CellMark | None = None


class _OdsCell(NamedTuple):
    """A cell that holds something. The file has it once, however often it is repeated along its row."""

    element: Element
    value: _OdsValue
    columns: range


def read_ods(content: bytes, file: str, choose: SheetChooser) -> StoredSheet:
    """The sheet that `choose` picks, of the workbook whose content.xml is `content`."""
    root = parse_xml(content, file)
    hidden_styles = _find_hidden_styles(root)
    tables = {
        table.get(f"{_TABLE}name", ""): table for table in root.iterfind("{*}body/{*}spreadsheet/{*}table")
    }
    used = [name for name, table in tables.items() if _is_used(table, hidden_styles)]
    name = choose(list(tables), used)
    try:
        return _read_table(tables[name], name, Source(file, None, name))
    except ValueError as error:
        raise refuse_workbook(file, error) from None


def _find_hidden_styles(root: Element) -> set[str]:
    """The names of the styles that hide a sheet."""
    names = set()
    for style in root.iterfind("{*}automatic-styles/{*}style"):
        if any(part.get(f"{_TABLE}display") == "false" for part in style):
            names.add(find_attribute(style, "name"))
    return names


def _is_used(table: Element, hidden_styles: set[str]) -> bool:
    """Whether a sheet is shown and has any value."""
    if table.get(f"{_TABLE}style-name") in hidden_styles:
        return False
    return any(_read_value(cell).text for cell in table.iter(f"{_TABLE}table-cell"))


def _read_table(table: Element, name: str, at: Source) -> StoredSheet:
    """A sheet with its repeated rows and cells written out. Raises FindingError if that is too large."""
    sheet = StoredSheet(name)
    top = width = 0
    for row_element in table.iter(f"{_TABLE}table-row"):
        rows = range(top, top + _read_count(row_element, "rows-repeated"))
        for cell in _list_filled_cells(row_element):
            width = max(width, cell.columns.stop)
            enforce_size(rows.stop, width, at)
            for row, column in product(rows, cell.columns):
                sheet.put(row, column, cell.value.text, cell.value.mark)
            left = cell.columns.start
            bottom = top + _read_count(cell.element, "rows-spanned") - 1
            right = left + _read_count(cell.element, "columns-spanned") - 1
            if bottom > top or right > left:
                sheet.merged.append(MergedCells(top, left, bottom, right))
        top = rows.stop
    return sheet


def _list_filled_cells(row: Element) -> Iterator[_OdsCell]:
    left = 0
    for element in row:
        columns = range(left, left + _read_count(element, "columns-repeated"))
        # The other kind of element is a cell that a merged one covers.
        if element.tag == f"{_TABLE}table-cell":
            value = _read_value(element)
            if value.text:
                yield _OdsCell(element, value, columns)
        left = columns.stop


def _read_count(element: Element, what: str) -> int:
    """How often an element repeats, or how far it spans: its attribute `number-<what>`, and at least 1."""
    return max(1, int(element.get(f"{_TABLE}number-{what}", "1")))


def _read_value(cell: Element) -> _OdsValue:
    """A cell's value as it would be typed, marked if it is a date, a time or a formula that failed."""
    kind = cell.get(f"{_OFFICE}value-type")
    shown = clean_cell("\n".join(map(_read_paragraph, cell.iterchildren(f"{_TEXT}p"))))
    if cell.get(f"{_CALC}value-type") == "error":
        return _OdsValue(shown or "#N/A", "error")
    if kind == "date":
        moment = cell.get(f"{_OFFICE}date-value", shown)
        return _OdsValue(moment.removesuffix("T00:00:00").replace("T", " "), "date")
    if kind == "time":
        return _OdsValue(shown or cell.get(f"{_OFFICE}time-value", ""), "time")
    if kind == "boolean":
        return _OdsValue(cell.get(f"{_OFFICE}boolean-value", shown).upper())
    if kind in ("float", "percentage", "currency"):
        return _OdsValue(cell.get(f"{_OFFICE}value", shown).removesuffix(".0"))
    # A formula that was saved without ever being worked out.
    if kind is None and len(cell) == 0 and cell.get(f"{_TABLE}formula"):
        return _OdsValue("=", "formula")
    return _OdsValue(shown or clean_cell(cell.get(f"{_OFFICE}string-value", "")))


def _read_paragraph(element: Element) -> str:
    """The text of a paragraph, in which spaces, tabs and line breaks may be elements."""
    parts = [element.text or ""]
    for child in element:
        parts.append(_WHITE_SPACE.get(etree.QName(child).localname) or _read_paragraph(child))
        parts.append(child.tail or "")
    return "".join(parts)
