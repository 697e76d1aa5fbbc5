"""The errata and answers that the help shows beside the rules that they speak of."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hexwright.documents.links import FollowedReference
from hexwright.documents.wording import COMMENTARY, SUBJECT_REACH
from hexwright.export.help.page import HelpBlock, HelpPage, name_anchor
from hexwright.model.document import Block, Document, Section

# A section of one of the documents: Python's `id()` of the document, and the section's index.
RulePlace = tuple[int, int | None]


class HelpNote(NamedTuple):
    label: str
    origin: str  # the title of the document that it is from
    href: str
    blocks: list[HelpBlock]


class _CommentaryEntry(NamedTuple):
    label: str
    indexes: range  # of its blocks


def make_notes(page: HelpPage, documents: Sequence[Document]) -> Iterator[tuple[RulePlace, HelpNote]]:
    """A note for each entry of the page, for each rule that the entry speaks of."""
    document = page.document
    for entry in _find_entries(page):
        first = entry.indexes.start
        own_place = (id(document), document.blocks[first].section)
        for place in dict.fromkeys(_find_rules(page, entry, documents)):
            if place != own_place:
                blocks = [page.show_block_elsewhere(index) for index in entry.indexes]
                yield (
                    place,
                    HelpNote(entry.label, document.title, f"{page.name}#{name_anchor(first)}", blocks),
                )


def _find_entries(page: HelpPage) -> Iterator[_CommentaryEntry]:
    """The page's entries: each question, each correction, and each paragraph or item of a commentary.

    A commentary is a document or a section whose title says that it holds errata, answers or the like.
    """
    document = page.document
    questions = {question.first: question for question in document.questions}
    corrections = {correction.block for correction in document.corrections}
    is_all_commentary = COMMENTARY.search(f"{document.title} {page.name}")
    end_of_last_entry = 0
    for index, block in enumerate(document.blocks):
        if index < end_of_last_entry or block.kind in ("heading", "contents", "figure"):
            continue
        if index in questions:
            entry = _CommentaryEntry("FAQ", questions[index].indexes)
        elif index in corrections or is_all_commentary or _is_under_commentary_heading(document, block):
            indexes = _extend_over_items(page, index)
            entry = _CommentaryEntry(
                "Clarification" if corrections.isdisjoint(indexes) else "Erratum", indexes
            )
        else:
            continue
        end_of_last_entry = entry.indexes.stop
        yield entry


def _is_under_commentary_heading(document: Document, block: Block) -> bool:
    return any(COMMENTARY.match(document.sections[index].title) for index in document.lineage(block.section))


def _extend_over_items(page: HelpPage, first: int) -> range:
    """The indexes of a block and of the list items that belong to it."""
    blocks = page.document.blocks
    opening = blocks[first]
    is_item = opening.kind == "item"
    # Under a paragraph that cites no rule, each item is an entry of its own.
    if not is_item and not page.references[first]:
        return range(first, first + 1)
    introduces_list = not is_item and opening.text.endswith(":")
    end = first + 1
    while (
        end < len(blocks)
        and blocks[end].kind == "item"
        and (introduces_list or blocks[end].depth > opening.depth)
    ):
        end += 1
    return range(first, end)


def _find_rules(
    page: HelpPage, entry: _CommentaryEntry, documents: Sequence[Document]
) -> Iterator[RulePlace]:
    """The rules that an entry is about: those that it or its heading cites.

    If neither cites any, they are the sections of other documents that have the same title as its heading.
    """
    heading = _find_unnumbered_heading(page.document, entry.indexes.start)
    cited = list(page.references[heading.block]) if heading else []
    for index in entry.indexes:
        cited += page.references[index]
    if heading and not cited:
        other_books = [book for book in documents if book is not page.document]
        yield from _find_by_title(heading.title, other_books)
        return
    # An erratum or a clarification that opens with a rule is about that rule, and only mentions the others.
    # A question may name its subject anywhere, so all that it cites count.
    if entry.label != "FAQ" and (subjects := _keep_subjects(cited, entry.indexes.start)):
        cited = subjects
    for _, book, section in cited:
        if book is not None and section is not None:
            yield id(book), section


def _find_unnumbered_heading(document: Document, block: int) -> Section | None:
    """The section that a block is in, or None if it is in none or in a numbered one."""
    section = document.blocks[block].section
    if section is None or document.sections[section].number:
        return None
    return document.sections[section]


def _keep_subjects(cited: list[FollowedReference], first_block: int) -> list[FollowedReference]:
    """The references that an erratum or its heading opens with. Those further on are only mentioned."""
    subjects = []
    for followed in cited:
        if followed.reference.block <= first_block and followed.reference.start < SUBJECT_REACH:
            subjects.append(followed)
    return subjects


def _find_by_title(title: str, books: list[Document]) -> Iterator[RulePlace]:
    for book in books:
        section = book.section_index(title)
        if section is not None:
            yield id(book), section
