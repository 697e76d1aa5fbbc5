"""Turns, with their names and dates."""

import datetime
import re
from calendar import monthrange
from dataclasses import dataclass

from hexwright.formats.dates import parse_date
from hexwright.formats.words import SHORT_MONTHS
from hexwright.limits import TURNS

_NUMBERED_TURN = re.compile(r"(?:game ?turn|turn|gt|t)? ?(?P<number>[0-9]{1,6})(?:[.,]0+)?")
_DATE_PART = re.compile(r"[^\W\d]{3,}|\d+")
_WHOLE_MONTHS = re.compile(r"(\d+ )?(month|year)s?")
_DAYS_IN = {"day": 1, "week": 7}
_MONTHS_IN = {"month": 1, "year": 12}
# The second half of a month begins on this day.
_MID_MONTH = 16


@dataclass(frozen=True)
class Calendar:
    """A game's turns, which count from 1."""

    turns: int | None = None  # None if the game does not say
    names: tuple[str, ...] = ()
    start: datetime.date | None = None
    length: str | None = None  # of a turn: "4 days", "half month"
    phases: tuple[str, ...] = ()

    def date(self, turn: int) -> datetime.date | None:
        """The day on which a turn begins."""
        if self.start is None or self.length is None:
            return None
        amount, _, unit = self.length.removesuffix("s").rpartition(" ")
        if amount == "half":
            return _half_months_on(self.start, turn - 1)
        units_gone = (turn - 1) * int(amount or 1)
        if unit in _MONTHS_IN:
            return _months_on(self.start, units_gone * _MONTHS_IN[unit])
        day = self.start.toordinal() + units_gone * _DAYS_IN[unit]
        return datetime.date.fromordinal(min(day, datetime.date.max.toordinal()))

    def name(self, turn: int) -> str | None:
        """What the turn is called, besides its number."""
        if 0 < turn <= len(self.names):
            return self.names[turn - 1]
        date = self.date(turn)
        if date is None:
            return None
        month = f"{SHORT_MONTHS[date.month - 1]} {date.year}"
        return month if _WHOLE_MONTHS.fullmatch(self.length or "") else f"{date.day} {month}"

    def turn_on(self, date: datetime.date) -> int:
        """The turn in which a day falls; 0 before the first. Raises ValueError if turns have no dates."""
        for turn in range(TURNS.most + 1):
            next_begins = self.date(turn + 1)
            if next_begins is None:
                raise ValueError("is a date, but the calendar has no `start` and `length`")
            if next_begins > date:
                return turn
        return TURNS.most + 1

    def parse(self, text: str, month_end: bool = False) -> int:
        """A turn from its name, number or date. A month means its first day, or with `month_end` its last."""
        folded = text.casefold()
        for turn, name in enumerate(self.names, start=1):
            if name.casefold() == folded:
                return turn
        if numbered := _NUMBERED_TURN.fullmatch(folded):
            return int(numbered["number"])
        parts = _DATE_PART.findall(text)
        if len(parts) < 2 or not re.search(r"\d", text):
            raise ValueError("is not a turn's number, name or date")
        date = parse_date(text)
        has_no_day = len(parts) == 2
        if month_end and has_no_day:
            date = date.replace(day=_days_in_month(date.year, date.month))
        return self.turn_on(date)


def _half_months_on(start: datetime.date, halves: int) -> datetime.date:
    if halves == 0:
        return start
    starts_in_second_half = start.day >= _MID_MONTH
    months, is_second_half = divmod(halves + starts_in_second_half, 2)
    return _months_on(start, months).replace(day=_MID_MONTH if is_second_half else 1)


def _months_on(start: datetime.date, months: int) -> datetime.date:
    """The same day of a later month, or that month's last."""
    years, month_index = divmod(start.month - 1 + months, 12)
    year, month = min(start.year + years, datetime.MAXYEAR), month_index + 1
    return datetime.date(year, month, min(start.day, _days_in_month(year, month)))


def _days_in_month(year: int, month: int) -> int:
    _first_weekday, days = monthrange(year, month)
    return days
