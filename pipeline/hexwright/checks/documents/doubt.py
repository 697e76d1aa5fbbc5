"""Signs that a document was not understood, and that what was found in it should be held as notes."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hexwright.checks.documents._runs import Gaps, runs
from hexwright.documents.links import links
from hexwright.findings import Finding, Source
from hexwright.findings.checks import Input, check
from hexwright.model.document import Document


@check("unclear-structure", "note", Input.DOCUMENT)
def unclear_structure() -> None:
    """A document was probably not read as it was meant, so findings that rest on that reading are notes.

    Authors make a few slips. When many references lead nowhere, many numbers are out of order, or words and
    sentences are broken, the cause is usually the conversion to text. The message says which signs were seen.
    Check the original file if you have it. If this is the original, read the notes as warnings.
    """


# Fewer faults of one kind than this are slips, however short the text.
_SEVERAL = 5
_WORD = re.compile(r"\b[a-z]{5,20}\b")


class _Doubt(NamedTuple):
    sign: str
    checks: tuple[str, ...] = ()  # those that it puts in doubt; all of them, if empty


def tempered(document: Document, shelf: Sequence[Document], findings: list[Finding]) -> list[Finding]:
    """The findings, with those in doubt made notes, and one more note that says why."""
    loud = Counter(finding.check for finding in findings if finding.severity != "note")
    doubts = [*_conversion(document), *_numbering(document), *_omissions(document, loud)]
    if loud["dangling-reference"]:
        doubts += _references(document, shelf)
    if not doubts:
        return findings
    doubted = {check for doubt in doubts for check in doubt.checks or loud}
    message = f"this text may have been misread: {'; '.join(doubt.sign for doubt in doubts)}"
    hint = "findings that rest on this are notes; if the file was converted, check the original instead"
    return [
        unclear_structure(message, Source(document.file), hint=hint, key=document.file),
        *(f.model_copy(update={"severity": "note"}) if f.check in doubted else f for f in findings),
    ]


def _is_many(count: int, total: int, share: float) -> bool:
    return count >= max(_SEVERAL, share * total)


def _conversion(document: Document) -> Iterator[_Doubt]:
    prose = [block.text for block in document.blocks if block.kind == "paragraph" and len(block.text) > 40]
    scraps = sum(text[0].islower() and ":" not in text[:50] for text in prose)
    # Where labels or most paragraphs start in lower case, that is the author's way.
    if _is_many(scraps, len(prose), 0.08) and scraps < 0.6 * len(prose):
        yield _Doubt(f"{scraps} of {len(prose)} paragraphs start in mid-sentence, as when columns are mixed")
    words = Counter(_WORD.findall(" ".join(prose)))
    usual = {mask for word, count in words.items() if count >= 5 for mask in _masks(word)}
    garbled = sum(count for word, count in words.items() if count <= 2 and not usual.isdisjoint(_masks(word)))
    if garbled >= 4 * _SEVERAL and garbled >= 0.012 * words.total():
        yield _Doubt(f"{garbled} words are one letter away from a common one, as in a poor scan")


def _masks(word: str) -> Iterator[str]:
    """The word with each inner letter blanked."""
    return (f"{word[:at]}_{word[at + 1 :]}" for at in range(1, len(word) - 1))


def _numbering(document: Document) -> Iterator[_Doubt]:
    numbered = runs(document)
    total = sum(len(run.keys) for run in numbered)
    strays = total - sum(len(run.chain) for run in numbered)
    # A slip in a section's number is often handed down to its subsections, so one fault may count several.
    if _is_many(strays - 2, total, 0.03):
        sign = f"{strays} of {total} section numbers repeat or are out of order"
        yield _Doubt(sign, ("duplicate-section", "misplaced-section"))


def _references(document: Document, shelf: Sequence[Document]) -> Iterator[_Doubt]:
    gaps = {id(book): Gaps(book) for book in shelf}
    cited = {
        (id(book), reference.number): section
        for reference, book, section in links(document, shelf)
        if book is not None and reference.sure
    }
    lost = [(gaps[book], number) for (book, number), section in cited.items() if section is None]
    if _is_many(len(lost), len(cited), 0.25):
        sign = f"{len(lost)} of the {len(cited)} sections that it cites were not found"
        yield _Doubt(sign, ("dangling-reference",))
        return
    missed = sum(book.is_skipped(number) or book.unread(number) is not None for book, number in lost)
    if _is_many(missed, len(lost), 0.4):
        sign = f"{missed} sections that it cites seem to have lost their headings"
        yield _Doubt(sign, ("dangling-reference",))


def _omissions(document: Document, loud: Counter[str]) -> Iterator[_Doubt]:
    lead_ins = sum(block.text.endswith(":") and block.kind != "heading" for block in document.blocks)
    for check_id, total, things in (
        ("unanswered-question", len(document.questions), "questions seem to have no answer"),
        ("empty-lead-in", lead_ins, "lists that are announced seem to be missing"),
    ):
        if _is_many(loud[check_id], total, 0.4):
            yield _Doubt(f"{loud[check_id]} {things}", (check_id,))
