"""Telling which of two lists' items are the same thing, where no id can be relied on."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, TypeVar

from hexwright.modules.diff.changes import pair

Old = TypeVar("Old")
New = TypeVar("New")
# The ways to know an item, surest first. None is like nothing.
Signs = Sequence[Hashable]


def paired(old: Mapping[Old, Signs], new: Mapping[New, Signs]) -> dict[Old, New]:
    """Each sign pairs what the earlier ones left over. Items that are alike are paired in order."""
    ranks = range(max(map(len, old.values()), default=0))
    keys = (lambda item, rank=rank: item[1][rank] for rank in ranks)
    before: list[tuple[Any, Signs]] = list(old.items())
    after: list[tuple[Any, Signs]] = list(new.items())
    pairs, _, _ = pair(before, after, *keys)
    return {was: now for (was, _), (now, _) in pairs}
