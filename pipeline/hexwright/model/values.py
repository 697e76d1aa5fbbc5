"""The kinds of value that sources hold. All arrive as text, and are typed here."""

import datetime
import re
import unicodedata
from fractions import Fraction
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, WithJsonSchema

Item = TypeVar("Item")

_MONTHS = "january february march april may june july august september october november december"
# As spreadsheets shorten them in the languages of western Europe.
SHORT_MONTH = (
    "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mrz|mär|mai|okt|dez|janv|févr|mars|avr|juin|juil|août|sept|déc"
    "|ene|abr|ago|dic|gen|mag|giu|lug|set|ott|fev|out|mrt|mei|maj|des"
)
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_NUMERAL = re.compile(r"0*([0-9]+)(?:[.,]0{1,2})?")
_POSITION = re.compile(r"column (\S*), row (\S*)(?: \(counted from ([01])\))?")
_FORBIDDEN = ("no", "none", "prohibited", "impassable", "p", "x", "-")


def _one_or_many(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def _plain(text: str) -> str:
    if bad := _CONTROL.search(text):
        raise ValueError(f"holds the control character U+{ord(bad[0]):04X}")
    return text


def _name(text: str) -> str:
    if text.isalnum():
        return text
    if not (name := " ".join(_plain(text).split())):
        raise ValueError("is empty")
    return name


def lower(value: Any) -> Any:
    """For keywords, which may be written in any case."""
    return value.strip().lower() if isinstance(value, str) else value


def lookup_key(text: str) -> str:
    """What is left of a value that a typist or a spreadsheet has respelt: 007 and 7.0 are both 7."""
    return found[1] if (found := _NUMERAL.fullmatch(text)) else " ".join(text.casefold().split())


def position_text(column: str, row: str, first: int | None) -> str:
    """A hex by the two halves of its label, or with `first` by counting from the top left."""
    return f"column {column}, row {row}" + ("" if first is None else f" (counted from {first})")


def parse_position(text: str) -> tuple[str, str, int | None] | None:
    found = _POSITION.fullmatch(text)
    return (
        (lookup_key(found[1]), lookup_key(found[2]), int(found[3]) if found[3] else None) if found else None
    )


def _color(text: str) -> str:
    from PIL import ImageColor

    try:
        spelt = f"#{text}" if re.fullmatch("[0-9a-fA-F]{6}", text) else text
        return "#{:02x}{:02x}{:02x}".format(*(min(255, part) for part in ImageColor.getrgb(spelt)))
    except ValueError:
        raise ValueError('should be a colour such as "#7f9cc4" or olive') from None


def parse_number(value: Any) -> Fraction:
    """2, 0.5, 0,5, 1/2, ½ or 1 1/2, exactly."""
    spaced = re.sub("([¼-¾⅐-⅞])", r" \1", str(value))
    text = unicodedata.normalize("NFKC", spaced).replace("⁄", "/").replace("−", "-").strip()
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", text):
        raise ValueError("may have a decimal comma or a thousands separator; write it without the comma")
    if re.fullmatch(r"[-+]?(\d{1,15}([.,]\d{0,20})?|[.,]\d{1,20})([eE][-+]?0?\d)?", text):
        return Fraction(text.replace(",", "."))
    found = re.fullmatch(r"([-+]?)\s*(?:(\d{1,9})\s+)?(\d{1,9})/(\d{1,9})", text)
    if not found or not int(found[4]):
        raise ValueError("should be a number such as 2, 0.5 or 1/3")
    number = int(found[2] or 0) + Fraction(int(found[3]), int(found[4]))
    return -number if found[1] == "-" else number


def _whole(value: Any) -> Any:
    """A spreadsheet may save 2 as 2.0, 2,0 or 2E+00."""
    if isinstance(value, str) and re.fullmatch(r"[0-9]([.,][0-9]{1,9})?E\+0[0-9]", value):
        return str(parse_number(value))
    return re.sub(r"[.,]0{1,2}$", "", value) if isinstance(value, str) else value


def _cost(value: Any) -> Fraction | None:
    if lower(value) in _FORBIDDEN:
        return None
    if (cost := parse_number(value)) < 0:
        raise ValueError("cannot be negative")
    return cost


def _by_class(value: Any) -> Any:
    return {lower(k): v for k, v in value.items()} if isinstance(value, dict) else {"default": value}


def parse_date(value: Any) -> datetime.date:
    """1941-06-22, 22 June 1941, June 22nd, 1941, 22.6.1941, 6/22/1941; June 1941 is its first day."""
    if isinstance(value, datetime.date):
        return value
    text = re.sub(r"[t ]00:00(:00(\.0+)?)?(z| am)?$| 12:00(:00)? am$", "", str(value).strip().lower())
    parts = re.findall(r"[a-z]+|\d+", re.sub(r"(?<=\d)(st|nd|rd|th)\b|\bof\b", "", text))
    if len(parts) == 1 and len(parts[0]) == 8:
        parts = [text[:4], text[4:6], text[6:]]
    years = [int(p) for p in parts if p.isdigit() and len(p) in (3, 4)]
    small = [int(p) for p in parts if p.isdigit() and len(p) < 3]
    words = [p for p in parts if p.isalpha()]
    months = [n for w in words for n, m in enumerate(_MONTHS.split(), 1) if len(w) > 2 and m.startswith(w)]
    if len(years) != 1 or len(words) != len(months) or len(parts) != 1 + len(small) + len(months):
        raise ValueError("should be a date with its year in full, such as 1941-06-22")
    if len(months) + len(small) not in (1, 2) or len(months) > 1:
        raise ValueError("should be a date such as 1941-06-22")
    month, day = [*months, *small, 1][:2]
    if len(small) == 2 and len(parts[0]) < 3:
        if month > 12 or ("." in text and day <= 12):
            month, day = day, month
        elif day <= 12 and day != month:
            raise ValueError(f"may be day first or month first; write it as {years[0]}-MM-DD")
    try:
        return datetime.date(years[0], month, day)
    except ValueError:
        raise ValueError("is not a day of the calendar") from None


class _OneOrMany:
    """Lets the JSON Schema take a lone value too."""

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        many = handler(schema)
        return {"anyOf": [many["items"], many]}


_NUMERIC = {"type": ["number", "string"]}
_COST = {"type": ["number", "string", "boolean"]}

Many = Annotated[tuple[Item, ...], BeforeValidator(_one_or_many), _OneOrMany()]
Prose = Annotated[str, AfterValidator(_plain)]
Name = Annotated[str, Field(max_length=500), AfterValidator(_name)]
Color = Annotated[str, AfterValidator(_color)]
Whole = Annotated[int, BeforeValidator(_whole)]
Number = Annotated[Fraction, PlainValidator(parse_number), WithJsonSchema(_NUMERIC)]
Date = Annotated[datetime.date, PlainValidator(parse_date), WithJsonSchema({"type": "string"})]
Cost = Annotated[Fraction | None, PlainValidator(_cost)]
Costs = Annotated[
    dict[str, Cost],
    BeforeValidator(_by_class),
    WithJsonSchema({"anyOf": [_COST, {"type": "object", "additionalProperties": _COST}]}),
]
Pixel = Annotated[float, Field(ge=-1_000_000, le=1_000_000)]
LonLat = tuple[Annotated[float, Field(ge=-360, le=360)], Annotated[float, Field(ge=-90, le=90)]]
