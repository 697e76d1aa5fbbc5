"""Tables saved in each of the forms that makers have them in."""

import csv
import datetime
import io
import json
import re

from games import check_game
from hexwright.export.pack import make_pack


def cells(path):
    return list(csv.reader(io.StringIO(path.read_text("utf-8"))))


def as_text(rows, separator=",", **options):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, **{"lineterminator": "\n", **options}).writerows(rows)
    return out.getvalue()


def as_typed(rows):
    """As a spreadsheet keeps them: 0101 is the number 101."""
    return [[float(c) if re.fullmatch(r"\d+(\.\d+)?", c) else c for c in row] for row in rows]


def as_json(rows):
    return json.dumps([dict(zip(rows[0], row, strict=True)) for row in rows[1:]], indent=1)


def save_workbook(path, sheets, merged=()):
    """`sheets` maps names to rows. `merged` holds (top, left, bottom, right), from 0, for the first."""
    {".xlsx": _xlsx, ".xls": _xls, ".ods": _ods}[path.suffix](path, sheets, merged)


def pack(folder):
    return make_pack(check_game(folder).sound_game()).model_dump()


def _xlsx(path, sheets, merged):
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([None if cell == "" else cell for cell in row])
    for top, left, bottom, right in merged:
        book.worksheets[0].merge_cells(None, top + 1, left + 1, bottom + 1, right + 1)
    book.save(path)


def _xls(path, sheets, merged):
    import xlwt

    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name, cell_overwrite_ok=True)
        for r, row in enumerate(rows):
            for c, cell in enumerate(row):
                if isinstance(cell, datetime.date | datetime.time):
                    sheet.write(r, c, cell, xlwt.easyxf(num_format_str="M/D/YY h:mm"))
                elif cell == "#REF!":
                    sheet.row(r).set_cell_error(c, cell)
                elif cell != "":
                    sheet.write(r, c, cell)
    for top, left, bottom, right in merged:
        book.get_sheet(0).merge(top, bottom, left, right)
    book.save(path)


def _ods(path, sheets, merged):
    from odf import opendocument, table, text

    book = opendocument.OpenDocumentSpreadsheet()
    spans = {
        (t, c): {"numberrowsspanned": b - t + 1, "numbercolumnsspanned": r - c + 1} for t, c, b, r in merged
    }
    for name, rows in sheets.items():
        book.spreadsheet.addElement(sheet := table.Table(name=name))
        for r, row in enumerate(rows):
            sheet.addElement(line := table.TableRow())
            for c, cell in enumerate(row):
                typed = {
                    float: {"valuetype": "float", "value": cell},
                    datetime.date: {"valuetype": "date", "datevalue": str(cell)},
                    datetime.time: {"valuetype": "time"},
                }.get(type(cell), {"valuetype": "string"})
                line.addElement(element := table.TableCell(**typed, **spans.get((r, c), {})))
                element.addElement(text.P(text=str(cell)))
        spans = {}
    book.save(str(path))
