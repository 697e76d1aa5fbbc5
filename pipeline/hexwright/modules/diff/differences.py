"""One difference between two modules or saves, and the words for a value that changed."""

from collections.abc import Sequence
from os.path import commonprefix
from typing import Literal, NamedTuple

DifferenceKind = Literal["added", "removed", "changed"]
# A value longer than about a line is cut to the stretch that differs, with some characters on each side.
_LONGEST_WHOLE = 100
_CONTEXT = 20
# Even the stretch that differs is cut after about two lines.
_LONGEST_QUOTED = 200
# A list this short is easier to read whole than as what came and went.
_LONGEST_WHOLE_LIST = 2


class Difference(NamedTuple):
    """A thing that was added, removed or changed. The fields are the keys of `diff --format json`."""

    section: str
    action: DifferenceKind
    name: str
    path: str | None = None  # where the editor shows it, or where a saved piece stands
    details: tuple[str, ...] = ()  # what about it changed


def describe_change(label: str, old: str, new: str) -> str:
    """Such as: name: 'Fort' -> 'Keep'."""
    if max(len(old), len(new)) > _LONGEST_WHOLE:
        head = _count_skippable(old, new)
        tail = _count_skippable(old[head:][::-1], new[head:][::-1])
        old, new = _cut_ends(old, head, tail), _cut_ends(new, head, tail)
    return f"{label}: {quote(old)} -> {quote(new)}"


def describe_list_change(label: str, old: Sequence[str], new: Sequence[str]) -> str:
    """Such as: sides: added 'Green'; removed 'Red'. Short lists, and reordered ones, are given whole."""
    added = [quote(item) for item in new if item not in old]
    removed = [quote(item) for item in old if item not in new]
    if max(len(old), len(new)) <= _LONGEST_WHOLE_LIST or not (added or removed):
        return describe_change(label, ", ".join(old), ", ".join(new))
    clauses = []
    if added:
        clauses.append(f"added {', '.join(added)}")
    if removed:
        clauses.append(f"removed {', '.join(removed)}")
    kept = [item for item in new if item in old]
    if list(dict.fromkeys(kept)) != [item for item in dict.fromkeys(old) if item in new]:
        clauses.append(f"now in the order {quote(', '.join(new))}")
    return f"{label}: {'; '.join(clauses)}"


def quote(text: str) -> str:
    """A value for a message: in quotation marks and cut if long, or "(none)" if empty."""
    if not text:
        return "(none)"
    if len(text) > _LONGEST_QUOTED:
        return f"'{text[:_LONGEST_QUOTED]}...'"
    return f"'{text}'"


def count_shared_start(first: str, second: str) -> int:
    """The number of characters with which both texts begin."""
    return len(commonprefix([first, second]))  # noqa: RUF071


def _count_skippable(old: str, new: str) -> int:
    """How much of the start that both texts share can be left out, keeping a little for context."""
    return max(0, count_shared_start(old, new) - _CONTEXT)


def _cut_ends(text: str, head: int, tail: int) -> str:
    """The text with dots in place of its first `head` and last `tail` characters."""
    kept = text[head : len(text) - tail]
    if head:
        kept = f"...{kept}"
    if tail:
        kept = f"{kept}..."
    return kept
