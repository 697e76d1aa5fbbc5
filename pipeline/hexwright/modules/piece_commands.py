"""The commands that pieces answer to. Menus, keys, their clashes and the help page are all made from these.

The trait that carries out a command listens for its `key` and has no menu text. The player's text and
keystroke are in the piece's menu alone, so that a maker can change them under a saved game.
"""

from enum import IntEnum
from typing import NamedTuple
from urllib.parse import quote

from hexwright.formats.words import fold
from hexwright.vassal.keys import named_key, parse_keystroke


class MenuGroup(IntEnum):
    """The parts of a menu, from the top. A line separates each from the next."""

    STRENGTH = 1
    STATE = 2
    LEAVING = 3
    AROUND = 4
    MOVEMENT = 5
    LAST = 6


class PieceCommand(NamedTuple):
    text: str  # as usually shown, and as a maker names it
    shortcut: str  # as people write it; empty for none
    help: str
    group: MenuGroup = MenuGroup.STATE
    # Saved games hold its text and keystroke in a trait with a state. Refresh Counters keeps a state only
    # where the trait is the same in every field, so that trait can never change.
    is_frozen: bool = False
    # Names its signal where the text is the maker's, which could be that of another command.
    subject: str = ""

    @property
    def signal(self) -> str:
        """The named key by which menus and buttons give the command."""
        return name_signal(self.subject or self.text)

    @property
    def key(self) -> str:
        """The key that the trait which carries it out listens for."""
        return parse_keystroke(self.shortcut) if self.is_frozen else self.signal


def name_signal(text: str) -> str:
    """A key that no keyboard sends, and that no base module uses. The text may hold any character."""
    return named_key("Do " + quote(text, safe=" "))


FLIP = PieceCommand("Flip", "Ctrl+F", "Turn a two-sided counter over.", MenuGroup.STRENGTH, is_frozen=True)
LOSE_STEP = PieceCommand(
    "Lose a step", "Ctrl+L", "Take a step from a unit.", MenuGroup.STRENGTH, is_frozen=True
)
GAIN_STEP = PieceCommand(
    "Regain a step", "Ctrl+G", "Give a step back to a unit.", MenuGroup.STRENGTH, is_frozen=True
)
REVEAL = PieceCommand(
    "Reveal or hide",
    "Ctrl+H",
    "Show a piece to all, or hide it again. A hidden one has a dark frame.",
    MenuGroup.STRENGTH,
    is_frozen=True,
)
TURN_RIGHT = PieceCommand("Turn right", "Ctrl+]", "Change a piece's facing clockwise.")
TURN_LEFT = PieceCommand("Turn left", "Ctrl+[", "Change a piece's facing anticlockwise.")
EDIT_LABEL = PieceCommand("Change label", "Ctrl+B", "Type a text on a piece.")
ELIMINATE = PieceCommand(
    "Eliminate", "Ctrl+E", "Send a unit to its dead pile.", MenuGroup.LEAVING, is_frozen=True
)
RETURN = PieceCommand(
    "Return to map",
    "Ctrl+R",
    "Put a unit back where it left the map, or bring a reinforcement on at its hex.",
    MenuGroup.LEAVING,
    is_frozen=True,
)
SHOW_RANGE = PieceCommand(
    "Show range", "Ctrl+A", "Shade the hexes in range, or stop doing so.", MenuGroup.AROUND
)
MARK_MOVED = PieceCommand(
    "Mark as moved", "Ctrl+M", "Set or clear the moved mark.", MenuGroup.MOVEMENT, is_frozen=True
)
TRAIL = PieceCommand("Show trail", "Ctrl+T", "Show or hide the way that a unit has come.", MenuGroup.MOVEMENT)
CLONE = PieceCommand("Clone", "Ctrl+C", "Copy a marker.", MenuGroup.LAST)
DELETE = PieceCommand("Delete", "Ctrl+D", "Remove a piece from the game.", MenuGroup.LAST)
FROZEN = (FLIP, LOSE_STEP, GAIN_STEP, REVEAL, ELIMINATE, RETURN, MARK_MOVED)

# Cards and tracks have no type, so their menus are always these.
TURN_CARD = REVEAL._replace(help="Show a card to all, or hide it again.")
DISCARD = ELIMINATE._replace(text="Discard", help="Put a card on its deck's discards.")
RETURN_CARD = RETURN._replace(text="Return to deck", help="Put a card back in its deck.")
OF_CARDS = (TURN_CARD, DISCARD, RETURN_CARD)
ADD_ONE = GAIN_STEP._replace(text="Add 1", help="Add 1 to a track.")
TAKE_ONE = LOSE_STEP._replace(text="Take 1", help="Take 1 from a track.")
SET_VALUE = PieceCommand("Set value", "Ctrl+V", "Type a track's value.", is_frozen=True)
OF_TRACKS = (ADD_ONE, TAKE_ONE, SET_VALUE)

# The commands of a battle's markers.
ROLL_BATTLE = PieceCommand("Roll", "Ctrl+R", "Roll for the marker's battle.", subject="roll for a battle")
SHIFT_RIGHT = PieceCommand("Shift right", "Ctrl+]", "Move its battle one column in the attacker's favour.")
SHIFT_LEFT = PieceCommand("Shift left", "Ctrl+[", "Move its battle one column in the defender's favour.")
RAISE_ROLL = PieceCommand("Add 1 to the roll", "Ctrl+G", "Add 1 to the attacker's roll.")
LOWER_ROLL = PieceCommand("Take 1 from the roll", "Ctrl+L", "Take 1 from the attacker's roll.")
CLEAR_BATTLE = PieceCommand("Clear this battle", "Ctrl+D", "Remove the markers of its battle.")
OF_BATTLES = (ROLL_BATTLE, SHIFT_RIGHT, SHIFT_LEFT, RAISE_ROLL, LOWER_ROLL, CLEAR_BATTLE)

# A map sends this to each piece that is put on it.
MOVED = name_signal("what follows a move")
# The maps of a module from release 1.0.0 send this instead, and leave it to the piece to report the move.
# Such pieces must not hear it in a newer module, whose maps report moves themselves.
REPORT_MOVE = named_key("Moved")
# The key of a map's own button.
CLEAR_MOVED = "Ctrl+Shift+M"


def toggle_condition(name: str) -> PieceCommand:
    return PieceCommand(name, "", f"Mark a piece as {name}, or clear that.", subject=f"toggle {fold(name)}")


def raise_number(name: str) -> PieceCommand:
    return PieceCommand(f"{name} +1", "", f"Add 1 to a piece's {name}.", subject=f"raise {fold(name)}")


def lower_number(name: str) -> PieceCommand:
    return PieceCommand(f"{name} -1", "", f"Take 1 from a piece's {name}.", subject=f"lower {fold(name)}")


def set_number(name: str) -> PieceCommand:
    return PieceCommand(f"Set {name}", "", f"Type a piece's {name}.", subject=f"set {fold(name)}")


def send_to(box: str) -> PieceCommand:
    return PieceCommand(
        f"Send to {box}", "", f"Send a piece to {box}.", MenuGroup.LEAVING, subject=f"send to {box}"
    )


def place(id: str, name: str) -> PieceCommand:
    """The command that places the unit with this id and name."""
    return PieceCommand(
        f"Place {name}", "", f"Put {name} where a piece is.", MenuGroup.AROUND, subject=f"put {id}"
    )


def return_to_cup(cup: str) -> PieceCommand:
    return PieceCommand(f"Return to {cup}", "", f"Put a piece back in the cup {cup}.", MenuGroup.LEAVING)


def draw_from_cup(cup: str) -> PieceCommand:
    """A command that only a button gives."""
    return PieceCommand(f"Draw from {cup}", "", f"Draw a piece at random from {cup}")


def refill_cup(cup: str) -> PieceCommand:
    """A command that only a button gives."""
    return PieceCommand(f"Refill {cup}", "", f"Put back all that was drawn from {cup}")
