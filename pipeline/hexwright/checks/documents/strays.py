"""The sections of a run that are out of order (its strays), and the numbers that would fit their places.

A "key" is a section's number as a tuple that sorts, and its "depth" is the length of that tuple."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from hexwright.checks.documents.number_runs import NumberRun, is_next_section
from hexwright.model.document import Document, Section
from hexwright.model.section_numbers import (
    SectionKey,
    can_follow,
    list_successors,
    normalize_number,
    spell_key,
)

# A run with a smaller share of unbroken steps is a list of amendments or the like, with no order to break.
_ORDERLY_SHARE = 0.5
# Two sections that open with this many of the same words are one, pasted twice.
_COPIED_WORDS = 25
# Fewer will do after another copy: a pasted page's last section is cut short, and runs into other text.
_COPIED_WORDS_AFTER_COPY = 4
_WORD = re.compile(r"\w[\w.]*\w|\w")
# A stray's level is taken from the sections that look like it, among this many before and after it.
_PEERS_BEFORE = 30
_PEERS_AFTER = 10
_LAST_DIGIT = 9


class StraySection(NamedTuple):
    section: Section
    before: Section | None  # the section before it in the run
    twin: Section | None  # the section that has the better claim to its number
    hint: str | None
    is_sure: bool  # false in a run that has little order to break


class _SectionLook(NamedTuple):
    """What sections of one level tend to share."""

    block_kind: str
    has_title: bool
    is_in_capitals: bool


class _KeyMerit(NamedTuple):
    """How well a number would fit a stray's place. The earlier fields count for more."""

    fills_gap: bool
    differs_only_in_chapter: bool
    has_depth_of_peers: bool
    nearness_of_depth: int


def find_strays(document: Document, run: NumberRun) -> Iterator[StraySection]:
    return _StrayFinder(document, run).find()


class _StrayFinder:
    def __init__(self, document: Document, run: NumberRun) -> None:
        self._document = document
        self._run = run
        self._in_order = set(run.chain)
        self._is_orderly = len(run.chain) < 2 or run.unbroken_share >= _ORDERLY_SHARE
        self._last_key: SectionKey | None = None  # the key that the section before has, or should have
        self._last_copy: int | None = None  # the index of the latest stray that is a copy of its twin

    def find(self) -> Iterator[StraySection]:
        """The run's strays, in the order of the text, each with its hint. Displaced sections are left out."""
        sections = self._run.sections
        # Each number belongs to the section that has it in order, or else to the first stray that has it.
        owners = {
            normalize_number(sections[index].number or ""): sections[index] for index in self._run.chain
        }
        displaced = {index for stretch in self._run.displaced for index in stretch.indexes}
        for index, section in enumerate(sections):
            if index in self._in_order:
                self._last_key = self._run.keys[index]
                continue
            if index in displaced:
                continue
            before = sections[index - 1] if index else None
            owner = owners.setdefault(normalize_number(section.number or ""), section)
            twin = None if owner is section else owner
            # It may be in order in the other numbering, as 7.10 is after 7.9 in a decimal book.
            if not twin and before and index - 1 in self._in_order and is_next_section(before, section):
                continue
            yield StraySection(section, before, twin, self._advise(index, twin), self._is_orderly)

    def _advise(self, index: int, twin: Section | None) -> str | None:
        """The hint for a stray, or None if nothing fits. Later strays are judged as if it were taken."""
        section = self._run.sections[index]
        if twin and self._is_copy(index, twin):
            self._last_copy = index
            return "one is a copy of the other; keep one"
        if fitting := self._find_fitting_key(index):
            self._last_key = fitting
            return (
                f"it should probably be {spell_key(fitting, self._document.is_decimal, section.number or '')}"
            )
        if index and twin is self._run.sections[index - 1]:
            return self._advise_on_pair(index)
        return None

    def _advise_on_pair(self, index: int) -> str:
        """The hint for the second of two sections in a row with one number, and no free one after it."""
        keys, decimal = self._run.keys, self._document.is_decimal
        *parent, count = keys[index]
        lower, higher = (*parent, count - 1), (*parent, count + 1)
        if index > 1 and count > 1 and keys[index - 2] < lower:
            return f"the first of the two should probably be {spell_key(lower, decimal)}"
        return f"it should probably be {spell_key(higher, decimal)}, with those after it moved up by one"

    def _is_copy(self, index: int, twin: Section) -> bool:
        """Whether the two open with the same words, for long enough or to the end of the shorter."""
        enough = _COPIED_WORDS_AFTER_COPY if self._last_copy == index - 1 else _COPIED_WORDS
        words = self._list_words(self._run.sections[index])[:enough]
        return all(one == other for one, other in zip(words, self._list_words(twin), strict=False))

    def _list_words(self, section: Section) -> list[str]:
        """The words that the section opens with, in lower case: enough to tell whether it is a copy."""
        first = self._document.blocks[section.block]
        blocks = self._document.blocks[section.block : section.block + _COPIED_WORDS]
        in_section = takewhile(lambda block: block.section == first.section, blocks)
        return _WORD.findall(" ".join(block.text for block in in_section).casefold())

    def _find_fitting_key(self, index: int) -> SectionKey | None:
        """The key that the stray at `index` should have, or None if none fits between its neighbours."""
        sections, keys, chain = self._run.sections, self._run.keys, self._run.chain
        passed = bisect(chain, index)
        next_key = keys[chain[passed]] if passed < len(chain) else None
        if self._last_key is None:
            return _step_back(next_key) if next_key else None
        look = self._describe_look(sections[index])
        peers = chain[max(0, passed - _PEERS_BEFORE) : passed + _PEERS_AFTER]
        depths = {len(keys[peer]) for peer in peers if self._describe_look(sections[peer]) == look}
        return _choose_key(keys[index], self._last_key, next_key, depths, self._document.is_decimal)

    def _describe_look(self, section: Section) -> _SectionLook:
        kind = self._document.blocks[section.block].kind
        return _SectionLook(kind, has_title=bool(section.title), is_in_capitals=section.title.isupper())


def _step_back(key: SectionKey) -> SectionKey | None:
    """The key before this one on its level, or None if it is the first."""
    *parent, count = key
    return (*parent, count - 1) if count > 1 else None


def _choose_key(
    wrong: SectionKey, before: SectionKey, after: SectionKey | None, depths: set[int], decimal: bool
) -> SectionKey | None:
    """The key between `before` and `after` that best replaces `wrong`, or None if none is likely.

    `after` is None at the end of the run. `depths` are those of the sections that look like this one."""
    options = []
    for option in list_successors(before):
        runs_out_of_digits = decimal and len(option) > 1 and option[-1] > _LAST_DIGIT
        if not runs_out_of_digits and (after is None or option < after):
            options.append(option)

    def measure_merit(option: SectionKey) -> _KeyMerit:
        return _KeyMerit(
            fills_gap=_fills_gap(before, option, after),
            differs_only_in_chapter=option[1:] == wrong[1:],
            has_depth_of_peers=len(option) in depths,
            nearness_of_depth=-abs(len(option) - len(wrong)),
        )

    best = max(options, key=measure_merit, default=None)
    if best is None or _fills_gap(before, best, after):
        return best
    has_likely_depth = len(best) in (len(wrong), *depths) and len(best) <= max(len(wrong), len(before))
    return best if has_likely_depth else None


def _fills_gap(before: SectionKey, option: SectionKey, after: SectionKey | None) -> bool:
    """Whether `option` is the very number that is missing between `before` and `after`."""
    if after is None or not can_follow(option, after):
        return False
    if not can_follow(before, after):
        return True
    # 5.1 may follow 4.9, and yet it lacks the heading 5.0.
    return after[: len(option)] == option and after != (*before, 1)
