"""A table with headings along its top and down its side, as cells that know their place."""

from hexwright.findings import Source
from hexwright.findings.hints import did_you_mean
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.tables.sheet import TableSheet, count_filled, parse_column
from hexwright.formats.tree import Text, text
from hexwright.formats.words import fold
from hexwright.model.table_spec import TableSpec
from hexwright.resolve.tables import read_sheet
from hexwright.resolve.tables.header import fold_heading
from hexwright.resolve.validate import invalid_value

# A rectangle of at least two rows and two columns, with the header first.
CellGrid = list[list[Text]]

# A table that players look things up in is far smaller.
_MOST_CELLS = 20_000
_UNUSED_KEYS = ("properties", "make_ids")


class _UnknownHeading(Exception):
    def __init__(self, heading: str, at: Source) -> None:
        self.heading = heading
        self.at = at


def read_cell_grid(sources: SourceFiles, spec: TableSpec) -> CellGrid | None:
    """The table without its title and its notes, or None once it is reported that it cannot be read.

    `columns` gives columns other headings or values, and `only` and `skip` choose among the rows.
    """
    diagnostics = sources.diagnostics
    count_before = len(diagnostics.findings)
    sheet = read_sheet(sources, spec)
    if sheet is None or any(found.severity == "error" for found in diagnostics.findings[count_before:]):
        return None
    for key in _UNUSED_KEYS:
        if getattr(spec, key):
            diagnostics.report(invalid_value("this kind of table has no `{name}`", spec.at(key), name=key))
    if sheet.printed:
        from hexwright.resolve.printed_tables.opening import tidy_grid

        sheet = tidy_grid(sheet, diagnostics.findings)
    sheet = _drop_notes(sheet)
    if min(len(sheet.rows), sheet.width) < 2 or len(sheet.rows) * sheet.width > _MOST_CELLS:
        wording = "{file} should have headings along its top and down its side, and up to {most:,} cells"
        diagnostics.report(invalid_value(wording, spec.at("file"), file=sheet.file, most=_MOST_CELLS))
        return None
    grid = []
    for row, cells in enumerate(sheet.rows):
        grid.append([text(" ".join(cell.split()), sheet.at(row, i)) for i, cell in enumerate(cells)])
    # To save space, a book may print a table of two columns on its side.
    if sheet.printed and len(grid) == 2 < len(grid[0]):
        grid = transpose(grid)
    try:
        grid = _pick_columns(_select_rows(grid, spec), spec)
    except _UnknownHeading as unknown:
        hint = did_you_mean(unknown.heading, sheet.rows[0])
        wording = "{file} has no column '{heading}'"
        diagnostics.report(
            invalid_value(wording, unknown.at, hint=hint, file=sheet.file, heading=unknown.heading)
        )
        return None
    grid = transpose([column for column in transpose(grid) if any(column)])
    if len(grid) < 2 or len(grid[0]) < 2:
        diagnostics.report(invalid_value("nothing is left of {file}", spec.at("file"), file=sheet.file))
        return None
    for heading in grid[0][1:]:
        if not heading:
            hint = "if the headings are in a later row, give its number as `header`"
            diagnostics.report(invalid_value("this column has no heading", heading.source, hint=hint))
            return None
    return grid


def transpose(grid: CellGrid) -> CellGrid:
    return [list(column) for column in zip(*grid, strict=True)]


def _drop_notes(sheet: TableSheet) -> TableSheet:
    """The sheet without the rows at its foot that have only some words, such as the key to its results."""
    kept = len(sheet.rows)
    while kept and count_filled(sheet.rows[kept - 1]) == 1 and " " in "".join(sheet.rows[kept - 1]):
        kept -= 1
    return sheet.select_rows(range(kept))


def _find_column(header: list[Text], heading: str, at: Source) -> int:
    """The place of the column with this heading, or of `column C`. Raises _UnknownHeading."""
    for place, cell in enumerate(header):
        if fold_heading(cell) == fold_heading(heading):
            return place
    word, _, letters = heading.partition(" ")
    is_lettered = word.lower() == "column" and letters.isascii() and letters.isalpha()
    if is_lettered and parse_column(letters) < len(header):
        return parse_column(letters)
    raise _UnknownHeading(heading, at)


def _select_rows(grid: CellGrid, spec: TableSpec) -> CellGrid:
    header, *body = grid
    for key, keeps in (("only", True), ("skip", False)):
        for heading, values in getattr(spec, key).items():
            place = _find_column(header, heading, spec.at_key(key, heading))
            wanted = set(map(fold, values))
            body = [row for row in body if (fold(row[place]) in wanted) == keeps]
    return [header, *body]


def _pick_columns(grid: CellGrid, spec: TableSpec) -> CellGrid:
    """The columns with the headings and the values that `columns` gives them. The others stay as they are."""
    columns = transpose(grid)
    for name, recipe in spec.columns.items():
        heading = recipe.from_[0] if recipe.from_ else name
        place = _find_column(grid[0], heading, recipe.locate_heading(0))
        _, *cells = columns[place]
        values = {fold(old): new for old, new in recipe.values.items()}
        cells = [text(values.get(fold(cell), cell), cell.source) for cell in cells]
        columns[place] = [text(name, spec.at_key("columns", name)), *cells]
    return transpose(columns)
