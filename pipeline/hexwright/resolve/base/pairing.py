"""Telling which of two lists' items are the same thing, where no id can be relied on."""

from collections import defaultdict, deque
from collections.abc import Hashable, Mapping, Sequence
from typing import TypeVar

Old = TypeVar("Old")
New = TypeVar("New")
# The ways to know an item, surest first. None is like nothing.
Signs = Sequence[Hashable]


def paired(old: Mapping[Old, Signs], new: Mapping[New, Signs]) -> dict[Old, New]:
    """Each sign pairs what the earlier ones left over. Items that are alike are paired in order."""
    pairs: dict[Old, New] = {}
    for rank in range(max(map(len, old.values()), default=0)):
        taken = set(pairs.values())
        waiting: dict[Hashable, deque[New]] = defaultdict(deque)
        for key, signs in new.items():
            if key not in taken and signs[rank] is not None:
                waiting[signs[rank]].append(key)
        for own, signs in old.items():
            if own not in pairs and (alike := waiting.get(signs[rank])):
                pairs[own] = alike.popleft()
    return pairs
