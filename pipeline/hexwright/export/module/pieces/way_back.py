"""Returning a unit to where it left the map, whether a command or the mouse took it away."""

from collections.abc import Iterator

from hexwright.export.module.box_zones import IS_IN_BOX_OUT_OF_PLAY
from hexwright.export.module.pieces.kit import Behaviour, Depth, PieceKit
from hexwright.export.module.pieces.movement import needs_own_reports
from hexwright.export.module.pieces.privacy import report_departure
from hexwright.export.module.pieces.stored import make_property, set_to
from hexwright.model.pieces import Unit
from hexwright.modules import piece_commands as do
from hexwright.vassal.traits import Trait, make_trait

# Empty, or "x y map".
_WAY_BACK = "WayBack"
# True of a reinforcement in a box or on the turn record. An eliminated unit has a way back.
IS_WAITING_IN_BOX = f'{IS_IN_BOX_OUT_OF_PLAY} && {_WAY_BACK}==""'


def give_way_back(kit: PieceKit, unit: Unit) -> Iterator[Behaviour]:
    """It lies inside the elimination, whose own way back is only right if the last to act was a command."""
    if not unit.piece_type.is_unit:
        return
    boxes = unit.piece_type.sends
    is_away = " || ".join(
        [kit.dead_piles.is_out_of_play, *(kit.boxes.plan(box).holds_piece for box in boxes)]
    )
    # backMap is the elimination's, which a reinforcement and a piece from an older save have.
    only_if = {do.RETURN: f'({is_away}) && ({_WAY_BACK}!="" || backMap!="")'}
    name = f"Way back, also from {' and '.join(boxes)}" if boxes else "Way back"
    yield kit.define(name, Depth.OPEN, lambda: _make_traits(kit, is_away), only_if, only_if)


def _make_traits(kit: PieceKit, is_away: str) -> list[Trait]:
    has_left = f"({is_away}) && OldLocationName!=LocationName && !({kit.dead_piles.was_out_of_play})"
    remember = set_to(f'{{{has_left} ? OldX + " " + OldY + " " + OldMap : {_WAY_BACK}}}')
    traits = [
        make_trait(
            "sendto",
            description="Goes back to the place remembered, or else stays",
            key=do.RETURN.key,
            x=_read_part(0, "CurrentX"),
            y=_read_part(1, "CurrentY"),
            map=_read_part(2, "CurrentMap"),
        ),
        make_property(_WAY_BACK, "", {do.MOVED: remember, do.RETURN.key: set_to("")}).with_fields(
            description="Where it left the map"
        ),
    ]
    if needs_own_reports(kit.builder):
        return traits
    format = "Moved $newPieceName$: $oldLocationName$ → $location$$Whereabouts$"
    return [*report_departure(kit.builder, format, do.RETURN), *traits]


def _read_part(index: int, otherwise: str) -> str:
    return f'{{{_WAY_BACK}=="" ? {otherwise} : GetString("{_WAY_BACK}").split(" ", 3)[{index}]}}'
