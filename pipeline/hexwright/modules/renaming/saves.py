"""New names in a saved game."""

import functools

from hexwright.modules.renaming.references import ReferenceRenamer
from hexwright.modules.renaming.texts import MAP, PROPERTY, VALUE, WORDS, ZONE
from hexwright.modules.rewriting import rewrite_piece
from hexwright.vassal.commands import (
    DECK_FIELDS,
    AddDeck,
    AddPiece,
    AddStack,
    Command,
    OtherCommand,
    SetBoards,
    SetProperty,
)
from hexwright.vassal.pieces import Position
from hexwright.vassal.saves import Save

# The property of a zone is known by its own name and those of its zone, board and map, with tabs between.
_PROPERTY_ID_ROLES = (PROPERTY, ZONE, WORDS, MAP)


def rename_in_save(save: Save, renamer: ReferenceRenamer, name: str) -> Save:
    """The save with the new names; the very same one if it has none of the old. `name` is for doubts."""
    rename_in_trait = functools.cache(renamer.rename_in_trait)
    commands = []
    for command in save.commands:
        renamer.texts.place = _name_place(command, name)
        if isinstance(command, AddPiece):
            new: Command = command._replace(piece=rewrite_piece(command.piece, rename_in_trait))
        else:
            new = _rename_in_command(command, renamer)
        commands.append(command if new == command else new)
    return save.with_commands(commands)


def _name_place(command: Command, save: str) -> str:
    match command:
        case AddPiece():
            return f"{save} > {command.piece.name} [Piece]"
        case SetProperty():
            name, _, _ = command.name.partition("\t")
            return f"{save} > {name} [Global Property]"
    return save


def _rename_in_command(command: Command, renamer: ReferenceRenamer) -> Command:
    texts = renamer.texts
    maps = texts.names.get(MAP, {})

    def move(position: Position) -> Position:
        return position._replace(map=maps.get(position.map or "", position.map))

    match command:
        case AddStack():
            return command._replace(position=move(command.position))
        case AddDeck():
            fields = list(command.fields)
            for index, (attribute, value) in enumerate(zip(DECK_FIELDS, command.fields, strict=False)):
                fields[index] = renamer.rename_in_attribute("DrawPile", attribute, value)
            return command._replace(position=move(command.position), fields=tuple(fields))
        case SetBoards():
            return command._replace(map=maps.get(command.map, command.map))
        case SetProperty(id, value, container):
            id = "\t".join(map(texts.rewrite, id.split("\t"), _PROPERTY_ID_ROLES))
            return SetProperty(id, texts.rewrite(value, VALUE), maps.get(container, container))
        case OtherCommand(text, problem) if (problem or "+/" in text) and texts.is_mentioned(text):
            # Its text is not shown, as it may hold a password.
            texts.doubts.append(("a piece that cannot be read", texts.place))
    return command
