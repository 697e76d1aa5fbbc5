"""Ranges of values as they are printed: "1-4", "five or more", "before Turn 6", "≤ 2" or "March to May"."""

import re
from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from hexwright.documents.languages import UNSPACED, list_words, match_words, narrow
from hexwright.documents.wording import NUMERALS, look_back
from hexwright.formats.words import MONTHS, SHORT_MONTHS, find_month

_MONTH = "|".join((*MONTHS, *SHORT_MONTHS))
_WORDS = "|".join(
    f"[{word[0]}{word[0].upper()}]{word[1:]}" for word, value in NUMERALS.items() if value <= 12
)
_VALUE = rf"(?:[-+−]?[0-9]{{1,3}}|19[0-9]{{2}}|{_WORDS}|{_MONTH})(?![^\W{UNSPACED}]|[.,:/][0-9])"
# How far the lowest and the highest value lie from a number, after a sign or a kind of word.
_SIGNS = {">=": (0, inf), "≥": (0, inf), ">": (1, inf), "<=": (-inf, 0), "≤": (-inf, 0), "<": (-inf, -1)}
_BOUNDS = {
    "at_least": (0, inf),
    "since": (0, inf),
    "more_than": (1, inf),
    "at_most": (-inf, 0),
    "until": (-inf, 0),
    "less_than": (-inf, -1),
}
# As in "a roll of a 3", in several languages.
_AFTER_SCALE = r"(?: (?:of|is|von|de|di)|[がはの为為是])?(?: an?)?:? ?"
_BETWEEN = re.compile(r"\bbetween (?:\w+ )?$")
_FIGURES = re.compile("[0-9]+")
_YEAR = re.compile("19[0-9]{2}")
_REACH = 40
MONTH_SCALE = "month"


class ValueRange(NamedTuple):
    """Whole numbers from `low` to `high`, either of which may be infinite."""

    low: float
    high: float
    block: int
    start: int
    end: int
    scale: str = ""  # a word beside it for what it measures, such as "turn"
    is_exclusive: bool = False  # it is worded by a value that it leaves out
    is_vague: bool = False  # it may or may not include its highest value

    @property
    def is_single(self) -> bool:
        return self.low == self.high

    @property
    def is_open(self) -> bool:
        return self.high - self.low == inf

    def move_to(self, block: int, offset: int) -> "ValueRange":
        """The range of a cell that starts at this offset of a block."""
        return self._replace(block=block, start=self.start + offset, end=self.end + offset)


class RangeReader:
    """Reads ranges in one language."""

    def __init__(self, language: str) -> None:
        scale, to = match_words("scale", language), match_words("to", language)
        or_more, or_less = match_words("or_more", language), match_words("or_less", language)
        self._range = re.compile(
            rf"(?=[-+−0-9A-Zefnostz])(?<![^\W{UNSPACED}])(?<![/#$–−+-])(?<![0-9][.,:])(?P<low>{_VALUE})%?(?:"
            rf"(?: ?(?:[-–—~]|\.\.|{to}) ?(?:{scale} )?|(?P<list>(?:, [0-9]{{1,2}})*(?:, ?|,? or |,? and )))"
            rf"(?P<high>{_VALUE})(?![-–][0-9])%?"
            rf"|(?P<plus>\+(?![0-9]))"
            rf"| ?(?:(?:(?P<scale>{scale})|[a-z]+s) ?)?(?:(?P<or_more>{or_more})|(?P<or_less>{or_less}))"
            rf")?"
        )
        self._scale_after = re.compile(rf" ?(?:victory )?(?P<scale>{scale})", re.I)
        self._scale_before = re.compile(rf"(?:the |game[- ])*(?P<scale>{scale}){_AFTER_SCALE}$")
        self._bounds = dict(_SIGNS)
        for kind, reach in _BOUNDS.items():
            self._bounds |= dict.fromkeys(list_words(kind, language), reach)
        self._in_time = (*list_words("since", language), *list_words("until", language))
        self._vague = list_words("until", language)
        self._bound_words = tuple(sorted(self._bounds, key=len, reverse=True))
        self._telling_words = self._bound_words + list_words("scale", language)
        self._cells: dict[str, ValueRange | None] = {}  # a cache, since tables repeat themselves

    def read_cell(self, text: str) -> ValueRange | None:
        """The range or the number that is all of a cell, but for a word or a footnote's mark."""
        if text not in self._cells:
            self._cells[text] = None
            ranges = list(self.find_ranges(text, 0)) if len(text) <= _REACH else []
            if len(ranges) == 1 and len((text[: ranges[0].start] + text[ranges[0].end :]).split()) <= 1:
                self._cells[text] = ranges[0]
        return self._cells[text]

    def find_ranges(self, text: str, block: int) -> Iterator[ValueRange]:
        """The ranges in a text, and its single numbers."""
        text = narrow(text)
        for match in self._range.finditer(text):
            low = high = _parse_value(match["low"])
            before = look_back(text, match.start(), _REACH).lower()
            if match["high"]:
                low, high = _read_ends(match)
            elif match["plus"] or match["or_more"]:
                high = inf
            elif match["or_less"]:
                low = -inf

            if match["list"] and not _is_unbroken_list(match, high - low) and not _BETWEEN.search(before):
                for number in _FIGURES.finditer(text, *match.span()):
                    yield ValueRange(int(number[0]), int(number[0]), block, *number.span())
            elif low == high and not before.rstrip().endswith(self._telling_words):
                if not match["high"]:
                    yield ValueRange(low, high, block, *match.span())
            # "3-1" is odds, or a unit's ratings.
            elif low < high or not match["high"]:
                found = ValueRange(low, high, block, *match.span(), self._find_scale(match, before))
                yield self._widen(found, before) if found.is_single else found

    def _find_scale(self, match: re.Match[str], before: str) -> str:
        """The word for what a range measures, or "". `before` is the text before it, in lower case."""
        if match[0].endswith("%"):
            return "%"
        if find_month(match["low"]):
            return MONTH_SCALE
        if _YEAR.fullmatch(match["low"]) and before.endswith(("in ", "during ", "from ")):
            return "year"
        word = match if match["scale"] else self._scale_after.match(match.string, match.end())
        word = word or self._scale_before.search(before.rstrip().removesuffix(self._find_bound(before)))
        return word["scale"].lower().removesuffix("s") if word else ""

    def _widen(self, number: ValueRange, before: str) -> ValueRange:
        """A single number as words such as "up to" or "before Turn" widen it."""
        lead, word = before, self._find_bound(before)
        if word in self._in_time:
            return number
        if not word and (scale := self._scale_before.search(before)):
            lead = before[: scale.start()]
            word = self._find_bound(lead)
        if not word:
            return number
        below, above = self._bounds[word]
        return number._replace(
            low=number.low + below,
            high=number.high + above,
            start=number.start - len(before) + lead.rindex(word),
            is_exclusive=0 not in (below, above),
            is_vague=word in self._vague,
        )

    def _find_bound(self, text: str) -> str:
        """The sign or the words such as "at least" that end the text, or ""."""
        text = text.rstrip()
        for word in filter(text.endswith, self._bound_words):
            is_end_of_word = word.isascii() and (text.removesuffix(word)[-1:] + word[0]).isalpha()
            if text == word or not is_end_of_word:
                return word
        return ""


def _read_ends(match: re.Match[str]) -> tuple[float, float]:
    """The values at the two ends of a range, which may be written as "1941-43" or "-2 to -4"."""
    low, high = _parse_value(match["low"]), _parse_value(match["high"])
    if _YEAR.fullmatch(match["low"]) and len(match["high"]) == 2:
        return low, high + low - low % 100
    return (high, low) if high < low < 0 else (low, high)


def _is_unbroken_list(match: re.Match[str], difference: float) -> bool:
    """Whether it is a list of numbers, such as "4, 5 or 6", with every value from its first to its last."""
    return not find_month(match["low"]) and difference == len(_FIGURES.findall(match["list"])) + 1


def _parse_value(text: str) -> float:
    if text[-1].isdigit():
        return int(text.replace("−", "-"))
    return NUMERALS.get(text.lower(), find_month(text) or 0)
