"""Passages that stand twice."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from hexwright.checks.documents._quote import quote
from hexwright.documents.wording import sentences
from hexwright.findings import Finding, Severity, Source
from hexwright.findings.checks import Check, Input, check
from hexwright.model.document import Document

_NOT_WORDS = re.compile(r"[\W_]+")
# What stands more often than this is a refrain.
_MOST_COPIES = 3


class _Sentence(NamedTuple):
    block: int
    offset: int
    text: str
    words: str
    heading: bool


class Repeat(NamedTuple):
    """Two runs of sentences that are the same."""

    first: list[_Sentence]
    second: list[_Sentence]
    between: list[_Sentence]

    @property
    def words(self) -> int:
        return sum(sentence.words.count(" ") + 1 for sentence in self.first)


@check("repeated-passage", "warning", Input.DOCUMENT, on=Document)
def repeated_passage(document: Document, found: Check) -> Iterator[Finding]:
    """A passage stands twice, word for word.

    Usually it was pasted twice, and one copy has since been edited or cut short: the hint says which is the
    fuller. It is a warning where the copies are back to back or in one section, or one breaks off. Rules are
    also restated on purpose, so a repeat in another section is a note."""
    for repeat in repeats(document):
        severity = _severity(document, repeat)
        if severity is None:
            continue
        first, second = (_source(document, copy[0]) for copy in repeat[:2])
        extra = [_continuation(document, copy[-1], repeat) for copy in repeat[:2]]
        hint = "the copies are the same; keep one"
        if extra[0] != extra[1]:
            fuller = "second" if extra[1] > extra[0] else "first"
            hint = f"the {fuller} copy is the fuller: it goes on for {abs(extra[1] - extra[0])} more words"
        yield found(
            f"{repeat.words} words are repeated, starting {quote(repeat.second[0].text, 50)}",
            second,
            hint=hint if severity == "warning" else None,
            related=[(first, "the first copy starts here")],
            key=f"{document.file} {repeat.first[0].words}",
            severity=severity,
        )
    for before, block in pairwise(document.blocks):
        if before.kind == block.kind == "heading" and before.text == block.text:
            yield found(
                f"the heading {quote(block.text)} stands twice", document.source(block), severity="note"
            )


def repeats(document: Document) -> Iterator[Repeat]:
    openers = {section.block: section.number for section in document.sections if section.number}
    units = []
    for index, block in enumerate(document.blocks):
        if block.kind in ("contents", "figure", "row"):
            continue
        for offset, text in sentences(block.text):
            said = text.replace(openers[index], "", 1) if index in openers and not offset else text
            if words := _NOT_WORDS.sub(" ", said.replace("+", " plus ")).casefold().strip():
                units.append(_Sentence(index, offset, text, words, block.kind == "heading"))
    places: dict[str, list[int]] = defaultdict(list)
    for index, unit in enumerate(units):
        places[unit.words].append(index)
    done = 0
    for index, unit in enumerate(units):
        copies = places[unit.words]
        if index < done or len(copies) > _MOST_COPIES or copies[0] == index or unit.words.count(" ") < 4:
            continue
        earlier = copies[copies.index(index) - 1]
        shift, start, end = index - earlier, index, index + 1
        while end < len(units) and end - start < shift and units[end].words == units[end - shift].words:
            end += 1
        while (
            start > max(done, shift)
            and end - start < shift
            and units[start - 1].words == units[start - 1 - shift].words
        ):
            start -= 1
        while units[end - 1].heading and end - start > 1:
            end -= 1
        done = end
        yield Repeat(
            units[start - shift : end - shift],
            units[start:end],
            units[end - shift : min(start, end - shift + 200)],
        )


def _severity(document: Document, repeat: Repeat) -> Severity | None:
    first, second = (document.blocks[copy[0].block] for copy in repeat[:2])
    prose = any(s.text.endswith((".", ":", "?", "!")) and s.words.count(" ") >= 6 for s in repeat.first)
    if not prose or repeat.words < 8:
        return None
    headed = any(sentence.heading for sentence in repeat.first)
    announces = repeat.first[-1].text.endswith(":")
    breaks_off = announces and any(not _continuation(document, copy[-1], repeat) for copy in repeat[:2])
    if (headed and breaks_off) or (not repeat.between and first.kind != "answer"):
        return "warning"
    # Something that tells the copies apart, such as "Scenario 2" or "Allied:", makes them parallel cases.
    parted = any(s.heading or s.words.count(" ") < 5 or s.text.endswith(":") for s in repeat.between)
    whole = all(_is_whole(document, copy) for copy in repeat[:2])
    if first.section == second.section and whole and not parted and first.kind != "answer":
        close = second.kind == "paragraph" and len(repeat.between) <= 2
        if repeat.words >= (15 if close else 30):
            return "warning"
    if repeat.words >= 40 and len(repeat.between) <= len(repeat.first) and _same_setting(document, repeat):
        return "warning"
    return "note" if repeat.words >= (20 if whole or len(document.blocks) < 300 else 30) else None


def _is_whole(document: Document, copy: list[_Sentence]) -> bool:
    last = copy[-1]
    return copy[0].offset == 0 and last.offset + len(last.text) == len(document.blocks[last.block].text)


def _same_setting(document: Document, repeat: Repeat) -> bool:
    """Whether both copies open with a heading, and no other heading gives the second a new setting."""
    seen = {sentence.words for sentence in repeat.first}
    later = repeat.second[-1].block
    again = {_NOT_WORDS.sub(" ", b.text).casefold().strip() for b in document.blocks[later : later + 30]}
    return repeat.first[0].heading and all(s.words in seen | again for s in repeat.between if s.heading)


def _continuation(document: Document, last: _Sentence, repeat: Repeat) -> int:
    """How many words follow a copy before the next heading, section or copy."""
    block = document.blocks[last.block]
    start = repeat.second[0]
    if last.block == start.block and last.offset < start.offset:
        return 0
    words = own = len(block.text[last.offset + len(last.text) :].split())
    for index in range(last.block + 1, min(len(document.blocks), last.block + 200)):
        after = document.blocks[index]
        if after.section != block.section or index == start.block:
            break
        words += len(after.text.split())
    return words if repeat.first[0].heading or last.text.endswith(":") else own


def _source(document: Document, sentence: _Sentence) -> Source:
    return document.source(document.blocks[sentence.block], sentence.offset)
