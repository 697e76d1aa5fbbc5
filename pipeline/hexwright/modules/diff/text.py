"""Changes as a list that a maker could publish."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from hexwright.modules.diff.changes import Change

_WIDTH = 110


def change_lines(changes: Sequence[Change]) -> Iterator[str]:
    """A change made to many things is told once, with their names."""
    for n, (section, listed) in enumerate(groupby(changes, lambda change: change.section)):
        yield from [""] * (n > 0) + [section]
        groups: dict[tuple[str, object], list[Change]] = defaultdict(list)
        for change in listed:
            alike = change.details if change.action == "changed" else _place(change)
            groups[change.action, alike].append(change)
        for action in ("added", "removed", "changed"):
            for group in (group for (kind, _), group in groups.items() if kind == action):
                yield from _group_lines(action, group)


def _group_lines(action: str, group: list[Change]) -> Iterator[str]:
    places = {_place(change) for change in group}
    place = places.pop() if len(places) == 1 else ""
    counts: dict[str, int] = defaultdict(int)
    for change in group:
        counts[change.name or "(no name)"] += 1
    names = [name if count == 1 else f"{name} (x{count})" for name, count in counts.items()]
    line = f"  {action.capitalize()}{f' in {place}' if place else ''}:"
    for n, name in enumerate(names):
        if n and len(line) + len(name) > _WIDTH:
            yield line
            line = "   "
        line += f" {name}{',' * (n < len(names) - 1)}"
    yield line
    yield from (f"    - {detail}" for detail in group[0].details)


def _place(change: Change) -> str:
    """Of an editor path, what lies above the thing itself; a saved piece's place as it is."""
    path = change.path or ""
    if not path.endswith("]"):
        return "" if any(detail.startswith("moved: ") for detail in change.details) else path
    above = path[: path.rfind(change.name)] if change.name and f"{change.name} [" in path else path
    steps = above.split(" > ")[:-1]
    return "" if change.section == "Prototypes" else " > ".join(step for step in steps if step[:1] != "[")
