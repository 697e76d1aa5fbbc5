"""Validation that reports every mistake, leaves it out, and goes on with the rest."""

import re
from collections.abc import Sequence
from typing import TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from hexwright.findings import Finding, Source
from hexwright.findings.checks import Input, check
from hexwright.findings.hints import did_you_mean, nearest
from hexwright.formats.tree import Entries, Items, Node
from hexwright.model.base import Spec

AnySpec = TypeVar("AnySpec", bound=Spec)
Path = tuple[str | int, ...]


@check("invalid-value", "error", Input.FILE, waivable=False)
def invalid_value() -> None:
    """A value is not of the kind that its key or column takes.

    The message says what was found and what is wanted there.
    """


@check("missing-value", "error", Input.FILE, waivable=False)
def missing_value() -> None:
    """A key, a column or a cell that is needed is absent.

    Hexwright does not guess what was left out.
    """


@check("unknown-key", "error", Input.FILE, waivable=False)
def unknown_key() -> None:
    """A YAML file has a key that means nothing where it stands.

    It is usually misspelt or wrongly indented. Ignoring it would silently lose what it was meant to say.
    """


_WANTED = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "bool": "true or false",
    "string": "text",
    "tuple": "a list, such as [a, b]",
    "dict": "a mapping of the form `key: value`",
    "model": "a mapping of the form `key: value`",
}


def invalid(error: ErrorDetails, key: str, at: Source) -> Finding:
    """Pydantic's complaint about one value, in a maker's words."""
    kind, value = error["type"], error["input"]
    hint = None
    if kind == "value_error":
        wanted = error["msg"].removeprefix("Value error, ")
    elif kind.endswith(("_type", "_parsing", "_number", "_float")) and kind.split("_")[0] in _WANTED:
        wanted = f"should be {_WANTED[kind.split('_')[0]]}"
        hint = "put quotes round text that holds { or [ or ': '" if kind == "string_type" else None
    elif kind == "string_pattern_mismatch":
        wanted = "holds characters that are not allowed here, or too many"
    else:
        wanted = re.sub(r"^\w+ (?=should)| after validation", "", error["msg"])
        if kind == "literal_error" and (close := nearest(str(value), re.findall("'(.+?)'", wanted))):
            hint = f"did you mean '{close}'?"
    shown = ""
    if isinstance(value, str):
        start = "".join(letter if letter.isprintable() else "?" for letter in value[:60])
        shown = f" '{start}{'…' if len(value) > 60 else ''}'"
    return invalid_value(f"{key}{shown} {wanted}", at, hint=hint)


def validate(
    model: type[AnySpec], tree: Entries, findings: list[Finding], dropped: set[Path]
) -> AnySpec | None:
    """Mistakes are cut out of `tree` and noted in `dropped`. None if what is left is not enough."""
    while True:
        try:
            return model.model_validate(tree)
        except ValidationError as failure:
            errors = failure.errors(include_url=False)
        if any([_respell(tree, error, findings) for error in errors]):  # noqa: C419
            continue
        found = [(_walk(tree, error["loc"]), error) for error in errors]
        # What is incomplete only because something was cut from it has been reported already.
        for (path, node), error in found:
            cut = getattr(node, "damaged", False) if path else error["loc"] in dropped
            if not cut:
                findings.append(_finding(tree, path, node, error))
        paths = {path for (path, _), _ in found}
        if () in paths:
            return None
        dropped |= paths
        # Later items first, so that the earlier keep their places.
        for path in sorted(paths, key=lambda p: [(isinstance(s, int), s) for s in p], reverse=True):
            for length in range(len(path)):
                parent = _walk(tree, path[:length])[1]
                if isinstance(parent, Entries | Items):
                    parent.damaged = True
            if isinstance(parent, Entries):
                del parent[str(path[-1])]
            elif isinstance(parent, Items):
                del parent[int(path[-1])]


def _walk(tree: Entries, loc: Sequence[str | int]) -> tuple[Path, Node]:
    """The deepest written node on Pydantic's path, which also has steps for shorthand."""
    path: list[str | int] = []
    node: Node = tree
    for step in loc:
        if isinstance(node, Entries) and isinstance(step, str):
            if step not in node:
                break
            node = node[step]
        elif isinstance(node, Items) and isinstance(step, int) and step < len(node):
            node = node[step]
        else:
            continue
        path.append(step)
    return tuple(path), node


def _respell(tree: Entries, error: ErrorDetails, findings: list[Finding]) -> bool:
    """Report a misspelt key and carry on as if it were right, so that nothing else seems wrong by it."""
    if error["type"] != "extra_forbidden":
        return False
    path, node = _walk(tree, error["loc"])
    parent, key = _walk(tree, path[:-1])[1], str(error["loc"][-1])
    if not isinstance(parent, Entries) or path[-1:] != (key,):
        return False
    meant = nearest(key, (k for k in parent.expected if k not in parent))
    if meant:
        if meant != key.lower():
            findings.append(unknown_key(f"unknown key '{key}'", node.source, hint=f"did you mean '{meant}'?"))
        parent[meant] = parent.pop(key)
    return meant is not None


def _finding(tree: Entries, path: Path, node: Node, error: ErrorDetails) -> Finding:
    key = next((str(step) for step in reversed(path) if isinstance(step, str)), "the file")
    if error["type"] == "missing":
        lacking = error["loc"][-1]
        what = f"`{lacking}`" if isinstance(lacking, str) else "another value"
        if path == error["loc"]:
            what = "a value"
        return missing_value(f"{key} needs {what}", node.source)
    if error["type"] == "extra_forbidden":
        parent = _walk(tree, path[:-1])[1]
        hint = did_you_mean(key, parent.expected) if isinstance(parent, Entries) else None
        if node == "":
            hint = "put quotes round text that holds a comma inside { }"
        return unknown_key(f"unknown key '{key}'", node.source, hint=hint)
    if error["loc"][-1:] == ("[key]",):
        key = "the name"
    return invalid(error, key, node.source)
