"""Where each cross-reference points: to a section here, to none, or into another book."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from hexwright.documents.citations import Citation, citations
from hexwright.documents.wording import COMMENTARY
from hexwright.model.document import Block, Reference, Section
from hexwright.model.section_numbers import canonical, chapter_of

_SUPPLEMENT = re.compile(
    rf"{COMMENTARY.pattern}|\b(?:house rules?|variants?|expansion|supplement|exclusive|specific|play ?book"
    r"|excerpt|extract)\b",
    re.I,
)


class Targets:
    """The sections of a document, by every number that leads to them."""

    def __init__(self, blocks: Sequence[Block], sections: Sequence[Section], decimal: bool) -> None:
        self.by_number: dict[str, int] = {}
        ordered = sorted(enumerate(sections), key=lambda pair: pair[1].sequence is None)
        numbered = [(index, section.number) for index, section in ordered if section.number]
        for index, number in numbered:
            self.by_number.setdefault(canonical(number), index)
        for index, number in numbered:
            # 4.2 is there if 4.2.1 is, heading or no heading.
            while number := _parent(number, decimal):
                self.by_number.setdefault(canonical(number), index)
        for block in blocks:
            step = block.marker.strip("().")
            if block.kind == "item" and step.isdigit() and block.section is not None:
                # Step 3 of a procedure in 4.2 is cited as 4.2.3.
                holder = canonical(sections[block.section].number or "")
                if "." in holder:
                    self.by_number.setdefault(f"{holder}.{step}", block.section)
        self.chapters = {chapter_of(number) for _, number in numbered}

    def find(self, number: str, within: str = "") -> int | None:
        """`within` is the letter of the citing chapter, which a reference inside it may leave out."""
        plain = re.sub("[a-z]$", "", number)
        spellings = (number, plain, within + plain)
        return next((self.by_number[s] for s in map(canonical, spellings) if s in self.by_number), None)


def _parent(number: str, decimal: bool) -> str:
    if number[-1].islower() or (decimal and re.fullmatch(r"[^.]+\.[0-9]{2,}", number)):
        return number[:-1]
    return number.rpartition(".")[0]


def references(
    blocks: Sequence[Block], sections: Sequence[Section], title: str, decimal: bool
) -> list[Reference]:
    targets = Targets(blocks, sections, decimal)
    openers = {section.block: section.number for section in sections if section.number}
    found: list[tuple[Citation, int | None]] = []
    letter = ""
    for index, block in enumerate(blocks):
        if number := openers.get(index):
            letter = number[0] if number[0].isalpha() else ""
        if block.kind != "contents":
            for cited in citations(block, index, number):
                target = targets.find(cited.number, letter)
                if target is not None or cited.strength != "bare":
                    found.append((cited, target))
    foreign = _foreign_styles(found, targets, title)
    own = [(cited, target) for cited, target in found if _style(cited) not in foreign]
    whole = _is_whole(own, targets, title)
    result = []
    for cited, target in found:
        points: Literal["here", "nowhere", "outside"] = "outside"
        if not cited.number.strip("0.") and target is None:
            points = "nowhere"
        elif _style(cited) in foreign:
            target = None
        elif target is not None:
            points = "here"
        elif cited.strength == "label" and targets.chapters:
            continue
        elif chapter_of(cited.number) in targets.chapters or (
            (whole or cited.book) and _same_lettering(cited.number, targets)
        ):
            points = "nowhere"
        line, where = blocks[cited.block].place(cited.start)
        result.append(
            Reference(
                line=line,
                where=where,
                number=cited.number,
                range_from=cited.range_from,
                book=cited.book,
                block=cited.block,
                start=cited.start,
                end=cited.end,
                sure=cited.strength in ("sure", "label"),
                points=points,
                section=target,
            )
        )
    return result


def _same_lettering(number: str, targets: Targets) -> bool:
    return any(chapter_of(number) // 1000 == known // 1000 for known in targets.chapters)


def _style(cited: Citation) -> str:
    return cited.book.casefold() if cited.book else "[" if cited.square else ""


def _foreign_styles(found: list[tuple[Citation, int | None]], targets: Targets, title: str) -> set[str]:
    """The ways of citing that point into another book, shown by how seldom they find a section here."""
    hits: dict[str, dict[str, bool]] = defaultdict(dict)
    for cited, target in found:
        if cited.strength == "sure":
            hits[_style(cited)][cited.number] = target is not None
    rate = {style: sum(numbers.values()) / len(numbers) for style, numbers in hits.items()}
    books = {_style(cited) for cited, _ in found if cited.book}
    own = {book for book in books if len(hits[book]) >= 4 and rate[book] >= 0.8}
    foreign = books - own
    # A book that names itself in most of its references means another by the rest.
    if sum(len(hits[book]) for book in own) > len(hits[""]):
        foreign.add("")
    for style in ("", "["):
        near = [hit for number, hit in hits[style].items() if chapter_of(number) in targets.chapters]
        least = 3 if _SUPPLEMENT.search(title) else 8
        if (len(near) >= least and sum(near) < 0.5 * len(near)) or (
            own and len(hits[style]) >= least and rate[style] < 0.7
        ):
            foreign.add(style)
    return foreign


def _is_whole(own: list[tuple[Citation, int | None]], targets: Targets, title: str) -> bool:
    """Whether this is a complete book, so that a chapter that it lacks is nowhere else either."""
    if len(targets.chapters) < 2 or min(targets.chapters) % 1000 > 2 or _SUPPLEMENT.search(title):
        return False
    resolved = {cited.number for cited, target in own if target is not None}
    beyond = {
        c.number for c, _ in own if c.strength == "sure" and chapter_of(c.number) not in targets.chapters
    }
    return len(beyond) <= max(1, min(3, len(resolved)), len(resolved) / 5)
