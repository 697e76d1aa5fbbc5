"""The capitalised words of a document, and how each is used."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from hexwright.checks.documents.spans import locate_text
from hexwright.documents.languages import UNSPACED
from hexwright.findings import Source
from hexwright.model.document import Block, Document

# Chinese and Japanese mark neither words nor names, so only their words in other letters are read.
_WORD = re.compile(rf"[^\W\d_{UNSPACED}]{{4,}}")
_NEXT_NAME = re.compile(r" [A-Z]\w+")


class WordPlace(NamedTuple):
    block: Block
    offset: int


class NameIndex:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.uses: Counter[str] = Counter()  # of each capitalised word
        self.first_places: dict[str, WordPlace] = {}
        self.next_names: dict[str, Counter[str]] = defaultdict(Counter)  # "" where none follows
        self.proper_names: set[str] = set()  # those with a capital where an ordinary word has none
        self._lower_case_words: set[str] = set()
        for block in document.blocks:
            if block.kind != "contents":
                self._add_words(block)

    def is_ordinary_word(self, word: str) -> bool:
        """Whether the document also has it in lower case."""
        return word.casefold() in self._lower_case_words

    def locate(self, name: str) -> Source:
        """The place where it first stands."""
        block, offset = self.first_places[name]
        return locate_text(self.document, block, offset, offset + len(name))

    def _add_words(self, block: Block) -> None:
        """Count the block's capitalised words, and note those that it has in lower case."""
        text = block.text
        all_in_capitals = text.isupper()
        for match in _WORD.finditer(text):
            word = match.group()
            if word[0].islower():
                self._lower_case_words.add(word.casefold())
                continue
            # In a block that is all capitals, they say nothing about a word.
            if all_in_capitals and word.isupper():
                continue
            start = match.start()
            self.uses[word] += 1
            next_name = _NEXT_NAME.match(text, match.end())
            self.next_names[word][next_name.group() if next_name else ""] += 1
            if word not in self.first_places:
                self.first_places[word] = WordPlace(block, start)
            # Two characters back is the mark before the space.
            is_in_mid_sentence = start > 1 and text[start - 2] not in ".!?:"
            if is_in_mid_sentence or block.kind in ("row", "item"):
                self.proper_names.add(word)
