"""The commands that pieces answer to. Menus, keys and the help page are all made from these."""

from typing import NamedTuple

from hexwright.vassal.keys import named_key, parse_keystroke


class PieceCommand(NamedTuple):
    text: str
    shortcut: str
    help: str

    @property
    def key(self) -> str:
        return parse_keystroke(self.shortcut)


FLIP = PieceCommand("Flip", "Ctrl+F", "Turn a two-sided counter over.")
LOSE_STEP = PieceCommand("Lose a step", "Ctrl+L", "Lose a step; on a track, take 1.")
GAIN_STEP = PieceCommand("Regain a step", "Ctrl+G", "Regain a step; on a track, add 1.")
REVEAL = PieceCommand(
    "Reveal or hide", "Ctrl+H", "Show a block or a card to all. A hidden block has a dark frame."
)
ELIMINATE = PieceCommand("Eliminate", "Ctrl+E", "Send a unit to the Eliminated window, or discard a card.")
RETURN = PieceCommand(
    "Return to map",
    "Ctrl+R",
    "Put an eliminated unit back, bring a reinforcement on at its hex, or return a card to its deck.",
)
MARK_MOVED = PieceCommand("Mark as moved", "Ctrl+M", "Set or clear the moved mark.")
TRAIL = PieceCommand("Show trail", "Ctrl+T", "Show or hide the way that a unit has come.")
CLONE = PieceCommand("Clone", "Ctrl+C", "Copy a marker.")
DELETE = PieceCommand("Delete", "Ctrl+D", "Remove a piece from the game.")
SET_VALUE = PieceCommand("Set value", "Ctrl+V", "Type a track's value.")

ALL = (FLIP, LOSE_STEP, GAIN_STEP, REVEAL, ELIMINATE, RETURN, MARK_MOVED, TRAIL, CLONE, DELETE, SET_VALUE)

# A hex map sends this to each piece that is put on it.
MOVED = named_key("Moved")
# The key of a hex map's own button.
CLEAR_MOVED = "Ctrl+Shift+M"
