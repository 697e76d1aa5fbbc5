"""Turns, with their names and dates."""

import datetime
import re
from calendar import monthrange
from dataclasses import dataclass

from hexwright.limits import TURNS
from hexwright.model.values import parse_date

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


@dataclass(frozen=True)
class Calendar:
    """Turns count from 1."""

    turns: int | None = None  # None if the game does not say
    names: tuple[str, ...] = ()
    start: datetime.date | None = None
    length: str | None = None
    phases: tuple[str, ...] = ()

    def date(self, turn: int) -> datetime.date | None:
        """The day on which a turn begins."""
        if self.start is None or self.length is None:
            return None
        amount, _, unit = self.length.removesuffix("s").rpartition(" ")
        if amount == "half":
            months, second = divmod(turn - 1 + (self.start.day > 15), 2)
            return self.start if turn == 1 else _months_on(self.start, months).replace(day=1 + 15 * second)
        steps = (turn - 1) * int(amount or 1)
        if unit in ("month", "year"):
            return _months_on(self.start, steps * (12 if unit == "year" else 1))
        day = self.start.toordinal() + steps * (7 if unit == "week" else 1)
        return datetime.date.fromordinal(min(day, datetime.date.max.toordinal()))

    def name(self, turn: int) -> str | None:
        """What the turn is called, besides its number."""
        if 0 < turn <= len(self.names):
            return self.names[turn - 1]
        if (date := self.date(turn)) is None:
            return None
        month = f"{_MONTHS[date.month - 1]} {date.year}"
        return month if re.fullmatch(r"(\d+ )?(month|year)s?", self.length or "") else f"{date.day} {month}"

    def turn_on(self, date: datetime.date) -> int:
        """The turn in which a day falls; 0 before the first. Raises ValueError if turns have no dates."""
        if self.date(1) is None:
            raise ValueError("is a date, but the calendar has no `start` and `length`")
        starts = (self.date(turn) or date for turn in range(1, TURNS.most + 2))
        return next((turn for turn, start in enumerate(starts) if start > date), TURNS.most + 1)

    def parse(self, text: str, month_end: bool = False) -> int:
        """A turn from its name, number or date. A month means its first day, or with `month_end` its last."""
        folded = text.casefold()
        if folded in (names := [name.casefold() for name in self.names]):
            return names.index(folded) + 1
        if found := re.fullmatch(r"(?:game ?turn|turn|gt|t)? ?([0-9]{1,6})(?:[.,]0+)?", folded):
            return int(found[1])
        parts = re.findall(r"[^\W\d]{3,}|\d+", text)
        if len(parts) < 2 or not re.search(r"\d", text):
            raise ValueError("is not a turn's number, name or date")
        date = parse_date(text)
        if month_end and len(parts) == 2:
            date = date.replace(day=monthrange(date.year, date.month)[1])
        return self.turn_on(date)


def _months_on(start: datetime.date, months: int) -> datetime.date:
    years, month = divmod(start.month - 1 + months, 12)
    year = min(start.year + years, datetime.MAXYEAR)
    return datetime.date(year, month + 1, min(start.day, monthrange(year, month + 1)[1]))
