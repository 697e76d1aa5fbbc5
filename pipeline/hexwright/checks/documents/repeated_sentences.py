"""Finding the runs of sentences that stand twice in a document."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from hexwright.documents.languages import UNSPACED
from hexwright.documents.wording import split_sentences
from hexwright.model.document import Document

# In Chinese and Japanese, two characters count as a word.
_UNSPACED_WORD = re.compile(f"[{UNSPACED}]{{2}}")
_NOT_WORDS = re.compile(r"[\W_]+")
# What stands more often than this is a refrain.
_MOST_COPIES = 3
# A sentence with fewer words is a label, or may come again by chance.
FEWEST_TELLING_WORDS = 5
# This bounds the work on copies that are far apart.
_MOST_BETWEEN = 200


class PlacedSentence(NamedTuple):
    block: int
    offset: int
    text: str
    words: str  # as they are compared: with no capitals, punctuation or section number
    is_heading: bool

    @property
    def end(self) -> int:
        return self.offset + len(self.text)

    @property
    def word_count(self) -> int:
        return self.words.count(" ") + 1


class PassageCopy(NamedTuple):
    sentences: list[PlacedSentence]

    @property
    def opening(self) -> PlacedSentence:
        return self.sentences[0]

    @property
    def ending(self) -> PlacedSentence:
        return self.sentences[-1]


class RepeatedPassage(NamedTuple):
    first: PassageCopy
    second: PassageCopy
    between: list[PlacedSentence]  # the sentences that part the copies, up to _MOST_BETWEEN

    @property
    def word_count(self) -> int:
        return sum(sentence.word_count for sentence in self.first.sentences)


def reduce_to_words(text: str) -> str:
    if not text.isascii():
        text = _UNSPACED_WORD.sub(r"\g<0> ", text)
    # "+1" and "-1" must differ.
    return _NOT_WORDS.sub(" ", text.replace("+", " plus ")).casefold().strip()


def find_repeats(document: Document) -> Iterator[RepeatedPassage]:
    """Each run of sentences that repeats an earlier one, paired with the nearest such copy before it."""
    sentences = list(_list_sentences(document))
    places: dict[str, list[int]] = defaultdict(list)
    for index, sentence in enumerate(sentences):
        places[sentence.words].append(index)

    covered = 0  # the sentences before this are in a second copy already, or were passed over
    for index, sentence in enumerate(sentences):
        copies = places[sentence.words]
        if index < covered or len(copies) > _MOST_COPIES or sentence.word_count < FEWEST_TELLING_WORDS:
            continue
        earlier = [copy for copy in copies if copy < index]
        if not earlier:
            continue
        distance = index - max(earlier)
        start, end = _widen(sentences, index, distance, covered)
        covered = end
        first_end = end - distance
        yield RepeatedPassage(
            first=PassageCopy(sentences[start - distance : first_end]),
            second=PassageCopy(sentences[start:end]),
            between=sentences[first_end : min(start, first_end + _MOST_BETWEEN)],
        )


def _list_sentences(document: Document) -> Iterator[PlacedSentence]:
    """The sentences of the prose and the headings, in the order of the text."""
    numbers = {section.block: section.number for section in document.sections}
    for index, block in enumerate(document.blocks):
        if block.kind in ("contents", "figure", "row"):
            continue
        for offset, text in split_sentences(block.text):
            said = text
            if offset == 0 and (number := numbers.get(index)):
                said = text.replace(number, "", 1)
            if words := reduce_to_words(said):
                yield PlacedSentence(index, offset, text, words, block.kind == "heading")


def _widen(sentences: list[PlacedSentence], index: int, distance: int, earliest: int) -> tuple[int, int]:
    """The start and end of the longest run around `index` that repeats what stands `distance` before it.

    The end is not included, and the start is no earlier than `earliest`."""

    def is_repeated(at: int) -> bool:
        return distance <= at < len(sentences) and sentences[at].words == sentences[at - distance].words

    start, end = index, index + 1
    # A run longer than the distance would overlap its first copy.
    while end - start < distance and is_repeated(end):
        end += 1
    while end - start < distance and start > earliest and is_repeated(start - 1):
        start -= 1
    # A heading at the end belongs to what comes next.
    while end - start > 1 and sentences[end - 1].is_heading:
        end -= 1
    return start, end
