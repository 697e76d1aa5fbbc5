"""Bringing a save's pieces up to date, for a build on a base and for `fix` alike."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from hexwright.modules.diff.descriptions import describe_trait
from hexwright.modules.diff.pieces import have_same_traits, strip_play_state
from hexwright.vassal.pieces import Piece
from hexwright.vassal.refresh import refresh_piece
from hexwright.vassal.trait_text import MARKERS


class LostState(NamedTuple):
    """The pieces that have lost the state of one trait. The state is not told, as it may be a password."""

    trait: str
    pieces: list[str]
    saves: list[str]


@dataclass
class RefreshLog:
    """Refreshes saved pieces, and keeps count of what that did."""

    refreshed: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # names, by save
    _lost: dict[str, LostState] = field(default_factory=dict)

    def refresh(self, saved: Piece, fresh: Piece, save: str) -> Piece:
        """The saved piece with the fresh one's definition and gpid; the very same piece if it has both."""
        if fresh.gpid in ("", saved.gpid) and has_same_definition(saved, fresh):
            return saved
        piece, lost_traits = refresh_piece(saved, fresh)
        self.refreshed[save].append(saved.name)
        for trait in dict.fromkeys(map(describe_trait, lost_traits)):
            lost = self._lost.setdefault(trait, LostState(trait, [], []))
            lost.pieces.append(saved.name)
            if save not in lost.saves:
                lost.saves.append(save)
        return piece

    def list_lost(self) -> Iterator[LostState]:
        return iter(self._lost.values())


def has_same_definition(first: Piece, second: Piece) -> bool:
    """Whether two pieces differ in nothing but their state of play."""
    if have_same_traits(first, second):
        return True
    is_alike = strip_play_state(first) == strip_play_state(second)
    return is_alike and _list_marker_gpids(first) == _list_marker_gpids(second)


def _list_marker_gpids(piece: Piece) -> list[str]:
    """The gpids that it gives to the markers that it places."""
    return [trait.get("gpid") for trait in piece.traits if trait.id in MARKERS and trait.kind]
