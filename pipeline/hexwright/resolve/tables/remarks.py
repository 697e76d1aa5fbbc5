"""Telling a table's rows from what people write among them: remarks, totals, rules and repeated headers."""

import re
from collections.abc import Collection, Iterator

from hexwright.findings import Finding, Severity
from hexwright.findings.checks import Input, check
from hexwright.formats.tables.sheet import TableSheet, count_filled


@check("skipped-row", "note", Input.FILE)
def skipped_row() -> None:
    """A row of a table was taken for a heading or a remark, and left out.

    It has words in one cell and nothing in the others, or it stands above the header. Begin a remark with
    `#` and nothing is said of it. Where it may be one of the rows, this is a warning. That goes too for a
    heading such as `2nd Army` among units or cards, which would otherwise become a blank piece.

    Example:
        == units.csv
        id,name,nation
        guards,Guards,Arland
        rifles,Rifles,Arland
      - The Red army
      + # The Red army
        lancers,Lancers,Korsk
    """


_TOTAL = re.compile(
    r"((grand|sub)[- ]?)?totals?( (units|counters|pieces|hexes|cards|steps))?|sum|summe|gesamt|totale",
    re.IGNORECASE,
)
# What a row of totals holds: a number or nothing, a formula, or "12 units".
_FIGURE = re.compile(r"[-+]?[\d.,' ]*%?|=.*|\d+ \w+")
_MARKED_REMARK = re.compile(
    r"""
        \#(?![\w/]+[!?]?$)      # but not the id #1, or the error #REF!
      | // | [*†]
      | (key|legend)[ ]?:
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NOTE = re.compile(r"(notes?|sources?|n\.?b\.?) ?:", re.IGNORECASE)
# The first letters of _TOTAL and _NOTE, which spare most rows both patterns.
_TOTAL_OR_NOTE_INITIALS = "tTsSgGnN"
# A cell of the line under a Markdown header, or an empty one.
_RULE = re.compile(r":?[-=_]{3,}:?|")
# An id such as a1 or ko-3, which no title begins with.
_CODE = re.compile(r"[a-z][-\w]*[0-9]\w*")
# A row above the header with fewer cells may be a title with its date.
_FEWEST_CELLS_OF_A_LOST_ROW = 3
_MOST_WORDS_IN_A_NAME = 5
# So many rows show how a column is written.
_ROWS_COMPARED = 50
# In a narrower table, a marker may well have one word for its id, its name and its type.
_FEWEST_CELLS_OF_A_BANNER = 4


def list_data_rows(
    sheet: TableSheet, header: int | None, name_columns: Collection[int], findings: list[Finding]
) -> list[int]:
    """The rows that hold data. A cell in one of `name_columns` may have several words and be no remark."""
    headings = [] if header is None else _fold_row(sheet.rows[header])
    width = count_filled(headings) or max(map(count_filled, sheet.rows))
    findings += _find_rows_above_header(sheet, header or 0, width)
    first_row = 0 if header is None else header + 1
    rows, phrases = _sift_rows(sheet, first_row, headings)
    if sheet.name is not None and width >= _FEWEST_CELLS_OF_A_BANNER:
        banners = {index for index in rows if _is_banner(sheet.rows[index], width)}
        for index in sorted(banners):
            findings.append(_describe_remark(sheet, index, _get_first_text(sheet.rows[index]), True))
        rows = [index for index in rows if index not in banners]
    # In a table of one column, every row has a cell alone.
    if not phrases or width == 1:
        return rows
    remarks = dict(_find_unmarked_remarks(sheet, rows, phrases, name_columns))
    findings += remarks.values()
    return [index for index in rows if index not in remarks]


def _sift_rows(sheet: TableSheet, first_row: int, headings: list[str]) -> tuple[list[int], list[int]]:
    """The rows that may hold data, and the phrases among them: those with words in one cell and no other.

    Marked remarks, totals, rules and repeats of the header are left out.
    """
    first_heading = _get_first_text(headings)
    rows, phrases = [], []
    for index in range(first_row, len(sheet.rows)):
        row = sheet.rows[index]
        start = row[0] or _get_first_text(row)
        is_alone = count_filled(row) == 1
        if _is_aside(row, start, is_alone):
            continue
        if start.casefold() == first_heading and _fold_row(row) == headings:
            continue
        rows.append(index)
        if is_alone and (" " in start or start.endswith(":")):
            phrases.append(index)
    return rows, phrases


def _is_banner(row: list[str], width: int) -> bool:
    """Whether a row has the same words in every column, as a heading has that is merged across a sheet."""
    return len(set(row) - {""}) == 1 and count_filled(row) >= width and not _get_first_text(row).isdigit()


def _fold_row(row: list[str]) -> list[str]:
    """The cells without their letter case, and without the empty ones at the end."""
    folded = [cell.casefold() for cell in row]
    while folded and not folded[-1]:
        folded.pop()
    return folded


def _get_first_text(row: list[str]) -> str:
    return next(filter(None, row), "")


def _find_rows_above_header(sheet: TableSheet, header: int, width: int) -> Iterator[Finding]:
    """A finding for each row that is like those below, or too full to be a title.

    A merged title repeats one text.
    """
    for index, row in enumerate(sheet.rows[:header]):
        is_data = _is_like_rows(row, sheet.rows[header + 1 : header + 1 + _ROWS_COMPARED])
        is_full = count_filled(row) >= max(_FEWEST_CELLS_OF_A_LOST_ROW, width) and len(set(row)) >= width
        if is_data or is_full:
            severity: Severity = "warning" if is_data else "note"
            yield skipped_row(
                "this row is above the header, so is not read", sheet.at(index), severity=severity
            )


def _is_like_rows(row: list[str], others: list[list[str]]) -> bool:
    """Whether a row's first cell is written as those of other rows are, and that is hardly chance."""
    if len(set(row) - {""}) < 2 or _is_aside(row, _get_first_text(row), is_alone=False):
        return False
    alike = []
    for column, cell in enumerate(row):
        forms = {_describe_form(other[column]) for other in others if any(other[column : column + 1])}
        if cell and _describe_form(cell) in forms:
            alike.append(column)
    if 0 in alike and (_CODE.fullmatch(row[0]) or any(other[0] == row[0] for other in others)):
        return True
    # Plain words with a capital are as likely to be a title, or headings for groups of columns.
    is_telling = any(not row[column].replace(" ", "").isalpha() or row[column].islower() for column in alike)
    return len(alike) >= 2 and 0 in alike and is_telling


def _describe_form(cell: str) -> tuple[bool, ...]:
    return cell[0].isdigit(), cell[0].isupper(), cell[-1].isdigit(), " " in cell


def _is_aside(row: list[str], start: str, is_alone: bool) -> bool:
    """Whether a row plainly holds no data. `start` is its first text, and `is_alone` that it has no other."""
    if is_alone and _MARKED_REMARK.match(start):
        return True
    initial = start[0]
    if initial in _TOTAL_OR_NOTE_INITIALS:
        return bool(_NOTE.match(start)) or _is_total(row, start)
    if initial.isalnum():
        return False
    return start.startswith("# ") or all(map(_RULE.fullmatch, row))


def _is_total(row: list[str], start: str) -> bool:
    """Whether a row has a word such as Total for its first text, `start`, and then only figures."""
    if not _TOTAL.fullmatch(start.rstrip(":")):
        return False
    later_cells = row[row.index(start) + 1 :]
    return all(map(_FIGURE.fullmatch, later_cells))


def _find_unmarked_remarks(
    sheet: TableSheet, rows: list[int], phrases: list[int], name_columns: Collection[int]
) -> Iterator[tuple[int, Finding]]:
    """The phrases that are remarks, each with its finding.

    The test depends on where a phrase stands: amid the rows, below them after a gap, or right below them.
    """
    sure_rows = set(rows).difference(phrases)
    # With nothing but phrases, they are the data.
    if not sure_rows:
        return
    last_row = max(sure_rows)
    columns_with_spaces = _find_columns_with_spaces(sheet, sure_rows)
    for index in phrases:
        text = _get_first_text(sheet.rows[index])
        column = sheet.rows[index].index(text)
        is_unlike_column = column not in columns_with_spaces
        is_out_of_place = is_unlike_column and column not in name_columns
        if index < last_row:
            # Words with a number, such as "1st Corps", may well be an id.
            is_remark = is_out_of_place and (_is_sentence(text) or not any(map(str.isdigit, text)))
        elif _has_gap_between(sheet, last_row, index):
            is_remark = _is_sentence(text) or is_out_of_place
        else:
            is_remark = _is_sentence(text) and is_unlike_column
        if is_remark:
            yield index, _describe_remark(sheet, index, text, is_amid_rows=index < last_row)


def _find_columns_with_spaces(sheet: TableSheet, rows: Collection[int]) -> set[int]:
    columns = set()
    for index in rows:
        for column, cell in enumerate(sheet.rows[index]):
            if " " in cell:
                columns.add(column)
    return columns


def _is_sentence(text: str) -> bool:
    return text.endswith((".", ":")) or ": " in text or len(text.split()) > _MOST_WORDS_IN_A_NAME


def _has_gap_between(sheet: TableSheet, upper: int, lower: int) -> bool:
    """Whether the file has an empty line between two rows."""
    return sheet.lines[lower] - sheet.lines[upper] > lower - upper


def _describe_remark(sheet: TableSheet, index: int, text: str, is_amid_rows: bool) -> Finding:
    return skipped_row(
        "'{text}' is taken for a remark, not a row",
        sheet.at(index),
        hint="if it is one, begin it with #",
        severity="warning" if is_amid_rows else None,
        text=text[:60],
    )
