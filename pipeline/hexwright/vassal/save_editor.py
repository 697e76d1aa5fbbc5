"""Moving, adding and removing the pieces of a saved game, leaving every other command as it is."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from hexwright.vassal.commands import END, AddDeck, AddPiece, AddStack, Command, OtherCommand
from hexwright.vassal.pieces import Piece, Position


class SaveEditor:
    """The commands of a save, with the changes made so far.

    `identify` takes a map's name or its id, and gives the same text for both. `layer` names a piece's layer
    at a position: only pieces of one layer share a stack, and one whose layer is None does not stack.
    """

    def __init__(
        self,
        commands: Iterable[Command],
        identify: Callable[[str | None], str | None],
        layer: Callable[[Piece, Position], str | None],
    ) -> None:
        self._identify, self._layer = identify, layer
        # The original commands and then the new ones. One that is removed leaves None, so indexes hold.
        self._commands: list[Command | None] = list(commands)
        self._original_count = len(self._commands)
        self._index_of: dict[str, int] = {}
        self._stack_of: dict[str, str] = {}
        self._stacks_at: dict[Position, list[str]] = defaultdict(list)
        for index, command in enumerate(self._commands):
            if isinstance(command, AddPiece | AddStack | AddDeck):
                self._index_of[command.id] = index
            if isinstance(command, AddStack):
                self._stack_of.update(dict.fromkeys(command.members, command.id))
                self._list_stacks_at(command.position).append(command.id)
        self._insert_at = self._find_insertion_point()

    def commands(self) -> list[Command]:
        """All the commands, in the order to save them in."""
        before = self._commands[: self._insert_at]
        after = self._commands[self._insert_at : self._original_count]
        new = self._commands[self._original_count :]
        return [command for command in before + new + after if command is not None]

    def piece(self, id: str) -> Piece:
        command = self._commands[self._index_of[id]]
        assert isinstance(command, AddPiece)
        return command.piece

    def replace(self, id: str, piece: Piece) -> None:
        self._commands[self._index_of[id]] = AddPiece(id, piece)

    def remove(self, id: str) -> None:
        """Take a piece out of the game and of its stack, which goes too if that leaves it empty."""
        self._commands[self._index_of[id]] = None
        stack = self._get_command(self._stack_of.pop(id, ""))
        if isinstance(stack, AddStack):
            members = [member for member in stack.members if member != id]
            self._commands[self._index_of[stack.id]] = stack._replace(members=members) if members else None

    def put(self, piece: Piece, position: Position, id: str | None = None) -> None:
        """Add a piece, on top of any stack of its layer that is there."""
        id = id or self._make_id()
        self._append(AddPiece(id, piece.placed(*position)))
        layer = self._layer(piece, position)
        if layer is None:
            return

        if stack := self._find_stack(position, layer):
            # A stack must come after its members, so it moves to the end.
            self._commands[self._index_of[stack.id]] = None
        else:
            stack = AddStack(self._make_id(), position, members=())
            self._list_stacks_at(position).append(stack.id)
        self._append(stack._replace(members=[*stack.members, id]))
        self._stack_of[id] = stack.id

    def _find_insertion_point(self) -> int:
        """Where new commands go: after the last piece, and before the end."""
        if self._index_of:
            return max(self._index_of.values()) + 1
        if OtherCommand(END) in self._commands:
            return self._commands.index(OtherCommand(END))
        return len(self._commands)

    def _find_stack(self, position: Position, layer: str) -> AddStack | None:
        """The first stack there whose top piece is of this layer."""
        for stack in map(self._get_command, self._list_stacks_at(position)):
            if isinstance(stack, AddStack) and stack.members:
                top = self._get_command(stack.members[-1])
                if isinstance(top, AddPiece) and self._layer(top.piece, stack.position) == layer:
                    return stack
        return None

    def _list_stacks_at(self, position: Position) -> list[str]:
        """The ids of the stacks at a position. It is the index's own list, so appending to it records one."""
        return self._stacks_at[position._replace(map=self._identify(position.map))]

    def _get_command(self, id: str) -> Command | None:
        """The command that adds this id; None if there is none, or it has been removed."""
        return self._commands[self._index_of[id]] if id in self._index_of else None

    def _append(self, command: AddPiece | AddStack) -> None:
        self._index_of[command.id] = len(self._commands)
        self._commands.append(command)

    def _make_id(self) -> str:
        """An id that no piece, stack or deck has."""
        number = len(self._commands)
        while str(number) in self._index_of:
            number += 1
        return str(number)
