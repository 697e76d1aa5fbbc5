"""Lists, tables, examples, questions and components: the runs of blocks that belong together."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from hexwright.documents.wording import COUNT, count_value
from hexwright.model.document import Block, Component, Question, Section, Span

_EXAMPLE = re.compile(
    r"[(\[]?(?:(?:\w+ )?Examples?(?: of [\w ]{1,30}| #?[0-9]+)? ?[:.–—-]|EX ?[:.]|For example\b)", re.I
)
_EXAMPLE_TITLE = re.compile(r"\bexamples?\b", re.I)
_COMPONENTS = re.compile(
    r"\b(?:components?|inventory|equipment|in the box|(?:box|game) contents|parts list)\b", re.I
)
_HOLDS = re.compile(
    r"\b(?:game|box|copy)\b.{0,60}\b(?:contains?|includes?|consists? of|comes with)\b.{0,30}:$"
)
_COMPONENT = re.compile(rf"({COUNT}|An?)(?: \([0-9]+\))?(?: ?[x×])? (?:\| )?(.+)")
_COUNT_LAST = re.compile(r"(\D+?)(?: \| |: | [x×] ?| \()([0-9]{1,5})\)?")


def span(blocks: Sequence[Block], first: int, last: int) -> Span:
    return Span(line=blocks[first].line, where=blocks[first].where, first=first, last=last)


def runs(blocks: Sequence[Block], kind: str) -> Iterator[Span]:
    for matches, group in groupby(range(len(blocks)), lambda index: blocks[index].kind == kind):
        if matches:
            indexes = list(group)
            yield span(blocks, indexes[0], indexes[-1])


def examples(blocks: Sequence[Block], sections: Sequence[Section]) -> Iterator[Span]:
    """A section titled as an example, or a paragraph that opens as one, with the list that follows it."""
    ends = {block.section: index for index, block in enumerate(blocks)}
    titled = {s.block: ends[index] for index, s in enumerate(sections) if _EXAMPLE_TITLE.search(s.title)}
    last = -1
    for index, block in enumerate(blocks):
        if index > last and (index in titled or (block.kind == "paragraph" and _EXAMPLE.match(block.text))):
            last = titled.get(index, index)
            while last + 1 < len(blocks) and blocks[last + 1].section == block.section:
                if blocks[last + 1].kind not in ("item", "row") and not blocks[last].text.endswith(":"):
                    break
                last += 1
            yield span(blocks, index, last)


def questions(blocks: Sequence[Block], marked: set[int]) -> Iterator[Question]:
    for index, block in enumerate(blocks):
        if block.kind != "question":
            continue
        last = index
        while last + 1 < len(blocks):
            after = blocks[last + 1]
            if after.kind in ("question", "heading", "contents") or after.section != block.section:
                break
            last += 1
        body = blocks[index + 1 : last + 1]
        # What comes before a marked answer is still the question.
        start = next((at for at, part in enumerate(body) if part.kind == "answer"), 0)
        yield Question(
            line=block.line,
            where=block.where,
            first=index,
            last=last,
            marked=index in marked,
            question="\n".join(part.text for part in (block, *body[:start])),
            answer="\n".join(
                part.text or "(figure)" * (part.kind == "figure") for part in body[start:]
            ).strip()
            or None,
        )


def components(blocks: Sequence[Block], sections: Sequence[Section]) -> list[Component]:
    """The first list of counted things after a heading or sentence that announces the components."""
    titled = {section.block for section in sections if _COMPONENTS.search(section.title)}
    for index, block in enumerate(blocks):
        if index not in titled and not _HOLDS.search(block.text[-150:]):
            continue
        found: list[Component] = []
        for at, entry in enumerate(blocks[index + 1 : index + 80], 1):
            component = _component(entry)
            numbered = (
                entry.section is not None
                and sections[entry.section].number
                and entry.section != block.section
            )
            if numbered or (not component and entry.kind not in ("item", "row") and (found or at > 2)):
                break
            if component and not entry.depth:
                found.append(component)
        if len(found) >= 2:
            return found
    return []


def _component(block: Block) -> Component | None:
    if block.kind != "item" and (len(block.text) > 90 or block.text.endswith((".", ":"))):
        return None
    if match := _COMPONENT.fullmatch(block.text):
        count, name = 1 if match[1] in ("A", "An") else count_value(match[1]), match[2]
    elif match := _COUNT_LAST.fullmatch(block.text):
        count, name = int(match[2]), match[1]
    else:
        return None
    return Component(line=block.line, where=block.where, count=count, name=name.rstrip(".,;:"))
