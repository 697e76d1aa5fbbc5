"""Where the pieces of a log stand once its steps have been played."""

from collections.abc import Iterator

from hexwright.findings import Source
from hexwright.limits import NESTING, PIECES
from hexwright.vassal.commands import AddDeck, AddPiece, AddStack, Command, Other, parse_command
from hexwright.vassal.pieces import Position
from hexwright.vassal.saves import Save, SavedPiece
from hexwright.vassal.sequence import decode, encode, integer

_STEP = "LOG\t"


def steps(save: Save) -> Iterator[Command]:
    """What an undo takes back is followed by the commands that reverse it."""
    for text in save.texts:
        if text.startswith(_STEP):
            yield from map(parse_command, _parts(text, 0, save.at))


def _parts(step: str, depth: int, at: Source) -> Iterator[str]:
    """A step is a tree of commands, each of which may have the prefix again."""
    NESTING.enforce(depth, at)
    parts = decode(step, "\x1b")
    if parts == [step]:
        yield step.removeprefix(_STEP)
    else:
        for part in parts:
            yield from _parts(part, depth + 1, at)


def played(save: Save) -> list[SavedPiece]:
    """For a save that is no log, just its pieces."""
    table = _Table()
    for command in (*save.commands, *steps(save)):
        table.apply(command)
    PIECES.enforce(len(table.pieces), save.at)
    return list(table.pieces.values())


class _Table:
    def __init__(self) -> None:
        self.pieces: dict[str, SavedPiece] = {}
        self._added: dict[str, AddPiece | AddStack | AddDeck] = {}

    def apply(self, command: Command) -> None:
        if isinstance(command, AddPiece):
            self._added[command.id] = command
            self.pieces[command.id] = SavedPiece(command.id, command.piece, command.piece.position, None)
        elif isinstance(command, AddStack | AddDeck):
            self._added[command.id] = command
            for id in command.members:
                self._put(id, command.position, command)
        elif isinstance(command, Other) and command.text[:2] in ("-/", "D/", "M/"):
            kind, id, *fields = decode(command.text, "/") + [""] * 4
            if id not in self._added:
                return
            if kind == "-":
                self.pieces.pop(id, None)
                del self._added[id]
            elif kind == "D":
                self._change(id, fields[0])
            else:
                map, x, y = fields[:3]
                self._move(id, Position(None if map == "null" else map, integer(x), integer(y)))

    def _put(self, id: str, position: Position, holder: AddStack | AddDeck | None) -> None:
        if id in self.pieces:
            self.pieces[id] = self.pieces[id]._replace(position=position, holder=holder)

    def _change(self, id: str, state: str) -> None:
        """As if it were added again, in the new state."""
        type = decode(self._added[id].encode(), "/")[2]
        before = self.pieces.get(id)
        self.apply(parse_command("+/" + encode((id, type, state), "/")))
        if before and (now := self.pieces.get(id)) and now.position == before.position:
            self._put(id, before.position, before.holder)

    def _move(self, id: str, position: Position) -> None:
        if isinstance(pile := self._added[id], AddPiece):
            self._put(id, position, None)
            return
        for member in pile.members:
            if member in self.pieces and (holder := self.pieces[member].holder) and holder.id == id:
                self._put(member, position, holder)
