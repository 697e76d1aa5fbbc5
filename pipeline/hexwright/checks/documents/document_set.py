"""The subject of the checks that look from one of a game's documents into the others."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from hexwright.checks.documents.number_runs import NumberingGaps
from hexwright.checks.documents.range_runs import RangeRuns
from hexwright.checks.documents.topics import SectionTopics
from hexwright.documents.links import FollowedReference, follow_references
from hexwright.model.document import Document


@dataclass(frozen=True)
class DocumentInSet:
    """A document, and all the documents of its game, itself among them."""

    document: Document
    documents: Sequence[Document]
    known_places: frozenset[str] = frozenset()  # folded; the game says where these are

    @cached_property
    def references(self) -> list[FollowedReference]:
        return follow_references(self.document, self.documents)

    @cached_property
    def range_runs(self) -> RangeRuns:
        return RangeRuns(self.document)

    def get_gaps(self, book: Document) -> NumberingGaps:
        """The gaps in the numbering of one of the documents."""
        return self._gaps[id(book)]

    def get_topics(self, book: Document) -> SectionTopics:
        """What the sections of one of the documents are about."""
        return self._topics[id(book)]

    @cached_property
    def _topics(self) -> dict[int, SectionTopics]:
        return {id(book): SectionTopics(book) for book in self.documents}

    @cached_property
    def _gaps(self) -> dict[int, NumberingGaps]:
        # By identity, since hashing a document reads all its text.
        return {id(book): NumberingGaps(book) for book in self.documents}
