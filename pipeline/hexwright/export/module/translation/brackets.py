"""Dropping the brackets that code does not need, since each one within another doubles the parser's work."""

import re
from dataclasses import dataclass

# Stands for + between whole numbers, which unlike + between texts may be grouped in any way.
PLUS = "\x04"

_TOKEN = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)'|[\w.]+|\s+|&&|\|\||[<>=!]=|.""", re.DOTALL)
_CHOICE, _SUM, _SIGN, _OPERAND = 1, 9, 11, 12
# How tightly each operator binds.
_RANKS = {
    "?": _CHOICE, ":": _CHOICE, "||": 2, "&&": 3, "|": 4, "^": 5, "&": 6,
    "==": 7, "!=": 7, "<": 8, "<=": 8, ">": 8, ">=": 8,
    "+": _SUM, "-": _SUM, PLUS: _SUM, "*": 10, "/": 10, "%": 10, "!": _SIGN,
}  # fmt: skip
# After these an expression begins afresh.
_STARTS = ("(", ",", "?", ":", "")


@dataclass
class _Group:
    start: int  # the place of its opening bracket
    before: str  # the token before that
    is_after_sign: bool
    rank: int = _OPERAND  # of the loosest operator in it
    has_text_sum: bool = False


def drop_spare_brackets(code: str) -> str:
    """Code that means the same. Any text in it must be a literal."""
    tokens = _TOKEN.findall(code)
    places = [place for place, token in enumerate(tokens) if not token.isspace()]
    groups = [_Group(0, "", False)]
    before, is_after_sign = "", False
    for place, next_place in zip(places, [*places[1:], None], strict=False):
        token = tokens[place]
        is_sign = token == "!" or (token == "-" and (before in _RANKS or before in _STARTS))
        if token == "(":
            groups.append(_Group(place, before, is_after_sign))
        elif token == ")":
            group = groups.pop()
            if _is_spare(group, "" if next_place is None else tokens[next_place]):
                tokens[group.start] = tokens[place] = ""
                groups[-1].rank = min(groups[-1].rank, group.rank)
                groups[-1].has_text_sum |= group.has_text_sum
        elif token in _RANKS:
            groups[-1].rank = min(groups[-1].rank, _SIGN if is_sign else _RANKS[token])
            groups[-1].has_text_sum |= token == "+"
        before, is_after_sign = token, is_sign
    return "".join(tokens).replace(PLUS, "+")


def _is_spare(group: _Group, after: str) -> bool:
    """Whether a pair of brackets can go. Those of a call, of a cast, and before a method's name cannot."""
    before = group.before
    if not (before in _RANKS or before in _STARTS) or not (after in _RANKS or after in (")", ",", "")):
        return False
    if group.is_after_sign or group.rank == _SIGN:
        return group.rank == _OPERAND
    if group.rank == _CHOICE:
        return before in _STARTS and after in (")", ",", ":", "")
    if group.rank < _RANKS.get(after, 0):
        return False
    if before in _STARTS or group.rank > _RANKS[before]:
        return True
    return group.rank == _RANKS[before] and (
        before in ("&&", "||") or (before == PLUS and not group.has_text_sum)
    )
