"""YAML as plain strings, lists and dicts that remember where they were written.

The source of a text has the span of its characters, inside any quotes. A list or a mapping has its key's.
"""

from collections.abc import Iterable, Iterator, Sequence

from hexwright.findings import Source


class Text(str):
    """A value or a key."""

    source: Source


class Items(list["Node"]):
    source: Source
    # Whether a mistake within it has been reported and cut out.
    damaged = False


class Entries(dict[str, "Node"]):
    source: Source
    # The keys that its model knows, noted in validation for "did you mean".
    expected: Sequence[str] = ()
    # Whether a mistake within it has been reported and cut out.
    damaged = False

    def at(self, *path: str | int) -> Source:
        """Where the value at `path` stands; or the nearest thing around it that exists, with no span."""
        node: Node = self
        for step in path:
            child = find_child(node, step)
            if child is not None:
                node = child
            elif step != 0:  # A lone value may stand for a list of one.
                return node.source._replace(span=None)
        return node.source

    def at_key(self, *path: str | int) -> Source:
        """The place that `at` gives, but with the span of the last key of `path` in place of its value's."""
        *leading, wanted = path
        parent: Node | None = self
        for step in leading:
            parent = find_child(parent, step)
        at = self.at(*path)
        if isinstance(parent, Entries):
            for key in parent:
                # A patch or an included file may have put its own value under the key.
                if key == wanted and isinstance(key, Text) and key.source.file == at.file:
                    return at._replace(span=key.source.span)
        return at._replace(span=None)


Node = Text | Items | Entries


def find_child(node: Node | None, step: str | int) -> Node | None:
    """The value under a key of a mapping, or at a place in a list, if there is one."""
    if isinstance(node, Entries) and isinstance(step, str):
        return node.get(step)
    if isinstance(node, Items) and isinstance(step, int) and step < len(node):
        return node[step]
    return None


def list_items(node: Node) -> list[Node]:
    """The items of a list, or a lone value as a list of one."""
    return node if isinstance(node, Items) else [node]


def walk_texts(node: Node | str | None, with_keys: bool = False) -> Iterator[Text]:
    """Each text at or under the node. With `with_keys`, a mapping's keys come before its values."""
    if isinstance(node, Text):
        yield node
    elif isinstance(node, Entries):
        keys = list(node) if with_keys else []
        for child in (*keys, *node.values()):
            yield from walk_texts(child, with_keys)
    elif isinstance(node, Items):
        for item in node:
            yield from walk_texts(item, with_keys)


def text(value: str, source: Source) -> Text:
    node = Text(value)
    node.source = source
    return node


def items(values: Iterable[Node], source: Source) -> Items:
    node = Items(values)
    node.source = source
    return node


def entries(values: Iterable[tuple[str, Node]], source: Source) -> Entries:
    node = Entries(values)
    node.source = source
    return node
