"""Toolbar buttons that give one command to many pieces."""

from typing import NamedTuple

from hexwright.model.base import Origin, Spec
from hexwright.model.play_spec import Keystroke
from hexwright.model.values import Many, Name


class ButtonSpec(Spec):
    """A toolbar button that gives one command to many pieces."""

    shorthand = "command"

    command: Name
    """The command, by its text in the pieces' menu."""
    pieces: Many[Name] = ()
    """Piece types, units, or values of the column `type`. By default, all pieces that have the command."""
    side: Many[Name] = ()
    nation: Many[Name] = ()
    state: Many[Name] = ()
    """What a piece must be just then: a condition, its back, `reduced`, `moved`, `hidden`, or `not` one."""
    key: Keystroke | None = None


class PieceButton(NamedTuple):
    text: str
    origin: Origin
    command: str  # as the maker wrote it
    units: frozenset[str]  # the ids of those that it names, whether or not they have the command
    states: tuple[str, ...] = ()
    shortcut: str = ""
    is_whole: bool = True  # false if a mistake may have cost it some of its units
