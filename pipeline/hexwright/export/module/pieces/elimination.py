"""Eliminating a unit. Its trait also holds the hex at which a reinforcement comes on."""

from collections.abc import Iterator

from hexwright.export.module.names import ELIMINATED
from hexwright.export.module.pieces.kit import Behaviour, Depth, PieceKit
from hexwright.export.module.pieces.privacy import report_departure
from hexwright.model.pieces import Unit
from hexwright.modules import piece_commands as do
from hexwright.vassal.traits import Trait, make_trait


def give_elimination(kit: PieceKit, unit: Unit) -> Iterator[Behaviour]:
    if not unit.piece_type.is_unit:
        return
    dead, is_out_of_play = kit.dead_piles.window, kit.dead_piles.is_out_of_play
    # Out of play, Eliminate would overwrite the place that Return goes back to.
    only_if = {do.ELIMINATE: f"!({is_out_of_play})"}
    if box := kit.dead_piles.boxes.find(unit):
        yield kit.define(
            f"Elimination to {box}", Depth.OPEN, lambda: _send_to_box(kit, box), only_if, only_if
        )
    else:
        yield kit.define("Elimination", Depth.OPEN, lambda: _make_traits(kit, dead), only_if, only_if)


def _report(kit: PieceKit) -> list[Trait]:
    return report_departure(kit.builder, "Eliminated $oldPieceName$ in $oldLocation$", do.ELIMINATE)


def _send_to_box(kit: PieceKit, box: str) -> list[Trait]:
    sending = kit.boxes.send_to(
        box, do.ELIMINATE.key, text=do.ELIMINATE.text, back_text=do.RETURN.text, back_key=do.RETURN.key
    )
    return [*_report(kit), *sending]


def _make_traits(kit: PieceKit, window: str) -> list[Trait]:
    return [
        *_report(kit),
        # Saved games hold the way back in this trait, so no field may change.
        make_trait(
            "sendto",
            text=do.ELIMINATE.text,
            key=do.ELIMINATE.key,
            map=window,
            board=ELIMINATED,
            # To the zone that the piece's DeadPile property names.
            mode="Z",
            zone="$DeadPile$",
            back_text=do.RETURN.text,
            back_key=do.RETURN.key,
        ),
    ]
