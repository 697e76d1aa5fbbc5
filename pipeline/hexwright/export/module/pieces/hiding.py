"""Hiding a piece from all but its own side."""

from collections.abc import Iterator

from hexwright.art.badges import CounterBack
from hexwright.art.pieces import BlockBack
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.names import slugify
from hexwright.export.module.pieces.common import mask, report
from hexwright.export.module.pieces.kit import Behaviour, Depth, PieceKit
from hexwright.model.piece_types import PieceType
from hexwright.model.pieces import Unit
from hexwright.modules import piece_commands as do
from hexwright.vassal.sequence import encode
from hexwright.vassal.traits import Trait, make_trait

# Either way it gives the name that all have seen, or now see.
_REPORT = (
    '{(ObscuredToOthers==true ? "Hid " + oldPieceName : "Revealed " + newPieceName)'
    ' + " in " + GetString("LocationName")}'
)


def give_hiding(kit: PieceKit, unit: Unit) -> Iterator[Behaviour]:
    builder, side = kit.builder, unit.side
    if not unit.piece_type.is_concealed or not side:
        return
    players = builder.list_players(side, unit.nation)
    # The base lacks the side, so nobody could look at a hidden piece.
    if not players:
        return
    # A scenario may give some nations of a side to a player of their own.
    name = " or ".join(players) if builder.game.added_seats else builder.sides[side]
    restriction = make_trait("restrict", sides=players, description="Only its own side may move it")
    yield kit.define(f"Only for {name}", Depth.ACCESS, lambda: [restriction])
    piece_type = unit.piece_type
    name = f"Hiding for {name}"
    if not piece_type.turns_for_steps:
        name += " counters, at first face up" if piece_type.is_made_face_up else " counters"
    yield kit.define(name, Depth.MASK, lambda: _make_mask(builder, side, players, piece_type), [do.REVEAL])


def _make_mask(builder: ModuleBuilder, side: str, players: list[str], piece_type: PieceType) -> list[Trait]:
    """The mask of a side's blocks, or the one that its counters and markers share, so that all look alike."""
    owner, *_others = players
    access = encode(["sides", *players], ":")
    is_block = piece_type.turns_for_steps
    name = f"{builder.sides[side]} {'block' if is_block else 'counter'}"
    back = _draw_back(builder, side, is_block)
    return [
        report(_REPORT, do.REVEAL),
        mask(builder, back, name, access, None if piece_type.is_made_face_up else owner),
        make_trait(
            "border", property="ObscuredToOthers", description="Hidden", thickness=3, color="30,30,30"
        ),
    ]


def _draw_back(builder: ModuleBuilder, side: str, is_block: bool) -> str:
    """One image for all a side's blocks, or all its other hidden pieces, as large as the largest."""
    width = 0
    for unit in builder.game.units.values():
        if unit.side == side and unit.piece_type.is_concealed and unit.piece_type.turns_for_steps == is_block:
            width = max(width, *builder.measure_unit(unit))
    color = builder.find_side_color(side)
    if is_block:
        return builder.draw(f"block-{slugify(side)}", BlockBack(width, color))
    return builder.draw(f"hidden-{slugify(side)}", CounterBack(width, color))
