"""The turn and the phase, read back from a saved game."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hexwright.formats.words import fold
from hexwright.model.game import Game
from hexwright.modules.turn_counters import FIELDS_BEFORE_CHILD
from hexwright.vassal.commands import SetTurn
from hexwright.vassal.sequence import decode, parse_integer

# As in "3" or "Turn 3 (May)". A number with four digits is a year.
_NUMBERED_TURN = re.compile(r"(?:(?:game )?turn )?(?P<number>[1-9][0-9]{0,2})(?: \(.*\))?")


class SavedTurn(NamedTuple):
    turn: int | None = None
    phase: str | None = None


def decode_turn(game: Game, command: SetTurn) -> SavedTurn:
    """The turn and the phase to which a command puts the tracker of a new module."""
    *_, turn_level = decode(command.state, "|")
    value, *_ = fields = decode(turn_level, ";")
    # A built module lists its turns from 0 where the calendar ends, and counts them where it does not.
    turn = parse_integer(value) + 1 if game.calendar.turns else parse_integer(value)
    phase = None
    if len(fields) > FIELDS_BEFORE_CHILD:
        place, *_ = decode(fields[FIELDS_BEFORE_CHILD], ";")
        phase = dict(enumerate(game.calendar.phases or game.sides)).get(parse_integer(place))
    return SavedTurn(max(1, turn), phase)


def interpret_levels(game: Game, levels: Sequence[str]) -> SavedTurn:
    """The turn and the phase that a base's own counter shows with these values, from the outermost.

    The turn is known if the first is a turn's number or name. The others together are the phase.
    """
    if not levels:
        return SavedTurn()
    outermost, *inner = levels
    turn = {fold(name): number for number, name in enumerate(game.calendar.names, 1)}.get(fold(outermost))
    if turn is None and (numbered := _NUMBERED_TURN.fullmatch(fold(outermost))):
        turn = int(numbered["number"])
    shown = inner if turn else levels
    phases = {fold(phase): phase for phase in game.calendar.phases}
    for text in (" ".join(shown), *shown):
        if fold(text) in phases:
            return SavedTurn(turn, phases[fold(text)])
    return SavedTurn(turn, " ".join(shown) or None)
