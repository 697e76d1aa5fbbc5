"""A game's documents as help pages: references are links, and errata and answers stand beside their rules."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import PurePosixPath
from typing import NamedTuple

from hexwright.documents.links import Link, links
from hexwright.documents.wording import COMMENTARY, is_title
from hexwright.model.document import Document

# Windows cannot unpack a file with one of its device names.
_RESERVED = re.compile(r"index|con|prn|aux|nul|com[0-9]|lpt[0-9]")
_LABEL = re.compile(r"[^:.]{2,45}:(?= )")


class Piece(NamedTuple):
    """A stretch of text, plain unless `href` or `style` says otherwise."""

    text: str
    href: str = ""
    style: str = ""
    tip: str = ""


class Shown(NamedTuple):
    """A block, ready for the template."""

    kind: str
    anchor: str
    marker: str
    depth: int
    pieces: list[Piece]
    cells: list[list[Piece]]
    example: bool


class Note(NamedTuple):
    """An erratum or an answer, shown beside the rule that it cites."""

    label: str
    origin: str
    href: str
    blocks: list[Shown]


def help_pages(documents: Sequence[Document]) -> dict[str, bytes]:
    """File name to page: one for each document, and index.html."""
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("hexwright.export"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    template = environment.get_template("help.html")
    names = dict(zip(map(id, documents), _file_names(documents), strict=True))
    pages = [_Page(document, documents, names) for document in documents]
    notes: dict[tuple[int, int], list[Note]] = defaultdict(list)
    for page in pages:
        for book, section, note in page.notes(documents):
            notes[id(book), section].append(note)
    files = {"index.html": template.render(pages=pages, page=None)}
    for page in pages:
        parts = [
            (list(blocks), notes.get((id(page.document), section), []))
            for section, blocks in page.by_section()
        ]
        files[page.name] = template.render(pages=pages, page=page, parts=parts)
    return {name: text.encode() for name, text in files.items()}


def _file_names(documents: Sequence[Document]) -> list[str]:
    names: list[str] = []
    for document in documents:
        letters = unicodedata.normalize("NFKD", PurePosixPath(document.file).stem).encode("ascii", "ignore")
        stem = "-".join(re.findall("[a-z0-9]+", letters.decode().lower()))[:60] or "document"
        name, copy = stem, 1
        while f"{name}.html" in names or _RESERVED.fullmatch(name):
            copy += 1
            name = f"{stem}-{copy}"
        names.append(f"{name}.html")
    return names


class _Page:
    def __init__(self, document: Document, shelf: Sequence[Document], names: dict[int, str]) -> None:
        self.document = document
        self.names = names
        self.name = names[id(document)]
        self.links: dict[int, list[Link]] = defaultdict(list)
        for link in links(document, shelf):
            self.links[link.reference.block].append(link)
        self.examples = {at for span in document.examples for at in range(span.first, span.last + 1)}
        self.opened = {section.block: section for section in document.sections}

    def contents(self) -> list[tuple[str, str, int]]:
        """The label, anchor and level of each main section."""
        sections = [s for s in self.document.sections if s.title and s.title != self.document.title]
        if sum(bool(section.number) for section in sections) > len(sections) / 3:
            sections = [section for section in sections if section.number]
        top = min((section.level for section in sections), default=1)
        return [(s.label, f"b{s.block}", s.level - top) for s in sections if s.level - top < 2]

    def by_section(self) -> Iterator[tuple[int, Iterator[Shown]]]:
        blocks = self.document.blocks
        for section, indexes in groupby(range(len(blocks)), lambda index: blocks[index].section):
            yield -1 if section is None else section, map(self.shown, indexes)

    def shown(self, index: int) -> Shown:
        block, section = self.document.blocks[index], self.opened.get(index)
        cells, start = [], 0
        for cell in block.cells:
            start = block.text.find(cell, start)
            cells.append(self._pieces(index, start, start + len(cell)))
            start += len(cell)
        kind: str = block.kind
        strong = 0
        if kind == "heading" and index == 0 and block.text == self.document.title:
            kind = "title"
        elif section and kind == "paragraph":
            opening = (section.title or section.number or "").rstrip()
            strong = block.text.find(opening) + len(opening)
            strong += block.text[strong : strong + 1] in tuple("]:.)")
        elif kind in ("paragraph", "item") and (label := _LABEL.match(block.text)) and is_title(label[0]):
            strong = label.end()
        pieces = [piece._replace(style="strong") for piece in self._pieces(index, 0, strong)]
        pieces += self._pieces(index, strong, len(block.text))
        depth = section.level if section and kind == "heading" else block.depth
        marker = block.marker if block.marker != "o" and any(map(str.isalnum, block.marker)) else "•"
        return Shown(kind, f"b{index}", marker, depth, pieces, cells, index in self.examples)

    def _pieces(self, index: int, start: int, end: int) -> list[Piece]:
        text = self.document.blocks[index].text
        pieces = []
        for reference, book, section in sorted(self.links.get(index, ()), key=lambda link: link[0].start):
            if book is None or not start <= reference.start < reference.end <= end:
                continue
            cited = text[reference.start : reference.end]
            pieces.append(Piece(text[start : reference.start]))
            if section is None:
                pieces.append(Piece(cited, style="lost" * reference.sure, tip="There is no such section."))
            else:
                target = book.sections[section]
                page = "" if book is self.document else self.names[id(book)]
                pieces.append(Piece(cited, f"{page}#b{target.block}", tip=target.label))
            start = reference.end
        return [piece for piece in (*pieces, Piece(text[start:end])) if piece.text]

    def notes(self, shelf: Sequence[Document]) -> Iterator[tuple[Document, int, Note]]:
        """Each entry of this document that speaks of a rule, with that rule's book and section."""
        document = self.document
        for label, indexes in self._entries():
            home = document.blocks[indexes[0]].section
            cited = [link for index in indexes for link in self.links.get(index, ())]
            heading = None if home is None else document.sections[home]
            if heading and not heading.number:
                cited = self.links.get(heading.block, []) + cited
            # What an entry opens with is its subject; the numbers further on are only mentioned.
            opening = [
                link for link in cited if link.reference.start < 30 and link.reference.block <= indexes[0]
            ]
            chosen = opening if opening and label != "FAQ" else cited
            places = {(id(book), at): (book, at) for _, book, at in chosen if book and at is not None}
            if not cited and heading and not heading.number:
                named = ((book, book.section_index(heading.title)) for book in shelf if book is not document)
                places = {(id(book), at): (book, at) for book, at in named if at is not None}
            for book, section in places.values():
                if book is not document or section != home:
                    blocks = [self._elsewhere(self.shown(index)) for index in indexes]
                    yield book, section, Note(label, document.title, f"{self.name}#b{indexes[0]}", blocks)

    def _entries(self) -> Iterator[tuple[str, range]]:
        document, blocks = self.document, self.document.blocks
        questions = {question.first: question.last for question in document.questions}
        corrected = {correction.block for correction in document.corrections}
        comments = COMMENTARY.search(f"{document.title} {self.name}")
        last = -1
        for index, block in enumerate(blocks):
            if index <= last or block.kind in ("heading", "contents", "figure"):
                continue
            titles = (document.sections[at].title for at in document.lineage(block.section))
            if index in questions:
                last = questions[index]
                yield "FAQ", range(index, last + 1)
            elif index in corrected or comments or any(map(COMMENTARY.match, titles)):
                last = index
                while last + 1 < len(blocks) and blocks[last + 1].kind == "item":
                    if blocks[last + 1].depth <= block.depth and (
                        block.kind == "item" or block.text[-1] != ":"
                    ):
                        break
                    if block.kind != "item" and not self.links.get(index):
                        break
                    last += 1
                indexes = range(index, last + 1)
                yield "Erratum" if corrected.intersection(indexes) else "Clarification", indexes

    def _elsewhere(self, shown: Shown) -> Shown:
        """A copy for another place: it has no anchor, and its links name their page."""
        pieces = [p._replace(href=self.name + p.href) if p.href[:1] == "#" else p for p in shown.pieces]
        kind = "paragraph" if shown.kind == "row" else shown.kind
        return shown._replace(kind=kind, anchor="", pieces=pieces)
