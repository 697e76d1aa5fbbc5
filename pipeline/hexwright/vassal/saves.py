"""Saved games and logs, in each of the encodings that VASSAL has used."""

import binascii
import functools
import lzma
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from hexwright.findings import FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.limits import ENTRY_BYTES, NESTING, PIECES, Limit
from hexwright.vassal.archive import Archive, Metadata, zip_bytes
from hexwright.vassal.commands import (
    ALREADY_SET_UP,
    BEGIN,
    END,
    AddDeck,
    AddPiece,
    AddStack,
    Command,
    parse_command,
)
from hexwright.vassal.pieces import Piece, Position
from hexwright.vassal.sequence import decode, escape

ENTRY = "savedGame"
_SEPARATOR = "\x1b"
_KEY = 0xA5
_HEADER = b"!VCSK%02x" % _KEY
_XZ = b"\xfd7zXZ\0"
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
        """One for each of `texts`. A log's steps are among the `Other` commands."""
        return [parse_command(text) for text in self.texts]

    @functools.cached_property
    def metadata(self) -> Metadata | None:
        """Of the module that saved it."""
        return Metadata.parse(self.entries["moduledata"], self.at) if "moduledata" in self.entries else None

    @property
    def already_set_up(self) -> bool:
        """If not, the engine adds the module's at-start stacks and decks."""
        return any(text.startswith(ALREADY_SET_UP) for text in self.texts)

    def all(self, kind: type[Kind]) -> list[Kind]:
        return [command for command in self.commands if isinstance(command, kind)]

    @functools.cached_property
    def pieces(self) -> list[SavedPiece]:
        """As the game was saved; for a log, as it stood when the log began."""
        return settle(self.commands, self.at)

    def to_bytes(self) -> bytes:
        """The same commands and entries, in the encoding that every version reads."""
        return zip_bytes({ENTRY: obfuscate(self.text), **self.entries})


def settle(commands: Iterable[Command], at: Source) -> list[SavedPiece]:
    """The pieces that these commands add, each where its stack or deck puts it."""
    pieces: dict[str, SavedPiece] = {}
    for command in commands:
        if isinstance(command, AddPiece):
            pieces[command.id] = SavedPiece(command.id, command.piece, command.piece.position, None)
        elif isinstance(command, AddStack | AddDeck):
            for id in command.members:
                if id in pieces:
                    pieces[id] = SavedPiece(id, pieces[id].piece, command.position, command)
    PIECES.enforce(len(pieces), at)
    return list(pieces.values())


def saved_game(commands: Iterable[str], complete: bool = True) -> bytes:
    """Give pieces before their stacks. Unless `complete`, the engine adds its at-start stacks and decks."""
    texts = [BEGIN, *commands, *([ALREADY_SET_UP] if complete else []), END]
    texts = [escape(text, _SEPARATOR) if _SEPARATOR in text else text for text in texts]
    # In batches that stay in the processor's cache, which is quicker.
    batches = (_SEPARATOR.join(texts[start : start + 100]) for start in range(0, len(texts), 100))
    return _HEADER + _hidden(_SEPARATOR).join(map(_hidden, batches))


def pack_save(game: bytes, module: Metadata, description: str = "") -> bytes:
    """A .vsav of what `saved_game` gives. Other threads can run meanwhile."""
    savedata = module._replace(description=description).xml(named=False)
    return zip_bytes({ENTRY: game, "savedata": savedata, "moduledata": module.xml()}, level=3)


def write_save(commands: Iterable[Command], module: Metadata, complete: bool = True) -> bytes:
    return pack_save(saved_game((command.encode() for command in commands), complete), module)


def parse_save(data: bytes, at: Source) -> Save:
    """Read a .vsav or .vlog, or a bare savedGame as the oldest versions wrote it."""
    entries = {}
    if zipped := data.startswith(b"PK"):
        with Archive(data, at.file) as archive:
            ENTRY_BYTES.enforce(sum(archive.sizes.values()), at)
            entries = dict(archive)
        if ENTRY not in entries:
            raise FindingError(malformed_file("this archive holds no saved game", at))
        data = entries.pop(ENTRY)
    text = _deobfuscate(data, at)
    if not zipped and _SEPARATOR not in text and not text.startswith(BEGIN):
        raise FindingError(malformed_file("this is not a saved game", at))
    _COMMANDS.enforce(text.count(_SEPARATOR), at)
    return Save(text, at, entries, zipped)


def obfuscate(text: str) -> bytes:
    return _HEADER + _hidden(text)


def _hidden(text: str) -> bytes:
    return binascii.hexlify(_xor(text.encode("utf-8", "surrogateescape"), _KEY))


def _deobfuscate(data: bytes, at: Source) -> str:
    try:
        if data.startswith(_XZ):
            data = _unpack_xz(data, at)
        if data.startswith(b"!VCSK"):
            data = _xor(binascii.unhexlify(data[7:].rstrip()), int(data[5:7], 16) % 256)
        elif data.startswith(b"VOBS"):
            data = _xor(data[5:], data[4])
        if data.startswith(_XZ):
            data = _unpack_xz(data, at)
    except (ValueError, IndexError, lzma.LZMAError):
        raise FindingError(malformed_file("the saved game is damaged or cut short", at)) from None
    # Old versions wrote the platform's encoding; such bytes are kept as they are.
    return data.decode("utf-8", "surrogateescape")


def _unpack_xz(data: bytes, at: Source) -> bytes:
    unpacker = lzma.LZMADecompressor(memlimit=ENTRY_BYTES.most)
    data = unpacker.decompress(data, ENTRY_BYTES.most + 1)
    ENTRY_BYTES.enforce(len(data), at)
    if not unpacker.eof:
        raise lzma.LZMAError
    return data


def _xor(data: bytes, key: int) -> bytes:
    return data.translate(_xor_table(key))


@functools.cache
def _xor_table(key: int) -> bytes:
    return bytes(byte ^ key for byte in range(256))


def _flatten(text: str, depth: int, at: Source) -> list[str]:
    NESTING.enforce(depth, at)
    parts = decode(text, _SEPARATOR)
    # A log step is one command, though it holds a tree of its own.
    if parts == [text] or (depth and text.startswith("LOG\t")):
        return [text]
    return [command for part in parts for command in _flatten(part, depth + 1, at)]
