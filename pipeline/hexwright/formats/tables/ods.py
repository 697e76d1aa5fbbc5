"""OpenDocument spreadsheets. Calamine tells neither their merged cells nor their error values."""

from collections.abc import Iterator

from lxml import etree

from hexwright.findings import Source
from hexwright.formats.tables.sheet import Cells, Mark, clean, enforce_size
from hexwright.formats.tables.workbook import Chooser, damaged
from hexwright.formats.xml import Element, parse_xml

_TABLE, _OFFICE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "office", "text")
)
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"


def read_ods(content: bytes, file: str, choose: Chooser) -> tuple[str, Cells]:
    root = parse_xml(content, file)
    hidden = {
        value
        for style in root.iterfind("{*}automatic-styles/{*}style")
        if any(part.get(f"{_TABLE}display") == "false" for part in style)
        for key, value in style.items()
        if str(key).endswith("}name")
    }
    tables = {t.get(f"{_TABLE}name", ""): t for t in root.iterfind("{*}body/{*}spreadsheet/{*}table")}
    used = [
        name
        for name, table in tables.items()
        if table.get(f"{_TABLE}style-name") not in hidden
        and any(_value(cell)[0] for cell in table.iter(f"{_TABLE}table-cell"))
    ]
    name = choose(list(tables), used)
    try:
        return name, _cells(tables[name], Source(file, None, name))
    except ValueError as error:
        raise damaged(file, error) from None


def _cells(table: Element, at: Source) -> Cells:
    cells = Cells([], {}, [])
    top = width = 0
    for element in table.iter(f"{_TABLE}table-row"):
        times = _count(element, "rows-repeated")
        row: list[str] = []
        for left, count, cell in _placed(element):
            text, mark = _value(cell)
            if not text:
                continue
            width = max(width, left + count)
            enforce_size(top + times, width, at)
            row += [""] * (left - len(row)) + [text] * count
            if mark:
                cells.marks.update({(top + r, left + c): mark for r in range(times) for c in range(count)})
            down, across = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
            if down * across > 1:
                cells.merged.append(((top, left), (top + down - 1, left + across - 1)))
        if row:
            cells.rows.extend([] for _ in range(top - len(cells.rows)))
            cells.rows.extend(list(row) for _ in range(times))
        top += times
    return cells


def _placed(row: Element) -> Iterator[tuple[int, int, Element]]:
    """Each cell that holds anything, with its column and how often it is repeated."""
    left = 0
    for cell in row:
        count = _count(cell, "columns-repeated")
        if cell.tag == f"{_TABLE}table-cell":
            yield left, count, cell
        left += count


def _count(element: Element, what: str) -> int:
    written = element.get(f"{_TABLE}number-{what}")
    return 1 if written is None else max(1, int(written))


def _value(cell: Element) -> tuple[str, Mark | None]:
    kind = cell.get(f"{_OFFICE}value-type")
    shown = clean("\n".join(_shown(part) for part in cell if part.tag == f"{_TEXT}p"))
    if cell.get(f"{_CALC}value-type") == "error":
        return shown or "#N/A", "error"
    if kind == "date":
        return cell.get(f"{_OFFICE}date-value", shown).removesuffix("T00:00:00").replace("T", " "), "date"
    if kind == "time":
        return shown or cell.get(f"{_OFFICE}time-value", ""), "time"
    if kind == "boolean":
        return cell.get(f"{_OFFICE}boolean-value", shown).upper(), None
    if kind in ("float", "percentage", "currency"):
        return cell.get(f"{_OFFICE}value", shown).removesuffix(".0"), None
    if kind is None and not len(cell) and cell.get(f"{_TABLE}formula"):
        return "=", "formula"
    return shown or clean(cell.get(f"{_OFFICE}string-value", "")), None


def _shown(element: Element) -> str:
    parts = [element.text or ""]
    for child in element:
        blank = {"s": " ", "tab": "\t", "line-break": "\n"}.get(etree.QName(child).localname)
        parts += [blank or _shown(child), child.tail or ""]
    return "".join(parts)
