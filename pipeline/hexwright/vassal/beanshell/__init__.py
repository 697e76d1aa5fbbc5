"""BeanShell, the Java-like language of VASSAL's {expressions}: what one reads, and what is wrong with it.

Nothing is ever run. `read_beanshell` is the way in.
"""

import functools
import re
from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple

from hexwright.vassal.beanshell.functions import FUNCTIONS, TEXT_METHODS
from hexwright.vassal.beanshell.operands import find_type_slip
from hexwright.vassal.beanshell.parser import NotAnExpressionError, parse_tokens
from hexwright.vassal.beanshell.tokens import split_letters, split_tokens
from hexwright.vassal.beanshell.tree import (
    BeanShellSlip,
    BshCall,
    BshConstant,
    BshMember,
    BshName,
    BshNode,
    BshOperation,
    SlipError,
    walk,
)
from hexwright.vassal.text import is_beanshell

# The engine takes a lone word, number or text as it is, even one that BeanShell would refuse.
_LONE_VALUE = re.compile(r'(?!\d)[\w$]+|"[^"]*"|[-+]?\d+|')
_PROPERTY_GETTERS = ("GetProperty", "GetString", "GetLocalizedProperty")
_COMPARISONS = ("==", "!=", "=~", "!~", "<", "<=", ">", ">=")
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_JAVA_CLASSES = ("String", "Integer", "Float", "Double", "Long", "Boolean", "Character", "Math")


class BshMention(NamedTuple):
    """A name that an expression holds, bare or as the argument of a function, and where it is written."""

    role: str  # "property", "map", "zone", "location" or "attachment"
    name: str
    start: int  # inside the quotes, if it has any
    end: int
    quoted: bool


class BshComparison(NamedTuple):
    """A property that is compared with a constant, and where the constant is written, inside any quotes."""

    property: str
    operator: str  # as if the property stood on the left; `equals` is "=="
    constant: str
    start: int
    end: int


class BeanShellReading(NamedTuple):
    """An expression, with the filters that it passes to functions. One with a slip has nothing else.

    Names and constants that hold a $name$ are left out, since they are known only in play.
    """

    slip: BeanShellSlip | None = None
    mentions: tuple[BshMention, ...] = ()
    comparisons: tuple[BshComparison, ...] = ()
    trees: tuple[
        BshNode, ...
    ] = ()  # its own, then those of its filters; none if it is more than an expression

    @property
    def properties(self) -> frozenset[str]:
        """The names of the properties that it reads, of its own piece or of others."""
        return frozenset(mention.name for mention in self.mentions if mention.role == "property")

    @property
    def own_properties(self) -> frozenset[str]:
        """The names of the properties that it reads of its own piece."""
        nodes = walk(self.trees[0]) if self.trees else ()
        return self.properties.intersection(map(_name_property, nodes))


@functools.lru_cache(maxsize=1 << 14)
def read_beanshell(braced: str) -> BeanShellReading:
    """What an {expression} reads and compares, or else its first mistake. Statements are not judged."""
    start, end = braced.find("{") + 1, braced.rfind("}")
    try:
        tree = parse_tokens(split_tokens(braced, start, end))
    except SlipError as error:
        return BeanShellReading(None if _LONE_VALUE.fullmatch(braced[start:end].strip()) else error.slip)
    except (NotAnExpressionError, RecursionError):
        return BeanShellReading()
    if slip := find_type_slip(tree):
        return BeanShellReading(slip)
    mentions, comparisons, trees = _list_mentions(tree), _list_comparisons(tree), [tree]
    for text in _list_filters(tree):
        inner = read_beanshell(text.value)
        if inner.slip:
            return inner
        locate = _make_locator(braced, text)
        mentions += [each._replace(start=locate(each.start), end=locate(each.end)) for each in inner.mentions]
        for each in inner.comparisons:
            comparisons.append(each._replace(start=locate(each.start), end=locate(each.end)))
        trees += inner.trees
    return BeanShellReading(None, tuple(mentions), tuple(comparisons), tuple(trees))


def _list_mentions(tree: BshNode) -> list[BshMention]:
    mentions = []
    not_properties = set()
    for node in walk(tree):
        match node:
            case BshName(name, start) if node not in not_properties and "$" not in name:
                mentions.append(BshMention("property", name, start, start + len(name), quoted=False))
            case BshCall(BshName() as owner, method, _):
                if method not in TEXT_METHODS or owner.name in _JAVA_CLASSES:
                    not_properties.add(owner)
            case BshMember(BshName() as owner, _):
                not_properties.add(owner)
            case BshCall(None, function, arguments):
                roles = FUNCTIONS.get(function, {}).get(len(arguments), ())
                for role, text in zip(roles, arguments, strict=False):
                    if role not in ("any", "filter") and isinstance(text, BshConstant) and _is_fixed(text):
                        mentions.append(BshMention(role, text.value, text.start, text.end, quoted=True))
    return [mention for mention in mentions if mention.name and not is_beanshell(mention.name)]


def _list_comparisons(tree: BshNode) -> list[BshComparison]:
    comparisons = []
    for node in walk(tree):
        match node:
            case BshOperation(operator, (left, right)) if operator in _COMPARISONS:
                pass
            case BshCall(left, "equals", (right,)) if left:
                operator = "=="
            case _:
                continue
        if isinstance(left, BshConstant) and "~" not in operator:
            left, operator, right = right, _MIRRORED.get(operator, operator), left
        name = _name_property(left)
        if name and isinstance(right, BshConstant) and _is_fixed(right):
            comparisons.append(BshComparison(name, operator, right.value, right.start, right.end))
    return comparisons


def _name_property(node: BshNode) -> str | None:
    """The property whose value the node is, if it is one."""
    match node:
        case BshName(name, _) if "$" not in name:
            return name
        case BshCall(None, function, (BshConstant() as text,)) if function in _PROPERTY_GETTERS:
            return text.value if _is_fixed(text) else None
    return None


def _is_fixed(constant: BshConstant) -> bool:
    return "$" not in constant.value


def _list_filters(tree: BshNode) -> list[BshConstant]:
    """The expressions in quotes that functions such as Sum are given, to choose their pieces by."""
    filters = []
    for node in walk(tree):
        if isinstance(node, BshCall) and not node.owner and node.name.startswith(("Sum", "Count", "Range")):
            for text in node.arguments:
                if isinstance(text, BshConstant) and is_beanshell(text.value):
                    filters.append(text)
    return filters


def _make_locator(braced: str, text: BshConstant) -> Callable[[int], int]:
    """A function from an index into a quoted text's value to the index at which that letter is written."""
    written = braced[text.start : text.end]
    letters = written if written == text.value else split_letters(written)
    return list(accumulate(map(len, letters), initial=text.start)).__getitem__
