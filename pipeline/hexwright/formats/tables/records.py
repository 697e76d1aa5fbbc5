"""JSON as a table: a list of objects or of lists, an object of objects by id, or an object a line."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from hexwright.findings import FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.formats.json import JsonOutline, parse_json
from hexwright.formats.tables.sheet import TableSheet, clean_cell, enforce_size
from hexwright.formats.tables.workbook import choose_sheet


class _JsonObject(list[tuple[str, Any]]):
    """An object's keys and values. Unlike a dict, it keeps a key that is given twice."""


def read_records(content: str, name: str, sheet: str | None, id_heading: str, at: Source) -> TableSheet:
    """The table that JSON holds.

    `sheet` picks one list of several, and `at` is where it is named. The keys of an object of objects go
    into the column `id_heading`.
    """
    data, outline = parse_json(content, name, _JsonObject)
    if isinstance(data, _JsonObject):
        data, outline = _choose_list(data, outline, sheet, name, at)
    if isinstance(data, _JsonObject):  # No member was a list of rows, so the members are the rows, by id.
        data = [_add_id(record, id_heading, key) for key, record in data]
    # A _JsonObject is a list too, so this admits both kinds of row.
    if not all(isinstance(record, list) for record in data):
        hint = 'write it as [{"id": "a", "name": "b"}, ...]'
        raise FindingError(malformed_file("this JSON is not a list of rows", Source(name, 1), hint=hint))
    enforce_size(len(data), 1, Source(name))
    lines = [part.line for part in outline.parts]
    if any(isinstance(record, _JsonObject) for record in data):
        return TableSheet(
            name, _tabulate_objects(data, lines, name), [outline.line, *lines]
        ).drop_empty_rows()
    enforce_size(len(data), max(map(len, data), default=0), Source(name))
    rows = [list(map(_spell_value, record)) for record in data]
    return TableSheet(name, rows, lines).drop_empty_rows()


def _choose_list(
    data: _JsonObject, outline: JsonOutline, sheet: str | None, name: str, at: Source
) -> tuple[list[Any], JsonOutline]:
    """The member of an object that holds the rows, or the object itself if none does."""
    # The outline has a part for each member that is a list or an object.
    groups = [(key, value) for key, value in data if isinstance(value, list)]
    # An inner object is taken for one row, unless `sheet` asks for a table by name.
    names = [key for key, value in groups if sheet or not isinstance(value, _JsonObject)]
    if not names:
        return data, outline
    chosen = choose_sheet(names, names, sheet, name, at)
    return next(
        (value, part) for (key, value), part in zip(groups, outline.parts, strict=True) if key == chosen
    )


def _add_id(record: Any, id_heading: str, id: str) -> _JsonObject | None:
    """The record with its id, unless it has one of its own. None if it is no object."""
    if not isinstance(record, _JsonObject):
        return None
    if any(key.lower() == id_heading for key, _ in record):
        return record
    return _JsonObject([(id_heading, id), *record])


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
    if not isinstance(record, _JsonObject):
        raise FindingError(malformed_file("this row is a list, among objects", at))
    cells = {}
    for heading, cell in _flatten(record):
        if heading in cells:
            raise FindingError(malformed_file("this row has '{column}' twice", at, column=heading))
        cells[heading] = cell
    return cells


def _flatten(record: _JsonObject, prefix: str = "") -> Iterator[tuple[str, str]]:
    """Each heading and its cell. A key of an inner object is headed `outer.inner`, except in `properties`."""
    for key, value in record:
        if not isinstance(value, _JsonObject):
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
