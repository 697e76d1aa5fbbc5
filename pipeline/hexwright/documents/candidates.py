"""The blocks that may open numbered sections, told from those that open with an amount or a card's number."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import groupby, pairwise, zip_longest

from hexwright.documents.drafts import BlockDraft
from hexwright.documents.openings import parse_opening
from hexwright.documents.wording import is_title
from hexwright.model.section_numbers import SectionKey, is_next, normalize_number, parse_chapter, parse_key

# Items and rows are rules if this many of them, and this share, have numbers of their own that are in order.
_FEWEST_LISTED_RULES = 2
_LISTED_RULE_SHARE = 0.6

# In an index, at least this many numbers, and this share, are lower than the one before.
_FEWEST_INDEX_FALLS = 3
_INDEX_FALL_SHARE = 0.25

_USUAL_AMOUNT = re.compile(r"[0-9]{1,2}\.(?:0|50?|25|75)")
_FRACTIONS = ("0.5", "0.25", "0.75")
# A list of amounts has at least this many. One number alone says too little.
_FEWEST_AMOUNTS = 2

# A list of cards has this many, and skips at most two at a time.
_FEWEST_CARDS = 5
_LONGEST_CARD_STEP = 3
# This share of its cards are one after the last, and this share have a value that would open no chapter.
_CARDS_COUNTING_UP = 0.8
_CARDS_WITH_VALUES = 0.6


@dataclass(slots=True)
class NumberedBlock:
    """A block that may open a numbered section."""

    block: int  # an index of the drafts
    number: str
    rest: str  # the text after the number
    can_open: bool = True  # false for a list item that can only be an entry of the contents
    key: SectionKey = ()  # for sorting; set once it is known whether the numbering is decimal
    sequence: int | None = None  # its run of numbers, from 0, or None if it follows no order

    @property
    def chapter(self) -> int:
        return parse_chapter(self.number)

    @property
    def normal_number(self) -> str:
        return normalize_number(self.number)


def find_candidates(drafts: list[BlockDraft]) -> list[NumberedBlock]:
    """The blocks that open with a dotted number, and may be sections or entries of the contents."""
    entries = _drop_lone_numbers(drafts, _find_openings(drafts))
    listed = [entry for entry in entries if drafts[entry.block].kind in ("item", "row")]
    if not _are_rules(listed, entries):
        for entry in listed:
            entry.can_open = False
    return [entry for entry in entries if entry.can_open or is_title(entry.rest)]


def _find_openings(drafts: list[BlockDraft]) -> list[NumberedBlock]:
    """Every block that opens with a dotted number, in the order of the text."""
    entries = []
    last_number = None
    for index, draft in enumerate(drafts):
        if draft.kind not in ("heading", "paragraph", "item", "row"):
            continue
        text = draft.text
        if len(draft.first_line.cells) == 2:
            # A table may have numbers in one column and rules in the other.
            text = text.replace(" | ", " ", 1)
        opening = parse_opening(text, last_number)
        # "[4.2]" with nothing after it is a reference.
        if opening and (opening.rest or not text.startswith("[")):
            entries.append(NumberedBlock(index, opening.number, opening.rest))
            last_number = opening.number
    return entries


def _drop_lone_numbers(drafts: list[BlockDraft], entries: list[NumberedBlock]) -> list[NumberedBlock]:
    """The entries, less numbers that are alone on a line and out of order, as in an index or a caption."""
    in_order = set()
    for before, after in pairwise(entries):
        if is_next(before.number, after.number):
            in_order |= {before.block, after.block}
    kept = []
    for are_alone, neighbours in groupby(entries, lambda entry: _stood_alone(drafts[entry.block], entry)):
        group = list(neighbours)
        if not are_alone:
            kept += group
        elif not _is_index(group):
            kept += [entry for entry in group if entry.block in in_order]
    return kept


def _is_index(entries: list[NumberedBlock]) -> bool:
    """Whether the numbers go up and down as those of an index do, where a few are in order by chance."""
    keys = [parse_key(entry.number, decimal=True) for entry in entries]
    falls = sum(after < before for before, after in pairwise(keys))
    return falls >= max(_FEWEST_INDEX_FALLS, _INDEX_FALL_SHARE * len(keys))


def _stood_alone(draft: BlockDraft, entry: NumberedBlock) -> bool:
    """Whether the number had a line of the file to itself, and is not marked as a heading."""
    first_line = draft.text[: draft.wraps[0].offset] if draft.wraps else draft.text
    return first_line.strip() == entry.number and not draft.heading_level


def _are_rules(listed: list[NumberedBlock], entries: list[NumberedBlock]) -> bool:
    """Whether the `listed` items and rows are the book's rules. Errata look the same, but skip numbers."""
    uses = Counter(entry.normal_number for entry in entries)
    in_order = {after.block for before, after in pairwise(entries) if is_next(before.number, after.number)}
    rules = sum(entry.block in in_order and uses[entry.normal_number] == 1 for entry in listed)
    return rules >= max(_FEWEST_LISTED_RULES, _LISTED_RULE_SHARE * len(listed))


def drop_amounts(entries: list[NumberedBlock]) -> list[NumberedBlock]:
    """The entries, less amounts such as "0.5 Road" and "1.5 Woods" that interrupt the section numbers."""
    groups = _group_amounts(entries)
    kept: list[NumberedBlock] = []
    for group, following in zip_longest(groups, groups[1:]):
        if kept and _may_be_amounts(group):
            kept += _keep_sections(group, kept[-1].number, following[0].number if following else None)
        else:
            kept += group
    return kept


def _group_amounts(entries: list[NumberedBlock]) -> list[list[NumberedBlock]]:
    """Adjacent blocks whose numbers are usual amounts make one group. Any other entry is a group alone."""
    groups: list[list[NumberedBlock]] = []
    amount_block = None  # of the entry before, if its number is an amount
    for entry in entries:
        is_amount = _USUAL_AMOUNT.fullmatch(entry.number)
        if is_amount and amount_block == entry.block - 1:
            groups[-1].append(entry)
        else:
            groups.append([entry])
        amount_block = entry.block if is_amount else None
    return groups


def _may_be_amounts(group: list[NumberedBlock]) -> bool:
    if len(group) == 1:
        return group[0].number in _FRACTIONS
    # "1.0", "2.0" and "3.0" in a row are chapters.
    return not all(entry.number.endswith(".0") for entry in group)


def _keep_sections(group: list[NumberedBlock], before: str, after: str | None) -> list[NumberedBlock]:
    """The blocks of `group` that open sections, though their numbers look like amounts such as "1.5".

    `before` and `after` are the section numbers around the group. `after` is None at the end of the text."""
    # The group carries on the numbering, so all of it is sections.
    if is_next(before, group[0].number):
        return group
    # A list of amounts may run straight into the heading of the next chapter, such as "2.0".
    *amounts, last = group
    if len(amounts) >= _FEWEST_AMOUNTS and is_next(before, last.number):
        return [last]
    # The numbering is whole without the group, so all of it is amounts.
    if after is None or is_next(before, after):
        return []
    # The numbering has a gap here, which the group may belong in.
    return group


def drop_card_lists(entries: list[NumberedBlock]) -> list[NumberedBlock]:
    """The entries, less lists in which "10.2" is card 10 with the value 2."""
    groups: list[list[NumberedBlock]] = []
    last_chapter = 0
    for entry in entries:
        may_be_next_card = (
            0 < entry.chapter - last_chapter <= _LONGEST_CARD_STEP and entry.number.count(".") <= 1
        )
        if groups and may_be_next_card:
            groups[-1].append(entry)
        else:
            groups.append([entry])
        last_chapter = entry.chapter
    kept = []
    for group in groups:
        if not _is_card_list(group):
            kept += group
    return kept


def _is_card_list(group: list[NumberedBlock]) -> bool:
    """Whether the numbers are cards with their values: they count up before the dot, but not after it."""
    if len(group) < _FEWEST_CARDS:
        return False
    counting_up = sum(after.chapter == before.chapter + 1 for before, after in pairwise(group))
    with_values = sum(not entry.number.endswith((".0", ".1")) for entry in group)
    most_count_up = counting_up >= _CARDS_COUNTING_UP * (len(group) - 1)
    most_have_values = with_values >= _CARDS_WITH_VALUES * len(group)
    return most_count_up and most_have_values
