"""The few steps that turn one tree of YAML into another."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from hexwright.findings.diagnostics import KeyPath
from hexwright.formats.yaml_writer import Plain, write_inline


class YamlStep(NamedTuple):
    """`path` holds after the steps before it. To rename is to give the last key of the path a new text."""

    action: Literal["replace", "add", "remove", "rename"]
    path: KeyPath
    value: Plain = ""


def list_steps(old: Plain, new: Plain, path: KeyPath = ()) -> Iterator[YamlStep]:
    """The steps, of which none leaves a list or a mapping empty on the way."""
    if old == new:
        return
    if isinstance(old, str) or isinstance(new, str) or not old or not new:
        yield YamlStep("replace", path, new)
    elif isinstance(old, Mapping) and isinstance(new, Mapping):
        yield from _compare_mappings(old, new, path)
    elif isinstance(old, Sequence) and isinstance(new, Sequence):
        yield from _compare_lists(old, new, path)
    else:
        yield YamlStep("replace", path, new)


def _compare_mappings(
    old: Mapping[str, Plain], new: Mapping[str, Plain], path: KeyPath
) -> Iterator[YamlStep]:
    gone = [key for key in old if key not in new]
    for key, value in new.items():
        if key in old:
            yield from list_steps(old[key], value, (*path, key))
            continue
        former = next((other for other in gone if old[other] == value), None)
        if former is None:
            yield YamlStep("add", (*path, key), value)
        else:
            gone.remove(former)
            yield YamlStep("rename", (*path, former), key)
    for key in gone:
        yield YamlStep("remove", (*path, key))


def _compare_lists(old: Sequence[Plain], new: Sequence[Plain], path: KeyPath) -> Iterator[YamlStep]:
    matcher = SequenceMatcher(a=list(map(write_inline, old)), b=list(map(write_inline, new)), autojunk=False)
    # From the end, so that the earlier items keep their places.
    for _, old_start, old_end, new_start, new_end in reversed(matcher.get_opcodes()):
        paired = min(old_end - old_start, new_end - new_start)
        for offset in range(paired):
            place = old_start + offset
            yield from list_steps(old[place], new[new_start + offset], (*path, place))
        for offset in range(paired, new_end - new_start):
            yield YamlStep("add", (*path, old_start + offset), new[new_start + offset])
        for place in reversed(range(old_start + paired, old_end)):
            yield YamlStep("remove", (*path, place))
