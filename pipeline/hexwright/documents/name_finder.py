"""Finding any of many names in running text."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

from hexwright.formats.words import fold

Named = TypeVar("Named")

_WORD = re.compile(r"\w+(?:[-/]\w+)*")


class NameSpan(NamedTuple):
    start: int
    end: int


class NameFinder(Generic[Named]):
    """Finds names as whole words, in any letter case. Of two that overlap, the longer counts."""

    def __init__(self, named: Iterable[tuple[str, Named]]) -> None:
        self._by_words: dict[tuple[str, ...], list[Named]] = defaultdict(list)
        self._most_words: dict[str, int] = {}  # by the first
        for name, thing in named:
            words = tuple(_WORD.findall(fold(name)))
            if words and thing not in self._by_words[words]:
                self._by_words[words].append(thing)
                self._most_words[words[0]] = max(len(words), self._most_words.get(words[0], 0))

    def find(self, text: str) -> Iterator[tuple[NameSpan, list[Named]]]:
        """Each name in the text, with all that is so called."""
        matches = list(_WORD.finditer(text))
        words = [fold(match[0]) for match in matches]
        free = 0
        for first, word in enumerate(words):
            if first < free:
                continue
            for last in reversed(range(first, min(len(words), first + self._most_words.get(word, 0)))):
                if things := self._by_words.get(tuple(words[first : last + 1])):
                    yield NameSpan(matches[first].start(), matches[last].end()), things
                    free = last + 1
                    break
