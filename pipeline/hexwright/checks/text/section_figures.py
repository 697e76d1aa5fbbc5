"""The figures of a cited section, as its errata leave it."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from hexwright.checks.rules._sections import find_cited_section
from hexwright.checks.text.game_text import GameText
from hexwright.documents.amendments import is_commentary
from hexwright.documents.figures import PrintedFigure, read_figures, read_row_figures
from hexwright.documents.passages import SectionTexts
from hexwright.documents.terms import gather_terms
from hexwright.findings import Source
from hexwright.model.document import Document
from hexwright.model.section_numbers import normalize_number

# rule     it is in force
# former   an erratum has replaced it
# aside    it is in an example or a commentary, where it may bear a figure out but cannot contradict one
FigureStanding = Literal["rule", "former", "aside"]


class SectionFigure(NamedTuple):
    stated: PrintedFigure
    standing: FigureStanding
    cite: str
    at: Source
    topic: frozenset[str]  # the terms of its heading, and of the question or lead-in above it
    erratum: Source | None = None  # that changed its block


class SectionFigures:
    """Reads each block once, and only if it is cited."""

    def __init__(self, text: GameText) -> None:
        self._text = text
        self._readers = [_BlockReader(text, document) for document in text.game.documents]
        self._by_cite: dict[str, list[SectionFigure] | None] = {}

    def list_figures(self, cite: str) -> list[SectionFigure] | None:
        """The figures of a section, of those under it and of its errata. None if no document has it."""
        if cite not in self._by_cite:
            self._by_cite[cite] = self._read_section(cite)
        return self._by_cite[cite]

    def _read_section(self, cite: str) -> list[SectionFigure] | None:
        sections = {}
        for reader in self._readers:
            if (section := find_cited_section(reader.document, cite)) is not None:
                sections[reader] = section
        if not sections:
            return None
        books = [reader for reader in sections if not is_commentary(reader.document)] or list(sections)
        figures: list[SectionFigure] = []
        for reader in books:
            for block in reader.texts.list_blocks(sections[reader]):
                figures += reader.read(block, cite)
        for reader in self._readers:
            remarks: set[int] = set()
            for book in books:
                remarks.update(reader.find_remarks(book, sections[book]))
            if reader in sections:
                own = reader.texts.list_blocks(sections[reader])
                remarks = remarks.difference(own) if reader in books else remarks.union(own)
            for block in sorted(remarks):
                for figure in reader.read(block, cite):
                    figures.append(figure._replace(standing="aside") if figure.standing == "rule" else figure)
        return figures


class _BlockReader:
    def __init__(self, text: GameText, document: Document) -> None:
        self._text = text
        self.document = document
        self.texts = SectionTexts(document)

    def find_remarks(self, book: "_BlockReader", section: int) -> Iterator[int]:
        """The blocks of this document that correct or explain a section of the book."""
        for amendment in self._text.amendments:
            is_of_book = amendment.errata is self.document and amendment.book is book.document
            if is_of_book and section in book.document.lineage(amendment.section):
                yield amendment.correction.block
        if not is_commentary(self.document):
            return
        heading = book.document.sections[section]
        for reference in self.document.references:
            if normalize_number(reference.number) == normalize_number(heading.number or ""):
                yield reference.block
        if heading.title and (namesake := self.document.section_index(heading.title)) is not None:
            yield from self.texts.list_blocks(namesake)

    def read(self, index: int, cite: str) -> Iterator[SectionFigure]:
        document, block = self.document, self.document.blocks[index]
        if block.kind in ("heading", "contents"):
            return
        topic = self._gather_topic(index)
        is_aside = block.kind == "question" or index in document.example_blocks
        standing: FigureStanding = "aside" if is_aside else "rule"
        changes = self._text.list_changes(document, index)
        for stated in self._read_figures(index, block.text):
            is_former = changes or stated.is_denied or stated.written in self._old_wordings.get(index, ())
            at = document.source(block, stated.offset)
            yield SectionFigure(stated, "former" if is_former else standing, cite, at, topic)
        if not changes:
            return
        corrected = block.text
        for change in reversed(changes):
            assert change.passage
            corrected = corrected[: change.passage.start] + change.new + corrected[change.passage.end :]
        erratum = changes[0].errata.source(changes[0].correction)
        for stated in self._read_figures(index, corrected):
            yield SectionFigure(stated, standing, cite, document.source(block, stated.offset), topic, erratum)

    def _read_figures(self, index: int, text: str) -> Iterator[PrintedFigure]:
        block = self.document.blocks[index]
        if block.cells and text == block.text:
            headings = self._table_headings.get(index)
            return read_row_figures(block.cells, headings) if headings else iter(())
        numbers = list(self._section_numbers.get(index, ()))
        skipped = []
        for number in numbers:
            start = -1
            while (start := text.find(number, start + 1)) >= 0:
                skipped.append(range(start, start + len(number)))
        return read_figures(text, skipped)

    def _gather_topic(self, index: int) -> frozenset[str]:
        blocks = self.document.blocks
        block = blocks[index]
        title = self.document.sections[block.section].title if block.section is not None else ""
        above = index
        while above > 0 and blocks[above].kind == block.kind and block.kind in ("item", "row", "answer"):
            above -= 1
        return gather_terms(f"{title} {blocks[above].text if above != index else ''}")

    @cached_property
    def _table_headings(self) -> dict[int, tuple[str, ...]]:
        """The cells of its table's first row, for each later row."""
        headings = {}
        for table in self.document.tables:
            first, *others = table.indexes
            headings.update(dict.fromkeys(others, self.document.blocks[first].cells))
        return headings

    @cached_property
    def _section_numbers(self) -> dict[int, list[str]]:
        """The section numbers that each block opens with or cites, which are no figures."""
        numbers = {section.block: [section.number] for section in self.document.sections if section.number}
        for reference in self.document.references:
            written = self.document.blocks[reference.block].text[reference.start : reference.end]
            if reference.sure or reference.section is not None:
                numbers.setdefault(reference.block, []).append(written)
        return numbers

    @cached_property
    def _old_wordings(self) -> dict[int, list[str]]:
        """What the corrections in each block say is wrong."""
        wordings: dict[int, list[str]] = {}
        for correction in self.document.corrections:
            kept = (correction.new or "").split()
            wrong = [word for word in (correction.old or "").split() if word not in kept]
            wordings.setdefault(correction.block, []).extend(wrong)
        return wordings
