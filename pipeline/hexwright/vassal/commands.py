"""The commands of a saved game, to and from their text."""

import functools
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import NamedTuple

from hexwright.vassal.boards import BoardChoice
from hexwright.vassal.obfuscation import obfuscate_part
from hexwright.vassal.pieces import ADD_PREFIX, Piece, PieceError, Position, split_add_command
from hexwright.vassal.sequence import (
    decode,
    decode_first,
    decode_list,
    encode,
    encode_chain_in_two,
    encode_flag,
    escape,
    parse_integer,
)

SEPARATOR = "\x1b"  # between commands
BEGIN, END = "begin_save", "end_save"
# The owner of the mask of a card that lies face down in a deck.
NOBODY = "nobody"
# Without this, the engine adds the module's at-start stacks and decks to the save's own pieces.
ALREADY_SET_UP = "SETUP_STACK\t"

_STACK_TYPE, _DECK_PREFIX = "stack", "deck;"
_LAYER_PREFIX = "@@"  # of the field of a stack that is no member
_REVERSED = "rev"
# Like pieces differ only in so many innermost traits: the faces, the properties and the basic piece.
_OWN_TRAITS = 3
# Enough for the kinds of piece, and for the ids, of a very large game.
_CACHED_KINDS, _CACHED_IDS = 1 << 11, 1 << 16

# A deck's type repeats its DrawPile's attributes: these, in order, each with its default.
DECK_FIELDS = {
    "draw": "true", "color": "0,0,0", "width": "40", "height": "40", "faceDown": "Always",
    "shuffle": "Always", "allowMultiple": "false", "allowSelect": "false", "reversible": "false",
    "reshuffleCommand": "", "reshuffleTarget": "", "reshuffleMessage": "", "name": "", "shuffleFormat": "",
    "reverseFormat": "", "faceDownFormat": "", "drawFaceUp": "false", "canSave": "false", "shuffleHotkey": "",
    "reshuffleHotkey": "", "maxStack": "10", "countExpressions": "", "expressionCounting": "false",
    "globalCommands": "", "hotkeyOnEmpty": "false", "emptyHotkey": "", "selectDisplayProperty": "$BasicName$",
    "selectSortProperty": "", "restrictOption": "false", "restrictExpression": "",
    "shuffleCommand": "Shuffle", "reverseCommand": "Reverse", "reverseHotkey": "",
}  # fmt: skip


class AddPiece(NamedTuple):
    id: str
    piece: Piece

    def encode(self) -> str:
        return self.piece.slot_text(self.id)


class AddStack(NamedTuple):
    """Members are piece ids, bottom first, and must have been added already."""

    id: str
    position: Position
    members: Sequence[str]
    layer: int | None = None

    @classmethod
    def decode(cls, id: str, state: str) -> "AddStack":
        """The stack whose state is its map, x and y, then its members and perhaps its layer."""
        map, x, y, *rest = [*decode(state, ";"), "", ""]
        members, layer = [], None
        for field in filter(None, rest):
            if not field.startswith(_LAYER_PREFIX):
                members.append(field)
            elif layer is None:
                layer = parse_integer(field.removeprefix(_LAYER_PREFIX))
        return cls(id, Position.decode(map, x, y), tuple(members), layer)

    def encode(self) -> str:
        state = [*self.position.encode(), *self.members]
        if self.layer is not None:
            state.append(f"{_LAYER_PREFIX}{self.layer}")
        return f"{ADD_PREFIX}{escape(self.id, '/')}/{_STACK_TYPE}/{escape(encode(state, ';'), '/')}"


class AddDeck(NamedTuple):
    """`fields` are those of its type, from `list_deck_fields`. Members are piece ids, bottom first."""

    id: str
    position: Position
    members: Sequence[str]
    fields: Sequence[str]
    face_down: bool = True

    @property
    def name(self) -> str:
        return dict(zip(DECK_FIELDS, self.fields, strict=False)).get("name", "")

    @classmethod
    def decode(cls, id: str, type: str, state: str) -> "AddDeck":
        map, x, y, face_down, members = decode_first(state, ";", 5)
        fields = decode(type.removeprefix(_DECK_PREFIX), ";")
        return cls(
            id, Position.decode(map, x, y), tuple(decode_list(members)), tuple(fields), face_down == "true"
        )

    def encode(self) -> str:
        state = [*self.position.encode(), encode_flag(self.face_down)]
        if self.members:
            state.append(encode(self.members, ","))
        type = _DECK_PREFIX + encode(self.fields, ";")
        return ADD_PREFIX + encode((self.id, type, encode(state, ";")), "/")


class SetBoards(NamedTuple):
    """The boards of a map. This is also the text of a BoardPicker's <setup>."""

    map: str
    boards: Sequence[BoardChoice]

    @classmethod
    def decode(cls, map: str, text: str) -> "SetBoards":
        """The choice in a text that has three fields for each board: its name, column and row."""
        fields = decode(text, "\t")
        boards = []
        for start in range(0, len(fields), 3):
            board, column, row, *_ = [*fields[start : start + 3], "", ""]
            name, way_up = decode_first(board, "/", 2)
            boards.append(BoardChoice(name, parse_integer(column), parse_integer(row), way_up == _REVERSED))
        return cls(map, tuple(boards))

    def encode(self) -> str:
        fields = [f"{self.map}BoardPicker"]
        for board in self.boards:
            name = [board.name, _REVERSED] if board.reversed else [board.name]
            fields += [encode(name, "/"), str(board.column), str(board.row)]
        return encode(fields, "\t")


class SetProperty(NamedTuple):
    """`container` is "Module", a map's name or "map:zone"."""

    name: str
    value: str
    container: str = "Module"

    def encode(self) -> str:
        return encode(("GlobalProperty\t", self.name, self.value, self.container), ";")


class SetTurn(NamedTuple):
    """`state` comes from `encode_turn_state`. Trackers are numbered from 0, in the module's order."""

    state: str
    tracker: str = "TurnTracker0"

    def encode(self) -> str:
        return encode((f"TURN{self.tracker}", self.state), "\t")


class Player(NamedTuple):
    """Who holds a side. `password` must never be shown."""

    password: str
    name: str
    side: str

    @classmethod
    def make_stand_in(cls, side: str) -> "Player":
        """One who takes a side only to keep it from being offered. Each needs a password of their own."""
        return cls(f"{side} is not in this scenario", "(not in this scenario)", side)

    @property
    def is_stand_in(self) -> bool:
        return self == self.make_stand_in(self.side)

    def encode(self) -> str:
        return "PLAYER\t" + encode((self.password, self.name, self.side), "\t")

    def __repr__(self) -> str:
        return f"Player(name={self.name!r}, side={self.side!r})"


class OtherCommand(NamedTuple):
    """Any other command, or with `problem` a piece that the engine cannot build."""

    text: str
    problem: str | None = None

    def encode(self) -> str:
        return self.text


Command = AddPiece | AddStack | AddDeck | SetBoards | SetProperty | SetTurn | Player | OtherCommand


def parse_command(text: str) -> Command:
    """The command in a text. One that is unknown or damaged is kept whole, as an OtherCommand."""
    if text.startswith(ADD_PREFIX):
        try:
            return _parse_addition(text)
        except PieceError as error:
            return OtherCommand(text, str(error))

    head, tab, rest = text.partition("\t")
    if not tab:
        return OtherCommand(text)
    if head == "GlobalProperty" and rest.startswith(";"):
        _head, name, value, container = decode_first(text, ";", 4)
        return SetProperty(name, value, container)
    if head == "PLAYER":
        return Player(*decode_first(rest, "\t", 3))
    if head.endswith("BoardPicker"):
        return SetBoards.decode(head.removesuffix("BoardPicker"), rest)
    if head.startswith("TURN"):
        state, *_ = decode(rest, "\t")
        return SetTurn(state, head.removeprefix("TURN"))
    return OtherCommand(text)


def _parse_addition(text: str) -> AddPiece | AddStack | AddDeck:
    id, type, state = split_add_command(text)
    if type == _STACK_TYPE:
        return AddStack.decode(id, state)
    if type.startswith(_DECK_PREFIX):
        return AddDeck.decode(id, type, state)
    return AddPiece(id, Piece.decode(type, state))


def list_deck_fields(attributes: Mapping[str, str]) -> list[str]:
    """The fields of the deck of a DrawPile with these attributes."""
    if attributes.get("reshufflable") != "true":
        attributes = {key: value for key, value in attributes.items() if not key.startswith("reshuffle")}
    return [attributes.get(name, default) for name, default in DECK_FIELDS.items()]


def encode_turn_state(level: str) -> str:
    """The state of a tracker with one top level, from `encode_counter_level` or `encode_list_level`."""
    return encode(("0", level), "|")


def encode_counter_level(value: int, child: str | None = None, *, loop: bool = False, limit: int = -1) -> str:
    """The state of a level that counts. `child` is that of the level within it."""
    return _encode_level(value, [encode_flag(loop), str(limit)], child)


def encode_list_level(index: int, length: int, child: str | None = None, skipped: Container[int] = ()) -> str:
    """The state of a level that steps through a list, and passes over the items at the `skipped` places."""
    first_item, in_use = "0", ",".join("false" if item in skipped else "true" for item in range(length))
    return _encode_level(index, [first_item, in_use], child)


def _encode_level(value: int, own_fields: list[str], child: str | None) -> str:
    current_child = "0"
    fields = [str(value), current_child, *own_fields]
    if child is not None:
        fields.append(child)
    return encode(fields, ";")


# The rest writes what AddPiece and AddStack would, for a build that adds one piece to a great many saves.


_GAP = Position("\0", 0, 0)  # No text of a module can hold a NUL.
_STACK_PART = obfuscate_part(f"{_STACK_TYPE}/")
# A command's text, or else the parts of that as a save holds them.
CommandText = str | tuple[bytes, ...]


class PieceText(NamedTuple):
    """The command that adds a piece, as a save holds it, with gaps for its id and its position."""

    head: tuple[bytes, ...]  # between the id and the position
    tail: bytes  # after the position

    @classmethod
    def of(cls, piece: Piece) -> "PieceText":
        """The piece's command, cut where its id and its position go, and around what like pieces share."""
        types, states = zip(*piece.placed(*_GAP).traits, strict=True)
        shared = max(0, len(types) - _OWN_TRAITS)
        shared_types, own_types = encode_chain_in_two(types, shared, "/")
        shared_states, own_states = encode_chain_in_two(states, shared, "/")
        before, _, after = own_states.rpartition(_spell_place(_GAP))
        head = (
            _encode_shared_part(shared_types),
            _encode_part(f"{own_types}/"),
            _encode_shared_part(shared_states),
            _encode_part(before),
        )
        return cls(head, _encode_part(after))

    def add(self, id: int, place: bytes) -> CommandText:
        """The command. `place` is from `encode_place`."""
        return (_encode_start(id), *self.head, place, self.tail)


def encode_place(position: Position) -> bytes:
    """A position as a save holds it, on a map whose name needs no escaping."""
    return _encode_part(_spell_place(position))


def encode_stack(id: int, place: bytes, members: Iterable[int]) -> CommandText:
    """The command that adds a stack. `place` is from `encode_place`."""
    return (_encode_start(id), _STACK_PART, place, *map(_encode_member, members))


def _spell_place(position: Position) -> str:
    return f"{position.map};{position.x};{position.y}"


def _encode_part(text: str) -> bytes:
    return obfuscate_part(text.replace(SEPARATOR, "\\" + SEPARATOR))


@functools.lru_cache(_CACHED_KINDS)
def _encode_shared_part(text: str) -> bytes:
    return _encode_part(text)


@functools.lru_cache(_CACHED_IDS)
def _encode_start(id: int) -> bytes:
    return obfuscate_part(f"{ADD_PREFIX}{id}/")


@functools.lru_cache(_CACHED_IDS)
def _encode_member(id: int) -> bytes:
    return obfuscate_part(f";{id}")
