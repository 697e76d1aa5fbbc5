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
_BOUNDS = {"at_least": (0, inf), "at_most": (-inf, 0), "more_than": (1, inf), "less_than": (-inf, -1)}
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
        scale = match_words("scale", language)
        self._range = re.compile(
            rf"(?=[-+−0-9A-Zefnostz])(?<![^\W{UNSPACED}])(?<![/#$–−+-])(?<![0-9][.,:])(?P<low>{_VALUE})%?"
            rf"(?:(?: ?(?:[-–—~]|\.\.|{match_words('to', language)}) ?(?:{scale} )?|(?P<pair>,| or | and ))"
            rf"(?P<high>{_VALUE})(?![-–][0-9])%?"
            rf"|(?P<plus>\+(?![0-9]))"
            rf"| ?(?:(?:{scale}|[a-z]+s) ?)?"
            rf"(?:(?P<or_more>{match_words('or_more', language)})"
            rf"|(?P<or_less>{match_words('or_less', language)})))?"
        )
        self._scale_after = re.compile(rf" ?(?:victory )?(?P<scale>{scale})", re.I)
        self._scales = list_words("scale", language)
        self._scale_before = re.compile(
            rf"(?:the |game[- ])*(?P<scale>{scale})(?: (?:of|is|von|de|di))?(?: an?)?:? ?$"
        )
        self._cells: dict[str, ValueRange | None] = {}  # a cache, since tables repeat themselves
        self._bounds = dict(_SIGNS)
        for kind, reach in _BOUNDS.items():
            self._bounds |= dict.fromkeys(list_words(kind, language), reach)
        self._bound_words = tuple(sorted(self._bounds, key=len, reverse=True))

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
                high = _parse_value(match["high"])
                if high < 100 < 1900 < low:
                    high += 1900
                if match["pair"] and high != low + 1 and not before.endswith("between "):
                    yield ValueRange(low, low, block, *match.span("low"))
                    yield ValueRange(high, high, block, *match.span("high"))
                    continue
                if match["low"][0] in "-−":
                    low, high = sorted((low, high))
            elif match["plus"] or match["or_more"]:
                high = inf
            elif match["or_less"]:
                low = -inf
            # "3-1" is odds, or a unit's ratings.
            if low < high or not match["high"]:
                yield self._read_words_around(ValueRange(low, high, block, *match.span()), text, before)

    def _read_words_around(self, found: ValueRange, text: str, before: str) -> ValueRange:
        """The range with its scale, and as words such as "up to" in the text `before` it widen it."""
        ending = before.rstrip()
        if found.is_single and not ending.endswith(self._bound_words) and not ending.endswith(self._scales):
            return found
        start = found.start
        scale = self._scale_before.search(before)
        if scale and found.is_single and not ending.endswith(self._bound_words):
            ending = before[: scale.start()].rstrip()
        if found.is_single and (word := self._find_bound(ending)):
            below, above = self._bounds[word]
            start -= len(before) - len(ending) + len(word)
            scale = scale or self._scale_before.search(ending.removesuffix(word))
            found = found._replace(
                low=found.low + below, high=found.high + above, is_exclusive=0 not in (below, above)
            )
        scale = self._scale_after.match(text, found.end) or scale
        name = scale["scale"].lower().removesuffix("s") if scale else ""
        if text.endswith("%", 0, found.end):
            name = "%"
        is_month = find_month(text[found.start : found.start + 3]) is not None
        return found._replace(start=start, scale=MONTH_SCALE if is_month else name)

    def _find_bound(self, ending: str) -> str | None:
        for word in self._bound_words:
            if ending.endswith(word):
                letter_before = ending.removesuffix(word)[-1:]
                if not (word.isascii() and word[0].isalpha() and letter_before.isalpha()):
                    return word
        return None


def _parse_value(text: str) -> float:
    if text[-1].isdigit():
        return int(text.replace("−", "-"))
    return NUMERALS.get(text.lower(), find_month(text) or 0)
