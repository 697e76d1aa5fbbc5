"""The words and signs of an expression."""

import re
from typing import NamedTuple

from hexwright.vassal.beanshell.tree import SlipError

_TOKEN = re.compile(
    r"""
      (?P<space> [\x00-\x20\x80-\xbf]+ | //.*[\r\n] | /\*[\s\S]*?\*/ )
    | (?P<comment> // | /\* )
    | (?P<long> "{3} [\s\S]*? "{3} )
    | (?P<text> "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])*' )
    | (?P<placeholder> \w* (?: \$[^$"(){}&|=]+\$ \w* )+ [\w$]* )
    | (?P<number> \.?\d (?: [eE][-+]\d | [\w.] )* )
    | (?P<word> [\w$]+ )
    | (?P<sign>
          \+\+ | -- | && | \|\| | =~ | !~ | [-+*/%&|^!=]= | <<=? | >>>?=? | [<>]=? | @[a-z_]+
        | [-+!~*/%&|^=?:.,;()\[\]] )
    | (?P<other> [\s\S] )""",
    re.VERBOSE,
)
# A whole number with a leading zero is octal, so it cannot hold an 8 or a 9.
_NUMBER = re.compile(
    r"""(?: [1-9]\d* | 0[0-7]* | 0x[\da-f]+ ) l?
      | (?: \d+\.\d* | \.\d+ | \d+(?=[efd]) ) (?: e[-+]?\d+ )? [fd]?""",
    re.VERBOSE | re.IGNORECASE,
)
_LETTER = re.compile(r"\\u+[\da-fA-F]{4}|\\[0-3][0-7]{2}|\\[0-7]{1,2}|\\?[\s\S]")
_ESCAPES = {"n": "\n", "t": "\t", "b": "\b", "r": "\r", "f": "\f", "\\": "\\", "'": "'", '"': '"'}
_SPELT_SIGNS = {
    "@gt": ">", "@lt": "<", "@gteq": ">=", "@lteq": "<=", "@or": "||", "@and": "&&", "@bitwise_and": "&",
    "@bitwise_or": "|", "@left_shift": "<<", "@right_shift": ">>", "@right_unsigned_shift": ">>>",
}  # fmt: skip


class BshToken(NamedTuple):
    kind: str  # the name of its group in _TOKEN, or "end"
    text: str
    start: int


def split_tokens(expression: str, start: int, end: int) -> list[BshToken]:
    """The tokens of that part of the text, and then one of the kind "end"."""
    tokens = []
    for match in _TOKEN.finditer(expression, start, end):
        if match.lastgroup and match.lastgroup != "space":
            tokens.append(BshToken(match.lastgroup, _SPELT_SIGNS.get(match[0], match[0]), match.start()))
    return [*tokens, BshToken("end", "", end)]


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def split_letters(written: str) -> list[str]:
    """How each letter of a quoted text is written: as itself, or as an escape."""
    return _LETTER.findall(written)


def unescape(written: str) -> str:
    """What stands between quotes, as the text that it means. Raises SlipError for an unknown escape."""
    if "\\" not in written:
        return written
    return "".join(map(_read_letter, split_letters(written)))


def _read_letter(written: str) -> str:
    code = written[1:]
    if not code:
        return written
    if code in _ESCAPES:
        return _ESCAPES[code]
    if code[0] in "01234567":
        return chr(int(code, 8))
    if len(code) > 1:
        return chr(int(code.lstrip("u"), 16))
    raise SlipError("escape", written)
