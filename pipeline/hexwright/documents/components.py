"""The list of what a game's box holds."""

import re
from collections.abc import Sequence

from hexwright.documents.wording import COUNT, parse_count
from hexwright.model.document import Block, ListedComponent, Section

_COMPONENTS_TITLE = re.compile(
    r"\b(?:components?|inventory|equipment|in the box|(?:box|game) contents|parts list)\b", re.I
)
_GAME_CONTAINS = re.compile(
    r"\b(?:game|box|copy)\b.{0,60}\b(?:contains?|includes?|consists? of|comes with)\b.{0,30}:$"
)
# "2 dice", "Two (2) dice", "2x dice" or "A map".
_COUNT_FIRST = re.compile(rf"(?:(?P<count>{COUNT})|An?)(?: \([0-9]+\))?(?: ?[x×])? (?:\| )?(?P<name>.+)")
# "Dice: 2", "Dice x2" or "Dice (2)".
_COUNT_LAST = re.compile(r"(?P<name>\D+?)(?: \| |: | [x×] ?| \()(?P<count>[0-9]{1,5})\)?")

_FEWEST_COMPONENTS = 2
_MOST_BLOCKS = 79
# This many paragraphs may stand between the heading and the list.
_LONGEST_INTRODUCTION = 2
# With no bullet, a longer line is prose.
_LONGEST_ENTRY = 90


def find_components(blocks: Sequence[Block], sections: Sequence[Section]) -> list[ListedComponent]:
    """The first list of counted things after a heading or sentence that announces the components."""
    titled = {section.block for section in sections if _COMPONENTS_TITLE.search(section.title)}
    for index, block in enumerate(blocks):
        if index in titled or _GAME_CONTAINS.search(block.text[-150:]):
            components = _read_list(blocks, sections, index)
            if len(components) >= _FEWEST_COMPONENTS:
                return components
    return []


def _read_list(blocks: Sequence[Block], sections: Sequence[Section], lead_in: int) -> list[ListedComponent]:
    """The components under the block at `lead_in`, up to prose or another numbered section."""
    components: list[ListedComponent] = []
    for distance, block in enumerate(blocks[lead_in + 1 : lead_in + 1 + _MOST_BLOCKS], 1):
        is_numbered = block.section is not None and sections[block.section].number
        if is_numbered and block.section != blocks[lead_in].section:
            break
        component = _parse_component(block)
        is_prose = not component and block.kind not in ("item", "row")
        if is_prose and (components or distance > _LONGEST_INTRODUCTION):
            break
        # Nested items break down the entry above them.
        if component and not block.depth:
            components.append(component)
    return components


def _parse_component(block: Block) -> ListedComponent | None:
    """The count and name that a block gives, or None if it is prose or has no count."""
    if block.kind != "item" and (len(block.text) > _LONGEST_ENTRY or block.text.endswith((".", ":"))):
        return None
    match = _COUNT_FIRST.fullmatch(block.text) or _COUNT_LAST.fullmatch(block.text)
    if not match:
        return None
    count = parse_count(match["count"] or "one")
    return ListedComponent(line=block.line, where=block.where, count=count, name=match["name"].rstrip(".,;:"))
