"""An expression as plain data. Each `start` and `end` is an index into the text that was read."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

SlipKind = Literal[
    "open quote", "stray", "unopened", "unclosed", "nothing before", "nothing after", "nothing between",
    "single quotes", "escape", "number", "reserved", "comment", "assignment", "no else", "no condition",
    "no number", "bitwise",
]  # fmt: skip


class BeanShellSlip(NamedTuple):
    """A sure mistake, and the token that it is about. If it is about two, `other` is the second."""

    kind: SlipKind
    token: str
    other: str = ""


class SlipError(Exception):
    def __init__(self, kind: SlipKind, token: str, other: str = "") -> None:
        self.slip = BeanShellSlip(kind, token, other)


class BshConstant(NamedTuple):
    kind: Literal["text", "letter", "number", "keyword"]
    value: str  # without quotes and escapes
    start: int  # of a text, inside its quotes
    end: int


class BshName(NamedTuple):
    """A property, a Java class or package, or something with a $name$ that VASSAL fills in first."""

    name: str
    start: int


class BshMember(NamedTuple):
    owner: "BshNode"
    name: str


class BshCall(NamedTuple):
    owner: "BshNode | None"  # None for one of VASSAL's functions
    name: str
    arguments: tuple["BshNode", ...]


class BshOperation(NamedTuple):
    operator: str  # a sign, or "?", "[", "cast", "instanceof" or "new"
    operands: tuple["BshNode", ...]


BshNode = BshConstant | BshName | BshMember | BshCall | BshOperation


def walk(tree: BshNode) -> Iterator[BshNode]:
    """Each node from left to right, before those within it."""
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        yield node
        if isinstance(node, BshOperation):
            waiting += reversed(node.operands)
        elif isinstance(node, BshCall):
            waiting += reversed(node.arguments)
        if isinstance(node, BshCall | BshMember) and node.owner:
            waiting.append(node.owner)
