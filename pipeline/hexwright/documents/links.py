"""References followed from one of a game's documents into another."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hexwright.documents.references import Targets
from hexwright.model.document import Document, Reference
from hexwright.model.section_numbers import chapter_of


class Link(NamedTuple):
    """With no document, it points outside them all. With a document and no section, it dangles there."""

    reference: Reference
    document: Document | None
    section: int | None


def links(document: Document, shelf: Sequence[Document]) -> Iterator[Link]:
    """Every reference of `document`, resolved among the documents on the shelf."""
    others = [
        (other, Targets(other.blocks, other.sections, other.numbering == "decimal"))
        for other in shelf
        if other is not document
    ]
    strangers = [r for r in document.references if r.points != "here"]
    # Each way of citing means one book: the one that has most of its numbers.
    books: dict[str | None, list[tuple[Document, Targets]]] = {}
    for book in {reference.book for reference in strangers}:
        numbers = {r.number for r in strangers if r.book == book}
        scored = []
        for other, targets in others:
            near = [number for number in numbers if chapter_of(number) in targets.chapters]
            hits = sum(targets.find(number) is not None for number in near)
            if near and (hits >= 0.6 * len(near) or (len(near) <= 3 and (hits or book is None))):
                scored.append((hits, len(targets.by_number), other, targets))
        books[book] = [entry[2:] for entry in sorted(scored, key=lambda entry: entry[:2], reverse=True)]
    for reference in document.references:
        if reference.points == "here":
            yield Link(reference, document, reference.section)
            continue
        fitting = books[reference.book]
        found = (Link(reference, other, targets.find(reference.number)) for other, targets in fitting)
        holder = next((other for other, t in fitting if chapter_of(reference.number) in t.chapters), None)
        lost = Link(reference, document if reference.points == "nowhere" else holder, None)
        yield next((link for link in found if link.section is not None), lost)
