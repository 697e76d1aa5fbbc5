"""The commands of a saved game, to and from their text."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from hexwright.vassal.boards import BoardChoice
from hexwright.vassal.pieces import Piece, PieceError, Position
from hexwright.vassal.sequence import decode, decode_list, encode, escape, integer

BEGIN, END = "begin_save", "end_save"
# Without this, the engine adds the module's at-start stacks and decks to the save's own pieces.
ALREADY_SET_UP = "SETUP_STACK\t"


class AddPiece(NamedTuple):
    id: str
    piece: Piece

    def encode(self) -> str:
        return self.piece.slot_text(self.id)


class PieceText(NamedTuple):
    """The command that adds a piece, with gaps for its id and position, to add it many times quickly."""

    head: str
    tail: str

    @classmethod
    def of(cls, piece: Piece) -> "PieceText":
        head, _, tail = piece.placed("\0", 0, 0).slot_text("").rpartition("\0;0;0")
        return cls(head.removeprefix("+/"), tail)

    def add(self, id: int, place: str) -> str:
        """`place` is from `place_text`."""
        return f"+/{id}{self.head}{place}{self.tail}"


def place_text(position: Position) -> str:
    """For a map whose name needs no escaping."""
    return f"{position.map};{position.x};{position.y}"


def stack_text(id: int, place: str, members: Iterable[int]) -> str:
    return f"+/{id}/stack/{place};{';'.join(map(str, members))}"


class AddStack(NamedTuple):
    """Members are piece ids, bottom first, and must have been added already."""

    id: str
    position: Position
    members: Sequence[str]
    layer: int | None = None

    def encode(self) -> str:
        layer = [] if self.layer is None else [f"@@{self.layer}"]
        state = encode([*_place(self.position), *self.members, *layer], ";")
        return f"+/{escape(self.id, '/')}/stack/{escape(state, '/')}"


class AddDeck(NamedTuple):
    """`fields` are those of its type, from `pile_fields`. Members are piece ids, bottom first."""

    id: str
    position: Position
    members: Sequence[str]
    fields: Sequence[str]
    face_down: bool = True

    @property
    def name(self) -> str:
        return self.fields[12] if len(self.fields) > 12 else ""

    def encode(self) -> str:
        members = [encode(self.members, ",")] if self.members else []
        state = encode([*_place(self.position), _flag(self.face_down), *members], ";")
        return "+/" + encode((self.id, "deck;" + encode(self.fields, ";"), state), "/")


class SetBoards(NamedTuple):
    """Also the text of a BoardPicker's <setup>."""

    map: str
    boards: Sequence[BoardChoice]

    def encode(self) -> str:
        fields = [f"{self.map}BoardPicker"]
        for board in self.boards:
            fields += [
                encode([board.name] + ["rev"] * board.reversed, "/"),
                str(board.column),
                str(board.row),
            ]
        return encode(fields, "\t")


class SetProperty(NamedTuple):
    """`container` is "Module", a map's name or "map:zone"."""

    name: str
    value: str
    container: str = "Module"

    def encode(self) -> str:
        return encode(("GlobalProperty\t", *self), ";")


class SetTurn(NamedTuple):
    """`state` comes from `turn_state`. Trackers are numbered from 0, in the module's order."""

    state: str
    tracker: str = "TurnTracker0"

    def encode(self) -> str:
        return encode((f"TURN{self.tracker}", self.state), "\t")


class Player(NamedTuple):
    """Who holds a side. `password` must never be shown."""

    password: str
    name: str
    side: str

    def encode(self) -> str:
        return "PLAYER\t" + encode(self, "\t")

    def __repr__(self) -> str:
        return f"Player(name={self.name!r}, side={self.side!r})"


class Other(NamedTuple):
    """Any other command, or with `problem` a piece that the engine cannot build."""

    text: str
    problem: str | None = None

    def encode(self) -> str:
        return self.text


Command = AddPiece | AddStack | AddDeck | SetBoards | SetProperty | SetTurn | Player | Other


# A deck's type repeats its DrawPile's attributes: these, in order, each with its default.
_DECK_FIELDS = """draw=true color=0,0,0 width=40 height=40 faceDown=Always shuffle=Always allowMultiple=false
    allowSelect=false reversible=false reshuffleCommand reshuffleTarget reshuffleMessage name shuffleFormat
    reverseFormat faceDownFormat drawFaceUp=false canSave=false shuffleHotkey reshuffleHotkey maxStack=10
    countExpressions expressionCounting=false globalCommands hotkeyOnEmpty=false emptyHotkey
    selectDisplayProperty=$BasicName$ selectSortProperty restrictOption=false restrictExpression
    shuffleCommand=Shuffle reverseCommand=Reverse reverseHotkey"""


def pile_fields(attributes: Mapping[str, str]) -> list[str]:
    """The type of the deck of a DrawPile with these attributes."""
    if attributes.get("reshufflable") != "true":
        attributes = {key: value for key, value in attributes.items() if not key.startswith("reshuffle")}
    defaults = (field.partition("=") for field in _DECK_FIELDS.split())
    return [attributes.get(name, default) for name, _, default in defaults]


def turn_state(level: str) -> str:
    """The state of a tracker with one top level, from `counter_level` or `list_level`."""
    return encode(("0", level), "|")


def counter_level(value: int, child: str | None = None, *, loop: bool = False, limit: int = -1) -> str:
    return _level(value, [_flag(loop), str(limit)], child)


def list_level(index: int, length: int, child: str | None = None) -> str:
    return _level(index, ["0", ",".join(["true"] * length)], child)


def parse_command(text: str) -> Command:
    if text.startswith("+/"):
        return _parse_add(text)
    head, tab, rest = text.partition("\t")
    if head == "GlobalProperty" and rest.startswith(";"):
        return SetProperty(*[*decode(text, ";"), "", ""][1:4])
    if head == "PLAYER" and tab:
        return Player(*[*decode(rest, "\t"), "", ""][:3])
    if head.endswith("BoardPicker") and tab:
        fields = [*decode(rest, "\t"), "", ""]
        boards = []
        for name, column, row in zip(fields[::3], fields[1::3], fields[2::3], strict=False):
            name, *turned = decode(name, "/")
            boards.append(BoardChoice(name, integer(column), integer(row), turned[:1] == ["rev"]))
        return SetBoards(head.removesuffix("BoardPicker"), tuple(boards))
    if head.startswith("TURN") and tab:
        return SetTurn(decode(rest, "\t")[0], head.removeprefix("TURN"))
    return Other(text)


def _parse_add(text: str) -> Command:
    parts = decode(text[2:], "/")
    if len(parts) < 3:
        return Other(text, "its text does not have the form +/id/type/state")
    id, type, state = parts[:3]
    if type != "stack" and not type.startswith("deck;"):
        try:
            return AddPiece(id, Piece.decode(type, state))
        except PieceError as error:
            return Other(text, str(error))
    fields = decode(state, ";")
    map, x, y = [*fields, "", ""][:3]
    position = Position(None if map == "null" else map, integer(x), integer(y))
    if type == "stack":
        layer = next((integer(f[2:]) for f in fields[3:] if f.startswith("@@")), None)
        return AddStack(id, position, tuple(f for f in fields[3:] if f and not f.startswith("@@")), layer)
    face_down, members = [*fields[3:], "", ""][:2]
    return AddDeck(
        id, position, tuple(decode_list(members)), tuple(decode(type[5:], ";")), face_down == "true"
    )


def _level(value: int, own: list[str], child: str | None) -> str:
    return encode([str(value), "0", *own, *([] if child is None else [child])], ";")


def _place(position: Position) -> tuple[str, str, str]:
    return "null" if position.map is None else position.map, str(position.x), str(position.y)


def _flag(value: bool) -> str:
    return "true" if value else "false"
