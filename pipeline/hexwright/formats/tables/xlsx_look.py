"""The formats, the struck cells and the hidden rows and columns of an xlsx sheet, which calamine omits."""

import re
from collections.abc import Iterator, Mapping

from hexwright.formats.tables.look import CellStyle
from hexwright.formats.tables.sheet import parse_column
from hexwright.formats.tables.stored import StoredSheet
from hexwright.formats.tables.xlsx_markup import OPEN, list_shared_strings
from hexwright.formats.xml import Element, parse_xml

_ROW = re.compile(OPEN + rb"row\b([^<>]*+)>")
_CELL = re.compile(OPEN + rb"c\b([^<>]*+)>")
_COLUMNS = re.compile(OPEN + rb"col\b([^<>]*+)>")
_WHOLE_NUMBER = re.compile(rb"""\s(\w++)\s*=\s*["']([0-9]{1,9})["']""")
_COLUMN_LETTERS = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]{1,3})[0-9]""")
_HIDDEN = re.compile(rb"""\s(?:hidden\s*=\s*["'](?:1|true)|(?:ht|width)\s*=\s*["']0(?:\.0+)?)["']""")
_STRUCK = re.compile(OPEN + rb"""strike\b(?!\s+val\s*=\s*["'](?:0|false))""")
_SHARED = re.compile(rb"""\st\s*=\s*["']s["']""")
_INDEX = re.compile(OPEN + rb"v\b[^<>]*+>\s*+([0-9]{1,9})")
_NUMBER_TYPE = re.compile(rb"""(?!.*\st\s*=\s*["'][^n])""", re.DOTALL)


def add_look(sheet: StoredSheet, markup: bytes, parts: Mapping[str, bytes], file: str) -> None:
    """Show the sheet's numbers in their formats, and note what is hidden or struck."""
    if _HIDDEN.search(markup):
        _add_hidden(sheet, markup)
    styles = _read_styles(parse_xml(parts.get("xl/styles.xml", b"<none/>"), file))
    struck_texts = _find_struck_texts(parts.get("xl/sharedstrings.xml", b""))
    # Most sheets have none of these, and visiting each cell takes longer than reading the values.
    if not (styles or struck_texts or b"strike" in markup):
        return
    for row, _attributes, cells in _list_rows(markup):
        for column, attributes, content in _list_cells(cells):
            if style := styles.get(_read_numbers(attributes).get(b"s", 0)):
                sheet.apply_style(row, column, style, is_number=bool(_NUMBER_TYPE.match(attributes)))
            index = struck_texts and _SHARED.search(attributes) and _INDEX.search(content)
            if (index and int(index[1]) in struck_texts) or _STRUCK.search(content):
                sheet.look.struck.add((row, column))


def _add_hidden(sheet: StoredSheet, markup: bytes) -> None:
    for row, attributes, _cells in _list_rows(markup):
        if _HIDDEN.search(attributes):
            sheet.look.hidden_rows.add(row)
    width = max(map(len, sheet.rows), default=0)
    next_column = 0
    for attributes in _COLUMNS.findall(markup):
        numbers = _read_numbers(attributes)
        columns = range(max(numbers.get(b"min", 1) - 1, next_column), min(numbers.get(b"max", 0), width))
        if columns and _HIDDEN.search(attributes):
            sheet.look.hidden_columns.update(columns)
            next_column = columns.stop


def _list_rows(markup: bytes) -> Iterator[tuple[int, bytes, bytes]]:
    """Each row's index, attributes and content. One that states no number follows the one before it."""
    _head, *pieces = _ROW.split(markup)
    number = 0
    for attributes, content in zip(pieces[::2], pieces[1::2], strict=True):
        number = _read_numbers(attributes).get(b"r", number + 1)
        yield number - 1, attributes, content.partition(b"sheetData>")[0]


def _list_cells(row: bytes) -> Iterator[tuple[int, bytes, bytes]]:
    """Each cell's column, attributes and content."""
    _head, *pieces = _CELL.split(row)
    column = -1
    for attributes, content in zip(pieces[::2], pieces[1::2], strict=True):
        letters = _COLUMN_LETTERS.search(attributes)
        column = parse_column(letters[1].decode()) if letters else column + 1
        yield column, attributes, content


def _read_numbers(attributes: bytes) -> dict[bytes, int]:
    """Those of an element's attributes that are whole numbers."""
    return {name: int(value) for name, value in _WHOLE_NUMBER.findall(attributes)}


def _find_struck_texts(shared: bytes) -> set[int]:
    """The indexes of the shared texts of which a part is struck through."""
    if b"strike" not in shared:
        return set()
    return {index for index, text in enumerate(list_shared_strings(shared)) if _STRUCK.search(text)}


def _read_styles(root: Element) -> dict[int, CellStyle]:
    """The styles that strike a cell through or give it a format, by their indexes."""
    codes = {entry.get("numFmtId"): entry.get("formatCode") for entry in root.iterfind("{*}numFmts/*")}
    struck_fonts = set()
    for index, font in enumerate(root.iterfind("{*}fonts/*")):
        if any(strike.get("val") not in ("0", "false") for strike in font.iter("{*}strike")):
            struck_fonts.add(str(index))
    styles = {}
    for index, entry in enumerate(root.iterfind("{*}cellXfs/{*}xf")):
        id = entry.get("numFmtId", "0")
        style = CellStyle(codes.get(id) or _get_built_in_format(id), entry.get("fontId", "0") in struck_fonts)
        if style.has_format or style.is_struck:
            styles[index] = style
    return styles


def _get_built_in_format(id: str) -> str:
    """One of the formats that every workbook has without stating it. They are those of xls."""
    if id == "0":
        return ""
    from xlrd.formatting import std_format_strings  # type: ignore[import-untyped]

    return next((str(code) for number, code in std_format_strings.items() if str(number) == id), "")
