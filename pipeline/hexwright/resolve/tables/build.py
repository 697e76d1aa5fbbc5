"""Columns of text into frozen rows. Each distinct value is validated once, since most of a table repeats."""

import functools
from collections.abc import Iterator, Mapping, Sequence
from itertools import compress, repeat
from typing import Annotated, Any, TypeVar

from pydantic import ConfigDict, TypeAdapter, ValidationError

from hexwright.findings import Finding
from hexwright.model.base import Origin
from hexwright.model.rows import Row
from hexwright.model.values import Name, Prose
from hexwright.resolve.validate import invalid, missing_value

AnyRow = TypeVar("AnyRow", bound=Row)
Columns = Mapping[str, Sequence[str | None]]  # None for a cell that has been reported


def build_rows(
    model: type[AnyRow],
    fields: Columns,
    properties: Columns,
    origins: Sequence[Origin],
    findings: list[Finding],
) -> list[AnyRow]:
    """A bad cell is reported and left out. Its row stays if it can, since others may refer to it."""
    if (hooks := model.__pydantic_decorators__).model_validators or hooks.field_validators:
        raise TypeError(f"{model.__name__} must validate each field by its type alone")
    template: dict[str, Any] = {}
    typed: dict[str, Sequence[Any]] = {"origin": origins}
    filled: dict[str, Iterator[bool]] = {"origin": repeat(True, len(origins))}
    broken: set[int] = set()
    for name, info in model.model_fields.items():
        key = info.alias or name
        template[name] = None if info.is_required() else info.get_default(call_default_factory=True)
        if key in fields:
            cells = fields[key]
            meanings = _meanings(key, cells, _adapter(model, name), origins, findings)
            if meanings:
                typed[name] = list(map(meanings.get, cells, repeat(template[name])))
                filled[name] = map(meanings.__contains__, cells)
            if info.is_required():
                lacking = [i for i, cell in enumerate(cells) if cell not in meanings]
                broken.update(lacking)
                empty = (origins[i].at(key) for i in lacking if cells[i] == "")
                findings += (missing_value(f"the cell '{key}' is empty", at) for at in empty)
    if properties:
        typed["properties"] = list(_properties(properties, origins, findings))
    patterns = list(zip(*filled.values(), strict=True))
    given = {pattern: set(compress(filled, pattern)) for pattern in set(patterns)}
    rows, new, put = [], object.__new__, object.__setattr__
    for values, pattern in zip(
        map(zip, repeat(list(typed)), zip(*typed.values(), strict=True)), patterns, strict=True
    ):
        # What model_construct does, at a fraction of its cost.
        row, state = new(model), template.copy()
        state.update(values)
        put(row, "__dict__", state)
        put(row, "__pydantic_fields_set__", given[pattern])
        put(row, "__pydantic_extra__", None)
        put(row, "__pydantic_private__", None)
        rows.append(row)
    return [row for i, row in enumerate(rows) if i not in broken] if broken else rows


@functools.cache
def _adapter(model: type[Row], name: str) -> TypeAdapter[list[Any]]:
    info = model.model_fields[name]
    kind: Any = Annotated[info.annotation, *info.metadata] if info.metadata else info.annotation
    return _list_of(kind)


@functools.cache
def _list_of(kind: Any) -> TypeAdapter[list[Any]]:
    return TypeAdapter(list[kind], config=ConfigDict(allow_inf_nan=False))


def _meanings(
    key: str,
    cells: Sequence[str | None],
    adapter: TypeAdapter[list[Any]],
    origins: Sequence[Origin],
    findings: list[Finding],
) -> dict[str | None, Any]:
    """The value of each text that is valid."""
    texts = list(filter(None, dict.fromkeys(cells)))
    try:
        values = adapter.validate_python(texts)
    except ValidationError as failure:
        errors = {texts[int(error["loc"][0])]: error for error in reversed(failure.errors(include_url=False))}
        findings += (invalid(errors[c], key, origins[i].at(key)) for i, c in enumerate(cells) if c in errors)
        texts = [text for text in texts if text not in errors]
        values = adapter.validate_python(texts)
    return dict(zip(texts, values, strict=True))


def _properties(
    columns: Columns, origins: Sequence[Origin], findings: list[Finding]
) -> Iterator[dict[str, str]]:
    names = [_meanings("heading", [key], _list_of(Name), origins, findings).get(key) for key in columns]
    values = [
        map(_meanings(key, cells, _list_of(Prose), origins, findings).get, cells)
        for key, cells in columns.items()
    ]
    for row in zip(*values, strict=True):
        yield {name: value for name, value in zip(names, row, strict=True) if name and value}
