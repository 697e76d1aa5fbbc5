"""What a line would be by itself, as its marker shows: an item, a question, an answer or a paragraph."""

import re
from typing import NamedTuple

from hexwright.documents.drafts import BlockDraft
from hexwright.documents.lines import TextLine
from hexwright.model.section_numbers import NUMBER

# The dots and page number that end an entry of the contents.
_DOT_LEADER = re.compile(r"(?:\. ?){4,} ?[0-9ivx]{1,4}$|…{2,}[. ]*[0-9]{1,4}$")
# Word's hollow bullet comes out as the letter o.
_BULLET = re.compile(r"[•●○◦▪■□‣·➢✓] ?|[-–—*+] (?=\S)|o (?=[^a-z]|[a-z]{2})")
_ITEM_COUNT = r"(?:[0-9]{1,2}|[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4})"
ITEM_NUMBER = re.compile(rf"(?:\(?{_ITEM_COUNT}\)|{_ITEM_COUNT}\.) ")

_LABEL_END = r" ?#?[0-9]{0,3}(?: ?[:)\]]|\.(?![0-9])| [-–—] ) ?"
_QUESTION_LABEL = re.compile(rf"(?:[0-9]{{0,3}}Q|Question|QUESTION){_LABEL_END}")
_ANSWER_LABEL = re.compile(rf"(?:[0-9]{{0,3}}A|Ans|Answer|ANSWER){_LABEL_END}")
_RULE_BEFORE_QUESTION = re.compile(rf"[(\[]?{NUMBER}[)\]:.]? (?=Q)")
# A question may run to this many blocks before its answer.
_LONGEST_QUESTION = 8

# Indents that differ by less than this are one.
_INDENT_STEP = 2
_DEEPEST_ITEM = 8


def start_draft(line: TextLine, earlier: list[BlockDraft]) -> BlockDraft:
    """The block that the line opens, if it does not go on from the line above."""
    if line.figure:
        return BlockDraft("figure", line.text, line)
    if line.cells:
        return BlockDraft("row", line.text, line)
    if _DOT_LEADER.search(line.text[-20:]):
        return BlockDraft("contents", line.text, line, line.marker)
    # Tried before the marker is taken off, since "Q. " and "A. " would pass for one.
    if labelled := _start_question_or_answer(line, line.marker, line.text, earlier):
        return labelled

    marker, text = _split_off_marker(line)
    if labelled := _start_question_or_answer(line, marker, text, earlier):
        return labelled
    if (rule := _RULE_BEFORE_QUESTION.match(text)) and (label := _QUESTION_LABEL.match(text, rule.end())):
        return BlockDraft("question", rule.group() + text[label.end() :], line, label.group().strip())
    if line.heading:
        return BlockDraft("heading", f"{line.marker} {line.text}".strip(), line)
    if marker:
        return BlockDraft("item", text, line, marker)
    return BlockDraft("paragraph", text, line)


def _split_off_marker(line: TextLine) -> tuple[str, str]:
    """The line's bullet or item number, if it has one, and the rest of its text."""
    if line.marker:
        return line.marker, line.text
    if typed := _BULLET.match(line.text) or ITEM_NUMBER.match(line.text):
        return typed.group().strip(), line.text[typed.end() :]
    return "", line.text


def _start_question_or_answer(
    line: TextLine, marker: str, text: str, earlier: list[BlockDraft]
) -> BlockDraft | None:
    """The question or answer that the text opens with a label such as "Q:", or else None."""
    # "Q." and "A." also letter the items of a list.
    may_letter_item = text[1:2] in (".", ")")
    if label := _QUESTION_LABEL.match(text):
        # After item P, it is item Q.
        if may_letter_item and earlier and earlier[-1].marker.startswith("P"):
            return None
        draft = BlockDraft("question", text[label.end() :], line)
    elif label := _ANSWER_LABEL.match(text):
        # An answer needs a question before it: straight before it, if it could be item A.
        reach = 1 if may_letter_item else _LONGEST_QUESTION
        if not any(other.kind == "question" for other in earlier[-reach:]):
            return None
        draft = BlockDraft("answer", text[label.end() :], line)
    else:
        return None
    item_number = marker.strip() if marker[:1].isalnum() else ""
    draft.marker = f"{item_number} {label.group()}".strip()
    return draft


def reduce_to_style(marker: str) -> str:
    """What the markers of one list share: "1." for "7.", and "(a)" for "(c)"."""
    marker = re.sub("[0-9]+", "1", marker)
    marker = re.sub("[a-z]+", "a", marker)
    return re.sub("[A-Z]+", "A", marker)


class _ListLevel(NamedTuple):
    indent: int
    style: str


def nest_items(drafts: list[BlockDraft]) -> None:
    """Give each item its depth. It lies one level down when its indent or its style of marker is new."""
    levels: list[_ListLevel] = []
    for draft in drafts:
        indent = draft.first_line.indent
        if draft.kind == "item":
            level = _ListLevel(indent, reduce_to_style(draft.marker))
            levels = _find_outer_levels(levels, level)
            draft.depth = len(levels)
            levels.append(level)
        elif levels and indent <= levels[0].indent:
            # Only an indented paragraph belongs to the list.
            levels = []


def _find_outer_levels(levels: list[_ListLevel], new: _ListLevel) -> list[_ListLevel]:
    """The levels of the list so far that a new item is nested in, the outermost first."""
    outer = []
    for level in levels:
        if level.style == new.style and abs(level.indent - new.indent) < _INDENT_STEP:
            break
        if level.indent < new.indent + _INDENT_STEP:
            outer.append(level)
    return outer[:_DEEPEST_ITEM]
