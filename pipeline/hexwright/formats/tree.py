"""YAML as plain strings, lists and dicts that remember where they were written."""

from collections.abc import Iterable, Sequence

from hexwright.findings import Source


class Text(str):
    source: Source


class Items(list["Node"]):
    source: Source
    damaged = False


class Entries(dict[str, "Node"]):
    source: Source
    # The keys that its model knows, noted in validation for "did you mean".
    expected: Sequence[str] = ()
    # Whether a mistake within it has been reported and cut out.
    damaged = False

    def at(self, *path: str | int) -> Source:
        """Where the value at `path` stands, or the nearest thing around it that exists."""
        node: Node = self
        for step in path:
            if isinstance(node, Entries) and step in node:
                node = node[str(step)]
            elif isinstance(node, Items) and isinstance(step, int) and step < len(node):
                node = node[step]
            elif step != 0:  # A lone value may stand for a list of one.
                break
        return node.source


Node = Text | Items | Entries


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
