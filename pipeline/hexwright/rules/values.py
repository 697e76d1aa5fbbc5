"""What expressions yield, and how it is shown."""

import datetime
import re
from calendar import monthrange
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from hexwright.model.values import parse_date, parse_number

Number = int | Fraction
TRUTHS = {"yes": True, "true": True, "no": False, "false": False}


class Unknown(Exception):
    """The sources do not settle a value. The argument says why."""


class Type(NamedTuple):
    """A `word` may know all that it can be, by folded spelling. A `list` has the type of its items."""

    kind: str
    words: Mapping[str, str] | None = None
    item: "Type | None" = None
    label: str = ""  # what a word is called, or the status that it is a level of
    open: bool = False  # whether a word in quotes may be one that it does not know

    def __str__(self) -> str:
        if self.item:
            return f"a list of {self.item.kind}s".replace("hexs", "hexes")
        return {"truth": "yes or no", "word": "a word", "none": "none"}.get(self.kind, f"a {self.kind}")


NUMBER, TRUTH, DATE, NONE = Type("number"), Type("truth"), Type("date"), Type("none")
# A column with nothing in it yet, which may stand for anything.
BLANK = Type("none", label="blank")
UNIT, HEX, PLACE, REGION = Type("unit"), Type("hex"), Type("place"), Type("region")


class Period(NamedTuple):
    """A day, a month or a year."""

    first: datetime.date
    last: datetime.date


class Selection(tuple[Any, ...]):
    """A list. `doubt` says why it may hold more than is known: any of `maybe`, or anything if None."""

    doubt: str | None = None
    maybe: tuple[Any, ...] | None = ()

    def certain(self) -> "Selection":
        if self.doubt:
            raise Unknown(self.doubt)
        return self


def selection(items: Iterable[Any], doubt: str | None, maybe: Iterable[Any] | None) -> Selection:
    found = Selection(items)
    found.maybe = None if maybe is None else tuple(maybe)
    found.doubt = None if found.maybe == () else doubt
    return found


def fold(name: str) -> str:
    return " ".join(name.casefold().replace("_", " ").replace("’", "'").split())


def words(names: Iterable[str], label: str, kind: str = "word", open: bool = False) -> Type:
    return Type(kind, {fold(name): name for name in reversed(list(names))}, label=label, open=open)


def list_of(item: Type) -> Type:
    return Type("list", item=item)


def exact(number: Number) -> Number:
    """Whole numbers are kept as ints, which are many times quicker."""
    return number.numerator if number.denominator == 1 else number


def number_in(text: str) -> Number | None:
    try:
        return exact(parse_number(text))
    except ValueError:
        return None


def period_in(text: str) -> Period | None:
    parts = re.findall(r"[^\W\d]{3,}|\d+", text)
    try:
        if re.fullmatch(r"\d{3,4}", text):
            return Period(datetime.date(int(text), 1, 1), datetime.date(int(text), 12, 31))
        day = parse_date(text)
    except ValueError:
        return None
    return Period(day, day.replace(day=monthrange(day.year, day.month)[1]) if len(parts) == 2 else day)


def column(cells: Iterable[str], label: str) -> tuple[Type, Callable[[str | None], Any]]:
    """The type that fits all of a column's cells, and what gives a cell's value."""
    distinct = list(dict.fromkeys(cells))
    if not distinct:
        return BLANK, lambda cell: None
    if all(fold(cell) in TRUTHS for cell in distinct):
        true = {cell for cell in distinct if TRUTHS[fold(cell)]}
        return TRUTH, true.__contains__
    numbers: dict[str | None, Any] = {}
    for cell in distinct:
        if (number := number_in(cell)) is None:
            break
        numbers[cell] = number
    if len(numbers) == len(distinct):
        return NUMBER, numbers.get
    type = words(distinct, label, open=True)
    spellings: dict[str | None, Any] = {cell: (type.words or {})[fold(cell)] for cell in distinct}
    return type, spellings.get


def show(value: Any) -> str:
    if value is None or isinstance(value, bool):
        return {None: "none", True: "yes", False: "no"}[value]
    if isinstance(value, Fraction) and abs(value) > 1 and value.denominator > 1:
        whole, part = divmod(abs(value), 1)
        return f"{'-' * (value < 0)}{whole} {part}"
    if isinstance(value, Period):
        return show_days(*value)
    return str(getattr(value, "name", None) or getattr(value, "label", value))


def show_days(first: datetime.date, last: datetime.date) -> str:
    """As months, where they are whole."""
    months = first.day == 1 and last.day == monthrange(last.year, last.month)[1]
    ends = (f"{'' if months else f'{day.day} '}{MONTHS[day.month - 1]} {day.year}" for day in (first, last))
    return " to ".join(dict.fromkeys(ends))


def listed(parts: Iterable[str], most: int = 8) -> str:
    """ "a, b and c", cut short if it is long."""
    names = list(parts)
    if len(names) > most:
        names = [*names[:most], f"{len(names) - most:,} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
