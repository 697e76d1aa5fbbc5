import csv
import itertools
import re

import openpyxl
from openpyxl.styles import Font

from sheets import save_workbook

_LOOK = re.compile(r" \((?:(?P<hidden>hidden)|(?P<struck>struck)|as (?P<format>.+))\)$")


def encoded_text(path, lines, encoding):
    path.write_text("".join(f"{line}\n" for line in lines), encoding)


def workbook(path, lines):
    """Each sheet is its name in square brackets, and then its rows as CSV."""
    sheets = {}
    for line in lines:
        if heading := re.fullmatch(r"\[(?P<name>.+)\]", line):
            rows = sheets[heading["name"]] = []
        else:
            rows += csv.reader([line])
    save_workbook(path, sheets)
    if any(_LOOK.search(line) for line in lines):
        _apply_looks(path)


def _apply_looks(path):
    """A cell that ends in (hidden) hides its row, one in (struck) is struck, and (as 0%) is a format."""
    book = openpyxl.load_workbook(path)
    for cell in itertools.chain(*book.active.iter_rows()):
        if look := _LOOK.search(cell.value or ""):
            cell.value = cell.value[: look.start()]
            book.active.row_dimensions[cell.row].hidden = bool(look["hidden"])
            cell.font = Font(strike=bool(look["struck"]))
            if look["format"]:
                cell.value, cell.number_format = float(cell.value), look["format"]
    book.save(path)


FORMS = {r"saved as (cp\d+)": encoded_text, "a workbook": workbook}
