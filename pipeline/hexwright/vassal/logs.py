"""Playing a log: what each of its steps changes, and how the game then stands."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from hexwright.findings import Source
from hexwright.limits import NESTING, PIECES
from hexwright.vassal.commands import (
    SEPARATOR,
    AddDeck,
    AddPiece,
    AddStack,
    Command,
    OtherCommand,
    Player,
    SetProperty,
    SetTurn,
    parse_command,
)
from hexwright.vassal.pieces import ADD_PREFIX, Position
from hexwright.vassal.saves import LOG_STEP, Save, SavedPiece
from hexwright.vassal.sequence import decode, decode_first, encode

# The commands that only logs have: -/id, D/id/state and M/id/map/x/y/under, then the old place and the mover.
_REMOVE, _CHANGE, _MOVE = "-/", "D/", "M/"
_CHANGE_PROPERTY = "MutableProperty\t"
_CHAT, _BEGIN_UNDO = "CHAT", "UNDO\ttrue"
# The container of the properties that are no map's or zone's.
_MODULE = "Module"
_FIRST_TRACKER = "TurnTracker0"
# A mover who has taken no side.
_STRANGER = Player("", "", "")
# The engine keeps each roll of a dice button in a property whose name ends so.
ROLL_ENDING = "_result"


class PieceChange(NamedTuple):
    """A piece before and after a step. None stands for one that is not in the game."""

    before: SavedPiece | None
    after: SavedPiece | None


@dataclass(eq=False)
class LogStep:
    """What one press of Step Forward does."""

    number: int  # from 1
    player: Player | None = None  # the engine records who did it only if a piece moved
    pieces: dict[str, PieceChange] = field(default_factory=dict)  # by id
    properties: dict[str, str] = field(default_factory=dict)  # the module's own that it sets
    turn: SetTurn | None = None
    chat: list[str] = field(default_factory=list)
    is_undo: bool = False


@dataclass
class GameSnapshot:
    """All that can change in a game, at one moment."""

    pieces: dict[str, SavedPiece] = field(default_factory=dict)  # by id
    properties: dict[str, str] = field(default_factory=dict)  # the module's own global ones
    turn: SetTurn | None = None  # of its first turn counter

    def copy(self) -> "GameSnapshot":
        return GameSnapshot(dict(self.pieces), dict(self.properties), self.turn)

    def advance(self, step: LogStep) -> None:
        """Make the changes of a step."""
        for id, change in step.pieces.items():
            if change.after:
                self.pieces[id] = change.after
            else:
                self.pieces.pop(id, None)
        self.properties.update(step.properties)
        self.turn = step.turn or self.turn


class PlayedLog(NamedTuple):
    start: GameSnapshot
    steps: list[LogStep]
    end: GameSnapshot


def play_log(save: Save) -> PlayedLog:
    """A log from its start to its end. A save that is no log has no steps."""
    replay = _LogReplay()
    for command in save.commands:
        replay.apply(command)
    start, steps = replay.now.copy(), []
    for number, text in enumerate((text for text in save.texts if text.startswith(LOG_STEP)), 1):
        steps.append(replay.play_step(number, _flatten_step(text, 0, save.at)))
    PIECES.enforce(len(replay.now.pieces), save.at)
    return PlayedLog(start, steps, replay.now)


def list_movers(log: PlayedLog) -> dict[LogStep, str | None]:
    """The name of the player of each step. A step with no move is taken to be the last mover's."""
    player = next((step.player for step in log.steps if step.player), None)
    movers = {}
    for step in log.steps:
        player = step.player or player
        movers[step] = None if player is None or player is _STRANGER else player.name
    return movers


def _flatten_step(step: str, depth: int, at: Source) -> Iterator[str]:
    """The commands in a step. It is a tree of them, each of which may have the prefix again."""
    NESTING.enforce(depth, at)
    parts = decode(step, SEPARATOR)
    if parts == [step]:
        yield step.removeprefix(LOG_STEP)
        return
    for part in parts:
        yield from _flatten_step(part, depth + 1, at)


class _LogReplay:
    """The game as it stands after the commands that have been applied."""

    def __init__(self) -> None:
        self.now = GameSnapshot()
        self._added: dict[str, AddPiece | AddStack | AddDeck] = {}
        self._players: dict[str, Player] = {}  # by password
        self._step = LogStep(0)

    def play_step(self, number: int, texts: Iterator[str]) -> LogStep:
        step = self._step = LogStep(number)
        for text in texts:
            self.apply(parse_command(text))
        return step

    def apply(self, command: Command) -> None:
        match command:
            case AddPiece():
                self._added[command.id] = command
                self._set(command.id, SavedPiece(command.id, command.piece, command.piece.position, None))
            case AddStack() | AddDeck():
                self._added[command.id] = command
                for member in command.members:
                    self._put(member, command.position, command)
            case SetProperty() if command.container == _MODULE:
                self._set_property(command.name, command.value)
            case SetTurn() if self.now.turn is None or command.tracker == _FIRST_TRACKER:
                self.now.turn = self._step.turn = command
            case Player():
                self._players[command.password] = command
            case OtherCommand():
                self._apply_text(command.text)

    def _apply_text(self, text: str) -> None:
        if text.startswith((_REMOVE, _CHANGE, _MOVE)):
            self._apply_to_added(text)
        elif text.startswith(_CHANGE_PROPERTY):
            _prefix, name, _old, new, container = decode_first(text, "\t", 5)
            if container in (_MODULE, ""):
                self._set_property(name, new)
        elif text.startswith(_CHAT):
            self._step.chat.append(text.removeprefix(_CHAT))
        elif text == _BEGIN_UNDO:
            self._step.is_undo = True

    def _apply_to_added(self, text: str) -> None:
        """Remove, change or move the piece, stack or deck that a command names. Unknown ids are ignored."""
        _, id, *fields = decode_first(text, "/", 11)
        if id not in self._added:
            return
        if text.startswith(_REMOVE):
            self._set(id, None)
            del self._added[id]
        elif text.startswith(_CHANGE):
            state, *_ = fields
            self._change(id, state)
        else:
            map, x, y, under, *_old_place, password = fields
            self._step.player = self._players.get(password, _STRANGER)
            self._move(id, Position.decode(map, x, y), self.now.pieces.get(under))

    def _change(self, id: str, state: str) -> None:
        """Give a piece, stack or deck a new state. A piece that has not moved stays in its stack."""
        _plus, _id, type = decode_first(self._added[id].encode(), "/", 3)
        before = self.now.pieces.get(id)
        self.apply(parse_command(ADD_PREFIX + encode((id, type, state), "/")))
        after = self.now.pieces.get(id)
        if before and after and after.position == before.position:
            self._put(id, before.position, before.holder)

    def _move(self, id: str, position: Position, under: SavedPiece | None) -> None:
        """Move a piece to a position, on top of `under`; or move a stack or deck with its members."""
        if isinstance(self._added[id], AddPiece):
            self._put(id, position, under.holder if under and under.position == position else None)
            return
        for member in list(self.now.pieces.values()):
            if member.holder and member.holder.id == id:
                self._put(member.id, position, member.holder)

    def _put(self, id: str, position: Position, holder: AddStack | AddDeck | None) -> None:
        if id in self.now.pieces:
            self._set(id, SavedPiece(id, self.now.pieces[id].piece, position, holder))

    def _set(self, id: str, saved: SavedPiece | None) -> None:
        """Put a piece in the place of the one with this id, or with None remove that, and note the change."""
        earlier = self._step.pieces.get(id)
        before = earlier.before if earlier else self.now.pieces.get(id)
        if before or saved or earlier:
            self._step.pieces[id] = PieceChange(before, saved)
        if saved:
            self.now.pieces[id] = saved
        else:
            self.now.pieces.pop(id, None)

    def _set_property(self, name: str, value: str) -> None:
        self.now.properties[name] = self._step.properties[name] = value
