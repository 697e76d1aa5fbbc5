"""Differences as a list that a maker could publish, and as JSON."""

import json
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import get_args

from hexwright.modules.diff.differences import Difference, DifferenceKind

# A list of names is wrapped at about this many characters.
_WIDTH = 110


def format_json(differences: Sequence[Difference]) -> str:
    changes = [difference._asdict() for difference in differences]
    return json.dumps({"format": 1, "changes": changes}, indent=2)


def format_lines(differences: Sequence[Difference]) -> list[str]:
    """The change list. A change that was made to many things is told once, with their names."""
    lines: list[str] = []
    for section, in_section in groupby(differences, lambda difference: difference.section):
        if lines:
            lines.append("")
        lines.append(section)
        for group in _group_alike(in_section):
            lines += _format_group(group)
    return lines or ["No differences."]


def _group_alike(differences: Iterable[Difference]) -> Iterator[list[Difference]]:
    """What was added in one place, what was removed from one place, and what was changed in one way."""
    groups: dict[DifferenceKind, dict[Hashable, list[Difference]]] = {
        action: defaultdict(list) for action in get_args(DifferenceKind)
    }
    for difference in differences:
        in_common = difference.details if difference.action == "changed" else _describe_place(difference)
        groups[difference.action][in_common].append(difference)
    for of_action in groups.values():
        yield from of_action.values()


def _format_group(group: list[Difference]) -> list[str]:
    """The lines for differences that are alike: a heading with their names, then what changed."""
    first, *others = group
    heading = first.action.capitalize()
    place = _describe_place(first)
    if place and all(_describe_place(other) == place for other in others):
        heading += f" in {place}"
    counts = Counter(difference.name or "(no name)" for difference in group)
    names = [name if count == 1 else f"{name} (x{count})" for name, count in counts.items()]
    details = [f"    - {detail}" for detail in first.details]
    return [*_wrap_names(f"  {heading}:", names), *details]


def _wrap_names(heading: str, names: list[str]) -> Iterator[str]:
    """The heading and the names, in lines that break only between names."""
    first, *others = names
    line = f"{heading} {first}"
    for name in others:
        line += ","
        if len(line) + len(name) > _WIDTH:
            yield line
            line = "   "
        line += f" {name}"
    yield line


def _describe_place(difference: Difference) -> str:
    """Where the thing is: a saved piece's place, or the named steps of the editor's path that lead to it."""
    path = difference.path or ""
    is_editor_path = path.endswith("]")
    if not is_editor_path:
        place_is_told = any(detail.startswith("moved: ") for detail in difference.details)
        return "" if place_is_told else path
    if difference.section == "Prototypes":
        # They are all in one place.
        return ""
    if difference.name and f"{difference.name} [" in path:
        # The name itself may hold the sign that parts the steps.
        path = path[: path.rfind(difference.name)]
    *above, _itself = path.split(" > ")
    return " > ".join(step for step in above if not step.startswith("["))
