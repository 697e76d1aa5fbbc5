"""A piece's menu: its commands in order, with the maker's own texts and keys."""

from collections.abc import Iterable
from typing import NamedTuple

from hexwright.formats.words import fold
from hexwright.model.piece_types import PieceType
from hexwright.modules.piece_commands import PieceCommand


class MenuEntry(NamedTuple):
    """A command as a player meets it."""

    command: PieceCommand
    text: str
    shortcut: str  # empty for none
    is_removed: bool = False

    @property
    def is_as_usual(self) -> bool:
        return (self.text, self.shortcut, self.is_removed) == (
            self.command.text,
            self.command.shortcut,
            False,
        )


def make_menu(piece_type: PieceType, commands: Iterable[PieceCommand]) -> list[MenuEntry]:
    """An entry for each command, in the menu's order. Those that the maker has removed are among them."""
    changes = {fold(change.usual_text): change for change in piece_type.commands}
    entries = []
    for command in sorted(commands, key=lambda command: command.group):
        entry = MenuEntry(command, command.text, command.shortcut)
        if change := changes.get(fold(command.text)):
            entry = entry._replace(text=change.text or entry.text, is_removed=change.is_removed)
        entries.append(entry)
    return entries
