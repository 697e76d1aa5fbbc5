"""The subject of the checks that hold a game to its documents."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from hexwright.checks.text.paragraphs import LiveParagraph, list_live_paragraphs
from hexwright.documents.amendments import Amendment, pair_corrections
from hexwright.model.document import Document
from hexwright.model.game import Game
from hexwright.resolve.cited_values import CitedValue
from hexwright.resolve.unit_statements import StatementReader


@dataclass(frozen=True)
class GameText:
    game: Game
    cited_values: list[CitedValue]
    is_all_read: bool

    @cached_property
    def amendments(self) -> list[Amendment]:
        return pair_corrections(self.game.documents)

    @cached_property
    def paragraphs(self) -> list[LiveParagraph]:
        documents = self.game.documents
        return [each for document in documents for each in list_live_paragraphs(document, self.amendments)]

    @cached_property
    def statements(self) -> StatementReader:
        return StatementReader(self.game)

    def list_changes(self, book: Document, block: int) -> list[Amendment]:
        """The corrections that have their place in this block, in the order of its text."""
        return self._changes.get((id(book), block), [])

    @cached_property
    def _changes(self) -> dict[tuple[int, int], list[Amendment]]:
        changes = defaultdict(list)
        for amendment in sorted(self.amendments, key=lambda amendment: amendment.passage or ()):
            if amendment.passage:
                changes[id(amendment.book), amendment.passage.block].append(amendment)
        return changes
