"""A unit's type, and a piece's state, read back from a pack."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import zip_longest

from hexwright.model.base import Origin
from hexwright.model.factors import Factor
from hexwright.model.pack import PackPlacement, PackUnit
from hexwright.model.pack.expressions import PackExact
from hexwright.model.pack.play import PackPieceType
from hexwright.model.piece_types import BUILT_IN_TYPES, Condition, PieceNumber, PieceType
from hexwright.model.pieces import Face, PieceState, Unit


def unpack_type(packed: PackPieceType, origin: Origin) -> PieceType:
    """The type as far as the pack tells it, which is what its pieces can be, and not their menus."""
    named = replace(
        BUILT_IN_TYPES[packed.kind],
        name=packed.name,
        ancestors=packed.like,
        eliminated_to=packed.eliminated_to,
        takes_control=packed.takes_control,
    )
    return _add_behaviour(named, packed, origin)


def unpack_unit(unit: PackUnit, types: Mapping[str, PieceType], origin: Origin) -> Unit:
    name = unit.piece_type or unit.kind
    # A pack may not list its types.
    piece_type = types.get(name) or replace(BUILT_IN_TYPES[unit.kind], name=name, ancestors=(unit.kind,))
    faces = []
    for text, factors in zip_longest(unit.steps, unit.factors[: len(unit.steps)]):
        figures = []
        for factor, figure in (factors or {}).items():
            value = None if figure.value is None else unpack_exact(figure.value)
            figures.append(Factor(factor, value, figure.mark))
        faces.append(Face(text, figures=tuple(figures)))
    return Unit(
        id=unit.id,
        name=unit.name,
        piece_type=_add_behaviour(piece_type, unit, origin),
        nation=unit.nation,
        side=unit.side,
        color="",
        faces=tuple(faces),
        origin=origin,
        type=unit.type,
        size=unit.size,
        unit_class=unit.move_class,
        count=unit.count,
        properties=unit.properties,
        version_of=unit.version_of,
    )


def unpack_exact(number: PackExact) -> Fraction:
    return Fraction(number) if isinstance(number, int) else Fraction(*number)


def _add_behaviour(piece_type: PieceType, packed: PackUnit | PackPieceType, origin: Origin) -> PieceType:
    return replace(
        piece_type,
        is_concealed=piece_type.is_concealed if packed.hidden is None else packed.hidden,
        back=packed.back,
        is_back_a_step=packed.back is not None and packed.back_is_step,
        conditions=tuple(Condition(name, origin) for name in packed.conditions),
        numbers=tuple(PieceNumber(one.name, origin, one.start, one.min, one.max) for one in packed.numbers),
        facings=len(packed.facings),
        is_on_pointy_hexes=bool(packed.facings) and min(packed.facings) > 0,
        range=packed.range,
    )


def unpack_state(packed: PackPlacement, unit: Unit) -> PieceState:
    state = PieceState(packed.step, packed.revealed, conditions=packed.conditions, facing=packed.facing or 0)
    return state.with_numbers(unit.piece_type, packed.numbers)
