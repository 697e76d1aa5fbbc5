"""Applying layers to a tree of sources. The tree is left as it was, and shares what did not change."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field

from hexwright.findings import Finding
from hexwright.findings.checks import Input, check
from hexwright.findings.hints import did_you_mean
from hexwright.formats.tree import Entries, Items, Node, entries, items
from hexwright.model.layer_spec import LayerSpec, PatchSpec
from hexwright.model.rules import Edit, Patched
from hexwright.rules.values import fold

Path = tuple[str, ...]


@check("patch-failed", "error", Input.RULE)
def patch_failed() -> None:
    """A patch does not fit what it is meant to change.

    The value that it replaces or removes is not there, or the one that it adds is there already. The base
    has changed since the patch was written, or one of the two has a slip. None of the patch is applied.
    """


@check("patch-conflict", "error", Input.RULE)
def patch_conflict() -> None:
    """Two layers that can be on together change one value in different ways.

    If one is meant to follow the other, give the first one's result as its `old`. If they are
    alternatives, say so with `excludes`.
    """


def shown(node: Node | None) -> str:
    if isinstance(node, Entries):
        return "{" + ", ".join(f"{key}: {shown(value)}" for key, value in node.items()) + "}"
    if isinstance(node, Items):
        return f"[{', '.join(map(shown, node))}]"
    return "nothing" if node is None else " ".join(node.split())


def child(node: Node | None, key: str) -> Node | None:
    """A key with nothing after it counts as absent."""
    found = node.get(_key(node, key)) if isinstance(node, Entries) else None
    return None if found == "" else found


def overlap(a: Path, b: Path) -> bool:
    return all(fold(x) == fold(y) for x, y in zip(a, b, strict=False))


def copied(node: Node) -> Node:
    if isinstance(node, Entries):
        return entries(((key, copied(value)) for key, value in node.items()), node.source)
    return items(map(copied, node), node.source) if isinstance(node, Items) else node


def patched(
    tree: Entries,
    layers: Mapping[str, LayerSpec],
    options: Iterable[str],
    wanted: Callable[[PatchSpec], bool],
    findings: list[Finding],
) -> Patched:
    after, edits = tree, list[Edit]()
    for name in options:
        for patch in filter(wanted, layers[name].patches):
            attempt = _Attempt(name, patch, layers, edits)
            try:
                result = attempt.descend(after, ())
            except _Misfit as misfit:
                findings.append(attempt.finding(misfit))
                continue
            assert isinstance(result, Entries)
            after = result
            edits += attempt.edits
    return Patched(tree, after, tuple(edits))


def _key(node: Entries, key: str) -> str:
    return key if key in node else next((k for k in node if fold(k) == fold(key)), key)


def _holds(node: Node | None, stated: Node) -> bool:
    """Whether a value is as stated. A mapping may hold more."""
    if isinstance(stated, Entries):
        return all(_holds(child(node, key), value) for key, value in stated.items())
    return node is not None and fold(shown(node)) == fold(shown(stated))


@dataclass
class _Misfit(Exception):
    path: Path
    problem: str
    found: Node | None = None
    hint: str | None = None


@dataclass
class _Attempt:
    """One patch, which applies wholly or not at all."""

    layer: str
    patch: PatchSpec
    layers: Mapping[str, LayerSpec]
    earlier: list[Edit]
    edits: list[Edit] = field(default_factory=list)

    def descend(self, node: Node | None, path: Path) -> Node | None:
        target = self.patch.path
        if len(path) == len(target):
            return self._change(node, path, self.patch.old, self.patch.new)
        if not isinstance(node, Entries):
            raise _Misfit(path, "has no keys to go into", node)
        key = _key(node, target[len(path)])
        inner, here = child(node, key), (*path, key)
        last = len(here) == len(target)
        if inner is None and not (last and (self.patch.add or self._agreed(here, None))):
            raise _Misfit(here, "is not there", hint=did_you_mean(key, node))
        changed: dict[str, Node | None] = {**node, key: self.descend(inner, here)}
        return entries(((k, v) for k, v in changed.items() if v is not None), node.source)

    def _change(self, node: Node | None, path: Path, old: Node | None, new: Node | None) -> Node | None:
        if isinstance(node, Entries) and (old, new) != (None, None):
            both = [side for side in (old, new) if side is not None]
            if all(isinstance(side, Entries) for side in both):
                return self._keys(node, path, old, new)
        if isinstance(node, Items) and (old is not None or new is not None):
            return self._items(node, path, old, new)
        return self._whole(node, path, old, new)

    def _keys(self, node: Entries, path: Path, old: Node | None, new: Node | None) -> Node:
        stated = [_key(node, k) for side in (old, new) if isinstance(side, Entries) for k in side]
        results: dict[str, Node | None] = {}
        for key in dict.fromkeys(stated):
            was, now = child(old, key), child(new, key)
            if was is not None or now is not None:
                change = self._whole if now is None else self._change
                results[key] = change(child(node, key), (*path, key), was, now)
        # New keys take the place of the first that goes, so that a table's rows keep their order.
        order = list(node)
        place = next((i for i, key in enumerate(order) if results.get(key, "") is None), len(order))
        order[place:place] = [key for key in results if key not in node]
        merged: dict[str, Node | None] = {**node, **results}
        return entries(((k, v) for k in order if (v := merged[k]) is not None), node.source)

    def _items(self, node: Items, path: Path, old: Node | None, new: Node | None) -> Node:
        gone, come = ([] if s is None else list(s) if isinstance(s, Items) else [s] for s in (old, new))
        kept, place = list(node), len(node)
        for stated in gone:
            found = next((i for i, item in enumerate(kept) if _holds(item, stated)), None)
            if found is None:
                raise _Misfit(path, f"does not hold '{shown(stated)}'", node)
            place = found
            del kept[found]
        result = items([*kept[:place], *come, *kept[place:]], node.source)
        self.edits.append(Edit(self.layer, self.patch, path, node, result))
        return result

    def _whole(self, node: Node | None, path: Path, old: Node | None, new: Node | None) -> Node | None:
        if fold(shown(node)) == fold(shown(new)) and self._agreed(path, new):
            return node
        if old is not None and not _holds(node, old):
            problem = "is not there" if node is None else f"is '{shown(node)}', not '{shown(old)}'"
            raise _Misfit(path, problem, node)
        if old is None and new is not None and node is not None:
            raise _Misfit(path, f"is '{shown(node)}' already", node, "to change it, use `replace`")
        if old is None and new is None and self._rival(path, self._foundations()):
            raise _Misfit(path, "is removed", node)
        self.edits.append(Edit(self.layer, self.patch, path, node, new))
        return new

    def _agreed(self, path: Path, new: Node | None) -> bool:
        """Whether another layer has made the same change."""
        rival = self._rival(path)
        if rival is None or len(rival.path) > len(path):
            return False
        return (rival.new is None) == (new is None)

    def _rival(self, path: Path, ignored: Collection[str] = ()) -> Edit | None:
        """The last change that another layer made here."""
        others = (e for e in reversed(self.earlier) if e.layer != self.layer and e.layer not in ignored)
        return next((e for e in others if overlap(e.path, path)), None)

    def _foundations(self) -> set[str]:
        """The layers whose changes this one may sweep away without stating them."""
        needs = {fold(name) for name in self.layers[self.layer].needs}
        return {name for name, layer in self.layers.items() if layer.kind == "erratum" or fold(name) in needs}

    def finding(self, misfit: _Misfit) -> Finding:
        path, at = "/".join(misfit.path), self.patch.at()
        if rival := self._rival(misfit.path):
            made = "removes it" if rival.new is None else f"makes it '{shown(rival.new)[:200]}'"
            return patch_conflict(
                f"{self.layer} and {rival.layer} disagree about {path}",
                at,
                related=[(rival.patch.at(), f"{rival.layer} {made}")],
            )
        related = [] if misfit.found is None else [(misfit.found.source, "the value is here")]
        message = f"{self.layer} cannot be applied: {path} {misfit.problem}"
        return patch_failed(message, at, hint=misfit.hint, related=related)
