"""Just enough of BeanShell to tell a sure mistake, and which properties an expression reads.

BeanShell is the Java-like language of VASSAL's {expressions}.
"""

import functools
import re
from typing import Literal, NamedTuple

_TOKEN = re.compile(
    r"""\s*(?:
      (?P<comment> //.* | /\*[\s\S]*?(?:\*/|$) )
    | (?P<value>
          "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])*'     # quoted text
        | \$[^$"(){}&|=]+\$[\w$]*                   # a $name$, which VASSAL fills in first
        | \.?\d[\w.]* )                             # a number
    | (?P<word> [\w$]+ )
    | (?P<sign> \+\+ | -- | [-+!~](?![=~]) )        # these need no value before them
    | (?P<operator>
          && | \|\| | =~ | !~ | [-+*/%&|^!=]= | <<=? | >>>?=? | [<>]=? | [*/%&|^=?:.,]
        | @[a-z_]+ )                                # @and, @gt and the like
    | (?P<open> [(\[] )
    | (?P<close> [)\]] )
    | (?P<other> \S ))""",
    re.VERBOSE,
)
_LITERALS = ("true", "false", "null", "void")
# What holds any of these is more than one plain expression.
_BEYOND_EXPRESSIONS = frozenset({
    "new", "instanceof", "if", "else", "for", "while", "return", "int", "float", "double", "long",
    ";", "{", "}", "++", "--",
})  # fmt: skip
_CLOSING_BRACKETS = {"(": ")", "[": "]"}


class BeanShellSlip(NamedTuple):
    """A mistake of syntax, and the token that it is about. If it is about two, `other` is the second."""

    kind: Literal[
        "open quote", "stray", "unopened", "unclosed", "nothing before", "nothing after", "nothing between"
    ]
    token: str
    other: str = ""


class BeanShellReading(NamedTuple):
    slip: BeanShellSlip | None
    properties: frozenset[str]


class _BeanShellToken(NamedTuple):
    kind: str  # the name of its group in _TOKEN
    text: str

    @property
    def is_operand(self) -> bool:
        return self.kind in ("value", "word")

    @property
    def ends_value(self) -> bool:
        return self.kind in ("value", "word", "close")


# An expression begins as if after an operator, since a value must follow.
_START = _BeanShellToken("operator", "")


@functools.lru_cache(maxsize=1 << 14)
def read_beanshell(braced: str) -> BeanShellReading:
    """The first mistake in an {expression}, and the properties that it reads. Statements are not judged."""
    tokens = _split_tokens(braced.strip().removeprefix("{").removesuffix("}"))
    if any(token.text in _BEYOND_EXPRESSIONS for token in tokens):
        return BeanShellReading(None, frozenset())
    properties = _find_bare_names(tokens) | _find_quoted_names(tokens)
    return BeanShellReading(_find_slip(tokens), frozenset(properties))


def _split_tokens(expression: str) -> list[_BeanShellToken]:
    tokens = []
    for match in _TOKEN.finditer(expression.strip()):
        if match.lastgroup and match.lastgroup != "comment":
            tokens.append(_BeanShellToken(match.lastgroup, match[match.lastgroup]))
    return tokens


def _find_bare_names(tokens: list[_BeanShellToken]) -> set[str]:
    """The words that stand for properties, and not for functions, objects or their members."""
    texts = [token.text for token in tokens]
    names = set()
    for before, token, after in zip(["", *texts], tokens, [*texts[1:], ""], strict=False):
        is_name = token.kind == "word" and token.text not in _LITERALS and "$" not in token.text
        if is_name and before != "." and after not in ("(", "."):
            names.add(token.text)
    return names


def _find_quoted_names(tokens: list[_BeanShellToken]) -> set[str]:
    """The name in each GetProperty("name")."""
    texts = [token.text for token in tokens]
    names = set()
    for function, _bracket, argument, after in zip(texts, texts[1:], texts[2:], texts[3:], strict=False):
        # VASSAL fills in a $name$ first, so a text with one is not known until the game is played.
        is_fixed_text = argument.startswith('"') and "$" not in argument
        if function == "GetProperty" and is_fixed_text and after == ")":
            names.add(argument[1:-1])
    return names


def _find_slip(tokens: list[_BeanShellToken]) -> BeanShellSlip | None:
    """The first mistake of syntax; None if there is none."""
    awaited_brackets: list[str] = []
    previous = _START
    for token in tokens:
        if token.kind == "open":
            awaited_brackets.append(_CLOSING_BRACKETS[token.text])
        elif token.kind == "close" and (not awaited_brackets or awaited_brackets.pop() != token.text):
            return BeanShellSlip("unopened", token.text)
        if slip := _judge_neighbors(previous, token):
            return slip
        previous = token
    if awaited_brackets:
        return BeanShellSlip("unclosed", awaited_brackets.pop())
    if tokens and previous.kind in ("operator", "sign"):
        return BeanShellSlip("nothing after", previous.text)
    return None


def _judge_neighbors(previous: _BeanShellToken, token: _BeanShellToken) -> BeanShellSlip | None:
    """Why the token cannot follow the previous one; None if it can."""
    if token.kind == "other":
        return BeanShellSlip("open quote" if token.text in "\"'" else "stray", token.text)
    if token.kind == "close" and previous.kind in ("operator", "sign"):
        return BeanShellSlip("nothing after", previous.text)
    if token.kind == "operator" and not previous.ends_value:
        return BeanShellSlip("nothing before", token.text)
    # A value after a closing bracket may follow a cast, and a $name$ may stand for anything.
    if token.is_operand and previous.is_operand and "$" not in previous.text + token.text:
        return BeanShellSlip("nothing between", previous.text, token.text)
    return None
