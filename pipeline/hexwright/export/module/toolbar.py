"""The main toolbar: turns, menus and notes."""

import functools
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from lxml.etree import _Element as Element

from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.elements import add, find_or_add
from hexwright.model.game import Game
from hexwright.model.play import Hotkey
from hexwright.model.scenarios import Scenario
from hexwright.vassal.commands import SetTurn, encode_counter_level, encode_list_level, encode_turn_state
from hexwright.vassal.keys import named_key, parse_keystroke
from hexwright.vassal.text import guard_text

_TURN_FONT = 14
# Letters and their widths in ems, in DejaVu Sans. Of the fonts that Java shows, it is the widest.
_LETTER_WIDTHS = (("ijlI.,:;'|/ ", 0.32), ("frt()-!", 0.42), ("mwMW@%", 0.98), ("DGHNOQU&+", 0.8))
_CAPITAL_WIDTH, _USUAL_WIDTH = 0.69, 0.64


def estimate_width(text: str, font_size: int) -> int:
    """The pixels that a text takes on the toolbar, erring on the wide side."""
    return round(font_size * sum(map(_estimate_letter, text)))


@functools.cache
def _estimate_letter(letter: str) -> float:
    for letters, width in _LETTER_WIDTHS:
        if letter in letters:
            return width
    if unicodedata.east_asian_width(letter) in "WF":
        return 1
    if not letter.isascii():
        return 0.8 if letter.isupper() else 0.7
    return _CAPITAL_WIDTH if letter.isupper() else _USUAL_WIDTH


def encode_hotkey(hotkey: Hotkey) -> str:
    return parse_keystroke(hotkey.shortcut) if hotkey.shortcut else ""


def find_turn_keys(game: Game) -> tuple[str, str]:
    """The keys of the turn counter's + and -. The marker on a printed turn record presses them too."""
    plus = encode_hotkey(game.keys.next) or named_key("Next phase")
    minus = encode_hotkey(game.keys.back) or named_key("Last phase")
    return plus, minus


def add_menu(builder: ModuleBuilder, text: str, tooltip: str, icon: str, items: list[str]) -> Element:
    """Add a button that takes the place of the buttons with these texts. Their hotkeys still work."""
    image = builder.draw_icon(icon)
    return add(builder.root, "ToolbarMenu", text=text, tooltip=tooltip, icon=image, menuItems=items)


def name_turn(game: Game, turn: int) -> str:
    name = game.calendar.name(turn)
    return f"Turn {turn} ({name})" if name else f"Turn {turn}"


def add_property(builder: ModuleBuilder, name: str, value: str = "") -> Element:
    container = find_or_add(builder.root, "properties.GlobalProperties")
    return add(container, "properties.GlobalProperty", name=name, initialValue=value)


class TurnListener(NamedTuple):
    """A key that the turn counter presses after each change, if an expression is true."""

    name: str
    key: str
    only_if: str


def add_turn_tracker(builder: ModuleBuilder, listeners: Sequence[TurnListener]) -> None:
    """Add the turn tracker: a list of turns if the game has a last turn, and else an open count."""
    game = builder.game
    phases = list_phases(game)
    # Otherwise the turn shows only in a window that starts closed.
    add_property(builder, "TurnTracker.defaultDocked", "true")
    plus, minus = find_turn_keys(game)
    tracker = add(
        builder.root, "turn.TurnTracker", name="Turn", buttonText="Turn", icon=builder.draw_icon("turn"),
        tooltip="The turn and the phase", turnFormat="$level1$ – $level2$" if phases else "$level1$",
        reportFormat="Now $newTurn$", lengthStyle="Fixed", length=_measure_turn(game), nexthotkey=plus,
        prevhotkey=minus,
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
    for name, key, only_if in listeners:
        add(tracker, "turn.TurnGlobalHotkey", name=name, hotkey=key, match=f"{{{only_if}}}")


def _measure_turn(game: Game) -> int:
    """The pixels that the longest turn and phase take. With that width, the + stays under the mouse.

    VASSAL's own "Maximum" goes by the count of letters, and cuts off a shorter text of wider ones.
    """
    turns = [name_turn(game, turn) for turn in range(1, (game.calendar.turns or 0) + 1)] or ["Turn 999"]
    phases = [f" – {phase}" for phase in list_phases(game)] or [""]
    return sum(max(estimate_width(text, _TURN_FONT) for text in texts) for texts in (turns, phases)) + 4


def set_turn(game: Game, scenario: Scenario) -> SetTurn:
    """The command that puts the tracker at the first phase of a scenario's first turn."""
    turn, phases, skipped = scenario.start, list_phases(game), _list_idle_phases(game, scenario)
    first = next((place for place in range(len(phases)) if place not in skipped), 0)
    phase = encode_list_level(first, len(phases), skipped=skipped) if phases else None
    if game.calendar.turns:
        return SetTurn(encode_turn_state(encode_list_level(turn - 1, game.calendar.turns, phase)))
    return SetTurn(encode_turn_state(encode_counter_level(turn, phase)))


def _list_idle_phases(game: Game, scenario: Scenario) -> list[int]:
    """Where the phases are the sides, the places of those that nobody plays in a scenario."""
    # The marker on a printed turn record counts on the same phases in every scenario.
    if game.calendar.phases or game.turn_record or scenario.name not in game.seating:
        return []
    played: set[str | None] = set()
    for seat in game.seating[scenario.name]:
        played.update([seat.side], (game.nations[nation].side for nation in seat.nations))
    idle = [place for place, side in enumerate(game.sides) if side not in played]
    return idle if len(idle) < len(game.sides) else []


def add_notes(builder: ModuleBuilder) -> None:
    add(builder.root, "NotesWindow", buttonText="", tooltip="Notes", icon=builder.draw_icon("notes"))


def list_phases(game: Game) -> list[str]:
    """The phases of a turn. A game that names none has one for each side."""
    return [guard_text(phase) for phase in game.calendar.phases or game.sides]
