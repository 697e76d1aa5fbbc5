"""Where a value comes from: the rules as first written, and then each layer that changes it."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from hexwright.findings import CallError, Source
from hexwright.findings.hints import did_you_mean
from hexwright.formats.tree import Entries, Node, entries
from hexwright.model.game import Game
from hexwright.model.rows import Row
from hexwright.model.rules import Patched, PatchEdit, Rules
from hexwright.resolve.layered_rows import row_tree
from hexwright.rules.patch_paths import PatchPath, find_value, paths_overlap, show_node


class UnpatchedValue(NamedTuple):
    """A value, or a part of one, before any layer."""

    at: Source
    part: PatchPath  # the keys from the value to this part of it
    value: str
    cite: str | None


class LayerChange(NamedTuple):
    """What one layer does to a value, or to a part of it."""

    at: Source
    part: PatchPath
    value: str | None  # None if it is removed
    layer: str
    kind: str
    date: datetime.date | None
    cite: tuple[str, ...]


class ValueHistory(NamedTuple):
    path: PatchPath
    scenario: str  # "" unless the value is in a set-up
    unpatched: list[UnpatchedValue]
    changes: list[LayerChange]


class Trail(NamedTuple):
    histories: list[ValueHistory]
    layers_off: list[str]  # those that would change something here


def follow_trail(game: Game, written_path: str) -> Trail:
    """The history of each value at or under a path. Raises CallError if the game has no such value."""
    rules = game.rules
    if rules is None:
        raise CallError("the game has no rules or layers")
    keys = [key.strip() for key in written_path.split("/")]
    path = tuple(key for key in keys if key)

    histories = []
    for scenario, patched in rules.patched.items():
        for changed_path in _list_changed_paths(patched, path):
            histories.append(_make_history(rules, patched, changed_path, scenario))
    # A set-up's rows are kept only where a patch names them.
    if not histories and path and path[0].lower() != "setup":
        tree = _find_unpatched_tree(game, rules, path)
        histories.append(_make_history(rules, Patched(tree, tree, ()), path, ""))
    return Trail(histories, _list_layers_off(rules, path))


def _list_edits(patched: Patched, path: PatchPath) -> list[PatchEdit]:
    return [edit for edit in patched.edits if paths_overlap(edit.path, path)]


def _list_changed_paths(patched: Patched, path: PatchPath) -> list[PatchPath]:
    """The paths at or under `path` whose values a layer has changed, each once."""
    changed_paths = []
    for edit in _list_edits(patched, path):
        changed = edit.path
        # A row that gives way to another is shown with it, under what holds both.
        if edit.patch.replace and (edit.old is None or edit.new is None):
            changed = changed[:-1]
        changed_paths.append(max(changed, path, key=len))
    return list(dict.fromkeys(changed_paths))


def _list_layers_off(rules: Rules, path: PatchPath) -> list[str]:
    names = []
    for name, layer in rules.layers.items():
        if name not in rules.options and any(paths_overlap(patch.path, path) for patch in layer.patches):
            names.append(name)
    return names


def _make_history(rules: Rules, patched: Patched, path: PatchPath, scenario: str) -> ValueHistory:
    edits = _list_edits(patched, path)
    changes = [_describe_edit(rules, edit, path) for edit in edits]
    return ValueHistory(path, scenario, _list_unpatched_values(patched.before, edits, path), changes)


def _list_unpatched_values(
    tree: Entries, edits: Sequence[PatchEdit], path: PatchPath
) -> list[UnpatchedValue]:
    """The value at `path`; or, of a mapping that changes only in part, those parts."""
    part_paths = [path]
    if edits and all(len(edit.path) > len(path) for edit in edits):
        part_paths = list(dict.fromkeys(edit.path for edit in edits))
    values = []
    for part_path in part_paths:
        node = _follow_path(tree, part_path)
        if node is not None:
            cite = _find_cite(tree, part_path)
            values.append(UnpatchedValue(node.source, part_path[len(path) :], show_node(node), cite))
    return values


def _describe_edit(rules: Rules, edit: PatchEdit, path: PatchPath) -> LayerChange:
    """What an edit does to the value at `path`. It may be an edit of a part of it, or of what holds it."""
    layer = rules.layers[edit.layer]
    node = _follow_path(edit.new, path[len(edit.path) :])
    return LayerChange(
        at=edit.patch.at(),
        part=edit.path[len(path) :],
        value=None if node is None else show_node(node),
        layer=edit.layer,
        kind=layer.kind,
        date=layer.date,
        cite=edit.patch.cite or layer.cite,
    )


def _find_unpatched_tree(game: Game, rules: Rules, path: PatchPath) -> Entries:
    """A tree that holds the value at `path`. Raises CallError if there is none."""
    tree = rules.patched[""].before
    # That tree has only the units that a patch names.
    if path[0].lower() == "units":
        rows = [
            (id, row_tree(unit.origin)) for id, unit in game.units.items() if isinstance(unit.origin, Row)
        ]
        tree = entries([("units", entries(rows, tree.source))], tree.source)
    node: Node = tree
    for depth, key in enumerate(path, 1):
        inner = find_value(node, key)
        if inner is None:
            raise _explain_missing_value(node, path[:depth])
        node = inner
    return tree


def _explain_missing_value(parent: Node, path: PatchPath) -> CallError:
    hint = did_you_mean(path[-1], parent) if isinstance(parent, Entries) else None
    if hint is None and len(path) == 1:
        hint = "a path begins with a key of game.yaml, as in tables/Victory or units/ID"
    if hint is None:
        return CallError(f"there is no {'/'.join(path)}")
    return CallError(f"there is no {'/'.join(path)}; {hint}")


def _follow_path(node: Node | None, path: PatchPath) -> Node | None:
    for key in path:
        node = find_value(node, key)
    return node


def _find_cite(tree: Entries, path: PatchPath) -> str | None:
    """The sections that the nearest entry round the value cites."""
    for depth in range(len(path), 0, -1):
        if cite := find_value(_follow_path(tree, path[:depth]), "cite"):
            return show_node(cite).strip("[]")
    return None
