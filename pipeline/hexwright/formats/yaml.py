"""YAML into a tree of text. YAML's own typing would read hex 0101 as 65, and Norway's NO as false."""

import re
from collections.abc import Iterator
from pathlib import Path

import yaml

from hexwright.findings import Finding, FindingError, Source
from hexwright.findings.checks import Input, check, malformed_file
from hexwright.formats.text import read_text
from hexwright.formats.tree import Entries, Items, Node, entries, items, text
from hexwright.limits import NESTING, YAML_BYTES, YAML_TEXT, YAML_VALUES


@check("duplicate-id", "error", Input.FILE)
def duplicate_id() -> None:
    """An id, a name, a key or a hex is defined twice.

    Only one of the two could take effect, and nothing says which was meant. Rename or remove one.
    """


_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_UNQUOTED_COLOR = re.compile(r":\s+(#[0-9a-fA-F]{6})(\s+#.*|\s*)$")


def read_yaml(path: Path, name: str, findings: list[Finding]) -> Entries:
    return parse_yaml(read_text(path, name, findings, limit=YAML_BYTES), name, findings)


def parse_yaml(content: str, name: str, findings: list[Finding]) -> Entries:
    content = content.replace("\xa0", " ")
    lines = content.split("\n")
    try:
        tree = _Composer(content, lines, name, findings).document()
    except yaml.YAMLError as error:
        raise FindingError(_syntax_error(error, content, lines, name)) from None
    if not isinstance(tree, Entries):
        raise FindingError(malformed_file("this should be YAML of the form `key: value`", Source(name, 1)))
    return tree


class _Composer:
    """Builds the tree from the parser's events, so that limits apply before memory or the stack run out."""

    def __init__(self, content: str, lines: list[str], name: str, findings: list[Finding]) -> None:
        self.events: Iterator[yaml.Event] = yaml.parse(content, Loader=_Loader)
        self.lines, self.name, self.findings = lines, name, findings
        self.anchors: dict[str, Node] = {}
        self.values = self.characters = 0

    def document(self) -> Node | None:
        nodes = [self.node(e, 0) for e in self.events if isinstance(e, yaml.NodeEvent)]
        nodes = [node for node in nodes if node != ""]
        if len(nodes) > 1:
            raise FindingError(malformed_file("a second YAML document starts here", nodes[1].source))
        return nodes[0] if nodes else None

    def node(self, event: yaml.Event, depth: int, key: Source | None = None) -> Node:
        """A list or a mapping is placed at its key, where a reader would look for it."""
        at = Source(self.name, event.start_mark.line + 1 if event.start_mark else None)
        self._count(depth, at)
        node: Node
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise FindingError(malformed_file(f"nothing before this is named &{event.anchor}", at))
            return self._copy(self.anchors[event.anchor], depth, at)
        if isinstance(event, yaml.ScalarEvent):
            node = self._scalar(event, key or at, at)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = items((self.node(e, depth + 1) for e in self._until_end()), key or at)
        else:
            node = self._mapping(depth, key or at)
        if anchor := getattr(event, "anchor", None):
            self.anchors[anchor] = node
        return node

    def _until_end(self) -> Iterator[yaml.Event]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def _scalar(self, event: yaml.ScalarEvent, key: Source, at: Source) -> Node:
        if event.style or event.value not in ("", "~", "null"):
            return text(event.value, at)
        # To YAML an unquoted colour is a comment.
        color = _UNQUOTED_COLOR.search("".join(self.lines[(key.line or 1) - 1 : key.line]))
        return text(color[1] if color else "", key)

    def _mapping(self, depth: int, at: Source) -> Entries:
        found = entries((), at)
        keys: dict[str, Source] = {}
        for event in self._until_end():
            key = self.node(event, depth + 1)
            if not isinstance(key, str):
                hint = "put quotes round text that begins with { or ["
                raise FindingError(malformed_file("a key should be plain text", key.source, hint=hint))
            value = self.node(next(self.events), depth + 1, key.source)
            if key == "<<":
                for shared in value if isinstance(value, Items) else [value]:
                    if not isinstance(shared, Entries):
                        raise FindingError(malformed_file("<< can merge only mappings", key.source))
                    found.update({k: v for k, v in shared.items() if k not in found})
            elif key in keys:
                first = [(keys[key], "it is first given here")]
                self.findings.append(duplicate_id(f"'{key}' is given twice", key.source, related=first))
            else:
                keys[key], found[str(key)] = key.source, value
        return found

    def _copy(self, node: Node, depth: int, at: Source) -> Node:
        self._count(depth, at)
        if isinstance(node, Entries):
            self._weigh(sum(map(len, node)), at)
            return entries(((k, self._copy(v, depth + 1, at)) for k, v in node.items()), node.source)
        if isinstance(node, Items):
            return items((self._copy(v, depth + 1, at) for v in node), node.source)
        self._weigh(len(node), at)
        return node

    def _weigh(self, characters: int, at: Source) -> None:
        self.characters += characters
        YAML_TEXT.enforce(self.characters, at)

    def _count(self, depth: int, at: Source) -> None:
        self.values += 1
        YAML_VALUES.enforce(self.values, at)
        NESTING.enforce(depth, at)


def _syntax_error(error: yaml.YAMLError, content: str, lines: list[str], name: str) -> Finding:
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        bad = re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]", content)
        line = content.count("\n", 0, bad.start()) + 1 if bad else None
        return malformed_file("a control character is not allowed in YAML", Source(name, line))
    if "nesting depth" in (error.problem or ""):
        # The scanner looks ahead, and may meet its own higher limit before ours is reached.
        NESTING.enforce(NESTING.most + 1, Source(name, error.problem_mark.line + 1))
    line = min(error.problem_mark.line + 1, len(content.rstrip("\n").split("\n")))
    start = min(error.context_mark.line + 1, line) if error.context_mark else line
    unclosed = any(word in (error.context or "") for word in ("flow", "quoted", "simple key"))
    hint = None
    if re.match(r"\s*\t", lines[line - 1]):
        hint = "indent with spaces, not tabs"
    elif lines[line - 1].startswith("```"):
        hint = "remove the ``` lines"
    elif unclosed and re.search(r":\s+#[0-9a-fA-F]{3}", lines[start - 1]):
        hint = 'put quotes round a colour: "#7f9cc4"'
    elif re.search(r":\s+\{[^:}]*\}\S", lines[line - 1]):
        hint = "to join columns, list them: [a, b]"
    elif "escape" in (error.problem or "") or "hexdecimal" in (error.problem or ""):
        hint = "write paths with /, or in single quotes"
    elif "mapping values" in (error.problem or ""):
        hint = "check the indentation, and put quotes round text that holds ': '"
    elif unclosed:
        hint = "a bracket, a quote or a colon may be missing on this line"
    message = " ".join(filter(None, ["not valid YAML:", error.problem, error.context]))
    return malformed_file(message, Source(name, start if unclosed else line), hint=hint)
