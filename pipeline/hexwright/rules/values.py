"""What expressions yield, and how it is read and shown."""

import datetime
import re
from calendar import monthrange
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from hexwright.board.location import Location
from hexwright.formats.dates import parse_moment, split_clock
from hexwright.formats.numbers import parse_number
from hexwright.formats.words import MONTHS
from hexwright.model.calendar import DATE_PART
from hexwright.model.maps import Place
from hexwright.model.scenarios import Placement
from hexwright.rules.errors import Undecidable

ExactNumber = int | Fraction

# More would not fit on a line.
_MOST_LISTED = 8
_YEAR = re.compile(r"\d{3,4}")


class Period(NamedTuple):
    """A moment, a day, a month or a year."""

    first: datetime.datetime
    last: datetime.datetime

    @classmethod
    def of_days(cls, first: datetime.date, last: datetime.date) -> "Period":
        """From the start of one day to the end of another."""
        combine = datetime.datetime.combine
        return cls(combine(first, datetime.time.min), combine(last, datetime.time.max))


class NamedHex(NamedTuple):
    """A place, as a value."""

    name: str
    hex: Location  # the first, if it has several
    hexes: tuple[Location, ...]

    @classmethod
    def of(cls, place: Place) -> "NamedHex":
        return cls(place.name, place.location, place.locations)


class GamePiece:
    """A placement with an identity: two that are alike are still two."""

    __slots__ = ("hex", "location", "placement")

    def __init__(self, placement: Placement) -> None:
        self.placement = placement
        self.hex = placement.hex
        # Its hex, or else its box.
        self.location = placement.location if placement.box else self.hex

    @property
    def name(self) -> str:
        return "a hidden piece" if self.placement.state.is_secret else self.placement.unit.name

    @property
    def is_unit(self) -> bool:
        return self.placement.unit.piece_type.is_unit

    @property
    def is_unplaced(self) -> bool:
        """Whether it goes on the map in a hex that the set-up leaves open."""
        return self.hex is None and self.placement.box is None and self.placement.pixel is None


class Selection(tuple[Any, ...]):
    """The value of a list: the items that are known to be in it.

    If it may hold more, `doubt` says why, and `maybe` has the items that it may also hold. A `maybe` of None
    means that it may hold anything.
    """

    doubt: str | None = None
    maybe: tuple[Any, ...] | None = ()

    @classmethod
    def with_doubt(cls, items: Iterable[Any], doubt: str | None, maybe: Iterable[Any] | None) -> "Selection":
        """A list that is in doubt, unless `maybe` is empty."""
        selection = cls(items)
        selection.maybe = None if maybe is None else tuple(maybe)
        if selection.maybe != ():
            selection.doubt = doubt
        return selection

    def require_certain(self) -> "Selection":
        """The list itself. Raises Undecidable if it may hold more."""
        if self.doubt:
            raise Undecidable(self.doubt)
        return self


def locate(thing: GamePiece | NamedHex | Location | None) -> Location | None:
    """The hex or the box that a piece or a place is in, or None if it has none. A hex is in itself."""
    if isinstance(thing, GamePiece):
        return thing.location
    if isinstance(thing, NamedHex):
        return thing.hex
    return thing


def simplify(number: ExactNumber) -> ExactNumber:
    """The number, as an int if it is whole. Ints are many times quicker."""
    return number.numerator if number.denominator == 1 else number


def read_number(text: str) -> ExactNumber | None:
    try:
        return simplify(parse_number(text))
    except ValueError:
        return None


def read_period(text: str) -> Period | None:
    """The year, the month, the day or the moment that a text names, if any."""
    try:
        if _YEAR.fullmatch(text):
            return Period.of_days(datetime.date(int(text), 1, 1), datetime.date(int(text), 12, 31))
        moment = parse_moment(text)
    except ValueError:
        return None
    if split_clock(text).clock is not None:
        return Period(moment, moment)
    is_month_and_year = len(DATE_PART.findall(text)) == 2
    return Period.of_days(moment, _find_month_end(moment) if is_month_and_year else moment)


def show_value(value: Any) -> str:
    """A value as messages give it. Lists and regions are never shown."""
    match value:
        case None:
            return "none"
        case bool():
            return "yes" if value else "no"
        case Fraction():
            return _show_fraction(value)
        case Period():
            return _show_period(value)
        case GamePiece() | NamedHex():
            return value.name
        case Location():
            return value.label
    return str(value)


def show_decimal(number: ExactNumber) -> str:
    """9.5 where two decimals are exact, and otherwise 3 1/3."""
    if number.denominator != 1 and (number * 100).denominator == 1:
        return str(float(number))
    return show_value(number)


def abridge(names: Sequence[str]) -> list[str]:
    """The names for a message. Of a long list, only the first few, and then "12 more"."""
    if len(names) <= _MOST_LISTED:
        return list(names)
    return [*names[:_MOST_LISTED], f"{len(names) - _MOST_LISTED:,} more"]


def _show_fraction(number: Fraction) -> str:
    """A fraction for a message, with any whole part set apart: 1/2, 1 1/2."""
    whole, part = divmod(abs(number), 1)
    if not whole or not part:
        return str(number)
    sign = "-" if number < 0 else ""
    return f"{sign}{whole} {part}"


def _show_period(period: Period) -> str:
    """A period for a message: "June 1941 to May 1942". Days are given only if a month is not whole."""
    first, last = (f"{MONTHS[day.month - 1]} {day.year}" for day in period)
    if period.first.day != 1 or period.last != _find_month_end(period.last):
        first, last = f"{period.first.day} {first}", f"{period.last.day} {last}"
    if period.first == period.last and period.first.time() != datetime.time.min:
        return f"{first} {period.first:%H:%M}"
    return first if first == last else f"{first} to {last}"


def _find_month_end(day: datetime.date) -> datetime.date:
    _weekday, length = monthrange(day.year, day.month)
    return day.replace(day=length)
