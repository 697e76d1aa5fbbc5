"""Section numbers: how they are written, how they sort, and which may follow which."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple

# 4.2, 553.1.1, A12.34, B.3 or 4.2b. It has at least one dot.
NUMBER = r"(?:[A-Z]?[0-9]{1,3}|[A-Z])(?:\.[0-9]{1,4}){1,6}[a-z]?"

# A number as one integer for each level, the chapter first. Keys sort as their sections should stand.
SectionKey = tuple[int, ...]

_PARTS = re.compile(r"(?P<letter>[A-Z]?)(?P<chapter>[0-9]*)(?P<levels>(?:\.[0-9]+)*)(?P<suffix>[a-z]?)")
_IDLE_ZEROS = re.compile(r"(?:\.0+)+$|^0+(?=[0-9])")
# A chapter's letter counts as thousands, so that B1 sorts after A99.
_LETTER_WEIGHT = 1000
# A chain gets credit for an unbroken step across this many numbers, which allows for a few slips in a row.
_STEP_REACH = 6


def normalize_number(number: str) -> str:
    """The one spelling of 7, 7., 07.0 and [7.0]."""
    return _IDLE_ZEROS.sub("", number.strip("[]()§. "))


def is_placeholder(number: str) -> bool:
    """Whether it is all zeros, as authors write for a number that they will fill in later."""
    return not number.strip("0.")


@lru_cache(maxsize=20_000)
def parse_key(number: str, decimal: bool) -> SectionKey:
    """The number's key. In decimal numbering each digit is a level: 7.62 lies under 7.6, before 7.7."""
    parts = _PARTS.fullmatch(normalize_number(number))
    if not parts:
        return (0,)
    chapter = int(parts["chapter"] or 0)
    if parts["letter"]:
        chapter += _LETTER_WEIGHT * _count_letter(parts["letter"])
    levels = parts["levels"].split(".")[1:]
    if decimal and levels:
        digits, *deeper = levels
        levels = [*digits, *deeper]
    key = (chapter, *map(int, levels))
    if parts["suffix"]:
        return (*key, _count_letter(parts["suffix"]))
    return key


def parse_chapter(number: str) -> int:
    """The first level of the number's key."""
    return parse_key(number, False)[0]


def drop_letter(chapter: int) -> int:
    """The chapter's figure alone: 3 for both 3 and B3."""
    return chapter % _LETTER_WEIGHT


def have_same_letter(chapter: int, other: int) -> bool:
    return chapter // _LETTER_WEIGHT == other // _LETTER_WEIGHT


def spell_key(key: SectionKey, decimal: bool, like: str = "") -> str:
    """The number that has this key, in the style of `like`: 7, 7.2.0 or 7.2b."""
    chapter, *levels = key
    if like[-1:].islower() and len(levels) > 1:
        return spell_key(key[:-1], decimal) + _name_letter(min(len(ascii_lowercase), key[-1]))
    if like and "." not in like and not levels:
        return _spell_chapter(chapter)
    separator = "" if decimal else "."
    number = f"{_spell_chapter(chapter)}.{separator.join(map(str, levels)) or 0}"
    if levels and like.endswith(".0") and like.count(".") == len(key):
        return f"{number}.0"
    return number


def _spell_chapter(chapter: int) -> str:
    letter, figure = divmod(chapter, _LETTER_WEIGHT)
    if letter:
        return f"{_name_letter(letter).upper()}{figure or ''}"
    return str(figure)


def _count_letter(letter: str) -> int:
    return ord(letter.lower()) - ord("a") + 1


def _name_letter(count: int) -> str:
    return chr(ord("a") + count - 1)


def list_successors(key: SectionKey) -> Iterator[SectionKey]:
    """What may come next: the first subsection, then the next section at each level upward."""
    yield (*key, 1)
    for level in reversed(range(len(key))):
        yield (*key[:level], key[level] + 1)


def can_follow(before: SectionKey, after: SectionKey) -> bool:
    """Whether `after` can come next with no number skipped."""
    if after <= before:
        return False
    if not have_same_letter(before[0], after[0]):
        return drop_letter(after[0]) <= 1
    for start in (*list_successors(before), (*before, 0)):
        # 5.1.1 may follow 4.9, with no headings for 5 and 5.1.
        if after[: len(start)] == start and max(after[len(start) :], default=0) <= 1:
            return True
    return False


@lru_cache(maxsize=20_000)
def is_next(before: str, after: str) -> bool:
    """Whether one number can follow the other in either numbering.

    Books mix them: decimal ones go on from 7.9 to 7.10, and dotted ones slip 7.11 in under 7.1."""
    return any(can_follow(parse_key(before, decimal), parse_key(after, decimal)) for decimal in (False, True))


def measure_order(keys: Sequence[SectionKey]) -> float:
    """The share of the keys that follow the one before them."""
    return sum(map(can_follow, keys, keys[1:])) / max(1, len(keys) - 1)


class _ChainEnd(NamedTuple):
    """A rising chain, known by its last key. The greater of two is the better."""

    score: int
    minus_index: int  # so that of two chains with one score, the earlier wins


_NO_CHAIN = _ChainEnd(score=0, minus_index=1)


class _ChainsByLastKey:
    """The best chain that ends below any key, in logarithmic time. It is a Fenwick tree."""

    def __init__(self, keys: Sequence[SectionKey]) -> None:
        self._ranks = {key: rank for rank, key in enumerate(sorted(set(keys)), 1)}
        self._tree = [_NO_CHAIN] * (len(self._ranks) + 1)

    def find_best_below(self, key: SectionKey) -> _ChainEnd:
        best = _NO_CHAIN
        node = self._ranks[key] - 1
        while node:
            best = max(best, self._tree[node])
            node &= node - 1
        return best

    def add(self, key: SectionKey, chain: _ChainEnd) -> None:
        node = self._ranks[key]
        while node < len(self._tree):
            self._tree[node] = max(self._tree[node], chain)
            node += node & -node


def find_rising_chain(keys: Sequence[SectionKey]) -> list[int]:
    """The indexes of the keys that are in order: the longest rising chain, unbroken steps counted twice."""
    chains = _ChainsByLastKey(keys)
    ends: list[_ChainEnd] = []
    previous: list[int] = []
    for index, key in enumerate(keys):
        best = chains.find_best_below(key)
        for near in range(max(0, index - _STEP_REACH), index):
            score = ends[near].score + 1
            if score >= best.score and can_follow(keys[near], key):
                best = max(best, _ChainEnd(score, -near))
        previous.append(-best.minus_index)
        ends.append(_ChainEnd(best.score + 1, -index))
        chains.add(key, ends[index])

    backwards = []
    index = -max(ends, default=_NO_CHAIN).minus_index
    while index >= 0:
        backwards.append(index)
        index = previous[index]
    return backwards[::-1]
