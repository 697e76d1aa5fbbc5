"""Finding a table's header, and the rows below it that hold its data."""

import re
import unicodedata
from collections.abc import Callable, Collection

from hexwright.findings import Finding
from hexwright.findings.checks import Input, check
from hexwright.formats.tables.sheet import Sheet


@check("skipped-row", "note", Input.FILE)
def skipped_row() -> None:
    """A row of a table was taken for a heading or a remark, and left out.

    It has words in one cell and nothing in the others, or it stands above the header. Begin a remark with
    `#` and nothing is said of it. Amid the rows, where it may be one of them, this is a warning.
    """


_TOTAL = re.compile(
    r"((grand|sub)[- ]?)?totals?( (units|counters|pieces|hexes|cards|steps))?|sum|summe|gesamt|totale",
    re.IGNORECASE,
)
_FIGURE = re.compile(r"[-+]?[\d.,' ]*%?|=.*|\d+ \w+")
_REMARK = re.compile(r"#(?![\w/]+[!?]?$)|//|[*†]|(key|legend) ?:", re.IGNORECASE)
_NOTE = re.compile(r"(notes?|sources?|n\.?b\.?) ?:", re.IGNORECASE)
_RULE = re.compile(r":?[-=_]{3,}:?|")


def heading_key(heading: str) -> str:
    """A heading without what does not matter: letter case, kinds of space, a mark at its end."""
    plain = unicodedata.normalize("NFKC", heading[:200]).casefold()
    return re.sub(r"[-\s_]+", "_", plain.strip("#*:. \t\n") or plain.strip())


def find_header(sheet: Sheet, is_heading: Callable[[str], bool]) -> int:
    """The first of the rows with the most known headings. If none has any, the first that is not a title."""
    top = sheet.rows[:60]
    scores = [len({heading_key(cell) for cell in row[:2000] if is_heading(cell)}) for row in top]
    if max(scores):
        return scores.index(max(scores))
    return next((i for i, row in enumerate(top) if sum(map(bool, row)) > 1), 0)


def data_rows(sheet: Sheet, header: int | None, names: Collection[int], findings: list[Finding]) -> list[int]:
    """Without repeats of the header, totals and remarks. `names` are columns where words are at home."""
    headings = [] if header is None else [cell.casefold() for cell in sheet.rows[header]]
    width = sum(map(bool, headings)) or max(sum(map(bool, row)) for row in sheet.rows)
    for above in range(header or 0):
        if sum(map(bool, sheet.rows[above])) >= max(3, width) and len(set(sheet.rows[above])) >= width:
            findings.append(skipped_row("this row is above the header, so is not read", sheet.at(above)))
    first = next(filter(None, headings), "")
    rows, lone = [], []
    for index in range(0 if header is None else header + 1, len(sheet.rows)):
        row = sheet.rows[index]
        start = row[0] or next(filter(None, row))
        alone = len(row) - row.count("") == 1
        if (alone or not start[0].isalnum()) and _is_aside(row, start, alone):
            continue
        if start[0] in "tTsSgGnN" and (_is_total(row, start) or _NOTE.match(start)):
            continue
        if start.casefold() == first and _trimmed([cell.casefold() for cell in row]) == _trimmed(headings):
            continue
        rows.append(index)
        if alone and width > 1 and (" " in start or start.endswith(":")):
            lone.append(index)
    prose = _prose(sheet, rows, lone, names)
    for index, below in prose.items():
        text = next(filter(None, sheet.rows[index]))
        message, hint = f"'{text[:60]}' is taken for a remark, not a row", "if it is one, begin it with #"
        findings.append(
            skipped_row(message, sheet.at(index), hint=hint, severity=None if below else "warning")
        )
    return [index for index in rows if index not in prose] if prose else rows


def _trimmed(row: list[str]) -> str:
    return "\0".join(row).rstrip("\0")


def _is_aside(row: list[str], start: str, alone: bool) -> bool:
    if all(map(_RULE.fullmatch, row)):
        return True
    return bool(_REMARK.match(start)) if alone else start.startswith("# ")


def _is_total(row: list[str], start: str) -> bool:
    return bool(_TOTAL.fullmatch(start.rstrip(":"))) and all(
        map(_FIGURE.fullmatch, row[row.index(start) + 1 :])
    )


def _prose(sheet: Sheet, rows: list[int], lone: list[int], names: Collection[int]) -> dict[int, bool]:
    """The rows that are remarks, and whether each is below the table.

    Those are a sentence below it, and words in a column of ids or labels whose other cells have no spaces.
    """
    full = set(rows).difference(lone) if lone else set()
    if not full:
        return {}
    last = max(full)
    spaced = {column for index in full for column, cell in enumerate(sheet.rows[index]) if " " in cell}
    found = {}
    for index in lone:
        column, text = next((column, cell) for column, cell in enumerate(sheet.rows[index]) if cell)
        apart = sheet.lines[index] - sheet.lines[last] > index - last
        sentence = text.endswith((".", ":")) or ": " in text or len(text.split()) > 5
        out_of_place = column not in spaced and column not in names
        if index > last:
            remark = (sentence and (apart or column not in spaced)) or (apart and out_of_place)
        else:
            remark = out_of_place and (sentence or not any(letter.isdigit() for letter in text))
        if remark:
            found[index] = index > last
    return found
