"""A change, and the pairing of old things with new ones."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from typing import Literal, NamedTuple, TypeVar

Thing = TypeVar("Thing")
Action = Literal["added", "removed", "changed"]
_LONGEST = 100


class Change(NamedTuple):
    """`path` is where the editor shows it. `details` say what about it changed."""

    section: str
    action: Action
    name: str
    path: str | None = None
    details: tuple[str, ...] = ()


def pair(
    old: Sequence[Thing], new: Sequence[Thing], *keys: Callable[[Thing], Hashable]
) -> tuple[list[tuple[Thing, Thing]], list[Thing], list[Thing]]:
    """Pairs in the new order, then what was removed and added. Keys are tried in turn; None never pairs."""
    partner: dict[int, int] = {}
    for key in keys:
        taken = set(partner.values())
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for n, thing in enumerate(old):
            if n not in taken and (value := key(thing)) is not None:
                waiting[value].append(n)
        for n, thing in enumerate(new):
            if waiting and n not in partner and (queue := waiting.get(key(thing))):
                partner[n] = queue.popleft()
    taken = set(partner.values())
    return (
        [(old[partner[n]], new[n]) for n in sorted(partner)],
        [thing for n, thing in enumerate(old) if n not in taken],
        [thing for n, thing in enumerate(new) if n not in partner],
    )


def became(label: str, old: str, new: str) -> str:
    """Of long values, only the stretch that differs."""
    if max(len(old), len(new)) > _LONGEST:
        start = max(0, _shared(old, new) - 20)
        end = max(0, _shared(old[start:][::-1], new[start:][::-1]) - 20)
        old, new = (
            "..." * (start > 0) + text[start : len(text) - end] + "..." * (end > 0) for text in (old, new)
        )
    return f"{label}: {quoted(old)} -> {quoted(new)}"


def list_change(label: str, old: Sequence[str], new: Sequence[str]) -> str:
    """Short lists in full, and of long ones what came and went."""
    gone, come = [item for item in old if item not in new], [item for item in new if item not in old]
    if max(len(old), len(new)) <= 2 or not (gone or come):
        return became(label, ", ".join(old), ", ".join(new))
    parts = (
        f"{verb} {', '.join(map(quoted, items))}"
        for verb, items in (("added", come), ("removed", gone))
        if items
    )
    return f"{label}: {'; '.join(parts)}"


def quoted(text: str) -> str:
    if len(text) > 2 * _LONGEST:
        text = text[: 2 * _LONGEST] + "..."
    return f"'{text}'" if text else "(none)"


def _shared(a: str, b: str) -> int:
    return next((n for n, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))
