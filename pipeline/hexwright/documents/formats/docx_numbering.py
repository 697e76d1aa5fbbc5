"""Word's automatic numbering. The file holds only its rules, so the numbers are counted as Word would.

A paragraph names a list. A list names a scheme, which defines its levels, and may override some of them."""

import re
from string import ascii_lowercase
from typing import NamedTuple

from hexwright.documents.formats.docx_xml import (
    find_inherited,
    find_setting,
    get_attribute,
    index_children,
    parse_integer,
)
from hexwright.documents.lines import clean
from hexwright.formats.xml import Element

# In a level's text, "%2" stands for the count of the second level.
_PLACEHOLDER = re.compile("%(?P<level>[1-9])")
_ROMAN = ((100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"))


class ListLabel(NamedTuple):
    text: str
    depth: int


class WordNumbering:
    def __init__(self, numbering: Element) -> None:
        self._schemes = index_children(numbering, "abstractNum", "abstractNumId")
        self._lists = index_children(numbering, "num", "numId")
        self._counts: dict[str, dict[int, int]] = {}  # by scheme, then by depth
        self._restarted: set[tuple[str, int]] = set()  # each a list's id and a depth

    def count_paragraph(self, paragraph: Element, styles: list[Element]) -> ListLabel:
        """The number or bullet that Word prints before the paragraph. Call it once for each, in order."""
        list_id = find_inherited([paragraph, *styles], "pPr/numPr/numId") or ""
        if list_id not in self._lists:
            bulleted = any("bullet" in (find_setting(style, "name") or "").lower() for style in styles)
            return ListLabel("•" if bulleted else "", 0)

        scheme_id = find_setting(self._lists[list_id], "abstractNumId") or ""
        levels = self._collect_levels(list_id, scheme_id)
        stated_depth = find_inherited([paragraph, *styles], "pPr/numPr/ilvl")
        depth = parse_integer(stated_depth, _find_depth_of_style(paragraph, levels))
        if depth not in levels or find_setting(levels[depth], "numFmt") == "bullet":
            return ListLabel("•", depth)

        # Lists of one scheme count on from each other, unless one is told to start again.
        counts = self._counts.setdefault(scheme_id, {})
        self._restart_if_told(list_id, depth, counts)
        _advance(counts, levels, depth)
        return ListLabel(_spell_label(counts, levels, depth), depth)

    def _collect_levels(self, list_id: str, scheme_id: str) -> dict[int, Element]:
        """The definition of each level, by its depth. The list's own take the place of its scheme's."""
        word_list = self._lists[list_id]
        definitions = [*self._schemes.get(scheme_id, word_list).iter("{*}lvl"), *word_list.iter("{*}lvl")]
        return {_read_depth(level): level for level in definitions}

    def _restart_if_told(self, list_id: str, depth: int, counts: dict[int, int]) -> None:
        """Reset the count at this depth, if the list overrides its start and has not done so yet."""
        for override in self._lists[list_id].iterfind("{*}lvlOverride"):
            start = find_setting(override, "startOverride")
            if start and _read_depth(override) == depth and (list_id, depth) not in self._restarted:
                self._restarted.add((list_id, depth))
                counts[depth] = parse_integer(start, 1) - 1


def _read_depth(level: Element) -> int:
    return parse_integer(get_attribute(level, "ilvl"), 0)


def _find_depth_of_style(paragraph: Element, levels: dict[int, Element]) -> int:
    """The depth of the level that is tied to the paragraph's style, or else 0."""
    style = find_setting(paragraph, "pPr/pStyle")
    for depth, level in levels.items():
        if style and find_setting(level, "pStyle") == style:
            return depth
    return 0


def _advance(counts: dict[int, int], levels: dict[int, Element], depth: int) -> None:
    """Count one more at this depth. Deeper levels start again."""
    for other_depth, level in levels.items():
        start = parse_integer(find_setting(level, "start"), 0)
        if other_depth < depth:
            counts.setdefault(other_depth, start)
        elif other_depth == depth:
            counts[depth] = counts.get(depth, start - 1) + 1
        else:
            counts.pop(other_depth, None)


def _spell_label(counts: dict[int, int], levels: dict[int, Element], depth: int) -> str:
    """The label of the level at this depth, such as "4.2" or "(c)", with the present counts filled in."""
    # "Legal" numbering writes every level in figures.
    is_legal = find_setting(levels[depth], "isLgl") is not None

    def spell_level(placeholder: re.Match[str]) -> str:
        named_depth = int(placeholder["level"]) - 1
        count = counts.get(named_depth, 1)
        if is_legal or named_depth not in levels:
            return str(count)
        return _spell_count(count, find_setting(levels[named_depth], "numFmt") or "")

    return clean(_PLACEHOLDER.sub(spell_level, find_setting(levels[depth], "lvlText") or ""))


def _spell_count(count: int, style: str) -> str:
    """The count in one of Word's styles, such as lowerLetter or upperRoman."""
    if style.endswith("Letter"):
        text = ascii_lowercase[(count - 1) % len(ascii_lowercase)]
    elif style.endswith("Roman"):
        text = ""
        for value, letters in _ROMAN:
            times, count = divmod(count, value)
            text += letters * times
    elif style == "decimalZero":
        text = f"{count:02}"
    else:
        text = str(count)
    return text.upper() if style.startswith("upper") else text
