"""Merging the order of a list, and lists of values."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from difflib import SequenceMatcher
from typing import TypeVar

from hexwright.vassal.sequence import decode_list, encode

Listed = TypeVar("Listed", bound=Hashable)


def merge_order(base: Sequence[Listed], ours: Sequence[Listed], theirs: Sequence[Listed]) -> list[Listed]:
    """Our items, and those that only they have, with what they added or moved behind its neighbour.

    No list may hold an item twice. Where both sides added at one place, ours come first.
    """
    in_base, in_ours = set(base), set(ours)
    placed = (set(theirs) - in_ours) | (find_moved(base, theirs) - find_moved(base, ours))
    followers: dict[Listed | None, list[Listed]] = defaultdict(list)
    anchor = None
    for item in theirs:
        if item in placed:
            followers[anchor].append(item)
        else:
            anchor = item

    in_theirs = set(theirs)
    merged, waiting = [], followers[None]
    for item in ours:
        if item in placed:
            continue
        if item in in_base or item in in_theirs:
            merged += waiting
            waiting = followers[item]
        merged.append(item)
    return merged + waiting


def find_moved(old: Sequence[Listed], new: Sequence[Listed]) -> set[Listed]:
    """The items of both lists that have left their place among the others."""
    shared = set(old) & set(new)
    before, after = [item for item in old if item in shared], [item for item in new if item in shared]
    if before == after:
        return set()
    for start, _, length in SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks():
        shared.difference_update(before[start : start + length])
    return shared


def merge_members(base: Sequence[Listed], ours: Sequence[Listed], theirs: Sequence[Listed]) -> list[Listed]:
    """The items that either side added, and those that both kept."""
    removed = set(base) - (set(ours) & set(theirs))
    return [item for item in merge_order(base, ours, theirs) if item not in removed]


def merge_listed_values(base: str, ours: str, theirs: str) -> str | None:
    """A list with commas, to which either side may have added. None unless that is sure to be what is meant.

    It is not where an item is listed twice, or where both sides took out the same one, as to rename it.
    """
    was, mine, other = lists = [decode_list(text) for text in (base, ours, theirs)]
    if any(len(set(items)) < len(items) for items in lists) or set(was) - set(mine) - set(other):
        return None
    return encode(merge_members(was, mine, other), ",")
