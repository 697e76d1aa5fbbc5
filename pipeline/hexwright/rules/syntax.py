"""The text of an expression into a syntax tree. Nothing here, or anywhere, hands it to Python."""

import functools
import re
from collections.abc import Callable
from typing import NamedTuple

from hexwright.formats.words import MONTHS, SHORT_MONTHS
from hexwright.limits import EXPRESSION_DEPTH
from hexwright.rules.errors import ExpressionError

KEYWORDS = frozenset("and or not in within of where if then else is before after".split())  # noqa: SIM905
COMPARISONS = ("=", "!=", "<", "<=", ">", ">=")

_TOKEN = re.compile(
    r"""
      (?P<date> [0-9]{4} - [0-9]{2} (?: - [0-9]{2} )? (?! [\w.] ) )
    | (?P<clock> [0-9]{1,2} : [0-9]{2} (?! [\w.:] ) )
    | (?P<number> (?: [0-9]{1,15} (?: \. [0-9]{1,15} )? [¼½¾⅓⅔]? | [¼½¾⅓⅔] ) (?! \w | \.[0-9] ) )
    # A word may hold an apostrophe, or a hyphen between two letters.
    | (?P<word> \w+ (?: ['’] \w+ | (?<= [^\W\d] ) - (?= [^\W\d] ) \w+ )* )
    | " (?P<quoted> [^"]* ) " | “ (?P<curly> [^”]* ) ” | ' (?P<single> [^']* ) '
    | (?P<sign> <= | >= | != | <> | == | [-+*/=<>(),.≤≥≠×−–] )
    | (?P<other> \S )
    """,
    re.VERBOSE,
)
_SIGN_SPELLINGS = {"==": "=", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">=", "×": "*", "−": "-", "–": "-"}
_COMPARISON_WORDS = {"is": "=", "before": "<", "after": ">"}
_STRAY_SIGN_HINTS = {
    "&": "write `and`",
    "|": "write `or`",
    "!": "write `not`",
    "%": "write 50% as 1/2",
    **dict.fromkeys("\"“'", "a quote is not closed"),
}
_MONTH_WORDS = frozenset(month.lower() for month in (*MONTHS, *SHORT_MONTHS))
# Enough of the rest of an expression for its writer to find the spot.
_LONGEST_EXCERPT = 30


class Syntax(NamedTuple):
    """A part of an expression, whose names mean nothing yet.

    `op` is an operator, or "list", or else one of those that have a `word`: "number", "name", "quoted",
    "call" and ".".
    """

    op: str
    text: str  # as it was written
    parts: tuple["Syntax", ...] = ()
    word: str = ""

    @property
    def is_leaf(self) -> bool:
        return self.op in ("name", "quoted", "number")


# The implied left sides: `in Finland` is `it in Finland`, and `-3` is `0 - 3`.
_IT = Syntax("name", "it", word="it")
_ZERO = Syntax("number", "0", word="0")


class _ExpressionToken(NamedTuple):
    kind: str  # a keyword or a sign is its own kind
    text: str
    start: int
    end: int


@functools.lru_cache(maxsize=4096)
def parse(text: str) -> Syntax:
    """The syntax tree of an expression. Raises ExpressionError."""
    return _ExpressionParser(" ".join(text.split())).parse_all()


def _list_tokens(text: str) -> list[_ExpressionToken]:
    """The tokens of an expression, and then one of kind "end". Raises ExpressionError for a stray sign."""
    tokens = []
    for match in _TOKEN.finditer(text):
        kind = match.lastgroup or ""
        word = match[kind]
        if kind == "other":
            hint = _STRAY_SIGN_HINTS.get(word, "put a name that holds it in quotes")
            raise ExpressionError("'{sign}' means nothing here", hint=hint, sign=word)
        if kind == "sign":
            kind = _SIGN_SPELLINGS.get(word, word)
        elif kind == "word" and word.lower() in KEYWORDS:
            kind = word.lower()
        elif kind in ("curly", "single"):
            kind = "quoted"
        tokens.append(_ExpressionToken(kind, word, match.start(), match.end()))
    return [*tokens, _ExpressionToken("end", "", len(text), len(text))]


class _ExpressionParser:
    """Recursive descent. The methods stand in order from the loosest binding to the tightest."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = _list_tokens(text)
        self._place = 0
        self._depth = 0
        self._open_radii = 0  # how many a `within` still waits for its `of`

    def parse_all(self) -> Syntax:
        tree = self._parse_expression()
        if self._next.kind == "end":
            return tree
        hint = None
        if self._next.kind in ("<", "<=", ">", ">="):
            hint = "make two comparisons, as in `1 < steps and steps < 3`"
        raise self._explain_unexpected("`and`, `or` or the end", hint)

    def _parse_expression(self) -> Syntax:
        """`if a then b else c`, `a where b`, or anything that binds tighter."""
        start = self._next.start
        self._go_deeper()
        if self._take("if"):
            condition = self._parse_expression()
            self._expect("then")
            if_true = self._parse_expression()
            self._expect("else")
            tree = self._make_node(start, "if", condition, if_true, self._parse_expression())
        else:
            tree = self._parse_chain(("where",), self._parse_or)
        self._depth -= 1
        return tree

    def _parse_or(self) -> Syntax:
        return self._parse_series("or", self._parse_and)

    def _parse_and(self) -> Syntax:
        return self._parse_series("and", self._parse_negation)

    def _parse_negation(self) -> Syntax:
        start = self._next.start
        is_negated = False
        while self._take("not"):
            is_negated = not is_negated
        tree = self._parse_comparison()
        return self._make_node(start, "not", tree) if is_negated else tree

    def _parse_comparison(self) -> Syntax:
        """`a < b`, `a is not b`, `a in b` or `a within 2 hexes of b`; or else a sum alone."""
        start = self._next.start
        left = _IT if self._next.kind in ("in", "within") else self._parse_sum()
        word_is = self._take("is")
        negation = self._take("not")
        if self._take("in"):
            tree = self._make_node(start, "in", left, self._parse_sum())
        elif self._take("within"):
            self._open_radii += 1
            radius = self._parse_sum()
            self._open_radii -= 1
            if self._is_at_hexes() or self._next.text.lower() in ("space", "spaces"):
                self._take("word")
            self._expect("of")
            tree = self._make_node(start, "within", left, radius, self._parse_sum())
        elif operator := self._take(*COMPARISONS, *_COMPARISON_WORDS) or word_is:
            op = _COMPARISON_WORDS.get(operator.kind, operator.kind)
            tree = self._make_node(start, op, left, self._parse_sum())
        elif negation:
            raise self._explain_unexpected("`in` or `within`")
        else:
            return left
        return self._make_node(start, "not", tree) if negation else tree

    def _parse_sum(self) -> Syntax:
        return self._parse_chain(("+", "-"), self._parse_product)

    def _parse_product(self) -> Syntax:
        return self._parse_chain(("*", "/"), self._parse_signed)

    def _parse_signed(self) -> Syntax:
        """An atom, with any sign before it and any fields after it: -hex.height."""
        start, depth = self._next.start, self._depth
        sign = self._take("-", "+")
        tree = self._parse_atom()
        while self._take("."):
            self._go_deeper()
            field_name = self._parse_field_name()
            tree = self._make_node(start, ".", tree, word=field_name)
        self._depth = depth
        return self._make_node(start, sign.kind, _ZERO, tree) if sign else tree

    def _parse_field_name(self) -> str:
        if quoted := self._take("quoted"):
            return quoted.text
        if self._next.kind != "word":
            raise self._explain_unexpected("a name")
        return self._parse_name()

    def _parse_atom(self) -> Syntax:
        """A number, a name, a date, a text in quotes, a call, or one or more expressions in brackets."""
        first = self._next
        if self._take("("):
            first_item, *others = self._parse_items()
            return self._make_node(first.start, "list", first_item, *others) if others else first_item
        # A number before a month begins a date, which is read as a name: 22 June 1941.
        if first.kind == "number" and self._after_next.text.lower() not in _MONTH_WORDS:
            self._take("number")
            return self._make_node(first.start, "number", word=first.text)
        if self._take("quoted"):
            word = first.text
        elif self._take("date"):
            clock = self._take("clock")
            word = f"{first.text} {clock.text}" if clock else first.text
        elif first.kind in ("word", "number"):
            word = self._parse_name()
        else:
            raise self._explain_unexpected("a name or a number")
        if self._take("("):
            return self._make_node(first.start, "call", *self._parse_items(), word=word)
        return self._make_node(first.start, "quoted" if first.kind == "quoted" else "name", word=word)

    def _parse_name(self) -> str:
        """Words, and the numbers among them: Soviet Union, day 2, 22 June 1941, Out of supply."""
        words = []
        while token := self._take("word", "number", "clock"):
            words.append(token.text)
            # In `within range hexes of X`, the name is `range`.
            if self._is_at_hexes() and self._after_next.kind == "of":
                break
            if not self._open_radii and self._next.kind == "of" and self._after_next.kind == "word":
                self._take("of")
                words.append("of")
        return " ".join(words)

    def _parse_items(self) -> list[Syntax]:
        """The expressions up to a closing bracket."""
        items = [self._parse_expression()]
        while self._take(","):
            items.append(self._parse_expression())
        self._expect(")")
        return items

    def _parse_series(self, op: str, parse_part: Callable[[], Syntax]) -> Syntax:
        """`a or b or c`, as one node."""
        start = self._next.start
        first = parse_part()
        others = []
        while self._take(op):
            others.append(parse_part())
        return self._make_node(start, op, first, *others) if others else first

    def _parse_chain(self, ops: tuple[str, ...], parse_part: Callable[[], Syntax]) -> Syntax:
        """`a - b + c`, as `(a - b) + c`."""
        start, depth = self._next.start, self._depth
        tree = parse_part()
        while operator := self._take(*ops):
            self._go_deeper()
            tree = self._make_node(start, operator.kind, tree, parse_part())
        self._depth = depth
        return tree

    @property
    def _next(self) -> _ExpressionToken:
        return self._tokens[self._place]

    @property
    def _after_next(self) -> _ExpressionToken:
        return self._tokens[self._place + 1]

    def _is_at_hexes(self) -> bool:
        return self._next.text.lower() in ("hex", "hexes")

    def _take(self, *kinds: str) -> _ExpressionToken | None:
        """The next token, which is then passed, if it is of one of these kinds."""
        token = self._next
        if token.kind not in kinds:
            return None
        self._place += 1
        return token

    def _expect(self, kind: str) -> None:
        if not self._take(kind):
            raise self._explain_unexpected(f"`{kind}`")

    def _explain_unexpected(self, wanted: str, hint: str | None = None) -> ExpressionError:
        token = self._next
        if token.kind == "end":
            return ExpressionError("the expression ends where {wanted} is wanted", wanted=wanted)
        if token.kind == "clock":
            hint = "put its date before a time, or compare `hour` with a number"
        if token.kind in KEYWORDS:
            hint = f"put a name that holds '{token.text}' in quotes"
        excerpt = self._text[token.start : token.start + _LONGEST_EXCERPT]
        return ExpressionError(
            "'{text}' stands where {wanted} is wanted", hint=hint, text=excerpt, wanted=wanted
        )

    def _make_node(self, start: int, op: str, *parts: Syntax, word: str = "") -> Syntax:
        """A node whose text runs from `start` to the last token that was taken."""
        end = self._tokens[self._place - 1].end
        return Syntax(op, self._text[start:end], parts, word)

    def _go_deeper(self) -> None:
        """Count one more level of the tree. Raises ExpressionError past the limit."""
        self._depth += 1
        if self._depth > EXPRESSION_DEPTH.most:
            raise ExpressionError(
                "over the limit of {limit} {what}", limit=EXPRESSION_DEPTH.most, what=EXPRESSION_DEPTH.name
            )
