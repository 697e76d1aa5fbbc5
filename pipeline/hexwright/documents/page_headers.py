"""Page headers: the running heads, footers and page numbers that interrupt the text on every page."""

import re
from collections import defaultdict
from itertools import groupby, pairwise
from statistics import median

from hexwright.documents.lines import TextLine
from hexwright.model.section_numbers import NUMBER

# "7", "- 7 -", "p. 7" or "Page 7 of 32".
_PAGE_NUMBER = re.compile(
    r"(?:[-–—\[(] ?|page |p\. ?)?(?P<page>[0-9]{1,4})(?: ?(?:of|/) ?[0-9]+)?(?: ?[-–—\])])?", re.I
)
_NUMBER_AT_EITHER_END = re.compile(
    r"^(?P<leading>[0-9]{1,3})(?![0-9.,)])|(?<![0-9.,])(?P<trailing>[0-9]{1,3})(?: of [0-9]+)?$"
)
_DIGITS = re.compile("[0-9]+")
_OPENS_RULE_OR_ITEM = re.compile(rf"\[?{NUMBER}|[QA][:.] |[-•*] ")
_ONLY_DIGITS = "#"
_LONGEST_HEADER = 130
_MOST_HEADER_LINES = 4

# A line must come this often to be a header; in a text of only a few pages, twice will do.
_FEWEST_REPEATS = 3
_FEW_PAGES = 5
# A number in a header keeps step with the page on at least this share of the pages.
_SHARE_IN_STEP = 0.7

# Fewer lines than this between two numbers make them a list or a table, not pages.
_USUAL_PAGE_LINES = 15
_FEWEST_PAGE_LINES = 3
# From one page number to the next that is found. Pages of pictures have none.
_PAGE_STEPS = (1, 2, 3)
# "Turn 3" and "Scenario 3" count up too, so a header with a number needs this many words.
_FEWEST_HEADER_WORDS = 3
# A running head stands within two lines of a page number, at least this share of the times that it comes.
_NEAR_OFFSETS = (-2, -1, 1, 2)
_SHARE_NEAR_NUMBER = 0.6
# It also stands by at least one page number in this many.
_PAGES_PER_HEADER = 5


def split_off_page_headers(lines: list[TextLine]) -> tuple[list[TextLine], list[TextLine]]:
    """The lines of the text, and the page headers. It also clears `gap` on the lines after page breaks."""
    has_page_breaks = lines[-1].page is not None
    headers = _find_at_page_edges(lines) if has_page_breaks else _find_by_page_numbers(lines)
    # The space at a page break parts no paragraphs.
    for index, (before, line) in enumerate(pairwise(lines)):
        if index in headers or before.page != line.page:
            line.gap = False
    text = [line for index, line in enumerate(lines) if index not in headers]
    # If every line looks like a header, they are the text.
    if not text:
        return lines, []
    return text, [lines[index] for index in sorted(headers)]


def _reduce_to_shape(line: TextLine) -> str | None:
    """The line's shape: its text without the digits that change by page. None if it cannot be a header."""
    if len(line.text) > _LONGEST_HEADER or line.cells or line.marker or line.figure:
        return None
    # Rules and items that differ only in their numbers are different lines.
    if _OPENS_RULE_OR_ITEM.match(line.text):
        return line.text
    return _DIGITS.sub("", line.text).strip() or _ONLY_DIGITS


def _group_by_shape(lines: list[TextLine], indexes: list[int]) -> dict[str, list[int]]:
    groups: dict[str, list[int]] = defaultdict(list)
    for index in indexes:
        if shape := _reduce_to_shape(lines[index]):
            groups[shape].append(index)
    return groups


def _find_at_page_edges(lines: list[TextLine]) -> set[int]:
    """The indexes of the headers, in a text that has page breaks."""
    pages = [list(group) for _, group in groupby(range(len(lines)), lambda index: lines[index].page)]
    headers: set[int] = set()
    # Peel a line at a time, so that only what touches the edge, or another header, can go.
    for _ in range(_MOST_HEADER_LINES):
        outermost: set[int] = set()
        for page in pages:
            if remaining := set(page) - headers:
                outermost |= {min(remaining), max(remaining)}
        for indexes in _group_by_shape(lines, sorted(outermost)).values():
            if _are_headers([lines[index] for index in indexes], len(pages)):
                headers.update(indexes)
    return headers


def _are_headers(alike: list[TextLine], page_count: int) -> bool:
    """Whether lines of one shape, each at the edge of a page, are headers."""
    sample = alike[0].text
    if _PAGE_NUMBER.fullmatch(sample):
        return True
    fewest_pages = 2 if page_count <= _FEW_PAGES else _FEWEST_REPEATS
    if len({line.page for line in alike}) < fewest_pages:
        return False
    different_texts = len({line.text for line in alike})
    repeat_word_for_word = different_texts <= max(1, len(alike) // _FEWEST_REPEATS)
    if repeat_word_for_word:
        # The same sentence may end a few pages by chance, but not a quarter of them.
        return len(alike) >= page_count / 4 or not sample.endswith((".", ":"))
    return _keep_step_with_pages(alike)


def _keep_step_with_pages(alike: list[TextLine]) -> bool:
    """Whether one of the numbers in the lines rises as their pages do."""
    leads = []  # for each line, how far each of its numbers is ahead of its page
    for line in alike:
        leads.append({int(number) - (line.page or 0) for number in _DIGITS.findall(line.text)})
    in_step = sum(not one.isdisjoint(other) for one, other in pairwise(leads))
    return in_step >= _SHARE_IN_STEP * (len(alike) - 1)


def _find_by_page_numbers(lines: list[TextLine]) -> set[int]:
    """The indexes of the headers, in a text with no page breaks: page numbers, and what repeats by them."""
    groups = _group_by_shape(lines, list(range(len(lines))))
    page_numbers: set[int] = set()
    for shape, indexes in groups.items():
        if len(indexes) >= _FEWEST_REPEATS:
            page_numbers.update(_find_page_numbers(lines, indexes, shape))
    near_numbers: set[int] = set()
    for index in page_numbers:
        near_numbers.update(index + offset for offset in _NEAR_OFFSETS)

    headers = set(page_numbers)
    for shape, indexes in groups.items():
        near = near_numbers.intersection(indexes)
        fewest = max(
            _FEWEST_REPEATS, _SHARE_NEAR_NUMBER * len(indexes), len(page_numbers) / _PAGES_PER_HEADER
        )
        if shape != _ONLY_DIGITS and len(near) >= fewest:
            headers |= near
    return headers


def _find_page_numbers(lines: list[TextLine], indexes: list[int], shape: str) -> list[int]:
    """The indexes of those lines of one shape whose numbers count up, a page's length apart."""
    may_be_title = len(shape.split()) >= _FEWEST_HEADER_WORDS and not shape.endswith((".", ":"))
    chains: dict[int, list[int]] = {}  # for each page number, the longest chain of lines that counts up to it
    for index in indexes:
        page = _parse_page_number(lines[index], may_be_title)
        if page is None:
            continue
        longest: list[int] = []
        for step in _PAGE_STEPS:
            earlier = chains.get(page - step, [])
            if len(earlier) > len(longest) and index - earlier[-1] >= _FEWEST_PAGE_LINES:
                longest = earlier
        if len(longest) >= len(chains.get(page, [])):
            chains[page] = [*longest, index]

    best = max(chains.values(), key=len, default=[])
    if len(best) < _FEWEST_REPEATS:
        return []
    page_length = median(end - start for start, end in pairwise(best))
    return best if page_length >= _USUAL_PAGE_LINES else []


def _parse_page_number(line: TextLine, may_be_title: bool) -> int | None:
    """The page number that the line may give, or None. With `may_be_title`, words may stand beside it."""
    if line.heading:
        return None
    if alone := _PAGE_NUMBER.fullmatch(line.text):
        return int(alone["page"])
    if may_be_title and (beside_title := _NUMBER_AT_EITHER_END.search(line.text)):
        return int(beside_title["leading"] or beside_title["trailing"])
    return None
