"""What the pack says of a unit's type, and of a piece's state."""

from typing import Any

from hexwright.export.pack.play import make_factors_record
from hexwright.model.piece_types import PieceType
from hexwright.model.pieces import PieceState, Unit


def make_type_record(unit: Unit) -> dict[str, Any]:
    record = {"piece_type": unit.piece_type.name, **_describe_behaviour(unit.piece_type)}
    if any(face.figures for face in unit.faces):
        record["factors"] = list(map(make_factors_record, unit.faces))
    return record


def make_piece_type_record(piece_type: PieceType) -> dict[str, Any]:
    return {
        "name": piece_type.name,
        "kind": piece_type.kind,
        "like": piece_type.ancestors,
        "eliminated_to": piece_type.eliminated_to,
        **({} if piece_type.takes_control else {"takes_control": False}),
        **_describe_behaviour(piece_type),
    }


def _describe_behaviour(piece_type: PieceType) -> dict[str, Any]:
    return {
        "hidden": piece_type.is_concealed,
        "back": piece_type.back,
        "back_is_step": piece_type.back is None or piece_type.is_back_a_step,
        "conditions": [condition.name for condition in piece_type.conditions],
        "numbers": [
            {"name": number.name, "start": number.start, "min": number.least, "max": number.most}
            for number in piece_type.numbers
        ],
        "facings": piece_type.bearings,
        **({"range": piece_type.range} if piece_type.range else {}),
    }


def make_state_record(piece_type: PieceType, state: PieceState) -> dict[str, Any]:
    return {
        "conditions": state.conditions,
        "numbers": state.list_numbers(piece_type),
        "facing": state.facing if piece_type.can_turn else None,
    }
