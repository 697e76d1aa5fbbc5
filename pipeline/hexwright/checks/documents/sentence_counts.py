"""Counts that are contradicted inside one sentence."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hexwright.checks.documents.count_claims import (
    LARGEST_MISCOUNT,
    PARTIAL_LIST,
    STANDS_ALONE,
    CountClaim,
    find_claims,
    is_near,
    list_counts,
    parse_amounts,
    presents_things,
)
from hexwright.checks.documents.quoting import shorten
from hexwright.checks.documents.severity import soften_unless
from hexwright.checks.documents.spans import locate_text
from hexwright.documents.wording import COUNT, NUMERAL, keep_last_sentence, look_back, parse_count
from hexwright.findings import Finding
from hexwright.findings.checks import Check
from hexwright.model.document import Block, Document

_PART = rf"{COUNT}(?: (?!and\b|or\b|of\b|for\b|per\b|each\b|to\b)[A-Za-z-]+){{1,3}}"
_PARTS = rf"{STANDS_ALONE}(?P<parts>{_PART}(?:, {_PART}){{0,12}},? and {_PART})"
_FOR_A_TOTAL = rf",? (?:for a total of|making a total of|totall?ing) (?P<total>{COUNT})(?P<noun> [A-Za-z]+)?"
_IN_ALL = rf"(?: \(|, )(?P<total_in_all>{COUNT})(?P<noun_in_all> [A-Za-z]+)? (?:in all|in total|total)\b"
_PARTS_WITH_TOTAL = re.compile(rf"{_PARTS}(?:{_FOR_A_TOTAL}|{_IN_ALL})(?![0-9]|[-.,:/][0-9])")
_ANY_PIECES = re.compile(" (?:units|counters|pieces|blocks|cards|markers)")
# A large total may be miscounted by up to a fifth.
_LARGEST_SHARE_MISCOUNTED = 5

_WORD_AND_FIGURE = re.compile(
    rf"(?<![\w-])(?<!hundred )(?<!and )(?P<word>{NUMERAL}) \((?P<figure>[0-9]{{1,2}})\)", re.I
)
_FIGURE_IN_BRACKETS = re.compile(r"\([0-9]{1,2}\)")  # a quick test for the pattern above
_OPERATORS = ("plus ", "less ", "minus ", "times ", "divided by ", "multiplied by ")

_OF_KIND = re.compile(r" of [\w -]{1,30}?(?=:| \()")
_BREAKDOWN = re.compile(r" ?(?:\((?P<bracketed>[^()]+)\)|: (?P<after_colon>[^.:;()]+)(?:\.|$))")
# A quick test, since most brackets and colons have no list after them.
_MAY_HAVE_LIST = re.compile(r"\([^()]*(?:, | and | & | or )|: [^.:;()]*(?:, | and | & | or )")
_ENTRY_SEPARATOR = re.compile(r",? and |, | & ")
_MORE_THAN_A_LIST = re.compile(r"\b(?:or|each|per|see|if|which|of|for)\b|/")
_LIST_OF_SINGLE_WORDS = re.compile(r"[\w-]+(?:, [\w-]+)+,? and [\w-]+")
_MOST_WORDS_IN_NAME = 3


def check_parts_with_total(document: Document, block: Block, found: Check) -> Iterator[Finding]:
    """Findings for such as "5 horse, 4 foot and 2 guns, for a total of 12"."""
    if "total" not in block.text and "in all" not in block.text:
        return
    for match in _PARTS_WITH_TOTAL.finditer(block.text):
        parts = list_counts(match["parts"])
        stated = parse_count(match["total"] or match["total_in_all"])
        noun = match["noun"] or match["noun_in_all"]
        # A total of other things than the parts may be of their strengths.
        if noun and not _ANY_PIECES.fullmatch(noun) and not match["parts"].endswith(noun):
            continue
        if _may_have_earlier_parts(block.text[: match.start()]):
            continue
        if 0 < abs(stated - sum(parts)) <= max(LARGEST_MISCOUNT, stated / _LARGEST_SHARE_MISCOUNTED):
            yield found(
                "the total is given as {stated}, but its parts add up to {total}",
                locate_text(document, block, *match.span()),
                stated=stated,
                total=sum(parts),
                severity=soften_unless(noun or len(parts) > 2),
            )


def _may_have_earlier_parts(before: str) -> bool:
    """Whether the text before the parts that were matched may hold more parts of the same total."""
    return before.endswith((", ", "plus ")) or bool(list_counts(keep_last_sentence(before)))


def check_words_against_figures(document: Document, block: Block, found: Check) -> Iterator[Finding]:
    """Findings for such as "three (4)"."""
    if not _FIGURE_IN_BRACKETS.search(block.text):
        return
    for match in _WORD_AND_FIGURE.finditer(block.text):
        in_words, in_figures = parse_count(match["word"]), int(match["figure"])
        # In "his forts plus three (6)" the figure is the result.
        is_result = block.text.endswith(_OPERATORS, 0, match.start())
        if in_words != in_figures and not is_result:
            yield found(
                '"{text}" gives two different numbers',
                locate_text(document, block, *match.span()),
                text=match.group(),
                in_words=in_words,
                in_figures=in_figures,
            )


class _InlineList(NamedTuple):
    """The things that a sentence names after their count, in brackets or after a colon."""

    claim: CountClaim
    text: str
    entries: list[str]
    in_brackets: bool
    names_kind: bool  # as "three kinds of unit" does


def check_inline_lists(document: Document, block: Block, found: Check) -> Iterator[Finding]:
    """Findings for such as "four seasons: Wet, Dry and Cold", and "12 units (5 horse and 6 guns)"."""
    if not _MAY_HAVE_LIST.search(block.text):
        return
    for claim in find_claims(block.text):
        listing = _read_inline_list(block.text, claim)
        if listing is None or claim.is_measure or claim.stated == len(listing.entries):
            continue
        amounts = parse_amounts(listing.entries)
        if len(amounts) == len(listing.entries) == len(list_counts(listing.text)):
            if sum(amounts) != claim.stated and is_near(claim.stated, sum(amounts)):
                yield found(
                    '"{claim}" are announced, but their parts add up to {total}',
                    locate_text(document, block, claim.start, claim.end),
                    claim=shorten(claim.text),
                    stated=claim.stated,
                    total=sum(amounts),
                )
        elif not any(amounts) and _has_wrong_number_of_names(block.text, listing):
            yield found(
                '"{claim}" are announced, but {count} are named',
                locate_text(document, block, claim.start, claim.end),
                claim=shorten(claim.text),
                stated=claim.stated,
                count=len(listing.entries),
                severity=soften_unless(_is_surely_whole(listing)),
            )


def _read_inline_list(text: str, claim: CountClaim) -> _InlineList | None:
    """The list that follows a claim in its sentence, or None if there is no plain and whole one."""
    kind = _OF_KIND.match(text, claim.end)
    breakdown = _BREAKDOWN.match(text, kind.end() if kind else claim.end)
    if not breakdown:
        return None
    listed = breakdown["bracketed"] or breakdown["after_colon"]
    # "One of three kinds: A, B or C" names them all, though elsewhere "or" shows a choice.
    if text.endswith("one of ", 0, claim.start):
        listed = re.sub(r",? or ", ", ", listed)
    entries = _ENTRY_SEPARATOR.split(listed)
    if len(entries) < 2 or PARTIAL_LIST.search(listed) or _MORE_THAN_A_LIST.search(listed):
        return None
    return _InlineList(
        claim, listed, entries, in_brackets=bool(breakdown["bracketed"]), names_kind=bool(kind)
    )


def _has_wrong_number_of_names(text: str, listing: _InlineList) -> bool:
    """Whether the entries are short names, and are a little more or fewer than are claimed."""
    claim, most = listing.claim, len(listing.entries)
    has_long_entry = any(len(entry.split()) > _MOST_WORDS_IN_NAME for entry in listing.entries)
    if has_long_entry or re.search("[0-9]", listing.text):
        return False
    counts_something_else = abs(claim.stated - most) > LARGEST_MISCOUNT
    if counts_something_else or not presents_things(look_back(text, claim.start, reach=30)):
        return False
    # "Air and Naval" may be one entry, unless it ends a list of single words.
    fewest = most if _LIST_OF_SINGLE_WORDS.fullmatch(listing.text) else listing.text.count(", ") + 1
    return not fewest <= claim.stated <= most


def _is_surely_whole(listing: _InlineList) -> bool:
    """Whether each thing has one entry. Brackets may hold examples, and a plural may stand for several."""
    if listing.in_brackets:
        return False
    has_plural = any(entry.endswith("s") for entry in listing.entries)
    return not has_plural or listing.names_kind or len(listing.entries) > listing.claim.stated
