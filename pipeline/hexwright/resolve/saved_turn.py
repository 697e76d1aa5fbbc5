"""The turn and the phase, read back from a game that was saved with a new module."""

from typing import NamedTuple

from hexwright.model.game import Game
from hexwright.vassal.commands import SetTurn
from hexwright.vassal.logs import list_log_steps
from hexwright.vassal.saves import Save
from hexwright.vassal.sequence import decode, parse_integer

# A level's state has its value, two fields of its own and the place of its child, and then that child's.
_FIELDS_BEFORE_CHILD = 4


class SavedTurn(NamedTuple):
    turn: int | None = None
    phase: str | None = None


def read_saved_turn(game: Game, save: Save) -> SavedTurn:
    """Where the save or the log ends. A base's tracker is its own, and cannot be read."""
    commands = [
        command for command in (*save.commands, *list_log_steps(save)) if isinstance(command, SetTurn)
    ]
    if game.base or not commands:
        return SavedTurn()
    return decode_turn(game, commands[-1])


def decode_turn(game: Game, command: SetTurn) -> SavedTurn:
    """The turn and the phase to which a command puts the tracker of a new module."""
    *_, turn_level = decode(command.state, "|")
    value, *_ = fields = decode(turn_level, ";")
    # A built module lists its turns from 0 where the calendar ends, and counts them where it does not.
    turn = parse_integer(value) + 1 if game.calendar.turns else parse_integer(value)
    phase = None
    if len(fields) > _FIELDS_BEFORE_CHILD:
        place, *_ = decode(fields[_FIELDS_BEFORE_CHILD], ";")
        phase = dict(enumerate(game.calendar.phases or game.sides)).get(parse_integer(place))
    return SavedTurn(max(1, turn), phase)
