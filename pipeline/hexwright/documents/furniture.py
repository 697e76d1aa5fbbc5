"""Running heads, footers and page numbers, which interrupt sentences and repeat on every page."""

import re
from collections import defaultdict
from itertools import groupby, pairwise
from statistics import median

from hexwright.documents.lines import Line
from hexwright.model.section_numbers import NUMBER

_FOLIO = re.compile(r"(?:[-–—\[(] ?|page |p\. ?)?([0-9]{1,4})(?: ?(?:of|/) ?[0-9]+)?(?: ?[-–—\])])?", re.I)
_EDGE_NUMBER = re.compile(r"^([0-9]{1,3})(?![0-9.,)])|(?<![0-9.,])([0-9]{1,3})(?: of [0-9]+)?$")
_DIGITS = re.compile("[0-9]+")
_RULE = re.compile(rf"\[?{NUMBER}|[QA][:.] |[-•*] ")
# Fewer lines than this between two numbers make them a list or a table, not pages.
_PAGE_LINES = 15


def split_furniture(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """The text, and the furniture."""
    found = _at_page_edges(lines) if lines[-1].page else _by_page_numbers(lines)
    text = [line for index, line in enumerate(lines) if index not in found]
    # The space at a page break parts no paragraphs.
    for index, (before, line) in enumerate(pairwise(lines)):
        if index in found or before.page != line.page:
            line.gap = False
    return (text, [lines[index] for index in sorted(found)]) if text else (lines, [])


def _shape(line: Line) -> str | None:
    """What stays the same from page to page, if the line could be furniture at all."""
    if len(line.text) > 130 or line.cells or line.marker or line.figure:
        return None
    return line.text if _RULE.match(line.text) else _DIGITS.sub("", line.text).strip() or "#"


def _at_page_edges(lines: list[Line]) -> set[int]:
    pages = [list(group) for _, group in groupby(range(len(lines)), lambda index: lines[index].page)]
    found: set[int] = set()
    # Peel a line at a time, so that only what touches the edge, or other furniture, can go.
    for _ in range(4):
        edges: dict[str, set[int]] = defaultdict(set)
        for page in pages:
            left = [index for index in page if index not in found]
            for index in {*left[:1], *left[-1:]}:
                if shape := _shape(lines[index]):
                    edges[shape].add(index)
        for indexes in edges.values():
            members = [lines[index] for index in sorted(indexes)]
            if _runs_along(members, len(pages)):
                found |= indexes
    return found


def _runs_along(members: list[Line], pages: int) -> bool:
    if _FOLIO.fullmatch(members[0].text):
        return True
    if len({line.page for line in members}) < (2 if pages < 6 else 3):
        return False
    if len({line.text for line in members}) <= max(1, len(members) // 3):
        return len(members) >= pages / 4 or not members[0].text.endswith((".", ":"))
    offsets = [{int(n) - (line.page or 0) for n in _DIGITS.findall(line.text)} for line in members]
    return sum(bool(a & b) for a, b in pairwise(offsets)) >= 0.7 * (len(members) - 1)


def _by_page_numbers(lines: list[Line]) -> set[int]:
    """With no page breaks to go by, a page ends where a number counts up at long intervals."""
    groups: dict[str, list[int]] = defaultdict(list)
    for index, line in enumerate(lines):
        if shape := _shape(line):
            groups[shape].append(index)
    folios: set[int] = set()
    for shape, indexes in groups.items():
        if len(indexes) >= 3:
            folios.update(_counting(lines, indexes, shape))
    near = {index + step for index in folios for step in (-2, -1, 1, 2)}
    found = set(folios)
    for shape, indexes in groups.items():
        beside = near.intersection(indexes)
        if shape != "#" and len(beside) >= max(3, 0.6 * len(indexes), len(folios) / 5):
            found |= beside
    return found


def _counting(lines: list[Line], indexes: list[int], shape: str) -> list[int]:
    """Those lines of one shape whose numbers count pages."""
    # "Turn 3" and "Scenario 3" count up too.
    titled = len(shape.split()) >= 3 and not shape.endswith((".", ":"))
    chains: dict[int, list[int]] = {}
    for index in indexes:
        text = lines[index].text
        match = _FOLIO.fullmatch(text) or (_EDGE_NUMBER.search(text) if titled else None)
        if match and not lines[index].heading:
            page = int(match[match.lastindex or 1])
            earlier = (chains.get(page - step, []) for step in (1, 2, 3))
            chain = max((c for c in earlier if c and index - c[-1] >= 3), key=len, default=[])
            if len(chain) >= len(chains.get(page, [])):
                chains[page] = [*chain, index]
    best = max(chains.values(), key=len, default=[])
    return best if len(best) >= 3 and median(b - a for a, b in pairwise(best)) >= _PAGE_LINES else []
