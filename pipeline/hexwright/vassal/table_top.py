"""Moving, adding and removing the pieces of a saved game, leaving every other command as it is."""

from collections.abc import Callable, Iterable

from hexwright.vassal.commands import END, AddDeck, AddPiece, AddStack, Command, Other
from hexwright.vassal.pieces import Piece, Position


class TableTop:
    """`identify` gives one name for a map's name and its id. `layer` says which pieces can share a stack."""

    def __init__(
        self,
        commands: Iterable[Command],
        identify: Callable[[str | None], str | None],
        layer: Callable[[Piece, Position], str | None],
    ) -> None:
        self._commands: list[Command | None] = list(commands)
        self._identify, self._layer = identify, layer
        self._index = {
            c.id: n for n, c in enumerate(self._commands) if isinstance(c, AddPiece | AddStack | AddDeck)
        }
        self._stack_of = {id: c.id for c in self._commands if isinstance(c, AddStack) for id in c.members}
        self._stacks_at: dict[Position, list[str]] = {}
        for command in self._commands:
            if isinstance(command, AddStack):
                self._stacks_at.setdefault(self._spot(command.position), []).append(command.id)
        adds = self._index.values()
        ends = [n for n, c in enumerate(self._commands) if c == Other(END)]
        # What is added goes after the last piece, and before the end.
        self._insert_at = max(adds) + 1 if adds else min(ends, default=len(self._commands))
        self._length = len(self._commands)

    def commands(self) -> list[Command]:
        old, new = self._commands[: self._length], self._commands[self._length :]
        return [c for c in (*old[: self._insert_at], *new, *old[self._insert_at :]) if c is not None]

    def piece(self, id: str) -> Piece:
        command = self._commands[self._index[id]]
        assert isinstance(command, AddPiece)
        return command.piece

    def replace(self, id: str, piece: Piece) -> None:
        self._commands[self._index[id]] = AddPiece(id, piece)

    def remove(self, id: str) -> None:
        self._commands[self._index[id]] = None
        if (stack := self._stack(self._stack_of.pop(id, ""))) is not None:
            members = [member for member in stack.members if member != id]
            self._commands[self._index[stack.id]] = stack._replace(members=members) if members else None

    def put(self, piece: Piece, position: Position, id: str | None = None) -> None:
        """On top of what is there."""
        id = id or self._fresh_id()
        self._append(AddPiece(id, piece.placed(*position)))
        if (layer := self._layer(piece, position)) is None:
            return
        here = self._stacks_at.setdefault(self._spot(position), [])
        stacks = (stack for stack in map(self._stack, here) if stack and stack.members[:1])
        under = next((s for s in stacks if self._top_layer(s) == layer), None)
        if under:
            # A stack must come after its members.
            self._commands[self._index[under.id]] = None
        else:
            here.append((under := AddStack(self._fresh_id(), position, ())).id)
        self._append(under._replace(members=[*under.members, id]))
        self._stack_of[id] = under.id

    def _top_layer(self, stack: AddStack) -> str | None:
        top = self._commands[self._index[stack.members[-1]]] if stack.members[-1] in self._index else None
        return self._layer(top.piece, stack.position) if isinstance(top, AddPiece) else None

    def _stack(self, id: str) -> AddStack | None:
        command = self._commands[self._index[id]] if id in self._index else None
        return command if isinstance(command, AddStack) else None

    def _append(self, command: AddPiece | AddStack) -> None:
        self._index[command.id] = len(self._commands)
        self._commands.append(command)

    def _fresh_id(self) -> str:
        number = len(self._commands)
        while str(number) in self._index:
            number += 1
        return str(number)

    def _spot(self, position: Position) -> Position:
        return position._replace(map=self._identify(position.map))
