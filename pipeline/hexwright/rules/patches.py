"""Applying layers to a tree of sources. The tree is left as it was, and shares what did not change.

A layer is a named list of patches, such as an erratum or an optional rule. A patch adds, replaces or removes
the value at one path.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from hexwright.findings import Fact, Finding
from hexwright.findings.checks import Input, check
from hexwright.findings.hints import did_you_mean
from hexwright.formats.tree import Entries, Items, Node, entries, items, list_items
from hexwright.model.layer_spec import LayerSpec, PatchSpec
from hexwright.model.rules import Patched, PatchEdit
from hexwright.rules.identifiers import fold_identifier
from hexwright.rules.patch_paths import PatchPath, find_value, paths_overlap, respell_key, show_node

# A patch may put in a whole table, and a remark on it should stay one line.
_LONGEST_QUOTE = 200


@check("patch-failed", "error", Input.RULE)
def patch_failed() -> None:
    """A patch does not fit what it is meant to change.

    The value that it replaces or removes is not there, or the one that it adds is there already. The base
    has changed since the patch was written, or one of the two has a slip. None of the patch is applied.

    Example:
        == game.yaml
        layers:
          First errata:
            kind: erratum
            patches:
      -       - {replace: units/rifles/factors, old: 3-5, new: 4-4}
      +       - {replace: units/rifles/factors, old: 3-4, new: 4-4}
    """


@check("patch-conflict", "error", Input.RULE)
def patch_conflict() -> None:
    """Two layers that can be on together change one value in different ways.

    If one is meant to follow the other, give the first one's result as its `old`. If they are
    alternatives, say so with `excludes`.

    Example:
        == game.yaml
        layers:
          Veterans:
            patches: [{replace: units/rifles/factors, old: 3-4, new: 4-4}]
          Recruits:
      +     excludes: Veterans
            patches: [{replace: units/rifles/factors, old: 3-4, new: 2-4}]
    """


def copy_tree(node: Node) -> Node:
    """A tree with new mappings and lists, which may be changed without harm to the old."""
    if isinstance(node, Entries):
        return entries(((key, copy_tree(value)) for key, value in node.items()), node.source)
    if isinstance(node, Items):
        return items(map(copy_tree, node), node.source)
    return node


def apply_patches(
    tree: Entries,
    layers: Mapping[str, LayerSpec],
    options: Iterable[str],
    wanted: Callable[[PatchSpec], bool],
    findings: list[Finding],
) -> Patched:
    """The tree before and after the `wanted` patches of the layers in `options`, and the edits made.

    A patch that does not fit is left out, and a finding about it is added to `findings`.
    """
    after = tree
    edits: list[PatchEdit] = []
    for name in options:
        for patch in filter(wanted, layers[name].patches):
            attempt = _PatchAttempt(name, patch, layers, edits)
            try:
                result = attempt.apply(after, ())
            except _Misfit as misfit:
                findings.append(attempt.explain(misfit))
                continue
            assert isinstance(result, Entries)
            after = result
            edits += attempt.edits
    return Patched(tree, after, tuple(edits))


class _Misfit(Exception):
    """A patch does not fit `node`, the value at `path`. `wording` ends a sentence about that value."""

    def __init__(
        self, path: PatchPath, node: Node | None, wording: str, /, *, hint: str | None = None, **facts: Fact
    ) -> None:
        super().__init__(wording)
        self.path = path
        self.node = node
        self.wording = wording
        self.hint = hint
        self.facts: Mapping[str, Any] = facts


@dataclass
class _PatchAttempt:
    """One patch, which applies wholly or not at all. What it changes is gathered in `edits`.

    `apply` and the `_change` methods give the new value, or None if it is removed, and raise _Misfit. Their
    `node` is the value that is there, and `old` and `new` are what the patch states.
    """

    layer: str
    patch: PatchSpec
    layers: Mapping[str, LayerSpec]
    earlier_edits: list[PatchEdit]
    edits: list[PatchEdit] = field(default_factory=list)

    def apply(self, node: Node | None, path: PatchPath) -> Node | None:
        """`node`, which stands at `path`, with the patch applied somewhere within it. Raises _Misfit."""
        target = self.patch.path
        if len(path) == len(target):
            return self._change(node, path, self.patch.old, self.patch.new)
        if not isinstance(node, Entries):
            raise _Misfit(path, node, "has no keys to go into")
        key = respell_key(node, target[len(path)])
        inner, inner_path = find_value(node, key), (*path, key)
        if inner is None and not self._may_be_absent(inner_path):
            raise _Misfit(inner_path, None, "is not there", hint=did_you_mean(key, node))
        return _rebuild_mapping(node, {**node, key: self.apply(inner, inner_path)})

    def explain(self, misfit: _Misfit) -> Finding:
        """The finding for a misfit: a conflict if another layer has changed the value, or else a failure."""
        path, at = "/".join(misfit.path), self.patch.at()
        if rival := self._find_rival(misfit.path):
            if rival.new is None:
                remark = f"{rival.layer} removes it"
            else:
                remark = f"{rival.layer} makes it '{show_node(rival.new)[:_LONGEST_QUOTE]}'"
            return patch_conflict(
                "{layer} and {other_layer} disagree about {path}",
                at,
                related=[(rival.patch.at(), remark)],
                layer=self.layer,
                other_layer=rival.layer,
                path=path,
            )
        related = [] if misfit.node is None else [(misfit.node.source, "the value is here")]
        return patch_failed(
            "{layer} cannot be applied: {path} " + misfit.wording,
            at,
            hint=misfit.hint,
            related=related,
            layer=self.layer,
            path=path,
            **misfit.facts,
        )

    def _may_be_absent(self, path: PatchPath) -> bool:
        """Whether the patch can do without a value at `path`.

        Only its own target may be missing, and only if the patch adds it or another layer has removed it too.
        """
        if len(path) < len(self.patch.path):
            return False
        return bool(self.patch.add) or self._is_done_already(path, None)

    def _change(self, node: Node | None, path: PatchPath, old: Node | None, new: Node | None) -> Node | None:
        """The changed value: a mapping key by key, a list item by item, and anything else as a whole."""
        stated = [side for side in (old, new) if side is not None]
        if stated and isinstance(node, Entries) and all(isinstance(side, Entries) for side in stated):
            return self._change_keys(node, path, old, new)
        if stated and isinstance(node, Items):
            return self._change_items(node, path, old, new)
        return self._change_whole(node, path, old, new)

    def _change_keys(self, node: Entries, path: PatchPath, old: Node | None, new: Node | None) -> Node:
        """The mapping with the keys that the patch states changed, and the others kept."""
        stated_keys: list[str] = []
        for side in (old, new):
            if isinstance(side, Entries):
                stated_keys += [respell_key(node, key) for key in side]
        changed: dict[str, Node | None] = {}
        for key in dict.fromkeys(stated_keys):
            old_value, new_value = find_value(old, key), find_value(new, key)
            if new_value is not None:
                changed[key] = self._change(find_value(node, key), (*path, key), old_value, new_value)
            elif old_value is not None:
                changed[key] = self._change_whole(find_value(node, key), (*path, key), old_value, None)
        values: dict[str, Node | None] = {**node, **changed}
        return _rebuild_mapping(node, {key: values[key] for key in _order_keys(node, changed)})

    def _change_items(self, node: Items, path: PatchPath, old: Node | None, new: Node | None) -> Node:
        """The list without the old items. The new stand where the last of those did, or else at the end."""
        result = items(node, node.source)
        place = len(result)
        if old is not None:
            for stated in list_items(old):
                place = _find_item(node, result, stated, path)
                del result[place]
        if new is not None:
            result[place:place] = list_items(new)
        self.edits.append(PatchEdit(self.layer, self.patch, path, node, result))
        return result

    def _change_whole(
        self, node: Node | None, path: PatchPath, old: Node | None, new: Node | None
    ) -> Node | None:
        """`new` in place of the whole value, or the value itself if another layer made the same change."""
        if _are_alike(node, new) and self._is_done_already(path, new):
            return node
        if old is not None:
            _require_value(node, old, path)
        elif new is not None and node is not None:
            hint = "to change it, use `replace`"
            raise _Misfit(path, node, "is '{value}' already", hint=hint, value=show_node(node))
        elif new is None and self._find_rival(path, self._list_underlying_layers()):
            # A removal that states no old value would silently undo another layer's change.
            raise _Misfit(path, node, "is removed")
        self.edits.append(PatchEdit(self.layer, self.patch, path, node, new))
        return new

    def _is_done_already(self, path: PatchPath, new: Node | None) -> bool:
        """Whether another layer has set this whole value too, or has removed it too if `new` is None."""
        rival = self._find_rival(path)
        if rival is None or len(rival.path) > len(path):
            return False
        return (rival.new is None) == (new is None)

    def _find_rival(self, path: PatchPath, ignored_layers: Collection[str] = ()) -> PatchEdit | None:
        """The last change that another layer made at, above or below `path`, if any."""
        for edit in reversed(self.earlier_edits):
            if (
                edit.layer != self.layer
                and edit.layer not in ignored_layers
                and paths_overlap(edit.path, path)
            ):
                return edit
        return None

    def _list_underlying_layers(self) -> set[str]:
        """The errata and the layers that this one `needs`. It may remove their changes unstated."""
        needed = {fold_identifier(name) for name in self.layers[self.layer].needs}
        underlying = set()
        for name, layer in self.layers.items():
            if layer.kind == "erratum" or fold_identifier(name) in needed:
                underlying.add(name)
        return underlying


def _are_alike(node: Node | None, other: Node | None) -> bool:
    return fold_identifier(show_node(node)) == fold_identifier(show_node(other))


def _is_as_stated(node: Node | None, stated: Node) -> bool:
    """Whether a value is what a patch takes it to be. A mapping may hold more."""
    if isinstance(stated, Entries):
        return all(_is_as_stated(find_value(node, key), value) for key, value in stated.items())
    return node is not None and _are_alike(node, stated)


def _require_value(node: Node | None, stated: Node, path: PatchPath) -> None:
    if _is_as_stated(node, stated):
        return
    if node is None:
        raise _Misfit(path, None, "is not there")
    raise _Misfit(path, node, "is '{value}', not '{old}'", value=show_node(node), old=show_node(stated))


def _find_item(node: Items, remaining: Items, stated: Node, path: PatchPath) -> int:
    """The place of an item among those that remain of a list. Raises _Misfit."""
    for i, item in enumerate(remaining):
        if _is_as_stated(item, stated):
            return i
    raise _Misfit(path, node, "does not hold '{old}'", old=show_node(stated))


def _order_keys(node: Entries, changed: Mapping[str, Node | None]) -> list[str]:
    """The old keys and the new. New ones go where the first removed one was, so rows keep their order."""
    keys = list(node)
    removed_places = [i for i, key in enumerate(keys) if key in changed and changed[key] is None]
    place = min(removed_places, default=len(keys))
    keys[place:place] = [key for key in changed if key not in node]
    return keys


def _rebuild_mapping(node: Entries, values: Mapping[str, Node | None]) -> Entries:
    """A mapping to stand in for `node`, without the keys whose value is gone."""
    return entries(((key, value) for key, value in values.items() if value is not None), node.source)
