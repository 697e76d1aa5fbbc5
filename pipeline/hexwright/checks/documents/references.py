"""References that lead nowhere, and those that lead out of the text."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from hexwright.checks.documents import Shelved
from hexwright.checks.documents._guesser import Guesser
from hexwright.checks.documents._quote import shorten
from hexwright.checks.documents._runs import Gaps
from hexwright.documents.links import links
from hexwright.findings import Finding, Source
from hexwright.findings.checks import Check, Input, check
from hexwright.model.document import Document, Reference, Section
from hexwright.model.section_numbers import sort_key

_FOOTNOTE = re.compile(r"(?<=[a-z.,”\"])\[([0-9]{1,2})\](?: ?\[([0-9]{1,2})\])?")
_AMOUNT = re.compile(r"\([0-9]{1,2}\.[0-9]{1,2}\)")
_MEASURED = re.compile(
    r"\b(?:calib(?:re|er)|[cm]m|inch(?:e|er)?|gun|cannon|howitzer|mortar|rifle|pistol|shell|flak|pak|price|cost"
    r"|worth|pay|dollar|euro|pound|gold|weigh(?:t)?|length|width|average|mean|ratio|rating|speed|value)s?\b"
    r"(?: [\w’'-]+){0,4} \($",
    re.I,
)
# A number that is cited this often is one fault, the loss of its section, and gets one warning.
_OFTEN = 4
_ADDED = re.compile(
    r"\b(?:add(?:ed|ition)?|new|insert|delete[d]?|removed?|former(?:ly)?|old|was|renumber\w*)\b", re.I
)


@check("dangling-reference", "warning", Input.DOCUMENT, on=Shelved)
def dangling_reference(subject: Shelved, found: Check) -> Iterator[Finding]:
    """A reference cites a section that does not exist.

    The hint names the likely target: a section whose number is a slip away, or whose title the sentence
    uses. A reference in an FAQ or errata is looked up in the game's other documents too. It is a note where
    the number may be an amount, where the section may be there but unrecognised, and for a footnote mark with
    no note."""
    document = subject.document
    lost = [link for link in links(document, subject.shelf) if link.section is None]
    times = Counter(link.reference.number for link in lost)
    judge = _Judge(subject)
    warned = set()
    for reference, book, _ in lost:
        if (verdict := judge.verdict(reference, book)) is None:
            continue
        number, message, sure = reference.number, verdict.message, verdict.sure
        if times[number] >= _OFTEN and not _is_placeholder(number):
            message += f", which is cited {times[number]} times"
            sure = sure and number not in warned
        if sure:
            warned.add(number)
        yield found(
            message,
            document.source(reference),
            hint=verdict.hint,
            related=verdict.related,
            key=f"{document.file} {number} {_context(document, reference)}",
            severity=None if sure else "note",
        )
    yield from _footnotes(document, found)


class _Verdict(NamedTuple):
    message: str
    sure: bool
    hint: str | None
    related: list[tuple[Source, str]]


class _Judge:
    """Weighs the references of one document that found no section."""

    def __init__(self, subject: Shelved) -> None:
        self.document = subject.document
        self.corrected = {correction.block for correction in self.document.corrections}
        self.guessers = {id(book): Guesser(book) for book in subject.shelf}
        self.gaps = {id(book): Gaps(book) for book in subject.shelf}

    def verdict(self, reference: Reference, book: Document | None) -> _Verdict | None:
        """`book` is where the section should be. None for a reference that rightly points outside."""
        document, number = self.document, reference.number
        message = f"there is no section {number}"
        if book is None:
            target, sure = self.guessers[id(document)].slip_in_excerpt(reference)
            return _Verdict(message, sure, *_suggestion(document, target, number)) if target else None
        context, guesser, gaps = _context(document, reference), self.guessers[id(book)], self.gaps[id(book)]
        # Errata cite what they add, and quote the wrong numbers that they mend.
        adds = book is not document and _ADDED.search(context)
        sure = (
            reference.sure and not adds and not (reference.block in self.corrected and reference.start > 12)
        )
        if _is_placeholder(number):
            message = f"{number} is a placeholder that was never filled in"
            return _Verdict(message, sure, *_suggestion(book, guesser.by_title(number, context), number))
        if book is not document:
            message += f" in {book.file}"
        if unread := gaps.unread(number):
            hint = "if it is there, start a new paragraph with its number"
            return _Verdict(message, False, hint, [(unread, "it may start here")])
        target = guesser.likely(number, context)
        if book is document and target and target.block == reference.block:
            target = None
        sure = sure and not gaps.is_skipped(number) and not _may_be_amount(document, reference, target)
        return _Verdict(message, sure, *_suggestion(book, target, number))


def _is_placeholder(number: str) -> bool:
    return not number.strip("0.")


def _context(document: Document, reference: Reference) -> str:
    return document.blocks[reference.block].text[max(0, reference.start - 70) : reference.end + 30]


def _may_be_amount(document: Document, reference: Reference, target: Section | None) -> bool:
    """Whether a number alone in brackets may be a calibre or a price, as in "the light gun (7.5)"."""
    text = document.blocks[reference.block].text
    before = text[max(0, reference.start - 60) : reference.start].rpartition(". ")[2]
    if not _AMOUNT.fullmatch(text, max(0, reference.start - 1), reference.end + 1):
        return False
    named = target and target.title and target.title.casefold().rstrip("s") in before.casefold()
    return bool(_MEASURED.search(before)) and not named


def _suggestion(
    book: Document, target: Section | None, number: str
) -> tuple[str | None, list[tuple[Source, str]]]:
    """A hint, and the place that it speaks of."""
    if target:
        title = f" ({shorten(target.title)})" if target.title else ""
        return f"did you mean {target.number}{title}?", [(book.source(target), f"{target.number} is here")]
    # With no likely target, it still helps to know where the numbers stop.
    stem, decimal = number.rpartition(".")[0], book.numbering == "decimal"
    beside = [s.number for s in book.sections if s.number and s.sequence == 0]
    beside = [other for other in beside if other.rpartition(".")[0] == stem and not other.endswith(".0")]
    if stem and beside and all(sort_key(other, decimal) < sort_key(number, decimal) for other in beside):
        return f"the sections there end at {beside[-1]}", []
    return None, []


@check("outside-reference", "note", Input.DOCUMENT, on=Shelved)
def outside_reference(subject: Shelved, found: Check) -> Iterator[Finding]:
    """References point outside the text, and so were not checked.

    They cite another book, or chapters that an excerpt does not hold. Nothing is wrong with that. To have
    them checked, list the other book among the game's documents."""
    document = subject.document
    guesser = Guesser(document)
    outside = [
        reference
        for reference, book, _ in links(document, subject.shelf)
        if book is None and reference.sure
        if not guesser.slip_in_excerpt(reference)[1]
    ]
    if outside:
        numbers = sorted({r.number for r in outside}, key=lambda number: sort_key(number, True))
        more = f" and {len(numbers) - 12} more" if len(numbers) > 12 else ""
        message = f"cited, but outside this text: {', '.join(numbers[:12])}{more}"
        yield found(message, document.source(outside[0]), key=document.file)


def _footnotes(document: Document, found: Check) -> Iterator[Finding]:
    marks = [
        (b, m)
        for b in document.blocks
        if "[" in b.text and b.kind != "row"
        for m in _FOOTNOTE.finditer(b.text)
    ]
    # Footnotes count from 1. Other bracketed numbers are values.
    if not marks or marks[0][1][1] != "1":
        return
    openings = (re.match(r"\[?\^?([0-9]+)[\].]", block.marker or block.text) for block in document.blocks)
    notes = {opening[1] for opening in openings if opening}
    for block, mark in marks:
        for group in (1, 2):
            if mark[group] and mark[group] not in notes:
                at = document.source(block, mark.start(group))
                yield found(f"the footnote mark [{mark[group]}] has no note", at, severity="note")
