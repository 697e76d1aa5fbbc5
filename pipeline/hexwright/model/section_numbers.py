"""Section numbers: how they are written, how they sort, and which may follow which."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

NUMBER = r"(?:[A-Z]?[0-9]{1,3}|[A-Z])(?:\.[0-9]{1,4}){1,6}[a-z]?"
Key = tuple[int, ...]

_PARTS = re.compile(r"([A-Z]?)([0-9]*)((?:\.[0-9]+)*)([a-z]?)")
# A chapter's letter counts as thousands, so that B1 sorts after A99.
_LETTER = 1000


def canonical(number: str) -> str:
    """One spelling for 7, 7., 07.0 and [7.0]."""
    return re.sub(r"(?:\.0+)+$|^0+(?=[0-9])", "", number.strip("[]()§. "))


@lru_cache(maxsize=20_000)
def sort_key(number: str, decimal: bool) -> Key:
    """One integer a level. In decimal numbering each digit is a level: 7.62 lies under 7.6, before 7.7."""
    parts = _PARTS.fullmatch(canonical(number))
    if not parts:
        return (0,)
    letter, chapter, rest, suffix = parts.groups()
    levels = rest.split(".")[1:]
    if decimal and levels:
        levels[:1] = levels[0]
    first = (_LETTER * (ord(letter) - 64) if letter else 0) + int(chapter or 0)
    return (first, *map(int, levels), *([ord(suffix) - 96] if suffix else []))


def chapter_of(number: str) -> int:
    return sort_key(number, False)[0]


def spell(key: Key, decimal: bool, like: str | None = None) -> str:
    """`like` is a number whose style to keep: 7, 7.2.0 or 7.2b."""
    letter, chapter = divmod(key[0], _LETTER)
    first = f"{chr(64 + letter)}{chapter or ''}" if letter else str(chapter)
    if like and like[-1].islower() and len(key) > 2:
        return spell(key[:-1], decimal) + chr(96 + min(26, key[-1]))
    if like and "." not in like and len(key) == 1:
        return first
    padding = ".0" if like and like.endswith(".0") and like.count(".") == len(key) > 1 else ""
    return f"{first}.{('' if decimal else '.').join(map(str, key[1:])) or 0}{padding}"


def successors(key: Key) -> Iterator[Key]:
    """The first subsection, then the next section at each level upward."""
    yield (*key, 1)
    for level in reversed(range(len(key))):
        yield (*key[:level], key[level] + 1)


def follows(before: Key, after: Key) -> bool:
    """Whether `after` can come next with no number skipped."""
    if after[0] // _LETTER > before[0] // _LETTER:
        return after[0] % _LETTER <= 1
    return after > before and any(
        after[: len(start)] == start and max(after[len(start) :], default=0) <= 1
        for start in (*successors(before), (*before, 0))
    )


@lru_cache(maxsize=20_000)
def is_next(before: str, after: str) -> bool:
    """In either numbering: decimal books go on from 7.9 to 7.10, and dotted ones slip 7.11 in under 7.1."""
    return any(follows(sort_key(before, decimal), sort_key(after, decimal)) for decimal in (False, True))


def orderliness(keys: Sequence[Key]) -> float:
    """The share of numbers that follow the one before them."""
    return sum(map(follows, keys, keys[1:])) / max(1, len(keys) - 1)


def backbone(keys: Sequence[Key]) -> list[int]:
    """Indexes of the best rising chain: the longest, with unbroken steps counted twice."""
    rank = {key: place for place, key in enumerate(sorted(set(keys)), 1)}
    # A Fenwick tree of (score, -index): of two equal chains, the earlier wins.
    none = (0, 1)
    tree = [none] * (len(rank) + 1)
    ends: list[tuple[int, int]] = []
    previous: list[int] = []
    for index, key in enumerate(keys):
        best = none
        place = rank[key] - 1
        while place:
            best = max(best, tree[place])
            place &= place - 1
        for near in range(max(0, index - 6), index):
            if ends[near][0] + 1 >= best[0] and follows(keys[near], key):
                best = max(best, (ends[near][0] + 1, -near))
        previous.append(-best[1])
        ends.append((best[0] + 1, -index))
        place = rank[key]
        while place < len(tree):
            tree[place] = max(tree[place], ends[index])
            place += place & -place
    chain = []
    index = -max(ends, default=none)[1]
    while index >= 0:
        chain.append(index)
        index = previous[index]
    return chain[::-1]
