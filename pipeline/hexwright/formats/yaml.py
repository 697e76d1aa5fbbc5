"""YAML into a tree of text. YAML's own typing would read hex 0101 as 65, and Norway's NO as false."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

import yaml

from hexwright.findings import Finding, FindingError, Source, Span
from hexwright.findings.checks import Input, check, malformed_file
from hexwright.formats.text import decode_as_written, read_bytes
from hexwright.formats.tree import Entries, Items, Node, Text, entries, items, list_items, text
from hexwright.formats.yaml_errors import LOADER, explain_syntax_error, list_syntax_repairs
from hexwright.limits import NESTING, YAML_BYTES, YAML_TEXT, YAML_VALUES


@check("duplicate-id", "error", Input.FILE)
def duplicate_id() -> None:
    """An id, a name, a key or a hex is defined twice.

    Only one of the two could take effect, and nothing says which was meant. Rename or remove one.

    Example:
        == game.yaml
        terrain:
          clear: {move: 1}
          forest: {move: 2}
      -   forest: {move: 3}
      +   jungle: {move: 3}
    """


_NOTHING = ("", "~", "null")
_MERGE_KEY = "<<"
_UNQUOTED_COLOR = re.compile(r":\s+(?P<color>#[0-9a-fA-F]{6})(\s+#.*|\s*)$")
# YAML ends a line at each of these, and editors do not.
_UNUSUAL_LINE_END = re.compile("[\x85\u2028\u2029]")


def read_yaml_text(path: Path, name: str, findings: list[Finding]) -> str:
    return decode_as_written(read_bytes(path, name, YAML_BYTES), name, findings)


def read_yaml(path: Path, name: str, findings: list[Finding]) -> Entries:
    """The mapping that a file holds. Raises FindingError if it holds none."""
    return parse_yaml(read_yaml_text(path, name, findings), name, findings)


def parse_yaml(written: str, name: str, findings: list[Finding], explains: bool = True) -> Entries:
    """The mapping that a text holds. Raises FindingError if it holds none, whose cause it `explains`."""
    content = unicodedata.normalize("NFC", written).replace("\xa0", " ")
    # Where the parser counts columns or lines otherwise than the file has them, a span would mislead.
    with_spans = len(content) == len(written) and not _UNUSUAL_LINE_END.search(content)
    repeated_keys: list[Finding] = []
    try:
        tree = _TreeBuilder(content, name, repeated_keys, with_spans).build_document()
    except yaml.YAMLError as error:
        finding = explain_syntax_error(error, content, name)
        if explains and (repairs := list_syntax_repairs(written)):
            finding = repairs[0].describe(name, written, finding)
        raise FindingError(finding) from None
    findings += repeated_keys
    if not isinstance(tree, Entries):
        raise FindingError(malformed_file("this should be YAML of the form `key: value`", Source(name, 1)))
    return tree


class _TreeBuilder:
    """Builds the tree from the parser's events, so that limits apply before memory or the stack run out."""

    def __init__(self, content: str, name: str, findings: list[Finding], with_spans: bool) -> None:
        self._events: Iterator[yaml.Event] = yaml.parse(content, Loader=LOADER)
        self._lines = content.split("\n")
        self._name = name
        self._findings = findings
        self._with_spans = with_spans
        self._anchors: dict[str, Node] = {}
        self._value_count = 0
        self._copied_characters = 0

    def build_document(self) -> Node | None:
        """The one document that is not empty, if there is any."""
        documents = []
        for event in self._events:
            if isinstance(event, yaml.NodeEvent) and (node := self._build(event, depth=0)) != "":
                documents.append(node)
        if not documents:
            return None
        first, *others = documents
        if others:
            raise FindingError(malformed_file("a second YAML document starts here", others[0].source))
        return first

    def _build(self, event: yaml.Event, depth: int, key_at: Source | None = None) -> Node:
        """The node that starts with `event`. A list or a mapping is placed at its key."""
        line = event.start_mark.line + 1 if event.start_mark else None
        at = Source(self._name, line, span=self._find_span(event))
        self._count_value(depth, at)
        if isinstance(event, yaml.AliasEvent):
            return self._expand_alias(str(event.anchor), depth, at)
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            node = self._build_text(event, at, key_at or at)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = items((self._build(item, depth + 1) for item in self._take_until_end()), key_at or at)
        else:
            node = self._build_mapping(depth, key_at or at)
        if anchor := getattr(event, "anchor", None):
            self._anchors[anchor] = node
        return node

    def _take_until_end(self) -> Iterator[yaml.Event]:
        """The first event of each node in the list or the mapping that has just begun."""
        for event in self._events:
            if isinstance(event, yaml.CollectionEndEvent):
                return
            yield event

    def _find_span(self, event: yaml.Event) -> Span | None:
        """A scalar's characters, inside any quotes. None for other nodes, and where it would be inexact."""
        if not self._with_spans or not isinstance(event, yaml.ScalarEvent):
            return None
        start, end = event.start_mark, event.end_mark
        # The parser's marks would take in the anchor, the tag or the head of the block.
        if event.anchor or event.tag or event.style in ("|", ">") or start is None or end is None:
            return None
        quote_width = 1 if event.style else 0
        return Span(
            start.line + 1, start.column + 1 + quote_width, end.line + 1, end.column + 1 - quote_width
        )

    def _build_text(self, event: yaml.ScalarEvent, at: Source, key_at: Source) -> Text:
        """A scalar's text. One that is empty or null is "", and is placed at its key."""
        is_quoted_or_block = bool(event.style)
        if is_quoted_or_block or event.value not in _NOTHING:
            return text(event.value, at)
        # To YAML an unquoted colour is a comment.
        if key_at.line and key_at.line <= len(self._lines):
            comment = _UNQUOTED_COLOR.search(self._lines[key_at.line - 1])
            if comment:
                return text(comment["color"], key_at._replace(span=None))
        return text("", key_at)

    def _build_mapping(self, depth: int, at: Source) -> Entries:
        """The mapping that has just begun. A key given twice is reported, and keeps its first value."""
        mapping = entries((), at)
        first_given: dict[str, Source] = {}
        for event in self._take_until_end():
            key = self._build(event, depth + 1)
            if not isinstance(key, Text):
                hint = "put quotes round text that begins with { or ["
                raise FindingError(malformed_file("a key should be plain text", key.source, hint=hint))
            value = self._build(next(self._events), depth + 1, key.source)
            if key == _MERGE_KEY:
                _merge_shared(mapping, value, key.source)
            elif key in first_given:
                related = [(first_given[key], "it is first given here")]
                self._findings.append(
                    duplicate_id("'{name}' is given twice", key.source, related=related, name=key)
                )
            else:
                first_given[key] = key.source
                mapping[key] = value
        return mapping

    def _expand_alias(self, anchor: str, depth: int, at: Source) -> Node:
        """A copy of the node that was named `&anchor`, to stand where `*anchor` is written."""
        if anchor not in self._anchors:
            raise FindingError(malformed_file("nothing before this is named &{anchor}", at, anchor=anchor))
        return self._copy(self._anchors[anchor], depth, at)

    def _copy(self, node: Node, depth: int, at: Source) -> Node:
        """A copy that counts against the limits, since aliases of aliases grow without bound."""
        self._count_value(depth, at)
        if isinstance(node, Entries):
            self._count_characters(sum(map(len, node)), at)
            return entries(
                ((key, self._copy(value, depth + 1, at)) for key, value in node.items()), node.source
            )
        if isinstance(node, Items):
            return items((self._copy(item, depth + 1, at) for item in node), node.source)
        self._count_characters(len(node), at)
        return node

    def _count_characters(self, count: int, at: Source) -> None:
        self._copied_characters += count
        YAML_TEXT.enforce(self._copied_characters, at)

    def _count_value(self, depth: int, at: Source) -> None:
        self._value_count += 1
        YAML_VALUES.enforce(self._value_count, at)
        NESTING.enforce(depth, at)


def _merge_shared(mapping: Entries, value: Node, at: Source) -> None:
    """Add what stands after `<<`, except under keys that the mapping already has."""
    for shared in list_items(value):
        if not isinstance(shared, Entries):
            raise FindingError(malformed_file("<< can merge only mappings", at))
        for key, shared_value in shared.items():
            mapping.setdefault(key, shared_value)
