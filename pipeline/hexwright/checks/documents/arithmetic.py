"""Sums that are worked out wrongly."""

import math
import re
from collections.abc import Iterator
from fractions import Fraction

from hexwright.checks.documents._quote import quote
from hexwright.checks.documents._worked import slips
from hexwright.documents.wording import NUMERALS
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.model.document import Document

_TOKEN = re.compile(
    r"(?P<number>(?<![\w.])[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|(?:(?<![\w.])|(?<=[0-9]x))[0-9]{1,9}"
    r"(?:\.[0-9]{1,4})?(?: ?[½¼¾])?(?![0-9]|[.:][0-9]|[a-wyz%])|[½¼¾])"
    r"|(?P<sign>[-–−+×*÷/]|(?<![A-Za-z])[xX](?![A-Za-z])|\b(?:plus|minus|times|multiplied by|divided by)\b)"
    r"|(?P<equals>(?<![<>=])=(?![=>])|→|\b(?:equals|makes|gives|is|for a total of|totals)\b)"
    r"|(?P<open>\()|(?P<close>\))|(?P<word>[^\W\d][\w’']*(?:-[^\W\d]+)*)|(?P<stop>[^\s,]|,(?! for a total))"
)
_WORTH_READING = re.compile(r"[=→]|equals|total|plus|minus|times|[0-9] ?[+×x] ?[0-9]|(?:ied|ded) by")
_SCALED = re.compile(r"(?:\b(?:half|third|quarter|twice|double)|%)(?: of)? $", re.I)
_CAPPED = re.compile(r"[^.]{0,40}\b(?:most|least|max(?:imum)?|min(?:imum)?|capped|treat(?:ed)?|cannot)\b")
_NOUN = re.compile(r" (?!for |from |total)([A-Za-z]{2,})")
_SIGNS = {"–": "-", "−": "-", "minus": "-", "plus": "+", "÷": "/", "divided by": "/"}
_VULGAR = {"½": Fraction(1, 2), "¼": Fraction(1, 4), "¾": Fraction(3, 4)}
_BREAKS = re.compile("and|or|so|then|to|if|but|per|of|each|with|by|than|at|in|on", re.I)
_NUMBER = r"[-+]?n"
_TERM = rf"(?:{_NUMBER}|\({_NUMBER}(?:[-+*/]{_NUMBER})*\))"
_EXPRESSION = rf"{_TERM}(?:[-+*/]{_TERM}){{0,30}}"
# Over a string of one letter a token: "n+n=n", or a result with its working in brackets, "n(n+n)".
_EQUATION = re.compile(rf"(?<![-+*/n)])(?=({_EXPRESSION})=({_EXPRESSION})(?![-+*/]))")
_WORKING = re.compile(r"(?<![-+*/n)])(n)\((n(?:[-+*]n){1,30})\)(?![-+*/=])")

_Token = tuple[str, Fraction, int, int]


@check("wrong-arithmetic", "warning", Input.DOCUMENT, on=Document)
def wrong_arithmetic(document: Document, found: Check) -> Iterator[Finding]:
    """A sum in the text does not come out as stated.

    Players trust an example over the rule. A division may be rounded either way, and "1-3 = 2 hits" is a
    range of die rolls, not a subtraction. Where the numbers may not be a sum at all, this is a note."""
    examples = {index for span in document.examples for index in range(span.first, span.last + 1)}
    for index, block in enumerate(document.blocks):
        for slip in slips(block.text) if index in examples and block.kind != "row" else ():
            message = f"{quote(slip.written, 80)} is wrong: it comes to {slip.right}"
            yield found(message, document.source(block, slip.start), severity=None if slip.sure else "note")
        if block.kind == "contents" or not _WORTH_READING.search(block.text):
            continue
        tokens = _tokens(block.text, index in examples)
        shape = "".join(token[0] for token in tokens)
        for match in (*_EQUATION.finditer(shape), *_WORKING.finditer(shape)):
            sides = [tokens[match.start(group) : match.end(group)] for group in (1, 2)]
            working, result = sorted(sides, key=lambda side: -sum(token[0] == "n" for token in side))
            written = block.text[sides[0][0][2] : sides[1][-1][3]] + ")" * (match.re is _WORKING)
            if (right := _correction(working, result, written, index in examples)) is None:
                continue
            start, end = sides[0][0][2], sides[1][-1][3]
            if _SCALED.search(block.text[max(0, start - 20) : start]):
                continue
            # With words between the numbers, some of them may be names: "Turn 3 + 2 turns".
            bare = not re.search(r"[A-Za-z]{2}", block.text[working[0][2] : working[-1][3]])
            nouns = _nouns(block.text, working, result)
            alike = all(nouns) and len(set(nouns)) == 1
            sure = (index in examples or ((bare or alike) and "=" in written)) and block.kind != "row"
            capped = _CAPPED.match(block.text, end)
            # In "2 corps + 1 army = 5 points" the things added have values of their own.
            converts = all(nouns) and len(set(nouns)) == len(nouns)
            sure = sure and not capped and not converts and not _combines(working, result)
            yield found(
                f"{quote(written)} is wrong: it comes to {float(right):g}",
                document.source(block, start),
                severity=None if sure or (bare and match.re is _WORKING and "+" in written) else "note",
            )


def _nouns(text: str, working: list[_Token], result: list[_Token]) -> list[str]:
    """What each number counts, or "" where it does not say."""
    nouns = (_NOUN.match(text, token[3]) for token in (*working, result[-1]) if token[0] == "n")
    return [noun[1].rstrip("s") if noun else "" for noun in nouns]


def _combines(working: list[_Token], result: list[_Token]) -> bool:
    """A total that is no more than one of its parts was not miscounted: "1 + 1 = 1 full unit"."""
    parts = [token[1] for token in working if token[0] == "n"]
    grows = min(parts) >= 1 and all(token[0] in "n+*" for token in working)
    return grows and len(result) == 1 and result[0][1] <= max(parts)


def _tokens(text: str, example: bool) -> list[_Token]:
    """Numbers and signs. The few words that say what a number counts are passed over; others break a sum."""
    # A remark in brackets, such as "(for the river)" or "[4.2]", is blanked, so that offsets hold.
    text = re.sub(r"\([^()0-9]*\)|\[[^\[\]=]*\]", lambda remark: " " * len(remark[0]), text)
    if example and text.count("=") == 1:
        # "He rolls 4, +2 for armour, -1 for woods = 5".
        text = re.sub(r",(?= [-+–−][0-9])", " ", text)
    tokens: list[_Token] = []
    words = 0
    for match in _TOKEN.finditer(text):
        kind, said, value = match.lastgroup, match[0], Fraction(0)
        if kind == "word" and example and said.casefold() in NUMERALS and _is_operand(text, match):
            kind, said = "number", str(NUMERALS[said.casefold()])
        if kind == "word":
            words += 1
            if tokens and tokens[-1][0] == "n" and words <= 3 and not _BREAKS.fullmatch(said):
                continue
            if tokens and tokens[-1][0] in "=+" and said in ("a", "the") and words == 1:
                continue
        if kind == "number":
            if words and tokens[-1][0] == "n":
                tokens.append((" ", value, *match.span()))
            whole = said.rstrip("½¼¾ ").replace(",", "")
            letter, value = "n", Fraction(whole or 0) + _VULGAR.get(said[-1], 0)
        elif kind == "sign":
            letter = _SIGNS.get(said, said if said in "+-/" else "*")
        else:
            letter = {"equals": "=", "open": "(", "close": ")"}.get(kind or "", " ")
        words = 0
        tokens.append((letter, value, *match.span()))
    return tokens


def _is_operand(text: str, word: re.Match[str]) -> bool:
    """A number in words counts only where a sign touches it and it counts nothing: "two plus three"."""
    after = text[word.end() : word.end() + 10]
    if re.match(r" (?:[+=×]|plus\b|minus\b|equals\b)", after):
        return True
    return text.endswith(("= ", "equals "), 0, word.start()) and after[:1] in ".,;"


def _correction(working: list[_Token], result: list[_Token], written: str, example: bool) -> Fraction | None:
    """The right result, or None if the stated one can be read as right."""
    shape = "".join(token[0] for token in working)
    if shape.count("n") < 2:
        return None
    fraction = shape == "n/n" and not re.search(" / |÷|divided", written)
    if fraction and not (example and working[0][1] > working[2][1] and "=" in written):
        return None
    # "361/2" is what is left of 36½ when the fraction is lost.
    if re.search(r"[0-9]1/[24]\b", written):
        return None
    # A tight dash among spaced signs is a counter's rating, as in "2 x 4-6", or odds, as in "12 / 5 = 2-1".
    if re.search(r"[0-9][-–][0-9]", written) and re.search(r" [-–−+x×*/÷] ", written):
        return None
    if shape == "n-n" and working[0][2] > result[0][2] and re.search(r"[0-9][-–][0-9]+$", written):
        return None
    if shape == "n/n" and "".join(token[0] for token in result) == "n-n":
        return None
    dashed = re.search(r"[0-9][-–][0-9]", written) and set(shape) <= {"n", "-"}
    rising = shape == "n-n" and working[0][1] < working[2][1] and not re.search("minus|= ?[-–−]", written)
    # Ranges, odds and the ratings on a counter are written with dashes too.
    if rising or (dashed and (shape != "n-n" or "=" not in written or (not example and working[2][1] == 1))):
        return None
    if (
        "=" not in written
        and "(" not in written
        and not re.search("[+×÷]|plus|minus|times| by | x | [-–−] ", written)
    ):
        return None
    try:
        readings = [_value(working, precedence) for precedence in (True, False)]
        stated = _value(result, True)
    except ZeroDivisionError:
        return None
    for value in readings:
        if stated in (math.floor(value), math.ceil(value)) or abs(stated - value) < Fraction(1, 10):
            return None
    # "4 + 3 = 7 - 1 = 6" carries a running total on.
    if result[0][1] in readings and len(result) > 1:
        return None
    return readings[0]


def _value(tokens: list[_Token], precedence: bool) -> Fraction:
    """Without `precedence`, strictly from left to right, as many examples are worked."""
    terms: list[Fraction] = []
    operator, sign, index = "+", 1, 0
    while index < len(tokens):
        letter, value = tokens[index][:2]
        if letter == "(":
            close = next(at for at in range(index, len(tokens)) if tokens[at][0] == ")")
            letter, value, index = "n", _value(tokens[index + 1 : close], precedence), close
        if letter == "n":
            if operator == "+":
                terms.append(sign * value)
            else:
                terms = terms if precedence else [sum(terms, Fraction(0))]
                terms[-1] = terms[-1] * sign * value if operator == "*" else terms[-1] / (sign * value)
            operator, sign = "+", 1
        elif letter == "-":
            sign = -sign
        elif letter != "+":
            operator = letter
        index += 1
    return sum(terms, Fraction(0))
