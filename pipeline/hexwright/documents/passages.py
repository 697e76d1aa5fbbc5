"""The text of a section, and the places in it that have a given wording."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from hexwright.documents.wording import NUMERALS
from hexwright.model.document import Document

_TOKEN = re.compile(r"\w+|\S")
_NUMERAL_OF = {str(value): word for word, value in NUMERALS.items()}
# Errata are typed anew, so their marks are seldom those of the book.
_ALIKE_MARKS = ("'’‘", '"“”', "-–—−")


class Passage(NamedTuple):
    """Characters of a block's text."""

    block: int
    start: int
    end: int

    def holds(self, other: "Passage") -> bool:
        return self.block == other.block and self.start <= other.start and other.end <= self.end

    def overlaps(self, other: "Passage") -> bool:
        return self.block == other.block and self.start < other.end and other.start < self.end


class SectionTexts:
    """The blocks of each section of a document."""

    def __init__(self, document: Document) -> None:
        self.document = document

    @cached_property
    def is_numbered(self) -> bool:
        return any(section.number for section in self.document.sections)

    def find_section(self, number: str) -> int | None:
        """The section with this number. 4.2b falls back on 4.2."""
        index = self.document.section_index(number)
        return self.document.section_index(re.sub("[a-z]$", "", number)) if index is None else index

    def list_blocks(self, section: int) -> list[int]:
        """The indexes of its blocks, and of those of the sections under it."""
        return self._blocks_by_section[section]

    @cached_property
    def _blocks_by_section(self) -> dict[int, list[int]]:
        blocks = defaultdict(list)
        for index, block in enumerate(self.document.blocks):
            for section in self.document.lineage(block.section):
                blocks[section].append(index)
        return blocks


def find_wording(document: Document, blocks: Iterable[int], wording: str) -> Iterator[Passage]:
    """Each place in these blocks that has the wording, as whole words.

    Capitals, spacing and the shapes of marks may differ, and a number may be a word."""
    tokens = _TOKEN.findall(wording.rstrip(".,; "))
    if not tokens:
        return
    body = r"\s*".join(map(_match_token, tokens))
    pattern = re.compile(rf"(?<!\w)(?<![0-9][-./]){body}(?!\w|[-./][0-9])", re.I)
    for index in blocks:
        block = document.blocks[index]
        if block.kind == "contents":
            continue
        own_number = document.sections[block.section].number if block.section is not None else None
        for match in pattern.finditer(block.text):
            if match.start() > 1 or match[0] != own_number:
                yield Passage(index, *match.span())


def _match_token(token: str) -> str:
    for marks in _ALIKE_MARKS:
        if token in marks:
            return f"[{marks}]"
    figure = str(NUMERALS.get(token.casefold(), token))
    if word := _NUMERAL_OF.get(figure):
        return rf"(?:{word} \({figure}\)|{word}|{figure})"
    return re.escape(token)
