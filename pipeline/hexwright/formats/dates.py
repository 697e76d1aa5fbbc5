"""Dates as people and spreadsheets write them."""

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
