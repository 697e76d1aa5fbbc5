"""A board of areas or of points. With no spaces at all, it is a board without a grid."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from hexwright.board.board import Board
from hexwright.board.lattice import Point
from hexwright.formats.words import fold, fold_value

if TYPE_CHECKING:
    from hexwright.board.space_shapes import SpaceShapes

# Edges that were traced by hand count as one if they are at most this many pixels apart.
USUAL_TOLERANCE = 3


class Space(NamedTuple):
    """An area, a box or a point. Its label is its name."""

    label: str
    center: Point
    outline: tuple[Point, ...] | None = None  # its corners; None for a point
    is_area: bool = False  # only areas are neighbours by touching; a box is a point with a size
    aliases: tuple[str, ...] = ()  # its id is among them
    in_base: str | None = None  # its label in the module that the game builds on, if that has it


@dataclass(frozen=True, eq=False)
class Spaces(Board):
    """Spaces by label, in the order of their table. Two are neighbours if they touch or are linked."""

    noun: ClassVar[str] = "space"

    spaces: Mapping[str, Space] = field(default_factory=dict)
    touching: Sequence[tuple[str, str]] = ()  # the areas that share an edge, each pair once
    linked: Sequence[tuple[str, str]] = ()
    tolerance: float = USUAL_TOLERANCE

    def with_links(self, linked: Iterable[tuple[str, str]]) -> "Spaces":
        return replace(self, linked=tuple(linked))

    def __iter__(self) -> Iterator[str]:
        return iter(self.spaces)

    def __contains__(self, label: object) -> bool:
        return label in self.spaces

    @cached_property
    def neighbors(self) -> Mapping[str, Sequence[str]]:
        """Each space's neighbours, in the order of the table."""
        return self._index_pairs((*self.touching, *self.linked))

    @cached_property
    def abutting(self) -> Mapping[str, Sequence[str]]:
        return self._index_pairs(self.touching)

    def _index_pairs(self, pairs: Iterable[tuple[str, str]]) -> dict[str, Sequence[str]]:
        joined: dict[str, set[str]] = {label: set() for label in self.spaces}
        for a, b in pairs:
            joined[a].add(b)
            joined[b].add(a)
        return {label: tuple(self.in_order(others)) for label, others in joined.items()}

    @cached_property
    def shapes(self) -> "SpaceShapes":
        """The ground that each space covers, as Shapely has it."""
        from hexwright.board.space_shapes import SpaceShapes

        centers = {label: space.center for label, space in self.spaces.items()}
        outlines = {label: space.outline for label, space in self.spaces.items() if space.outline}
        areas = {label for label, space in self.spaces.items() if space.is_area}
        return SpaceShapes(centers, outlines, areas, self.tolerance)

    def center(self, label: str) -> Point:
        return self.spaces[label].center

    def label_at(self, x: float, y: float) -> str | None:
        return self.shapes.find_at(x, y) if self.spaces else None

    def distance(self, a: str, b: str) -> int | None:
        """The fewest steps from neighbour to neighbour, or None if nothing joins the two."""
        for steps, ring in enumerate(self._list_rings([a], math.inf)):
            if b in ring:
                return steps
        return None

    def within(self, labels: Iterable[str], radius: int) -> set[str]:
        return set[str]().union(*self._list_rings(labels, radius))

    def _list_rings(self, labels: Iterable[str], radius: float) -> Iterator[set[str]]:
        """The spaces themselves, then those one step away, and so on up to `radius`."""
        ring = set(labels)
        reached = set(ring)
        while ring and radius >= 0:
            yield ring
            ring = {other for label in ring for other in self.neighbors[label]} - reached
            reached |= ring
            radius -= 1

    def in_order(self, labels: Iterable[str]) -> list[str]:
        return sorted(labels, key=self._row_numbers.__getitem__)

    def find(self, text: str) -> list[str]:
        """The space of this name in any letter case, or else those with this id or alias."""
        if text in self.spaces:
            return [text]
        return self._by_name.get(fold(text)) or self._by_alias.get(fold_value(text), [])

    def list_names(self) -> list[str]:
        names = list(self.spaces)
        for space in self.spaces.values():
            names += [alias for alias in space.aliases if not alias.isdigit()]
        return names

    @cached_property
    def _row_numbers(self) -> Mapping[str, int]:
        return {label: number for number, label in enumerate(self.spaces)}

    @cached_property
    def _by_name(self) -> Mapping[str, list[str]]:
        return {fold(label): [label] for label in self.spaces}

    @cached_property
    def _by_alias(self) -> Mapping[str, list[str]]:
        """The labels by what a spreadsheet leaves of an alias or a name: it turns 007 into 7."""
        index: dict[str, list[str]] = {}
        for label, space in self.spaces.items():
            for spelling in dict.fromkeys(map(fold_value, (label, *space.aliases))):
                index.setdefault(spelling, []).append(label)
        return index
