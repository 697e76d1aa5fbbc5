"""Footnote marks that have no note."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hexwright.checks.documents.spans import locate_text
from hexwright.findings import Finding
from hexwright.findings.checks import Check
from hexwright.model.document import Block, Document

# One mark, or two together, straight after a word.
_MARKS = re.compile(r"(?<=[a-z.,”\"])\[(?P<first>[0-9]{1,2})\](?: ?\[(?P<second>[0-9]{1,2})\])?")
_NOTE_OPENING = re.compile(r"\[?\^?(?P<number>[0-9]+)[\].]")


class _FootnoteMark(NamedTuple):
    number: str
    block: Block
    start: int
    end: int


def check_footnotes(document: Document, found: Check) -> Iterator[Finding]:
    """A note for each mark such as "[3]" whose number opens no block."""
    marks = list(_find_marks(document))
    # Footnotes count from 1. Other bracketed numbers are values.
    if not marks or marks[0].number != "1":
        return
    notes = set()
    for block in document.blocks:
        if opening := _NOTE_OPENING.match(block.marker or block.text):
            notes.add(opening["number"])
    for mark in marks:
        if mark.number not in notes:
            at = locate_text(document, mark.block, mark.start, mark.end)
            yield found("the footnote mark [{mark}] has no note", at, mark=mark.number, severity="note")


def _find_marks(document: Document) -> Iterator[_FootnoteMark]:
    for block in document.blocks:
        if block.kind == "row" or "[" not in block.text:
            continue
        for match in _MARKS.finditer(block.text):
            for group in ("first", "second"):
                if match[group]:
                    yield _FootnoteMark(match[group], block, *match.span(group))
