"""Arithmetic that an example tells in words: halving, doubling, percentages, additions and odds."""

import math
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from hexwright.documents.wording import sentences

_A, _B, _RESULT = (
    rf"(?<![\w.:/+–-])(?P<{name}>[0-9]{{1,4}})(?![\w½¼¾%]|[-–.,/][0-9]| ?[½¼¾]| 1/2)" for name in "abr"
)
_NOUN = (
    r"(?: (?:attack|defen[cs]e|combat|strength|movement))?(?: (?:factors|points|strength|steps|[A-Z]+Ps?))?"
)
_IS = r"(?:=|is|equals|gives|makes)"
_ENDS = r"(?! ?[-+×*/÷:] ?[0-9]| (?:x|plus|minus|times|more|less|fewer)\b)"
_SCALED = re.compile(
    rf"{_A}{_NOUN},? (?:is |are )?\(?(?P<how>halved|doubled|tripled)(?: to| =) {_RESULT}{_ENDS}"
)
_HALF = re.compile(rf"\b(?P<how>[Hh]alf|(?<![0-9.])[0-9]{{1,3}}%) of {_A}{_NOUN} {_IS} {_RESULT}{_ENDS}")
_ADDED = re.compile(
    rf"\brolls (?:an? )?{_A},? and (?P<how>adds|subtracts) [-+]?(?P<b>[0-9]{{1,2}})(?: for (?:\w+ )?\w+)?,? "
    rf"(?:for|giving|making) a (?:total|(?:modified|final|net) (?:die )?(?:roll|result)) of {_RESULT}{_ENDS}"
)
_ODDS = re.compile(
    rf"{_A}{_NOUN}(?: to | against | vs\.? | versus |:)(?P<b>[1-9][0-9]{{0,2}}){_NOUN},? "
    rf"(?:{_IS}|or|for|giving|(?:which )?(?:rounds|reduces) (?:down )?to) (?:odds of )?"
    r"(?P<r>[0-9]{1,2})(?::|-| to )1(?![0-9]|[-.][0-9])"
)
_FACTORS = {"halved": Fraction(1, 2), "half": Fraction(1, 2), "doubled": Fraction(2), "tripled": Fraction(3)}
# What may have changed the result without showing in the sum.
_UNSAID = re.compile(
    r"\b(?:shift|column|max|min|limit|capped|most|least|highest|each|bonus|modifier|after)", re.I
)
_SCALING = re.compile(r"\b(?:halv|half|doubl|tripl)", re.I)


class Slip(NamedTuple):
    start: int
    written: str
    right: str
    sure: bool


def slips(text: str) -> Iterator[Slip]:
    """A result may be rounded either way."""
    for offset, sentence in sentences(text):
        for form in (_SCALED, _HALF, _ADDED, _ODDS):
            for match in form.finditer(sentence):
                value = _value(match)
                if int(match["r"]) in (math.floor(value), math.ceil(value)) or (form is _ODDS and value < 1):
                    continue
                # In "4 and 6 are doubled to 20" the number is only the last of several.
                several = re.search(
                    r"(?:[+&]|\b(?:and|plus|two|three|four|both)\b|[0-9],) ?$", sentence[: match.start()]
                )
                unsaid = _UNSAID.search(sentence) or len(_SCALING.findall(sentence)) > (
                    form in (_SCALED, _HALF)
                )
                right = f"{math.floor(value)}:1" if form is _ODDS else f"{float(value):g}"
                if not several:
                    yield Slip(offset + match.start(), match[0], right, not unsaid)


def _value(match: re.Match[str]) -> Fraction:
    first = Fraction(match["a"])
    if match.re is _ODDS:
        return first / int(match["b"])
    how = match["how"].casefold()
    if match.re is _ADDED:
        return first + int(match["b"]) * (1 if how == "adds" else -1)
    return first * (_FACTORS.get(how) or Fraction(int(how[:-1]), 100))
