"""Deleting a piece, and copying a marker."""

from collections.abc import Iterator

from hexwright.export.module.pieces.common import mark, report
from hexwright.export.module.pieces.kit import Behaviour, Depth, PieceKit
from hexwright.export.module.pieces.privacy import report_removal
from hexwright.model.pieces import Unit
from hexwright.modules import piece_commands as do
from hexwright.vassal.traits import Trait, make_trait


def give_removal(kit: PieceKit, unit: Unit) -> Iterator[Behaviour]:
    if unit.piece_type.is_unit:
        yield kit.define(
            "Unit", Depth.OPEN, lambda: [*_make_delete(kit), mark({"Kind": "Unit"})], [do.DELETE]
        )
    else:
        yield kit.define("Marker", Depth.OPEN, lambda: _make_marker(kit), [do.CLONE, do.DELETE])


def _make_marker(kit: PieceKit) -> list[Trait]:
    return [
        report("Cloned $newPieceName$ in $location$", do.CLONE),
        make_trait("clone", description="Puts a copy beside it", key=do.CLONE.key),
        *_make_delete(kit),
        mark({"Kind": "Marker"}),
    ]


def _make_delete(kit: PieceKit) -> list[Trait]:
    return [
        report_removal(kit.builder),
        make_trait("delete", description="Takes it out of the game", key=do.DELETE.key),
    ]
