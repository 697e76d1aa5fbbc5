"""What players have besides maps and pieces: dice, hotkeys, and the seats that they take."""

from typing import NamedTuple

from hexwright.formats.picture import Picture
from hexwright.model.base import Origin

SOLO = "Solo"


class Hotkey(NamedTuple):
    """The keystroke of a toolbar button."""

    shortcut: str  # as people write it; empty for none
    help: str
    origin: Origin | None = None  # None unless the maker chose it


class DieFace(NamedTuple):
    text: str
    picture: Picture | None = None


class Dice(NamedTuple):
    """What one button rolls."""

    name: str
    number: int
    sides: int
    plus: int = 0  # added to the total
    faces: tuple[DieFace, ...] = ()  # empty for dice that are numbered from 1
    asks: bool = False  # how many to roll
    hotkey: Hotkey = Hotkey("", "")


class ToolbarKeys(NamedTuple):
    next: Hotkey = Hotkey("Ctrl+N", "Go on to the next phase or turn.")
    back: Hotkey = Hotkey("Ctrl+Shift+N", "Go back one phase or turn.")
    charts: Hotkey = Hotkey("Ctrl+K", "Show or hide the charts.")
    odds: Hotkey = Hotkey("Ctrl+O", "Work out the odds for the selected units.")
    roll: Hotkey = Hotkey("Ctrl+Shift+R", "Roll for the battle last worked on.")


class Seat(NamedTuple):
    """What one player of a scenario plays: a side of the game, or some nations."""

    name: str
    nations: frozenset[str]
    side: str | None = None  # the side whose hand and private boards it has; None if it has its own hand
