"""Telling where a reinforcement enters, which a printed box or the turn record cannot show."""

from collections.abc import Iterator

from hexwright.export.module.pieces.kit import Behaviour, Depth, PieceKit
from hexwright.export.module.pieces.stored import make_property
from hexwright.export.module.pieces.way_back import IS_WAITING_IN_BOX
from hexwright.export.module.toolbar import add_property
from hexwright.model.game import Game
from hexwright.model.in_play import ENTRY_NOTE
from hexwright.model.pieces import Unit
from hexwright.model.scenarios import Placement
from hexwright.vassal.behaviours import find_setting
from hexwright.vassal.pieces import Piece
from hexwright.vassal.text import guard_text
from hexwright.vassal.traits import Trait, make_trait

# The note as its scenario gave it, which the piece keeps after it has entered.
_KEPT_NOTE = "Entry_Kept"


def give_entry_note(kit: PieceKit, unit: Unit) -> Iterator[Behaviour]:
    if kit.builder.game.reinforcements and unit.piece_type.is_unit:
        yield kit.define("Where it enters", Depth.OPEN, lambda: _make_traits(kit))


def _make_traits(kit: PieceKit) -> list[Trait]:
    # An empty default, for the tooltips of other pieces.
    add_property(kit.builder, ENTRY_NOTE)
    # It would tell the opponent which hidden piece is which.
    note = f'{{Obscured!=true && {IS_WAITING_IN_BOX} ? GetString("{_KEPT_NOTE}") : ""}}'
    return [make_trait("calcProp", name=ENTRY_NOTE, expression=note), make_property(_KEPT_NOTE, "", {})]


def with_entry_note(piece: Piece, game: Game, placement: Placement) -> Piece:
    """The expanded piece of a waiting reinforcement, with a note for its tooltip if it has a destination."""
    destination, index = describe_destination(game, placement), find_setting(piece, _KEPT_NOTE)
    if destination is None or index is None:
        return piece
    # The engine evaluates a property each time that it loads it, so no escape would last.
    name = guard_text(destination).replace("$", "\N{FULLWIDTH DOLLAR SIGN}")
    return piece.with_states({index: f"→ {name}"})


def describe_destination(game: Game, placement: Placement) -> str | None:
    """The name of its area, its box, or its hex and the first place there. None if it has none."""
    if placement.area:
        return placement.area.name
    if placement.hex is None:
        return placement.box
    name = game.hex_name(placement.hex)
    for place in game.places_at.get(placement.hex, ()):
        return f"{name} {place.name}"
    return name
