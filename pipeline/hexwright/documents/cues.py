"""The words around a number that show it to be a reference, a quantity or a hex, in one language."""

import re
from functools import cache
from typing import NamedTuple

from hexwright.documents.languages import ENGLISH, UNSPACED, has_capital_nouns, match_words

_SEE_TITLE = r"\b(?i:see) [A-Z][\w-]+(?: [\w-]+)?[,:]"
_QUANTITY_SIGN = r"[%°×=÷″]|[x*+] ?[0-9]|:1|to 1\b|[\"”] (?:x|by)\b"


class NumberCues(NamedTuple):
    """Patterns for the end of the text before a number, or for the start of the text after it."""

    before_reference: re.Pattern[str]
    after_reference: re.Pattern[str]
    preposition: re.Pattern[str]
    before_quantity: re.Pattern[str]
    after_quantity: re.Pattern[str]
    before_hex: re.Pattern[str]
    range_joiner: re.Pattern[str]
    whole_number: re.Pattern[str]  # all of a reference such as "see chapter 7"


@cache
def compile_cues(language: str) -> NumberCues:
    def words(kind: str) -> str:
        return match_words(kind, language)

    see_chapter = "[Ss]ee (?:[Ss]ection|[Rr]ule|[Cc]hapter)"
    if language != ENGLISH:
        see_chapter = f"{words('see')} ?{words('chapter')}"
    # "4.2 Points" is a section with its title, except where every noun has a capital.
    small = "" if has_capital_nouns(language) else "(?![A-Z])"
    return NumberCues(
        before_reference=re.compile(rf"(?:{words('see')}[.:,]?|§§?|\.{{4}}|{_SEE_TITLE}) ?[(\[#]?$"),
        after_reference=re.compile(rf" ?{words('see_after')}"),
        preposition=re.compile(rf"{words('preposition')} $"),
        before_quantity=re.compile(
            rf"(?:{words('quantity')}\.?:? ?\(?|(?:\b[xX]|[×=+*÷~≈<>]) ?|(?:^|[ (])[-−])$"
        ),
        after_quantity=re.compile(rf" ?(?:{_QUANTITY_SIGN})|[ -]?{small}{words('unit')}|[ -][A-Z]Ps?\b"),
        before_hex=re.compile(rf"{words('hex')} ?$"),
        range_joiner=re.compile(rf" ?(?:[-–—~]|{words('to')}) ?"),
        whole_number=re.compile(
            rf"(?:{see_chapter}|§) ?(?P<number>[0-9]{{1,3}})"
            rf"(?![^\W{UNSPACED}]|[.,][0-9]| ?(?![章节節])[{UNSPACED}])"
        ),
    )
