"""Chapter titles such as "7. COMBAT". Their numbers have no dot inside, so they look like items of a list.

Here a "title" is any short block that opens with a whole number, and a "rule" one with a dotted number.
A "slip" is a mistyped number, and a "marked" heading one that the file itself sets as a heading."""

from bisect import bisect
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from hexwright.documents.candidates import NumberedBlock
from hexwright.documents.drafts import BlockDraft
from hexwright.documents.openings import parse_chapter_opening
from hexwright.documents.wording import is_title

_LONGEST_TITLE = 80
# Another title within this many blocks, and before the next rule, may be the one that heads that rule.
_RIVAL_REACH = 50
# It takes this many chapters to show how a book's chapters look.
_FEWEST_FOR_LOOK = 2


class _TitleLook(NamedTuple):
    """How a title is set. The chapters of one book tend to be set alike."""

    heading_level: int
    bold: bool
    has_marker: bool
    in_capitals: bool


def add_chapters(drafts: list[BlockDraft], rules: list[NumberedBlock]) -> list[NumberedBlock]:
    """The rules and the titles that are chapters, in the order of the text."""
    finder = _ChapterFinder(drafts, rules)
    finder.add_titles_in_order()
    finder.add_slips_in_gaps()
    finder.add_marked_lookalikes()
    return sorted(rules + finder.chapters, key=lambda entry: entry.block)


class _ChapterFinder:
    """Gathers in `chapters` the titles that are chapters. Each `add_` step builds on those before it."""

    def __init__(self, drafts: list[BlockDraft], rules: list[NumberedBlock]) -> None:
        self.chapters: list[NumberedBlock] = []
        self._drafts = drafts
        self._rules = rules
        self._rule_blocks = [rule.block for rule in rules]
        self._titles: dict[int, NumberedBlock] = {}
        taken = set(self._rule_blocks)
        for index, draft in enumerate(drafts):
            if index not in taken and (title := _parse_title(draft, index)):
                self._titles[index] = title

    def add_titles_in_order(self) -> None:
        """Add the titles whose numbers fit the rules and chapters around them."""
        taken = {rule.normal_number for rule in self._rules}
        for title in self._titles.values():
            if title.normal_number not in taken and self._is_chapter(title):
                self.chapters.append(title)

    def add_slips_in_gaps(self) -> None:
        """Where one chapter is missing, add the only title there that looks like the chapter before."""
        for before, after in list(pairwise(self.chapters)):
            if after.chapter == before.chapter + 2:
                between = filter(None, map(self._titles.get, range(before.block + 1, after.block)))
                alike = [
                    title for title in between if self._describe_look(title) == self._describe_look(before)
                ]
                if len(alike) == 1:
                    self.chapters += alike

    def add_marked_lookalikes(self) -> None:
        """Add the marked headings that look like the chapters found so far, where their numbers allow."""
        taken = {chapter.block for chapter in self.chapters}
        others = [title for title in self._titles.values() if title.block not in taken]
        in_order = sorted(self.chapters, key=lambda chapter: chapter.block)
        for look, count in Counter(map(self._describe_look, self.chapters)).items():
            if look.heading_level and count >= _FEWEST_FOR_LOOK:
                alike = [title for title in others if self._describe_look(title) == look]
                self.chapters += _fit_among(alike, in_order)

    def _is_chapter(self, title: NumberedBlock) -> bool:
        """Whether the title's number fits the rules after it, or the chapters around it."""
        rules_passed = bisect(self._rule_blocks, title.block)
        next_rules = self._rules[rules_passed : rules_passed + 2]
        current = self._find_current_chapter(rules_passed)
        if title.chapter != current and self._heads_rules(title, next_rules):
            return True
        if self._fits_between(title, current, next_rules):
            return True
        # With no rules to go by, marked headings are taken at their word, slips and all.
        return not self._rules and bool(self._drafts[title.block].heading_level) and self._is_set_off(title)

    def _find_current_chapter(self, rules_passed: int) -> int:
        """The chapter of the latest rule or accepted title, or 0 before any."""
        latest = self.chapters[-1:]
        if rules_passed:
            latest.append(self._rules[rules_passed - 1])
        if not latest:
            return 0
        return max(latest, key=lambda entry: entry.block).chapter

    def _heads_rules(self, title: NumberedBlock, next_rules: list[NumberedBlock]) -> bool:
        """Whether the rules that come next are of its chapter. Two are tried, since one may have a slip."""
        if all(rule.chapter != title.chapter for rule in next_rules):
            return False
        up_to_rule = range(title.block + 1, next_rules[0].block)
        # With another title before the rules, this one may be only an item of a list.
        has_rival = any(index in self._titles for index in up_to_rule[:_RIVAL_REACH])
        return not has_rival or (self._looks_like_title(title) and self._is_set_off(title))

    def _fits_between(self, title: NumberedBlock, current: int, next_rules: list[NumberedBlock]) -> bool:
        """Whether it is a chapter with no rules, whose number lies between those around it."""
        if not self._looks_like_title(title) or (next_rules and next_rules[0].chapter <= title.chapter):
            return False
        step = title.chapter - current
        if step == 1:
            return self._is_set_off(title) or bool(self._drafts[title.block].heading_level)
        # One chapter may be skipped, by a title that looks like the last.
        if step == 2 and len(self.chapters) >= _FEWEST_FOR_LOOK:
            return self._is_set_off(title) and self._describe_look(title) == self._describe_look(
                self.chapters[-1]
            )
        return False

    def _looks_like_title(self, title: NumberedBlock) -> bool:
        """Whether it is in a heading's type, or is worded as a title and is not one of a numbered list."""
        if self._drafts[title.block].first_line.is_styled:
            return True
        has_item_beside = self._is_numbered_item(title.block - 1) or self._is_numbered_item(title.block + 1)
        return is_title(title.rest) and not (self._is_numbered_item(title.block) and has_item_beside)

    def _is_numbered_item(self, index: int) -> bool:
        return index in self._titles and self._drafts[index].kind == "item"

    def _is_set_off(self, title: NumberedBlock) -> bool:
        """Whether a dot or capitals set the number off from the words. "2 Dice" counts something."""
        draft = self._drafts[title.block]
        return bool(draft.marker) or draft.text[len(title.number)] != " " or title.rest.isupper()

    def _describe_look(self, title: NumberedBlock) -> _TitleLook:
        draft = self._drafts[title.block]
        return _TitleLook(
            draft.heading_level, draft.first_line.bold, bool(draft.marker), title.rest.isupper()
        )


def _parse_title(draft: BlockDraft, index: int) -> NumberedBlock | None:
    """The draft as a title, or None if it is long, has no whole number or ends as a sentence does."""
    if draft.kind not in ("heading", "paragraph", "item") or len(draft.text) > _LONGEST_TITLE:
        return None
    opening = parse_chapter_opening(f"{draft.marker} {draft.text}".strip())
    if not opening:
        return None
    if opening.rest.endswith((".", ",", ";", ":")) and not draft.heading_level:
        return None
    return NumberedBlock(index, opening.number, opening.rest)


def _fit_among(titles: list[NumberedBlock], chapters: list[NumberedBlock]) -> list[NumberedBlock]:
    """The titles that are chapters too. Those whose numbers are due are also inserted into `chapters`.

    If just one title after the first chapter has a number that does not fit, it is kept as a slip."""
    fitting, slips = [], []
    for title in titles:
        position = bisect(chapters, title.block, key=lambda chapter: chapter.block)
        before = chapters[position - 1].chapter if position else 0
        has_room = position == len(chapters) or title.chapter < chapters[position].chapter
        if title.chapter == before + 1 and has_room:
            chapters.insert(position, title)
            fitting.append(title)
        elif position:
            slips.append(title)
    return fitting + slips if len(slips) == 1 else fitting
