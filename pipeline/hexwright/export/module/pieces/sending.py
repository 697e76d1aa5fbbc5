"""Sending a piece to a box from its menu."""

from collections.abc import Iterator
from functools import partial

from hexwright.export.module.pieces.common import quote_in_format
from hexwright.export.module.pieces.kit import Behaviour, Depth, PieceKit
from hexwright.export.module.pieces.privacy import report_departure
from hexwright.model.pieces import Unit
from hexwright.modules import piece_commands as do
from hexwright.vassal.text import guard_text
from hexwright.vassal.traits import Trait


def give_sending(kit: PieceKit, unit: Unit) -> Iterator[Behaviour]:
    for box in unit.piece_type.sends:
        only_if = {do.send_to(box): f"!({kit.boxes.plan(box).holds_piece})"}
        yield kit.define(f"Send to {box}", Depth.OPEN, partial(_make_traits, kit, box), only_if, only_if)


def _make_traits(kit: PieceKit, box: str) -> list[Trait]:
    command = do.send_to(box)
    return [
        *report_departure(
            kit.builder, f"Sent $newPieceName$ from $oldLocation$ to {quote_in_format(box)}", command
        ),
        *kit.boxes.send_to(box, command.key, description=guard_text(box)),
    ]
