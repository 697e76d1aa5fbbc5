"""A document's runs of section numbers, and the places in them where a section may have been missed."""

import re
from bisect import bisect
from collections import defaultdict
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from hexwright.findings import Source
from hexwright.model.document import Document, Section
from hexwright.model.section_numbers import Key, backbone, is_next, sort_key

# What text recognition makes of the characters of a number.
_MISREAD = {"1": "[1lI]", "0": "[0O]", "5": "[5S]", "8": "[8B]", ".": " ?[.,] ?"}
_CITING = re.compile(
    r"(?:[,;(\[§]|\b(?:see|also|rules?|cases?|sections?|in|under|per|of|to|and|or|by|with|the):?) ?$", re.I
)
_MOST_BLOCKS = 200


class Run(NamedTuple):
    sections: list[Section]
    keys: list[Key]
    chain: list[int]  # the indexes of those that are in order


def runs(document: Document) -> list[Run]:
    grouped: dict[int, list[Section]] = defaultdict(list)
    for section in document.sections:
        if section.sequence is not None:
            grouped[section.sequence].append(section)
    result = []
    for sections in grouped.values():
        keys = [sort_key(section.number or "", document.numbering == "decimal") for section in sections]
        result.append(Run(sections, keys, backbone(keys)))
    return result


def is_step(before: Section, after: Section) -> bool:
    return is_next(before.number or "", after.number or "")


class Gaps:
    """Looks at the place in a book where a number that it lacks would stand."""

    def __init__(self, book: Document) -> None:
        self.book = book

    def unread(self, number: str) -> Source | None:
        """Where the number seems to open a rule, though it was not read as a section."""
        before, after = self._neighbours(number)
        start = before.block if before else 0
        end = min(after.block + 1 if after else len(self.book.blocks), start + _MOST_BLOCKS)
        spelt = "".join(_MISREAD.get(character, character) for character in number)
        opens = re.compile(rf"(?<![\w.])(?:{spelt}|\({spelt}\)|\[{spelt}\]):? [A-Z]")
        for block in self.book.blocks[start:end]:
            for match in opens.finditer(block.text) if block.kind != "contents" else ():
                if not _CITING.search(block.text[max(0, match.start() - 12) : match.start()]):
                    return self.book.source(block, match.start())
        return None

    def is_skipped(self, number: str) -> bool:
        """Whether it falls in one of many gaps: the book has lost headings, or holds only some rules."""
        before, after = self._neighbours(number)
        return self._has_many and not (before and after and is_step(before, after)) and after is not None

    def _neighbours(self, number: str) -> tuple[Section | None, Section | None]:
        keys, sections = self._ordered
        at = bisect(keys, sort_key(number, self.book.numbering == "decimal"))
        return sections[at - 1] if at else None, sections[at] if at < len(keys) else None

    @cached_property
    def _ordered(self) -> tuple[list[Key], list[Section]]:
        main = max(runs(self.book), key=lambda run: len(run.chain), default=Run([], [], []))
        return [main.keys[at] for at in main.chain], [main.sections[at] for at in main.chain]

    @cached_property
    def _has_many(self) -> bool:
        sections = self._ordered[1]
        return sum(not is_step(*pair) for pair in pairwise(sections)) >= max(4, len(sections) / 30)
