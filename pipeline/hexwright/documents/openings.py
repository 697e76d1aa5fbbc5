"""The section number that opens a line, told from an amount or a reference that happens to stand there."""

import re
from typing import NamedTuple

from hexwright.documents.languages import UNSPACED, is_unspaced, match_words, narrow
from hexwright.model.section_numbers import NUMBER, is_next

# Arrows, triangles, stars and the like. Bullets are taken off a line before it comes here.
_RELEASED_MARKS = "♦◆►*†"
_MARKS = f"{_RELEASED_MARKS}‡※←-⇿▲-◊★☆✦-➿"
_OPENING = re.compile(
    rf"""
    (?:[{_MARKS}][ ]?)?                                         # the mark of a changed or optional rule
    (?:(?:§|(?![a-z]){match_words("section")})[ ]?)?
    (?: \[(?P<square>{NUMBER})\] | \((?P<round>{NUMBER})\) | (?P<bare>{NUMBER})(?![0-9]|\.[0-9]) )
    (?:[.:]|[章节節条條項](?=[ ])|\)(?=[ ][A-Z]))?
    (?:[ ]?[-–—](?![0-9]))?                                     # a dash, unless it makes a range
    [ ]?
    """,
    re.VERBOSE,
)
_CHAPTER_OPENING = re.compile(
    rf"(?:(?:§|(?![a-z]){match_words('chapter')}) ?)?"
    rf"(?P<number>[A-Z]?[0-9]{{1,3}})(?:[.:)]| ?章|(?: [-–—])? ) ?(?=[A-ZÀ-Þ{UNSPACED}])"
)
_LONGEST_OPENING = 60
_LOWER_CASE_LABEL = re.compile(r"[a-z][^:.,]{0,30}[A-Z][^:.,]{0,30}: [A-Z]")
# A number before a title in Chinese or Japanese, or before such as "VP for Towns" or "3. Übersicht"; or after
# a word in another language than English, or after a mark that is not one of the released.
_NEWER_OPENING = re.compile(
    rf"\W*(?!(?i:rule|section|case|art\.|article|chapter)[ 0-9])[^\W\d]{{2}}|第|\W*[０-９]"
    rf"|\W*[A-Z]?[0-9.]+[a-z]?\W*(?:[{UNSPACED}«„¿]|[MV]Ps? [a-z])|[0-9]+\W*[À-Þ]"
    rf"|\({NUMBER}\) {_LOWER_CASE_LABEL.pattern}"
    rf"|(?![{_RELEASED_MARKS}])[{_MARKS}]|[^ ]+ (?![{_RELEASED_MARKS}])[{_MARKS}]"
)

_UNIT_OF_MEASURE = re.compile(r"(?:MPs?|VPs?|CM|MM|MB|x|X)\b|[\"”] ")
_TITLE_AFTER_UNIT = re.compile(r"[MV]Ps? (?:[a-z]{2,4} ){0,2}[A-Z][a-z]")
_USUAL_AMOUNT = re.compile(r"[0-9]+\.(?:50?|25|75)")

_ORNAMENTS = re.compile(f"^[{_MARKS} \"“'‘(\\[«„¿「]+")
# "2nd Army", or "1-2 Hits".
_TITLE_WITH_FIGURES = re.compile(r"[0-9]+(?:st|nd|rd|th|[-–][0-9]+)? [A-Z]")
# A label that opens with a sign, or with a name such as "d'Artois".
_ODD_LABEL = re.compile(r"[^\w\s]+ [A-Z][^:.]{1,40}:|[a-z]{1,3}['’ -][A-Z][^:.]{1,40}:")
# What follows a number that is part of a sentence: "4.2 applies here".
_SENTENCE_GOES_ON = re.compile(r"(?:is|are|and|or|to|of|in|through|above|below|applies|does|for|also)\b")

# The same in Japanese, where a particle is written in hiragana, and in Chinese.
_UNSPACED_SENTENCE_GOES_ON = re.compile(rf"[をにはがのとも的]|(?:{match_words('see_after')}|倍)(?![^\Wを])")


class NumberedOpening(NamedTuple):
    number: str
    rest: str


def parse_opening(text: str, last_number: str | None = None) -> NumberedOpening | None:
    """The section number that opens the text, and the rest; or None, as for "4.2 inches" or "4.2). Then".

    The rest may start in lower case only if the number is the next after `last_number`."""
    match = _OPENING.match(narrow(text[:_LONGEST_OPENING]))
    if not match:
        return None
    number = match["square"] or match["round"] or match["bare"]
    opening = NumberedOpening(number, text[match.end() :])
    if not opening.rest:
        # Alone on a line, "4.2." or "(4.2)" is more likely the end of a wrapped sentence.
        return opening if text in (number, f"[{number}]", f"§{number}") else None
    # A reference that ends a sentence was wrapped onto this line.
    if text.startswith(f"({number})."):
        return None
    # A word may have lost its space, as in "4.2Movement". Anything else that touches the number is no title.
    has_space_after = match.group().endswith(" ")
    is_word_next = opening.rest[:2].isalpha()
    if not has_space_after and not is_word_next:
        return None

    is_expected = bool(last_number and is_next(last_number, number))
    if _is_amount(opening, match, is_expected) or not _starts_like_rule(opening.rest, match, is_expected):
        return None
    return opening


def _is_amount(opening: NumberedOpening, match: re.Match[str], is_expected: bool) -> bool:
    """Whether the number is an amount, as in "1.5 MP". "4.2 MP Costs" is a title."""
    if not _UNIT_OF_MEASURE.match(opening.rest):
        return False
    if not _TITLE_AFTER_UNIT.match(opening.rest):
        return True
    # "1.5 MP Woods" has the form of a title too, so an amount's usual digits decide, unless it is due next.
    return bool(match["bare"] and _USUAL_AMOUNT.fullmatch(opening.number)) and not is_expected


def _starts_like_rule(rest: str, match: re.Match[str], is_expected: bool) -> bool:
    """Whether the text after a number starts as a rule or its title does."""
    first = _ORNAMENTS.sub("", rest)[:1]
    if not first or first.isupper() or _TITLE_WITH_FIGURES.match(rest):
        return True
    if not match["bare"] and _ODD_LABEL.match(rest):
        return True
    if is_unspaced(first):
        return not _UNSPACED_SENTENCE_GOES_ON.match(rest)
    # A converter may put small capitals into lower case: "(4.2) naval Blockade: ...".
    if is_expected and match["round"] and _LOWER_CASE_LABEL.match(rest) and not _SENTENCE_GOES_ON.match(rest):
        return True
    # "Rule 4.2 says" and "(4.2) says" cite the rule, even if it is the next.
    cites = match.string[:2].isalpha() or match["round"] or _SENTENCE_GOES_ON.match(rest)
    return is_expected and first.isalnum() and not cites


def is_newer_opening(text: str) -> bool:
    """Whether a section's first block opens in a way that release 1.0.0 took for plain text."""
    return bool(_NEWER_OPENING.match(text))


def parse_chapter_opening(text: str) -> NumberedOpening | None:
    """The number with no dot inside it that opens the text, and the rest. It may be a count or an item's."""
    match = _CHAPTER_OPENING.match(narrow(text[:_LONGEST_OPENING]))
    if not match:
        return None
    return NumberedOpening(match["number"], text[match.end() :])
