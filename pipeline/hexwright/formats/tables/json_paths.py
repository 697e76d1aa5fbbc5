"""Which part of a JSON file is the table: the one at a path such as `scenarios/0/units`, or the only one."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from hexwright.findings import FindingError, Source
from hexwright.findings.hints import did_you_mean
from hexwright.formats.json import JsonOutline
from hexwright.formats.tables.workbook import choose_sheet, which_sheet
from hexwright.formats.words import fold

_NAMING_KEYS = ("id", "name")
_MOST_PATHS_LISTED = 8


class JsonObject(list[tuple[str, Any]]):
    """An object's keys and values. Unlike a dict, it keeps a key that is given twice."""


class JsonPart(NamedTuple):
    """A list or an object, with its key or its index in the one that holds it."""

    key: str
    value: list[Any]
    outline: JsonOutline


def is_plain(value: Any) -> bool:
    """Whether a value fits a cell: it is no object, and no list that holds objects or lists."""
    if isinstance(value, JsonObject):
        return False
    return not isinstance(value, list) or not any(isinstance(item, list) for item in value)


def find_table(whole: JsonPart, sheet: str | None, file: str, at: Source) -> JsonPart:
    """The part at the path `sheet`, or else the only table. Raises FindingError if there is none such."""
    if sheet:
        return _follow_path(whole, sheet, file, at)
    if not isinstance(whole.value, JsonObject):
        return whole
    lists = [part for part in _list_parts(whole) if not isinstance(part.value, JsonObject)]
    tables = [part for part in lists if not is_plain(part.value)]
    # An empty list is a table with no rows, unless it stands among lists of words.
    if not tables and not any(part.value for part in lists):
        tables = lists
    if tables:
        names = [part.key for part in tables]
        return tables[names.index(choose_sheet(names, names, None, file, at))]
    if len({is_plain(value) for _key, value in whole.value}) > 1:
        hint = _suggest_paths(whole, "")
        raise FindingError(which_sheet("{file} holds more than a table", at, hint=hint, file=file))
    return whole


def _follow_path(whole: JsonPart, path: str, file: str, at: Source) -> JsonPart:
    part, taken, rest = whole, "", path
    while rest:
        # A key may have a slash of its own.
        if found := _find_part(part, rest):
            return found
        step, _, rest = rest.lstrip("/").partition("/")
        found = _find_part(part, step)
        if found is None:
            keys = [inner.key for inner in _list_parts(part)] if isinstance(part.value, JsonObject) else []
            hint = did_you_mean(step, keys) or _suggest_paths(part, taken)
            raise FindingError(
                which_sheet("{file} has no sheet '{sheet}'", at, hint=hint, file=file, sheet=path)
            )
        part, taken = found, f"{taken}{step}/"
    return part


def _find_part(outer: JsonPart, step: str) -> JsonPart | None:
    """The part with this key or index, or else the one item of a list that has this id or name."""
    parts = _list_parts(outer)
    matches = [part for part in parts if part.key == step]
    matches = matches or [part for part in parts if fold(part.key) == fold(step)]
    if matches:
        return matches[0]
    named = [part for part in parts if fold(step) in _list_names(part)]
    return named[0] if len(named) == 1 and not isinstance(outer.value, JsonObject) else None


def _list_names(part: JsonPart) -> list[str]:
    if not isinstance(part.value, JsonObject):
        return []
    return [
        fold(value) for key, value in part.value if key.lower() in _NAMING_KEYS and isinstance(value, str)
    ]


def _list_parts(outer: JsonPart) -> list[JsonPart]:
    """The lists and objects directly within one. The outline has a part for each."""
    members = outer.value if isinstance(outer.value, JsonObject) else enumerate(outer.value)
    groups = [(str(key), value) for key, value in members if isinstance(value, list)]
    return [JsonPart(*group, outline) for group, outline in zip(groups, outer.outline.parts, strict=True)]


def _suggest_paths(part: JsonPart, taken: str) -> str:
    paths = list(islice(_list_table_paths(part, taken), _MOST_PATHS_LISTED))
    if paths:
        return f"give `sheet:` a path such as {', '.join(paths)}"
    return f"write `sheet: {taken.rstrip('/')}`" if taken else "it is one table, so leave out `sheet`"


def _list_table_paths(outer: JsonPart, prefix: str) -> Iterator[str]:
    """The paths of the parts that look like tables. An item of a list is taken for a row."""
    for part in _list_parts(outer):
        if isinstance(outer.value, JsonObject) and not is_plain(part.value):
            yield prefix + part.key
        else:
            yield from _list_table_paths(part, f"{prefix}{part.key}/")
