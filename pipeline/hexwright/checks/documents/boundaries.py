"""Pairs of rules that leave out the value between them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hexwright.checks.documents._quote import quote
from hexwright.documents.wording import COUNT, MONTH, count_value
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.model.document import Document

_YEAR = r"(?:[12][0-9]{3}|['‘’]?[0-9]{2})"
_TURN = r"(?:game[- ])?(?:turn|round|day|week|impulse)"
_PERIOD = (
    rf"(?:{MONTH}\.?|spring|summer|fall|autumn|winter),? (?:of )?{_YEAR}|(?:[0-9]{{1,2}} {MONTH}"
    rf"|{MONTH} [0-9]{{1,2}},?)(?: [12][0-9]{{3}})?"
    rf"|(?:0?[1-9]|1[0-2])/(?:[12][0-9])?[0-9]{{2}}(?!/)|[12][0-9]{{3}}"
    rf"|(?:{_TURN} |GT ?){COUNT}|(?:[0-9]+(?:st|nd|rd|th)|[a-z]+th|second|third) {_TURN}|"
    rf"(?-i:{MONTH})"
)
_BOUND = re.compile(
    r"\b(?:(?P<before>before|prior to|earlier than|pre(?=-))"
    r"|(?P<after>after|later than|subsequent to|following|post(?=-)))[ -](?:the )?"
    rf"(?P<period>{_PERIOD})\b"
    r"(?! (?:begins|starts|ends|is over))"
    r"|(?:(?P<below>\b(?:(?:less|fewer|lower) than|below|under) |< ?)"
    r"|(?P<above>\b(?:(?:more|greater|higher) than|above|over) |(?<![-=])> ?))"
    rf"(?P<amount>{COUNT})\b(?![.,/:-][0-9])(?P<unit> [A-Za-z]+)?",
    re.I,
)
_INCLUSIVE = re.compile(r"\b(?:(?:on|in|at|during|to|of) (?:or|and)|no|not|never|nor) (?:\w+ )?$", re.I)
_WORTH_READING = re.compile(
    r"efore|rior to|fter|than|elow|bove|nder|ver [0-9]|re-|ost-|quent to|ollowing|[<>]"
)
# History, and what is done before the game starts, leave nothing open.
_NARRATED = re.compile(r"\b(?:was|were|had|did|became)\b")
_FIRST = re.compile(r"(?:tur|rou|day|wee|imp) 1|1 st \w+")
# How many blocks apart the two halves of a pair may be.
_REACH = 3


class _Bound(NamedTuple):
    block: int
    match: re.Match[str]
    value: str
    low: bool


@check("boundary-gap", "warning", Input.DOCUMENT, on=Document)
def boundary_gap(document: Document, found: Check) -> Iterator[Finding]:
    """One rule holds before a date or below a number, the next after or above it, and neither at it.

    "Before Turn 5" and "after Turn 5" say nothing of Turn 5. Write "on or after", or give the case its own
    rule."""
    recent: list[_Bound] = []
    for index, block in enumerate(document.blocks):
        recent = [bound for bound in recent if index - bound.block <= _REACH]
        for match in _BOUND.finditer(block.text) if _WORTH_READING.search(block.text) else ():
            if _INCLUSIVE.search(block.text[max(0, match.start() - 25) : match.start()]):
                continue
            bound = _Bound(
                index,
                match,
                _normal(match["period"] or match["amount"]),
                bool(match["before"] or match["below"]),
            )
            other = next((b for b in recent if b.value == bound.value and b.low != bound.low), None)
            recent = [*recent[-20:], bound]
            if other and _are_a_pair(document, other, bound) and not _is_covered(document, other, bound):
                recent = [b for b in recent if b.value != bound.value]
                first = document.blocks[other.block]
                if match["period"]:
                    told = all(_NARRATED.search(_clause(b.match)) for b in (other, bound))
                    alike = not told and not _FIRST.fullmatch(bound.value)
                else:
                    unit = _unit(match)
                    alike = unit == _unit(other.match) and (bool(unit) or _is_condition(block.text, match))
                yield found(
                    f"{quote(_said(other.match))} and {quote(_said(match))} leave out "
                    f"{match['period'] or 'exactly ' + match['amount']}",
                    document.source(block, match.start()),
                    hint="say which of the two it belongs to",
                    related=[(document.source(first, other.match.start()), "the other half is here")],
                    severity=None if alike else "note",
                )


def _is_condition(text: str, match: re.Match[str]) -> bool:
    return bool(re.search(r"\b(?:if|when)\b[^.]*$", text[max(0, match.start() - 80) : match.start()], re.I))


def _clause(match: re.Match[str]) -> str:
    return match.string[match.end() : match.end() + 60].partition(". ")[0]


def _said(match: re.Match[str]) -> str:
    return match[0].removesuffix(match["unit"] or "")


def _unit(match: re.Match[str]) -> str:
    return (match["unit"] or "").casefold().rstrip("s")


def _normal(text: str) -> str:
    """One spelling for "Turn five" and "turn 5", or for "July '41" and "Jul 1941"."""
    text = re.sub(rf"\b{COUNT}\b", lambda count: str(count_value(count[0])), text)
    words = re.findall(r"[a-z]+|[0-9]+", text.casefold().replace("game", "").replace("gt", "turn "))
    return " ".join(
        word[-2:] if re.fullmatch("19..", word) else word[:3] if word.isalpha() else word
        for word in words
        if word != "of"
    )


def _are_a_pair(document: Document, first: _Bound, second: _Bound) -> bool:
    sections = [document.lineage(document.blocks[bound.block].section)[:2] for bound in (first, second)]
    related = sections[0][:1] == sections[1][:1] or (
        second.block - first.block <= 2 and sections[0][1:] == sections[1][1:]
    )
    # "Never less than 2 or more than 2" is one rule, and an odd way to say "exactly".
    joined = first.block == second.block and second.match.start() - first.match.end() < 6
    return related and not joined and bool(first.match["period"]) == bool(second.match["period"])


def _is_covered(document: Document, first: _Bound, second: _Bound) -> bool:
    """Whether the text around the pair speaks of the value itself."""
    sections = {document.blocks[bound.block].section for bound in (first, second)}
    near = document.blocks[max(0, first.block - 2) : second.block + 3]
    text = " ".join(block.text for block in near if block.section in sections or block is near[-1])
    if re.search(
        r"\b(?:otherwise|exactly|equal|inclusive|a tie|a draw|all other|(?:on|in|during) that \w+)\b",
        text,
        re.I,
    ):
        return True
    rest = _BOUND.sub(
        lambda m: m[0] if _INCLUSIVE.search(text[max(0, m.start() - 25) : m.start()]) else " ", text
    )
    mentions = re.finditer(
        rf"\b(?:{_PERIOD})\b" if first.match["period"] else rf"(?<![\w.]){COUNT}\b(?!\.[0-9])", rest, re.I
    )
    return any(_normal(mention[0]) == first.value for mention in mentions)
