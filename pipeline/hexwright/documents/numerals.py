"""Numbers as rules write them: 3, three (3), 1/2, two thirds, 50%, halved, x2, the second."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from hexwright.documents import measures
from hexwright.documents.wording import NUMERAL, NUMERALS
from hexwright.formats.numbers import parse_number
from hexwright.formats.words import ORDINALS

_HALF = Fraction(1, 2)
_MULTIPLES: dict[str, Fraction | int] = {
    "hal": _HALF,
    "dou": 2,
    "twi": 2,
    "tri": 3,
    "tre": 3,
    "thr": 3,
    "qua": 4,
}
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4}
# Words that give a figure without being a number, and what that measures.
_IMPLIED = {
    "adjacent": (1, measures.DISTANCE),
    "next to": (1, measures.DISTANCE),
    "once": (1, None),
    "single": (1, None),
    "pair": (2, None),
    "dozen": (12, None),
}
_SELDOM_AMOUNTS = ("once", "single", "pair")
_PART = "(?:half|thirds?|quarters?|fourths?)"
_NUMERAL = re.compile(
    rf"""(?<![\w.‘’'])(?:
        (?P<parts>(?:one|two|three)[- ]{_PART} | a\ {_PART}(?=\ of\b|[.,;)]|$))
      | (?P<multiple>hal(?:f|ve[ds]?|ving)|(?:doubl|tripl|trebl|quadrupl)(?:e[ds]?|ing)|twice|thrice)
      | (?P<word>{NUMERAL})(?P<hundred>\ hundred)?(?P<and_half>\ and\ a\ half)?(?:\ \([0-9]+\))?
      | (?P<ordinal>{"|".join(ORDINALS)}) | (?P<nth>[0-9]{{1,4}})(?:st|nd|rd|th)
      | (?P<implied>{"|".join(map(re.escape, _IMPLIED))})
      | (?:(?<![\w)])(?P<sign>[-+−–]) | (?P<times>[x×]\ ?) | GT)?
        (?P<digits>[0-9]{{1,3}}(?:,[0-9]{{3}})+ | (?:[0-9]{{1,3}}\ ?)?[¼-¾⅐-⅞]
          | (?:[0-9]{{1,3}}\ )?[1-3]/[2-4](?![0-9]) | [0-9]{{1,9}}(?:\.[0-9]{{1,3}})?)
        (?![0-9]|[.x][0-9])(?P<suffix>\ ?%|[x×](?!\w)|[LR]\b)?
    )(?:(?<=[0-9%)])|(?!\w))""",
    re.I | re.X | re.A,
)
_YEARS = range(1000, 2100)
# What stands before and after a figure that is a bound, and where that puts the line.
_AT_MOST = (
    r"(?:up to|at most|within|(?:max(?:imum)?|limit(?:ed)?)(?: of| is| to)?|more than|exceeds?|over|above|>)"
)
_AT_LEAST = r"(?:at least|min(?:imum)?(?: of| is)?|(?:less|fewer) than|under|below|<)"
_BEFORE_UPPER, _BEFORE_LOWER = (re.compile(rf"(?<!\w){each}:? ?$", re.I) for each in (_AT_MOST, _AT_LEAST))
_STRICT = re.compile(r"(?<!\bno )(?:more|less|fewer) than $", re.I)
_AFTER_UPPER = re.compile(r"(?: [^\W\d]+){0,2} (?:or (?:less|fewer|lower)|at most)\b", re.I)
_AFTER_LOWER = re.compile(r"\+|(?: [^\W\d]+){0,2} (?:or (?:more|higher|greater)|at least)\b", re.I)


class Numeral(NamedTuple):
    value: Fraction  # without its sign
    start: int
    end: int
    sign: int = 0  # 0 where none is written
    measure: str | None = None
    is_label: bool = False  # it may bear a figure out, but seldom gives an amount: second, GT4, once


class Bound(NamedTuple):
    """Where a figure draws the line. "At most 3", "more than 3" and "at least 4" all draw it at 3½."""

    line: Fraction
    is_upper: bool  # whether the line is above the figure
    is_strict: bool = False  # "more than 3" may be what is forbidden, or what is needed

    @classmethod
    def above(cls, value: Fraction) -> "Bound":
        return cls(value + _HALF, True)

    @classmethod
    def below(cls, value: Fraction) -> "Bound":
        return cls(value - _HALF, False)


def find_bound(value: Fraction, before: str, after: str) -> Bound | None:
    """The line that a figure draws, going by the text on either side of it."""
    is_strict = bool(_STRICT.search(before))
    if _BEFORE_UPPER.search(before) or _AFTER_UPPER.match(after):
        return Bound.above(value)._replace(is_strict=is_strict)
    if _BEFORE_LOWER.search(before) or _AFTER_LOWER.match(after):
        return Bound.below(value)._replace(is_strict=is_strict)
    return None


def find_numerals(text: str) -> Iterator[Numeral]:
    """The numbers in a text, but not years, or labels such as 0304."""
    for match in _NUMERAL.finditer(text):
        numeral = _read_digits(match) if match["digits"] else _read_words(match)
        if numeral:
            yield numeral


def _read_digits(match: re.Match[str]) -> Numeral | None:
    digits, suffix = match["digits"], (match["suffix"] or "").strip().upper()
    if digits.isdigit() and (int(digits) in _YEARS or (len(digits) > 1 and digits.startswith("0"))):
        return None
    value = parse_number(digits.replace(",", ""))
    numeral = Numeral(value, *match.span())
    if suffix == "%":
        return numeral._replace(value=value / 100, measure=measures.MULTIPLE)
    if suffix in ("L", "R"):
        return numeral._replace(sign=-1 if suffix == "L" else 1, measure=measures.COLUMNS)
    if suffix or match["times"]:
        return numeral._replace(measure=measures.MULTIPLE)
    if match[0].upper().startswith("GT"):
        return numeral._replace(measure=measures.TURN, is_label=True)
    if match["sign"]:
        return numeral._replace(sign=1 if match["sign"] == "+" else -1)
    return numeral


def _read_words(match: re.Match[str]) -> Numeral:
    words = match[0].casefold()
    measure, is_label = None, bool(match["ordinal"] or match["nth"])
    value: Fraction | int
    if match["parts"]:
        count, part = re.split("[- ]", words)
        value, measure = Fraction(NUMERALS.get(count, 1), _PARTS[part.rstrip("s")]), measures.MULTIPLE
    elif match["multiple"]:
        value, measure = _MULTIPLES[words[:3]], measures.MULTIPLE
    elif match["word"]:
        value = NUMERALS[match["word"].casefold()] * (100 if match["hundred"] else 1)
        if match["and_half"]:
            value = _HALF + value
    elif match["ordinal"] or match["nth"]:
        value = int(match["nth"]) if match["nth"] else ORDINALS.index(words) + 1
    else:
        value, measure = _IMPLIED[words]
        is_label = words in _SELDOM_AMOUNTS
    return Numeral(Fraction(value), *match.span(), measure=measure, is_label=is_label)
