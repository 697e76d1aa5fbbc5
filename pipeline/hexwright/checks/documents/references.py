"""References that lead nowhere, and those that lead out of the text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from hexwright.checks.documents.document_set import DocumentInSet
from hexwright.checks.documents.footnotes import check_footnotes
from hexwright.checks.documents.lettered_references import check_cited_steps, check_lettered_cases
from hexwright.checks.documents.placeholders import check_placeholders
from hexwright.checks.documents.quoting import shorten
from hexwright.checks.documents.severity import soften_unless
from hexwright.checks.documents.spans import locate_reference
from hexwright.checks.documents.suggester import ReferenceSuggester, TargetSuggestion
from hexwright.documents.links import FollowedReference
from hexwright.documents.wording import keep_last_sentence, look_back
from hexwright.findings import Finding, Fix, Source
from hexwright.findings.checks import Check, Input, check
from hexwright.model.document import Document, Reference
from hexwright.model.section_numbers import is_placeholder, parse_key

# A number that is cited this often is one fault, the loss of its section, and gets one warning.
_OFTEN = 4
# So is a missing chapter that is cited by this many numbers. Fewer may be slips of the pen.
_FEWEST_NUMBERS_OF_LOST_CHAPTER = 3
_MOST_LISTED = 12

# Errata cite the sections that they add or take away.
_CHANGES_SECTIONS = re.compile(
    r"\b(?:add(?:ed|ition)?|new|insert|delete[d]?|removed?|former(?:ly)?|old|was|renumber\w*)\b", re.I
)
# They also quote the wrong numbers that they mend. A number up to this offset is the rule to be mended.
_LAST_OFFSET_OF_SUBJECT = 12

_AMOUNT_IN_BRACKETS = re.compile(r"\([0-9]{1,2}\.[0-9]{1,2}\)")
_MEASURED_THING = (
    r"calib(?:re|er)|[cm]m|inch(?:e|er)?|gun|cannon|howitzer|mortar|rifle|pistol|shell|flak|pak"
    r"|price|cost|worth|pay|dollar|euro|pound|gold|weigh(?:t)?|length|width|average|mean|ratio|rating|speed|value"
)
_BEFORE_AMOUNT = re.compile(rf"\b(?:{_MEASURED_THING})s?\b(?: [\w’'-]+){{0,4}} \($", re.I)


@check("dangling-reference", "warning", Input.DOCUMENT, on=DocumentInSet)
def dangling_reference(subject: DocumentInSet, found: Check) -> Iterator[Finding]:
    """A reference cites a section that does not exist.

    The hint names the likely target: a section whose number is a slip away, or whose title the sentence
    uses. A reference in an FAQ or errata is looked up in the game's other documents too. A lettered case or
    step that is not there counts, and so does a placeholder such as "see X.X". It is a note where the number
    may be an amount, where the section may be there but unrecognised, and for a footnote mark with no note.

    Example:
        $ hexwright check rules.txt
        == rules.txt
        4.1 Movement
      - A unit may not end its move in breach of stacking (4.3).
      + A unit may not end its move in breach of stacking (4.2).
        4.2 Stacking
        A hex holds up to three units.
    """
    unresolved = [followed for followed in subject.references if followed.section is None]
    times_cited = Counter(followed.reference.number for followed in unresolved)
    judge = _ReferenceJudge(subject)
    lost_chapters = _find_lost_chapters(unresolved)
    warned_of = set()
    for reference, book, _ in unresolved:
        dangling = judge.weigh(reference, book)
        if dangling is None:
            continue
        count = times_cited[reference.number]
        if count >= _OFTEN and reference.number in warned_of and not is_placeholder(reference.number):
            dangling.is_sure = False
        if book and (chapter := lost_chapters.get((id(book), reference.number))):
            if chapter in warned_of:
                dangling.is_sure = False
            elif dangling.is_sure:
                warned_of.add(chapter)
                dangling.hint = f"all of chapter {chapter} is missing"
        if dangling.is_sure:
            warned_of.add(reference.number)
        yield _report(subject.document, dangling, count, found)
    yield from check_lettered_cases(subject, found)
    yield from check_cited_steps(subject.document, found)
    yield from check_placeholders(subject.document, found)
    yield from check_footnotes(subject.document, found)


def _find_lost_chapters(unresolved: list[FollowedReference]) -> dict[tuple[int, str], str]:
    """The chapters that a book lacks, and that are cited by several numbers; by the book and each number."""
    cited: dict[tuple[int, str], set[str]] = defaultdict(set)
    for reference, book, _ in unresolved:
        chapter, _, _ = reference.number.partition(".")
        if book is None or is_placeholder(reference.number):
            continue
        if not any((section.number or "").partition(".")[0] == chapter for section in book.sections):
            cited[id(book), chapter].add(reference.number)
    lost: dict[tuple[int, str], str] = {}
    for (book_id, chapter), numbers in cited.items():
        if len(numbers) >= _FEWEST_NUMBERS_OF_LOST_CHAPTER:
            lost |= {(book_id, number): chapter for number in numbers}
    return lost


@dataclass
class _DanglingReference:
    """A reference whose section does not exist, with all that its finding will say."""

    reference: Reference
    book: Document  # where the section should be
    is_sure: bool  # false if it is worth only a note
    hint: str | None = None
    related: list[tuple[Source, str]] = field(default_factory=list)
    right_number: str | None = None  # where there is no doubt of it

    def set_hint(self, suggestion: TargetSuggestion | None) -> None:
        """Set the hint: the suggested section, or with none, where the book's numbers stop.

        A suggestion that is certain also sets `right_number`, from which the fix is made."""
        if suggestion is None:
            self.hint = _say_where_numbers_end(self.book, self.reference.number)
            return
        target = suggestion.section
        title = f" ({shorten(target.title)})" if target.title else ""
        self.hint = f"did you mean {target.number}{title}?"
        self.related = [(self.book.source(target), f"{target.number} is here")]
        if suggestion.is_certain:
            self.right_number = target.number


class _ReferenceJudge:
    """Weighs the references of one document that found no section."""

    def __init__(self, subject: DocumentInSet) -> None:
        self._subject = subject
        self._document = subject.document
        self._corrections = {correction.block for correction in self._document.corrections}
        self._suggesters = {id(book): ReferenceSuggester(book) for book in subject.documents}

    def weigh(self, reference: Reference, book: Document | None) -> _DanglingReference | None:
        """The fault, or None if it rightly points outside. `book` is the one that should have the section."""
        if book is None:
            return self._weigh_outside(reference)
        number, context = reference.number, _cut_context(self._document, reference)
        suggester, gaps = self._suggesters[id(book)], self._subject.get_gaps(book)
        is_sure = reference.sure and not self._may_be_meant(reference, book, context)
        dangling = _DanglingReference(reference, book, is_sure)
        if is_placeholder(number):
            named = suggester.find_by_title(number, context)
            dangling.set_hint(TargetSuggestion(named, is_certain=True) if named else None)
            return dangling
        if unread := gaps.find_unread(number):
            dangling.is_sure = False
            dangling.hint = "if it is there, start a new paragraph with its number"
            dangling.related = [(unread, "it may start here")]
            return dangling

        suggestion = suggester.suggest(number, context)
        # No rule refers to itself.
        if suggestion and book is self._document and suggestion.section.block == reference.block:
            suggestion = None
        dangling.set_hint(suggestion)
        if gaps.is_skipped(number) or _may_be_amount(self._document, reference, suggestion):
            dangling.is_sure = False
        return dangling

    def _weigh_outside(self, reference: Reference) -> _DanglingReference | None:
        """The fault, if a reference to an absent chapter may be a mistyped one to a section here; or None."""
        suggestion = self._suggesters[id(self._document)].suggest_for_absent_chapter(reference)
        if suggestion is None:
            return None
        dangling = _DanglingReference(reference, self._document, suggestion.is_certain)
        dangling.set_hint(suggestion)
        return dangling

    def _may_be_meant(self, reference: Reference, book: Document, context: str) -> bool:
        """Whether errata may be citing a missing section on purpose."""
        if book is not self._document and _CHANGES_SECTIONS.search(context):
            return True
        return reference.block in self._corrections and reference.start > _LAST_OFFSET_OF_SUBJECT


def _cut_context(document: Document, reference: Reference) -> str:
    """The words around a reference. They are part of its fingerprint, so their reach must not change."""
    return document.blocks[reference.block].text[max(0, reference.start - 70) : reference.end + 30]


def _may_be_amount(document: Document, reference: Reference, suggestion: TargetSuggestion | None) -> bool:
    """Whether a number alone in brackets may be a calibre or a price, as in "the light gun (7.5)"."""
    text = document.blocks[reference.block].text
    if not _AMOUNT_IN_BRACKETS.fullmatch(text, max(0, reference.start - 1), reference.end + 1):
        return False
    before = keep_last_sentence(look_back(text, reference.start, reach=60))
    title = suggestion.section.title if suggestion else ""
    # A sentence that names the suggested section is citing it.
    if title and title.casefold().rstrip("s") in before.casefold():
        return False
    return bool(_BEFORE_AMOUNT.search(before))


def _say_where_numbers_end(book: Document, number: str) -> str | None:
    """A hint that names the last section beside the missing one, if the number is past them all."""
    parent, _, _ = number.rpartition(".")
    siblings = []
    for section in book.sections:
        if section.number and section.sequence == 0 and not section.number.endswith(".0"):
            its_parent, _, _ = section.number.rpartition(".")
            if its_parent == parent:
                siblings.append(section.number)
    if not parent or not siblings:
        return None
    key = parse_key(number, book.is_decimal)
    if any(parse_key(sibling, book.is_decimal) >= key for sibling in siblings):
        return None
    return f"the sections there end at {siblings[-1]}"


def _report(document: Document, dangling: _DanglingReference, count: int, found: Check) -> Finding:
    """The finding. `count` is how often the document cites the number."""
    number = dangling.reference.number
    at = locate_reference(document, dangling.reference)
    report = partial(
        found,
        number=number,
        book=dangling.book.file,
        count=count,
        hint=dangling.hint,
        fix=_make_fix(document, dangling, at),
        related=dangling.related,
        key=f"{document.file} {number} {_cut_context(document, dangling.reference)}",
        severity=soften_unless(dangling.is_sure),
    )
    if is_placeholder(number):
        return report("{number} is a placeholder that was never filled in", at)
    if dangling.book is document:
        if count >= _OFTEN:
            return report("there is no section {number}, which is cited {count} times", at)
        return report("there is no section {number}", at)
    if count >= _OFTEN:
        return report("there is no section {number} in {book}, which is cited {count} times", at)
    return report("there is no section {number} in {book}", at)


def _make_fix(document: Document, dangling: _DanglingReference, at: Source) -> Fix | None:
    """The fix that writes the right number, or None where there is any doubt of it."""
    reference, right_number = dangling.reference, dangling.right_number
    written = document.blocks[reference.block].text[reference.start : reference.end]
    # The end of a range may be cut short, as in 11.61-63, and the right number need not fit there.
    if not dangling.is_sure or not right_number or written != reference.number:
        return None
    return Fix(description=f"write '{right_number}'", replacement=right_number if at.span else None)


@check("outside-reference", "note", Input.DOCUMENT, on=DocumentInSet)
def outside_reference(subject: DocumentInSet, found: Check) -> Iterator[Finding]:
    """References point outside the text, and so were not checked.

    They cite another book, or chapters that an excerpt does not hold. Nothing is wrong with that. To have
    them checked, name the other book in the same command, or list it among the game's documents.

    Example:
        == game.yaml
      - documents: [faq.txt]
      + documents: [faq.txt, rules.txt]
        == faq.txt
        Q: Does a leader count towards stacking (4.2)?
        A: No.
        == rules.txt
        4.2 Stacking
        A hex holds up to three units.
    """
    document = subject.document
    suggester = ReferenceSuggester(document)
    outside = []
    for reference, book, _ in subject.references:
        if book is None and reference.sure:
            # One that is surely a mistyped number is reported as dangling instead.
            slip = suggester.suggest_for_absent_chapter(reference)
            if not (slip and slip.is_certain):
                outside.append(reference)
    if not outside:
        return
    # 9.14 and 9.1.4 have one key, so their spelling must settle their order.
    numbers = sorted(
        {reference.number for reference in outside},
        key=lambda number: (parse_key(number, decimal=True), number),
    )
    listed, more = numbers[:_MOST_LISTED], len(numbers) - _MOST_LISTED
    at = locate_reference(document, outside[0])
    if more > 0:
        yield found(
            "cited, but outside this text: {numbers} and {more} more",
            at,
            numbers=listed,
            more=more,
            key=document.file,
        )
    else:
        yield found("cited, but outside this text: {numbers}", at, numbers=listed, key=document.file)
