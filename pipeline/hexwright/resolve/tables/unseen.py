"""What is read from a workbook though its maker does not see it, or sees it struck out."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from hexwright.findings import Finding, Source
from hexwright.findings.checks import Input, check
from hexwright.formats.tables.sheet import TableSheet, spell_column

_MOST_LISTED = 10
# With fewer rows than this, a column that is all struck may as well be so many slips.
_FEWEST_IN_STRUCK_COLUMN = 2


@check("hidden-cells", "warning", Input.FILE)
def hidden_cells() -> None:
    """A workbook hides rows, columns or a sheet that are read all the same.

    A row may be hidden because it was dropped from the game, or only by a filter that was left on. Unhide
    what belongs to the game, and delete the rest or leave it out with `skip`. A hidden sheet that is passed
    over is a note.

    Example:
        == game.yaml
        units: [units.csv, forts.xlsx]
        == forts.xlsx (a workbook)
        [Forts]
        id,name
        keep,The Keep
      - moat,The Moat (hidden)
    """


@check("struck-cells", "warning", Input.FILE)
def struck_cells() -> None:
    """Text in a workbook is struck through, and is read all the same.

    Some makers strike out what they have dropped, and others what they have dealt with. Delete the text, or
    take the line off it.

    Example:
        == game.yaml
        units: [units.csv, forts.xlsx]
        == forts.xlsx (a workbook)
        [Forts]
        id,name
        keep,The Keep
      - moat,The Moat (struck)
    """


def find_unseen(sheet: TableSheet, rows: Sequence[int], columns: Collection[int]) -> Iterator[Finding]:
    """The findings for what is hidden or struck among the rows and the columns that are read."""
    if sheet.name is None:
        return
    yield from _find_hidden_sheets(sheet)
    yield from _find_hidden_rows(sheet, rows)
    yield from _find_hidden_columns(sheet, rows, sorted(columns))
    if sheet.look.struck:
        yield from _find_struck(sheet, rows, sorted(columns))


def find_unseen_in_sheet(sheet: TableSheet) -> Iterator[Finding]:
    """The same, for a sheet of which every cell is read."""
    return find_unseen(sheet, range(len(sheet.rows)), range(sheet.width))


def _find_hidden_sheets(sheet: TableSheet) -> Iterator[Finding]:
    at = Source(sheet.file, None, sheet.name)
    if sheet.name in sheet.look.hidden_sheets:
        hint = "unhide it, or name another as `sheet`"
        yield hidden_cells("the sheet '{sheet}' is hidden, and is read", at, hint=hint, sheet=sheet.name)
    elif sheet.look.hidden_sheets:
        yield hidden_cells(
            "the hidden {sheets:sheet|sheets} {sheets:and} {sheets:is|are} passed over for '{sheet}'",
            at,
            hint=f"add `sheet: {sheet.name}` to say that this is meant",
            severity="note",
            sheets=sheet.look.hidden_sheets[:_MOST_LISTED],
            sheet=sheet.name,
        )


def _find_hidden_rows(sheet: TableSheet, rows: Sequence[int]) -> Iterator[Finding]:
    hidden = [row for row in rows if sheet.lines[row] - 1 in sheet.look.hidden_rows]
    if not hidden:
        return
    names = [_name_row(sheet, row) for row in hidden[:_MOST_LISTED]]
    if len(hidden) > _MOST_LISTED:
        names.append("more")
    yield hidden_cells(
        "{count} hidden {count:row is|rows are} read: {rows:and}",
        sheet.at(hidden[0]),
        hint="unhide what belongs to the game, and delete the rest",
        related=[(sheet.at(row), "this is hidden too") for row in hidden[1:_MOST_LISTED]],
        count=len(hidden),
        rows=names,
    )


def _find_hidden_columns(sheet: TableSheet, rows: Sequence[int], columns: list[int]) -> Iterator[Finding]:
    for column in columns:
        if sheet.left + column not in sheet.look.hidden_columns:
            continue
        filled = next((row for row in rows if sheet.get_cell(row, column)), None)
        if filled is not None:
            yield hidden_cells(
                "column {column} of '{sheet}' is hidden, and is read",
                sheet.at(filled, column),
                hint="unhide it if it belongs to the game, or else delete it",
                column=spell_column(sheet.left + column),
                sheet=sheet.name,
            )


def _find_struck(sheet: TableSheet, rows: Sequence[int], columns: list[int]) -> Iterator[Finding]:
    """One finding for each column that is struck from top to bottom, and for each row with other strokes."""
    hint = "delete it, or take the line off it"
    filled_counts: Counter[int] = Counter()
    struck_by_row: dict[int, list[int]] = {}
    struck_by_column: dict[int, list[int]] = {}
    for row in rows:
        for column in columns:
            if not sheet.get_cell(row, column):
                continue
            filled_counts[column] += 1
            if sheet.locate_cell(row, column) in sheet.look.struck:
                struck_by_row.setdefault(row, []).append(column)
                struck_by_column.setdefault(column, []).append(row)
    whole_columns = set()
    for column, struck_rows in struck_by_column.items():
        if len(struck_rows) == filled_counts[column] >= _FEWEST_IN_STRUCK_COLUMN:
            whole_columns.add(column)
            yield struck_cells(
                "column {column} of '{sheet}' is struck through, and is read",
                sheet.at(struck_rows[0], column),
                hint=hint,
                column=spell_column(sheet.left + column),
                sheet=sheet.name,
            )
    for row, struck_columns in struck_by_row.items():
        if own := [column for column in struck_columns if column not in whole_columns]:
            yield struck_cells(
                "the row of '{row}' has text that is struck through, and is read: {cells}",
                sheet.at(row, own[0]),
                hint=hint,
                row=_name_row(sheet, row),
                cells=[sheet.get_cell(row, column) for column in own[:_MOST_LISTED]],
            )


def _name_row(sheet: TableSheet, row: int) -> str:
    """A row's first text, by which its finding is known when rows are added above it."""
    return next(filter(None, sheet.rows[row]), "")
