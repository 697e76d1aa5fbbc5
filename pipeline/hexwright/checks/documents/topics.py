"""What each section is about, as the stems of the words in its title and its text."""

import re
from collections import defaultdict
from functools import cached_property

from hexwright.documents.languages import UNSPACED, find_language, match_words
from hexwright.model.document import Block, Document

# Words are compared by their first letters, so that "retreats" meets "retreated" and "move" "movement".
_STEM_LENGTH = 4
# Chinese and Japanese have no spaces, so each pair of neighbouring characters stands for a word.
_STEM = re.compile(rf"(?=([{UNSPACED}]{{2}}))|(?<![^\W{UNSPACED}])([^\W\d_{UNSPACED}]{{2,}})")
_ASIDE = re.compile(r" [(\[][^()\[\]]*[)\]]|（[^（）]*）")


def find_rule(document: Document, block: Block) -> int | None:
    """The innermost numbered section that a block stands in."""
    return next((index for index in document.lineage(block.section) if document.sections[index].number), None)


class SectionTopics:
    def __init__(self, document: Document) -> None:
        self.document = document
        language = find_language(document.blocks)
        self._idle_words = re.compile("|".join(match_words(kind, language) for kind in ("minor", "see")))
        self._stems: dict[str, str] = {}  # by word; "" for one that says nothing
        self._in_text: dict[int, tuple[str, ...]] = {}
        self._in_title: dict[int, tuple[str, ...]] = {}

    def list_stems(self, text: str) -> tuple[str, ...]:
        """The stems of the words that carry meaning, in order."""
        stems = (pair or self._reduce_to_stem(word) for pair, word in _STEM.findall(text.lower()))
        return tuple(filter(None, stems))

    def list_title_stems(self, section: int) -> tuple[str, ...]:
        """The stems of a section's title, less any remark in brackets."""
        if section not in self._in_title:
            self._in_title[section] = self.list_stems(_ASIDE.sub("", self.document.sections[section].title))
        return self._in_title[section]

    def collect_heading_stems(self, section: int) -> set[str]:
        """The stems in the titles of a section and of those above it."""
        titles = (self.document.sections[each].title for each in self.document.lineage(section))
        return set(self.list_stems(" ".join(titles)))

    def collect_text_stems(self, section: int) -> set[str]:
        """The stems in a section's text, with its subsections."""
        return set(self._list_text_stems(section))

    def _list_text_stems(self, section: int) -> tuple[str, ...]:
        if section not in self._in_text:
            self._in_text[section] = self.list_stems(self.join_text(section))
        return self._in_text[section]

    def has_phrase(self, section: int, stems: tuple[str, ...]) -> bool:
        """Whether a section's text has words with these stems, one after the other."""
        return f" {' '.join(stems)} " in f" {' '.join(self._list_text_stems(section))} "

    def count_uses(self, stem: str) -> int:
        """About how often the document uses words with this stem."""
        return self._lower_case_text.count(stem)

    @cached_property
    def _lower_case_text(self) -> str:
        return " ".join(block.text for block in self.document.blocks).lower()

    def join_text(self, section: int) -> str:
        blocks = self.document.blocks[self.document.sections[section].block : self.ends[section]]
        return "\n".join(f"{block.marker} {block.text}" for block in blocks)

    @cached_property
    def ends(self) -> list[int]:
        """For each section, the block that opens the next numbered section outside it."""
        sections = self.document.sections
        ends = [len(self.document.blocks)] * len(sections)
        still_open: set[int] = set()
        for index, section in enumerate(sections):
            if section.number:
                lineage = set(self.document.lineage(index))
                for closed in still_open - lineage:
                    ends[closed] = section.block
                still_open = lineage
            still_open.add(index)
        return ends

    @cached_property
    def sections_by_title(self) -> dict[frozenset[str], list[int]]:
        """The numbered sections, by the stems of their titles."""
        by_title = defaultdict(list)
        for index, section in enumerate(self.document.sections):
            if section.number and section.title and (stems := self.list_title_stems(index)):
                by_title[frozenset(stems)].append(index)
        return dict(by_title)

    def _reduce_to_stem(self, word: str) -> str:
        if word not in self._stems:
            self._stems[word] = (
                "" if self._idle_words.fullmatch(word) else word.removesuffix("s")[:_STEM_LENGTH]
            )
        return self._stems[word]
