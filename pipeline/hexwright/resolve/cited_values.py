"""The values of game.yaml that stand under a `cite`."""

from collections.abc import Iterator
from typing import NamedTuple

from hexwright.findings import Source
from hexwright.formats.tree import Entries, Items, Node, Text, list_items
from hexwright.formats.words import fold
from hexwright.model.game import Game
from hexwright.model.game_spec import RULE_KEYS
from hexwright.model.layer_spec import PatchSpec
from hexwright.resolve.origins import get_game_spec

_GROUND_KEYS = ("terrain", "features", "tracks", "stacking")
# An example is held to the rules by being run.
_CITING_KEYS = (*_GROUND_KEYS, *(key for key in RULE_KEYS if key != "examples"))
# What stands under these is prose, or names, or how a thing is drawn.
_KEYS_OF_NO_FIGURE = {
    "cite", "text", "by", "remainder", "results", "scenarios", "nations", "units", "dice",
    "printed", "color", "style",
}  # fmt: skip


class CitedValue(NamedTuple):
    """A text of the sources, and the sections that it is said to come from."""

    path: tuple[str, ...]  # the keys that lead to it
    text: Text
    cites: tuple[str, ...]  # of the nearest entry round it that has any
    entry: Entries | None  # the mapping that holds its key, or that holds the rows which it is among
    place: int = 0  # in its list
    has_erratum: bool = False  # whether an erratum replaces it, so that it should have the text's old figure


def list_cited_values(game: Game) -> list[CitedValue]:
    """Each value under a `cite`, in the base game and in what its layers put in."""
    tree = get_game_spec(game).origin
    patched: list[CitedValue] = []
    replaced: list[PatchSpec] = []
    for layer in game.rules.layers.values() if game.rules else ():
        for patch in layer.patches:
            spec = patch.origin
            assert isinstance(spec, PatchSpec)
            if spec.new is not None and spec.top_key in _CITING_KEYS:
                patched += _walk(spec.new, spec.path, patch.cite or layer.cite, _find_entry(tree, spec.path))
            if layer.kind == "erratum" and not spec.add:
                replaced.append(spec)
    # The ground has been patched already, and what a patch put there goes by that patch's `cite`.
    from_patches = {value.text.source for value in patched}
    values = []
    for key, node in tree.items():
        if key in _CITING_KEYS:
            values += [each for each in _walk(node, (key,), (), None) if each.text.source not in from_patches]
    return [
        value._replace(has_erratum=any(_is_replaced(value, patch) for patch in replaced))
        for value in (*values, *patched)
        if value.cites
    ]


def list_ground_citations(game: Game) -> list[tuple[str, Source]]:
    """Each section that a terrain, a feature, a track or the stacking limit cites, and where."""
    spec = get_game_spec(game)
    citations = []
    for entry in (*spec.terrain.values(), *spec.features.values(), *spec.tracks.values(), spec.stacking):
        if entry:
            citations += [(cite, entry.at("cite", place)) for place, cite in enumerate(entry.cite)]
    return list(dict.fromkeys(citations))


def _find_entry(tree: Entries, path: tuple[str, ...]) -> Entries | None:
    """The mapping of the base game that holds the path's last key, or its rows."""
    entry = tree
    for step in path[:-1]:
        inner = next((node for key, node in entry.items() if fold(key) == fold(step)), None)
        if not isinstance(inner, Entries):
            return None
        if fold(step) == "rows":
            break
        entry = inner
    return entry


def _walk(
    node: Node, path: tuple[str, ...], cites: tuple[str, ...], entry: Entries | None
) -> Iterator[CitedValue]:
    if isinstance(node, Text):
        yield CitedValue(path, node, cites, entry)
    elif isinstance(node, Items):
        for place, item in enumerate(node):
            yield from (value._replace(place=place) for value in _walk(item, path, cites, entry))
    elif isinstance(node, Entries):
        by_key = {key.lower(): value for key, value in node.items()}
        if cite := by_key.get("cite"):
            cites = tuple(map(str, list_items(cite)))
        holder = entry if path[-1].lower() == "rows" else node
        for key, value in node.items():
            # Right under a top key, as under `rows`, the keys are the maker's own names.
            is_name = (len(path) == 1 and path[0] not in ("combat", "stacking")) or holder is not node
            if is_name or key.lower() not in _KEYS_OF_NO_FIGURE:
                yield from _walk(value, (*path, key), cites, holder)


def _is_replaced(value: CitedValue, patch: PatchSpec) -> bool:
    path, patch_path = (tuple(map(fold, keys)) for keys in (value.path, patch.path))
    if path[: len(patch_path)] != patch_path or _is_within(value.text, patch.new):
        return False
    inner = path[len(patch_path) :]
    return not inner or not isinstance(patch.old, Entries) or inner[0] in map(fold, patch.old)


def _is_within(text: Text, node: Node | None) -> bool:
    return node is not None and any(value.text is text for value in _walk(node, ("", ""), (), None))
