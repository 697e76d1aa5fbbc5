"""References whose number leads to one section, and whose words to another.

A reference's "lead" is the words just before it, and its "label" a title just after it. A "rival" is a
section that those words may mean."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from math import inf
from operator import ne
from typing import NamedTuple

from hexwright.checks.documents.document_set import DocumentInSet
from hexwright.checks.documents.quoting import shorten
from hexwright.checks.documents.severity import soften_unless
from hexwright.checks.documents.spans import locate_reference
from hexwright.checks.documents.topics import SectionTopics, find_rule
from hexwright.documents.languages import narrow
from hexwright.documents.wording import is_title, keep_last_sentence, look_back
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.model.document import Reference
from hexwright.model.section_numbers import parse_key

# A lead starts after the last sentence, or the last reference.
_BEFORE_LEAD = re.compile(r".*(?:[0-9]\.[0-9]+|[.!?] (?=[A-Z])|\.{4}|。|\|)", re.S)
_LABEL = re.compile(r"[,:]? (?:[-–—] |[(“\"])?(?P<title>[A-ZÀ-Þ][^.?,;:()\[\]|”\"]{2,60})(?:[,;()\]”\".?]|$)")
_END_OF_PHRASE = re.compile(r"[(\[,;:—–]")
# "2.4.1/2" and "2.4a & b" cite the next section too.
_CITES_MORE = re.compile(r"/|(?:,| &| and| or) [a-z]\b(?! \w)|[-–][a-z]\b")
_LEAD_REACH = 80
# The cited section's own title may stand this far back, and still explain the reference.
_SENTENCE_REACH = 160
_TELLING_SHARE = 0.5
_MOST_TITLE_WORDS = 6
# A word that a book uses more often, such as "turn" or "map", stands before references of every kind.
_MOST_USES_OF_TELLING_WORD = 30
# Renumbering moves a section by a place or two.
_LARGEST_SHIFT = 2
# References this few characters apart share their words, as in "Siege and Storm (4.3, 4.5)".
_GROUP_REACH = 40
# Two words have a usual number if they stand before it this often elsewhere.
_HABIT_WORDS = 2
_FEWEST_FOR_HABIT = 3


class _CitingWords(NamedTuple):
    lead: tuple[str, ...]
    label: tuple[str, ...]
    is_apart: bool  # the lead is set off, as in "stacking (4.2)", and unlike "the limits in 4.2"
    is_name: bool  # its last word has a capital


class _Rival(NamedTuple):
    section: int
    stems: frozenset[str]  # those that name it
    is_title: bool  # they are all of its title


class _ReferenceVerdict(NamedTuple):
    section: int
    is_sure: bool


@check("mismatched-reference", "warning", Input.DOCUMENT, on=DocumentInSet)
def mismatched_reference(subject: DocumentInSet, found: Check) -> Iterator[Finding]:
    """A reference's words name one section, and its number another.

    This happens when sections are renumbered. The words beside the number are compared with the titles of the
    sections, and with the words beside the book's other references. It is a note where the cited section
    has some of those words too.

    Example:
        $ hexwright check rules.txt
        == rules.txt
        4.1 Movement
      - A unit may not end its move in breach of stacking (4.3).
      + A unit may not end its move in breach of stacking (4.2).
        4.2 Stacking
        A hex holds up to three units.
        4.3 Roads
        A road costs half a point.
    """
    for book in subject.documents:
        cited = {
            reference: section
            for reference, its_book, section in subject.references
            if its_book is book and section is not None and reference.sure
        }
        judge = _WordJudge(subject, subject.get_topics(book), cited)
        for reference, section in cited.items():
            verdict = judge.weigh(reference, section)
            if verdict is None:
                continue
            rival, is_sure = verdict
            meant = book.sections[rival]
            yield found(
                "{number} is cited, but the words beside it point to {meant}",
                locate_reference(subject.document, reference),
                number=reference.number,
                meant=shorten(meant.label),
                hint=f"did you mean {meant.number}?",
                related=[
                    (book.source(book.sections[section]), f"{shorten(book.sections[section].label)} is here"),
                    (book.source(meant), f"{meant.number} is here"),
                ],
                severity=soften_unless(is_sure),
            )


class _WordJudge:
    """Compares the words of one document's references with the sections of one book."""

    def __init__(self, subject: DocumentInSet, topics: SectionTopics, cited: dict[Reference, int]) -> None:
        self._document = subject.document
        self._topics = topics
        self._book = topics.document
        self._words = {reference: self._read_words(reference) for reference in cited}
        self._habits: dict[tuple[str, ...], Counter[int]] = defaultdict(Counter)  # by the end of a lead
        self._cited_by_block: dict[int, list[tuple[int, int]]] = defaultdict(list)  # offsets and sections
        self._siblings: dict[int | None, list[int]] = defaultdict(list)  # by parent
        for index, each in enumerate(self._book.sections):
            self._siblings[each.parent].append(index)
        for reference, section in cited.items():
            self._habits[self._words[reference].lead[-_HABIT_WORDS:]][section] += 1
            self._cited_by_block[reference.block].append((reference.start, section))

    def weigh(self, reference: Reference, cited: int) -> _ReferenceVerdict | None:
        """The section that the words point to, or None if the cited one will do."""
        words = self._words[reference]
        rivals = [
            rival for rival in self._find_rivals(words, cited) if not self._holds(rival.section, reference)
        ]
        if not rivals or self._is_explained(reference, cited, rivals):
            return None
        rival = min(rivals, key=lambda rival: self._measure_distance(rival.section, cited))
        distance = self._measure_distance(rival.section, cited)
        own_title = set(self._topics.list_title_stems(cited))
        is_next_door = distance <= _LARGEST_SHIFT
        named = self._measure_naming(reference, own_title)
        # Several words in a row outweigh a part of the cited title, and all of it if they say more.
        is_strong = is_next_door and rival.is_title and len(rival.stems) > 1
        if named >= _TELLING_SHARE and not (is_strong and (named < 1 or own_title < rival.stems)):
            return None

        in_text = self._topics.collect_text_stems(cited)
        if rival.stems <= in_text:
            if not (is_next_door and own_title and rival.is_title):
                return None
            title = self._topics.list_title_stems(rival.section)
            return _ReferenceVerdict(
                rival.section, is_sure=title == words.label or not self._topics.has_phrase(cited, title)
            )
        if distance < inf:
            is_sure = rival.is_title or (is_next_door and in_text.isdisjoint(words.lead))
            return _ReferenceVerdict(rival.section, is_sure)
        # A far section is no slip of the pen. So the words must be telling, and absent from the cited one.
        has_text = own_title and len(in_text) > len(own_title)
        is_telling = min(map(self._topics.count_uses, rival.stems)) <= _MOST_USES_OF_TELLING_WORD
        if has_text and is_telling and len(rivals) == 1 and in_text.isdisjoint(rival.stems):
            is_named = words.is_apart and (words.is_name or len(rival.stems) > 1)
            return _ReferenceVerdict(rival.section, is_sure=is_named and in_text.isdisjoint(words.lead))
        return None

    def _is_explained(self, reference: Reference, cited: int, rivals: list[_Rival]) -> bool:
        """Whether the cited section has as good a claim to the words, or a rival is cited as well."""
        is_usual = self._habits[self._words[reference].lead[-_HABIT_WORDS:]][cited] >= _FEWEST_FOR_HABIT
        if is_usual or _CITES_MORE.match(self._document.blocks[reference.block].text, reference.end):
            return True
        in_headings = self._topics.collect_heading_stems(cited)
        best = rivals[:1] if rivals[0].is_title and len(rivals[0].stems) > 1 else rivals
        return any(
            rival.stems <= in_headings or self._is_cited_too(rival.section, reference) for rival in best
        )

    def _measure_naming(self, reference: Reference, title: set[str]) -> float:
        """The share of a title's words that the sentence has. One right beside the reference is telling."""
        words = self._words[reference]
        before = look_back(self._document.blocks[reference.block].text, reference.start, _SENTENCE_REACH)
        in_sentence = title.intersection(self._topics.list_stems(keep_last_sentence(before)) + words.label)
        is_beside = title.intersection(words.lead[-_HABIT_WORDS:] + words.label)
        return max(len(in_sentence) / max(1, len(title)), _TELLING_SHARE if is_beside else 0)

    def _holds(self, section: int, reference: Reference) -> bool:
        """Whether the reference stands in the section. No rule refers to itself."""
        return self._book is self._document and section == find_rule(
            self._book, self._book.blocks[reference.block]
        )

    def _read_words(self, reference: Reference) -> _CitingWords:
        text = self._document.blocks[reference.block].text
        lead = narrow(look_back(text, reference.start, _LEAD_REACH))
        if earlier := _BEFORE_LEAD.match(lead):
            lead = lead[earlier.end() :]
        # In an index, the words after a number may be the next entry.
        may_be_index = "...." in text or (not reference.start and self._book is self._document)
        label = None if may_be_index else _LABEL.match(text, reference.end)
        if reference.book:
            lead = lead.replace(reference.book, "")
        phrases = _END_OF_PHRASE.split(lead)
        phrase = next(filter(self._topics.list_stems, reversed(phrases)), "").strip()
        return _CitingWords(
            lead=self._topics.list_stems(phrase),
            label=self._topics.list_stems(label["title"]) if label and is_title(label["title"]) else (),
            # After a full stop, the reference is for the whole sentence.
            is_apart=not self._topics.list_stems(phrases[-1]) and not phrase.endswith("."),
            is_name=not phrase.rpartition(" ")[-1].islower(),
        )

    def _find_rivals(self, words: _CitingWords, cited: int) -> Iterator[_Rival]:
        """The sections titled with the label or with the lead's last words, and those usually cited so.

        Next to the cited section, one word of a title is enough."""
        lengths = range(1 if words.is_apart else 2, min(len(words.lead), _MOST_TITLE_WORDS) + 1)
        endings = [words.lead[-length:] for length in reversed(lengths)]
        named = set()
        for stems in map(frozenset, (words.label, *endings)):
            for section in self._topics.sections_by_title.get(stems, ()):
                named.add(section)
                yield _Rival(section, stems, is_title=True)
        ending = words.lead[-_HABIT_WORDS:]
        if len(ending) == _HABIT_WORDS and words.is_apart:
            for section, uses in self._habits[ending].items():
                if uses >= _FEWEST_FOR_HABIT and section not in named:
                    yield _Rival(section, frozenset(ending), is_title=False)
        for section in self._siblings[self._book.sections[cited].parent] if words.is_apart else ():
            stems = frozenset(ending).intersection(self._topics.list_title_stems(section))
            if stems and section not in named and self._measure_distance(section, cited) == 1:
                yield _Rival(section, stems, is_title=False)

    def _is_cited_too(self, section: int, reference: Reference) -> bool:
        """Whether the reference or one beside it leads to the section, to a part of it, or to its holder."""
        for start, other in self._cited_by_block[reference.block]:
            are_kin = section in self._book.lineage(other) or other in self._book.lineage(section)
            if are_kin and abs(start - reference.start) <= _GROUP_REACH:
                return True
        return False

    def _measure_distance(self, one: int, other: int) -> float:
        """How far apart two sections are, if their numbers differ on one level only; or else infinity."""
        first, second = (
            parse_key(self._book.sections[each].number or "", self._book.is_decimal) for each in (one, other)
        )
        if len(first) != len(second) or sum(map(ne, first, second)) != 1:
            return inf
        return abs(first[-1] - second[-1]) or _LARGEST_SHIFT + 1
