"""The sections of a document, by every number that leads to them."""

import re
from collections.abc import Sequence
from string import ascii_lowercase

from hexwright.model.document import Block, Section, put_rules_first
from hexwright.model.section_numbers import normalize_number, parse_chapter

_SEVERAL_DECIMALS = re.compile(r"[^.]+\.[0-9]{2,}")


class SectionLookup:
    def __init__(self, blocks: Sequence[Block], sections: Sequence[Section], decimal: bool) -> None:
        numbered = [(index, section.number) for index, section in put_rules_first(sections) if section.number]
        self.chapters = {parse_chapter(number) for _, number in numbered}
        self.by_number: dict[str, int] = {}
        for index, number in numbered:
            self.by_number.setdefault(normalize_number(number), index)
        for index, number in numbered:
            # 4.2 is there if 4.2.1 is, heading or no heading.
            while number := _go_up_a_level(number, decimal):
                self.by_number.setdefault(normalize_number(number), index)
        self._add_steps(blocks, sections)

    def find(self, number: str, chapter_letter: str = "") -> int | None:
        """The index of the section, or None. "4.2b" falls back on 4.2.

        `chapter_letter` is that of the chapter that cites it, inside which "4.2" may mean "B4.2"."""
        without_suffix = number.rstrip(ascii_lowercase)
        for spelling in (number, without_suffix, chapter_letter + without_suffix):
            index = self.by_number.get(normalize_number(spelling))
            if index is not None:
                return index
        return None

    def has_chapter_of(self, number: str) -> bool:
        return parse_chapter(number) in self.chapters

    def _add_steps(self, blocks: Sequence[Block], sections: Sequence[Section]) -> None:
        """Let 4.2.3 lead to 4.2, if that has a numbered list with a step 3."""
        for block in blocks:
            step = block.marker.strip("().")
            if block.kind == "item" and step.isdigit() and block.section is not None:
                holder = normalize_number(sections[block.section].number or "")
                if "." in holder:
                    self.by_number.setdefault(f"{holder}.{step}", block.section)


def _go_up_a_level(number: str, decimal: bool) -> str:
    """The number of the section that would hold this one, or "" for a chapter."""
    if number[-1].islower() or (decimal and _SEVERAL_DECIMALS.fullmatch(number)):
        return number[:-1]
    parent, _, _ = number.rpartition(".")
    return parent
