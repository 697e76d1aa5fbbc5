"""The section that a wrong number was meant for.

A "slip" is one mistyped character, or two that are swapped. A reference's "twin" is a section whose number
differs from it only by a slip in the chapter."""

import re
from typing import NamedTuple

from hexwright.model.document import Document, Reference, Section
from hexwright.model.section_numbers import normalize_number

# A book with more wrong numbers than this was misread or is a part of one, and guessing would only be slow.
_MOST_SUGGESTIONS = 300
_WORDS_BEFORE_NUMBER = re.compile(r"(?:\W|\b(?:see|also|case|section|rules?|per|in)\b)+$")
# A shorter title may be in a sentence by chance.
_SHORTEST_TELLING_TITLE = 6

# Words are compared by their first letters, so that "retreats" meets "retreated".
_STEM_LENGTH = 4
_WORD = re.compile(rf"[^\W\d]{{{_STEM_LENGTH},}}")
_COMMON_STEMS = frozenset(
    ["with", "from", "this", "that", "rule", "case", "sect", "gene", "unit", "game", "play"]
)

# What speaks for a section as the target. A title above it counts up to 1, and so do its first words.
_MERIT_OF_TITLE = 2
_MERIT_OF_FIRST_WORD = 0.2
_MERIT_OF_MISPLACED_DOT = 1.2
_MERIT_OF_SWAPPED_DIGITS = 0.6
_MERIT_OF_OTHER_LEVEL = -0.7
_MERIT_OF_SAME_CHAPTER = 0.8
# The merit that it takes to be chosen from several near numbers, and over a section that is named outright.
_MERIT_TO_WIN = 0.7
_MERIT_TO_BEAT_TITLE = 1.2


class TargetSuggestion(NamedTuple):
    section: Section
    is_certain: bool  # sure enough to be offered as a fix


class ReferenceSuggester:
    """Finds the section of one book that a wrong number was meant for."""

    def __init__(self, book: Document) -> None:
        self._book = book
        self._sections = {section.number: section for section in reversed(book.sections) if section.number}
        self._chapters = set(map(_cut_to_chapter, self._sections))
        self._times_asked = 0
        self._misnumbered_chapters: dict[str, bool] = {}  # a cache for _is_misnumbered

    def suggest(self, number: str, context: str) -> TargetSuggestion | None:
        """The likely target of a number that the book lacks, or None if no section stands out.

        `context` is the text around the number. The suggestion is certain if its number is one slip away, and
        its title stands just before the reference too."""
        self._times_asked += 1
        if self._times_asked > _MOST_SUGGESTIONS:
            return None
        stems = _collect_stems(context)
        merits = {near: self._measure_merit(near, number, stems) for near in self._list_near(number, stems)}
        best = max(merits, key=lambda near: merits[near], default=None)
        titled = self.find_by_title(number, context)
        if titled and (best is None or merits[best] < _MERIT_TO_BEAT_TITLE):
            return TargetSuggestion(titled, is_certain=titled.number == best)
        if best is None:
            return None
        rivals = [merit for near, merit in merits.items() if near != best]
        if rivals and merits[best] <= max(_MERIT_TO_WIN, *rivals):
            return None
        return TargetSuggestion(self._sections[best], is_certain=self._sections[best] is titled)

    def find_by_title(self, number: str, context: str) -> Section | None:
        """The one section whose title stands just before a reference, as in "Training; see 18.3"."""
        before, _, _ = context.rpartition(number)
        before = " " + _WORDS_BEFORE_NUMBER.sub("", before.casefold())
        named = []
        for section in self._sections.values():
            if section.title and before.endswith(f" {section.title.casefold()}"):
                named.append(section)
        # "Night Combat" names that section, and not "Combat".
        greatest_length = max((len(section.title) for section in named), default=0)
        longest = [section for section in named if len(section.title) == greatest_length]
        return longest[0] if len(longest) == 1 else None

    def suggest_for_absent_chapter(self, reference: Reference) -> TargetSuggestion | None:
        """The section here that a reference to an absent chapter may be a slip for.

        An excerpt of chapter 12 rightly cites 13.2, so being one digit from 12.2 is not proof enough."""
        twin = self._find_twin(reference)
        if twin is None:
            return None
        cited, twin_chapter = _cut_to_chapter(reference.number), _cut_to_chapter(twin.number or "")
        is_long = len(cited) > 2
        # 533 for 553: the finger doubled the wrong digit.
        if is_long and set(cited) == set(twin_chapter):
            return TargetSuggestion(twin, is_certain=True)
        # An excerpt cites the chapters near it more often than those far away.
        is_far = sorted(cited) == sorted(twin_chapter) or (is_long and cited[:-1] != twin_chapter[:-1])
        if is_far:
            return TargetSuggestion(twin, is_certain=self._is_misnumbered(cited))
        if self._is_named(reference, twin):
            return TargetSuggestion(twin, is_certain=False)
        return None

    def _list_near(self, number: str, stems: set[str]) -> list[str]:
        """The book's numbers that are one slip from this one, or have its digits, or would hold it."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        slips = process.extract(number, list(self._sections), scorer=OSA.distance, score_cutoff=1, limit=None)
        near = {other for other, _distance, _index in slips}
        digits = _keep_digits(number)
        near.update(other for other in self._sections if _keep_digits(other) == digits)
        parent, _, _ = number.rpartition(".")
        if parent in self._sections:
            near.add(parent)

        kept = []
        for other in sorted(near):
            # Every wrong number is near its own chapter's, so the text must speak of the chapter as well.
            is_its_chapter = normalize_number(other) == _cut_to_chapter(number)
            if not is_its_chapter or _measure_overlap(self._sections[other].title, stems):
                kept.append(other)
        return kept

    def _measure_merit(self, candidate: str, number: str, stems: set[str]) -> float:
        """How well a section fits a wrong number, and the words around it."""
        block = self._book.blocks[self._sections[candidate].block]
        titles = [self._book.sections[index].title for index in self._book.lineage(block.section)]
        own_title, *titles_above = (_measure_overlap(title, stems) for title in titles)
        merit = _MERIT_OF_TITLE * own_title + max(titles_above, default=0)
        merit += min(1, _MERIT_OF_FIRST_WORD * len(_collect_stems(block.text[:200]) & stems))

        if _keep_digits(candidate) == _keep_digits(number):
            merit += _MERIT_OF_MISPLACED_DOT
        else:
            if sorted(candidate) == sorted(number):
                merit += _MERIT_OF_SWAPPED_DIGITS
            if normalize_number(candidate).count(".") != normalize_number(number).count("."):
                merit += _MERIT_OF_OTHER_LEVEL
        if _cut_to_chapter(candidate) == _cut_to_chapter(number):
            merit += _MERIT_OF_SAME_CHAPTER
        return merit

    def _is_misnumbered(self, chapter: str) -> bool:
        """Whether an absent chapter is a slip: all its cited numbers have twins, one cited by title too."""
        if chapter not in self._misnumbered_chapters:
            all_have_twins, any_is_named = True, False
            for reference in self._book.references:
                if reference.book or _cut_to_chapter(reference.number) != chapter:
                    continue
                twin = self._find_twin(reference)
                if twin is None:
                    all_have_twins = False
                elif self._is_named(reference, twin):
                    any_is_named = True
            self._misnumbered_chapters[chapter] = all_have_twins and any_is_named
        return self._misnumbered_chapters[chapter]

    def _is_named(self, reference: Reference, section: Section) -> bool:
        """Whether the section's title is in the reference's paragraph."""
        text = self._book.blocks[reference.block].text
        return len(section.title) >= _SHORTEST_TELLING_TITLE and section.title.casefold() in text.casefold()

    def _find_twin(self, reference: Reference) -> Section | None:
        """The section with the same number but for a slip in its chapter."""
        cited, _, rest = reference.number.partition(".")
        # Every chapter of one digit is one slip from every other.
        if reference.book or cited in self._chapters or len(cited) < 2:
            return None
        twins = []
        for chapter in sorted(self._chapters):
            section = self._sections.get(f"{chapter}.{rest}")
            if section and section.block != reference.block and _is_slip(cited, chapter):
                twins.append(section)

        def measure_likeness(twin: Section) -> tuple[bool, bool]:
            return self._is_named(reference, twin), set(cited) == set(_cut_to_chapter(twin.number or ""))

        return max(twins, key=measure_likeness, default=None)


def _is_slip(typed: str, meant: str) -> bool:
    """Whether one digit is wrong, or two are swapped."""
    if len(typed) != len(meant):
        return False
    wrong = sum(one != other for one, other in zip(typed, meant, strict=True))
    return wrong == 1 or (wrong == 2 and sorted(typed) == sorted(meant))


def _cut_to_chapter(number: str) -> str:
    chapter, _, _ = number.partition(".")
    return chapter


def _keep_digits(number: str) -> str:
    return re.sub("[.a-z]", "", number)


def _collect_stems(text: str) -> set[str]:
    """The first letters of each word, less those of words that are common in any rulebook."""
    return {word[:_STEM_LENGTH] for word in _WORD.findall(text.casefold())} - _COMMON_STEMS


def _measure_overlap(title: str, stems: set[str]) -> float:
    """The share of the title's words that are among these."""
    title_stems = _collect_stems(title)
    return len(title_stems & stems) / len(title_stems) if title_stems else 0
