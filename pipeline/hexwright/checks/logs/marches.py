"""A phase's drags, joined into one march for each unit."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from hexwright.board.location import Location
from hexwright.board.queries import MapQueries
from hexwright.checks.logs.movers import Movers
from hexwright.model.scenarios import Placement
from hexwright.resolve.logged_phases import LoggedPhase
from hexwright.resolve.saved_game import PositionReader
from hexwright.vassal.behaviours import is_marked_moved, list_ways_back
from hexwright.vassal.logs import ROLL_ENDING, LogStep, PieceChange
from hexwright.vassal.saves import SavedPiece

_TELLS_OF_ROLL = re.compile(r"^\*\* |\broll(?:s|ed)?\b", re.IGNORECASE)


class Presence(NamedTuple):
    """A unit on the map, as far as it is in others' way."""

    hex: Location
    side: str | None
    has_zone: bool


class Drag(NamedTuple):
    """One piece's change of hex in one step."""

    step: LogStep
    piece: Placement  # as it was when it was picked up
    start: Location
    end: Location
    enemies: frozenset[Presence]
    may_follow_combat: bool  # it may be the first hex of a retreat or an advance


@dataclass
class March:
    """A unit's drags in one phase."""

    has_entered: bool  # it came on to the map in this phase
    drags: list[Drag] = field(default_factory=list)
    states: list[Placement] = field(default_factory=list)  # the piece before each drag, and after the last


class MarchReader:
    """Follows one phase, and gives its marches."""

    def __init__(
        self, positions: PositionReader, queries: MapQueries, movers: Movers, phase: LoggedPhase
    ) -> None:
        self._positions = positions
        self._queries = queries
        self._movers = movers
        self._phase = phase
        self._movement = positions.game.movement
        self._phasing_side = movers.find_phasing_side(phase.name)
        self._present: dict[str, Presence] = {}  # by the piece's id
        self._enemies: dict[str | None, frozenset[Presence]] = {}  # of each side, until one of them moves
        self._vacated: set[Presence] = set()  # where units stood that have since left the map, or fallen back
        self._at_last_roll: frozenset[Presence] = frozenset()
        self._open: dict[str, March] = {}
        self._closed: list[March] = []

    def read(self) -> list[March]:
        if not any(step.pieces for step in self._phase.steps):
            return []
        for id, saved in self._phase.start.pieces.items():
            self._note_presence(id, saved)
        for step in self._phase.steps:
            for id, change in step.pieces.items():
                self._follow(step, id, change)
            for id, change in step.pieces.items():
                self._note_presence(id, change.after)
            if _is_roll(step):
                self._at_last_roll = frozenset(self._present.values())
        return [march for march in (*self._closed, *self._open.values()) if march.drags]

    def _see_on_map(self, saved: SavedPiece | None) -> Placement | None:
        piece = self._positions.see(saved) if saved else None
        return piece if piece and piece.hex and piece.unit.piece_type.is_unit else None

    def _note_presence(self, id: str, saved: SavedPiece | None) -> None:
        piece, presence = self._see_on_map(saved), None
        if piece and piece.hex and not self._movers.may_be_ignored(piece):
            presence = Presence(piece.hex, piece.unit.side, self._movers.surely_has_zone(piece))
        before = self._present.pop(id, None)
        if presence:
            self._present[id] = presence
        if before == presence:
            return
        if before and (presence is None or self._movement.are_enemies(before.side, self._phasing_side)):
            self._vacated.add(before)
        for changed in filter(None, (before, presence)):
            self._enemies = {side: held for side, held in self._enemies.items() if side == changed.side}

    def _follow(self, step: LogStep, id: str, change: PieceChange) -> None:
        before, after = map(self._see_on_map, change)
        if after is None or after.hex is None or change.after is None:
            return
        march = self._open.get(id)
        if before is None or before.hex is None or change.before is None:
            # A unit that is taken off and put back where it was goes on with its march.
            if march is None or not march.drags or march.drags[-1].end != after.hex:
                self._begin(id, March(has_entered=True))
        elif before.hex == after.hex:
            if march and march.drags and self._ends_march(change.before, change.after):
                self._begin(id, March(has_entered=False))
            elif march:
                march.states.append(after)
        elif list_ways_back(change.before.piece) != list_ways_back(change.after.piece):
            # A menu has sent it.
            self._begin(id, March(has_entered=False))
        else:
            march = self._open.setdefault(id, March(has_entered=False))
            enemies = self._find_enemies(before.unit.side)
            may_follow_combat = self._may_follow_combat(before.unit.side, before.hex, enemies)
            march.drags.append(Drag(step, before, before.hex, after.hex, enemies, may_follow_combat))
            march.states += [before, after]

    def _ends_march(self, before: SavedPiece, after: SavedPiece) -> bool:
        """Whether its moved mark is cleared in a log that shows no phases. Nothing else parts its moves."""
        is_cleared = is_marked_moved(before.piece) and not is_marked_moved(after.piece)
        return is_cleared and self._phase.name is None

    def _begin(self, id: str, march: March) -> None:
        if id in self._open:
            self._closed.append(self._open[id])
        self._open[id] = march

    def _find_enemies(self, side: str | None) -> frozenset[Presence]:
        if side not in self._enemies:
            self._enemies[side] = frozenset(self._keep_enemies(side, self._present.values()))
        return self._enemies[side]

    def _keep_enemies(self, side: str | None, units: Iterable[Presence]) -> Iterator[Presence]:
        return (unit for unit in units if self._movement.are_enemies(side, unit.side))

    def _may_follow_combat(self, side: str | None, start: Location, enemies: frozenset[Presence]) -> bool:
        """Whether a unit was next to an enemy at a roll, or next to one that has gone, or is under attack."""
        opponents = list(self._keep_enemies(side, self._vacated))
        if any(own.hex == start and own.side == side for own in self._at_last_roll):
            opponents += self._keep_enemies(side, self._at_last_roll)
        if self._movement.are_enemies(side, self._phasing_side):
            opponents += enemies
        near = self._queries.within(frozenset([start]), 1)
        return any(opponent.hex in near for opponent in opponents)


def _is_roll(step: LogStep) -> bool:
    if any(name.endswith(ROLL_ENDING) for name in step.properties):
        return True
    return any(_TELLS_OF_ROLL.search(line) for line in step.chat)
