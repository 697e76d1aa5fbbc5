"""Tests in a rule that come out the same whatever the game holds, as `side = side` does."""

from collections.abc import Iterator
from dataclasses import fields
from itertools import combinations
from typing import NamedTuple

from hexwright.rules import tree
from hexwright.rules.entries import Rule
from hexwright.rules.tree import Expression, expand_term

_ORDERS_MET_BY_EQUALS = ("=", "<=", ">=")


class ForegoneTest(NamedTuple):
    text: str
    holds: bool
    hint: str


def list_nodes(rule: Rule) -> Iterator[Expression]:
    """Each part of a rule's expressions, with those of its terms. A part that is shared comes once."""
    waiting = [formula.tree for formula in rule.formulas]
    seen = set(waiting)
    while waiting:
        node = waiting.pop()
        yield node
        for part in _list_parts(node):
            if part not in seen:
                seen.add(part)
                waiting.append(part)


def find_foregone_test(rule: Rule) -> ForegoneTest | None:
    for node in list_nodes(rule):
        match node:
            case tree.Comparison() if node.text and _are_same(node.left, node.right):
                hint = "after `where`, a bare name speaks of the item, and `this.` before it of the subject"
                return ForegoneTest(node.text, node.op in _ORDERS_MET_BY_EQUALS, hint)
            case tree.Junction(op="or"):
                for first, second in combinations(node.parts, 2):
                    if _exclude_different_words(first, second):
                        return ForegoneTest(f"{first.text} or {second.text}", True, "did you mean `and`?")
    return None


def _list_parts(node: Expression) -> Iterator[Expression]:
    for field in fields(node):
        value = getattr(node, field.name)
        for part in value if isinstance(value, tuple) else (value,):
            if isinstance(part, Expression):
                yield part


def _are_same(first: Expression, second: Expression) -> bool:
    """Whether both are one field of one thing. A term is not looked into, since it may serve other rules."""
    match first, second:
        case (tree.RuleSubject(), tree.RuleSubject()) | (tree.ListItem(), tree.ListItem()):
            return True
        case tree.FieldValue() as one, tree.FieldValue() as other:
            return one.field == other.field and _are_same(one.owner, other.owner)
    return False


def _exclude_different_words(first: Expression, second: Expression) -> bool:
    """Whether they are like `type != armor` and `type != cavalry`, of which one is always true."""
    match expand_term(first), expand_term(second):
        case (
            tree.Comparison(op="!=", left=left, right=tree.Constant() as one),
            tree.Comparison(op="!=", left=other_left, right=tree.Constant() as other),
        ) if one.type.words and not left.type.may_be_several and _are_same(left, other_left):
            return str(one.value).casefold() != str(other.value).casefold()
    return False
