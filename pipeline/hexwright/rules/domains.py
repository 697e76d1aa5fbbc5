"""The values that a table's input can take (its domain), and those to which a row applies (a band).

Every value has an ordinal, by which it is compared. A number is its own ordinal, a date has the number of its
day, and a word its place in the input's list.
"""

import datetime
import math
import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from hexwright.findings.hints import did_you_mean
from hexwright.rules.errors import ExpressionError
from hexwright.rules.identifiers import fold_identifier
from hexwright.rules.value_types import DATE, NUMBER, TRUTH, TRUTH_WORDS, ValueType
from hexwright.rules.values import (
    ExactNumber,
    Period,
    read_number,
    read_period,
    show_decimal,
    show_value,
    simplify,
)


class Interval(NamedTuple):
    """The ordinals from `low` to `high`, including both. An open end is infinite."""

    low: Any
    high: Any


class _OddsInterval(Interval):
    """One that ends at odds such as 3:2, and so goes on until the next band begins."""


# The values of one input to which a row applies.
InputBand = tuple[Interval, ...]

# Makes "under 3" leave out 3 and keep 2.5, whatever the fractions that rules may use.
HAIR = Fraction(1, 10**20)
# The largest denominator that a band's end is taken to be written with. It is far coarser than a hair.
_FINEST_WRITTEN = 10**9
_SIGNED_NUMBER = r"[-+−]?[\d./:]+"
_RANGES = (
    r"(?:from )?(?P<first>.+?) (?:to|through|until) (?P<last>.+)",
    rf"(?P<first>{_SIGNED_NUMBER}) ?[-–] ?(?P<last>{_SIGNED_NUMBER})",
)
# The ways to write a band with one end, by how its values compare with that end.
_OPEN_BANDS = {
    "<=": (r"(?P<end>.+) or (?:less|fewer|lower|earlier)", r"(?:<=|≤|until |up to |at most )(?P<end>.+)"),
    ">=": (r"(?P<end>.+?)(?: or (?:more|higher|later)|\+| onwards?)", r"(?:>=|≥|from |at least )(?P<end>.+)"),
    "<": (r"(?:<|under |below |before |less than |fewer than )(?P<end>.+)",),
    ">": (r"(?:>|over |above |after |more than )(?P<end>.+)",),
}
_BETWEEN_ALTERNATIVES = re.compile(r",? or (?!less|fewer|lower|earlier|more|higher|later)|, ", re.IGNORECASE)
# A date's parser passes over short words and signs, which would change what a band means.
_DATE_LETTERS = re.compile(r"[\w .,/-]+")
_TWO_DATES = re.compile(r"\bto\b|^\d{4} ?- ?\d{4}$", re.IGNORECASE)


class InputDomain(NamedTuple):
    """An input of a table, with the values that it can take."""

    name: str
    type: ValueType
    extent: Interval | None  # the ordinals of those values; None for any number at all

    @property
    def words(self) -> list[str]:
        """The words that it can be, in the order of their ordinals. Empty for numbers and dates."""
        if self.type == TRUTH:
            return ["no", "yes"]
        return list((self.type.words or {}).values())

    def find_ordinal(self, value: Any) -> Any:
        """The ordinal of a value. None for none, and for a word that is not one of the input's."""
        if self.type == TRUTH:
            return int(bool(value))
        if value is None:
            return None
        if self.type.words is not None:
            word = self.type.find_word(value)
            return None if word is None else self.words.index(word)
        return value.first.toordinal() if self.type == DATE else value

    def allows(self, value: Any) -> bool:
        """Whether a value is whole and within the declared extent. False if no extent is declared."""
        ordinal = self.find_ordinal(value)
        if self.extent is None or not isinstance(ordinal, int):
            return False
        return is_in_band(ordinal, (self.extent,))

    def read_band(self, text: str) -> InputBand:
        """The values that a row's key names. Raises ExpressionError."""
        text = text.strip()
        for ordinal, word in enumerate(self.words):
            if fold_identifier(word) == fold_identifier(text):
                return (Interval(ordinal, ordinal),)
        if fold_identifier(text) == "any":
            return (Interval(-math.inf, math.inf),)
        if not self.words and (interval := _read_interval(text, self.type)):
            return (interval,)
        alternatives = _BETWEEN_ALTERNATIVES.split(text)
        if len(alternatives) == 1:
            raise self._explain_unknown_band(text)
        band: InputBand = ()
        for alternative in alternatives:
            band += self.read_band(alternative)
        return band

    def show_interval(self, interval: Interval) -> str:
        """The values of an interval as a message gives them: "4 to 6", "clear or mud"."""
        low, high = interval
        if self.words:
            return " or ".join(self.words[low : high + 1])
        if self.type == DATE:
            return show_value(Period.of_days(datetime.date.fromordinal(low), datetime.date.fromordinal(high)))
        if self.extent is None:
            return _show_any_numbers(interval)
        if math.isinf(low) != math.isinf(high):
            return f"{show_value(high)} or less" if math.isinf(low) else f"{show_value(low)} or more"
        if math.isinf(low):
            return "any"
        return show_value(low) if low == high else f"{show_value(low)} to {show_value(high)}"

    def cut_at(self, bands: Sequence[InputBand]) -> list[Interval]:
        """The extent, split into intervals that each lie all in or all out of any band."""
        if self.extent is None:
            return _cut_all_numbers(bands)
        first, last = self.extent
        if self.words:
            # Words form no ranges, so each is an interval of its own.
            return [Interval(i, i) for i in range(first, last + 1)]
        cuts = {first}
        for band in bands:
            for low, high in band:
                if first < low <= last:
                    cuts.add(math.ceil(low))
                if first <= high < last:
                    cuts.add(math.floor(high) + 1)
        return [Interval(start, end - 1) for start, end in pairwise([*sorted(cuts), last + 1])]

    def _explain_unknown_band(self, text: str) -> ExpressionError:
        if self.words:
            hint = did_you_mean(text, self.words)
        elif self.type == DATE:
            hint = "write it like July 1941, before 1942 or any"
        else:
            hint = "write it like 3, 4 to 6, 7 or more or any"
        return ExpressionError(
            "'{text}' is not something that {input} can be", hint=hint, text=text, input=self.name
        )


def read_domain(name: str, written: Sequence[str]) -> InputDomain:
    """The domain that a list of words gives, or else a range or `number`. Raises ExpressionError."""
    if len(written) != 1:
        return _make_word_domain(name, written)
    [text] = written
    if fold_identifier(text) == "number":
        return InputDomain(name, NUMBER, None)
    if fold_identifier(text) == "whole number":
        return InputDomain(name, NUMBER, Interval(-math.inf, math.inf))
    for type in (NUMBER, DATE):
        extent = _read_interval(text, type)
        if extent and all(isinstance(end, int) or (type == NUMBER and math.isinf(end)) for end in extent):
            return InputDomain(name, type, extent)
    hint = (
        "give whole numbers (2 to 12, 0 or more), dates (June 1941 to May 1945), a list of words, or `number`"
    )
    raise ExpressionError("'{text}' does not say what {input} can be", hint=hint, text=text, input=name)


def is_in_band(ordinal: Any, band: InputBand) -> bool:
    return any(low <= ordinal <= high for low, high in band)


def stretch_odds(bands: Sequence[InputBand]) -> list[InputBand]:
    """The bands of one input, with each that ends at odds going on to the next. The lowest has no floor."""
    starts = sorted({interval.low for band in bands for interval in band})

    def stretch(interval: Interval) -> Interval:
        if not isinstance(interval, _OddsInterval):
            return interval
        following = next((start for start in starts if start > interval.high), math.inf)
        return Interval(-math.inf if interval.low == starts[0] else interval.low, following - HAIR)

    return [tuple(map(stretch, band)) for band in bands]


def remove_hair(end: ExactNumber) -> tuple[ExactNumber, bool]:
    """The number that a band's end was written with, and whether the band leaves that number out."""
    written = simplify(Fraction(end).limit_denominator(_FINEST_WRITTEN))
    return written, written != end


def _cut_all_numbers(bands: Sequence[InputBand]) -> list[Interval]:
    starts = {-math.inf, math.inf}
    for band in bands:
        for low, high in band:
            starts.update((low, high + HAIR))
    return [Interval(start, following - HAIR) for start, following in pairwise(sorted(starts))]


def _show_any_numbers(interval: Interval) -> str:
    """An interval that holds fractions too: "above 1.5 and under 3"."""
    ends = []
    for end, words in zip(interval, (("at least", "above"), ("at most", "under")), strict=True):
        if not math.isinf(end):
            number, is_left_out = remove_hair(end)
            if interval.low == interval.high:
                return show_decimal(number)
            ends.append(f"{words[is_left_out]} {show_decimal(number)}")
    return " and ".join(ends) or "any"


def _make_word_domain(name: str, words: Sequence[str]) -> InputDomain:
    """The domain of a list of words. If they are all words for yes and no, it is a truth."""
    spellings = {fold_identifier(word): word for word in words}
    if spellings and spellings.keys() <= TRUTH_WORDS.keys():
        return InputDomain(name, TRUTH, Interval(0, 1))
    return InputDomain(name, ValueType("word", spellings, label=name), Interval(0, len(spellings) - 1))


def _read_interval(text: str, type: ValueType) -> Interval | None:
    """One value, a band with one end, or a range, of numbers or of dates."""
    return _read_value(text, type) or _read_open_band(text, type) or _read_range(text, type)


def _read_value(text: str, type: ValueType) -> Interval | None:
    """The ordinals that one number or date covers, such as the days of a month. None for other text."""
    text = text.strip()
    if type != DATE:
        if ratio := _read_ratio(text):
            return _OddsInterval(ratio, ratio)
        number = read_number(text)
        return None if number is None else Interval(number, number)
    if not _DATE_LETTERS.fullmatch(text) or _TWO_DATES.search(text):
        return None
    if period := read_period(text):
        return Interval(period.first.toordinal(), period.last.toordinal())
    return None


def _read_ratio(text: str) -> Fraction | None:
    """The value of odds such as 3:2, or None for other text."""
    attack, _, defense = map(read_number, text.partition(":"))
    return Fraction(attack) / defense if attack and defense and min(attack, defense) > 0 else None


def _read_open_band(text: str, type: ValueType) -> Interval | None:
    """The ordinals of a band with one end, such as "7 or more". None for other text."""
    for comparison, patterns in _OPEN_BANDS.items():
        match = _match_any(patterns, text)
        if match and (end := _read_value(match["end"], type)):
            return {
                "<=": end._replace(low=-math.inf),
                "<": Interval(-math.inf, end.low - HAIR),
                ">=": Interval(end.low, math.inf),
                ">": Interval(end.high + HAIR, math.inf),
            }[comparison]
    return None


def _read_range(text: str, type: ValueType) -> Interval | None:
    """The ordinals of a range such as "4 to 6". None for other text. Raises ExpressionError if reversed."""
    match = _match_any(_RANGES, text)
    if match is None:
        return None
    first, last = _read_value(match["first"], type), _read_value(match["last"], type)
    if first is None or last is None:
        return None
    if first.low > last.high:
        raise ExpressionError("'{text}' ends before it begins", text=text)
    return last._replace(low=first.low)


def _match_any(patterns: Sequence[str], text: str) -> re.Match[str] | None:
    for pattern in patterns:
        if match := re.fullmatch(pattern, text, re.IGNORECASE):
            return match
    return None
