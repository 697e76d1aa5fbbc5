"""Between a PieceState and the traits that hold it, for new modules and those on a base alike.

A base is an existing module that a game builds on. A step is one level of a unit's strength.
"""

from hexwright.model.base_module import BaseModule
from hexwright.model.in_play import BLOCK_EDGES, FACING, FACING_NUMBER, STEP, UNIT_ID, name_state_property
from hexwright.model.piece_types import HEXSIDES, PieceType
from hexwright.model.pieces import PieceState, Unit
from hexwright.vassal import behaviours
from hexwright.vassal.pieces import Piece, PieceError
from hexwright.vassal.sequence import parse_integer
from hexwright.vassal.states import with_named_state
from hexwright.vassal.traits import make_trait


def put_in_state(piece: Piece, unit: Unit, state: PieceState, hidden_for: str | None = None) -> Piece:
    """The piece in this state. Its prototypes must be expanded, since they hold most of it.

    `hidden_for` is the side that owns its mask, for one that is not defined as hidden.
    """
    if state.in_base is not None:
        return with_named_state(piece, state.in_base)
    if state.steps_lost:
        piece = _with_steps_lost(piece, unit, state.steps_lost)
    if state.conditions or state.numbers or state.facing:
        piece = _with_settings(piece, unit.piece_type, state)
    if state.is_revealed:
        return behaviours.with_mask_owner(piece, None)
    if unit.piece_type.is_made_face_up:
        hidden_for = hidden_for or behaviours.find_masking_side(piece)
    if hidden_for:
        return behaviours.with_mask_owner(piece, hidden_for)
    return piece


def read_state(piece: Piece, unit: Unit) -> PieceState:
    """The state of a piece in play, as far as its unit can be in it."""
    steps_lost = min(count_steps_lost(piece, unit), len(unit.faces) - 1)
    is_revealed = unit.piece_type.is_concealed and not behaviours.is_masked(piece)
    return _read_settings(piece, unit.piece_type, PieceState(steps_lost, is_revealed))


def count_steps_lost(piece: Piece, unit: Unit) -> int:
    """The number of steps that a piece has lost.

    A piece of a base may have more steps than the table of units gives it, so this can exceed the unit's own.
    """
    step_trait = _find_step_trait(piece, unit)
    # A piece with a unit id was built by Hexwright, so its trait can be taken at its word.
    if step_trait is not None and UNIT_ID in behaviours.read_fixed_properties(piece):
        return _read_steps_lost(piece, step_trait)
    # In a piece that was made by hand, a trait called Step may count up or down. How often the piece has
    # been flipped is surer, unless it is a block, which is rotated to lose a step.
    if not unit.piece_type.turns_for_steps and (flips := behaviours.count_flips(piece)) is not None:
        return min(flips, unit.piece_type.most_steps - 1)
    if step_trait is None:
        return 0
    # Only the doubtful trait is left, so it is believed no further than the unit's last step.
    return min(_read_steps_lost(piece, step_trait), len(unit.faces) - 1)


def to_facing(steps_lost: int) -> int:
    """The facing of a block. Steps are printed clockwise, and lost by turning the other way."""
    return -steps_lost % BLOCK_EDGES


def count_notches(piece_type: PieceType) -> int:
    """The positions of a counter's rotation. The first is upright, so one that is askew needs more."""
    return 2 * HEXSIDES if piece_type.is_askew else piece_type.facings


def to_notch(piece_type: PieceType, facing: int) -> int:
    """The position of a counter's rotation, from 0, at one of its facings."""
    return facing * count_notches(piece_type) // piece_type.facings + piece_type.is_askew


def expand_base_prototypes(unit: Unit, base: BaseModule) -> Piece:
    """A bare piece with all that a new unit gets from the base's prototypes that it names."""
    uses = [make_trait("prototype", name=name) for name in reversed(unit.prototypes)]
    try:
        return Piece((*uses, make_trait("piece"))).expanded(base.prototypes)
    except PieceError:
        # The check of the base reports prototypes that nest without end.
        return Piece((make_trait("piece"),))


def find_hiding_side(unit: Unit, base: BaseModule) -> str | None:
    """The base's side for which a new unit starts hidden, if it is to be and can be."""
    side = base.find_side(unit.side)
    if side is None or not unit.piece_type.is_concealed:
        return None
    if not behaviours.can_be_masked_for(expand_base_prototypes(unit, base), side):
        return None
    return side


def _find_step_trait(piece: Piece, unit: Unit) -> int | None:
    """The index of the trait whose state is the piece's step; None if it has none."""
    if unit.piece_type.turns_for_steps:
        rotation = behaviours.find_rotation(piece, BLOCK_EDGES)
        if rotation is not None:
            return rotation
    return behaviours.find_setting(piece, STEP)


def _read_steps_lost(piece: Piece, step_trait: int) -> int:
    """The steps lost, by the trait at this index: a block's facing, or a level that counts from 1."""
    trait = piece.traits[step_trait]
    if behaviours.is_rotation(trait):
        return -parse_integer(trait.state) % BLOCK_EDGES
    return max(0, parse_integer(trait.state) - 1)


def _with_steps_lost(piece: Piece, unit: Unit, steps_lost: int) -> Piece:
    """The piece turned or set to show these losses; unchanged if no trait holds its step."""
    step_trait = _find_step_trait(piece, unit)
    if step_trait is None:
        return piece
    if behaviours.is_rotation(piece.traits[step_trait]):
        return piece.with_states({step_trait: str(to_facing(steps_lost))})
    showing_step = [step_trait, *behaviours.find_followers(piece, STEP)]
    return piece.with_states(dict.fromkeys(showing_step, str(steps_lost + 1)))


def _with_settings(piece: Piece, piece_type: PieceType, state: PieceState) -> Piece:
    """The piece with the state's conditions, numbers and facing."""
    values = dict.fromkeys(map(name_state_property, state.conditions), 1)
    values |= {name_state_property(name): value for name, value in state.numbers}
    if state.facing and piece_type.turns_for_steps:
        values[FACING_NUMBER] = state.facing + 1
    elif state.facing:
        values[FACING] = to_notch(piece_type, state.facing)
    states = {}
    for name, value in values.items():
        if (index := behaviours.find_setting(piece, name)) is not None:
            states[index] = str(value)
    return piece.with_states(states)


def _read_settings(piece: Piece, piece_type: PieceType, state: PieceState) -> PieceState:
    """The state with the piece's conditions, numbers and facing. One that it lacks is as at the start."""

    def read(name: str, default: int) -> int:
        index = behaviours.find_setting(piece, name)
        return default if index is None else parse_integer(piece.traits[index].state, default)

    conditions = [one.name for one in piece_type.conditions if read(name_state_property(one.name), 0)]
    numbers = {one.name: read(name_state_property(one.name), one.start) for one in piece_type.numbers}
    facing = 0
    if piece_type.can_turn and piece_type.turns_for_steps:
        facing = (read(FACING_NUMBER, 1) - 1) % piece_type.facings
    elif piece_type.can_turn:
        facing = read(FACING, 0) * piece_type.facings // count_notches(piece_type) % piece_type.facings
    return state._replace(conditions=tuple(conditions), facing=facing).with_numbers(piece_type, numbers)
