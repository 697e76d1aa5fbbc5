"""References that lead nowhere, and those that lead out of the text."""

import re
from collections.abc import Iterator

from hexwright.checks.documents import Shelved
from hexwright.checks.documents._quote import shorten
from hexwright.checks.registry import check
from hexwright.findings import Check, Finding, Severity
from hexwright.model.document import Document, Reference, Section
from hexwright.model.section_numbers import canonical, sort_key
from hexwright.read.documents.links import links

_FOOTNOTE = re.compile(r"(?<=[a-z.,”\"])\[([0-9]{1,2})\](?: ?\[([0-9]{1,2})\])?")
_ADDED = re.compile(
    r"\b(?:add(?:ed|ition)?|new|insert|delete[d]?|removed?|former(?:ly)?|old|was|renumber\w*)\b", re.I
)
_COMMON = frozenset(["with", "from", "this", "that", "rule", "case", "sect", "gene", "unit", "game", "play"])
# A book with more than this was misread or is a part of one, and guessing targets would only be slow.
_MOST_HINTS = 300


@check(Shelved, "dangling-reference", "warning")
def dangling_reference(subject: Shelved, found: Check) -> Iterator[Finding]:
    """A reference cites a section that does not exist.

    The hint names the likely target: a section whose number is a slip away, or whose title the sentence
    uses. A reference in an FAQ or errata is looked up in the game's other documents too. It is a note where
    the number may not be a reference at all, and for a footnote mark with no note."""
    document = subject.document
    corrected = {correction.block for correction in document.corrections}
    own = _Guesser(document)
    guessers = {id(other): _Guesser(other) for other in subject.shelf if other is not document}
    for reference, book, section in links(document, subject.shelf):
        if section is not None:
            continue
        text = document.blocks[reference.block].text
        context = text[max(0, reference.start - 70) : reference.end + 30]
        # Errata cite what they add, and quote the wrong numbers that they mend.
        amends = book is not document and _ADDED.search(context)
        sure = reference.sure and not amends and not (reference.block in corrected and reference.start > 12)
        if book is None:
            target, sure = own.slip_in_excerpt(reference)
            if target is None:
                continue
        else:
            target = guessers.get(id(book), own).likely(reference.number, context)
            if book is document and target and target.block == reference.block:
                target = None
        severity: Severity = "warning" if sure else "note"
        message = f"there is no section {reference.number}"
        if not reference.number.strip("0."):
            message, target = (
                f"{reference.number} is a placeholder that was never filled in",
                own.by_title(reference.number, context),
            )
        elif book is not None and book is not document:
            message += f" in {book.file}"
        yield found(
            message,
            document.source(reference),
            hint=_hint(target, book, reference.number),
            related=[((book or document).source(target), f"{target.number} is here")] if target else [],
            key=f"{document.file} {reference.number} {context}",
            severity=severity,
        )
    yield from _footnotes(document, found)


def _hint(target: Section | None, book: Document | None, number: str) -> str | None:
    if target:
        return f"did you mean {target.number}{f' ({shorten(target.title)})' if target.title else ''}?"
    # With no likely target, it still helps to know where the numbers stop.
    stem = number.rpartition(".")[0]
    beside = [s.number for s in (book.sections if book else ()) if s.number and s.sequence == 0]
    beside = [other for other in beside if other.rpartition(".")[0] == stem and not other.endswith(".0")]
    decimal = book is not None and book.numbering == "decimal"
    if stem and beside and all(sort_key(other, decimal) < sort_key(number, decimal) for other in beside):
        return f"the sections there end at {beside[-1]}"
    return None


@check(Shelved, "outside-reference", "note")
def outside_reference(subject: Shelved, found: Check) -> Iterator[Finding]:
    """References point outside the text, and so were not checked.

    They cite another book, or chapters that an excerpt does not hold. Nothing is wrong with that. To have
    them checked, list the other book among the game's documents."""
    document = subject.document
    guesser = _Guesser(document)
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


class _Guesser:
    """Finds the section that a wrong number was meant for."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.sections = {s.number: s for s in reversed(document.sections) if s.number}
        self.chapters = {number.partition(".")[0] for number in self.sections}
        self.asked = 0
        self.aliases: dict[str, bool] = {}

    def near(self, number: str) -> list[Section]:
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        slips = process.extract(number, list(self.sections), scorer=OSA.distance, score_cutoff=1, limit=None)
        digits = _digits(number)
        names = {name for name, *_ in slips} | {n for n in self.sections if _digits(n) == digits}
        names |= {number.rpartition(".")[0]} & self.sections.keys()
        return [self.sections[name] for name in sorted(names)]

    def likely(self, number: str, context: str) -> Section | None:
        self.asked += 1
        if self.asked > _MOST_HINTS:
            return None
        words = _stems(context)

        def merit(section: Section) -> float:
            other = section.number or ""
            lineage = self.document.lineage(self.document.blocks[section.block].section)
            fits = [_share(self.document.sections[index].title, words) for index in lineage]
            opening = _stems(self.document.blocks[section.block].text[:200])
            same_digits = _digits(other) == _digits(number)
            return (
                2 * fits[0]
                + max(fits[1:], default=0)
                + min(1, 0.2 * len(opening & words))
                + (1.2 if same_digits else 0.6 if sorted(other) == sorted(number) else 0)
                - (
                    0.7
                    if not same_digits and canonical(other).count(".") != canonical(number).count(".")
                    else 0
                )
                + (0.8 if other.partition(".")[0] == number.partition(".")[0] else 0)
            )

        # Every wrong number is near its own chapter's, so a chapter must be named as well.
        near = (s for s in self.near(number) if not _is_chapter_of(s, number) or _share(s.title, words))
        ranked = sorted(near, key=merit, reverse=True)
        titled = self.by_title(number, context)
        if titled and (not ranked or merit(ranked[0]) < 1.2):
            return titled
        clear = len(ranked) == 1 or (
            ranked and merit(ranked[0]) > merit(ranked[1]) and merit(ranked[0]) > 0.7
        )
        return ranked[0] if clear else None

    def by_title(self, number: str, context: str) -> Section | None:
        """The one section whose title stands just before a reference, as in "Training; see 18.3"."""
        before = context.rpartition(number)[0].casefold()
        before = re.sub(r"(?:\W|\b(?:see|also|case|section|rules?|per|in)\b)+$", "", before)
        named = [
            s for s in self.sections.values() if s.title and f" {before}".endswith(f" {s.title.casefold()}")
        ]
        longest = [s for s in named if len(s.title) == max(len(other.title) for other in named)]
        return longest[0] if len(longest) == 1 else None

    def slip_in_excerpt(self, reference: Reference) -> tuple[Section | None, bool]:
        """The section that a reference to an absent chapter may be a slip for, and whether it surely is.

        An excerpt of chapter 12 rightly cites 13.2, so being one digit from 12.2 is not proof enough."""
        section = self._twin(reference)
        if section is None:
            return None, False
        cited, chapter = (number.partition(".")[0] for number in (reference.number, section.number or ""))
        swapped = sorted(cited) == sorted(chapter)
        # 533 for 553: the finger doubled the wrong digit.
        doubled = set(cited) == set(chapter) and len(cited) > 2
        # A chapter far from this one, whose every cited section has a twin here, is this one misnumbered.
        far = swapped or (len(cited) > 2 and cited[:-1] != chapter[:-1])
        sure = doubled or (far and self._is_alias(cited))
        return (section, sure) if sure or far or self._is_named(reference, section) else (None, False)

    def _is_alias(self, cited: str) -> bool:
        if cited not in self.aliases:
            alike = (
                r for r in self.document.references if r.number.partition(".")[0] == cited and not r.book
            )
            twins = [(r, self._twin(r)) for r in alike]
            self.aliases[cited] = all(twin for _, twin in twins) and any(
                twin and self._is_named(r, twin) for r, twin in twins
            )
        return self.aliases[cited]

    def _is_named(self, reference: Reference, section: Section) -> bool:
        text = self.document.blocks[reference.block].text
        return len(section.title) > 5 and section.title.casefold() in text.casefold()

    def _twin(self, reference: Reference) -> Section | None:
        """The section with the same number but for one digit of the chapter, or two that are swapped."""
        cited, _, rest = reference.number.partition(".")
        if reference.book or cited in self.chapters or len(cited) < 2:
            return None
        twins = []
        for chapter in sorted(self.chapters):
            section = self.sections.get(f"{chapter}.{rest}")
            if section and len(chapter) == len(cited) and section.block != reference.block:
                wrong = sum(a != b for a, b in zip(cited, chapter, strict=True))
                if wrong == 1 or (wrong == 2 and sorted(cited) == sorted(chapter)):
                    twins.append((self._is_named(reference, section), set(cited) == set(chapter), section))
        return max(twins, key=lambda twin: twin[:2])[2] if twins else None


def _is_chapter_of(section: Section, number: str) -> bool:
    return canonical(section.number or "") == number.partition(".")[0]


def _digits(number: str) -> str:
    return re.sub("[.a-z]", "", number)


def _stems(text: str) -> set[str]:
    return {word[:4] for word in re.findall(r"[^\W\d]{4,}", text.casefold())} - _COMMON


def _share(title: str, words: set[str]) -> float:
    stems = _stems(title)
    return len(stems & words) / len(stems) if stems else 0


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
