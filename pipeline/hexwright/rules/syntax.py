"""The text of an expression into a tree. Nothing here, or anywhere, hands it to Python."""

import functools
import re
from collections.abc import Callable
from typing import NamedTuple

from hexwright.limits import EXPRESSION_DEPTH
from hexwright.rules.values import MONTHS

KEYWORDS = frozenset("and or not in within of where if then else is before after".split())  # noqa: SIM905

_TOKEN = re.compile(
    r"""\s*(?:(?P<date>[0-9]{4}-[0-9]{2}(?:-[0-9]{2})?(?![\w.]))
    |(?P<number>(?:[0-9]{1,15}(?:\.[0-9]{1,15})?[¼½¾⅓⅔]?|[¼½¾⅓⅔])(?!\w|\.[0-9]))
    |(?P<word>\w+(?:['’]\w+|(?<=[^\W\d])-(?=[^\W\d])\w+)*)
    |"(?P<quoted>[^"]*)"|“(?P<curly>[^”]*)”|'(?P<single>[^']*)'
    |(?P<sign><=|>=|!=|<>|==|[-+*/=<>(),.≤≥≠×−–])
    |(?P<other>\S))""",
    re.VERBOSE,
)
_SPELLINGS = {"==": "=", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">=", "×": "*", "−": "-", "–": "-"}
_COMPARISONS = {"is": "=", "before": "<", "after": ">"} | {s: s for s in ("=", "!=", "<", "<=", ">", ">=")}
_INSTEAD = {"&": "write `and`", "|": "write `or`", "!": "write `not`", "%": "write 50% as 1/2"}
_INSTEAD |= dict.fromkeys("\"“'", "a quote is not closed")
_MONTHS = frozenset(month.lower()[:length] for month in MONTHS for length in (3, 9))


class Mistake(Exception):
    """What is wrong with an expression."""

    def __init__(self, message: str, hint: str | None = None) -> None:
        super().__init__(message)
        self.hint = hint


class Syntax(NamedTuple):
    """`op` is an operator, or one of number, name, quoted, call, list and ".", which have a `word`."""

    op: str
    text: str  # as it was written
    parts: tuple["Syntax", ...] = ()
    word: str = ""


class _Token(NamedTuple):
    kind: str  # a keyword or a sign is its own kind
    text: str
    start: int
    end: int


@functools.lru_cache(maxsize=4096)
def parse(text: str) -> Syntax:
    """Raises Mistake."""
    parser = _Parser(" ".join(text.split()))
    tree = parser.expression()
    parser.expect("end")
    return tree


def _tokens(text: str) -> list[_Token]:
    tokens = []
    for found in _TOKEN.finditer(text):
        kind = found.lastgroup or ""
        word = found[kind]
        if kind == "other":
            hint = _INSTEAD.get(word, "put a name that holds it in quotes")
            raise Mistake(f"'{word}' means nothing here", hint)
        if kind == "sign":
            kind = _SPELLINGS.get(word, word)
        elif kind == "word" and word.lower() in KEYWORDS:
            kind = word.lower()
        elif kind in ("curly", "single"):
            kind = "quoted"
        tokens.append(_Token(kind, word, found.end() - len(found[0].lstrip()), found.end()))
    return [*tokens, _Token("end", "", len(text), len(text))]


class _Parser:
    """From the loosest binding to the tightest."""

    def __init__(self, text: str) -> None:
        self.text, self.tokens, self.place, self.depth = text, _tokens(text), 0, 0

    @property
    def next(self) -> _Token:
        return self.tokens[self.place]

    def take(self, *kinds: str) -> _Token | None:
        if self.next.kind not in kinds:
            return None
        self.place += self.next.kind != "end"
        return self.tokens[self.place - 1]

    def expect(self, kind: str) -> None:
        if not self.take(kind):
            raise self.unexpected("`and`, `or` or the end" if kind == "end" else f"`{kind}`")

    def unexpected(self, wanted: str) -> Mistake:
        token = self.next
        found = "the expression ends" if token.kind == "end" else f"'{self.text[token.start :][:30]}' stands"
        hint = f"put a name that holds '{token.text}' in quotes" if token.kind in KEYWORDS else None
        if token.kind in ("<", "<=", ">", ">=") and wanted.endswith("the end"):
            hint = "make two comparisons, as in `1 < steps and steps < 3`"
        return Mistake(f"{found} where {wanted} is wanted", hint)

    def node(self, start: int, op: str, *parts: Syntax, word: str = "") -> Syntax:
        return Syntax(op, self.text[start : self.tokens[self.place - 1].end], parts, word)

    def deeper(self) -> None:
        self.depth += 1
        if self.depth > EXPRESSION_DEPTH.most:
            raise Mistake(f"over the limit of {EXPRESSION_DEPTH.most} {EXPRESSION_DEPTH.name}")

    def expression(self) -> Syntax:
        start, depth = self.next.start, self.depth
        self.deeper()
        if self.take("if"):
            parts = [self.expression()]
            for keyword in ("then", "else"):
                self.expect(keyword)
                parts.append(self.expression())
            tree = self.node(start, "if", *parts)
        else:
            tree = self.chain(("where",), lambda: self.flat("or", lambda: self.flat("and", self.negation)))
        self.depth = depth
        return tree

    def flat(self, op: str, part: Callable[[], Syntax]) -> Syntax:
        start, parts = self.next.start, [part()]
        while self.take(op):
            parts.append(part())
        return self.node(start, op, *parts) if len(parts) > 1 else parts[0]

    def chain(self, ops: tuple[str, ...], part: Callable[[], Syntax]) -> Syntax:
        start, depth, tree = self.next.start, self.depth, part()
        while token := self.take(*ops):
            self.deeper()
            tree = self.node(start, token.kind, tree, part())
        self.depth = depth
        return tree

    def negation(self) -> Syntax:
        start, count = self.next.start, 0
        while self.take("not"):
            count += 1
        tree = self.comparison()
        return self.node(start, "not", tree) if count % 2 else tree

    def comparison(self) -> Syntax:
        start = self.next.start
        left = Syntax("name", "it", word="it") if self.next.kind in ("in", "within") else self.sum()
        copula, negated = self.take("is"), self.take("not")
        if self.take("in"):
            tree = self.node(start, "in", left, self.sum())
        elif self.take("within"):
            radius = self.sum()
            if self.next.text.lower() in ("hex", "hexes"):
                self.take("word")
            self.expect("of")
            tree = self.node(start, "within", left, radius, self.sum())
        elif token := self.take(*_COMPARISONS) or copula:
            tree = self.node(start, _COMPARISONS[token.kind], left, self.sum())
        elif negated:
            raise self.unexpected("`in` or `within`")
        else:
            return left
        return self.node(start, "not", tree) if negated else tree

    def sum(self) -> Syntax:
        return self.chain(("+", "-"), lambda: self.chain(("*", "/"), self.signed))

    def signed(self) -> Syntax:
        start, depth = self.next.start, self.depth
        sign, tree = self.take("-", "+"), self.atom()
        while self.take("."):
            self.deeper()
            if not (quoted := self.take("quoted")) and self.next.kind != "word":
                raise self.unexpected("a name")
            word = quoted.text if quoted else self.name()
            tree = self.node(start, ".", tree, word=word)
        self.depth = depth
        return self.node(start, sign.kind, Syntax("number", "0", word="0"), tree) if sign else tree

    def atom(self) -> Syntax:
        start = self.next.start
        if self.take("("):
            parts = self.items()
            return parts[0] if len(parts) == 1 else self.node(start, "list", *parts)
        if token := self.take("quoted", "date"):
            word, op = token.text, "quoted" if token.kind == "quoted" else "name"
        elif self.next.kind == "number" and self.tokens[self.place + 1].text.lower() not in _MONTHS:
            word = self.next.text
            self.take("number")
            return self.node(start, "number", word=word)
        elif self.next.kind in ("word", "number"):
            word, op = self.name(), "name"
        else:
            raise self.unexpected("a name or a number")
        if self.take("("):
            return self.node(start, "call", *self.items(), word=word)
        return self.node(start, op, word=word)

    def name(self) -> str:
        """Words, and the numbers among them: Soviet Union, day 2, 22 June 1941."""
        parts: list[str] = []
        while not (parts and self.at_hexes_of()) and (token := self.take("word", "number")):
            parts.append(token.text)
        return " ".join(parts)

    def at_hexes_of(self) -> bool:
        return self.next.text.lower() in ("hex", "hexes") and self.tokens[self.place + 1].kind == "of"

    def items(self) -> list[Syntax]:
        parts = [self.expression()]
        while self.take(","):
            parts.append(self.expression())
        self.expect(")")
        return parts
