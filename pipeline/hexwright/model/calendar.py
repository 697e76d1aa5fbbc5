"""Turns, with their names, dates and times."""

import datetime
import re
from bisect import bisect_right
from calendar import monthrange
from dataclasses import dataclass
from functools import cached_property

from hexwright.formats.dates import add_time, parse_date, split_clock
from hexwright.formats.words import SHORT_MONTHS
from hexwright.limits import TURNS

_NUMBERED_TURN = re.compile(r"(?:game ?turn|turn|gt|t)? ?(?P<number>[0-9]{1,6})(?:[.,]0+)?")
_FOUR_FIGURE_TIME = re.compile(r"([01][0-9]|2[0-3])[0-5][0-9]")
# A day, a month or a year. Short words, such as "of", are passed over.
DATE_PART = re.compile(r"[^\W\d]{3,}|\d+")
_DAYS_OR_MORE = re.compile(r"([1-9]\d{0,2} )?(day|week|month|year)s?|half month")
_WHOLE_MONTHS = re.compile(r"(\d+ )?(month|year)s?")
_HOURS_AND_MINUTES = re.compile(
    r"(?:(?P<hours>[0-9]{1,3}(?:[.,][0-9]{1,2})?) ?(?:hours?|hrs?|h))?(?:,? (?:and )?)?"
    r"(?:(?P<minutes>[0-9]{1,4}) ?(?:minutes?|mins?))?"
)
_SPEAKS_OF_CLOCK = re.compile(r"hour|hr|min|sec|:")
_LENGTHS_IN_WORDS = {"hour": "1 hour", "half hour": "30 minutes", "half day": "12 hours"}
_DAYS_IN = {"day": 1, "week": 7}
_MONTHS_IN = {"month": 1, "year": 12}
# The second half of a month begins on this day.
_MID_MONTH = 16
_DAY = datetime.timedelta(days=1)
_MIDNIGHT = datetime.time()


def check_length(text: str) -> str:
    """The text, if it is the length of a turn. Raises ValueError otherwise."""
    if _DAYS_OR_MORE.fullmatch(text) or _read_clock_length(text):
        return text
    if _SPEAKS_OF_CLOCK.search(text):
        raise ValueError("should be a time such as 2 hours, 20 minutes or 1 hour 30 minutes")
    raise ValueError("should be a time such as 4 days, 1 week, half month or 3 months")


@dataclass(frozen=True)
class Calendar:
    """A game's turns, which count from 1."""

    turns: int | None = None  # None if the game does not say
    names: tuple[str, ...] = ()
    start: datetime.datetime | None = None
    length: str | None = None  # of a turn: "4 days", "half month", "2 hours"
    phases: tuple[str, ...] = ()

    @cached_property
    def _clock_length(self) -> datetime.timedelta | None:
        return _read_clock_length(self.length or "")

    @property
    def has_clock(self) -> bool:
        """Whether turns have a time of day as well as a date."""
        if self.start is None or self.length is None:
            return False
        return self._clock_length is not None or self.start.time() != _MIDNIGHT

    def moment(self, turn: int) -> datetime.datetime | None:
        """When a turn begins."""
        if self.start is None or self.length is None:
            return None
        if self._clock_length:
            return add_time(self.start, (turn - 1) * self._clock_length)
        day = _turns_on(self.start.date(), self.length, turn - 1)
        return datetime.datetime.combine(day, self.start.time())

    def date(self, turn: int) -> datetime.date | None:
        """The day on which a turn begins."""
        moment = self.moment(turn)
        return moment.date() if moment else None

    def time(self, turn: int) -> str | None:
        """The time at which a turn begins, as 06:00, if turns have times."""
        return f"{self.moment(turn):%H:%M}" if self.has_clock else None

    def name(self, turn: int) -> str | None:
        """What the turn is called, besides its number."""
        if 0 < turn <= len(self.names):
            return self.names[turn - 1]
        date = self.date(turn)
        if date is None:
            return None
        month = f"{SHORT_MONTHS[date.month - 1]} {date.year}"
        if self.has_clock:
            return f"{date.day} {month} {self.time(turn)}"
        return month if _WHOLE_MONTHS.fullmatch(self.length or "") else f"{date.day} {month}"

    def parse(self, text: str, as_end: bool = False) -> int:
        """A turn from its name, number, date or time; 0 if that is before the first. Raises ValueError.

        A month or a day means the first of its turns, or with `as_end` the last.
        """
        folded = text.casefold()
        for turn, name in enumerate(self.names, start=1):
            if name.casefold() == folded:
                return turn
        if self.has_clock and _FOUR_FIGURE_TIME.fullmatch(text) and not self._may_be_number(text):
            text += " hours"
        elif numbered := _NUMBERED_TURN.fullmatch(folded):
            return int(numbered["number"])
        day, clock = split_clock(text)
        if clock is not None and not day and self.has_clock:
            return self._find_time_of_day(clock)
        parts = DATE_PART.findall(day)
        if len(parts) < 2 or not re.search(r"\d", day):
            raise ValueError("is not a turn's number, name or date")
        date = parse_date(day)
        midnight = datetime.datetime.combine(date, _MIDNIGHT)
        if clock is not None and self.has_clock:
            return self._find_moment(add_time(midnight, clock))
        has_no_day = len(parts) == 2
        if as_end and has_no_day:
            date = date.replace(day=_days_in_month(date.year, date.month))
        return self._find_day(date, as_end)

    def _may_be_number(self, figures: str) -> bool:
        """Whether four figures are the number of a turn. Otherwise they are a time, such as 0800."""
        return not figures.startswith("0") and int(figures) <= (self.turns or 0)

    def _find_moment(self, moment: datetime.datetime) -> int:
        """The turn in which a moment falls; 0 before the first. Raises ValueError if turns have no dates."""
        if self.moment(1) is None:
            raise ValueError("is a date, but the calendar has no `start` and `length`")
        return bisect_right(range(1, TURNS.most + 2), moment, key=lambda turn: self.moment(turn) or moment)

    def _find_day(self, day: datetime.date, as_end: bool) -> int:
        """The first or the last turn that begins on a day. If none does, the turn in which it falls."""
        turn = self._find_moment(datetime.datetime.combine(day, datetime.time.max))
        while not as_end and turn > 1 and self.date(turn - 1) == day:
            turn -= 1
        return turn

    def _find_time_of_day(self, clock: datetime.timedelta) -> int:
        """The turn in which a time first comes. Raises ValueError if it comes again before the game ends."""
        assert self.start is not None
        moment = add_time(datetime.datetime.combine(self.start, _MIDNIGHT), clock)
        if moment < self.start:
            moment = add_time(moment, _DAY)
        if self.turns and self._find_moment(add_time(moment, _DAY)) <= self.turns:
            raise ValueError(f"comes on more than one day; write it as {moment.isoformat(' ', 'minutes')}")
        return self._find_moment(moment)


def _read_clock_length(text: str) -> datetime.timedelta | None:
    """A length in hours and minutes. None for any other text, and for no time at all."""
    plain = re.sub(r"[- ]+(an? )?", " ", text)
    match = _HOURS_AND_MINUTES.fullmatch(_LENGTHS_IN_WORDS.get(plain, text))
    if match is None:
        return None
    hours = float((match["hours"] or "0").replace(",", "."))
    return datetime.timedelta(minutes=round(hours * 60) + int(match["minutes"] or 0)) or None


def _turns_on(start: datetime.date, length: str, turns: int) -> datetime.date:
    """The day that is so many turns later, where a turn is a day or longer."""
    amount, _, unit = length.removesuffix("s").rpartition(" ")
    if amount == "half":
        return _half_months_on(start, turns)
    units_gone = turns * int(amount or 1)
    if unit in _MONTHS_IN:
        return _months_on(start, units_gone * _MONTHS_IN[unit])
    day = start.toordinal() + units_gone * _DAYS_IN[unit]
    return datetime.date.fromordinal(min(day, datetime.date.max.toordinal()))


def _half_months_on(start: datetime.date, halves: int) -> datetime.date:
    if halves == 0:
        return start
    starts_in_second_half = start.day >= _MID_MONTH
    months, is_second_half = divmod(halves + starts_in_second_half, 2)
    return _months_on(start, months).replace(day=_MID_MONTH if is_second_half else 1)


def _months_on(start: datetime.date, months: int) -> datetime.date:
    """The same day of a later month, or that month's last."""
    years, month_index = divmod(start.month - 1 + months, 12)
    year, month = start.year + years, month_index + 1
    if year > datetime.MAXYEAR:
        year, month = datetime.MAXYEAR, 12
    return datetime.date(year, month, min(start.day, _days_in_month(year, month)))


def _days_in_month(year: int, month: int) -> int:
    _first_weekday, days = monthrange(year, month)
    return days
