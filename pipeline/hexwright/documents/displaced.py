"""Sections that are in order among themselves, and stand in the wrong place, as a swapped page puts them."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from hexwright.model.section_numbers import SectionKey, can_follow, have_same_letter, is_next


class DisplacedStretch(NamedTuple):
    indexes: range
    belongs_after: int  # the index of the section that they should follow


def find_displaced(
    numbers: Sequence[str], keys: Sequence[SectionKey], chain: Sequence[int]
) -> Iterator[DisplacedStretch]:
    """Each stretch of keys that fills a hole elsewhere. `chain` has the indexes of the keys in order."""
    in_order = set(chain)
    rising = [keys[index] for index in chain]
    for is_in_order, group in groupby(range(len(keys)), in_order.__contains__):
        indexes = list(group)
        start, end = indexes[0], indexes[-1] + 1
        stretch = keys[start:end]
        if is_in_order or not start or any(before >= after for before, after in pairwise(stretch)):
            continue
        # 1.3 may follow 1.27 in a book that mixes its numberings.
        if is_next(numbers[start - 1][: len(numbers[start])].rstrip("."), numbers[start]):
            continue
        place = bisect(rising, stretch[0])
        following = rising[place] if place < len(rising) else None
        if not place or not can_follow(rising[place - 1], stretch[0]):
            continue
        if not have_same_letter(rising[place - 1][0], stretch[0][0]):
            continue
        if following is not None and following <= stretch[-1]:
            continue
        leaves_hole = following is not None and not can_follow(rising[place - 1], following)
        is_extra_here = end < len(keys) and can_follow(keys[start - 1], keys[end])
        # Mistyped numbers may fit elsewhere by chance, so it takes two signs to show that text was moved.
        signs = (leaves_hole, is_extra_here, len(stretch) > 1)
        if sum(signs) >= 2:
            yield DisplacedStretch(range(start, end), chain[place - 1])
