"""What calamine hides or would choke on, found in a sheet's XML.

The XML is searched and not parsed, since as a tree it would take many times the memory of the table.
"""

import html
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from hexwright.findings import Source
from hexwright.formats.tables.sheet import CellMark, enforce_size, parse_column
from hexwright.limits import CELL_TEXT, CELLS, XML_NODES

# A cell is <c r="B2" t="s"><f>formula</f><v>value</v></c>: `r` is its reference, and `t` its type.
OPEN = rb"<(?:\w++:)?"  # up to an element's name, past any namespace
_IS = rb"""\s*=\s*["']"""  # between an attribute's name and its value
_FORMULA = rb"\s*+" + OPEN + rb"f\b[^<>]*+(?:(?<=/)>|>[^<]*+</[^<>]*+>)"
_VALUE = rb"\s*+" + OPEN + rb"v(?:\s[^<>]*+)?>(?P<value>[^<]*+)"

_ANY_ROW = re.compile(OPEN + rb"row\b")
_ANY_CELL = re.compile(OPEN + rb"c\b")
_ANY_CONTENT = re.compile(OPEN + rb"(?:v|is|f)[\s>]")
_ANY_FORMULA_OR_ERROR = re.compile(OPEN + rb"""f\b|["']e["']""")
_ROW_NUMBER = re.compile(OPEN + rb"row\s[^<>]*?\br" + _IS + rb"(?P<number>[0-9]{1,12})")
# A cell that is not closed at once, and so may hold something.
_OPEN_CELL = re.compile(OPEN + rb"c(?P<attributes>\s[^<>]*+(?<!/)|)>")
_CELL_WITH_CONTENT = re.compile(
    OPEN + rb"c(?P<attributes>\s[^<>]*+)(?<!/)>(?P<formula>" + _FORMULA + rb")?(?:" + _VALUE + rb")?"
)
_REFERENCE = re.compile(rb"\sr" + _IS + rb"""(?P<letters>[A-Za-z]{1,9})(?P<number>[0-9]{1,12})["']""")
_TYPE = re.compile(rb"\st" + _IS + rb"(?P<type>\w+)")

# A text is stored once, as <si>, and each cell of type "s" has its index.
_SHARED_STRING = re.compile(OPEN + rb"si\b")
_OF_SHARED_TYPE = rb"\st" + _IS + rb"""s["'][^<>]*+>"""
_INDEX_VALUE = rb"\s*+" + OPEN + rb"v\b[^<>]*+>\s*+(?P<index>[0-9]{1,12})"
_SHARED_STRING_USE = re.compile(_OF_SHARED_TYPE + rb"(?:" + _FORMULA + rb")?" + _INDEX_VALUE)
_STATED_COUNT = re.compile(rb"[cC]ount" + _IS + rb"(?P<count>[0-9]{1,30})")
# The counts are stated in the first element.
_HEAD_BYTES = 2000


class FailedFormula(NamedTuple):
    """A cell with an error value such as #REF!, or with the text "=" if it was never worked out."""

    row: int
    column: int
    text: str
    mark: CellMark


def has_values(markup: bytes) -> bool:
    return bool(_ANY_CONTENT.search(markup))


def enforce_extent(markup: bytes, at: Source) -> None:
    """Refuse a sheet whose last cell is too far off. Calamine makes room up to it, or aborts the process."""
    XML_NODES.enforce(markup.count(b"</"), at)
    cells = _OPEN_CELL.findall(markup)
    references = _REFERENCE.findall(b"".join(cells))
    row_numbers = {number for _, number in references}
    column_letters = {letters for letters, _ in references}
    height = max(map(int, row_numbers), default=0)
    width = max((parse_column(letters.decode()) + 1 for letters in column_letters), default=0)
    if len(references) < len(cells):
        # A cell without a reference follows the one before it.
        rows = _ANY_ROW.split(markup)
        height = max([height, len(rows), *map(int, _ROW_NUMBER.findall(markup))])
        width += max(len(_ANY_CELL.findall(row)) for row in rows)
    enforce_size(height, width, at)


def list_shared_strings(shared: bytes) -> list[bytes]:
    """The markup of each text."""
    _head, *strings = _SHARED_STRING.split(shared)
    return strings


def enforce_shared_strings(markup: bytes, shared: bytes, at: Source) -> None:
    """Refuse texts that are too many, or too long once calamine has copied each into all its cells."""
    for count in _STATED_COUNT.findall(shared[:_HEAD_BYTES]):
        CELLS.enforce(int(count), Source(at.file))
    # Each text has an opening and a closing tag.
    XML_NODES.enforce(shared.count(b"si>") // 2, at)
    lengths = list(map(len, list_shared_strings(shared)))
    # Counting each text's uses is slow, and needless if the longest could stand in every cell.
    at_worst = max(lengths, default=0) * markup.count(b"v>")
    if at_worst <= CELL_TEXT.most:
        return
    characters = 0
    for index, uses in Counter(_SHARED_STRING_USE.findall(markup)).items():
        if int(index) < len(lengths):
            characters += uses * lengths[int(index)]
    CELL_TEXT.enforce(characters, at)


def find_failed_formulas(markup: bytes) -> Iterator[FailedFormula]:
    """The cells with an error value, or a formula that was never worked out. Calamine gives both as empty."""
    if not _ANY_FORMULA_OR_ERROR.search(markup):
        return
    for attributes, formula, value in _CELL_WITH_CONTENT.findall(markup):
        if not _has_failed(attributes, formula, value):
            continue
        reference = _REFERENCE.search(attributes)
        if reference is None or int(reference["number"]) == 0:
            continue
        row, column = int(reference["number"]) - 1, parse_column(reference["letters"].decode())
        if error := html.unescape(value.decode("utf-8", "replace")):
            yield FailedFormula(row, column, error, "error")
        else:
            yield FailedFormula(row, column, "=", "formula")


def _has_failed(attributes: bytes, formula: bytes, value: bytes) -> bool:
    """Whether a cell is of the type for errors, or has a formula but not its result."""
    stated = _TYPE.search(attributes)
    cell_type = stated["type"] if stated else b"n"
    if cell_type == b"e":
        return True
    # A formula that gives text may rightly give none.
    return bool(formula) and not value and cell_type not in (b"str", b"inlineStr")
