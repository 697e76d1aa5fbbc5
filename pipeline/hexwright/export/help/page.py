"""One document as the template of the help shows it: its blocks, with their references made links."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from hexwright.documents.amendments import Amendment
from hexwright.documents.links import FollowedReference, follow_references
from hexwright.documents.looks import read_look
from hexwright.documents.looks.tables import RedrawnTable, find_redrawn_tables
from hexwright.documents.looks.typeset import StyledRange, TypeStyle
from hexwright.documents.wording import is_title
from hexwright.export.help.pictures import HelpAlbum, HelpPicture
from hexwright.export.help.text import HelpChange, HelpText, mark_changes, mark_in_table
from hexwright.model.document import Block, Document, Section

# "Night Raids: ...", at the start of a paragraph.
_LABEL = re.compile(r"[^:.]{2,45}:(?= )")
# The contents list only numbered sections if more than one in this many is numbered.
_SECTIONS_PER_NUMBER = 3
_LEVELS_IN_CONTENTS = 2


class HelpBlock(NamedTuple):
    kind: str
    anchor: str
    marker: str  # a list item's number or bullet
    depth: int  # a heading's level, or how deep an item is nested
    pieces: list[HelpText]
    cells: list[list[HelpText]]  # of a table's row
    example: bool  # whether it is part of an example of play
    pictures: Sequence[HelpPicture] = ()


class _ShownTable(NamedTuple):
    first_block: int
    rows: list[HelpBlock]


class HelpContentsEntry(NamedTuple):
    label: str
    anchor: str
    level: int  # from 0


def name_anchor(block: int) -> str:
    return f"b{block}"


class HelpPage:
    def __init__(
        self,
        document: Document,
        documents: Sequence[Document],
        file_names: dict[int, str],
        album: HelpAlbum,
        amendments: Sequence[Amendment],
    ) -> None:
        """`file_names` has the page of each of the documents, by the document's `id`."""
        self.document = document
        self.name = file_names[id(document)]
        self.references: dict[int, list[FollowedReference]] = defaultdict(list)  # by block
        for followed in follow_references(document, documents):
            self.references[followed.reference.block].append(followed)
        self._file_names = file_names
        self._opened_sections = {section.block: section for section in document.sections}
        self._look = read_look(document)
        self._changes: dict[int, list[HelpChange]] = defaultdict(list)  # by block
        for amendment in amendments:
            if amendment.book is document and amendment.passage:
                self._changes[amendment.passage.block].append(self._describe_change(amendment))
        self._tables: dict[int, _ShownTable] = {}  # by block
        for table in find_redrawn_tables(document):
            if rows := self._show_table(table):
                self._tables.update(dict.fromkeys(table.blocks, _ShownTable(table.blocks.start, rows)))
        self._pictures = self._place_pictures(album)

    @property
    def opens_with_title(self) -> bool:
        first = self.document.blocks[0]
        return first.kind == "heading" and first.text == self.document.title

    @property
    def contents(self) -> list[HelpContentsEntry]:
        """The main sections."""
        sections = [
            section for section in self.document.sections if section.title not in ("", self.document.title)
        ]
        numbered = [section for section in sections if section.number]
        if len(numbered) > len(sections) / _SECTIONS_PER_NUMBER:
            sections = numbered
        top_level = min((section.level for section in sections), default=1)
        entries = []
        for section in sections:
            level = section.level - top_level
            if level < _LEVELS_IN_CONTENTS:
                entries.append(HelpContentsEntry(section.label, name_anchor(section.block), level))
        return entries

    def show_in_place(self, index: int) -> Iterator[HelpBlock]:
        """What stands on the page for a block: itself or the rows of its table, and then any pictures."""
        block = self.document.blocks[index]
        if table := self._tables.get(index):
            if index == table.first_block:
                yield from table.rows
        elif block.kind != "figure" or not self._pictures:
            yield self.show_block(index)
        if pictures := self._pictures.get(index):
            yield HelpBlock("pictures", "", "", 0, [], [], example=False, pictures=pictures)

    def _describe_change(self, amendment: Amendment) -> HelpChange:
        errata, correction = amendment.errata, amendment.correction
        assert amendment.passage
        return HelpChange(
            start=amendment.passage.start,
            end=amendment.passage.end,
            new=amendment.new,
            href=f"{self._file_names[id(errata)]}#{name_anchor(correction.block)}",
            tip=f"{errata.title}: {correction.text}",
        )

    def _show_table(self, table: RedrawnTable) -> list[HelpBlock]:
        """Its rows, which take over the anchors of the blocks as far as they go.

        There are none if the cell of a correction is in doubt. The blocks themselves then show it."""
        rows = [[[HelpText(cell)] for cell in row] for row in table.rows]
        for index in table.blocks:
            for change in self._changes.get(index, ()):
                if not mark_in_table(rows, self.document.blocks[index].text, change):
                    return []
        anchors = map(name_anchor, table.blocks)
        return [HelpBlock("row", next(anchors, ""), "", 0, [], cells, example=False) for cells in rows]

    def _place_pictures(self, album: HelpAlbum) -> dict[int, list[HelpPicture]]:
        """The pictures by the block that they follow. Those in a table follow its end."""
        added = album.add(self.document, list(chain.from_iterable(self._look.pictures.values())))
        placed: dict[int, list[HelpPicture]] = defaultdict(list)
        for index, pictures in sorted(self._look.pictures.items()):
            while self._is_row(index) and self._is_row(index + 1):
                index += 1
            placed[index] += [added[picture] for picture in pictures]
        return placed

    def _is_row(self, index: int) -> bool:
        blocks = self.document.blocks
        return index in self._tables or (index < len(blocks) and blocks[index].kind == "row")

    def show_block(self, index: int) -> HelpBlock:
        block, section = self.document.blocks[index], self._opened_sections.get(index)
        pieces = self._show_text(index, 0, len(block.text))
        # The letter "o" is a word processor's hollow bullet.
        is_numbered = block.marker != "o" and any(map(str.isalnum, block.marker))
        return HelpBlock(
            kind="title" if index == 0 and self.opens_with_title else block.kind,
            anchor=name_anchor(index),
            marker=block.marker if is_numbered else "•",
            depth=section.level if section and block.kind == "heading" else block.depth,
            pieces=pieces,
            cells=self._show_cells(index),
            example=index in self.document.example_blocks,
        )

    def show_block_elsewhere(self, index: int) -> HelpBlock:
        """The block as another page shows it: with no anchor or table, and links that name their page."""
        shown = self.show_block(index)
        pieces = []
        for piece in shown.pieces:
            if piece.href.startswith("#"):
                piece = piece._replace(href=self.name + piece.href)
            pieces.append(piece)
        kind = "paragraph" if shown.kind == "row" else shown.kind
        return shown._replace(kind=kind, anchor="", pieces=pieces)

    def _show_cells(self, index: int) -> list[list[HelpText]]:
        """The text of each cell, with its links, if the block is a table's row."""
        block = self.document.blocks[index]
        cells = []
        end = 0
        for cell in block.cells:
            start = block.text.find(cell, end)
            end = start + len(cell)
            cells.append(self._show_text(index, start, end))
        return cells

    def _show_text(self, index: int, start: int, end: int) -> list[HelpText]:
        """Part of a block's text, in pieces that are each one link or none, and all in one type."""
        block = self.document.blocks[index]
        opening = _measure_bold_opening(block, self._opened_sections.get(index))
        ranges = [StyledRange(0, opening, TypeStyle(bold=True)), *self._look.emphasis.get(index, [])]
        edges = sorted({edge for styled in ranges for edge in (styled.start, styled.end)})
        pieces = []
        piece_start = start
        for piece in self._split_at_links(index, start, end):
            piece_end = piece_start + len(piece.text)
            inner_edges = (
                [] if piece.href else edges[bisect_right(edges, piece_start) : bisect_left(edges, piece_end)]
            )
            for first, last in pairwise([piece_start, *inner_edges, piece_end]):
                styles = [styled.style for styled in ranges if styled.start <= first < styled.end]
                bold, italic = any(style.bold for style in styles), any(style.italic for style in styles)
                pieces.append(piece._replace(text=block.text[first:last], bold=bold, italic=italic))
            piece_start = piece_end
        return mark_changes(pieces, start, self._changes.get(index, []))

    def _split_at_links(self, index: int, start: int, end: int) -> list[HelpText]:
        """Part of a block's text, with each reference into the documents as a piece of its own."""
        text = self.document.blocks[index].text
        pieces = []
        for reference, book, section in sorted(
            self.references[index], key=lambda followed: followed.reference.start
        ):
            if book is None or reference.start < start or reference.end > end:
                continue
            pieces.append(HelpText(text[start : reference.start]))
            cited = text[reference.start : reference.end]
            if section is not None:
                pieces.append(self._link_to(cited, book, book.sections[section]))
            elif reference.sure:
                pieces.append(HelpText(cited, style="lost", tip="There is no such section."))
            else:
                pieces.append(HelpText(cited))
            start = reference.end
        pieces.append(HelpText(text[start:end]))
        return [piece for piece in pieces if piece.text]

    def _link_to(self, text: str, book: Document, target: Section) -> HelpText:
        page = "" if book is self.document else self._file_names[id(book)]
        return HelpText(text, f"{page}#{name_anchor(target.block)}", tip=target.label)


def _measure_bold_opening(block: Block, section: Section | None) -> int:
    """The length of a rule's number and title, or of a label, at the start of a block; or else 0."""
    if section and block.kind == "paragraph":
        opening = (section.title or section.number or "").rstrip()
        end = block.text.find(opening) + len(opening)
        has_closing_mark = block.text.startswith(("]", ":", ".", ")"), end)
        return end + 1 if has_closing_mark else end
    if (
        block.kind in ("paragraph", "item")
        and (label := _LABEL.match(block.text))
        and is_title(label.group())
    ):
        return label.end()
    return 0
