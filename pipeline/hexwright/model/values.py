"""The kinds of value that sources hold. All arrive as text, and are typed here.

A validator's ValueError holds the end of a sentence about the value, such as "is empty".
"""

import datetime
import re
from fractions import Fraction
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, WithJsonSchema

from hexwright.formats.dates import parse_date, parse_moment
from hexwright.formats.numbers import parse_number
from hexwright.formats.tree import Entries, Text, entries, list_items, text

Item = TypeVar("Item")

# Those that XML cannot hold, or that a terminal would obey.
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_WITH_EXPONENT = re.compile(r"[0-9]([.,][0-9]{1,9})?E\+0[0-9]")
_ZERO_DECIMALS = re.compile(r"[.,]0{1,2}$")
# The ways in which terrain charts say that a unit may not enter.
_FORBIDDEN = ("no", "none", "prohibited", "impassable", "p", "x", "-")


def lower(value: Any) -> Any:
    """Text in lower case, for keywords that may be written in any. Another kind of value is left as it is."""
    return value.strip().lower() if isinstance(value, str) else value


def _wrap_in_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def _refuse_control_characters(text: str) -> str:
    if control := _CONTROL_CHARACTER.search(text):
        raise ValueError(f"holds the control character U+{ord(control.group()):04X}")
    return text


def _tidy_name(text: str) -> str:
    """The name on one line, with single spaces."""
    # Most names are one word, which needs nothing done.
    if text.isalnum():
        return text
    name = " ".join(_refuse_control_characters(text).split())
    if not name:
        raise ValueError("is empty")
    return name


def _parse_color(text: str) -> str:
    """The colour as #rrggbb."""
    if re.fullmatch("#?[0-9a-fA-F]{6}", text):
        return f"#{text.removeprefix('#').lower()}"
    from PIL import ImageColor

    try:
        red, green, blue, *_alpha = (min(255, level) for level in ImageColor.getrgb(text))
    except ValueError:
        raise ValueError('should be a colour such as "#7f9cc4" or olive') from None
    return f"#{red:02x}{green:02x}{blue:02x}"


def _remove_decimals(value: Any) -> Any:
    """A whole number as it was typed. A spreadsheet may save 2 as 2.0, 2,0 or 2E+00."""
    if not isinstance(value, str):
        return value
    if _WITH_EXPONENT.fullmatch(value):
        return str(parse_number(value))
    return _ZERO_DECIMALS.sub("", value)


def _parse_cost(value: Any) -> Fraction | None:
    """The movement points, or None where entry is forbidden."""
    if lower(value) in _FORBIDDEN:
        return None
    cost = parse_number(value)
    if cost < 0:
        raise ValueError("cannot be negative")
    return cost


def _key_by_class(value: Any) -> Any:
    """The costs by class of unit. A lone cost is the default for all."""
    if not isinstance(value, dict):
        return {"default": value}
    return {lower(unit_class): cost for unit_class, cost in value.items()}


def _key_by_name(value: Any) -> Any:
    """A name or a list of names as a mapping, in which each name has nothing after it."""
    if isinstance(value, Entries) or not hasattr(value, "source"):
        return value
    by_name = entries((), value.source)
    for item in list_items(value):
        if isinstance(item, Entries):
            by_name.update(item)
        elif isinstance(item, Text):
            by_name[item] = text("", item.source)
        else:
            raise ValueError("should be a list of names, such as [a, b]")
    return by_name


class _NamesOrMapping:
    """Lets the JSON Schema take a name, or a list of names and mappings, too."""

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        one = [{"type": "string"}, handler(schema)]
        return {"anyOf": [*one, {"type": "array", "items": {"anyOf": one}}]}


class _OneOrMany:
    """Lets the JSON Schema take a lone value too."""

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        many = handler(schema)
        return {"anyOf": [many["items"], many]}


_NUMERIC = {"type": ["number", "string"]}
_COST = {"type": ["number", "string", "boolean"]}

Many = Annotated[tuple[Item, ...], BeforeValidator(_wrap_in_list), _OneOrMany()]
Prose = Annotated[str, AfterValidator(_refuse_control_characters)]
Name = Annotated[str, Field(max_length=500), AfterValidator(_tidy_name)]
ByName = Annotated[dict[Name, Item], BeforeValidator(_key_by_name), _NamesOrMapping()]
Color = Annotated[str, AfterValidator(_parse_color)]
Whole = Annotated[int, BeforeValidator(_remove_decimals)]
Number = Annotated[Fraction, PlainValidator(parse_number), WithJsonSchema(_NUMERIC)]
Date = Annotated[datetime.date, PlainValidator(parse_date), WithJsonSchema({"type": "string"})]
Moment = Annotated[datetime.datetime, PlainValidator(parse_moment), WithJsonSchema({"type": "string"})]
Cost = Annotated[Fraction | None, PlainValidator(_parse_cost)]
CostsByClass = Annotated[
    dict[str, Cost],
    BeforeValidator(_key_by_class),
    WithJsonSchema({"anyOf": [_COST, {"type": "object", "additionalProperties": _COST}]}),
]
Pixel = Annotated[float, Field(ge=-1_000_000, le=1_000_000)]
LonLat = tuple[Annotated[float, Field(ge=-360, le=360)], Annotated[float, Field(ge=-90, le=90)]]
