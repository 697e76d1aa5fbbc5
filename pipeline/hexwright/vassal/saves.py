"""Saved games and logs, read and written."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

from hexwright.findings import FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.limits import ENTRY_BYTES, NESTING, PIECES, Limit
from hexwright.vassal.archive import Archive, Metadata, zip_bytes
from hexwright.vassal.commands import (
    ALREADY_SET_UP,
    BEGIN,
    END,
    SEPARATOR,
    AddDeck,
    AddPiece,
    AddStack,
    Command,
    CommandText,
    parse_command,
)
from hexwright.vassal.obfuscation import HEADER, deobfuscate, obfuscate_part
from hexwright.vassal.pieces import Piece, Position
from hexwright.vassal.sequence import decode, encode, escape

ENTRY = "savedGame"
LOG_STEP = "LOG\t"
_COMMANDS = Limit("commands in a save", 20 * PIECES.most)

Kind = TypeVar("Kind")


class SavedPiece(NamedTuple):
    """`position` is where the engine puts it: a stack or deck overrides its members' own."""

    id: str
    piece: Piece
    position: Position
    holder: AddStack | AddDeck | None


@dataclass(frozen=True)
class Save:
    """`text` is the whole of savedGame, decoded; `entries` are the archive's other files."""

    text: str
    at: Source
    entries: Mapping[str, bytes] = field(default_factory=dict)
    zipped: bool = True

    @functools.cached_property
    def texts(self) -> list[str]:
        """The commands in order, their tree flattened."""
        return _flatten(self.text, 0, self.at)

    @functools.cached_property
    def commands(self) -> list[Command]:
        """One for each of `texts`. A log's steps are kept as OtherCommands."""
        return [parse_command(text) for text in self.texts]

    @functools.cached_property
    def metadata(self) -> Metadata | None:
        """What it says of the module that saved it; None if it has no `moduledata`."""
        if "moduledata" not in self.entries:
            return None
        return Metadata.parse(self.entries["moduledata"], self.at)

    @property
    def already_set_up(self) -> bool:
        """Whether it stops the engine from adding the module's at-start stacks and decks."""
        return any(text.startswith(ALREADY_SET_UP) for text in self.texts)

    @functools.cached_property
    def pieces(self) -> list[SavedPiece]:
        """The pieces as the game was saved; for a log, as they stood when the log began."""
        pieces: dict[str, SavedPiece] = {}
        for command in self.commands:
            place_added(command, pieces)
        PIECES.enforce(len(pieces), self.at)
        return list(pieces.values())

    def all(self, kind: type[Kind]) -> list[Kind]:
        """Its commands of one class."""
        return [command for command in self.commands if isinstance(command, kind)]

    def with_commands(self, commands: list[Command]) -> "Save":
        """The save with these commands, or this very one if it has them. Old ones keep their text."""
        if commands == self.commands:
            return self
        old_texts = dict(zip(map(id, self.commands), self.texts, strict=True))
        texts = [old_texts.get(id(command)) or command.encode() for command in commands]
        changed = replace(self, text=encode(texts, SEPARATOR))
        # These are known already, and reading them again from the text is slow.
        vars(changed).update(texts=texts, commands=commands)
        return changed

    def to_bytes(self) -> bytes:
        """The same commands and entries, in the encoding that every version reads."""
        return zip_bytes({ENTRY: obfuscate(self.text), **self.entries})


def place_added(command: Command, pieces: dict[str, SavedPiece]) -> None:
    """Put into `pieces`, by id, the piece that a command adds, or the members of its stack or deck."""
    if isinstance(command, AddPiece):
        pieces[command.id] = SavedPiece(command.id, command.piece, command.piece.position, None)
    elif isinstance(command, AddStack | AddDeck):
        for id in command.members:
            if id in pieces:
                pieces[id] = SavedPiece(id, pieces[id].piece, command.position, command)


def parse_save(data: bytes, at: Source) -> Save:
    """A .vsav or .vlog, or a bare savedGame as the oldest versions wrote it."""
    entries = {}
    zipped = data.startswith(b"PK")
    if zipped:
        with Archive(data, at.file) as archive:
            ENTRY_BYTES.enforce(sum(archive.sizes.values()), at)
            entries = dict(archive)
        if ENTRY not in entries:
            raise FindingError(malformed_file("this archive holds no saved game", at))
        data = entries.pop(ENTRY)
    text = deobfuscate(data, at)
    if not zipped and SEPARATOR not in text and not text.startswith(BEGIN):
        raise FindingError(malformed_file("this is not a saved game", at))
    _COMMANDS.enforce(text.count(SEPARATOR), at)
    return Save(text, at, entries, zipped)


def write_save(commands: Iterable[Command], module: Metadata, complete: bool = True) -> bytes:
    """A .vsav of these commands: `encode_saved_game` and `pack_save` in one."""
    return pack_save(encode_saved_game((command.encode() for command in commands), complete), module)


def encode_saved_game(commands: Iterable[CommandText], complete: bool = True) -> list[bytes]:
    """The parts of the savedGame entry for these commands, in which pieces must come before their stacks.

    Unless it is `complete`, the engine adds the module's at-start stacks and decks.
    """
    ending = [ALREADY_SET_UP, END] if complete else [END]
    separator = obfuscate_part(SEPARATOR)
    parts = [obfuscate(BEGIN)]
    for text in (*commands, *ending):
        parts.append(separator)
        if isinstance(text, str):
            parts.append(obfuscate_part(escape(text, SEPARATOR) if SEPARATOR in text else text))
        else:
            parts += text
    return parts


def pack_save(game: Sequence[bytes], module: Metadata, description: str = "") -> bytes:
    """A .vsav of what `encode_saved_game` gives. Other threads can run meanwhile."""
    savedata = module._replace(description=description).xml(named=False)
    entries = {ENTRY: b"".join(game), "savedata": savedata, "moduledata": module.xml()}
    return zip_bytes(entries, quick=True)


def obfuscate(text: str) -> bytes:
    """The savedGame entry that holds this text."""
    return HEADER + obfuscate_part(text)


def _flatten(text: str, depth: int, at: Source) -> list[str]:
    """The commands in a text, in order. The engine nests them as a tree; `depth` is this text's level."""
    NESTING.enforce(depth, at)
    parts = decode(text, SEPARATOR)
    # A log step is one command, though it holds a tree of its own.
    is_log_step = depth > 0 and text.startswith(LOG_STEP)
    if is_log_step or parts == [text]:
        return [text]
    commands = []
    for part in parts:
        commands += _flatten(part, depth + 1, at)
    return commands
