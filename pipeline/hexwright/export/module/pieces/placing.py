"""Placing a marker from a piece's menu."""

from collections.abc import Iterator
from functools import partial

from hexwright.export.module.pieces.common import quote_in_format, report
from hexwright.export.module.pieces.kit import Behaviour, Depth, PieceKit
from hexwright.export.module.slot_paths import locate_slot
from hexwright.model.pieces import Unit
from hexwright.modules import piece_commands as do
from hexwright.modules.menus import list_placed_units
from hexwright.modules.piece_ids import hash_to_id
from hexwright.vassal.text import guard_text
from hexwright.vassal.traits import Trait, make_trait


def give_placing(kit: PieceKit, unit: Unit) -> Iterator[Behaviour]:
    for placed in list_placed_units(kit.builder.game, unit.piece_type):
        make_traits = partial(_make_traits, kit, placed)
        yield kit.define(f"Place {placed.id}", Depth.OPEN, make_traits, [do.place(placed.id, placed.name)])


def _make_traits(kit: PieceKit, placed: Unit) -> list[Trait]:
    """The trait names the palette's own slot, so that Refresh Counters updates what it has placed."""
    command = do.place(placed.id, placed.name)
    is_secret = placed.piece_type.is_concealed and placed.side and not placed.piece_type.is_made_face_up
    name = "a hidden piece" if is_secret else quote_in_format(placed.name)
    return [
        report(f"Placed {name} in $location$$Whereabouts$", command),
        make_trait(
            "placemark",
            description=guard_text(placed.name),
            key=command.key,
            spec=locate_slot(kit.builder, placed),
            # Nothing uses it, but Refresh Counters will not run without one.
            gpid=hash_to_id("place", placed.id),
        ),
    ]
