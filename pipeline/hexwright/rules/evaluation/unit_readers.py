"""How the fields of a unit are read, without giving away what a hidden piece is."""

import functools
from collections.abc import Callable, Mapping
from typing import Any

from hexwright.model.piece_types import PieceType
from hexwright.model.scenarios import Placement
from hexwright.rules.errors import Undecidable
from hexwright.rules.evaluation.state import HIDDEN_PIECE, NOT_IN_SAVE, TurnState
from hexwright.rules.fields import (
    BuiltInField,
    FactorField,
    StateField,
)
from hexwright.rules.value_types import TRUTH
from hexwright.rules.values import GamePiece, simplify

# Gives a field's value for its owner, which is never none. The game's own fields are given None.
FieldReader = Callable[[TurnState, Any], Any]

# What a hidden piece does not give away.
SECRET_UNIT_FIELDS: Mapping[str, Callable[[Placement], Any]] = {
    "id": lambda placed: placed.unit.version_of or placed.unit.id,
    "name": lambda placed: placed.unit.name,
    "type": lambda placed: placed.unit.type,
    "size": lambda placed: placed.unit.size,
    "class": lambda placed: placed.unit.move_class,
    "piece type": lambda placed: placed.unit.piece_type.name,
    "facing": lambda placed: placed.state.facing + 1 if placed.unit.piece_type.can_turn else None,
    "facing direction": lambda placed: placed.unit.piece_type.name_facing(placed.state.facing),
    "nation": lambda placed: placed.unit.nation,
    "steps": lambda placed: placed.unit.count_steps(placed.state),
    "reduced": lambda placed: placed.unit.count_steps(placed.state) < placed.unit.full_steps,
    "full steps": lambda placed: placed.unit.full_steps,
    "factors": lambda placed: placed.unit.faces[placed.state.steps_lost].factors,
}


def make_secret_unit_reader(field: BuiltInField) -> FieldReader:
    read = SECRET_UNIT_FIELDS[field.name]
    if field.type.kind != "word":
        return guard_secret(read)
    # With one spelling for each word, equal words are equal in Python too.
    respell = functools.cache(field.type.find_word)
    return guard_secret(lambda placed: respell(read(placed)))


def name_kinds(piece_type: PieceType) -> str:
    """The type and all that it is like, as a mix that equals each of them."""
    return "|".join((piece_type.name, *piece_type.ancestors))


def make_state_reader(field: StateField) -> FieldReader:
    """A reader of a condition, a back or a number. A unit whose type lacks it gives no, or none."""

    def read_truth(placed: Placement) -> bool:
        return not field.spellings.isdisjoint(placed.unit.list_conditions(placed.state))

    def read_number(placed: Placement) -> int | None:
        for name, value in placed.state.list_numbers(placed.unit.piece_type).items():
            if name in field.spellings:
                return value
        return None

    return guard_secret(read_truth if field.type == TRUTH else read_number)


def make_factor_reader(field: FactorField) -> FieldReader:
    def read(placed: Placement) -> Any:
        figure = placed.unit.faces[placed.state.steps_lost].find_factor(field.factor)
        if figure is None:
            return None
        if field.part == "mark":
            return field.type.find_word(figure.mark)
        return None if figure.value is None else simplify(figure.value)

    return guard_secret(read)


def guard_secret(read: Callable[[Placement], Any]) -> FieldReader:
    """A reader of something that a hidden piece does not show."""

    def read_unless_hidden(state: TurnState, piece: GamePiece) -> Any:
        if piece.placement.state.is_secret:
            raise Undecidable(HIDDEN_PIECE)
        return read(piece.placement)

    return read_unless_hidden


def guard_setup_value(read: Callable[[Placement], Any]) -> FieldReader:
    """A reader of something that a set-up table has, and a saved game lacks."""

    def read_unless_saved(state: TurnState, piece: GamePiece) -> Any:
        if state.position.is_in_progress:
            raise Undecidable(NOT_IN_SAVE)
        return read(piece.placement)

    return read_unless_saved


def is_hidden(placed: Placement) -> bool:
    return placed.state.is_secret or (placed.unit.piece_type.is_concealed and not placed.state.is_revealed)
