"""Excel's xlsx. Calamine reads the values, once the markup has been searched for what would choke it."""

import io
import posixpath
import zipfile
from collections.abc import Mapping
from typing import NamedTuple

from hexwright.findings import Source
from hexwright.formats.tables import xlsx_markup
from hexwright.formats.tables.stored import MergedCells, SheetChooser, StoredSheet, refuse_workbook
from hexwright.formats.tables.xlsx_look import add_look
from hexwright.formats.xml import find_attribute, parse_xml


class _SheetPart(NamedTuple):
    markup: bytes
    is_shown: bool


def read_xlsx(parts: Mapping[str, bytes], file: str, choose: SheetChooser) -> StoredSheet:
    """One sheet of the workbook whose XML is `parts`, by their paths in lower case."""
    sheets = _list_sheets(parts, file)
    filled = [name for name, part in sheets.items() if xlsx_markup.has_values(part.markup)]
    name = choose(list(sheets), [name for name in filled if sheets[name].is_shown])
    markup = sheets[name].markup
    if not xlsx_markup.has_values(markup):
        return StoredSheet(name)
    at = Source(file, None, name)
    xlsx_markup.enforce_extent(markup, at)
    xlsx_markup.enforce_shared_strings(markup, parts.get("xl/sharedstrings.xml", b""), at)
    sheet = _read_values(parts, name, file)
    for failure in xlsx_markup.find_failed_formulas(markup):
        sheet.put(failure.row, failure.column, failure.text, failure.mark)
    add_look(sheet, markup, parts, file)
    sheet.look.hidden_sheets = [name for name in filled if not sheets[name].is_shown]
    return sheet


def _list_sheets(parts: Mapping[str, bytes], file: str) -> dict[str, _SheetPart]:
    """The sheets by their names. One that is only a chart counts as not shown."""
    links = parse_xml(parts.get("xl/_rels/workbook.xml.rels", b"<none/>"), file)
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    sheets = {}
    for sheet in parse_xml(parts["xl/workbook.xml"], file).iter("{*}sheet"):
        target = targets.get(find_attribute(sheet, "id"), "")
        path = posixpath.normpath(posixpath.join("/xl", target)).lstrip("/").lower()
        is_shown = sheet.get("state", "visible") == "visible" and "chart" not in path
        sheets[sheet.get("name", "")] = _SheetPart(parts.get(path, b""), is_shown)
    return sheets


def _read_values(parts: Mapping[str, bytes], name: str, file: str) -> StoredSheet:
    """The values and merged cells of the sheet `name`, as calamine reads them."""
    from python_calamine import CalamineWorkbook

    # Packed anew, so that calamine sees only the parts that have been measured.
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, content in parts.items():
            archive.writestr(path, content)
    packed.seek(0)
    try:
        sheet = CalamineWorkbook.from_filelike(packed).get_sheet_by_name(name, load_merged_cells=True)
        rows = sheet.to_python(skip_empty_area=False)
        merged_ranges = sheet.merged_cell_ranges or []
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in Rust is no Exception.
        raise refuse_workbook(file, error) from None
    stored = StoredSheet(name, merged=[MergedCells(*first, *last) for first, last in merged_ranges])
    for values in rows:
        stored.add_row(values)
    return stored
