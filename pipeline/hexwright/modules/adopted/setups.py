"""Bringing a built module's set-ups up to the pieces and decks that adopted changes have made."""

from dataclasses import replace

from hexwright.vassal.commands import SEPARATOR, AddDeck, AddPiece, Command, list_deck_fields
from hexwright.vassal.module import Module
from hexwright.vassal.pieces import Piece
from hexwright.vassal.refresh import refresh_piece
from hexwright.vassal.saves import Save
from hexwright.vassal.sequence import encode


class SetupRefresher:
    """Knows which pieces and decks differ between two modules. With no `old`, it takes all of them to."""

    def __init__(self, old: Module | None, new: Module) -> None:
        old_pieces, old_decks = (_index_pieces(old), _index_decks(old)) if old else ({}, {})
        self._pieces = {gpid: now for gpid, now in _index_pieces(new).items() if old_pieces.get(gpid) != now}
        self._decks = {name: now for name, now in _index_decks(new).items() if old_decks.get(name) != now}
        self.has_work = bool(self._pieces or self._decks)

    def refresh(self, save: Save) -> Save:
        """The save with the new definitions, and each piece in its place and state; or else itself."""
        texts = list(save.texts)
        for index, command in enumerate(save.commands):
            if (fresh := self._refresh_command(command)) != command:
                texts[index] = fresh.encode()
        return save if texts == save.texts else replace(save, text=encode(texts, SEPARATOR))

    def _refresh_command(self, command: Command) -> Command:
        if isinstance(command, AddPiece) and command.piece.gpid in self._pieces:
            return command._replace(
                piece=refresh_piece(command.piece, self._pieces[command.piece.gpid]).piece
            )
        if isinstance(command, AddDeck) and command.name in self._decks:
            return command._replace(fields=self._decks[command.name])
        return command


def _index_pieces(module: Module) -> dict[str, Piece]:
    return {slot.gpid: piece for slot in module.slots if slot.gpid and (piece := module.in_play(slot))}


def _index_decks(module: Module) -> dict[str, tuple[str, ...]]:
    return {pile.name: tuple(list_deck_fields(pile.attributes)) for pile in module.all("DrawPile")}
