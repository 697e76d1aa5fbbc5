"""The wording that states a count, which all the parts of count-mismatch look for."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from hexwright.documents.wording import COUNT, look_back, parse_count

# Put before a count, so that it is no part of a word, a range or a longer number.
STANDS_ALONE = r"(?<![\w./+–-])(?<![0-9],)"
# "three", "3" or "three (3)".
_STATED_COUNT = rf"{STANDS_ALONE}(?P<count>{COUNT})(?: \([0-9]+\))?"
_COUNT_BEFORE_WORD = re.compile(rf"{_STATED_COUNT}(?= )")
_ADJECTIVE = r"(?!(?:of|or|to|and|in|per|is|for)\b)[\w'’-]+"
_PLURAL = r"[A-Za-z-]+(?<![sui'’])s"
_COUNT_OF_THINGS = re.compile(rf"{_STATED_COUNT} (?P<things>(?:{_ADJECTIVE} ){{0,3}}?{_PLURAL})\b")

# After these a number is a limit, a choice, a cost or a name.
_BEFORE_OTHER_NUMBER = re.compile(
    r"\b(?:up to|at least|at most|than|within|every|each|any|first|last|next|other|further|additional"
    r"|another|or|to|turns?|of up|maximum of|minimum of|choose|select|pick|costs?|spends?|pays?|rolls?"
    r"|draws?|moves?|after|for|by|per|if|when|scenario|phase|step|level)\s$",
    re.I,
)
_UNIT_OF_MEASURE = re.compile(
    r"\b(?:hexes|spaces|turns|players|sides|[A-Z]+Ps|points|columns|times|days|weeks|months|years|miles|dice)$"
)
_PRESENTS_THINGS = re.compile(
    r"\b(?:following|these|there (?:are|exist)|are (?:only )?|ha(?:s|ve)"
    r"|(?:consists?|composed|made up|one|each|any|all) of"
    r"|into|in|contains?|includes?|lists?|shows?|comprises?|uses?|through|offers?|exist|the|with)"
    r"(?: the| only| just)? ?$|^$",
    re.I,
)
# Words that say that a list is not the whole.
PARTIAL_LIST = re.compile(
    r"\b(?:including|such as|for example|e\.g|among|some|except|but|etc|plus|notably)\b", re.I
)
TOTAL_LABEL = re.compile(r"(?:grand )?totals?\b:?", re.I)

# "12 raids", or "Raids: 12".
_AMOUNT_OF_ENTRY = re.compile(
    rf"(?P<leading>{COUNT})(?: ?[x×])? (?![-–—=]|or |to |hex)"
    rf"|[^:]{{1,40}}(?::| [-–—]) (?P<trailing>{COUNT})(?: [^0-9]*|\.?)$"
)
# A count that is further than this from the number of entries is probably a count of something else.
LARGEST_MISCOUNT = 2


class CountClaim(NamedTuple):
    """A count with the plural that it counts: "three distinct phases"."""

    text: str
    stated: int
    things: str
    start: int
    end: int

    @property
    def is_measure(self) -> bool:
        """Whether it counts such things as hexes or points, which no list would name one by one."""
        return bool(_UNIT_OF_MEASURE.search(self.things))


def find_claims(text: str) -> list[CountClaim]:
    """The counts of two or more things in the text, less those that are limits, choices, costs or names."""
    claims = []
    for match in _COUNT_OF_THINGS.finditer(text):
        stated = parse_count(match["count"])
        if stated > 1 and not _BEFORE_OTHER_NUMBER.search(look_back(text, match.start(), reach=14)):
            claims.append(CountClaim(match.group(), stated, match["things"], *match.span()))
    return claims


def presents_things(before: str) -> bool:
    """Whether the words before a claim are such as "There are" or "It consists of"."""
    return bool(_PRESENTS_THINGS.search(before))


def list_counts(text: str) -> list[int]:
    """Every count in the text that has a word after it."""
    return [parse_count(match["count"]) for match in _COUNT_BEFORE_WORD.finditer(text)]


def parse_amounts(entries: Iterable[str]) -> list[int]:
    """The amounts of those entries of a list that give one."""
    amounts = []
    for entry in entries:
        if match := _AMOUNT_OF_ENTRY.match(entry):
            amounts.append(parse_count(match["leading"] or match["trailing"]))
    return amounts


def is_near(stated: int, total: int | Fraction) -> bool:
    """Whether a total is within a factor of two of the stated one, and so probably of the same things."""
    return stated / 2 <= total <= stated * 2
