"""Telling which items of two lists are the same thing, where no id can be relied on."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from operator import itemgetter
from typing import Any, Generic, NamedTuple, TypeVar

Thing = TypeVar("Thing")
Old = TypeVar("Old")
New = TypeVar("New")
# The values by which an item can be recognised, surest first. A sign that is None matches no other.
Signs = Sequence[Hashable]


class Pairing(NamedTuple, Generic[Thing]):
    pairs: list[tuple[Thing, Thing]]  # old and new, in the new order
    removed: list[Thing]
    added: list[Thing]


def pair(old: Sequence[Thing], new: Sequence[Thing], *signs: Callable[[Thing], Hashable]) -> Pairing[Thing]:
    """The things that are in both lists, and those that are in one.

    Each sign in turn pairs what the earlier ones left over, where it gives the same value for both and that
    is not None. Things that are alike are paired in order.
    """
    partners = _pair_positions(old, new, signs)
    taken = set(partners.values())
    return Pairing(
        pairs=[(old[partners[i]], new[i]) for i in sorted(partners)],
        removed=[thing for i, thing in enumerate(old) if i not in taken],
        added=[thing for i, thing in enumerate(new) if i not in partners],
    )


def pair_by_signs(old: Mapping[Old, Signs], new: Mapping[New, Signs]) -> dict[Old, New]:
    """The new item for each old one that has a partner. As `pair`, for signs that are already worked out."""
    sign_count = max(map(len, old.values()), default=0)
    signs = [itemgetter(rank) for rank in range(sign_count)]
    partners = _pair_positions(list(old.values()), list(new.values()), signs)
    old_items, new_items = list(old), list(new)
    return {old_items[partners[i]]: new_items[i] for i in sorted(partners)}


def _pair_positions(
    old: Sequence[Thing], new: Sequence[Thing], signs: Sequence[Callable[[Any], Hashable]]
) -> dict[int, int]:
    """For the position of each new thing that has a partner, the position of that partner."""
    partners: dict[int, int] = {}
    for sign in signs:
        taken = set(partners.values())
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for i, thing in enumerate(old):
            if i not in taken and (value := sign(thing)) is not None:
                waiting[value].append(i)
        if not waiting:
            continue
        for i, thing in enumerate(new):
            if i not in partners and (alike := waiting.get(sign(thing))):
                partners[i] = alike.popleft()
    return partners
