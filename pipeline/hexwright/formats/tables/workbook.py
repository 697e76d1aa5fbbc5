"""One sheet of a spreadsheet's file. The kind of file is told from its content, since names mislead."""

import functools
import io
import zipfile
import zlib
from collections.abc import Sequence
from itertools import product

from hexwright.findings import FindingError, Source
from hexwright.findings.checks import Input, check, malformed_file
from hexwright.findings.hints import did_you_mean, nearest, offer_respelling
from hexwright.formats.tables.sheet import TableSheet, count_filled, enforce_text
from hexwright.formats.tables.stored import SheetChooser, StoredSheet, refuse_workbook
from hexwright.formats.words import fold
from hexwright.limits import ARCHIVE_ENTRIES, CELLS, WORKBOOK_BYTES


@check("which-sheet", "error", Input.FILE, waivable=False)
def which_sheet() -> None:
    """A workbook has several sheets and none is named, or it lacks the one that is.

    Name it where game.yaml names the file: `units: {file: game.xlsx, sheet: Units}`. In a JSON file, `sheet`
    is the path to the table, such as `scenarios/0/units`. In a rule document, it is the table's caption or
    the heading above it. `hexwright tables` lists them.

    Example:
        == forts.xlsx (a workbook)
        [Forts]
        id,name
        keep,The Keep
        [Notes]
        Ask about the moat
        == game.yaml
      - units: [units.csv, forts.xlsx]
      + units: [units.csv, {file: forts.xlsx, sheet: Forts}]
    """


_ZIP_START = b"PK\x03\x04"
_XLS_START = b"\xd0\xcf\x11\xe0"
_MOST_SHEETS_LISTED = 20


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP_START, _XLS_START))


def choose_sheet(names: Sequence[str], used: Sequence[str], wanted: str | None, file: str, at: Source) -> str:
    """The name of the sheet that is wanted, or else of the only one in use. Raises FindingError if unsure.

    `used` are those of `names` that are shown and not empty. If none is, the first sheet is taken.
    """
    if not names:
        raise FindingError(malformed_file("this workbook has no sheets", Source(file)))
    if wanted is not None:
        return _find_sheet(names, wanted, file, at)
    if len(used) > 1:
        hint = f"add `sheet:` with one of {', '.join(used[:_MOST_SHEETS_LISTED])}"
        raise FindingError(
            which_sheet(
                "{file} has {count} sheets, and none is named", at, hint=hint, file=file, count=len(used)
            )
        )
    return (used or names)[0]


def _find_sheet(names: Sequence[str], wanted: str, file: str, at: Source) -> str:
    """The workbook's spelling of `wanted`, whatever its case and spaces. Raises FindingError if absent."""
    if wanted in names:
        return wanted
    for name in names:
        if fold(name) == fold(wanted):
            return name
    raise FindingError(
        which_sheet(
            "{file} has no sheet '{sheet}'",
            at,
            hint=did_you_mean(wanted, names),
            fix=offer_respelling(at, nearest(wanted, names)),
            file=file,
            sheet=wanted,
        )
    )


def read_workbook(data: bytes, file: str, wanted: str | None, at: Source) -> TableSheet:
    """The sheet that is wanted, or the only one in use. `at` is where it is named, or should be."""
    choose = functools.partial(choose_sheet, wanted=wanted, file=file, at=at)
    stored = _read_stored(data, file, choose)
    _spread_merged_cells(stored, Source(file))
    enforce_text(stored.rows, Source(file, None, stored.name))
    row_numbers = list(range(1, len(stored.rows) + 1))
    marks = {(row + 1, column): mark for (row, column), mark in stored.marks.items()}
    if wanted is not None:
        # To name one sheet is to pass over the others on purpose.
        stored.look.hidden_sheets = [name for name in stored.look.hidden_sheets if name == stored.name]
    return TableSheet(file, stored.rows, row_numbers, stored.name, marks, look=stored.look).drop_empty_rows()


def list_sheet_names(data: bytes, file: str) -> list[str]:
    """The names of the sheets that are shown and not empty. Raises FindingError if it is no workbook."""
    found: list[str] = []

    def choose_first(names: Sequence[str], used: Sequence[str]) -> str:
        found.extend(used)
        return choose_sheet(names, used[:1], None, file, Source(file))

    _read_stored(data, file, choose_first)
    return found


def _read_stored(data: bytes, file: str, choose: SheetChooser) -> StoredSheet:
    """The sheet that `choose` picks, of an xls, ods or xlsx file. Raises FindingError for any other."""
    if data.startswith(_XLS_START):
        from hexwright.formats.tables.xls import read_xls

        return read_xls(data, file, choose)
    try:
        parts = _unzip_markup(data, Source(file))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        raise refuse_workbook(file, error) from None
    if "content.xml" in parts:
        from hexwright.formats.tables.ods import read_ods

        return read_ods(parts, file, choose)
    if "xl/workbook.xml" in parts:
        from hexwright.formats.tables.xlsx import read_xlsx

        return read_xlsx(parts, file, choose)
    hint = "save it as xlsx, ods or CSV"
    raise FindingError(malformed_file("this is not an xlsx, xls or ods workbook", Source(file), hint=hint))


def _unzip_markup(data: bytes, at: Source) -> dict[str, bytes]:
    """The parts of a workbook that are XML, by their paths in lower case."""
    parts = {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        ARCHIVE_ENTRIES.enforce(len(archive.infolist()), at)
        entries = [
            entry for entry in archive.infolist() if entry.filename.lower().endswith((".xml", ".rels"))
        ]
        WORKBOOK_BYTES.enforce(sum(entry.file_size for entry in entries), at)
        for entry in entries:
            with archive.open(entry) as part:
                # Asking for a size keeps an entry that understates its own from unpacking further.
                parts[entry.filename.replace("\\", "/").lower()] = part.read(entry.file_size + 1)
    return parts


def _spread_merged_cells(sheet: StoredSheet, at: Source) -> None:
    """Copy each merged cell's value into all the cells that it covers, unless it is a title over them."""
    rows = sheet.rows
    width = max(map(len, rows), default=0)
    cells_visited = 0
    for top, left, bottom, right in sheet.merged:
        is_empty = top >= len(rows) or left >= len(rows[top]) or not rows[top][left]
        if is_empty:
            continue
        value = rows[top][left]
        bottom, right = min(bottom, len(rows) - 1), min(right, width - 1)
        columns_covered = right - left + 1
        # A small file can merge the same cells over and over. The test for a title reads a whole row.
        cells_visited += max(width, (bottom - top + 1) * columns_covered)
        CELLS.enforce(cells_visited, at)
        is_title = columns_covered > 1 and count_filled(rows[top]) == 1
        if is_title:
            continue
        for cells in rows[top : bottom + 1]:
            cells += [""] * (right + 1 - len(cells))
            cells[left : right + 1] = [value] * columns_covered
        if number := sheet.look.numbers.get((top, left)):
            covered = product(range(top, bottom + 1), range(left, right + 1))
            sheet.look.numbers.update(dict.fromkeys(covered, number))
