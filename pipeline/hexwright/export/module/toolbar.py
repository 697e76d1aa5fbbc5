"""The main toolbar: turns, dice, notes and inventory."""

import re

from lxml.etree import _Element as Element

from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.elements import add, find_or_add
from hexwright.model.game import Game
from hexwright.vassal.commands import SetTurn, encode_counter_level, encode_list_level, encode_turn_state
from hexwright.vassal.keys import named_key
from hexwright.vassal.text import guard_text

# The turn counter's + and -. The marker on a printed turn record presses them too.
PLUS_KEY, MINUS_KEY = named_key("Next phase"), named_key("Last phase")
# As in 2d6+1.
_DICE = re.compile(r"(?P<count>\d*)d(?P<sides>\d+)(?P<plus>[-+]\d+)?")


def name_turn(game: Game, turn: int) -> str:
    name = game.calendar.name(turn)
    return f"Turn {turn} ({name})" if name else f"Turn {turn}"


def add_property(builder: ModuleBuilder, name: str, value: str = "") -> Element:
    container = find_or_add(builder.root, "properties.GlobalProperties")
    return add(container, "properties.GlobalProperty", name=name, initialValue=value)


def add_turn_tracker(builder: ModuleBuilder) -> None:
    """Add the turn tracker: a list of turns if the game has a last turn, and else an open count."""
    game = builder.game
    phases = list_phases(game)
    # Otherwise the turn shows only in a window that starts closed.
    add_property(builder, "TurnTracker.defaultDocked", "true")
    tracker = add(
        builder.root, "turn.TurnTracker", name="Turn", buttonText="Turn", icon=builder.draw_icon("turn"),
        tooltip="The turn and the phase", turnFormat="$level1$ – $level2$" if phases else "$level1$",
        reportFormat="Now $newTurn$", lengthStyle="Variable", nexthotkey=PLUS_KEY, prevhotkey=MINUS_KEY,
    )  # fmt: skip
    if game.calendar.turns:
        names = [guard_text(name_turn(game, turn)) for turn in range(1, game.calendar.turns + 1)]
        turns = add(tracker, "turn.ListTurnLevel", property="Turn", turnFormat="$value$", list=names)
    else:
        turns = add(
            tracker, "turn.CounterTurnLevel", property="Turn", turnFormat="Turn $value$", start=1, incr=1
        )
    if phases:
        add(turns, "turn.ListTurnLevel", property="Phase", turnFormat="$value$", list=phases)


def set_turn(game: Game, turn: int) -> SetTurn:
    """The command that puts the tracker at the first phase of a turn."""
    phases = list_phases(game)
    phase = encode_list_level(0, len(phases)) if phases else None
    if game.calendar.turns:
        return SetTurn(encode_turn_state(encode_list_level(turn - 1, game.calendar.turns, phase)))
    return SetTurn(encode_turn_state(encode_counter_level(turn, phase)))


def add_dice(builder: ModuleBuilder) -> None:
    for dice in dict.fromkeys(builder.game.dice):
        parts = _DICE.fullmatch(dice)
        assert parts is not None
        add(
            builder.root, "DiceButton", name=dice, text=dice, tooltip=f"Roll {dice}",
            icon=builder.draw_icon("dice"), nDice=parts["count"] or 1, nSides=parts["sides"], plus=0,
            addToTotal=int(parts["plus"] or 0), reportTotal=True, prompt=False,
            reportFormat="** $playerName$ rolls $name$: $result$",
        )  # fmt: skip


def add_notes_and_inventory(builder: ModuleBuilder) -> None:
    add(builder.root, "NotesWindow", buttonText="", tooltip="Notes", icon=builder.draw_icon("notes"))
    if builder.game.units:
        # Of a hidden piece, the inventory would give away any property but the name, so it shows no other.
        add(
            builder.root, "Inventory", name="Inventory", text="", tooltip="List the units in play",
            icon=builder.draw_icon("inventory"), include='{Kind=="Unit"}', groupBy=["Side", "CurrentMap"],
            nonLeafFormat="$PropertyValue$", leafFormat="$PieceName$: $LocationName$", sortPieces=True,
            sortFormat="$PieceName$ $LocationName$", sorting="alpha", drawPieces=True, pieceZoom=0.4,
            centerOnPiece=True, forwardKeystroke=True, showMenu=True,
        )  # fmt: skip


def list_phases(game: Game) -> list[str]:
    """The phases of a turn. A game that names none has one for each side."""
    return [guard_text(phase) for phase in game.calendar.phases or game.sides]
