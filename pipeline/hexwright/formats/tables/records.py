"""JSON as a table: a list of objects or of lists, an object of rows or of values, or an object a line."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

from hexwright.findings import Finding, FindingError, Source
from hexwright.findings.checks import Input, check, malformed_file
from hexwright.formats.json import list_key_lines, parse_json
from hexwright.formats.tables.json_paths import JsonObject, JsonPart, find_table, is_plain
from hexwright.formats.tables.sheet import TableSheet, clean_cell, enforce_size
from hexwright.formats.words import fold


@check("nested-table", "warning", Input.FILE)
def nested_table() -> None:
    """A row of a JSON table holds a table of its own, which is read as one text.

    If the inner table is the one that you mean, give its path as `sheet`.

    Example:
        == forts.json
        [{"id": "north", "units": [{"id": "keep"}, {"id": "moat"}]}]
        == game.yaml
      - units: [units.csv, forts.json]
      + units: [units.csv, {file: forts.json, sheet: north/units}]
    """


# A label with a letter, such as A12, may as well be a unit's id.
_HEX_NUMBER = re.compile(r"[0-9]{4}|[0-9]{1,3}\.[0-9]{1,3}")


class KeyedHeadings(NamedTuple):
    """The columns that an object's keys and values go into, as in {"0101": "woods"}."""

    key: str
    value: str
    others: tuple[str, ...] = ()  # where the values go instead, if the object has such a name
    has_row_per_item: bool = False  # of a list; or else the list is one cell
    is_key_mapped: bool = False  # so that plain values have their keys under `key`


def read_records(
    content: str, name: str, sheet: str | None, headings: KeyedHeadings, at: Source, findings: list[Finding]
) -> TableSheet:
    """The table that JSON holds. `sheet` is the path to it, and `at` is where that is named."""
    table = find_table(JsonPart("", *parse_json(content, name, JsonObject)), sheet, name, at)
    data = table.value
    enforce_size(len(data), 1, Source(name))
    if isinstance(data, JsonObject):
        if data and all(is_plain(value) for _key, value in data):
            return _tabulate_values(table, list_key_lines(content, table.outline), headings, name)
        data = [_add_id(record, headings.key, key) for key, record in data]
    # A JsonObject is a list too, so this admits both kinds of row.
    if not all(isinstance(record, list) for record in data):
        hint = 'write it as [{"id": "a", "name": "b"}, ...], or give the path to such a list as `sheet`'
        at = Source(name, table.outline.line)
        raise FindingError(malformed_file("this JSON is not a list of rows", at, hint=hint))
    lines = [part.line for part in table.outline.parts]
    if any(isinstance(record, JsonObject) for record in data):
        rows = _tabulate_objects(data, lines, name)
        findings += _find_nested_tables(table, data, sheet, name)
        return TableSheet(name, rows, [table.outline.line, *lines]).drop_empty_rows()
    enforce_size(len(data), max(map(len, data), default=0), Source(name))
    rows = [list(map(_spell_value, record)) for record in data]
    return TableSheet(name, rows, lines).drop_empty_rows()


def _tabulate_values(table: JsonPart, key_lines: list[int], headings: KeyedHeadings, name: str) -> TableSheet:
    """Two columns, of an object's keys and of its values."""
    value_heading = fold(table.key) if fold(table.key) in headings.others else headings.value
    header = ["key" if headings.is_key_mapped else headings.key, value_heading]
    if header == ["unit", "hex"] and _is_keyed_by_hex(table.value):
        header.reverse()
    rows, lines = [header], [table.outline.line]
    for (key, value), line in zip(table.value, key_lines, strict=True):
        items = value if headings.has_row_per_item and isinstance(value, list) else [value]
        enforce_size(len(rows) + len(items), 2, Source(name))
        for item in items:
            rows.append([_spell_value(key), _spell_value(item)])
            lines.append(line)
    return TableSheet(name, rows, lines).drop_empty_rows()


def _is_keyed_by_hex(entries: list[Any]) -> bool:
    """Whether every key is written as a hex is, and no value is."""
    for key, value in entries:
        items = _spell_value(value).split("|")
        if not _HEX_NUMBER.fullmatch(key) or any(map(_HEX_NUMBER.fullmatch, items)):
            return False
    return True


def _find_nested_tables(table: JsonPart, records: list[Any], sheet: str | None, name: str) -> list[Finding]:
    """A finding for each column that has a list of objects in a cell."""
    findings: dict[str, Finding] = {}
    for index, record in enumerate(records):
        for key, value in record:
            if type(value) is not list or key in findings:
                continue
            if any(isinstance(item, JsonObject) for item in value):
                step = table.value[index][0] if isinstance(table.value, JsonObject) else str(index)
                path = _spell_value("/".join(filter(None, (sheet or table.key, step, key))))
                findings[key] = nested_table(
                    "'{column}' holds a table, which is read as one text",
                    Source(name, table.outline.parts[index].line),
                    hint=f"to read that table instead, write `sheet: {path}`",
                    column=_spell_value(key),
                )
    return list(findings.values())


def _add_id(record: Any, id_heading: str, id: str) -> JsonObject | None:
    """The record with its id, unless it has one of its own. None if it is no object."""
    if not isinstance(record, JsonObject):
        return None
    if any(key.lower() == id_heading for key, _ in record):
        return record
    return JsonObject([(id_heading, id), *record])


def _tabulate_objects(records: list[Any], lines: list[int], name: str) -> list[list[str]]:
    """A header of all the keys, and a row for each object."""
    cells_by_key = [
        _read_object(record, Source(name, line)) for record, line in zip(records, lines, strict=True)
    ]
    headings = list(dict.fromkeys(chain.from_iterable(cells_by_key)))
    enforce_size(len(records), len(headings), Source(name))
    rows = [headings]
    for cells in cells_by_key:
        rows.append([cells.get(heading, "") for heading in headings])
    return rows


def _read_object(record: Any, at: Source) -> dict[str, str]:
    if not isinstance(record, JsonObject):
        raise FindingError(malformed_file("this row is a list, among objects", at))
    cells = {}
    for heading, cell in _flatten(record):
        if heading in cells:
            raise FindingError(malformed_file("this row has '{column}' twice", at, column=heading))
        cells[heading] = cell
    return cells


def _flatten(record: JsonObject, prefix: str = "") -> Iterator[tuple[str, str]]:
    """Each heading and its cell. A key of an inner object is headed `outer.inner`, except in `properties`."""
    for key, value in record:
        if not isinstance(value, JsonObject):
            yield _spell_value(prefix + key), _spell_value(value)
        elif key == "properties":
            yield from _flatten(value, prefix)
        else:
            yield from _flatten(value, f"{prefix}{key}.")


def _spell_value(value: Any) -> str:
    """A JSON value as the text of a cell, with | between the items of a list. Numbers are text already."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list | tuple):
        return "|".join(map(_spell_value, value))
    if not value.isascii():
        # JSON can spell half of a character.
        value = value.encode("utf-8", "replace").decode()
    return clean_cell(value)
