"""Where a value comes from: the base, and then each layer that changes it."""

from collections.abc import Iterator, Sequence

from hexwright.findings import CallError
from hexwright.findings.hints import did_you_mean
from hexwright.formats.tree import Entries, Node, entries
from hexwright.model.game import Game
from hexwright.model.rules import Edit, Patched
from hexwright.resolve.layered_rows import row_tree
from hexwright.rules.patches import child, overlap, shown

Keys = tuple[str, ...]


def trail(game: Game, path: str) -> list[str]:
    if game.rules is None:
        raise CallError("the game has no rules or layers")
    keys = tuple(filter(None, (key.strip() for key in path.split("/"))))
    lines: list[str] = []
    for scenario, patched in game.rules.patched.items():
        edits = [edit for edit in patched.edits if overlap(edit.path, keys)]
        for changed in _values(edits, keys):
            lines.append("/".join(changed) + (f", in {scenario}" if scenario else ""))
            lines += _steps(game, patched, changed)
    if not lines and keys and keys[0].lower() != "setup":
        lines = ["/".join(keys), *_steps(game, _unchanged(game, game.rules.patched[""], keys), keys)]
    off = (name for name in game.rules.layers if name not in game.rules.options)
    idle = [name for name in off if any(overlap(p.path, keys) for p in game.rules.layers[name].patches)]
    lines = lines or ["No layer that is on changes anything here."]
    return lines + [f"May also be changed by these, which are off: {', '.join(idle)}"] * bool(idle)


def _values(edits: Sequence[Edit], keys: Keys) -> list[Keys]:
    """The paths to show. A row that gives way to another is shown with it, under what holds both."""
    paths = []
    for edit in edits:
        swapped = edit.patch.replace and None in (edit.old, edit.new)
        paths.append(max(edit.path[:-1] if swapped else edit.path, keys, key=len))
    return list(dict.fromkeys(paths))


def _steps(game: Game, patched: Patched, keys: Keys) -> Iterator[str]:
    assert game.rules is not None
    edits = [edit for edit in patched.edits if overlap(edit.path, keys)]
    inner = [edit for edit in edits if len(edit.path) > len(keys)]
    # Of a mapping that changes in part, only that part.
    for path in dict.fromkeys(e.path for e in inner) if inner and len(inner) == len(edits) else [keys]:
        if (node := _at(patched.before, path)) is not None:
            value = _value(path[len(keys) :], node)
            yield f"  {node.source}: the base{_cited(patched.before, path)}: {value}"
    for edit in edits:
        layer, below = game.rules.layers[edit.layer], edit.path[len(keys) :]
        about = ", ".join(filter(None, [layer.kind, str(layer.date or ""), *(edit.patch.cite or layer.cite)]))
        node = _at(edit.new, keys[len(edit.path) :])
        change = f"removes {'/'.join(below) or 'it'}" if node is None else _value(below, node)
        yield f"  {edit.patch.at()}: {edit.layer} ({about}): {change}"


def _unchanged(game: Game, patched: Patched, keys: Keys) -> Patched:
    """Raises CallError if there is no such value. Units that no patch names are not in the tree."""
    tree = patched.before
    if keys[0].lower() == "units":
        units = entries(((id, row_tree(unit.row)) for id, unit in game.units.items()), tree.source)
        tree = entries([("units", units)], tree.source)
    for depth, key in enumerate(keys):
        if child(around := _at(tree, keys[:depth]), key) is None:
            hint = did_you_mean(key, around) if isinstance(around, Entries) else None
            if not depth and not hint:
                hint = "a path begins with a key of game.yaml, as in tables/Victory or units/ID"
            raise CallError(f"there is no {'/'.join(keys[: depth + 1])}" + (f"; {hint}" if hint else ""))
    return Patched(tree, tree, ())


def _at(node: Node | None, keys: Keys) -> Node | None:
    for key in keys:
        node = child(node, key)
    return node


def _cited(tree: Entries, keys: Keys) -> str:
    cites = (child(_at(tree, keys[:depth]), "cite") for depth in range(len(keys), 0, -1))
    return next((f" ({shown(cite).strip('[]')})" for cite in cites if cite), "")


def _value(keys: Keys, node: Node) -> str:
    return f"{'/'.join(keys)}: {shown(node)}" if keys else shown(node)
