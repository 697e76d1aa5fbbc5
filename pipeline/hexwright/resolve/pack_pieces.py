"""A unit's type, and a piece's state, read back from a pack."""

from dataclasses import replace

from hexwright.model.base import Origin
from hexwright.model.pack import PackPlacement, PackUnit
from hexwright.model.piece_types import BUILT_IN_TYPES, Condition, PieceNumber, PieceType
from hexwright.model.pieces import PieceState, Unit


def unpack_type(unit: PackUnit, origin: Origin) -> PieceType:
    """The type as far as the pack tells it, which is what its pieces can be, and not their menus."""
    built_in = BUILT_IN_TYPES[unit.kind]
    name = unit.piece_type or unit.kind
    return replace(
        built_in,
        name=name,
        ancestors=() if name == unit.kind else (unit.kind,),
        is_concealed=built_in.is_concealed if unit.hidden is None else unit.hidden,
        back=unit.back,
        is_back_a_step=unit.back is not None and unit.back_is_step,
        conditions=tuple(Condition(name, origin) for name in unit.conditions),
        numbers=tuple(PieceNumber(one.name, origin, one.start, one.min, one.max) for one in unit.numbers),
        facings=len(unit.facings),
        is_on_pointy_hexes=bool(unit.facings) and min(unit.facings) > 0,
    )


def unpack_state(packed: PackPlacement, unit: Unit) -> PieceState:
    state = PieceState(packed.step, packed.revealed, conditions=packed.conditions, facing=packed.facing or 0)
    return state.with_numbers(unit.piece_type, packed.numbers)
