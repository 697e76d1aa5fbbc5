"""JSON as a table: a list of objects or of lists, an object of objects by id, or an object a line."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from hexwright.findings import FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.formats.tables.sheet import Sheet, clean, enforce_size
from hexwright.formats.tables.workbook import choose_sheet
from hexwright.limits import CELLS, JSON_GROUPS, NESTING

_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|([\[\]{}])', re.DOTALL)


class _Object(list[tuple[str, Any]]):
    """Keeps a key that is given twice."""


class _Outline(NamedTuple):
    """The line on which a list or an object opens, and the same of those within it."""

    line: int
    parts: list["_Outline"]


def parse_json(content: str, name: str) -> Any:
    """With its limits enforced. Numbers stay as they are written."""
    _outline(content, name)
    return _only(_values(content, name, dict))


def read_records(content: str, name: str, sheet: str | None, key: str, at: Source) -> Sheet:
    """`sheet` picks one list of several. `key` heads the keys of an object of objects."""
    outline, values = _outline(content, name), _values(content, name, _Object)
    data = _only(values)
    if len(values) == 1 and outline.parts:
        outline = outline.parts[0]
    if isinstance(data, _Object):
        groups = [(k, v) for k, v in data if isinstance(v, list)]
        tables = [k for k, v in groups if sheet or not isinstance(v, _Object)]
        if tables:
            index = [k for k, _ in groups].index(choose_sheet(tables, tables, sheet, name, at))
            data, outline = groups[index][1], outline.parts[index]
    if isinstance(data, _Object):
        data = [_keyed(key, k, v) if isinstance(v, _Object) else None for k, v in data]
    if not isinstance(data, list) or not all(isinstance(record, list) for record in data):
        hint = 'write it as [{"id": "a", "name": "b"}, ...]'
        raise FindingError(malformed_file("this JSON is not a list of rows", Source(name, 1), hint=hint))
    enforce_size(len(data), 1, Source(name))
    lines = [part.line for part in outline.parts]
    if any(isinstance(record, _Object) for record in data):
        rows, lines = _tabulated(data, lines, name), [outline.line, *lines]
    else:
        enforce_size(len(data), max(map(len, data), default=0), Source(name))
        rows = [list(map(_text, record)) for record in data]
    return Sheet(name, rows, lines).only(i for i, row in enumerate(rows) if any(row))


def _keyed(key: str, value: str, record: _Object) -> _Object:
    return record if any(k.lower() == key for k, _ in record) else _Object([(key, value), *record])


def _only(values: list[Any]) -> Any:
    return values[0] if len(values) == 1 else values


def _outline(content: str, name: str) -> _Outline:
    CELLS.enforce(content.count(","), Source(name))
    JSON_GROUPS.enforce(content.count("[") + content.count("{"), Source(name))
    trail = [_Outline(1, [])]
    line, seen = 1, 0
    for found in _BRACKET.finditer(content):
        if found[1] in ("[", "{"):
            line, seen = line + content.count("\n", seen, found.start()), found.start()
            trail[-1].parts.append(part := _Outline(line, []))
            trail.append(part)
            if len(trail) > NESTING.most:
                NESTING.enforce(len(trail), Source(name, line))
        elif found[1]:
            if len(trail) == 1:
                break
            trail.pop()
    return trail[0]


def _values(content: str, name: str, pairs: type) -> list[Any]:
    decoder = json.JSONDecoder(
        object_pairs_hook=pairs, parse_float=str, parse_int=str, parse_constant=lambda _: None
    )
    values: list[Any] = []
    end = 0
    start = re.compile(r"\S")
    try:
        while found := start.search(content, end):
            value, end = decoder.raw_decode(content, found.start())
            values.append(value)
            if not isinstance(value, list | dict):
                raise json.JSONDecodeError("Expecting a list or an object", content, found.start())
    except json.JSONDecodeError as error:
        raise FindingError(
            malformed_file(f"not valid JSON: {error.msg}", Source(name, error.lineno))
        ) from None
    return values


def _tabulated(records: list[Any], lines: list[int], name: str) -> list[list[str]]:
    rows = []
    for record, line in zip(records, lines, strict=True):
        if not isinstance(record, _Object):
            raise FindingError(malformed_file("this row is a list, among objects", Source(name, line)))
        row: dict[str, str] = {}
        for key, value in _flattened(record):
            if key in row:
                raise FindingError(malformed_file(f"this row has '{key}' twice", Source(name, line)))
            row[key] = value
        rows.append(row)
    headings = list(dict.fromkeys(key for row in rows for key in row))
    enforce_size(len(rows), len(headings), Source(name))
    return [headings, *([row.get(key, "") for key in headings] for row in rows)]


def _flattened(record: _Object, prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in record:
        if isinstance(value, _Object):
            yield from _flattened(value, prefix if key == "properties" else f"{prefix}{key}.")
        else:
            yield _text(prefix + key), _text(value)


def _text(value: Any) -> str:
    if isinstance(value, str):
        # JSON can spell half of a character.
        return clean(value if value.isascii() else value.encode("utf-8", "replace").decode())
    if isinstance(value, list | tuple):
        return "|".join(map(_text, value))
    return "" if value is None else str(value).lower()
