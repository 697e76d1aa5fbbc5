"""The tables that a document's blocks do not show well: those lined up by spaces, or with merged cells."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from hexwright.documents.tables import read_book
from hexwright.model.document import Block, Document

_LinePlace = tuple[int | None, str | None]


class RedrawnTable(NamedTuple):
    blocks: range  # that it stands for
    rows: list[list[str]]  # the header first


def find_redrawn_tables(document: Document) -> Iterator[RedrawnTable]:
    """Only a table that makes up whole blocks, and has all their words, takes their place."""
    if document.origin is None:
        return
    path, encoding = document.origin
    blocks_by_place: dict[_LinePlace, list[int]] = defaultdict(list)
    for index, block in enumerate(document.blocks):
        for start in (block.find_line_start(0), *block.wraps):
            blocks_by_place[start.line, start.where].append(index)
    book = read_book(path, document.file, [], encoding)
    openings = {section.block for section in document.sections if section.number}
    for named in book.tables:
        lines = book.list_lines_of(named.table)
        indexes = [index for line in lines for index in blocks_by_place[line.line, line.where]]
        if not indexes:
            continue
        covered = range(min(indexes), max(indexes) + 1)
        blocks = [document.blocks[index] for index in covered]
        rows = [row.cells for row in named.table.rows]
        caption = named.table.caption.text if named.table.caption else ""
        if (
            openings.isdisjoint(covered)
            and not _are_even_rows(blocks)
            and _has_words_of(blocks, rows, caption)
        ):
            yield RedrawnTable(covered, [[caption], *rows] if caption else rows)


def _are_even_rows(blocks: list[Block]) -> bool:
    return all(block.kind == "row" for block in blocks) and len({len(block.cells) for block in blocks}) == 1


def _has_words_of(blocks: list[Block], rows: list[list[str]], caption: str) -> bool:
    shown = " ".join([caption, *(cell for row in rows for cell in row)])
    return all(word in shown for block in blocks for word in block.text.replace("|", " ").split())
