import csv
import re

from sheets import save_workbook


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


FORMS = {r"saved as (cp\d+)": encoded_text, "a workbook": workbook}
