"""What every kind of board can answer. Places, regions, paths and rules ask no more than this."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import ClassVar

from hexwright.board.lattice import Point


class Board(ABC):
    """The locations of one map, each known by its label."""

    # What messages call a location.
    noun: ClassVar[str] = "hex"

    @abstractmethod
    def __iter__(self) -> Iterator[str]:
        """Every label."""

    @abstractmethod
    def __contains__(self, label: object) -> bool:
        """Whether this is a label, spelt in full."""

    @property
    @abstractmethod
    def neighbors(self) -> Mapping[str, Sequence[str]]:
        """The locations next to each one."""

    @abstractmethod
    def center(self, label: str) -> Point:
        """The pixel on which a piece there stands."""

    @abstractmethod
    def label_at(self, x: float, y: float) -> str | None:
        """The location that holds a pixel."""

    @abstractmethod
    def distance(self, a: str, b: str) -> int | None:
        """How many steps apart two locations are, whatever lies between. None if nothing joins them."""

    @abstractmethod
    def within(self, labels: Iterable[str], radius: int) -> set[str]:
        """The locations at most `radius` from any of `labels`, as `distance` counts."""

    @abstractmethod
    def in_order(self, labels: Iterable[str]) -> list[str]:
        """The labels in the order in which outputs list them."""

    @abstractmethod
    def find(self, text: str) -> list[str]:
        """The labels that `text` may mean, as a typist or a spreadsheet has left it."""

    def around(self, label: str) -> Sequence[str]:
        """One location's `neighbors`, which a board may find without working out those of all the others."""
        return self.neighbors[label]

    @property
    def abutting(self) -> Mapping[str, Sequence[str]]:
        """Those of each location's `neighbors` that share an edge with it, and are not merely linked."""
        return self.neighbors

    def list_names(self) -> list[str]:
        """The words by which locations are known, for a hint. There are none where they are numbered."""
        return []

    @property
    def sheet_labels(self) -> Mapping[str, Sequence[str]]:
        """The labels on each named sheet. Empty for a board in one piece."""
        return {}

    def span(self, text: str) -> list[str] | None:
        """The labels of a range, if the board is numbered and `text` is one."""
        return None

    def at_position(self, column: str, row: str, first: int | None) -> list[str]:
        """The labels at a printed column and row, or with `first` at one counted from the top left."""
        return []

    def is_left_out(self, text: str) -> bool:
        """Whether `text` fits the board's numbering, though the map lacks that location."""
        return False

    def label_ranges(self) -> list[str]:
        """How far the labels run, for a hint: "0101 to 0604"."""
        return []

    def border(self, labels: Iterable[str]) -> list[tuple[str, str]]:
        """Each (inside, outside) pair of neighbours. The rim of the map is no border."""
        inside = set(labels)
        pairs = []
        for label in self.in_order(inside):
            pairs += [(label, other) for other in self.neighbors[label] if other not in inside]
        return pairs
