"""The section that a wrong number was meant for."""

import re

from hexwright.model.document import Document, Reference, Section
from hexwright.model.section_numbers import canonical

_COMMON = frozenset(["with", "from", "this", "that", "rule", "case", "sect", "gene", "unit", "game", "play"])
# A book with more than this was misread or is a part of one, and guessing targets would only be slow.
_MOST_HINTS = 300


class Guesser:
    """Finds the section that a wrong number was meant for."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.sections = {s.number: s for s in reversed(document.sections) if s.number}
        self.chapters = {number.partition(".")[0] for number in self.sections}
        self.asked = 0
        self.aliases: dict[str, bool] = {}

    def near(self, number: str) -> list[Section]:
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        slips = process.extract(number, list(self.sections), scorer=OSA.distance, score_cutoff=1, limit=None)
        digits = _digits(number)
        names = {name for name, *_ in slips} | {n for n in self.sections if _digits(n) == digits}
        names |= {number.rpartition(".")[0]} & self.sections.keys()
        return [self.sections[name] for name in sorted(names)]

    def likely(self, number: str, context: str) -> Section | None:
        self.asked += 1
        if self.asked > _MOST_HINTS:
            return None
        words = _stems(context)

        def merit(section: Section) -> float:
            other = section.number or ""
            lineage = self.document.lineage(self.document.blocks[section.block].section)
            fits = [_share(self.document.sections[index].title, words) for index in lineage]
            opening = _stems(self.document.blocks[section.block].text[:200])
            same_digits = _digits(other) == _digits(number)
            return (
                2 * fits[0]
                + max(fits[1:], default=0)
                + min(1, 0.2 * len(opening & words))
                + (1.2 if same_digits else 0.6 if sorted(other) == sorted(number) else 0)
                - (
                    0.7
                    if not same_digits and canonical(other).count(".") != canonical(number).count(".")
                    else 0
                )
                + (0.8 if other.partition(".")[0] == number.partition(".")[0] else 0)
            )

        # Every wrong number is near its own chapter's, so a chapter must be named as well.
        near = (s for s in self.near(number) if not _is_chapter_of(s, number) or _share(s.title, words))
        ranked = sorted(near, key=merit, reverse=True)
        titled = self.by_title(number, context)
        if titled and (not ranked or merit(ranked[0]) < 1.2):
            return titled
        clear = len(ranked) == 1 or (
            ranked and merit(ranked[0]) > merit(ranked[1]) and merit(ranked[0]) > 0.7
        )
        return ranked[0] if clear else None

    def by_title(self, number: str, context: str) -> Section | None:
        """The one section whose title stands just before a reference, as in "Training; see 18.3"."""
        before = context.rpartition(number)[0].casefold()
        before = re.sub(r"(?:\W|\b(?:see|also|case|section|rules?|per|in)\b)+$", "", before)
        named = [
            s for s in self.sections.values() if s.title and f" {before}".endswith(f" {s.title.casefold()}")
        ]
        longest = [s for s in named if len(s.title) == max(len(other.title) for other in named)]
        return longest[0] if len(longest) == 1 else None

    def slip_in_excerpt(self, reference: Reference) -> tuple[Section | None, bool]:
        """The section that a reference to an absent chapter may be a slip for, and whether it surely is.

        An excerpt of chapter 12 rightly cites 13.2, so being one digit from 12.2 is not proof enough."""
        section = self._twin(reference)
        if section is None:
            return None, False
        cited, chapter = (number.partition(".")[0] for number in (reference.number, section.number or ""))
        swapped = sorted(cited) == sorted(chapter)
        # 533 for 553: the finger doubled the wrong digit.
        doubled = set(cited) == set(chapter) and len(cited) > 2
        # A chapter far from this one, whose every cited section has a twin here, is this one misnumbered.
        far = swapped or (len(cited) > 2 and cited[:-1] != chapter[:-1])
        sure = doubled or (far and self._is_alias(cited))
        return (section, sure) if sure or far or self._is_named(reference, section) else (None, False)

    def _is_alias(self, cited: str) -> bool:
        if cited not in self.aliases:
            alike = (
                r for r in self.document.references if r.number.partition(".")[0] == cited and not r.book
            )
            twins = [(r, self._twin(r)) for r in alike]
            self.aliases[cited] = all(twin for _, twin in twins) and any(
                twin and self._is_named(r, twin) for r, twin in twins
            )
        return self.aliases[cited]

    def _is_named(self, reference: Reference, section: Section) -> bool:
        text = self.document.blocks[reference.block].text
        return len(section.title) > 5 and section.title.casefold() in text.casefold()

    def _twin(self, reference: Reference) -> Section | None:
        """The section with the same number but for one digit of the chapter, or two that are swapped."""
        cited, _, rest = reference.number.partition(".")
        if reference.book or cited in self.chapters or len(cited) < 2:
            return None
        twins = []
        for chapter in sorted(self.chapters):
            section = self.sections.get(f"{chapter}.{rest}")
            if section and len(chapter) == len(cited) and section.block != reference.block:
                wrong = sum(a != b for a, b in zip(cited, chapter, strict=True))
                if wrong == 1 or (wrong == 2 and sorted(cited) == sorted(chapter)):
                    twins.append((self._is_named(reference, section), set(cited) == set(chapter), section))
        return max(twins, key=lambda twin: twin[:2])[2] if twins else None


def _is_chapter_of(section: Section, number: str) -> bool:
    return canonical(section.number or "") == number.partition(".")[0]


def _digits(number: str) -> str:
    return re.sub("[.a-z]", "", number)


def _stems(text: str) -> set[str]:
    return {word[:4] for word in re.findall(r"[^\W\d]{4,}", text.casefold())} - _COMMON


def _share(title: str, words: set[str]) -> float:
    stems = _stems(title)
    return len(stems & words) / len(stems) if stems else 0
