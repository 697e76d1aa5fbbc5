"""What an expression is evaluated against: a scenario's pieces, on one turn."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from hexwright.board.location import Location, Locations
from hexwright.board.queries import MapQueries
from hexwright.model.control import is_control_marker, is_holding_unit
from hexwright.model.game import Game
from hexwright.model.out_of_play import list_dead_boxes
from hexwright.model.scenarios import Scenario
from hexwright.rules.errors import Undecidable
from hexwright.rules.evaluation.battle import BattleSetting
from hexwright.rules.tables import TableUse
from hexwright.rules.values import ExactNumber, GamePiece, Selection

# How many items one scenario's expressions may look at, in all. That takes some tens of seconds.
MOST_WORK = 20_000_000
# Once that is used up, each further rule may still take this part of it, so that cheap ones are judged.
_SPARE_PART = 20

# Why a value may be undecidable.
LATER_TURN = "where units will stand after the first turn is not known"
HIDDEN_PIECE = "it depends on a hidden piece"
NOT_IN_SAVE = "it depends on something that is not read from a saved game"
UNPLACED_UNIT = "it depends on a unit whose hex the players choose"
# These lie in what a set-up or a save can tell. Any other reason is a fault that a maker can mend.
UNKNOWABLE = (LATER_TURN, HIDDEN_PIECE, NOT_IN_SAVE, UNPLACED_UNIT)


class HeldLevel(NamedTuple):
    """The level of a status that a nation has."""

    name: str
    since: int  # the turn on which it reached the level, or the scenario's first
    doubt: str | None = None  # why a trigger may have changed it


StatusAndNation = tuple[str, str]
HeldLevels = Mapping[StatusAndNation, HeldLevel]


@dataclass(eq=False)
class GamePosition:
    """A scenario's pieces and numbers, the same on every turn. With no scenario, it has no pieces."""

    game: Game
    map_queries: MapQueries
    scenario: Scenario | None
    given: Mapping[str, ExactNumber]  # the values of tracks and choices, by folded name
    is_in_progress: bool = False  # whether it was read from a saved game
    phase: str | None = None  # a set-up comes before the first
    table_uses: list[TableUse] | None = None  # if it is a list, each lookup is noted in it
    memo: dict[Hashable, Any] = field(default_factory=dict)  # see memo.py
    level_stamps: dict[Hashable, int] = field(default_factory=dict)  # see TurnState.level_stamp
    work: int = 0  # the steps spent so far, of MOST_WORK

    @property
    def first_turn(self) -> int:
        return self.scenario.start if self.scenario else 1

    @cached_property
    def pieces(self) -> Selection:
        return Selection(map(GamePiece, self.scenario.placements if self.scenario else ()))

    @cached_property
    def units(self) -> Selection:
        """The units that start on the map."""
        return Selection(piece for piece in self._starting_on_map if piece.is_unit)

    @cached_property
    def markers(self) -> Selection:
        return Selection(piece for piece in self._starting_on_map if not piece.is_unit)

    @cached_property
    def arrivals(self) -> Mapping[int, Selection]:
        """By turn, the pieces that come on to the map."""
        arriving = [piece for piece in self._outside_boxes if piece.placement.turn is not None]
        return _group(arriving, lambda piece: piece.placement.turn)

    @cached_property
    def stacks(self) -> Mapping[Location | None, Selection]:
        return _group(self.units, lambda piece: piece.hex)

    @cached_property
    def forces(self) -> Mapping[str | None, Selection]:
        """By nation, the units that are not hidden."""
        visible = [piece for piece in self.units if not piece.placement.state.is_secret]
        return _group(visible, lambda piece: piece.placement.unit.nation)

    @cached_property
    def hidden_units(self) -> Mapping[str | None, Selection]:
        """By side, since their nations are not known."""
        hidden = [piece for piece in self.units if piece.placement.state.is_secret]
        return _group(hidden, lambda piece: piece.placement.unit.side)

    @cached_property
    def eliminated(self) -> Selection:
        """The units in the Eliminated window, and in the boxes to which any are eliminated."""
        boxes = list_dead_boxes(self.game)
        pieces = [
            piece for piece in self.pieces if piece.placement.box in boxes and piece.placement.turn is None
        ]
        pieces += map(GamePiece, self.scenario.dead_pile if self.scenario else ())
        return Selection(piece for piece in pieces if piece.is_unit)

    @cached_property
    def pieces_by_id(self) -> Mapping[str, GamePiece]:
        """The pieces that are not hidden, and are not yet to arrive."""
        by_id = {}
        for piece in (*self.pieces, *self.eliminated):
            placed = piece.placement
            if placed.turn is None and not placed.state.is_secret:
                by_id[placed.unit.version_of or placed.unit.id] = piece
        return by_id

    @cached_property
    def sides_with_secrets(self) -> set[str | None]:
        placements = [piece.placement for piece in (*self.pieces, *self.eliminated)]
        return {placed.unit.side for placed in placements if placed.state.is_secret}

    @cached_property
    def claims(self) -> Mapping[Location | None, str | None]:
        """The side of each hex or box in which only one side has units, or else a control marker."""
        cups = {cup.name for cup in self.game.cups}
        present = [
            piece for piece in self.pieces if piece.placement.turn is None and piece.placement.box not in cups
        ]
        claims = {}
        for can_claim in (is_control_marker, is_holding_unit):
            claimants = [piece for piece in present if can_claim(piece.placement.unit)]
            for hex, stack in _group(claimants, lambda piece: piece.location).items():
                sides = {piece.placement.unit.side for piece in stack} - {None}
                if len(sides) == 1:
                    [claims[hex]] = sides
        return claims

    @cached_property
    def setup_areas(self) -> Mapping[str, Locations]:
        """By side, the hexes among which the players choose for any of its units that take control."""
        areas = defaultdict(set)
        for piece in self.units:
            placed = piece.placement
            if placed.area and placed.unit.side and is_holding_unit(placed.unit):
                areas[placed.unit.side].add(placed.area.locations)
        return {side: frozenset[Location]().union(*hexes) for side, hexes in areas.items()}

    def allow_more_work(self) -> None:
        """Give the next rule some steps, though others have used them all."""
        self.work = min(self.work, MOST_WORK - MOST_WORK // _SPARE_PART)

    def spend(self, work: int) -> None:
        """Count steps towards the limit. Raises Undecidable once that is passed."""
        self.work += work
        if self.work > MOST_WORK:
            raise Undecidable(f"the rules take more than {MOST_WORK:,} steps to try")

    @cached_property
    def _outside_boxes(self) -> list[GamePiece]:
        return [piece for piece in self.pieces if piece.placement.box is None]

    @cached_property
    def _starting_on_map(self) -> list[GamePiece]:
        return [piece for piece in self._outside_boxes if piece.placement.turn is None]


class TurnState:
    """A position on one turn. Unless `are_units_placed`, nobody knows where its units then stand."""

    def __init__(self, position: GamePosition, turn: int, levels: HeldLevels, are_units_placed: bool) -> None:
        self.position = position
        self.turn = turn
        self.levels = levels
        self.are_units_placed = are_units_placed
        self.territories = position.game.territories(turn)
        self.battle: BattleSetting | None = None

    def with_battle(self, battle: BattleSetting) -> "TurnState":
        state = copy(self)
        state.battle = battle
        return state

    @cached_property
    def level_stamp(self) -> int:
        """A number that is equal for turns with equal levels, and much quicker to compare than those."""
        stamps = self.position.level_stamps
        return stamps.setdefault(frozenset(self.levels.items()), len(stamps))

    def doubt_if_moved(self, starting: Selection | None) -> Selection:
        """The pieces that started somewhere, or a list wholly in doubt if they may have moved since."""
        if self.are_units_placed:
            return starting or Selection()
        return Selection.with_doubt((), LATER_TURN, maybe=None)


# An expression, ready to run. It takes the turn, `this` and `it`, and may raise Undecidable.
# A table's formula has no subject, so its `this` is the tuple of the table's inputs.
Runner = Callable[[TurnState, Any, Any], Any]


def _group(pieces: Iterable[GamePiece], find_key: Callable[[GamePiece], Any]) -> dict[Any, Selection]:
    groups = defaultdict(list)
    for piece in pieces:
        groups[find_key(piece)].append(piece)
    return {key: Selection(group) for key, group in groups.items()}
