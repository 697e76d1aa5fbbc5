"""What a piece can tell of itself: which unit it is, where it stands, and what state it is in.

It needs no trait for that, so the pieces of older saved games can too. A hidden piece tells only its side and
its place, even to its owner, since what the aids say is said to all.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from hexwright.board.location import Location
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.translation.choices import Choice, choose, combine, find_by_name, fix
from hexwright.export.module.translation.code import Untranslatable, add_up, pick, quote, read_text
from hexwright.export.module.translation.engine_names import EngineNames
from hexwright.model.in_play import BLOCK_EDGES, FACING_NUMBER, STEP, name_state_property
from hexwright.model.piece_types import HEXSIDES, PieceType
from hexwright.model.pieces import PieceState, Unit
from hexwright.model.scenarios import Placement
from hexwright.modules.piece_states import count_notches
from hexwright.resolve.saved_game import make_anonymous
from hexwright.rules.fields import AnyField, StateField
from hexwright.rules.value_types import TRUTH
from hexwright.rules.values import GamePiece

IS_HIDDEN = f'{read_text("ObscuredToOthers")}.equals("true")'
_IS_INVISIBLE = f'{read_text("InvisibleToOthers")}.equals("true")'

# Puts a piece that is otherwise fresh in the state that one of its properties tells.
_StateSetter = Callable[[PieceState, Unit, Any], PieceState]


class PieceReader:
    """Each value is code that runs on a piece, in a filter or in a trait."""

    def __init__(self, builder: ModuleBuilder, names: EngineNames) -> None:
        self._game = builder.game
        self._names = names
        self._types = list(dict.fromkeys(unit.piece_type for unit in self._game.units.values()))
        # A base, or a trait of the maker's own, may hide any piece in any way.
        self.has_own_traits = bool(self._game.base) or any(type.traits for type in self._types)
        self.can_be_hidden = self.has_own_traits or any(type.is_concealed for type in self._types)
        self._fields: dict[AnyField, Choice] = {}

    @cached_property
    def location(self) -> Choice:
        """The Location of its hex, space or box. None anywhere else, as on a private board."""
        key, values = "0", [None]
        # The last is tested first, and most pieces are in the largest.
        for window, locations in sorted(self._names.locations.items(), key=lambda item: len(item[1])):
            here = find_by_name(read_text("LocationName"), locations.items())
            is_here = f"{read_text('CurrentMap')}.equals({quote(window)})"
            key = pick(is_here, add_up([here.key, str(len(values))]), key)
            values += here.values
        return choose(pick(_IS_INVISIBLE, "0", key) if self.has_own_traits else key, values)

    @cached_property
    def hex(self) -> Choice:
        """The Location of its hex or space, or None."""
        return self.location.map(lambda location: location if location and location.is_on_map else None)

    @cached_property
    def is_in_hex(self) -> Choice:
        return self.hex.map(bool)

    @cached_property
    def is_in_sight(self) -> Choice:
        """Whether it is in a hex, a space or a box, but not in a cup."""
        cups = {Location.off_map(cup.name) for cup in self._game.cups}
        return self.location.map(lambda location: location is not None and location not in cups)

    @cached_property
    def unit(self) -> Choice:
        """The GamePiece of a fresh piece of its unit, or of a nameless one while it is hidden.

        None for what is no unit of the game's, such as a card.
        """
        shown = {unit: _make_piece(unit, PieceState(is_revealed=True)) for unit in self._game.units.values()}
        named = [(name, shown[unit]) for name, unit in self._names.units.items()]
        real = find_by_name(self._names.unit_name, named)
        if not self.can_be_hidden:
            return real
        nameless: dict[tuple[str | None, bool], GamePiece] = {}
        values = []
        for piece in real.values:
            if piece and (kind := (piece.placement.unit.side, piece.is_unit)) not in nameless:
                nameless[kind] = _make_piece(make_anonymous(piece.placement.unit), PieceState(is_secret=True))
            values += [piece, piece and nameless[kind]]
        return choose(f"({real.key} * 2 + {pick(IS_HIDDEN, '1', '0')})", values)

    def read_field(self, field: AnyField, read: Callable[[GamePiece], Any]) -> Choice:
        """One of its fields, as `read` gives that for a piece in each state."""
        if field not in self._fields:
            self._fields[field] = self._tabulate(field, read)
        return self._fields[field]

    def _tabulate(self, field: AnyField, read: Callable[[GamePiece], Any]) -> Choice:
        shown, set_state = self._find_state(field)

        def list_values(piece: GamePiece | None) -> tuple[Any, ...]:
            """The field's value for each thing that the property may show."""
            if piece is None:
                return (None,) * len(shown.values)
            unit, state = piece.placement.unit, piece.placement.state
            states = [state if state.is_secret else set_state(state, unit, value) for value in shown.values]
            by_state = {state: read(_make_piece(unit, state)) for state in dict.fromkeys(states)}
            return tuple(by_state[state] for state in states)

        by_unit = self.unit.map(list_values)
        value = combine(tuple.__getitem__, by_unit, choose(shown.key, range(len(shown.values))))
        if self._game.base and value.key not in ("0", self.unit.key):
            raise Untranslatable(
                f"it needs a unit's {field.name}, which the base module keeps in its own way"
            )
        return value

    def _find_state(self, field: AnyField) -> tuple[Choice, _StateSetter]:
        """The part of a piece's state on which a field may depend, and how to put a piece in that state."""
        if isinstance(field, StateField) and field.type != TRUTH:
            return self._find_number(field)
        if field.name in ("facing", "facing direction"):
            return _read_range(FACING_NUMBER, 1, 2 * HEXSIDES), _set_facing
        if not isinstance(field, StateField):
            return self._steps, _set_steps
        # It is a condition, or the name of a back.
        is_condition = any(one.name in field.spellings for type in self._types for one in type.conditions)
        is_marked = _read_range(name_state_property(field.name), 0, 1) if is_condition else fix(0)

        def set_condition(state: PieceState, unit: Unit, shown: tuple[Any, int]) -> PieceState:
            steps, mark = shown
            names = [one.name for one in unit.piece_type.conditions if one.name in field.spellings]
            return _set_steps(state, unit, steps)._replace(conditions=tuple(names) if mark else ())

        has_back = any(type.back in field.spellings for type in self._types)
        return combine(
            lambda *shown: shown, self._steps if has_back else fix((1, 1)), is_marked
        ), set_condition

    def _find_number(self, field: StateField) -> tuple[Choice, _StateSetter]:
        numbers = [one for type in self._types for one in type.numbers if one.name in field.spellings]
        # One less stands for a piece that lacks the property, and so has the number that it starts with.
        lacking = min((one.least for one in numbers), default=0) - 1
        most = max((one.most for one in numbers), default=0)

        def set_number(state: PieceState, unit: Unit, shown: int) -> PieceState:
            values = {} if shown == lacking else dict.fromkeys(field.spellings, shown)
            return state.with_numbers(unit.piece_type, values)

        return _read_range(name_state_property(field.name), lacking, most), set_number

    @cached_property
    def _steps(self) -> Choice:
        """A counter's step and a block's facing, each from 1."""
        most = max((len(unit.faces) for unit in self._game.units.values()), default=1)
        has_blocks = any(type.turns_for_steps for type in self._types)
        facing = _read_range(f"{STEP}_Facing", 1, BLOCK_EDGES) if has_blocks else fix(1)
        return combine(lambda *shown: shown, _read_range(STEP, 1, most), facing)


def _read_range(property: str, least: int, most: int) -> Choice:
    """A property that is a whole number within limits. It is the least on a piece that lacks it."""
    text = read_text(property)
    number = f"Math.min({most}, Math.max({least}, Integer.parseInt({text}))) - ({least})"
    return choose(pick(f"{text}.isEmpty()", "0", number), range(least, most + 1))


def _set_steps(state: PieceState, unit: Unit, shown: tuple[int, int]) -> PieceState:
    step, facing = shown
    lost = (1 - facing) % BLOCK_EDGES if unit.piece_type.turns_for_steps else step - 1
    return state._replace(steps_lost=min(lost, len(unit.faces) - 1))


def _set_facing(state: PieceState, unit: Unit, shown: int) -> PieceState:
    type: PieceType = unit.piece_type
    if not type.can_turn:
        return state
    facing = shown - 1 if type.turns_for_steps else (shown - 1) * type.facings // count_notches(type)
    return state._replace(facing=facing % type.facings)


def _make_piece(unit: Unit, state: PieceState) -> GamePiece:
    return GamePiece(Placement(unit, unit.origin, Location.off_map(""), state=state))
