"""Who may move when, and how far. A hidden piece is given the benefit of all that it could be."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hexwright.formats.words import fold
from hexwright.model.game import Game
from hexwright.model.movement import MoveKind, Points, list_group_names
from hexwright.model.pieces import PieceState, Unit
from hexwright.model.scenarios import Placement

_OF_MOVEMENT = re.compile(r"\b(?:mov(?:e|es|ing|ement)|march(?:es)?|maneuvers?|manoeuvres?)\b")
_OF_COMBAT = re.compile(r"\b(?:combat|battle|attack|fight|assault|melee|fire|retreat|advance)(?:s|ing)?\b")
# In these, the printed allowance says nothing of how far a unit goes.
_OF_OTHER_MOVES = re.compile(
    r"\b(?:rail\w*|strategic|sea|naval|air|transport|(?:re)?deploy\w*|set-? ?up|reinforce\w*|replace\w*)\b"
)


class Gait(NamedTuple):
    """One way in which a piece may move."""

    kind: MoveKind
    move_class: str | None
    points: Points | None  # None if the game does not give them


class Movers:
    """Puts questions about pieces and phases to a game's `movement`."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._movement = game.movement
        self._has_movement_phase = any(_OF_MOVEMENT.search(fold(phase)) for phase in game.calendar.phases)
        self._candidates: dict[str | None, list[Unit]] = {}
        self._answers: dict[tuple[object, frozenset[str]], bool] = {}

    def list_kinds(self, phase: str | None) -> list[MoveKind]:
        """The ways to move that a phase allows, with the usual one first. An unknown phase allows all."""
        special = self._movement.special
        if phase is None:
            return [MoveKind(), *special]
        named = [kind for kind in special if fold(phase) in kind.phases]
        if not self._is_for_movement(fold(phase)):
            return named
        return [MoveKind(), *named, *(kind for kind in special if not kind.phases)]

    def _is_for_movement(self, phase: str) -> bool:
        if self._movement.phases:
            return phase in self._movement.phases
        if _OF_OTHER_MOVES.search(phase):
            return False
        if _OF_MOVEMENT.search(phase):
            return True
        return not self._has_movement_phase and not is_for_combat(phase)

    def find_phasing_side(self, phase: str | None) -> str | None:
        """The one side that a phase is named for, by itself or by one of its nations."""
        owners = {side: side for side in self._game.sides}
        owners |= {name: nation.side for name, nation in self._game.nations.items() if nation.side}
        words = f" {fold(phase or '')} "
        sides = {side for name, side in owners.items() if f" {fold(name)} " in words}
        return sides.pop() if len(sides) == 1 else None

    def list_gaits(self, piece: Placement, kinds: list[MoveKind]) -> Iterator[Gait]:
        """The ways that are open to a piece. For a hidden one, those open to any unit that it could be."""
        for unit in self._list_candidates(piece):
            states = [piece.state]
            if piece.state.is_secret:
                states = [PieceState(steps_lost) for steps_lost in range(len(unit.faces))]
            for kind in kinds:
                if kind.units and kind.units.isdisjoint(list_group_names(unit)):
                    continue
                conditions = map(fold, unit.list_conditions(piece.state))
                if kind.condition and not piece.state.is_secret and kind.condition not in conditions:
                    continue
                for state in states:
                    usual = self._movement.find_allowance(unit, state)
                    yield Gait(kind, unit.move_class, kind.allowance.work_out(unit, state, usual))

    def may_be_ignored(self, piece: Placement) -> bool:
        return self._may_be_among(piece, self._movement.ignored)

    def surely_has_zone(self, piece: Placement) -> bool:
        return not self._may_be_among(piece, self._movement.no_zoc)

    def _may_be_among(self, piece: Placement, groups: frozenset[str]) -> bool:
        if not groups:
            return False
        key = (piece.unit.side if piece.state.is_secret else piece.unit, groups)
        if key not in self._answers:
            candidates = self._list_candidates(piece)
            self._answers[key] = any(groups.intersection(list_group_names(unit)) for unit in candidates)
        return self._answers[key]

    def _list_candidates(self, piece: Placement) -> list[Unit]:
        if not piece.state.is_secret:
            return [piece.unit]
        side = piece.unit.side
        if side not in self._candidates:
            units = [unit for unit in self._game.units.values() if unit.side == side]
            # On a base, the module's own traits may hide any piece.
            self._candidates[side] = [
                unit
                for unit in units
                if unit.piece_type.is_unit and (unit.piece_type.is_concealed or self._game.base)
            ] or units
        return self._candidates[side]


def is_for_combat(phase: str | None) -> bool:
    return bool(_OF_COMBAT.search(fold(phase or "")))
