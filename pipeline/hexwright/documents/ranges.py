"""Lists, tables and worked examples: ranges of blocks that belong together."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from hexwright.model.document import Block, BlockKind, BlockRange, Section

# "Example:", "Combat Example 2.", "Example of a retreat:", "EX:" or "For example".
_EXAMPLE_OPENING = re.compile(
    r"[(\[]?(?:(?:\w+ )?Examples?(?: of [\w ]{1,30}| #?[0-9]+)? ?[:.–—-]|EX ?[:.]|For example\b)", re.I
)
_EXAMPLE_TITLE = re.compile(r"\bexamples?\b", re.I)


def find_ranges(blocks: Sequence[Block], kind: BlockKind) -> Iterator[BlockRange]:
    """Each unbroken range of blocks of this kind."""
    for group_kind, group in groupby(range(len(blocks)), lambda index: blocks[index].kind):
        if group_kind == kind:
            indexes = list(group)
            yield _make_range(blocks, min(indexes), max(indexes))


def find_examples(blocks: Sequence[Block], sections: Sequence[Section]) -> Iterator[BlockRange]:
    """Each section that is titled as an example, and each paragraph that opens as one, with its list."""
    last_blocks = {block.section: index for index, block in enumerate(blocks)}
    titled = {section.block for section in sections if _EXAMPLE_TITLE.search(section.title)}
    last = -1  # the last block of the latest example
    for index, block in enumerate(blocks):
        if index <= last:
            continue
        if index in titled:
            last = last_blocks[block.section]
        elif block.kind == "paragraph" and _EXAMPLE_OPENING.match(block.text):
            last = index
            while last < last_blocks[block.section] and _goes_on(blocks[last], blocks[last + 1]):
                last += 1
        else:
            continue
        yield _make_range(blocks, index, last)


def _goes_on(block: Block, after: Block) -> bool:
    """Whether an example goes on from `block` into the one after it: a list, a table, or after a colon."""
    return after.kind in ("item", "row") or block.text.endswith(":")


def _make_range(blocks: Sequence[Block], first: int, last: int) -> BlockRange:
    return BlockRange(line=blocks[first].line, where=blocks[first].where, first=first, last=last)
