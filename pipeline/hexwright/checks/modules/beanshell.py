"""Just enough of BeanShell to tell a sure mistake, and which properties an expression reads."""

import functools
import re
from typing import NamedTuple

_TOKEN = re.compile(
    r"""\s*(?:
      (?P<skip>//.*|/\*[\s\S]*?(?:\*/|$))
    | (?P<value>"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\$[^$"(){}&|=]+\$[\w$]*|\.?\d[\w.]*)
    | (?P<word>[\w$]+)
    | (?P<sign>\+\+|--|[-+!~](?![=~]))
    | (?P<operator>&&|\|\||=~|!~|[-+*/%&|^!=]=|<<=?|>>>?=?|[<>]=?|[*/%&|^=?:.,]|@[a-z_]+)
    | (?P<open>[(\[]) | (?P<close>[)\]]) | (?P<other>\S))""",
    re.VERBOSE,
)
_LITERALS = ("true", "false", "null", "void")
_KEYWORDS = {"new", "instanceof", "if", "else", "for", "while", "return", "int", "float", "double", "long"}


class Reading(NamedTuple):
    mistake: str | None
    properties: frozenset[str]


@functools.lru_cache(maxsize=1 << 14)
def read(expression: str) -> Reading:
    """`expression` is without its braces. What is more than one plain expression gets no verdict."""
    tokens = [(m.lastgroup or "", m[m.lastgroup or 0]) for m in _TOKEN.finditer(expression.strip())]
    tokens = [token for token in tokens if token[0] != "skip"]
    texts = ["", *(text for _, text in tokens), "", ""]
    if _KEYWORDS & set(texts) or {";", "{", "}", "++", "--"} & set(texts):
        return Reading(None, frozenset())
    names = {
        text
        for n, (kind, text) in enumerate(tokens, 1)
        if kind == "word" and text not in _LITERALS and "$" not in text
        if texts[n - 1] != "." and texts[n + 1] not in ("(", ".")
    }
    names |= {
        texts[n + 2][1:-1]
        for n, text in enumerate(texts[:-3])
        if text == "GetProperty"
        and texts[n + 2][:1] == '"'
        and texts[n + 3] == ")"
        and "$" not in texts[n + 2]
    }
    return Reading(_mistake(tokens), frozenset(names))


def _mistake(tokens: list[tuple[str, str]]) -> str | None:
    brackets: list[str] = []
    before, previous = "operator", ""
    for kind, text in tokens:
        complete = before in ("value", "word", "close")
        if kind == "other":
            return "a quotation mark is not closed" if text in "\"'" else f"'{text}' has no meaning here"
        if kind == "open":
            brackets.append(")" if text == "(" else "]")
        elif kind == "close":
            if not brackets or brackets.pop() != text:
                return f"a '{text}' closes nothing"
            if not complete and before != "open":
                return f"nothing follows '{previous}'"
        elif kind == "operator" and not complete:
            return f"nothing comes before '{text}'"
        # After a closing bracket a value may follow a cast, and a $name$ may stand for anything.
        elif kind in ("value", "word") and before in ("value", "word") and "$" not in previous + text:
            return f"nothing joins {previous} and {text}"
        before, previous = kind, text
    if brackets:
        return f"a '{brackets[-1]}' is missing"
    return f"nothing follows '{previous}'" if previous and before in ("operator", "sign") else None
