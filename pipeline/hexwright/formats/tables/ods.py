"""OpenDocument spreadsheets. Calamine tells neither their merged cells nor their error values."""

import re
from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from lxml import etree

from hexwright.findings import Source
from hexwright.formats.tables.ods_look import TABLE, TEXT, OdsLook, find_struck_styles, is_hidden, read_count
from hexwright.formats.tables.sheet import CellMark, clean_cell, enforce_size
from hexwright.formats.tables.stored import MergedCells, SheetChooser, StoredSheet, refuse_workbook
from hexwright.formats.xml import Element, find_attribute, parse_xml

_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_WHITE_SPACE = {"s": " ", "tab": "\t", "line-break": "\n"}
_WITH_COMMA = re.compile(r"[-+]?\d+,\d+")


class _OdsValue(NamedTuple):
    text: str
    mark: CellMark | None = None
    shown: str | None = None  # of a number


class _OdsCell(NamedTuple):
    """A cell that holds something. The file has it once, however often it is repeated along its row."""

    element: Element
    value: _OdsValue
    columns: range


def read_ods(parts: Mapping[str, bytes], file: str, choose: SheetChooser) -> StoredSheet:
    """The sheet that `choose` picks, of the workbook whose XML is `parts`."""
    root = parse_xml(parts["content.xml"], file)
    struck_styles = find_struck_styles([parse_xml(parts.get("styles.xml", b"<none/>"), file), root])
    hidden_styles = _find_hidden_styles(root)
    tables = {
        table.get(f"{TABLE}name", ""): table for table in root.iterfind("{*}body/{*}spreadsheet/{*}table")
    }
    try:
        filled = [name for name, table in tables.items() if _has_values(table)]
        hidden = [name for name in filled if tables[name].get(f"{TABLE}style-name") in hidden_styles]
        name = choose(list(tables), [name for name in filled if name not in hidden])
        sheet = _read_table(
            tables[name], name, OdsLook(tables[name], struck_styles), Source(file, None, name)
        )
    except ValueError as error:
        raise refuse_workbook(file, error) from None
    sheet.look.hidden_sheets = hidden
    return sheet


def _find_hidden_styles(root: Element) -> set[str]:
    """The names of the styles that hide a sheet."""
    names = set()
    for style in root.iterfind("{*}automatic-styles/{*}style"):
        if any(part.get(f"{TABLE}display") == "false" for part in style):
            names.add(find_attribute(style, "name"))
    return names


def _has_values(table: Element) -> bool:
    return any(_read_value(cell).text for cell in table.iter(f"{TABLE}table-cell"))


def _read_table(table: Element, name: str, look: OdsLook, at: Source) -> StoredSheet:
    """A sheet with its repeated rows and cells written out. Raises FindingError if that is too large."""
    sheet = StoredSheet(name)
    top = width = 0
    for row_element in table.iter(f"{TABLE}table-row"):
        rows = range(top, top + read_count(row_element, "rows-repeated"))
        for cell in _list_filled_cells(row_element):
            width = max(width, cell.columns.stop)
            enforce_size(rows.stop, width, at)
            for row, column in product(rows, cell.columns):
                sheet.put(row, column, cell.value.text, cell.value.mark)
                if cell.value.shown is not None:
                    sheet.show_number(row, column, cell.value.shown)
                if look.strikes(cell.element, row_element, column):
                    sheet.look.struck.add((row, column))
            left = cell.columns.start
            bottom = top + read_count(cell.element, "rows-spanned") - 1
            right = left + read_count(cell.element, "columns-spanned") - 1
            if bottom > top or right > left:
                sheet.merged.append(MergedCells(top, left, bottom, right))
        if is_hidden(row_element):
            sheet.look.hidden_rows.update(range(top, len(sheet.rows)))
        top = rows.stop
    sheet.look.hidden_columns = set(filter(look.hides_column, range(width)))
    return sheet


def _list_filled_cells(row: Element) -> Iterator[_OdsCell]:
    left = 0
    for element in row:
        columns = range(left, left + read_count(element, "columns-repeated"))
        # The other kind of element is a cell that a merged one covers.
        if element.tag == f"{TABLE}table-cell":
            value = _read_value(element)
            if value.text:
                yield _OdsCell(element, value, columns)
        left = columns.stop


def _read_value(cell: Element) -> _OdsValue:
    """A cell's value as it would be typed, marked if it is a date, a time or a formula that failed."""
    kind = cell.get(f"{_OFFICE}value-type")
    shown = clean_cell("\n".join(map(_read_paragraph, cell.iterchildren(f"{TEXT}p"))))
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
        return _read_number(cell.get(f"{_OFFICE}value", shown), shown if len(cell) else None)
    # A formula that was saved without ever being worked out.
    if kind is None and len(cell) == 0 and cell.get(f"{TABLE}formula"):
        return _OdsValue("=", "formula")
    return _OdsValue(shown or clean_cell(cell.get(f"{_OFFICE}string-value", "")))


def _read_number(value: str, shown: str | None) -> _OdsValue:
    """A number, with the text that the sheet shows for it. That has a decimal point in every language."""
    stored = value.removesuffix(".0")
    # A column that is too narrow shows only ###.
    if shown is None or shown == value or shown.startswith("##"):
        return _OdsValue(stored)
    # In 1,200 the comma may part the thousands instead, which the value tells.
    if _WITH_COMMA.fullmatch(shown) and abs(float(shown.replace(",", ".")) - float(value)) < 1:
        shown = shown.replace(",", ".")
    return _OdsValue(stored, shown=" ".join(shown.split()))


def _read_paragraph(element: Element) -> str:
    """The text of a paragraph, in which spaces, tabs and line breaks may be elements."""
    parts = [element.text or ""]
    for child in element:
        parts.append(_WHITE_SPACE.get(etree.QName(child).localname) or _read_paragraph(child))
        parts.append(child.tail or "")
    return "".join(parts)
