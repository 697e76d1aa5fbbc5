"""Validation that reports every mistake, leaves it out, and goes on with the rest."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from hexwright.findings import Finding, Source
from hexwright.findings.checks import Input, check
from hexwright.findings.diagnostics import KeyPath
from hexwright.findings.hints import did_you_mean, nearest, offer_respelling
from hexwright.findings.wording import mask_unprintable
from hexwright.formats.tree import Entries, Items, Node, Text, find_child, text
from hexwright.model.base import Spec

AnySpec = TypeVar("AnySpec", bound=Spec)


@check("invalid-value", "error", Input.FILE, waivable=False)
def invalid_value() -> None:
    """A value is not of the kind that its key or column takes.

    The message says what was found and what is wanted there.

    Example:
        == game.yaml
      - stacking: two
      + stacking: 2
    """


@check("missing-value", "error", Input.FILE, waivable=False)
def missing_value() -> None:
    """A key, a column or a cell that is needed is absent.

    Hexwright does not guess what was left out.

    Example:
        == setup.csv
        unit,hex
        guards,0202
      - ,0203
      + rifles,0203
    """


@check("unknown-key", "error", Input.FILE, waivable=False)
def unknown_key() -> None:
    """A YAML file has a key that means nothing where it stands.

    It is usually misspelt or wrongly indented. Ignoring it would silently lose what it was meant to say.

    Example:
        == game.yaml
      - stackng: 2
      + stacking: 2
    """


# The types of Pydantic's errors for a value of the wrong kind, such as `int_parsing`.
_WRONG_KIND = re.compile(r"(?P<kind>[a-z]+)(?:_\w+)?_(?:type|parsing|number|float)")
_KIND_NAMES = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "bool": "true or false",
    "string": "text",
    "tuple": "a list, such as [a, b]",
    "dict": "a mapping of the form `key: value`",
    "model": "a mapping of the form `key: value`",
}
# The last step of Pydantic's path, where a mapping's key is wrong and not its value.
_ABOUT_THE_KEY = "[key]"
_LONGEST_VALUE_SHOWN = 60
# The key that is meant by each word that makers of maps without hexes write in its place.
_USUAL_WORDS = {
    "areas": "spaces", "points": "spaces", "provinces": "spaces", "zones": "spaces",
    "borders": "hexsides", "edges": "hexsides",
    "connections": "links", "routes": "links",
    "spaces": "hexes",
}  # fmt: skip


class _WrittenPlace(NamedTuple):
    """A node of the tree, with the keys that lead to it."""

    path: KeyPath
    node: Node


def validate(
    model: type[AnySpec], tree: Entries, findings: list[Finding], dropped: set[KeyPath]
) -> AnySpec | None:
    """The model made from what is sound in `tree`, or None if that is not enough.

    Each mistake is added to `findings`, cut out of `tree`, and noted in `dropped`.
    """
    while True:
        try:
            return model.model_validate(tree)
        except ValidationError as failure:
            errors = _join_choices(tree, failure.errors(include_url=False))
        if _respell_keys(tree, errors, findings) or _respell_values(tree, errors, findings):
            continue
        paths = set()
        for error in errors:
            place = _find_place(tree, error["loc"])
            paths.add(place.path)
            if not _follows_from_a_cut(error, place, dropped):
                findings.append(_describe_error(tree, place, error))
        # The mistake is in the tree as a whole, so there is no part to cut out.
        if () in paths:
            return None
        dropped |= paths
        # Later items first, so that the earlier keep their places.
        for path in sorted(paths, key=_make_sortable, reverse=True):
            _cut_out(tree, path)


def describe_invalid(error: ErrorDetails, key: str, at: Source) -> Finding:
    """Pydantic's complaint about one value, in a maker's words."""
    value = error["input"]
    reason = _reword(error)
    hint = fix = None
    if error["type"] == "string_type":
        hint = "put quotes round text that holds { or [ or ': '"
    elif error["type"] == "literal_error" and (meant := _find_meant_choice(error)):
        hint, fix = f"did you mean '{meant}'?", offer_respelling(at, meant)
    if not isinstance(value, str):
        return invalid_value("{name} {reason}", at, hint=hint, name=key, reason=reason)
    return invalid_value(
        "{name} '{value}' {reason}", at, hint=hint, fix=fix, name=key, value=_shorten(value), reason=reason
    )


def _reword(error: ErrorDetails) -> str:
    """What is wrong with a value, as the end of a sentence about it: "should be a number"."""
    if error["type"] == "value_error":
        return error["msg"].removeprefix("Value error, ")
    if error["type"] == "string_pattern_mismatch":
        return "holds characters that are not allowed here, or too many"
    wrong_kind = _WRONG_KIND.fullmatch(error["type"])
    if wrong_kind and wrong_kind["kind"] in _KIND_NAMES:
        return f"should be {_KIND_NAMES[wrong_kind['kind']]}"
    # Pydantic's own sentence, such as "Input should be less than 3", without its subject.
    return re.sub(r"^\w+ (?=should)| after validation", "", error["msg"])


def _shorten(value: str) -> str:
    """The start of a value, fit to print."""
    shown = mask_unprintable(value[:_LONGEST_VALUE_SHOWN])
    if len(value) > _LONGEST_VALUE_SHOWN:
        shown += "…"
    return shown


def _find_place(tree: Entries, steps: Sequence[str | int]) -> _WrittenPlace:
    """The deepest node that is written on Pydantic's path."""
    path = []
    node: Node = tree
    for step in steps:
        child = find_child(node, step)
        if child is not None:
            path.append(step)
            node = child
        elif isinstance(node, Entries) and isinstance(step, str):
            break
        # Any other step is one that a shorthand leaves unwritten, such as the `file` of `units: units.csv`.
    return _WrittenPlace(tuple(path), node)


def _find_parent(tree: Entries, path: KeyPath) -> Node:
    return _find_place(tree, path[:-1]).node


def _join_choices(tree: Entries, errors: list[ErrorDetails]) -> list[ErrorDetails]:
    """The errors, with one for each value. Pydantic gives one for each kind that it might have been."""
    joined: dict[object, ErrorDetails] = {}
    for error in errors:
        place = _find_place(tree, error["loc"])
        is_of_value = isinstance(place.node, Text) and error["type"] not in ("missing", "extra_forbidden")
        is_of_value = is_of_value and error["loc"][-1:] != (_ABOUT_THE_KEY,)
        first = joined.setdefault(place.path if is_of_value else id(error), error)
        if first is not error and first["type"] == error["type"] == "literal_error":
            *others, last = [*_list_choices(first), *_list_choices(error)]
            first["msg"] = f"Input should be {', '.join(map(repr, others))} or {last!r}"
    return list(joined.values())


def _list_choices(error: ErrorDetails) -> list[str]:
    return re.findall("'(.+?)'", error["msg"])


def _find_meant_choice(error: ErrorDetails) -> str | None:
    return nearest(str(error["input"]), _list_choices(error))


def _respell_values(tree: Entries, errors: list[ErrorDetails], findings: list[Finding]) -> bool:
    """Put right each misspelt choice, so that what holds it need not be left out. True if there was one."""
    any_respelt = False
    for error in errors:
        place = _find_place(tree, error["loc"])
        parent = _find_parent(tree, place.path)
        if error["type"] != "literal_error" or error["loc"][-1:] == (_ABOUT_THE_KEY,):
            continue
        meant = _find_meant_choice(error)
        if meant and isinstance(parent, Entries) and isinstance(place.node, Text) and meant != place.node:
            findings.append(_describe_error(tree, place, error))
            parent[str(place.path[-1])] = text(meant, place.node.source)
            any_respelt = True
    return any_respelt


def _respell_keys(tree: Entries, errors: list[ErrorDetails], findings: list[Finding]) -> bool:
    """Put right each misspelt key, so that nothing else seems wrong by it. True if there was one."""
    any_respelt = False
    for error in errors:
        if error["type"] == "extra_forbidden" and _respell_key(tree, error["loc"], findings):
            any_respelt = True
    return any_respelt


def _respell_key(tree: Entries, steps: KeyPath, findings: list[Finding]) -> bool:
    """Rename an unknown key in `tree` to the absent one that it is like, and report it. False if none is."""
    key = str(steps[-1])
    path = _find_place(tree, steps).path
    parent = _find_parent(tree, path)
    if not isinstance(parent, Entries) or path[-1:] != (key,):
        return False
    absent = [known for known in parent.expected if known not in parent]
    meant = nearest(key, absent)
    if meant is None and _USUAL_WORDS.get(key.lower()) in absent:
        meant = _USUAL_WORDS[key.lower()]
    if meant is None:
        return False
    # Letter case is no mistake.
    if meant != key.lower():
        at = parent.at_key(key)
        hint = f"did you mean '{meant}'?"
        findings.append(
            unknown_key("unknown key '{name}'", at, hint=hint, fix=offer_respelling(at, meant), name=key)
        )
    parent[meant] = parent.pop(key)
    return True


def _follows_from_a_cut(error: ErrorDetails, place: _WrittenPlace, dropped: Collection[KeyPath]) -> bool:
    """Whether a thing is wrong only because a part of it has been reported and cut out."""
    if not place.path:
        return error["loc"] in dropped
    return not isinstance(place.node, Text) and place.node.damaged


def _describe_error(tree: Entries, place: _WrittenPlace, error: ErrorDetails) -> Finding:
    keys = [str(step) for step in place.path if isinstance(step, str)]
    key = keys[-1] if keys else "the file"
    if error["type"] == "missing":
        return _describe_missing(key, place, error["loc"])
    if error["type"] == "extra_forbidden":
        return _describe_unknown_key(tree, key, place)
    if error["loc"][-1:] == (_ABOUT_THE_KEY,):
        return describe_invalid(error, "the name", _locate_key(tree, place))
    return describe_invalid(error, key, place.node.source)


def _describe_missing(key: str, place: _WrittenPlace, steps: KeyPath) -> Finding:
    at, lacking = place.node.source, steps[-1]
    if place.path == steps:
        return missing_value("{name} needs a value", at, name=key)
    if isinstance(lacking, int):
        return missing_value("{name} needs another value", at, name=key)
    return missing_value("{name} needs `{lacking}`", at, name=key, lacking=lacking)


def _describe_unknown_key(tree: Entries, key: str, place: _WrittenPlace) -> Finding:
    """The finding for a key that is like no absent one. It has no fix, which could only repeat a key."""
    parent = _find_parent(tree, place.path)
    hint = None
    if place.node == "":
        hint = "put quotes round text that holds a comma inside { }"
    elif isinstance(parent, Entries):
        hint = did_you_mean(key, parent.expected)
    return unknown_key("unknown key '{name}'", _locate_key(tree, place), hint=hint, name=key)


def _locate_key(tree: Entries, place: _WrittenPlace) -> Source:
    return tree.at_key(*place.path) if place.path else tree.source


def _make_sortable(path: KeyPath) -> list[tuple[bool, str | int]]:
    """A path in which a key is never compared with a number."""
    return [(isinstance(step, int), step) for step in path]


def _cut_out(tree: Entries, path: KeyPath) -> None:
    """Remove a node, and mark all that held it as damaged."""
    for length in range(len(path)):
        holder = _find_place(tree, path[:length]).node
        if not isinstance(holder, Text):
            holder.damaged = True
    parent, last_step = _find_parent(tree, path), path[-1]
    if isinstance(parent, Entries):
        del parent[str(last_step)]
    elif isinstance(parent, Items):
        del parent[int(last_step)]
