"""A table of contents, against the sections that the text has."""

import re
from collections.abc import Iterator
from functools import cached_property, partial
from typing import NamedTuple

from hexwright.checks.documents.document_set import DocumentInSet
from hexwright.checks.documents.quoting import shorten
from hexwright.checks.documents.severity import soften_unless
from hexwright.checks.documents.spans import locate_heading, locate_text
from hexwright.checks.documents.topics import SectionTopics
from hexwright.documents.languages import narrow
from hexwright.documents.ranges import find_ranges
from hexwright.documents.wording import CONTENTS
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.model.document import Block, Document
from hexwright.model.section_numbers import NUMBER, normalize_number

# Dots and a page number end an entry. A converter may have run several entries together.
_END_OF_ENTRY = re.compile(r"(?: ?[.…·_]){3,}[ |]*[0-9ivx]{0,4}(?: |$)|(?: \|)? (?:page )?[0-9]{1,3}$")
_ENTRY = re.compile(rf"\W*(?:(?P<number>{NUMBER}|[0-9]{{1,3}}(?=[. ]))[\]).:|]? ?)?(?P<title>.*)")
# A list is the contents of this text if this share of its entries agree with it. An index is not.
_AGREEING_SHARE = 0.6
# Two titles agree if this share of the words of the shorter are in the longer.
_SHARED_WORDS = 0.5
_LONGEST_TITLE = 100
# Contents that differ in more than a few entries, and this share, are those of another edition or of a whole
# book that this is a part of.
_FEW_FAULTS = 3
_FAULTY_SHARE = 0.15


class _ContentsEntry(NamedTuple):
    block: Block
    number: str
    title: str


@check("contents-mismatch", "warning", Input.DOCUMENT, on=DocumentInSet)
def contents_mismatch(subject: DocumentInSet, found: Check) -> Iterator[Finding]:
    """The contents list a section that the text lacks, or give it another number or title.

    The contents were not brought up to date. It is a note where a section is only left out of them, where an
    entry has no number, and where many entries differ, as in an excerpt.

    Example:
        $ hexwright check rules.txt
        == rules.txt
        Contents
        1.0 Movement ........ 1
        2.0 Combat ........ 1
      - 3.0 Supply ........ 2
      + 3.0 Victory ........ 2
        1.0 Movement
        Units move hex by hex.
        2.0 Combat
        Attacks are voluntary.
        3.0 Victory
        The higher score wins.
    """
    document = subject.document
    comparison = _ContentsComparison(subject.get_topics(document), found)
    entries: list[_ContentsEntry] = []
    scattered: list[_ContentsEntry] = []
    for listing in find_ranges(document.blocks, "contents"):
        listed = [entry for index in listing.indexes for entry in _read_entries(document.blocks[index])]
        is_announced = listing.first and CONTENTS.fullmatch(document.blocks[listing.first - 1].text)
        has_numbers = sum(bool(entry.number) for entry in listed) >= len(listed) / 2
        if (is_announced or has_numbers) and comparison.is_of_this_text(listed):
            entries += listed
        else:
            scattered += [entry for entry in listed if entry.number]
    # A converter may break the contents into pieces, and only their chapters may have numbers.
    if not entries and comparison.is_of_this_text(scattered):
        entries = scattered
    yield from comparison.check(entries)


def _read_entries(block: Block) -> Iterator[_ContentsEntry]:
    marker = block.marker if block.marker[:1].isdigit() else ""
    for text in _END_OF_ENTRY.split(narrow(f"{marker} {block.text}")):
        entry = _ENTRY.match(text)
        if entry and entry["title"].strip() and not CONTENTS.fullmatch(entry["title"]):
            yield _ContentsEntry(block, entry["number"] or "", entry["title"].strip("| "))


class _ContentsComparison:
    def __init__(self, topics: SectionTopics, found: Check) -> None:
        self._topics = topics
        self._document = topics.document
        self._found = found

    def is_of_this_text(self, entries: list[_ContentsEntry]) -> bool:
        """Whether enough of the entries agree with the text for them to be its contents."""
        return sum(map(self.agrees, entries)) >= max(2, _AGREEING_SHARE * len(entries))

    def agrees(self, entry: _ContentsEntry) -> bool:
        """Whether the text has the entry's section, or at least a line that may be its heading."""
        section, titled = self._find_numbered(entry), self._find_titled(entry)
        if section is None:
            # The text's heading may not have been read as one, or have lost its number.
            is_unread = self._text.count(_squeeze(entry.number + entry.title)) > 1
            return is_unread or (titled is None and _squeeze(entry.title) in self._openings)
        listed = set(self._topics.list_stems(entry.title))
        printed = set(self._topics.list_title_stems(section))
        if listed == printed or (not printed and titled is None):
            return True
        start = self._document.sections[section].block
        if _squeeze(entry.number + entry.title) in _squeeze(self._document.blocks[start].text):
            return True
        # A chart at the back may have the number of its rule, and a title of its own.
        if _squeeze(entry.number + entry.title) in self._openings:
            return True
        if titled is not None and printed:
            return False
        # A title may go on in the next line.
        opening = " ".join(block.text[:_LONGEST_TITLE] for block in self._document.blocks[start : start + 2])
        shared = listed.intersection(self._topics.list_stems(opening))
        return len(shared) >= _SHARED_WORDS * min(len(listed), len(printed) or len(listed))

    def check(self, entries: list[_ContentsEntry]) -> Iterator[Finding]:
        wrong = [entry for entry in entries if not self.agrees(entry)]
        are_few = len(wrong) <= max(_FEW_FAULTS, _FAULTY_SHARE * len(entries))
        listed = {self._find_numbered(entry) for entry in entries} | set(map(self._find_titled, wrong))
        for entry in wrong:
            yield self._report(entry, are_few)
        if entries:
            yield from self._check_unlisted(listed)

    def _find_numbered(self, entry: _ContentsEntry) -> int | None:
        return self._document.section_index(entry.number) if entry.number else None

    def _find_titled(self, entry: _ContentsEntry) -> int | None:
        """The section beside a numbered entry's own that has its title."""
        if not entry.number:
            return None
        parent = normalize_number(entry.number).rpartition(".")[0]
        for index in self._topics.sections_by_title.get(frozenset(self._topics.list_stems(entry.title)), ()):
            if normalize_number(self._document.sections[index].number or "").rpartition(".")[0] == parent:
                return index
        return None

    @cached_property
    def _text(self) -> str:
        return _squeeze("".join(block.text for block in self._document.blocks))

    @cached_property
    def _openings(self) -> str:
        """The start of every block that may be a heading, as one string to search."""
        blocks = [block for block in self._document.blocks if block.kind != "contents"]
        # A bullet or a step of the sequence of play may well have the name of a section.
        texts = [
            block.text[:_LONGEST_TITLE] for block in blocks if block.kind != "item" or block.text.isupper()
        ]
        return _squeeze("".join(texts))

    def _report(self, entry: _ContentsEntry, are_few: bool) -> Finding:
        numbered, titled = self._find_numbered(entry), self._find_titled(entry)
        sections = [self._document.sections[index] for index in (numbered, titled) if index is not None]
        at = locate_text(self._document, entry.block)
        report = partial(
            self._found,
            entry=shorten(f"{entry.number} {entry.title}".strip()),
            hint=None if titled is None else f"that title is {self._document.sections[titled].number}",
            related=[(self._document.source(section), f"{section.number} is here") for section in sections],
        )
        if numbered is None:
            is_sure = are_few and entry.number
            return report(
                'the contents list "{entry}", which the text lacks', at, severity=soften_unless(is_sure)
            )
        section = self._document.sections[numbered]
        # A heading may have been reworded, and a rule with no title may be about anything.
        is_sure = are_few and section.title
        return report(
            'the contents list "{entry}", but the text has "{heading}"',
            at,
            heading=shorten(section.label if section.title else self._document.blocks[section.block].text),
            severity=soften_unless(is_sure),
        )

    def _check_unlisted(self, listed: set[int | None]) -> Iterator[Finding]:
        """A note for each section that is the only one of several side by side that is not listed."""
        siblings: dict[int | None, list[int]] = {}
        for index, section in enumerate(self._document.sections):
            if section.number and section.title and section.sequence == 0:
                siblings.setdefault(section.parent, []).append(index)
        contents = " ".join(block.text for block in self._document.blocks if block.kind == "contents")
        # An entry that was not read as one may still show its number, or its title.
        dotted_numbers, squeezed = set(re.findall(NUMBER, contents)), _squeeze(contents)
        for indexes in siblings.values():
            unlisted = [self._document.sections[index] for index in indexes if index not in listed]
            if len(unlisted) != 1 or len(indexes) <= 2:
                continue
            [section] = unlisted
            if section.number not in dotted_numbers and _squeeze(section.title) not in squeezed:
                at = locate_heading(self._document, section)
                yield self._found(
                    'the contents leave out "{heading}"', at, heading=shorten(section.label), severity="note"
                )


def _squeeze(text: str) -> str:
    """The text without its spaces and full stops, in lower case."""
    return text.replace(" ", "").replace(".", "").lower()


def check_empty_contents(document: Document, found: Check) -> Iterator[Finding]:
    """A note for a heading such as "Contents" that has another heading next, or nothing."""
    if any(block.kind == "contents" for block in document.blocks):
        return
    for section in document.sections:
        block, *after = document.blocks[section.block : section.block + 2]
        is_empty = all(other.kind == "heading" and other.text != block.text for other in after)
        if is_empty and CONTENTS.fullmatch(block.text):
            yield found(
                '"{heading}" has no entries',
                locate_text(document, block),
                heading=block.text,
                severity="note",
            )
