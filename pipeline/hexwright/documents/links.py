"""References followed from one of a game's documents into another."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from hexwright.documents.references import is_supplement
from hexwright.documents.section_lookup import SectionLookup
from hexwright.model.document import Document, Reference

# A document is the book that is meant if it has this share of the numbers that are cited in its chapters.
_HIT_SHARE = 0.6
# This few numbers are too few to go by their share.
_FEW_NUMBERS = 3


class FollowedReference(NamedTuple):
    """A reference and its target.

    `book` is None if it points outside all the documents, and `section` is None if no section was found."""

    reference: Reference
    book: Document | None
    section: int | None


class _OtherBook(NamedTuple):
    document: Document
    lookup: SectionLookup

    def count_hits(self, numbers: set[str]) -> int:
        """How many of the numbers are in its chapters, and lead to a section."""
        in_its_chapters = filter(self.lookup.has_chapter_of, numbers)
        return sum(self.lookup.find(number) is not None for number in in_its_chapters)


def follow_references(document: Document, documents: Sequence[Document]) -> list[FollowedReference]:
    """Every reference of `document`, looked up in it and then in the other documents of its game."""
    others = []
    for other in documents:
        if other is not document:
            others.append(_OtherBook(other, SectionLookup(other.blocks, other.sections, other.is_decimal)))

    # All references that give one name, or none, mean the same book.
    numbers_by_name: dict[str | None, set[str]] = defaultdict(set)
    for reference in document.references:
        if reference.points != "here":
            numbers_by_name[reference.book].add(reference.number)
    books_by_name = {name: _rank_books(others, name, numbers) for name, numbers in numbers_by_name.items()}
    if _stands_alone(document):
        books_by_name.pop(None, None)
    return [
        _follow(reference, document, books_by_name.get(reference.book, []))
        for reference in document.references
    ]


def _stands_alone(document: Document) -> bool:
    """Whether it is a rulebook that cites only itself, so that another book's section mends no slip in it."""
    if is_supplement(f"{document.title} {document.file}".replace("_", " ")):
        return False
    outcomes = Counter(each.points for each in document.references if each.sure and not each.book)
    return outcomes["here"] > 0 and outcomes["here"] >= outcomes["nowhere"] and not outcomes["outside"]


def _rank_books(books: list[_OtherBook], name: str | None, numbers: set[str]) -> list[_OtherBook]:
    """The books that these numbers may be cited from: the one with most of them first, then the larger."""
    possible = [book for book in books if _may_be_cited(book, name, numbers)]
    return sorted(
        possible, key=lambda book: (book.count_hits(numbers), len(book.lookup.by_number)), reverse=True
    )


def _may_be_cited(book: _OtherBook, name: str | None, numbers: set[str]) -> bool:
    """Whether the book has enough of these numbers. `name` is what the references call their book."""
    hits = book.count_hits(numbers)
    in_its_chapters = sum(map(book.lookup.has_chapter_of, numbers))
    if in_its_chapters > _FEW_NUMBERS:
        return hits >= _HIT_SHARE * in_its_chapters
    # A name may be that of a book that is not among these, so it takes a hit to show that it is.
    return hits > 0 or (in_its_chapters > 0 and name is None)


def _follow(reference: Reference, document: Document, books: list[_OtherBook]) -> FollowedReference:
    """The reference with its section, or else with the book that should have had the section, if any.

    `books` are the other documents that it may mean, the likeliest first."""
    if reference.points == "here":
        return FollowedReference(reference, document, reference.section)
    for book in books:
        section = book.lookup.find(reference.number)
        if section is not None:
            return FollowedReference(reference, book.document, section)
    if reference.points == "nowhere":
        return FollowedReference(reference, document, None)
    for book in books:
        if book.lookup.has_chapter_of(reference.number):
            return FollowedReference(reference, book.document, None)
    return FollowedReference(reference, None, None)
