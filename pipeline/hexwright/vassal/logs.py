"""Where the pieces of a log stand once its steps have been played."""

from collections.abc import Iterator

from hexwright.findings import Source
from hexwright.limits import NESTING, PIECES
from hexwright.vassal.commands import (
    AddDeck,
    AddPiece,
    AddStack,
    Command,
    OtherCommand,
    SetProperty,
    parse_command,
)
from hexwright.vassal.pieces import ADD_PREFIX, Position
from hexwright.vassal.saves import LOG_STEP, SEPARATOR, Save, SavedPiece, place_added
from hexwright.vassal.sequence import decode, decode_first, encode

# The commands that only logs have: -/id, D/id/state and M/id/map/x/y.
_REMOVE, _CHANGE, _MOVE = "-/", "D/", "M/"
_CHANGE_PROPERTY = "MutableProperty\t"
# The container of the properties that are no map's or zone's.
_MODULE = "Module"


def list_log_steps(save: Save) -> Iterator[Command]:
    """The commands of a log's steps, in order. What was undone is followed by those that reverse it."""
    for text in save.texts:
        if text.startswith(LOG_STEP):
            yield from map(parse_command, _flatten_step(text, 0, save.at))


def replay_log(save: Save) -> list[SavedPiece]:
    """The pieces at the end of a log. For a save that is no log, they are just its pieces."""
    replay = _LogReplay()
    for command in (*save.commands, *list_log_steps(save)):
        replay.apply(command)
    PIECES.enforce(len(replay.pieces), save.at)
    return list(replay.pieces.values())


def read_global_properties(save: Save) -> dict[str, str]:
    """The module's own global properties at the end of a save or a log."""
    values = {}
    for command in (*save.commands, *list_log_steps(save)):
        if isinstance(command, SetProperty) and command.container == _MODULE:
            values[command.name] = command.value
        elif isinstance(command, OtherCommand) and command.text.startswith(_CHANGE_PROPERTY):
            _prefix, name, _old, new, container, *_ = decode(command.text + "\t" * 4, "\t")
            if container in (_MODULE, ""):
                values[name] = new
    return values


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
    """The pieces as they stand after the commands that have been applied."""

    def __init__(self) -> None:
        self.pieces: dict[str, SavedPiece] = {}
        self._added: dict[str, AddPiece | AddStack | AddDeck] = {}

    def apply(self, command: Command) -> None:
        if isinstance(command, AddPiece | AddStack | AddDeck):
            self._added[command.id] = command
            place_added(command, self.pieces)
        elif isinstance(command, OtherCommand) and command.text.startswith((_REMOVE, _CHANGE, _MOVE)):
            self._apply_to_added(command.text)

    def _apply_to_added(self, text: str) -> None:
        """Remove, change or move the piece, stack or deck that a command names. Unknown ids are ignored."""
        _, id, *fields = decode_first(text, "/", 5)
        if id not in self._added:
            return
        if text.startswith(_REMOVE):
            self.pieces.pop(id, None)
            del self._added[id]
        elif text.startswith(_CHANGE):
            state, *_ = fields
            self._change(id, state)
        else:
            self._move(id, Position.decode(*fields))

    def _change(self, id: str, state: str) -> None:
        """Give a piece, stack or deck a new state. A piece that has not moved stays in its stack."""
        _plus, _id, type = decode_first(self._added[id].encode(), "/", 3)
        before = self.pieces.get(id)
        self.apply(parse_command(ADD_PREFIX + encode((id, type, state), "/")))
        after = self.pieces.get(id)
        if before and after and after.position == before.position:
            self._put(id, before.position, before.holder)

    def _move(self, id: str, position: Position) -> None:
        """Move a piece out of its stack to a position, or move a stack or deck with its members."""
        moved = self._added[id]
        if isinstance(moved, AddPiece):
            self._put(id, position, None)
            return
        for member in moved.members:
            holder = self.pieces[member].holder if member in self.pieces else None
            if holder and holder.id == id:  # It has not left since.
                self._put(member, position, holder)

    def _put(self, id: str, position: Position, holder: AddStack | AddDeck | None) -> None:
        if id in self.pieces:
            self.pieces[id] = self.pieces[id]._replace(position=position, holder=holder)
