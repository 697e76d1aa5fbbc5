"""Ranges that follow one another in a document's tables or its prose, and leave a gap or overlap."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, partial
from itertools import zip_longest
from typing import NamedTuple

from hexwright.checks.documents.quoting import shorten
from hexwright.checks.documents.range_breaks import RangeBreak, find_breaks, split_into_runs
from hexwright.checks.documents.severity import soften_unless
from hexwright.checks.documents.spans import locate_text
from hexwright.checks.documents.topics import find_rule
from hexwright.checks.documents.value_ranges import MONTH_SCALE, RangeReader, ValueRange
from hexwright.documents.languages import find_language, match_words
from hexwright.documents.wording import look_back
from hexwright.findings import Finding
from hexwright.findings.checks import Check
from hexwright.formats.words import MONTHS
from hexwright.model.document import Document

# Ratings such as 3-4 and 5-6 rise for this many cells by chance, and so does a row across several scales.
_LONGEST_CHANCE_RUN = 4
# With other ranges between them, it takes this many of one scale to make a run.
_FEWEST_TAKING_TURNS = 3
# In prose, two ranges of one run are this near, in characters and in blocks.
_REACH = 300
_BLOCK_REACH = 2
# This many characters before a run may say what it measures, and as many after it may fill its gap.
_MARGIN = 100
# "Turns 1-3 and 5-7" is one set of values, and has no gap.
_JOINS_ONE_SET = re.compile(
    r"[ ,;/&()]*(?:(?:and|or|and/or|und|oder|et|ou|y|o|e) (?:(?:on|in|an?) )*(?:\w+ )?)?"
)
# Words with no mark or conjunction among them, as in "On turns 1-3 a side may buy 3-5 units".
_WITHIN_ONE_CLAUSE = re.compile(r"(?: (?!(?:and|or|but|while|whereas|on|und|oder|et|ou|y|o|e)\b)[a-z]+)+ ")
_NUMBER_AS_LABEL = re.compile(r"[0-9]+(?: ?[:=–—-] | [A-Z][a-z]+$)")
_COUNTED_THINGS = re.compile(r" (?!is\b|has\b|means\b|gives\b)[a-z]+[^s ]s\b")


class _TableCell(NamedTuple):
    block: int
    offset: int
    text: str


class RangeRuns:
    """The breaks in all the runs of ranges in a document."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._blocks = document.blocks
        language = find_language(document.blocks)
        self._reader = RangeReader(language)
        self._scale = re.compile(match_words("scale", language))
        self._otherwise = re.compile(match_words("otherwise", language))

    def report(self, found: Check, gaps: bool) -> Iterator[Finding]:
        """A finding for each gap, or else for each overlap."""
        for lower, upper, values, is_gap, is_sure in self._breaks:
            if is_gap != gaps:
                continue
            first, second = sorted((lower, upper), key=_rank_by_place)
            first_block, block = self._blocks[first.block], self._blocks[second.block]
            at = locate_text(self._document, block, second.start, second.end)
            spelt = [
                MONTHS[(value - 1) % 12] if lower.scale == MONTH_SCALE else str(value) for value in values
            ]
            report = partial(
                found,
                first=shorten(first_block.text[first.start : first.end]),
                second=shorten(block.text[second.start : second.end]),
                value=spelt[0] if len(spelt) == 1 else f"{spelt[0]} to {spelt[-1]}",
                hint="say which of the two it belongs to",
                related=[(self._document.source(first_block, first.start), "the other range is here")],
                key=f"{self._document.file} {values} {block.text[:120]}",
                severity=soften_unless(is_sure),
            )
            if is_gap:
                yield report('"{first}" and "{second}" leave out {value}', at)
            else:
                yield report('"{first}" and "{second}" both cover {value}', at)

    @cached_property
    def _breaks(self) -> list[RangeBreak]:
        breaks: list[RangeBreak] = []
        for table in self._document.tables:
            rows = [self._list_cells(index) for index in table.indexes]
            for line in (*rows, *zip_longest(*rows)):
                breaks += self._check_cells([cell for cell in line if cell and cell.text.strip("-–— ")])
        in_prose = list(self._find_in_prose())
        # Two series may take turns, as in "40+ points on Turns 1-5, 35+ on Turns 6-10".
        by_scale = defaultdict(list)
        for found in in_prose:
            if found.scale:
                by_scale[found.scale].append(found)
        by_ranges: dict[tuple[ValueRange, ValueRange], RangeBreak] = {}
        for series in (in_prose, *by_scale.values()):
            for run in split_into_runs(self._part_series(series)):
                if series is in_prose or len(run) >= _FEWEST_TAKING_TURNS:
                    for fault in self._check_prose(run):
                        by_ranges.setdefault((fault.lower, fault.upper), fault)
        return [*breaks, *by_ranges.values()]

    def _list_cells(self, row: int) -> list[_TableCell]:
        block, offset, cells = self._blocks[row], 0, []
        for text in block.cells:
            offset = max(offset, block.text.find(text, offset))
            cells.append(_TableCell(row, offset, text))
            offset += len(text)
        return cells

    def _check_cells(self, cells: list[_TableCell]) -> Iterator[RangeBreak]:
        """The breaks in one row or one column."""
        ranges = [self._reader.read_cell(cell.text) for cell in cells]
        if all(found is None or found.is_single for found in ranges):
            return
        heads = " ".join(cell.text for cell, found in zip(cells[:2], ranges, strict=False) if not found)
        placed = [
            found and found.move_to(cell.block, cell.offset)
            for cell, found in zip(cells, ranges, strict=True)
        ]
        total = len(ranges) - ranges.count(None)
        is_column = cells[0].block != cells[-1].block
        for run in split_into_runs(placed):
            is_scaled = len(run) == total and bool(
                self._scale.search(heads) or all(each.scale for each in run)
            )
            if is_scaled or len(run) > _LONGEST_CHANCE_RUN or (is_column and len(run) > total / 2):
                yield from find_breaks(run, is_scaled)

    def _find_in_prose(self) -> Iterator[ValueRange]:
        """The ranges outside tables."""
        for index, block in enumerate(self._blocks):
            if block.kind in ("row", "contents"):
                continue
            for found in self._reader.find_ranges(block.text, index):
                # A single number is one of a run only where it labels a line, as in "3: Mud".
                if found.is_single and (found.start or not _NUMBER_AS_LABEL.match(block.text)):
                    continue
                yield found

    def _part_series(self, ranges: list[ValueRange]) -> Iterator[ValueRange | None]:
        """The ranges, with None between two that cannot be of one run."""
        last = None
        for found in ranges:
            if last and not self._are_together(last, found):
                yield None
            yield found
            last = found

    def _are_together(self, first: ValueRange, second: ValueRange) -> bool:
        """Whether two ranges stand near each other in one rule, and may measure the same thing."""
        scales = {first.scale, second.scale}
        if second.block - first.block > _BLOCK_REACH or (
            len(scales) > 1 and (MONTH_SCALE in scales or all(scales))
        ):
            return False
        between = self._join_text(first.block, first.end, second.block, second.start)
        if len(between) > _REACH or _JOINS_ONE_SET.fullmatch(between):
            return False
        # One says when the clause holds, and the other how much it allows.
        if len(scales) > 1 and _WITHIN_ONE_CLAUSE.fullmatch(between):
            return False
        return len({find_rule(self._document, self._blocks[each.block]) for each in (first, second)}) == 1

    def _join_text(self, first: int, start: int, last: int, end: int | None) -> str:
        """The text from an offset in one block to an offset in another."""
        *texts, last_text = (block.text for block in self._blocks[first : last + 1])
        return "\n".join([*texts, last_text[:end]])[start:]

    def _check_prose(self, run: list[ValueRange]) -> Iterator[RangeBreak]:
        """The breaks in a run, less gaps that a single number or a word such as "otherwise" fills."""
        first, *_, last = sorted(run, key=_rank_by_place)
        for fault in find_breaks(run, self._is_scaled(run, first, last)):
            if not fault.is_gap:
                if not (fault.lower.is_vague and len(fault.values) == 1):
                    yield fault
                continue
            # A pair such as "before Turn 5" and "after Turn 5" is weighed with those of dates.
            if fault.lower.is_exclusive and fault.upper.is_exclusive and len(fault.values) == 1:
                continue
            text = self._join_text(first.block, max(0, first.start - _MARGIN), last.block, last.end + _REACH)
            text += "".join(
                f"\n{block.text[:_MARGIN]}" for block in self._blocks[last.block + 1 : last.block + 2]
            )
            covered = {found.low for found in self._reader.find_ranges(text, 0) if _is_own_case(found, text)}
            left_out = [value for value in fault.values if value not in covered]
            if left_out and not self._otherwise.search(text):
                yield fault._replace(values=left_out)

    def _is_scaled(self, run: list[ValueRange], first: ValueRange, last: ValueRange) -> bool:
        """Whether words say what the run measures: beside each range, or before ranges worded alike."""
        if all(each.scale for each in run):
            return True
        # "On a roll of 1-3 it fails; on 5-6 it works."
        if first.scale and first is run[0] and first.block == last.block and not first.is_open:
            return True
        lead_in = self._join_text(max(0, first.block - 1), 0, first.block, first.start)[-_MARGIN:]
        return len(set(map(self._find_word_before, run))) == 1 and bool(self._scale.search(lead_in))

    def _find_word_before(self, found: ValueRange) -> str:
        """The word before a range, or "" at the start of a line or after a mark."""
        block = self._blocks[found.block]
        if block.find_line_start(found.start).offset == found.start:
            return ""
        _, _, word = look_back(block.text, found.start, reach=20).rstrip().rpartition(" ")
        return word.lower() if word.isalpha() else ""


def _rank_by_place(found: ValueRange) -> tuple[int, int]:
    return found.block, found.start


def _is_own_case(found: ValueRange, text: str) -> bool:
    """Whether it is one number, and no modifier or count such as "+1" or "2 steps"."""
    is_count = not found.scale and _COUNTED_THINGS.match(text, found.end)
    return found.is_single and text[found.start] not in "+-−" and not is_count
