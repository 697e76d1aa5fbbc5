"""An expression's tree into code, with every name bound and every type checked."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from hexwright.findings.hints import did_you_mean, nearest
from hexwright.rules import operators, spatial
from hexwright.rules.attributes import Attribute
from hexwright.rules.filters import Probe, filtered
from hexwright.rules.functions import FUNCTIONS, call
from hexwright.rules.hints import what_was_meant
from hexwright.rules.syntax import Mistake, Syntax
from hexwright.rules.values import (
    BLANK,
    DATE,
    NONE,
    NUMBER,
    REGION,
    TRUTH,
    Selection,
    Type,
    fold,
    number_in,
    period_in,
    words,
)
from hexwright.rules.world import Code, Env, constant, made_of, remembered

if TYPE_CHECKING:
    from hexwright.rules.names import Names

# With terms and tables written out. These keep a few lines from asking for years of work.
_MOST_PARTS, _MOST_DEPTH = 20_000, 120
_LEAVES = ("name", "quoted", "number")


class UnknownName(Mistake):
    """It may be in a part of the sources that could not be read."""


def _this(env: Env, it: Any) -> Any:
    return env.this


@dataclass(frozen=True)
class Compiler:
    """`this` is the type of the rule's subject, and `item` that of what a `where` is looking at."""

    names: "Names"
    this: Type | None = None
    item: Type | None = None
    inputs: Mapping[str, Code] = field(default_factory=dict)

    def inside(self, items: Code) -> "Compiler":
        return replace(self, item=items.type.item)

    def typed(self, tree: Syntax, type: Type) -> Code:
        code = self.compile(tree, type)
        if code.type.kind != type.kind and code.type != BLANK:
            hint = "any( ) tells whether a list holds something" if code.type.item and type == TRUTH else None
            raise Mistake(f"'{tree.text}' is {code.type}, where {type} is wanted", hint)
        return code

    def list(self, tree: Syntax) -> Code:
        code = self.compile(tree)
        if code.type.item is None:
            raise Mistake(f"'{tree.text}' is {code.type}, where a list is wanted", "as in: units where …")
        return code

    def region(self, tree: Syntax) -> Code:
        return spatial.as_region(self.compile(tree, REGION), tree.text)

    def compile(self, tree: Syntax, expected: Type | None = None) -> Code:
        """`expected` only guides how a bare name is read."""
        with self.names.nested():
            code = self._compile(tree, expected)
        if code.size > _MOST_PARTS or code.depth > _MOST_DEPTH:
            raise Mistake("with its terms and tables written out, this expression is too large")
        return code

    def _compile(self, tree: Syntax, expected: Type | None) -> Code:
        op, parts = tree.op, tree.parts
        if op in _LEAVES:
            return self._leaf(tree, expected)
        if op in ("and", "or"):
            return operators.junction([self.typed(part, TRUTH) for part in parts], op == "or")
        if op == "not":
            return operators.negation(self.typed(parts[0], TRUTH))
        if op == "if":
            return operators.choice(self.typed(parts[0], TRUTH), *self._pair(parts[1], parts[2], expected))
        if op == ".":
            return self._attribute(self.compile(parts[0]), tree.word)
        if op == "call":
            return self._call(tree)
        if op == "list":
            return spatial.combined("+", *map(self.region, parts))
        if op == "where":
            return self._where(tree)
        if op == "-" and expected and (hyphenated := self._hyphenated(tree, expected)):
            return hyphenated
        if op in ("+", "-", "*", "/"):
            return self._arithmetic(tree, expected)
        return self._test(tree)[0]

    def _leaf(self, tree: Syntax, expected: Type | None) -> Code:
        word, key = tree.word, fold(tree.word)
        if expected and expected.words and key in expected.words and key not in ("it", "this"):
            return constant(expected, expected.words[key])
        if tree.op == "number":
            return self._number(word, expected)
        if tree.op == "quoted" and expected and expected.open:
            return constant(expected, word)
        if code := self._variable(key) or self.names.fixed(word, expected):
            return code
        if (tree.op == "quoted" and expected is None) or expected == BLANK:
            return constant(words([word], "word"), word)
        if expected and expected.words is not None:
            hint = did_you_mean(word, expected.words.values())
            if expected.open and not nearest(word, expected.words):
                hint = f'if none is meant to have it yet, write "{word}" in quotes'
            raise UnknownName(f"there is no {expected.label} '{word}'", hint)
        raise UnknownName(f"nothing here is called '{word}'", what_was_meant(self, word))

    def _hyphenated(self, tree: Syntax, expected: Type) -> Code | None:
        """An id such as ko-1, a label such as 17-C and a range such as 0101-0304 are no subtractions."""
        joined = re.fullmatch(r"\w[\w .]*(?:(?<! )[-–]\w[\w .]*)+", tree.text)
        if joined and expected.words is not None:
            return self._leaf(Syntax("name", tree.text, word=tree.text), expected)
        if expected.kind not in ("region", "hex", "place"):
            return None
        return (self.names.fixed(tree.text, expected) if joined else None) or self.names.block(tree.text)

    def _number(self, word: str, expected: Type | None) -> Code:
        kind = expected.kind if expected else ""
        if kind == "date" and (year := period_in(word)):
            return constant(DATE, year)
        if kind in ("region", "hex"):
            if hex := self.names.fixed(word, expected):
                return hex
            raise UnknownName(f"there is no hex '{word}'")
        if (number := number_in(word)) is None:
            raise Mistake(f"'{word}' is not a number")
        return constant(NUMBER, number)

    def _variable(self, key: str) -> Code | None:
        if key in self.inputs:
            return self.inputs[key]
        if key == "none":
            return constant(NONE, None)
        if key in ("it", "this"):
            return self._pronoun(key)
        subject = self.item or self.this
        own = self.names.attributes(subject).get(key) if subject else None
        if self.names.is_term(key):
            if own and subject:
                raise Mistake(
                    f"'{key}' is a term, and also something that a {subject.kind} has", "rename one"
                )
            return self.names.term(key, self.this, self.item)
        return self._read(self._pronoun("it"), own) if own else self.names.variable(key)

    def _pronoun(self, key: str) -> Code:
        if key == "it" and self.item:
            return Code(self.item, lambda env, it: it, frozenset({"it"}))
        if self.this is None:
            raise Mistake("nothing says what this is about", "give the rule a `for`, or use `where`")
        return Code(self.this, _this, keys=(_this,))

    def _attribute(self, owner: Code, name: str) -> Code:
        known = self.names.attributes(owner.type)
        if fold(name) not in known:
            raise UnknownName(f"{owner.type} has no '{name}'", did_you_mean(name, known))
        return self._read(owner, known[fold(name)])

    def _read(self, owner: Code, attribute: Attribute) -> Code:
        get, read, empty = attribute.get, owner.run, Selection() if attribute.type.item else None

        def run(env: Env, it: Any) -> Any:
            value = read(env, it)
            return empty if value is None else get(env.world, value)

        code = made_of(attribute.type, run, owner, needs=attribute.needs)
        return code._replace(keys=(run,)) if owner.keys == (read,) and not attribute.type.item else code

    def _call(self, tree: Syntax) -> Code:
        key = fold(tree.word)
        if key in FUNCTIONS:
            return call(self, key, tree.parts)
        table = self.names.table(tree.word)
        if len(tree.parts) != len(table.inputs):
            raise Mistake(f"{table.name} is looked up by {', '.join(i.name for i in table.inputs)}")
        return table.call(
            [self._input(part, i.type) for part, i in zip(tree.parts, table.inputs, strict=True)]
        )

    def _input(self, tree: Syntax, type: Type) -> Code:
        code = self.compile(tree, type)
        if code.type.kind != type.kind and None in (code.type.words, type.words):
            raise Mistake(f"'{tree.text}' is {code.type}, where {type} is wanted")
        return code

    def _where(self, tree: Syntax) -> Code:
        source, condition = self.list(tree.parts[0]), tree.parts[1]
        inner = self.inside(source)
        tests = [inner._test(part) for part in (condition.parts if condition.op == "and" else [condition])]
        test = operators.junction([code for code, _ in tests], False)
        return filtered(source, test, [probe for _, probes in tests for probe in probes])

    def _arithmetic(self, tree: Syntax, expected: Type | None) -> Code:
        a, b = (self.compile(part, REGION if expected == REGION else None) for part in tree.parts)
        if tree.op in "+-" and a.type.item and b.type.item and a.type.item.kind == b.type.item.kind:
            return remembered(operators.joined(tree.op, a, b))
        if tree.op in "+-" and spatial.is_spatial(a):
            return spatial.combined(tree.op, *map(spatial.as_region, (a, b), (p.text for p in tree.parts)))
        for code, part in zip((a, b), tree.parts, strict=True):
            if code.type.kind != "number" and code.type != BLANK:
                raise Mistake(f"'{part.text}' is {code.type}, where a number is wanted")
        return operators.arithmetic(tree.op, a, b)

    def _test(self, tree: Syntax) -> tuple[Code, Sequence[Probe]]:
        """A condition, with the ways to find the items that meet it."""
        if tree.op in ("in", "within"):
            return self._membership(tree)
        if tree.op not in ("=", "!=", "<", "<=", ">", ">="):
            return self.typed(tree, TRUTH), ()
        a, b = self._pair(tree.parts[0], tree.parts[1])
        if {a.type.kind, b.type.kind} == {"hex", "place"}:
            a, b = spatial.location(a), spatial.location(b)
        indexed = tree.op == "=" and operators.plainly_equal(a.type, b.type)
        return operators.comparison(tree.op, a, b), [Probe(a, b, False), Probe(b, a, False)] * indexed

    def _pair(self, left: Syntax, right: Syntax, expected: Type | None = None) -> tuple[Code, Code]:
        """Each side helps to read the other: in `type = armor`, and in `armor = type`."""
        try:
            a = self.compile(left, expected)
        except UnknownName as unknown:
            if left.op not in _LEAVES:
                raise
            try:
                b = self.compile(right, expected)
            except UnknownName:
                raise unknown from None
            if b.type.words is None:
                raise
            return self.compile(left, b.type), b
        return a, self.compile(right, expected or a.type)

    def _membership(self, tree: Syntax) -> tuple[Code, Sequence[Probe]]:
        thing, last = self.compile(tree.parts[0]), tree.parts[-1]
        if thing.type.kind in spatial.LOCATED:
            region = self.region(last)
            if tree.op == "within":
                region = spatial.around(region, self.typed(tree.parts[1], NUMBER))
            return spatial.inside(thing, region), [Probe(spatial.location(thing), region, True)]
        if tree.op == "within":
            raise Mistake(f"'{tree.parts[0].text}' is {thing.type}, which is not in any one hex")
        others = [self.compile(part, thing.type) for part in (last.parts if last.op == "list" else [last])]
        return operators.junction([operators.comparison("=", thing, other) for other in others], True), ()
