"""Pairs of rules that leave out the value between them, or both cover it."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from hexwright.checks.documents.document_set import DocumentInSet
from hexwright.checks.documents.quoting import shorten
from hexwright.checks.documents.severity import soften_unless
from hexwright.checks.documents.spans import locate_text
from hexwright.documents.wording import COUNT, MONTH, look_back, parse_count
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.model.document import Document

_FULL_YEAR = "[12][0-9]{3}"
_YEAR = f"(?:{_FULL_YEAR}|['‘’]?[0-9]{{2}})"
_TURN = r"(?:game[- ])?(?:turn|round|day|week|impulse)"
_PERIOD = "|".join(
    (
        rf"(?:{MONTH}\.?|spring|summer|fall|autumn|winter),? (?:of )?{_YEAR}",  # July '41
        rf"(?:[0-9]{{1,2}} {MONTH}|{MONTH} [0-9]{{1,2}},?)(?: {_FULL_YEAR})?",  # 22 June 1941
        r"(?:0?[1-9]|1[0-2])/(?:[12][0-9])?[0-9]{2}(?!/)",  # 6/41
        _FULL_YEAR,
        rf"(?:{_TURN} |GT ?){COUNT}",  # Turn 5
        rf"(?:[0-9]+(?:st|nd|rd|th)|[a-z]+th|second|third) {_TURN}",  # 5th turn
        rf"(?-i:{MONTH})",  # May, but not may
    )
)
_BEFORE = r"(?P<before>before|prior to|earlier than|pre(?=-))"
_AFTER = r"(?:after|later than|subsequent to|following|post(?=-))"
_BOUND_IN_TIME = (
    rf"\b(?:{_BEFORE}|{_AFTER})[ -](?:the )?(?P<period>{_PERIOD})\b(?! (?:begins|starts|ends|is over))"
)
_BELOW = r"(?P<below>\b(?:(?:less|fewer|lower) than|below|under) |< ?)"
_ABOVE = r"(?:\b(?:(?:more|greater|higher) than|above|over) |(?<![-=])> ?)"
_BOUND_IN_AMOUNT = rf"(?:{_BELOW}|{_ABOVE})(?P<amount>{COUNT})\b(?![.,/:-][0-9])(?P<unit> [A-Za-z]+)?"
# Looking at the first letter first makes the search several times as quick.
_BOUND = re.compile(rf"(?=[<>]|\b[abefghlmopsu])(?:{_BOUND_IN_TIME}|{_BOUND_IN_AMOUNT})", re.I)
# Every bound has one of these, and most blocks have none.
_WORTH_READING = re.compile(
    r"efore|rior to|fter|than|elow|bove|nder|ver [0-9]|re-|ost-|quent to|ollowing|[<>]"
)
# "On or after", "no more than".
_MAKES_INCLUSIVE = re.compile(r"\b(?:(?:on|in|at|during|to|of) (?:or|and)|no|not|never|nor) (?:\w+ )?$", re.I)

_ANY_PERIOD = re.compile(rf"\b(?:{_PERIOD})\b", re.I)
_ANY_AMOUNT = re.compile(rf"(?<![\w.]){COUNT}\b(?!\.[0-9])", re.I)
_COVERS_THE_REST = re.compile(
    r"\b(?:otherwise|exactly|equal|inclusive|a tie|a draw|all other|(?:on|in|during) that \w+)\b", re.I
)
_PAST_TENSE = re.compile(r"\b(?:was|were|had|did|became)\b")
_FIRST_TURN = re.compile(r"(?:tur|rou|day|wee|imp) 1|1 st \w+")  # as _normalize_value spells it
_IN_CONDITION = re.compile(r"\b(?:if|when)\b[^.]*$", re.I)

# How many blocks apart the two halves of a pair may be: in one section, and in two that are side by side.
_REACH = 3
_REACH_ACROSS_SECTIONS = 2
# The text within this many blocks of the pair may cover the value.
_COVER_REACH = 2
# With fewer characters between them, two bounds are one rule: "less than 2 or more than 2".
_SHORTEST_GAP = 6
# This bounds the work on a long table of limits.
_MOST_RECENT = 20


class _ExclusiveBound(NamedTuple):
    """A phrase such as "before Turn 5" or "more than 10 points", which leaves out the value it names."""

    block: int
    match: re.Match[str]
    value: str  # in one spelling

    @property
    def is_in_time(self) -> bool:
        return bool(self.match["period"])

    @property
    def is_upper_limit(self) -> bool:
        return bool(self.match["before"] or self.match["below"])

    @property
    def phrase(self) -> str:
        return self.match.group().removesuffix(self.match["unit"] or "")

    @property
    def unit(self) -> str:
        return (self.match["unit"] or "").casefold().rstrip("s")

    @property
    def is_history(self) -> bool:
        """Whether its clause goes on in the past tense, and so tells of events and is no rule."""
        clause, _, _ = self.match.string[self.match.end() : self.match.end() + 60].partition(". ")
        return bool(_PAST_TENSE.search(clause))

    @property
    def is_in_condition(self) -> bool:
        return bool(_IN_CONDITION.search(look_back(self.match.string, self.match.start(), reach=80)))

    def is_opposite_of(self, other: "_ExclusiveBound") -> bool:
        return self.value == other.value and self.is_upper_limit != other.is_upper_limit


@check("boundary-gap", "warning", Input.DOCUMENT, on=DocumentInSet)
def boundary_gap(subject: DocumentInSet, found: Check) -> Iterator[Finding]:
    """Two rules, or two rows of a table, leave out a value that lies between them.

    "Before Turn 5" and "after Turn 5" say nothing of Turn 5, and neither do "Turns 1-4" and "Turns 6-10".
    Widen one of the two, or give the case its own rule.

    Example:
        $ hexwright check rules.txt
        == rules.txt
        Before Turn 5 the rivers are frozen.
      - After Turn 5 they may be crossed only at bridges.
      + On or after Turn 5 they may be crossed only at bridges.
    """
    yield from _check_opposite_bounds(subject.document, found)
    yield from subject.range_runs.report(found, gaps=True)


@check("range-overlap", "warning", Input.DOCUMENT, on=DocumentInSet)
def range_overlap(subject: DocumentInSet, found: Check) -> Iterator[Finding]:
    """Two rules, or two rows of a table, both cover a value.

    A player who rolls it has two results to choose from. Narrow one of the two ranges.

    Example:
        $ hexwright check rules.md
        == rules.md
        | Die | Weather |
        |---|---|
        | 1-3 | Clear |
      - | 3-5 | Rain |
      + | 4-5 | Rain |
        | 6 | Snow |
    """
    yield from subject.range_runs.report(found, gaps=False)


def _check_opposite_bounds(document: Document, found: Check) -> Iterator[Finding]:
    """Findings for such as "before July 1941" with "after July 1941"."""
    recent: list[_ExclusiveBound] = []
    for bound in _find_bounds(document):
        recent = [earlier for earlier in recent if bound.block - earlier.block <= _REACH]
        opposite = next(filter(bound.is_opposite_of, recent), None)
        recent = [*recent[-_MOST_RECENT:], bound]
        if opposite and _are_a_pair(document, opposite, bound) and not _is_covered(document, opposite, bound):
            # One gap gets one finding, however many rules border on it.
            recent = [earlier for earlier in recent if earlier.value != bound.value]
            yield _report(document, opposite, bound, found)


def _find_bounds(document: Document) -> Iterator[_ExclusiveBound]:
    for index, block in enumerate(document.blocks):
        if not _WORTH_READING.search(block.text):
            continue
        for match in _BOUND.finditer(block.text):
            if not _is_inclusive(match):
                yield _ExclusiveBound(index, match, _normalize_value(match["period"] or match["amount"]))


def _is_inclusive(bound: re.Match[str]) -> bool:
    """Whether the words before a bound take its value in, as "on or" and "no" do."""
    return bool(_MAKES_INCLUSIVE.search(look_back(bound.string, bound.start(), reach=25)))


def _normalize_value(text: str) -> str:
    """One spelling for "Turn five" and "GT5", or for "July '41" and "Jul 1941".

    Years of the 1900s lose their century, and words are cut to three letters."""
    text = re.sub(rf"\b{COUNT}\b", lambda count: str(parse_count(count.group())), text)
    text = text.casefold().replace("game", "").replace("gt", "turn ")
    words = []
    for word in re.findall(r"[a-z]+|[0-9]+", text):
        if re.fullmatch("19..", word):
            words.append(word.removeprefix("19"))
        elif word.isdigit():
            words.append(word)
        elif word != "of":
            words.append(word[:3])
    return " ".join(words)


def _are_a_pair(document: Document, first: _ExclusiveBound, second: _ExclusiveBound) -> bool:
    """Whether the two are halves of one rule."""
    if first.is_in_time != second.is_in_time:
        return False
    if first.block == second.block:
        return second.match.start() - first.match.end() >= _SHORTEST_GAP
    first_section, second_section = (
        document.blocks[first.block].section,
        document.blocks[second.block].section,
    )
    if first_section == second_section:
        return True
    are_siblings = _find_parent(document, first_section) == _find_parent(document, second_section)
    return are_siblings and second.block - first.block <= _REACH_ACROSS_SECTIONS


def _find_parent(document: Document, section: int | None) -> int | None:
    return None if section is None else document.sections[section].parent


def _is_covered(document: Document, first: _ExclusiveBound, second: _ExclusiveBound) -> bool:
    """Whether nearby text deals with the value that the pair leaves out, by naming it or by "otherwise"."""
    text = _join_text_around(document, first, second)
    if _COVERS_THE_REST.search(text):
        return True
    # "After Turn 5" names the value without covering it, so such bounds are blanked. "On or after" stays.
    without_bounds = _BOUND.sub(lambda bound: bound.group() if _is_inclusive(bound) else " ", text)
    any_value = _ANY_PERIOD if first.is_in_time else _ANY_AMOUNT
    return first.value in map(_normalize_value, any_value.findall(without_bounds))


def _join_text_around(document: Document, first: _ExclusiveBound, second: _ExclusiveBound) -> str:
    """The text of the pair's blocks, and of those near them in the same sections."""
    sections = {document.blocks[first.block].section, document.blocks[second.block].section}
    start = max(0, first.block - _COVER_REACH)
    stop = second.block + _COVER_REACH + 1
    *earlier, last = document.blocks[start:stop]
    texts = [block.text for block in earlier if block.section in sections]
    # The last block counts in any section, since the rule for the value may stand under the next heading.
    return " ".join([*texts, last.text])


def _is_surely_gap(first: _ExclusiveBound, second: _ExclusiveBound) -> bool:
    """Whether the value that the pair leaves out is one that a player will need a rule for."""
    if second.is_in_time:
        # History, and what is done before the game starts, leave nothing open.
        return not (first.is_history and second.is_history) and not _FIRST_TURN.fullmatch(second.value)
    # Two amounts may be of different things, unless they share a unit or stand in a condition.
    return first.unit == second.unit and (bool(second.unit) or second.is_in_condition)


def _report(document: Document, first: _ExclusiveBound, second: _ExclusiveBound, found: Check) -> Finding:
    start = second.match.start()
    at = locate_text(document, document.blocks[second.block], start, start + len(second.phrase))
    report = partial(
        found,
        first=shorten(first.phrase),
        second=shorten(second.phrase),
        hint="say which of the two it belongs to",
        related=[
            (document.source(document.blocks[first.block], first.match.start()), "the other half is here")
        ],
        severity=soften_unless(_is_surely_gap(first, second)),
    )
    if second.is_in_time:
        return report('"{first}" and "{second}" leave out {value}', at, value=second.match["period"])
    return report('"{first}" and "{second}" leave out exactly {value}', at, value=second.match["amount"])
