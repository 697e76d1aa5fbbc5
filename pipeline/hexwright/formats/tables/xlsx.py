"""Excel's xlsx. Calamine reads the values; what it hides or would choke on is looked for in the XML first."""

import html
import io
import posixpath
import re
import zipfile
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from hexwright.findings import Source
from hexwright.formats.tables.sheet import Cells, Mark, Position, column_index, enforce_size
from hexwright.formats.tables.workbook import Chooser, cell_text, damaged
from hexwright.formats.xml import parse_xml
from hexwright.limits import CELL_TEXT, CELLS, XML_NODES

_TAG = rb"<(?:\w++:)?"
# A cell that is not closed at once, and so may hold something.
_CELL = re.compile(_TAG + rb"c(\s[^<>]*+(?<!/)|)>")
_VALUE = re.compile(_TAG + rb"(?:v|is|f)[\s>]")
_ROW = re.compile(_TAG + rb"""row\s[^<>]*?\br\s*=\s*["']([0-9]{1,12})""")
_REFERENCE = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]{1,9})([0-9]{1,12})["']""")
_FORMULA = rb"\s*+<(?:\w++:)?f\b[^<>]*+(?:(?<=/)>|>[^<]*+</[^<>]*+>)"
_STORED = rb"(?:\s*+<(?:\w++:)?v(?:\s[^<>]*+)?>([^<]*+))?"
_DOUBTFUL = re.compile(_TAG + rb"""c(\s[^<>]*+)(?<!/)>(""" + _FORMULA + rb")?" + _STORED)
_TYPE = re.compile(rb"""\st\s*=\s*["'](\w+)""")
_SHARED = re.compile(_TAG + rb"si\b")
_SHARED_USE = re.compile(
    rb"""\st\s*=\s*["']s["'][^<>]*+>(?:""" + _FORMULA + rb")?\s*+" + _TAG + rb"v\b[^<>]*+>\s*+([0-9]{1,12})"
)
_STRINGS = re.compile(rb"""[cC]ount\s*=\s*["']([0-9]{1,30})""")


def read_xlsx(parts: Mapping[str, bytes], file: str, choose: Chooser) -> tuple[str, Cells]:
    sheets = {name: (parts.get(path, b""), shown) for name, path, shown in _sheets(parts, file)}
    name = choose(
        list(sheets), [name for name, (xml, shown) in sheets.items() if shown and _VALUE.search(xml)]
    )
    xml = sheets[name][0]
    if not _VALUE.search(xml):
        return name, Cells([], {}, [])
    _enforce_extent(xml, Source(file, None, name))
    for count in _STRINGS.findall(parts.get("xl/sharedstrings.xml", b"")[:2000]):
        CELLS.enforce(int(count), Source(file))
    _enforce_strings(xml, parts.get("xl/sharedstrings.xml", b""), Source(file, None, name))
    values, merged = _values(parts, name, file)
    marks: dict[Position, Mark] = {}
    rows = [
        ["" if value == "" else cell_text(value, (r, c), marks) for c, value in enumerate(row)]
        for r, row in enumerate(values)
    ]
    for (r, c), mark, text in _failed_formulas(xml):
        rows += [[] for _ in range(r + 1 - len(rows))]
        rows[r] += [""] * (c + 1 - len(rows[r]))
        rows[r][c], marks[r, c] = text, mark
    return name, Cells(rows, marks, merged)


def _sheets(parts: Mapping[str, bytes], file: str) -> Iterator[tuple[str, str, bool]]:
    """Each sheet's name and part, and whether it is shown."""
    links = parse_xml(parts.get("xl/_rels/workbook.xml.rels", b"<none/>"), file)
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    for sheet in parse_xml(parts["xl/workbook.xml"], file).iter("{*}sheet"):
        link = next((str(value) for key, value in sheet.items() if str(key).endswith("}id")), "")
        path = posixpath.normpath(posixpath.join("/xl", targets.get(link, ""))).lstrip("/").lower()
        yield sheet.get("name", ""), path, sheet.get("state", "visible") == "visible" and "chart" not in path


def _enforce_extent(xml: bytes, at: Source) -> None:
    """Calamine makes room for every cell up to the last, and aborts the process if it cannot."""
    XML_NODES.enforce(xml.count(b"</"), at)
    cells = _CELL.findall(xml)
    references = _REFERENCE.findall(b"".join(cells))
    height = max(map(int, {row for _, row in references}), default=0)
    width = max((column_index(letters.decode()) + 1 for letters in {c for c, _ in references}), default=0)
    if len(references) < len(cells):
        # A cell without a reference follows the one before it.
        rows = re.split(_TAG + rb"row\b", xml)
        height = max([height, len(rows), *map(int, _ROW.findall(xml))])
        width += max(len(re.findall(_TAG + rb"c\b", row)) for row in rows)
    enforce_size(height, width, at)


def _enforce_strings(xml: bytes, shared: bytes, at: Source) -> None:
    """Calamine copies a shared string into every cell that shows it."""
    XML_NODES.enforce(shared.count(b"si>") // 2, at)
    lengths = list(map(len, _SHARED.split(shared)[1:]))
    if max(lengths, default=0) * xml.count(b"v>") > CELL_TEXT.most:
        uses = Counter(_SHARED_USE.findall(xml))
        CELL_TEXT.enforce(sum(n * lengths[int(i)] for i, n in uses.items() if int(i) < len(lengths)), at)


def _values(
    parts: Mapping[str, bytes], name: str, file: str
) -> tuple[list[list[Any]], list[tuple[Position, Position]]]:
    from python_calamine import CalamineWorkbook

    # Packed anew, so that calamine sees only the parts that have been measured.
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, content in parts.items():
            archive.writestr(path, content)
    packed.seek(0)
    try:
        sheet = CalamineWorkbook.from_filelike(packed).get_sheet_by_name(name)
        return sheet.to_python(skip_empty_area=False), sheet.merged_cell_ranges or []
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in Rust is no Exception.
        raise damaged(file, error) from None


def _failed_formulas(xml: bytes) -> Iterator[tuple[Position, Mark, str]]:
    """Calamine gives an error value, and a formula that was never worked out, as an empty cell."""
    if not re.search(_TAG + rb"""f\b|["']e["']""", xml):
        return
    for attributes, formula, stored in _DOUBTFUL.findall(xml):
        kind = found[1] if (found := _TYPE.search(attributes)) else b"n"
        failed = kind == b"e" or (formula and not stored and kind not in (b"str", b"inlineStr"))
        if failed and (cell := _REFERENCE.search(attributes)) and int(cell[2]):
            position = int(cell[2]) - 1, column_index(cell[1].decode())
            text = html.unescape(stored.decode("utf-8", "replace"))
            yield (position, "error", text) if text else (position, "formula", "=")
