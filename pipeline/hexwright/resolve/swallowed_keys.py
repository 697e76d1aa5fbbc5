"""What YAML swallows: keys that are indented into the text above them, and values that become comments."""

import re
from collections.abc import Iterator, Mapping

from hexwright.findings import Finding, Source
from hexwright.findings.checks import Input, check
from hexwright.formats.tree import Entries, Items, Node, Text


@check("swallowed-key", "warning", Input.FILE)
def swallowed_key() -> None:
    """A line of game.yaml looks like a key, but is read as part of a text or a comment.

    A text that begins with `>` or `|` takes in every line that is indented as far as it is. A colour
    with no quotes round it is lost too, since `#` begins a comment. So is the end of `Battle #3`.

    Example:
        == game.yaml
        description: >
          A small game.
      -   stacking: 2
      + stacking: 2
    """


_BARE_COLOR = re.compile(r"^ *color: +(?P<color>#(?:[0-9a-f]{3}){1,2})\b", re.IGNORECASE | re.MULTILINE)

# A comment that is meant has a space after its sign, or more than one before it.
_BARE_NUMBER = re.compile(
    r"^ *(?:name|description|text): +(?P<text>\w[^#\n]*(?<! ) (?P<lost>#\d+).*?)\r?$", re.MULTILINE
)


def find_unmeant_comments(texts: Mapping[str, str]) -> Iterator[Finding]:
    for file, content in texts.items():
        for bare in _BARE_NUMBER.finditer(content):
            yield swallowed_key(
                "'{text}' is cut short, since {lost} is read as a comment",
                Source(file, content.count("\n", 0, bare.start()) + 1),
                hint="put quotes round it",
                text=bare["text"],
                lost=bare["lost"],
            )
        for bare in _BARE_COLOR.finditer(content):
            yield swallowed_key(
                "the colour {color} is read as a comment",
                Source(file, content.count("\n", 0, bare.start()) + 1),
                hint=f'put quotes round it: "{bare["color"]}"',
                color=bare["color"],
            )


def find_swallowed_keys(node: Node, texts: Mapping[str, str]) -> Iterator[Finding]:
    """A finding for each, in a validated tree. `texts` are those of its files, by name."""
    if isinstance(node, Items):
        for item in node:
            yield from find_swallowed_keys(item, texts)
    elif isinstance(node, Entries):
        for key, value in node.items():
            if not isinstance(value, Text):
                yield from find_swallowed_keys(value, texts)
            elif ":" in value:
                lacking = [known for known in node.expected if f"{known}:" in value and known not in node]
                yield from _find_among_lines(key, value, lacking, texts.get(value.source.file, ""))


def _find_among_lines(holder: str, value: Text, keys: list[str], content: str) -> Iterator[Finding]:
    """The keys that begin a line of a value. Amid a line they are mere words."""
    if not keys:
        return
    first = value.source.line or 1
    for number, line in enumerate(content.split("\n")[first:], first + 1):
        if line.strip() not in value:
            return
        start = re.match(r" +(?P<key>\w+):(?:\s|$)", line)
        if start and start["key"] in keys:
            yield swallowed_key(
                "'{name}' is read as part of the text of '{holder}'",
                Source(value.source.file, number),
                hint=f"if it is a key, indent it only as far as '{holder}'",
                name=start["key"],
                holder=str(holder),
            )
