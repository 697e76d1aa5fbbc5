"""Dates and times as people and spreadsheets write them."""

import datetime
import re
from typing import Any, NamedTuple

from hexwright.formats.words import find_month

# A spreadsheet adds midnight to a date.
_MIDNIGHT = re.compile(r"[t ]00:00(:00(\.0+)?)?(z| am)?$| 12:00(:00)? am$")
# The "nd" and the "of" in "22nd of June".
_FILLER = re.compile(r"(?<=\d)(st|nd|rd|th)\b|\bof\b")
_WORD_OR_NUMBER = re.compile(r"[a-z]+|\d+")
_MONTHS_IN_A_YEAR = 12
_NEEDS_YEAR = "should be a date with its year in full, such as 1941-06-22"
# 14:30, 14:30:00, 2:30 pm, 2 pm, 14h30, 1430 hrs or noon, at the end of a text.
_CLOCK = re.compile(
    r"""
    (?: ^ | [ ,]+ (?: at[ ] )? | (?<= [0-9] ) t )
    (?: (?P<hour> [0-9]{1,2} ) (?: [:h] | \. (?= [0-9]{2} [ ]? [ap] ) ) (?P<minute> [0-9]{2} )
        (?: : (?P<second> [0-9]{2} ) (?: [.,] [0-9]+ )? )?
      | (?P<whole> [0-9]{1,2} ) (?= [ ]? [ap] \.? m )
      | (?P<military> [0-9]{4} ) (?= [ ]? h )
      | (?P<word> noon | midnight )
    )
    [ ]? (?: (?P<half> [ap] ) \.? m \.? | h (?: ou )? r? s? | z )? $
    """,
    re.VERBOSE,
)
# The 1400 of "9 May 1915 1400", which only the year before it shows to be a time.
_BARE_CLOCK = re.compile(r"\b[0-9]{4}\b.*[ ,][0-9]{4}$")
_NOON, _HOURS_IN_A_DAY, _MINUTES_IN_AN_HOUR = 12, 24, 60
# A spreadsheet's arithmetic leaves 10:00 as 09:59:59.999, so seconds are rounded.
_HALF_A_MINUTE = 30


class DayAndClock(NamedTuple):
    day: str  # as it was written; empty if there is only a time
    clock: datetime.timedelta | None  # since midnight


class _DateParts(NamedTuple):
    years: list[int]
    months: list[int]  # those that are written as words
    numbers: list[int]  # each may be a month or a day


def parse_date(value: Any) -> datetime.date:
    """The day that is meant. Raises ValueError, with what is wrong, if that is not sure.

    It reads 1941-06-22, 22 June 1941, June 22nd, 1941, 22.6.1941 and 6/22/1941. June 1941 is its first day.
    """
    if isinstance(value, datetime.date):
        return value
    text = _MIDNIGHT.sub("", str(value).strip().lower())
    parts = _split(text)
    years, months, numbers = _classify_parts(parts)
    if len(years) != 1:
        raise ValueError(_NEEDS_YEAR)
    [year] = years
    match months, numbers:
        case ([month], []) | ([], [month]):
            day = 1
        case [month], [day]:
            pass
        case [], [month, day]:
            # After a year the month always comes first.
            if not _is_year(parts[0]):
                month, day = _order_month_and_day(month, day, year, has_dots="." in text)
        case _:
            raise ValueError("should be a date such as 1941-06-22")
    try:
        return datetime.date(year, month, day)
    except ValueError:
        raise ValueError("is not a day of the calendar") from None


def parse_moment(value: Any) -> datetime.datetime:
    """The day and the time that are meant, or midnight if no time is given. Raises ValueError."""
    day, clock = split_clock(str(value))
    midnight = datetime.datetime.combine(parse_date(day), datetime.time())
    return add_time(midnight, clock or datetime.timedelta())


def add_time(moment: datetime.datetime, time: datetime.timedelta) -> datetime.datetime:
    """The moment so much later, or the last that there is."""
    return moment + min(time, datetime.datetime.max - moment)


def split_clock(text: str) -> DayAndClock:
    """A text without the time of day at its end, and that time. Raises ValueError if no clock shows it."""
    text = " ".join(text.lower().split())
    if _BARE_CLOCK.search(text):
        text += "h"
    match = _CLOCK.search(text)
    if match is None:
        return DayAndClock(text, None)
    return DayAndClock(text[: match.start()], _read_clock(match))


def _read_clock(match: re.Match[str]) -> datetime.timedelta:
    if match["word"]:
        return datetime.timedelta(hours=_NOON if match["word"] == "noon" else 0)
    if match["military"]:
        hour, minute = divmod(int(match["military"]), 100)
    else:
        hour, minute = int(match["hour"] or match["whole"]), int(match["minute"] or 0)
    last_hour = _NOON if match["half"] else _HOURS_IN_A_DAY
    if hour > last_hour or minute >= _MINUTES_IN_AN_HOUR or (hour == _HOURS_IN_A_DAY and minute):
        raise ValueError("should end in a time such as 06:00 or 2:30 pm")
    if match["half"]:
        hour = hour % _NOON + (_NOON if match["half"] == "p" else 0)
    if int(match["second"] or 0) >= _HALF_A_MINUTE:
        minute += 1
    return datetime.timedelta(hours=hour, minutes=minute)


def _split(text: str) -> list[str]:
    """The words and the numbers of a date."""
    parts = _WORD_OR_NUMBER.findall(_FILLER.sub("", text))
    is_run_together = len(parts) == 1 and len(parts[0]) == len("19410622")
    if is_run_together:
        return [text[:4], text[4:6], text[6:]]
    return parts


def _classify_parts(parts: list[str]) -> _DateParts:
    years, months, numbers = [], [], []
    for part in parts:
        if _is_year(part):
            years.append(int(part))
        elif part.isdigit() and len(part) <= 2:
            numbers.append(int(part))
        elif month := find_month(part):
            months.append(month)
        else:
            raise ValueError(_NEEDS_YEAR)
    return _DateParts(years, months, numbers)


def _is_year(part: str) -> bool:
    return part.isdigit() and len(part) in (3, 4)


def _order_month_and_day(first: int, second: int, year: int, has_dots: bool) -> tuple[int, int]:
    """The month and the day, of two numbers before the year. Raises ValueError if either order may do."""
    if first > _MONTHS_IN_A_YEAR:
        return second, first
    if second > _MONTHS_IN_A_YEAR or first == second:
        return first, second
    # Those who write dots put the day first.
    if has_dots:
        return second, first
    raise ValueError(f"may be day first or month first; write it as {year}-MM-DD")
