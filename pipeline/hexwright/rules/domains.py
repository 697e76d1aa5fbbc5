"""All that a table's input can be, and the bands into which its rows cut that."""

import datetime
import math
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from hexwright.findings.hints import did_you_mean
from hexwright.rules.syntax import Mistake
from hexwright.rules.values import (
    DATE,
    NUMBER,
    TRUTH,
    TRUTHS,
    Type,
    fold,
    number_in,
    period_in,
    show,
    show_days,
    words,
)

# Every value is put on a line: a number as itself, a day or a word by its ordinal. Both ends are included.
Span = tuple[Any, Any]
Band = tuple[Span, ...]

# Makes "under 3" leave out 3 and keep 2.5, whatever the fractions that rules may use.
_HAIR = number_in("0.00000000000000000001") or 0
_RANGE = re.compile(r"(?:from )?(.+?) (?:to|through|until) (.+)|([-+−]?[\d./]+) ?[-–] ?([-+−]?[\d./]+)", re.I)
_OPEN = {
    "<=": r"(.+) or (?:less|fewer|lower|earlier)|(?:<=|≤|until |up to |at most )(.+)",
    ">=": r"(.+?)(?: or (?:more|higher|later)|\+| onwards?)|(?:>=|≥|from |at least )(.+)",
    "<": r"(?:<|under |below |before |less than |fewer than )(.+)",
    ">": r"(?:>|over |above |after |more than )(.+)",
}


class Domain(NamedTuple):
    """`span` is None for any number at all."""

    name: str
    type: Type
    span: Span | None

    @property
    def words(self) -> list[str]:
        return ["no", "yes"] if self.type == TRUTH else list((self.type.words or {}).values())

    def ordinal(self, value: Any) -> Any:
        """None for a value that has no place on the line."""
        if self.type.words is not None:
            known = list(self.type.words)
            return known.index(fold(value)) if value is not None and fold(value) in known else None
        if self.type == TRUTH:
            return int(bool(value))
        return value.first.toordinal() if self.type == DATE and value else value

    def band(self, text: str) -> Band:
        """Raises Mistake."""
        text = text.strip()
        if self.words and fold(text) in map(fold, self.words):
            return (self._point(text),)
        if fold(text) == "any":
            return ((-math.inf, math.inf),)
        if not self.words and (span := self._span(text)):
            return (span,)
        parts = re.split(r",? or (?!less|fewer|lower|earlier|more|higher|later)|, ", text, flags=re.I)
        return (
            tuple(span for part in parts for span in self.band(part)) if parts[1:] else (self._point(text),)
        )

    def show(self, span: Span) -> str:
        first, last = span
        if self.words:
            return " or ".join(self.words[first : last + 1])
        if self.type == DATE:
            return show_days(datetime.date.fromordinal(first), datetime.date.fromordinal(last))
        return " to ".join(dict.fromkeys(map(show, span)))

    def _span(self, text: str) -> Span | None:
        if (point := self._value(text)) is not None:
            return point
        for sign, pattern in _OPEN.items():
            found = re.fullmatch(pattern, text, re.I)
            if found and (ends := self._value(found[found.lastindex or 1])):
                low, high = ends
                bounds = {"<=": high, "<": low - _HAIR, ">=": low, ">": high + _HAIR}
                return (-math.inf, bounds[sign]) if "<" in sign else (bounds[sign], math.inf)
        if found := _RANGE.fullmatch(text):
            first, last = (self._value(end) for end in found.groups() if end)
            if first and last and first[0] > last[1]:
                raise Mistake(f"'{text}' ends before it begins")
            return (first[0], last[1]) if first and last else None
        return None

    def _value(self, text: str) -> Span | None:
        text = text.strip()
        if self.type != DATE:
            return None if (number := number_in(text)) is None else (number, number)
        # A date's parser passes over short words and signs, which would change what a band means.
        if not re.fullmatch(r"[\w .,/-]+", text) or re.search(r"\bto\b|^\d{4} ?- ?\d{4}$", text, re.I):
            return None
        period = period_in(text)
        return period and (period.first.toordinal(), period.last.toordinal())

    def _point(self, text: str) -> Span:
        known = [fold(word) for word in self.words]
        if fold(text) in known:
            return (known.index(fold(text)),) * 2
        example = "July 1941, before 1942" if self.type == DATE else "3, 4 to 6, 7 or more"
        hint = did_you_mean(text, self.words) if known else f"write it like {example} or any"
        raise Mistake(f"'{text}' is not something that {self.name} can be", hint)


def domain(name: str, written: Sequence[str]) -> Domain:
    """Raises Mistake."""
    if len(written) != 1:
        if written and all(fold(word) in TRUTHS for word in written):
            return Domain(name, TRUTH, (0, 1))
        type = words(written, name)
        spellings = {fold(word): word for word in written}
        return Domain(name, type._replace(words=spellings), (0, len(spellings) - 1))
    if fold(written[0]) == "number":
        return Domain(name, NUMBER, None)
    for type in (NUMBER, DATE):
        span = Domain(name, type, None)._span(written[0])
        if span and all(isinstance(end, int) for end in span):
            return Domain(name, type, span)
    hint = "give whole numbers (2 to 12), dates (June 1941 to May 1945), a list of words, or `number`"
    raise Mistake(f"'{written[0]}' does not say what {name} can be", hint)


def holds(band: Band, ordinal: Any) -> bool:
    return any(low <= ordinal <= high for low, high in band)


def pieces(domain: Domain, bands: Sequence[Band]) -> list[Span]:
    """The domain, cut wherever a band begins or ends. All whole values of one piece fare alike."""
    assert domain.span is not None
    first, last = domain.span
    if domain.words:
        return [(i, i) for i in range(first, last + 1)]
    spans = [span for band in bands for span in band]
    cuts = {math.ceil(low) for low, _ in spans if first < low <= last}
    cuts |= {math.floor(high) + 1 for _, high in spans if first <= high < last}
    starts = sorted({first, *cuts})
    return [(start, end - 1) for start, end in zip(starts, [*starts[1:], last + 1], strict=True)]
