"""Signs that a document was not understood, and that what was found in it should be held as notes."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from hexwright.checks.documents.document_set import DocumentInSet
from hexwright.checks.documents.number_runs import NumberingGaps
from hexwright.findings import Finding, Source
from hexwright.findings.checks import Input, check
from hexwright.findings.wording import fill_in
from hexwright.model.document import Document


@check("unclear-structure", "note", Input.DOCUMENT)
def unclear_structure() -> None:
    """A document was probably not read as it was meant, so findings that rest on that reading are notes.

    Authors make a few slips. When many references lead nowhere, many numbers are out of order, or words and
    sentences are broken, the cause is usually the conversion to text. The message says which signs were seen.
    Check the original file if you have it. If this is the original, read the notes as warnings.

    Example:
        $ hexwright check rules.txt
        == rules.txt
        1.0 Movement
        Terrain costs are in 1.1, 1.2, 1.3, 1.4 and 1.5.
      - Roads cost one. Tracks cost two. Woods cost three. Hills cost four. Swamps cost five.
      + 1.1 Roads cost one.
      + 1.2 Tracks cost two.
      + 1.3 Woods cost three.
      + 1.4 Hills cost four.
      + 1.5 Swamps cost five.
    """


# Fewer faults of one kind than this are slips, however short the text.
_FEWEST_FAULTS = 5

# A paragraph this long is prose, and a colon this near its start ends a label.
_SHORTEST_PROSE = 41
_LONGEST_LABEL = 50
# Paragraphs that start in lower case are a sign from the first share. From the second, they are a habit.
_BROKEN_SHARE = 0.08
_HABIT_SHARE = 0.6

# Shorter words are all one letter away from each other.
_LONG_WORD = re.compile(r"\b[a-z]{5,20}\b")
_COMMON_WORD_USES = 5
_RARE_WORD_USES = 2
# Sound English has a few pairs of the kind too, such as "block" and "black".
_FEWEST_GARBLED = 20
_GARBLED_SHARE = 0.012

# A slip in a section's number is often handed down to its subsections, so one fault may count several.
_INHERITED_SLIPS = 2
_STRAY_SHARE = 0.03
_NOT_FOUND_SHARE = 0.25
_LOST_HEADING_SHARE = 0.4
_OMISSION_SHARE = 0.4


class _MisreadSign(NamedTuple):
    """One sign that a text was misread. `wording` is a template, which `figures` fill in."""

    wording: str
    figures: dict[str, int]
    checks: tuple[str, ...] = ()  # those whose findings it puts in doubt; all of them, if empty


def downgrade_if_misread(subject: DocumentInSet, findings: list[Finding]) -> list[Finding]:
    """The findings, with those in doubt made notes, and one more note that says why."""
    document = subject.document
    faults = Counter(finding.check for finding in findings if finding.severity != "note")
    signs = [*_inspect_prose(document), *_inspect_numbering(subject), *_inspect_omissions(document, faults)]
    if faults["dangling-reference"]:
        signs += _inspect_references(subject)
    if not signs:
        return findings

    doubted: set[str] = set()
    figures: dict[str, Any] = {}
    for sign in signs:
        doubted.update(sign.checks or faults)
        figures |= sign.figures
    note = unclear_structure(
        "this text may have been misread: {signs:; }",
        Source(document.file),
        signs=[fill_in(sign.wording, sign.figures) for sign in signs],
        hint="findings that rest on this are notes; if the file was converted, check the original instead",
        key=document.file,
        **figures,
    )
    downgraded = [note]
    for finding in findings:
        if finding.check in doubted:
            finding = finding.model_copy(update={"severity": "note", "fix": None})
        downgraded.append(finding)
    return downgraded


def _is_many(count: int, total: int, share: float) -> bool:
    """Whether `count` faults are more than a few slips, and at least this share of `total`."""
    return count >= max(_FEWEST_FAULTS, share * total)


def _inspect_prose(document: Document) -> Iterator[_MisreadSign]:
    """Signs in the paragraphs: many start in mid-sentence, or many words are garbled."""
    paragraphs = [block.text for block in document.blocks if block.kind == "paragraph"]
    prose = [text for text in paragraphs if len(text) >= _SHORTEST_PROSE]
    broken = sum(text[0].islower() and ":" not in text[:_LONGEST_LABEL] for text in prose)
    if _is_many(broken, len(prose), _BROKEN_SHARE) and broken < _HABIT_SHARE * len(prose):
        yield _MisreadSign(
            "{broken_paragraphs} of {paragraphs} paragraphs start in mid-sentence, as when columns are mixed",
            {"broken_paragraphs": broken, "paragraphs": len(prose)},
        )
    words = Counter(_LONG_WORD.findall(" ".join(prose)))
    garbled = _count_garbled(words)
    if garbled >= max(_FEWEST_GARBLED, _GARBLED_SHARE * words.total()):
        yield _MisreadSign(
            "{garbled_words} words are one letter away from a common one, as in a poor scan",
            {"garbled_words": garbled},
        )


def _count_garbled(words: Counter[str]) -> int:
    """The uses of rare words that differ from a common one by one inner letter."""
    common: set[str] = set()
    for word, uses in words.items():
        if uses >= _COMMON_WORD_USES:
            common.update(_blank_each_letter(word))
    garbled = 0
    for word, uses in words.items():
        if uses <= _RARE_WORD_USES and not common.isdisjoint(_blank_each_letter(word)):
            garbled += uses
    return garbled


def _blank_each_letter(word: str) -> Iterator[str]:
    """The word with each inner letter blanked in turn: "b_ock", "bl_ck" and "blo_k"."""
    for i in range(1, len(word) - 1):
        yield f"{word[:i]}_{word[i + 1 :]}"


def _inspect_numbering(subject: DocumentInSet) -> Iterator[_MisreadSign]:
    """A sign if many section numbers repeat or are out of order."""
    total = strays = 0
    for run in subject.get_gaps(subject.document).runs:
        total += len(run.sections)
        strays += len(run.sections) - len(run.chain)
        # A page that is out of place is one fault, however many sections it holds.
        strays -= sum(len(stretch.indexes) - 1 for stretch in run.displaced)
    if _is_many(strays - _INHERITED_SLIPS, total, _STRAY_SHARE):
        yield _MisreadSign(
            "{stray_numbers} of {numbers} section numbers repeat or are out of order",
            {"stray_numbers": strays, "numbers": total},
            ("duplicate-section", "misplaced-section", "misnumbered-step", "contents-mismatch"),
        )


class _CitedSection(NamedTuple):
    number: str
    is_found: bool
    gaps: NumberingGaps  # of the book that should have it

    def seems_to_have_lost_heading(self) -> bool:
        return self.gaps.is_skipped(self.number) or self.gaps.find_unread(self.number) is not None


def _inspect_references(subject: DocumentInSet) -> Iterator[_MisreadSign]:
    """A sign if many cited sections were not found, or if many of those seem to have lost their headings."""
    cited = {}  # by book and number, so that each section counts once
    for reference, book, section in subject.references:
        if book is not None and reference.sure:
            cited[id(book), reference.number] = _CitedSection(
                reference.number, is_found=section is not None, gaps=subject.get_gaps(book)
            )
    not_found = [target for target in cited.values() if not target.is_found]
    if _is_many(len(not_found), len(cited), _NOT_FOUND_SHARE):
        yield _MisreadSign(
            "{sections_not_found} of the {sections_cited} sections that it cites were not found",
            {"sections_not_found": len(not_found), "sections_cited": len(cited)},
            ("dangling-reference",),
        )
        return
    lost = sum(target.seems_to_have_lost_heading() for target in not_found)
    if _is_many(lost, len(not_found), _LOST_HEADING_SHARE):
        yield _MisreadSign(
            "{lost_headings} sections that it cites seem to have lost their headings",
            {"lost_headings": lost},
            ("dangling-reference",),
        )


def _inspect_omissions(document: Document, faults: Counter[str]) -> Iterator[_MisreadSign]:
    """Signs that many answers or lists were lost. `faults` counts the errors and warnings of each check."""
    if _is_many(faults["unanswered-question"], len(document.questions), _OMISSION_SHARE):
        yield _MisreadSign(
            "{lost_answers} questions seem to have no answer",
            {"lost_answers": faults["unanswered-question"]},
            ("unanswered-question",),
        )
    lead_ins = sum(block.text.endswith(":") and block.kind != "heading" for block in document.blocks)
    if _is_many(faults["empty-lead-in"], lead_ins, _OMISSION_SHARE):
        yield _MisreadSign(
            "{lost_lists} lists that are announced seem to be missing",
            {"lost_lists": faults["empty-lead-in"]},
            ("empty-lead-in",),
        )
