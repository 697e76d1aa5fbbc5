"""Arithmetic that an example tells in words: halving, doubling, percentages, additions and odds."""

import math
import re
from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from hexwright.checks.documents.quoting import shorten
from hexwright.checks.documents.severity import soften_unless
from hexwright.checks.documents.spans import locate_text
from hexwright.documents.wording import split_sentences
from hexwright.findings import Finding, Source
from hexwright.findings.checks import Check
from hexwright.model.document import Block, Document

# Around a whole number that stands alone.
_NOTHING_BEFORE = r"(?<![\w.:/+–-])"
_NOTHING_AFTER = r"(?![\w½¼¾%]|[-–.,/][0-9]| ?[½¼¾]| 1/2)"
_NO_MORE_WORKING = r"(?! ?[-+×*/÷:] ?[0-9]| (?:x|plus|minus|times|more|less|fewer)\b)"
_FIRST = rf"{_NOTHING_BEFORE}(?P<first>[0-9]{{1,4}}){_NOTHING_AFTER}"
_RESULT = rf"{_NOTHING_BEFORE}(?P<result>[0-9]{{1,4}}){_NOTHING_AFTER}{_NO_MORE_WORKING}"
_NOUN = (
    r"(?: (?:attack|defen[cs]e|combat|strength|movement))?(?: (?:factors|points|strength|steps|[A-Z]+Ps?))?"
)
_IS = r"(?:=|is|equals|gives|makes)"

# "6 is doubled to 12"
_SCALED = re.compile(
    rf"{_FIRST}{_NOUN},? (?:is |are )?\(?(?P<how>halved|doubled|tripled)(?: to| =) {_RESULT}"
)
# "Half of 8 is 4"
_SHARE = re.compile(rf"\b(?P<how>[Hh]alf|(?<![0-9.])[0-9]{{1,3}}%) of {_FIRST}{_NOUN} {_IS} {_RESULT}")
# "rolls a 4 and adds 2, for a total of 6"
_MODIFIED_ROLL = re.compile(
    rf"\brolls (?:an? )?{_FIRST},? and (?P<how>adds|subtracts) [-+]?(?P<second>[0-9]{{1,2}})"
    r"(?: for (?:\w+ )?\w+)?,? "
    rf"(?:for|giving|making) a (?:total|(?:modified|final|net) (?:die )?(?:roll|result)) of {_RESULT}"
)
# "12 against 4 is 3:1"
_ODDS = re.compile(
    rf"{_FIRST}{_NOUN}(?: to | against | vs\.? | versus |:)(?P<second>[1-9][0-9]{{0,2}}){_NOUN},? "
    rf"(?:{_IS}|or|for|giving|(?:which )?(?:rounds|reduces) (?:down )?to) (?:odds of )?"
    r"(?P<result>[0-9]{1,2})(?::|-| to )1(?![0-9]|[-.][0-9])"
)
_FACTORS = {"halved": Fraction(1, 2), "half": Fraction(1, 2), "doubled": Fraction(2), "tripled": Fraction(3)}

# In "4 and 6 are doubled to 20" the number is only the last of several.
_AFTER_OTHER_NUMBERS = re.compile(r"(?:[+&]|\b(?:and|plus|two|three|four|both)\b|[0-9],) ?$")
# What may have changed the result without showing in the sum.
_UNSEEN_STEP = re.compile(
    r"\b(?:shift|column|max|min|limit|capped|most|least|highest|each|bonus|modifier|after)", re.I
)
_ANY_SCALING = re.compile(r"\b(?:halv|half|doubl|tripl)", re.I)


def check_worded_sums(document: Document, block: Block, found: Check) -> Iterator[Finding]:
    """Findings for such as "6 is doubled to 14" and "12 against 4 is 2:1"."""
    for offset, sentence in split_sentences(block.text):
        for form in (_SCALED, _SHARE, _MODIFIED_ROLL, _ODDS):
            for match in form.finditer(sentence):
                if _is_wrong(match):
                    at = locate_text(document, block, offset + match.start(), offset + match.end())
                    yield _report(match, at, found)


def _work_out(match: re.Match[str]) -> Fraction:
    """The exact result of a sum that one of the patterns above has matched."""
    first = Fraction(match["first"])
    if match.re is _ODDS:
        return first / int(match["second"])
    how = match["how"].casefold()
    if how == "adds":
        return first + int(match["second"])
    if how == "subtracts":
        return first - int(match["second"])
    if how.endswith("%"):
        return first * Fraction(int(how.removesuffix("%")), 100)
    return first * _FACTORS[how]


def _is_wrong(match: re.Match[str]) -> bool:
    """Whether the stated result is wrong however it is rounded."""
    value = _work_out(match)
    # Odds under 1:1 are written the other way round.
    if match.re is _ODDS and value < 1:
        return False
    if _AFTER_OTHER_NUMBERS.search(match.string[: match.start()]):
        return False
    return int(match["result"]) not in (math.floor(value), math.ceil(value))


def _may_have_other_steps(match: re.Match[str]) -> bool:
    """Whether the sentence speaks of a shift, a limit or another halving that may explain the result."""
    sentence = match.string
    own_scalings = 1 if match.re in (_SCALED, _SHARE) else 0
    return bool(_UNSEEN_STEP.search(sentence)) or len(_ANY_SCALING.findall(sentence)) > own_scalings


def _report(match: re.Match[str], at: Source, found: Check) -> Finding:
    report = partial(
        found, sum=shorten(match.group(), 80), severity=soften_unless(not _may_have_other_steps(match))
    )
    if match.re is _ODDS:
        return report('"{sum}" is wrong: it comes to {result}:1', at, result=math.floor(_work_out(match)))
    return report('"{sum}" is wrong: it comes to {result:g}', at, result=float(_work_out(match)))
