"""What the pack says of a unit's type, and of a piece's state."""

from typing import Any

from hexwright.model.piece_types import PieceType
from hexwright.model.pieces import PieceState, Unit


def make_type_record(unit: Unit) -> dict[str, Any]:
    piece_type = unit.piece_type
    return {
        "piece_type": piece_type.name,
        "hidden": piece_type.is_concealed,
        "back": piece_type.back,
        "back_is_step": not unit.has_named_back,
        "conditions": [condition.name for condition in piece_type.conditions],
        "numbers": [
            {"name": number.name, "start": number.start, "min": number.least, "max": number.most}
            for number in piece_type.numbers
        ],
        "facings": piece_type.bearings,
    }


def make_state_record(piece_type: PieceType, state: PieceState) -> dict[str, Any]:
    return {
        "conditions": state.conditions,
        "numbers": state.list_numbers(piece_type),
        "facing": state.facing if piece_type.can_turn else None,
    }
