"""The place of a finding to the character, in a plain-text or Markdown file.

A block's text has lost its markup, its marker and its line breaks, so its offsets are not columns. The first
and last word of a passage are looked for in the lines as they were typed."""

from hexwright.findings import Source, Span
from hexwright.model.document import Block, Document, Placed, Question, Reference, Section

# A longer line is a file that has lost its line breaks, and would be slow to search for each finding.
_LONGEST_LINE = 10_000


def locate_text(document: Document, block: Block, start: int = 0, end: int | None = None) -> Source:
    """The place of some of a block's text, or else all of it. It has a span if the columns are certain."""
    span = _find_span(document, block, start, len(block.text) if end is None else end)
    return document.source(block, start)._replace(span=span)


def locate_reference(document: Document, reference: Reference) -> Source:
    return locate_text(document, document.blocks[reference.block], reference.start, reference.end)


def locate_question(document: Document, question: Question) -> Source:
    return _locate_on_first_line(document, question, locate_text(document, document.blocks[question.first]))


def locate_heading(document: Document, section: Section) -> Source:
    return _locate_on_first_line(document, section, locate_text(document, document.blocks[section.block]))


def locate_number(document: Document, section: Section) -> Source:
    """The place of a section, with the span of its number."""
    block = document.blocks[section.block]
    number = section.number or ""
    start = block.text.find(number)
    if start < 0:
        return document.source(section)
    return _locate_on_first_line(document, section, locate_text(document, block, start, start + len(number)))


def _locate_on_first_line(document: Document, placed: Placed, text: Source) -> Source:
    """The place `text`, if it has a span on the line where `placed` starts; or else just that line.

    The lines differ where a marker stands alone above its text."""
    return text if text.line == placed.line and text.span else document.source(placed)


def _find_span(document: Document, block: Block, start: int, end: int) -> Span | None:
    """The lines and columns of a part of the block's text, or None if they are unknown or in doubt."""
    if not document.typed_lines or start >= end:
        return None
    first_line, last_line = block.find_line_start(start), block.find_line_start(end - 1)
    first_word, _, _ = block.text[start : min(end, block.find_line_end(start))].partition(" ")
    _, _, last_word = block.text[max(start, last_line.offset) : end].rpartition(" ")
    column = _find_column(document, block, start, first_word)
    last_column = _find_column(document, block, end - len(last_word), last_word)
    if not (first_line.line and last_line.line and column and last_column):
        return None
    return Span(first_line.line, column, last_line.line, last_column + len(last_word))


def _find_column(document: Document, block: Block, offset: int, word: str) -> int | None:
    """The column, from 1, of the word at this offset of the block, or None if it is in doubt."""
    line_start = block.find_line_start(offset)
    if not word or not line_start.line:
        return None
    typed = document.typed_lines[line_start.line - 1]
    if len(typed) > _LONGEST_LINE:
        return None
    as_read = _list_offsets(word, block.text[line_start.offset : block.find_line_end(offset)])
    as_typed = _list_offsets(word, typed)
    # Markup may hold the word once more, as a link's address does, or break it up.
    if len(as_read) != len(as_typed):
        return None
    return as_typed[as_read.index(offset - line_start.offset)] + 1


def _list_offsets(word: str, text: str) -> list[int]:
    offsets = []
    offset = text.find(word)
    while offset >= 0:
        offsets.append(offset)
        offset = text.find(word, offset + 1)
    return offsets
