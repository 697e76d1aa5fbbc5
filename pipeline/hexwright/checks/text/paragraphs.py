"""The text of a game's documents that is in force."""

from collections.abc import Iterator
from typing import NamedTuple

from hexwright.documents.amendments import Amendment, is_commentary
from hexwright.documents.passages import find_wording
from hexwright.findings import Source
from hexwright.model.document import Block, Document


class LiveParagraph(NamedTuple):
    """A block, with blanks in the place of what errata say is wrong."""

    document: Document
    block: Block
    text: str
    is_example: bool
    is_erratum: bool

    def at(self, offset: int) -> Source:
        return self.document.source(self.block, offset)


def list_live_paragraphs(document: Document, amendments: list[Amendment]) -> Iterator[LiveParagraph]:
    wrong = [each.passage for each in amendments if each.passage and each.book is document]
    for correction in document.corrections:
        # In "the guards should be at 0303", the old wording is only what is spoken of.
        if correction.old and correction.old[-1].isdigit():
            wrong += find_wording(document, [correction.block], correction.old)
    texts = [block.text for block in document.blocks]
    for index, start, end in wrong:
        texts[index] = texts[index][:start] + " " * (end - start) + texts[index][end:]
    strangers = {
        each.correction.block
        for each in amendments
        if each.errata is document and each.outcome == "other book"
    }
    is_erratum = is_commentary(document)
    for index, block in enumerate(document.blocks):
        if block.kind not in ("contents", "question") and index not in strangers:
            yield LiveParagraph(document, block, texts[index], index in document.example_blocks, is_erratum)
