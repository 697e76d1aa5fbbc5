"""What a name or a number means at one spot of an expression."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from typing import Protocol

from hexwright.findings.hints import did_you_mean, nearest
from hexwright.rules.binding.hints import suggest_for_name
from hexwright.rules.binding.namespace import BudgetValue, Namespace
from hexwright.rules.entries import LookupTable
from hexwright.rules.errors import ExpressionError, UnknownName
from hexwright.rules.fields import gives_way
from hexwright.rules.identifiers import fold_identifier
from hexwright.rules.syntax import Syntax
from hexwright.rules.tree import (
    Constant,
    Expression,
    FieldValue,
    GameValue,
    ListItem,
    Payment,
    RuleSubject,
    TableInput,
)
from hexwright.rules.value_types import BLANK, DATE, NONE, NUMBER, ValueType, make_word_type
from hexwright.rules.values import read_number, read_period

_PRONOUNS = ("it", "this")


class DefinitionSource(Protocol):
    """The parts of the rules that hold expressions of their own. Each method may raise RuleError."""

    def count_nesting(self) -> AbstractContextManager[None]: ...
    def bind_term(self, name: str, this: ValueType | None, item: ValueType | None) -> Expression: ...
    def bind_table(self, name: str) -> LookupTable: ...
    def bind_payment(self, name: str) -> Payment: ...
    def bind_budget_value(self, value: BudgetValue) -> Expression: ...


@dataclass(frozen=True)
class BindingScope:
    names: Namespace
    definitions: DefinitionSource
    this: ValueType | None = None  # the type of the rule's subject
    item: ValueType | None = None  # the type of what a `where` is looking at
    inputs: Mapping[str, TableInput] = field(default_factory=dict)  # in a table's formula, by folded name
    points: tuple[Payment, ...] = ()  # in a victory's score and results, what `points( )` adds up

    def look_at_items(self, items: Expression) -> "BindingScope":
        """The scope of a condition on the items of a list."""
        return replace(self, item=items.type.item)

    def bind_leaf(self, leaf: Syntax, expected: ValueType | None) -> Expression:
        """A name, a number or a text in quotes. `expected` only guides how it is read."""
        node = self._find_leaf(leaf, expected)
        if node is None:
            raise self._explain_unknown(leaf.word, expected)
        if leaf.op == "name" and isinstance(node, Constant):
            return replace(node, is_named=True)
        return node

    def bind_field(self, owner: Expression, name: str) -> FieldValue:
        """`owner.name`. Raises UnknownName if the owner has no such field."""
        fields = self.names.list_fields(owner.type)
        named_field = fields.get(fold_identifier(name))
        if named_field is None:
            hint = did_you_mean(name, fields)
            raise UnknownName("{type} has no '{name}'", hint=hint, type=str(owner.type), name=name)
        return FieldValue(named_field.type, owner, named_field)

    def _find_leaf(self, leaf: Syntax, expected: ValueType | None) -> Expression | None:
        """What a leaf means, or None if unknown. A word of the expected type goes before other names."""
        word, key = leaf.word, fold_identifier(leaf.word)
        if expected and expected.words and key in expected.words and key not in _PRONOUNS:
            return Constant(expected, expected.words[key])
        if leaf.op == "number":
            return self._bind_number(word, expected)
        # Quotes allow a word that nothing in the game has yet.
        if leaf.op == "quoted" and expected and expected.is_open:
            return Constant(expected, word)
        if node := self._find_variable(key) or self.names.find_proper_name(word, expected):
            return node
        # An empty column has no words to check this one against.
        if expected == BLANK:
            return _make_free_word(word)
        if leaf.op == "quoted":
            return self._find_quoted(word, expected)
        return self._find_name_that_gives_way(key)

    def has_name_that_gives_way(self, word: str) -> bool:
        return self._find_name_that_gives_way(fold_identifier(word)) is not None

    def _find_name_that_gives_way(self, key: str) -> Expression | None:
        """The field of the subject or of the game that this name means if it means nothing else."""
        own_field = self.names.list_fields(self.item or self.this).get(key)
        if own_field and gives_way(own_field):
            return self.bind_field(self._bind_pronoun("it"), key)
        game_field = self.names.fields.of_game.get(key)
        if game_field and gives_way(game_field):
            return GameValue(game_field.type, game_field)
        return None

    def _find_quoted(self, text: str, expected: ValueType | None) -> Expression | None:
        """A text in quotes that is no name: a phrase for a place if one is wanted, or else just a word."""
        if expected is None:
            return _make_free_word(text)
        if expected.kind in ("region", "hex", "place"):
            return self.names.places.find_phrase(text)
        return None

    def _bind_number(self, word: str, expected: ValueType | None) -> Expression:
        """A number; or a year or a hex, where one of those is wanted."""
        if expected == DATE and (year := read_period(word)):
            return Constant(DATE, year)
        if expected and expected.kind in ("region", "hex"):
            if hex := self.names.find_proper_name(word, expected):
                return hex
            raise UnknownName("there is no hex '{name}'", name=word)
        number = read_number(word)
        if number is None:
            raise ExpressionError("'{text}' is not a number", text=word)
        return Constant(NUMBER, number)

    def _find_variable(self, key: str) -> Expression | None:
        """The input, pronoun, term, field or variable with this folded name, or None. Tried in that order."""
        if key in self.inputs:
            return self.inputs[key]
        if key == "none":
            return Constant(NONE, None)
        if key in _PRONOUNS:
            return self._bind_pronoun(key)
        subject = self.item or self.this
        own_field = self.names.list_fields(subject).get(key)
        is_field = own_field is not None and not gives_way(own_field)
        if key in self.names.terms:
            if subject and is_field:
                raise ExpressionError(
                    "'{name}' is a term, and also something that a {kind} has",
                    hint="rename one",
                    name=key,
                    kind=subject.kind,
                )
            return self.definitions.bind_term(self.names.terms[key], self.this, self.item)
        if is_field:
            return self.bind_field(self._bind_pronoun("it"), key)
        if key in self.names.budget_values:
            return self.definitions.bind_budget_value(self.names.budget_values[key])
        return self.names.variables.get(key)

    def _bind_pronoun(self, pronoun: str) -> Expression:
        """The node for `it` or `this`. Outside a `where`, `it` is the rule's subject, as `this` always is."""
        if pronoun == "it" and self.item:
            return ListItem(self.item)
        if self.this is None:
            hint = "give the rule a `for`, or use `where`"
            raise ExpressionError("nothing says what this is about", hint=hint)
        return RuleSubject(self.this)

    def _explain_unknown(self, word: str, expected: ValueType | None) -> UnknownName:
        if expected is None or expected.words is None:
            hint = suggest_for_name(word, self.names, self.this, self.item, self.inputs)
            return UnknownName("nothing here is called '{name}'", hint=hint, name=word)
        hint = did_you_mean(word, expected.words.values())
        if expected.is_open and not nearest(word, expected.words):
            hint = f'if none is meant to have it yet, write "{word}" in quotes'
        return UnknownName("there is no {kind} '{name}'", hint=hint, kind=expected.label, name=word)


def _make_free_word(word: str) -> Constant:
    """A word that belongs to no column."""
    return Constant(make_word_type([word], "word"), word)
