"""Columns of text into frozen rows. Each distinct value is validated once, since most of a table repeats."""

import functools
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import compress, repeat
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from hexwright.findings import Finding
from hexwright.model.base import Origin
from hexwright.model.rows import Row
from hexwright.model.values import Name, Prose
from hexwright.resolve.tables.values import ColumnTexts
from hexwright.resolve.validate import describe_invalid, missing_value

AnyRow = TypeVar("AnyRow", bound=Row)
Columns = Mapping[str, ColumnTexts]
_PYDANTIC_SLOTS = ("__dict__", "__pydantic_fields_set__", "__pydantic_extra__", "__pydantic_private__")


def build_rows(
    model: type[AnyRow],
    fields: Columns,
    properties: Columns,
    origins: Sequence[Origin],
    findings: list[Finding],
) -> list[AnyRow]:
    """A row for each origin, unless it lacks a field that it must have.

    `fields` are the columns that the model knows, and `properties` the maker's own. Each has a text for each
    of `origins`, which say where the rows were written. A bad cell is reported and left out. Its row stays if
    it can, since others may refer to it.
    """
    _refuse_custom_validators(model)
    defaults = _list_defaults(model)
    values_by_attribute: dict[str, Sequence[Any]] = {"origin": origins}
    is_given_by_attribute: dict[str, Iterator[bool]] = {"origin": repeat(True, len(origins))}
    broken_rows: set[int] = set()
    for attribute, field in model.model_fields.items():
        column = field.alias or attribute
        if column not in fields:
            continue
        texts = fields[column]
        adapter = _make_field_adapter(model, attribute)
        value_by_text = _validate_texts(column, texts, adapter, origins, findings)
        if value_by_text:
            # An empty or a bad cell gets the default. `map` keeps these loops over every row fast.
            values_by_attribute[attribute] = list(map(value_by_text.get, texts, repeat(defaults[attribute])))
            is_given_by_attribute[attribute] = map(value_by_text.__contains__, texts)
        if field.is_required():
            broken_rows.update(_require_values(column, texts, value_by_text, origins, findings))
    if properties:
        values_by_attribute["properties"] = _build_properties(properties, origins, findings)
    rows = _construct_rows(model, defaults, values_by_attribute, is_given_by_attribute)
    if not broken_rows:
        return rows
    return [row for i, row in enumerate(rows) if i not in broken_rows]


def _refuse_custom_validators(model: type[Row]) -> None:
    """Raise TypeError if a model has validators of its own. Building by column would never run them."""
    hooks = model.__pydantic_decorators__
    if hooks.model_validators or hooks.field_validators:
        raise TypeError(f"{model.__name__} must validate each field by its type alone")


def _list_defaults(model: type[Row]) -> dict[str, Any]:
    """The value of each attribute in a row that does not give it."""
    defaults = dict.fromkeys(model.model_fields)
    for attribute, field in model.model_fields.items():
        if not field.is_required():
            defaults[attribute] = field.get_default(call_default_factory=True)
    return defaults


def _require_values(
    column: str,
    texts: ColumnTexts,
    valid_texts: Container[str | None],
    origins: Sequence[Origin],
    findings: list[Finding],
) -> list[int]:
    """The indexes of the rows that have no valid text in a column, once the empty cells are reported."""
    lacking = [i for i, text in enumerate(texts) if text not in valid_texts]
    for i in lacking:
        # A cell that is bad or spoilt has been reported already.
        if texts[i] == "":
            at = origins[i].at(column)
            findings.append(missing_value("the cell '{column}' is empty", at, column=column))
    return lacking


def _construct_rows(
    model: type[AnyRow],
    defaults: dict[str, Any],
    values: Mapping[str, Sequence[Any]],
    given: Mapping[str, Iterator[bool]],
) -> list[AnyRow]:
    """The rows that Pydantic's `model_construct` would make, at a fraction of its cost.

    For each attribute, `values` has its value in every row, and `given` whether that row stated it.
    """
    flags_by_row = list(zip(*given.values(), strict=True))
    # Rows that give the same attributes share one set of their names.
    names_by_flags = {flags: set(compress(given, flags)) for flags in set(flags_by_row)}
    states = [defaults.copy() for _ in flags_by_row]
    for attribute, column in values.items():
        for state, value in zip(states, column, strict=True):
            state[attribute] = value
    # The model's own way to set these refuses, since it is frozen.
    set_state, set_names, set_extra, set_private = (vars(BaseModel)[slot].__set__ for slot in _PYDANTIC_SLOTS)
    rows = list(map(object.__new__, repeat(model, len(states))))
    for row, state, flags in zip(rows, states, flags_by_row, strict=True):
        set_state(row, state)
        set_names(row, names_by_flags[flags])
        set_extra(row, None)
        set_private(row, None)
    return rows


@functools.cache
def _make_field_adapter(model: type[Row], attribute: str) -> TypeAdapter[list[Any]]:
    """A validator of a whole list of values for one of a model's fields."""
    field = model.model_fields[attribute]
    kind: Any = Annotated[field.annotation, *field.metadata] if field.metadata else field.annotation
    return _make_list_adapter(kind)


@functools.cache
def _make_list_adapter(kind: Any) -> TypeAdapter[list[Any]]:
    return TypeAdapter(list[kind], config=ConfigDict(allow_inf_nan=False))


def _validate_texts(
    column: str,
    texts: ColumnTexts,
    adapter: TypeAdapter[list[Any]],
    origins: Sequence[Origin],
    findings: list[Finding],
) -> dict[str | None, Any]:
    """The value of each text that is valid. The others are reported in each row that has them."""
    distinct = list(filter(None, dict.fromkeys(texts)))
    try:
        return dict(zip(distinct, adapter.validate_python(distinct), strict=True))
    except ValidationError as failure:
        errors = failure.errors(include_url=False)
    first_errors: dict[str | None, ErrorDetails] = {}
    for error in errors:
        index, *_ = error["loc"]
        first_errors.setdefault(distinct[int(index)], error)
    for i, text in enumerate(texts):
        if text in first_errors:
            findings.append(describe_invalid(first_errors[text], column, origins[i].at(column)))
    valid = [text for text in distinct if text not in first_errors]
    return dict(zip(valid, adapter.validate_python(valid), strict=True))


def _build_properties(
    columns: Columns, origins: Sequence[Origin], findings: list[Finding]
) -> list[dict[str, str]]:
    """The properties of each row, which are those of its cells that hold something."""
    names: dict[str | None, str] = {}
    for heading in columns:
        names |= _validate_texts("heading", [heading], _make_list_adapter(Name), origins, findings)
    properties_by_row: list[dict[str, str]] = [{} for _ in origins]
    for heading, texts in columns.items():
        valid = _validate_texts(heading, texts, _make_list_adapter(Prose), origins, findings)
        if heading not in names:
            continue
        for properties, value in zip(properties_by_row, map(valid.get, texts), strict=True):
            if value:
                properties[names[heading]] = value
    return properties_by_row
