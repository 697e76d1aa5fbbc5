"""One sheet of a spreadsheet's file. The kind of file is told from its content, since names mislead."""

import datetime
import io
import zipfile
import zlib
from collections.abc import Callable, Sequence

from hexwright.findings import FindingError, Source
from hexwright.findings.checks import Input, check, malformed_file
from hexwright.findings.hints import did_you_mean
from hexwright.formats.tables.sheet import Cells, Mark, Position, Sheet, clean, enforce_text
from hexwright.limits import ARCHIVE_ENTRIES, CELLS, WORKBOOK_BYTES

# Picks a sheet's name, given all of them and those that are shown and not empty.
Chooser = Callable[[Sequence[str], Sequence[str]], str]


@check("which-sheet", "error", Input.FILE, waivable=False)
def which_sheet() -> None:
    """A workbook has several sheets and none is named, or it lacks the one that is.

    Name it where game.yaml names the file: `units: {file: game.xlsx, sheet: Units}`.
    """


_ZIP, _COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND))


def choose_sheet(names: Sequence[str], used: Sequence[str], wanted: str | None, file: str, at: Source) -> str:
    if not names:
        raise FindingError(malformed_file("this workbook has no sheets", Source(file)))
    if wanted is None:
        if len(used) > 1:
            hint = f"add `sheet:` with one of {', '.join(used[:20])}"
            raise FindingError(
                which_sheet(f"{file} has {len(used)} sheets, and none is named", at, hint=hint)
            )
        return (used or names)[0]
    for name in sorted(names, key=lambda name: name != wanted):
        if name.casefold().split() == wanted.casefold().split():
            return name
    raise FindingError(which_sheet(f"{file} has no sheet '{wanted}'", at, hint=did_you_mean(wanted, names)))


def read_workbook(data: bytes, file: str, wanted: str | None, at: Source) -> Sheet:
    """`at` is where the sheet is named, or should be."""

    def choose(names: Sequence[str], used: Sequence[str]) -> str:
        return choose_sheet(names, used, wanted, file, at)

    if data.startswith(_COMPOUND):
        from hexwright.formats.tables.xls import read_xls

        name, cells = read_xls(data, file, choose)
    else:
        name, cells = _read_zipped(data, file, choose)
    _spread(cells, Source(file))
    enforce_text(cells.rows, Source(file, None, name))
    marks = {(row + 1, column): mark for (row, column), mark in cells.marks.items()}
    sheet = Sheet(file, cells.rows, list(range(1, len(cells.rows) + 1)), name, marks)
    return sheet.only(i for i, row in enumerate(cells.rows) if any(row))


def damaged(file: str, reason: object) -> FindingError:
    hint = "open it in a spreadsheet and save it again, without a password"
    message = f"this workbook cannot be read: {str(reason)[:200] or type(reason).__name__}"
    return FindingError(malformed_file(message, Source(file), hint=hint))


def cell_text(value: object, position: Position, marks: dict[Position, Mark]) -> str:
    """A value as it would be typed. A date or a time is noted in `marks`."""
    if isinstance(value, str):
        return clean(value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.date):
        marks[position] = "date"
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, datetime.time | datetime.timedelta):
        marks[position] = "time"
        return str(value)
    # Spreadsheets show 15 digits, which hides the errors of binary fractions.
    return f"{value:.15g}"


def _read_zipped(data: bytes, file: str, choose: Chooser) -> tuple[str, Cells]:
    from hexwright.formats.tables.ods import read_ods
    from hexwright.formats.tables.xlsx import read_xlsx

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            ARCHIVE_ENTRIES.enforce(len(archive.infolist()), Source(file))
            entries = [e for e in archive.infolist() if e.filename.lower().endswith((".xml", ".rels"))]
            WORKBOOK_BYTES.enforce(sum(entry.file_size for entry in entries), Source(file))
            parts = {}
            for entry in entries:
                with archive.open(entry) as part:
                    # Asking for a size keeps an entry that understates its own from unpacking further.
                    parts[entry.filename.replace("\\", "/").lower()] = part.read(entry.file_size + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        raise damaged(file, error) from None
    if "content.xml" in parts:
        return read_ods(parts["content.xml"], file, choose)
    if "xl/workbook.xml" in parts:
        return read_xlsx(parts, file, choose)
    hint = "save it as xlsx, ods or CSV"
    raise FindingError(malformed_file("this is not an xlsx, xls or ods workbook", Source(file), hint=hint))


def _spread(cells: Cells, at: Source) -> None:
    """A merged cell's value belongs to all that it covers, unless it is a title alone in its row."""
    rows, width = cells.rows, max(map(len, cells.rows), default=0)
    covered = 0
    for (top, left), (bottom, right) in cells.merged:
        if top >= len(rows) or left >= len(rows[top]) or not (value := rows[top][left]):
            continue
        bottom, right = min(bottom, len(rows) - 1), min(right, width - 1)
        covered += max(width, (bottom - top + 1) * (right - left + 1))
        CELLS.enforce(covered, at)
        if right > left and sum(map(bool, rows[top])) == 1:
            continue
        for row in range(top, bottom + 1):
            rows[row] += [""] * (right + 1 - len(rows[row]))
            rows[row][left : right + 1] = [value] * (right + 1 - left)
