"""A document's runs of section numbers, and the places in them where a section may have been missed."""

import re
from bisect import bisect
from collections import defaultdict
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from hexwright.documents.displaced import DisplacedStretch, find_displaced
from hexwright.documents.wording import look_back
from hexwright.findings import Source
from hexwright.model.document import Document, Section
from hexwright.model.section_numbers import SectionKey, find_rising_chain, is_next, measure_order, parse_key

# What text recognition makes of the characters of a number.
_MISREADINGS = {"1": "[1lI]", "0": "[0O]", "5": "[5S]", "8": "[8B]", ".": " ?[.,] ?"}
_LEADS_TO_REFERENCE = re.compile(
    r"(?:[,;(\[§]|\b(?:see|also|rules?|cases?|sections?|in|under|per|of|to|and|or|by|with|the):?) ?$", re.I
)
_MOST_BLOCKS_SEARCHED = 200
# A book has many gaps if it has this many, and one for every thirty sections.
_FEWEST_GAPS = 4
_SECTIONS_PER_GAP = 30


class NumberRun(NamedTuple):
    """Sections that should count up together, such as a book's rules, or its scenarios."""

    sections: list[Section]
    keys: list[SectionKey]  # their numbers, in the form that sorts
    chain: list[int]  # the indexes of those that are in order
    displaced: list[DisplacedStretch]

    @property
    def unbroken_share(self) -> float:
        """The share of the sections in order that follow the one before with no number skipped."""
        return measure_order([self.keys[index] for index in self.chain])


def find_number_runs(document: Document) -> list[NumberRun]:
    """The document's runs of section numbers. Sections that follow no order are in none."""
    by_sequence: dict[int, list[Section]] = defaultdict(list)
    for section in document.sections:
        if section.sequence is not None:
            by_sequence[section.sequence].append(section)
    runs = []
    for sections in by_sequence.values():
        numbers = [section.number or "" for section in sections]
        keys = [parse_key(number, document.is_decimal) for number in numbers]
        chain = find_rising_chain(keys)
        runs.append(NumberRun(sections, keys, chain, list(find_displaced(numbers, keys, chain))))
    return runs


def is_next_section(before: Section, after: Section) -> bool:
    return is_next(before.number or "", after.number or "")


class NumberingGaps:
    """Looks at the place in a book where a number that it lacks would stand."""

    def __init__(self, book: Document) -> None:
        self._book = book

    @cached_property
    def runs(self) -> list[NumberRun]:
        return find_number_runs(self._book)

    def find_unread(self, number: str) -> Source | None:
        """The place where the number seems to open a rule that was not read as a section, or else None."""
        before, after = self._find_neighbours(number)
        start = before.block if before else 0
        end = after.block + 1 if after else len(self._book.blocks)
        spelt = "".join(_MISREADINGS.get(character, character) for character in number)
        opening = re.compile(rf"(?<![\w.])(?:{spelt}|\({spelt}\)|\[{spelt}\]):? [A-Z]")
        for block in self._book.blocks[start : min(end, start + _MOST_BLOCKS_SEARCHED)]:
            if block.kind == "contents":
                continue
            for match in opening.finditer(block.text):
                if not _LEADS_TO_REFERENCE.search(look_back(block.text, match.start(), reach=12)):
                    return self._book.source(block, match.start())
        return None

    def is_skipped(self, number: str) -> bool:
        """Whether the number falls in one of many gaps, as in an excerpt or a book that lost headings."""
        before, after = self._find_neighbours(number)
        if after is None or not self._has_many_gaps:
            return False
        return before is None or not is_next_section(before, after)

    def _find_neighbours(self, number: str) -> tuple[Section | None, Section | None]:
        """The sections that would stand before and after one with this number."""
        sections, decimal = self._sections_in_order, self._book.is_decimal
        position = bisect(
            sections, parse_key(number, decimal), key=lambda section: parse_key(section.number or "", decimal)
        )
        before = sections[position - 1] if position else None
        after = sections[position] if position < len(sections) else None
        return before, after

    @cached_property
    def _sections_in_order(self) -> list[Section]:
        """The sections that are in order in the book's longest run."""
        if not self.runs:
            return []
        main = max(self.runs, key=lambda run: len(run.chain))
        return [main.sections[index] for index in main.chain]

    @cached_property
    def _has_many_gaps(self) -> bool:
        sections = self._sections_in_order
        gaps = sum(not is_next_section(before, after) for before, after in pairwise(sections))
        return gaps >= max(_FEWEST_GAPS, len(sections) / _SECTIONS_PER_GAP)
