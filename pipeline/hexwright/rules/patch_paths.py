"""Finding and showing the values that patches speak of, in a tree of sources."""

from hexwright.formats.tree import Entries, Items, Node
from hexwright.rules.identifiers import fold_identifier

# The keys that lead to a value.
PatchPath = tuple[str, ...]


def paths_overlap(first: PatchPath, second: PatchPath) -> bool:
    """Whether the paths lead to one value, or one of them to a part of the other's."""
    pairs = zip(first, second, strict=False)
    return all(fold_identifier(key) == fold_identifier(other) for key, other in pairs)


def respell_key(mapping: Entries, key: str) -> str:
    """The key as the mapping spells it, or as it is if the mapping lacks it."""
    if key in mapping:
        return key
    for own_key in mapping:
        if fold_identifier(own_key) == fold_identifier(key):
            return own_key
    return key


def find_value(node: Node | None, key: str) -> Node | None:
    """The value under a key, however that is spelt. A key with nothing after it counts as absent."""
    if not isinstance(node, Entries):
        return None
    value = node.get(respell_key(node, key))
    return None if value == "" else value


def show_node(node: Node | None) -> str:
    """A value on one line, much as YAML would have it."""
    if node is None:
        return "nothing"
    if isinstance(node, Entries):
        return "{" + ", ".join(f"{key}: {show_node(value)}" for key, value in node.items()) + "}"
    if isinstance(node, Items):
        return "[" + ", ".join(map(show_node, node)) + "]"
    return " ".join(node.split())
