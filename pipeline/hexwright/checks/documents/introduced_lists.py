"""Each list of a document, with the block that introduces it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hexwright.model.document import Block, Document

REMARK = re.compile(r"(?:[\w’']+ )?(?:notes?|examples?|ex|exceptions?|important)\b", re.I)
_THE_REST = re.compile(r"\b(?:the rest|remain(?:der|ing)|the others?|all others?)\b", re.I)
_ITEM_NUMBER = re.compile(r"\w{1,3}[.)] ")
_LABEL = re.compile(r"[A-Z][^:.]{1,40}: ")
# Later letters are as often roman numerals or bullets.
_ITEM_LETTERS = {letter: count for count, letter in enumerate("abcdefghijklmn", 1)}

# How many blocks are searched: back for a list's last outer item, on for more of it, and on for labels.
_OUTER_ITEM_REACH = 50
_CONTINUATION_REACH = 11
_LABEL_REACH = 29


class IntroducedList(NamedTuple):
    """A list, and its lead-in: the block just before it, which may say how many entries it has."""

    lead_in: Block
    items: list[Block]  # two or more, without those nested in them
    may_be_incomplete: bool = False


class _ListExtent(NamedTuple):
    """The indexes of a list's first and last block."""

    first: int
    last: int


def find_marked_lists(document: Document) -> Iterator[IntroducedList]:
    """The lists with bullets or numbers, and those nested in them."""
    for first, last in _join_broken_lists(document):
        for lead_in in range(max(0, first - 1), last):
            block, after = document.blocks[lead_in], document.blocks[lead_in + 1]
            has_items_under_it = lead_in < first or after.depth > block.depth
            if not has_items_under_it or not _can_introduce(block):
                continue
            if listing := _read_list(document, lead_in, last):
                yield listing


def find_labelled_list(document: Document, lead_in: int) -> IntroducedList | None:
    """A list with no bullets: paragraphs that each open with a label, and fill the rest of their section."""
    block = document.blocks[lead_in]
    if block.kind != "paragraph" or not block.text.endswith(":"):
        return None
    items = []
    for after in document.blocks[lead_in + 1 : lead_in + 1 + _LABEL_REACH]:
        if after.section != block.section or REMARK.match(after.text):
            continue
        if after.kind != "paragraph" or not _LABEL.match(after.text):
            return None
        items.append(after)
    return IntroducedList(block, items) if len(items) > 1 else None


def _join_broken_lists(document: Document) -> list[_ListExtent]:
    """The extent of each list. Two are joined if the second carries on the numbering of the first."""
    joined: list[_ListExtent] = []
    for part in document.lists:
        if joined and _continues_numbering(document.blocks[part.first], joined[-1], document.blocks):
            joined[-1] = joined[-1]._replace(last=part.last)
        else:
            joined.append(_ListExtent(part.first, part.last))
    return joined


def _continues_numbering(item: Block, earlier: _ListExtent, blocks: Sequence[Block]) -> bool:
    """Whether an item has the next number of an earlier list, in the same section."""
    first, last = earlier
    backwards = reversed(blocks[max(first, last - _OUTER_ITEM_REACH) : last + 1])
    last_outer = next((block for block in backwards if block.marker and not block.depth), blocks[last])
    count = _parse_item_number(last_outer)
    return count > 0 and _parse_item_number(item) == count + 1 and item.section == last_outer.section


def _parse_item_number(item: Block) -> int:
    """3 for "3." and for "(c)", and 0 for a bullet."""
    mark = item.marker.strip("().").lower()
    return int(mark) if mark.isdecimal() else _ITEM_LETTERS.get(mark, 0)


def _can_introduce(block: Block) -> bool:
    """Whether it may be a lead-in. A heading may only if it is such as "Blocks (31)" or "Total: 31"."""
    if block.kind == "heading":
        return block.text.endswith((":", ")")) or block.text.startswith("Total")
    return block.kind not in ("row", "contents")


def _read_list(document: Document, lead_in: int, last: int) -> IntroducedList | None:
    """The list under the block at `lead_in`, or None if it has one item, or does not name all its entries.

    `last` is the index of the last block of the outermost list around it."""
    blocks = document.blocks
    depth = blocks[lead_in + 1].depth
    end = _find_end_of_level(blocks, lead_in + 1, last)
    body = blocks[lead_in + 1 : end]
    items = [block for block in body if block.kind == "item" and block.depth == depth]
    if len(items) < 2 or _has_lost_item_to_heading(document, blocks[lead_in], end):
        return None
    following = blocks[last + 1 : last + 1 + _CONTINUATION_REACH]
    blocks_after = [block for block in following if block.section == blocks[lead_in].section]
    if _leaves_a_rest(items, blocks_after):
        return None
    # One item alone on a deeper level is an entry whose marker was misread.
    has_misread_item = sum(block.depth > depth for block in body) == 1
    may_be_cut_short = end > last and _may_go_on(blocks_after)
    return IntroducedList(blocks[lead_in], items, may_be_incomplete=has_misread_item or may_be_cut_short)


def _find_end_of_level(blocks: Sequence[Block], first: int, last: int) -> int:
    """The index of the next item that lies further out than `first`, or else the index after `last`."""
    for index in range(first, last + 1):
        if blocks[index].marker and blocks[index].depth < blocks[first].depth:
            return index
    return last + 1


def _has_lost_item_to_heading(document: Document, lead_in: Block, end: int) -> bool:
    """Whether the block after the list is its last entry, which a converter took for a heading."""
    current = lead_in.section or 0
    for section in document.sections[current : current + 2]:
        if section.block == end and not section.number and _ITEM_NUMBER.match(section.title):
            return True
    return False


def _leaves_a_rest(items: list[Block], blocks_after: list[Block]) -> bool:
    """Whether the last entry, or the block after the list, speaks of "the rest"."""
    return any(_THE_REST.match(block.text) for block in items[-1:] + blocks_after[:1])


def _may_go_on(blocks_after: list[Block]) -> bool:
    """Whether a list may have more items than were found, to judge by the blocks after it."""
    starts_in_mid_sentence = blocks_after and blocks_after[0].text[:1].islower()
    if starts_in_mid_sentence:
        return True
    # The next item belongs to this list, unless a colon just before it opens a new one.
    is_introduced = False
    for block in blocks_after:
        if block.kind == "item":
            return not is_introduced
        is_introduced = block.text.endswith(":")
    return False
