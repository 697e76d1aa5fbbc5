"""What an export may tell of a log's pieces."""

from hexwright.model.log_events import LoggedPiece, LoggedPlace, LoggedState
from hexwright.model.pieces import Unit
from hexwright.modules.piece_states import read_state
from hexwright.resolve.saved_game import PositionReader
from hexwright.vassal.behaviours import is_invisible, is_masked
from hexwright.vassal.commands import AddDeck
from hexwright.vassal.logs import PlayedLog
from hexwright.vassal.pieces import Piece, Position
from hexwright.vassal.saves import Save, SavedPiece
from hexwright.vassal.text import remove_guards


class PieceSight:
    """Describes pieces and places as an opponent sees them, or with `reveal` as they are."""

    def __init__(self, save: Save, log: PlayedLog, positions: PositionReader | None, reveal: bool) -> None:
        self._positions = positions
        self._reveal = reveal
        self._deck_positions = {deck.position for deck in save.all(AddDeck)}
        self._public_maps = _find_reporting_maps(log) if positions is None else set()

    def is_shown(self, saved: SavedPiece | None) -> bool:
        """Whether it may be told that a piece is there at all."""
        if saved is None or saved.position.map is None:
            return False
        if self._reveal:
            return True
        is_known_private = self._positions is not None and self._is_private(saved.position)
        return not is_invisible(saved.piece) and not is_known_private

    def describe_piece(self, saved: SavedPiece) -> LoggedPiece:
        unit = self._positions.reader.find_unit(saved.piece) if self._positions else None
        is_in_deck = saved.position in self._deck_positions
        is_hidden = is_masked(saved.piece) or is_invisible(saved.piece) or is_in_deck
        if not self._reveal and (is_hidden or self._is_private(saved.position)):
            # A chit in a cup does not even show its side.
            side = unit.side if unit and not is_in_deck and not self._is_private(saved.position) else None
            return LoggedPiece(id=None, name=None, unit=None, side=side, hidden=True)
        if unit is None:
            name = remove_guards(saved.piece.name)
            return LoggedPiece(id=saved.id, name=name, unit=None, side=None, hidden=is_hidden)
        state = _describe_state(saved.piece, unit)
        return LoggedPiece(
            id=saved.id, name=unit.name, unit=unit.id, side=unit.side, hidden=is_hidden, state=state
        )

    def describe_place(self, saved: SavedPiece | None) -> LoggedPlace | None:
        """Where a piece is. None if it is nowhere, or invisible."""
        if saved is None or saved.position.map is None:
            return None
        map, x, y = saved.position
        if not self.is_shown(saved):
            return None if is_invisible(saved.piece) else LoggedPlace(map=map, x=None, y=None)
        location = self._positions.locate(saved.position) if self._positions else None
        return LoggedPlace(map=map, x=x, y=y, location=location.label if location else None)

    def _is_private(self, position: Position) -> bool:
        """Whether a window is private. Without the game, any may be that does not report its moves."""
        if self._positions:
            return self._positions.reader.is_private(position)
        return position.map not in self._public_maps


def _find_reporting_maps(log: PlayedLog) -> set[str | None]:
    """The windows of which the chat has named a piece that moved there."""
    maps = set()
    for step in log.steps:
        for before, after in step.pieces.values():
            if not (before and after and after.piece.name) or before.position == after.position:
                continue
            if before.position.map == after.position.map and any(
                after.piece.name in line for line in step.chat
            ):
                maps.add(after.position.map)
    return maps


def _describe_state(piece: Piece, unit: Unit) -> LoggedState:
    state = read_state(piece, unit)
    return LoggedState(
        steps_lost=state.steps_lost,
        conditions=unit.list_conditions(state),
        numbers=state.list_numbers(unit.piece_type),
        facing=unit.piece_type.name_facing(state.facing),
    )
