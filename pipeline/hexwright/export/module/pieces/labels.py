"""A text that players type on a piece."""

from collections.abc import Iterator

from hexwright.export.module.pieces.common import report_change
from hexwright.export.module.pieces.kit import Behaviour, Depth, PieceKit
from hexwright.export.module.pieces.rim import PieceRim, measure_rim
from hexwright.export.module.pieces.stored import ask_for, make_property, show_text
from hexwright.model.in_play import TEXT_LABEL
from hexwright.model.pieces import Unit
from hexwright.modules import piece_commands as do
from hexwright.vassal.traits import Trait


def give_label(kit: PieceKit, unit: Unit) -> Iterator[Behaviour]:
    if unit.piece_type.has_label:
        rim = measure_rim(kit.builder, unit)
        name = rim.name_for(kit.builder, "Text label")
        yield kit.define(name, Depth.SECRET, lambda: _make_traits(rim), [do.EDIT_LABEL])


def _make_traits(rim: PieceRim) -> list[Trait]:
    format = f"Labelled $newPieceName$ in $location$: “${TEXT_LABEL}$”"
    return [
        *report_change(format, TEXT_LABEL, do.EDIT_LABEL),
        show_text(
            f"${TEXT_LABEL}$",
            "What a player has typed",
            y=rim.height // 2 + rim.clearance,
            font_size=rim.font_size,
        ),
        make_property(TEXT_LABEL, "", {do.EDIT_LABEL.key: ask_for("Label")}),
    ]
