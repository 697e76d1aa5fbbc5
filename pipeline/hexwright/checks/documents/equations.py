"""The equations in a text, and their values.

The text becomes tokens, each with a symbol of one character: n for a number, one of + - * / = ( ), or a space
for anything that breaks a sum. Their symbols in a row are a shape such as "n+n=n", for patterns."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from hexwright.documents.wording import NUMERALS

_WITH_THOUSANDS = r"(?<![\w.])[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])"
# Not part of a word, a section's number, odds or a percentage; but the x of 2x3 may touch it.
_PLAIN_NUMBER = (
    r"(?:(?<![\w.])|(?<=[0-9]x))[0-9]{1,9}(?:\.[0-9]{1,4})?(?: ?[½¼¾])?(?![0-9]|[.:][0-9]|[a-wyz%])"
)
_TOKEN = re.compile(
    rf"(?P<number>{_WITH_THOUSANDS}|{_PLAIN_NUMBER}|[½¼¾])"
    r"|(?P<sign>[-–−+×*÷/]|(?<![A-Za-z])[xX](?![A-Za-z])|\b(?:plus|minus|times|multiplied by|divided by)\b)"
    r"|(?P<equals>(?<![<>=])=(?![=>])|→|\b(?:equals|makes|gives|is|for a total of|totals)\b)"
    r"|(?P<bracket>[()])"
    r"|(?P<word>[^\W\d][\w’']*(?:-[^\W\d]+)*)"
    r"|(?P<stop>[^\s,]|,(?! for a total))"
)
# Any other sign multiplies.
_SIGNS = {
    "+": "+",
    "plus": "+",
    "-": "-",
    "–": "-",
    "−": "-",
    "minus": "-",
    "/": "/",
    "÷": "/",
    "divided by": "/",
}
_VULGAR_FRACTIONS = {"½": Fraction(1, 2), "¼": Fraction(1, 4), "¾": Fraction(3, 4)}
_BREAK = " "

# "(for the river)", or "[4.2]".
_REMARK = re.compile(r"\([^()0-9]*\)|\[[^\[\]=]*\]")
_COMMA_BEFORE_MODIFIER = re.compile(r",(?= [-+–−][0-9])")
# This many words after a number may say what it counts, unless one of them starts a new clause.
_MOST_WORDS_AFTER_NUMBER = 3
_JOINING_WORD = re.compile("and|or|so|then|to|if|but|per|of|each|with|by|than|at|in|on", re.I)
_SIGN_AFTER_WORD = re.compile(r" (?:[+=×]|plus\b|minus\b|equals\b)")

# Patterns over shapes.
_SIGNED = r"[-+]?n"
_TERM = rf"(?:{_SIGNED}|\({_SIGNED}(?:[-+*/]{_SIGNED})*\))"
_EXPRESSION = rf"{_TERM}(?:[-+*/]{_TERM}){{0,30}}"
_NOT_IN_MID_SUM = r"(?<![-+*/n)])"
# It only looks ahead, so that in a=b=c both a=b and b=c are found.
_WITH_EQUALS_SIGN = re.compile(
    rf"{_NOT_IN_MID_SUM}(?=(?P<left>{_EXPRESSION})=(?P<right>{_EXPRESSION})(?![-+*/]))"
)
_WITH_WORKING_IN_BRACKETS = re.compile(
    rf"{_NOT_IN_MID_SUM}(?P<left>n)\((?P<right>n(?:[-+*]n){{1,30}})\)(?![-+*/=])"
)


class SumToken(NamedTuple):
    """One symbol of a sum, with its offsets in the text. Only a number has a `value`."""

    symbol: str
    start: int
    end: int
    value: Fraction = Fraction(0)


class EquationSide(NamedTuple):
    tokens: list[SumToken]

    @property
    def shape(self) -> str:
        return "".join(token.symbol for token in self.tokens)

    @property
    def numbers(self) -> list[Fraction]:
        return [token.value for token in self.tokens if token.symbol == "n"]

    @property
    def start(self) -> int:
        return self.tokens[0].start

    @property
    def end(self) -> int:
        return self.tokens[-1].end


class WrittenEquation(NamedTuple):
    """Such as "4 + 3 = 7", "7 = 4 + 3" or "7 (4 + 3)"."""

    working: EquationSide  # the side with more numbers
    result: EquationSide
    text: str
    start: int
    end: int
    has_working_in_brackets: bool


def find_equations(text: str, in_example: bool) -> Iterator[WrittenEquation]:
    """All that has the form of an equation, right or wrong. In an example, numbers in words count too."""
    tokens = _split_into_tokens(text, in_example)
    shape = "".join(token.symbol for token in tokens)
    for form in (_WITH_EQUALS_SIGN, _WITH_WORKING_IN_BRACKETS):
        for match in form.finditer(shape):
            left = EquationSide(tokens[match.start("left") : match.end("left")])
            right = EquationSide(tokens[match.start("right") : match.end("right")])
            working, result = (right, left) if len(right.numbers) > len(left.numbers) else (left, right)
            in_brackets = form is _WITH_WORKING_IN_BRACKETS
            written, end = text[left.start : right.end], right.end
            if in_brackets:
                closing_bracket = tokens[match.end("right")]
                written, end = f"{written})", closing_bracket.end
            yield WrittenEquation(working, result, written, left.start, end, in_brackets)


def _split_into_tokens(text: str, in_example: bool) -> list[SumToken]:
    """The text's numbers, signs and brackets, with a break for any word that a sum cannot run past."""
    text = _blank_asides(text, in_example)
    tokens: list[SumToken] = []
    last_symbol = _BREAK
    words_passed = 0
    for match in _TOKEN.finditer(text):
        token = _read_token(match, in_example)
        if token is None:
            words_passed += 1
            if _can_pass_over(match.group(), last_symbol, words_passed):
                continue
            token = SumToken(_BREAK, *match.span())
        elif token.symbol == last_symbol == "n" and words_passed:
            # "Turn 3 brings 2 + 2": the second number starts afresh.
            tokens.append(SumToken(_BREAK, *match.span()))
        tokens.append(token)
        last_symbol = token.symbol
        words_passed = 0
    return tokens


def _blank_asides(text: str, in_example: bool) -> str:
    """The text with remarks such as "(for the river)" turned into spaces, so that offsets stay the same."""
    text = _REMARK.sub(lambda remark: " " * len(remark.group()), text)
    if in_example and text.count("=") == 1:
        # "He rolls 4, +2 for armour, -1 for woods = 5".
        return _COMMA_BEFORE_MODIFIER.sub(" ", text)
    return text


def _read_token(match: re.Match[str], in_example: bool) -> SumToken | None:
    """The token, or None for a word that is no number."""
    written = match.group()
    start, end = match.span()
    match match.lastgroup:
        case "word":
            if in_example and written.casefold() in NUMERALS and _is_operand(match):
                return SumToken("n", start, end, Fraction(NUMERALS[written.casefold()]))
            return None
        case "number":
            whole = written.rstrip("½¼¾ ").replace(",", "")
            return SumToken("n", start, end, Fraction(whole or 0) + _VULGAR_FRACTIONS.get(written[-1], 0))
        case "sign":
            return SumToken(_SIGNS.get(written, "*"), start, end)
        case "equals":
            return SumToken("=", start, end)
        case "bracket":
            return SumToken(written, start, end)
    return SumToken(_BREAK, start, end)


def _is_operand(word: re.Match[str]) -> bool:
    """Whether a number in words is part of a sum, as in "two plus three", and not a count of things."""
    text = word.string
    if _SIGN_AFTER_WORD.match(text, word.end()):
        return True
    ends_clause = text[word.end() : word.end() + 1] in ("", ".", ",", ";")
    return ends_clause and text.endswith(("= ", "equals "), 0, word.start())


def _can_pass_over(word: str, last_symbol: str, words_passed: int) -> bool:
    """Whether a sum goes on past a word, as "2 strong units + a 3" does past all three.

    `words_passed` counts the words since the last token, this one included."""
    if last_symbol == "n":
        return words_passed <= _MOST_WORDS_AFTER_NUMBER and not _JOINING_WORD.fullmatch(word)
    return last_symbol in ("=", "+") and word in ("a", "the") and words_passed == 1


def evaluate(side: EquationSide, left_to_right: bool = False) -> Fraction:
    """The value of a side. Many examples are worked `left_to_right`, with no precedence for * and /."""
    return _evaluate_until_bracket(iter(side.tokens), left_to_right)


def _evaluate_until_bracket(tokens: Iterator[SumToken], left_to_right: bool) -> Fraction:
    """The value of the tokens up to a closing bracket, or to their end."""
    settled = Fraction(0)  # the sum of the terms before the one in hand
    term = Fraction(0)
    operator, sign = "+", 1
    for token in tokens:
        if token.symbol == ")":
            break
        if token.symbol == "-":
            sign = -sign
        elif token.symbol in ("*", "/"):
            operator = token.symbol
        elif token.symbol != "+":
            value = _evaluate_until_bracket(tokens, left_to_right) if token.symbol == "(" else token.value
            if operator == "+":
                settled, term = settled + term, sign * value
            else:
                if left_to_right:
                    settled, term = Fraction(0), settled + term
                term = term * sign * value if operator == "*" else term / (sign * value)
            operator, sign = "+", 1
    return settled + term
