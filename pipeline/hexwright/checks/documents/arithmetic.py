"""Sums that are worked out wrongly.

An equation's "working" is the side that is to be worked out, and its "shape" is such as "n+n": see
equations.py. A "tight" dash has no spaces round it."""

import math
import re
from collections.abc import Iterator
from fractions import Fraction

from hexwright.checks.documents.equations import WrittenEquation, evaluate, find_equations
from hexwright.checks.documents.quoting import shorten
from hexwright.checks.documents.severity import soften_unless
from hexwright.checks.documents.spans import locate_text
from hexwright.checks.documents.worded_sums import check_worded_sums
from hexwright.documents.wording import look_back
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.model.document import Block, Document

# Every sum has one of these, and most blocks have none.
_WORTH_READING = re.compile(r"[=→]|equals|total|plus|minus|times|[0-9] ?[+×x] ?[0-9]|(?:ied|ded) by")
# As in "DR = Defender retreats".
_KEY_TO_SYMBOL = re.compile(r"[=→] ?(?!minus|plus|the )[A-Za-z]{2}")
_SCALES_THE_SUM = re.compile(r"(?:\b(?:half|third|quarter|twice|double)|%)(?: of)? $", re.I)
_CAPS_THE_RESULT = re.compile(
    r"[^.]{0,40}\b(?:most|least|max(?:imum)?|min(?:imum)?|capped|treat(?:ed)?|cannot)\b"
)
_COUNTED_NOUN = re.compile(r" (?!for |from |total)(?P<noun>[A-Za-z]{2,})")
_ANY_WORD = re.compile(r"[A-Za-z]{2}")

_TIGHT_DASH = re.compile(r"[0-9][-–][0-9]")
_ENDS_WITH_TIGHT_DASH = re.compile(r"[0-9][-–][0-9]+$")
_SPACED_SIGN = re.compile(r" [-–−+x×*/÷] ")
_SURE_SIGN = re.compile("[=(+×÷]|plus|minus|times| by | x | [-–−] ")
_SURE_DIVISION = re.compile(" / |÷|divided")
_SURE_SUBTRACTION = re.compile("minus|= ?[-–−]")
# "361/2" is what is left of 36½ when the fraction is lost.
_LOST_FRACTION = re.compile(r"[0-9]1/[24]\b")
# A result may be given to one decimal place.
_TOLERANCE = Fraction(1, 10)


@check("wrong-arithmetic", "warning", Input.DOCUMENT, on=Document)
def wrong_arithmetic(document: Document, found: Check) -> Iterator[Finding]:
    """A sum in the text does not come out as stated.

    Players trust an example over the rule. A division may be rounded either way, and "1-3 = 2 hits" is a
    range of die rolls, not a subtraction. Where the numbers may not be a sum at all, this is a note.

    Example:
        $ hexwright check rules.txt
        == rules.txt
      - Example: Two units attack with a strength of 4 + 3 = 8.
      + Example: Two units attack with a strength of 4 + 3 = 7.
    """
    for index, block in enumerate(document.blocks):
        in_example = index in document.example_blocks
        if in_example and block.kind != "row":
            yield from check_worded_sums(document, block, found)
        # Only in an example can a sum's result be a word.
        text = block.text if in_example else _KEY_TO_SYMBOL.sub("", block.text)
        if block.kind != "contents" and _WORTH_READING.search(text):
            yield from _check_equations(document, block, in_example, found)


def _check_equations(document: Document, block: Block, in_example: bool, found: Check) -> Iterator[Finding]:
    """Findings for the block's equations that are written with signs, and do not come out as stated."""
    for equation in find_equations(block.text, in_example):
        if not _is_arithmetic(equation, in_example):
            continue
        right_result = _find_corrected_result(equation)
        if right_result is None or _SCALES_THE_SUM.search(look_back(block.text, equation.start, reach=20)):
            continue
        yield found(
            '"{sum}" is wrong: it comes to {result:g}',
            locate_text(document, block, equation.start, equation.end),
            sum=shorten(equation.text),
            result=float(right_result),
            severity=soften_unless(_is_surely_wrong(block, equation, in_example)),
        )


def _is_arithmetic(equation: WrittenEquation, in_example: bool) -> bool:
    """Whether it is a sum, and not a fraction, a range, odds or a counter's rating, which look the same."""
    text, shape = equation.text, equation.working.shape
    if len(equation.working.numbers) < 2 or not _SURE_SIGN.search(text) or _LOST_FRACTION.search(text):
        return False
    # A tight dash among spaced signs is a counter's rating, as in "2 x 4-6", or odds, as in "12 / 5 = 2-1".
    if _TIGHT_DASH.search(text) and _SPACED_SIGN.search(text):
        return False
    if shape == "n/n":
        return _is_division(equation, in_example)
    if shape == "n-n":
        return _is_subtraction(equation, in_example)
    # "3-3-8" is a rating.
    return not (_TIGHT_DASH.search(text) and set(shape) <= {"n", "-"})


def _is_division(equation: WrittenEquation, in_example: bool) -> bool:
    """Whether "a/b" divides, and is not a fraction or a ratio that is turned into odds."""
    gives_odds = equation.result.shape == "n-n"
    if gives_odds:
        return False
    if _SURE_DIVISION.search(equation.text):
        return True
    # "1/2" is a fraction, but an example's "12/4 = 3" divides.
    dividend, divisor = equation.working.numbers
    return in_example and dividend > divisor and "=" in equation.text


def _is_subtraction(equation: WrittenEquation, in_example: bool) -> bool:
    """Whether "a-b" subtracts, and is not a range of die rolls or odds."""
    text = equation.text
    first, second = equation.working.numbers
    is_range = first < second and not _SURE_SUBTRACTION.search(text)
    gives_odds = equation.result.start < equation.working.start and _ENDS_WITH_TIGHT_DASH.search(text)
    if is_range or gives_odds:
        return False
    if not _TIGHT_DASH.search(text):
        return True
    # Outside an example, "3-1 = ..." says what happens at those odds.
    return "=" in text and (in_example or second != 1)


def _find_corrected_result(equation: WrittenEquation) -> Fraction | None:
    """The right result, or None if the stated one can be read as right, or the working divides by zero."""
    try:
        right_result = evaluate(equation.working)
        readings = (right_result, evaluate(equation.working, left_to_right=True))
        stated = evaluate(equation.result)
    except ZeroDivisionError:
        return None
    for value in readings:
        if stated in (math.floor(value), math.ceil(value)) or abs(stated - value) < _TOLERANCE:
            return None
    # "4 + 3 = 7 - 1 = 6" carries a running total on.
    first, *more = equation.result.tokens
    if more and first.value in readings:
        return None
    return right_result


def _is_surely_wrong(block: Block, equation: WrittenEquation, in_example: bool) -> bool:
    """Whether an equation that does not add up is a mistake, and not some other use of numbers."""
    # With words between the numbers, some of them may be names: "Turn 3 + 2 turns".
    has_no_words = not _ANY_WORD.search(block.text, equation.working.start, equation.working.end)
    # "7 (4 + 2)" can only be a sum.
    if has_no_words and equation.has_working_in_brackets and "+" in equation.text:
        return True
    is_capped = _CAPS_THE_RESULT.match(block.text, max(equation.working.end, equation.result.end))
    if block.kind == "row" or is_capped or _combines_units(equation):
        return False
    nouns = _list_nouns(block.text, equation)
    # In "2 corps + 1 army = 5 points" the things added have values of their own.
    counts_different_things = all(nouns) and len(set(nouns)) == len(nouns)
    if counts_different_things:
        return False
    counts_one_thing = all(nouns) and len(set(nouns)) == 1
    return in_example or ("=" in equation.text and (has_no_words or counts_one_thing))


def _list_nouns(text: str, equation: WrittenEquation) -> list[str]:
    """What each number of the working counts, and then the result; "" where the text does not say."""
    nouns = []
    for token in (*equation.working.tokens, equation.result.tokens[-1]):
        if token.symbol == "n":
            match = _COUNTED_NOUN.match(text, token.end)
            nouns.append(match["noun"].rstrip("s") if match else "")
    return nouns


def _combines_units(equation: WrittenEquation) -> bool:
    """Whether the total is no more than one of its parts, as when pieces merge: "1 + 1 = 1 full unit"."""
    parts = equation.working.numbers
    can_only_grow = min(parts) >= 1 and set(equation.working.shape) <= {"n", "+", "*"}
    return can_only_grow and equation.result.shape == "n" and evaluate(equation.result) <= max(parts)
