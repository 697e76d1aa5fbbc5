"""Footnote marks that have no note."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from hexwright.checks.documents.spans import locate_text
from hexwright.findings import Finding
from hexwright.findings.checks import Check
from hexwright.model.document import Document

# "[3]", Markdown's "[^3]" or a raised figure, straight after a word or another mark. "km²" is no mark.
_MARK = re.compile(
    r"(?:(?<=[^\W\dA-Z])|(?<=[.,”\"])|(?<=[a-z.,]\[[0-9]\])|(?<=[a-z.,]\[[0-9]\] ))"
    r"\[\^?(?P<number>[0-9]{1,2})\]"
    r"|(?<=[a-z]{3}[a-z.,])(?P<raised>[¹²³⁴-⁹])"
)
_MAY_HAVE_MARK = re.compile(r"[\[¹²³⁴-⁹]")
_NOTE_OPENING = re.compile(r"\[?\^?(?P<number>[0-9]+)[\].)]|(?P<raised>[¹²³⁴-⁹])")


class _FootnoteMark(NamedTuple):
    number: str
    block: int
    start: int
    end: int


def check_footnotes(document: Document, found: Check) -> Iterator[Finding]:
    """A note for each mark such as "[3]" whose number opens no later block."""
    marks = list(_find_marks(document))
    # Footnotes count from 1. Other bracketed numbers are values.
    if not marks or marks[0].number != "1":
        return
    last_notes = {}  # by number, the index of the last block that opens with it
    for index, block in enumerate(document.blocks):
        if opening := _NOTE_OPENING.match(block.marker or block.text):
            last_notes[_read_number(opening)] = index
    for mark in marks:
        if last_notes.get(mark.number, -1) < mark.block:
            at = locate_text(document, document.blocks[mark.block], mark.start, mark.end)
            yield found("the footnote mark [{mark}] has no note", at, mark=mark.number, severity="note")


def _find_marks(document: Document) -> Iterator[_FootnoteMark]:
    for index, block in enumerate(document.blocks):
        if block.kind != "row" and _MAY_HAVE_MARK.search(block.text):
            for match in _MARK.finditer(block.text):
                yield _FootnoteMark(_read_number(match), index, *match.span(match.lastgroup or 0))


def _read_number(match: re.Match[str]) -> str:
    """The number in a mark, in plain figures."""
    return unicodedata.normalize("NFKC", match[match.lastgroup or 0])
