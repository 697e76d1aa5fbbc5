"""The main toolbar: turns, dice, notes, inventory and territory shading."""

import re

from lxml.etree import _Element as Element

from hexwright.export.module.draft import Draft, add, engine_names, only
from hexwright.export.module.zones import switch
from hexwright.model.game import Game
from hexwright.vassal.commands import SetTurn, counter_level, list_level, turn_state
from hexwright.vassal.text import plain


def turn_name(game: Game, turn: int) -> str:
    name = game.calendar.name(turn)
    return f"Turn {turn} ({name})" if name else f"Turn {turn}"


def _phases(game: Game) -> list[str]:
    return [plain(phase) for phase in game.calendar.phases or game.sides]


def add_property(draft: Draft, name: str, value: str = "") -> Element:
    container = only(draft.root, "properties.GlobalProperties")
    return add(container, "properties.GlobalProperty", name=name, initialValue=value)


def add_turn_tracker(draft: Draft) -> None:
    game, phases = draft.game, _phases(draft.game)
    names = [plain(turn_name(game, turn)) for turn in range(1, (game.calendar.turns or 0) + 1)]
    # Otherwise the turn shows only in a window that starts closed.
    add_property(draft, "TurnTracker.defaultDocked", "true")
    tracker = add(
        draft.root, "turn.TurnTracker", name="Turn", buttonText="Turn", icon=draft.icon("turn"),
        tooltip="The turn and the phase", turnFormat="$level1$ – $level2$" if phases else "$level1$",
        reportFormat="Now $newTurn$", lengthStyle="Variable",
    )  # fmt: skip
    if names:
        turns = add(tracker, "turn.ListTurnLevel", property="Turn", turnFormat="$value$", list=names)
    else:
        turns = add(
            tracker, "turn.CounterTurnLevel", property="Turn", turnFormat="Turn $value$", start=1, incr=1
        )
    if phases:
        add(turns, "turn.ListTurnLevel", property="Phase", turnFormat="$value$", list=phases)


def set_turn(game: Game, turn: int) -> SetTurn:
    phase = list_level(0, len(phases)) if (phases := _phases(game)) else None
    count = game.calendar.turns
    return SetTurn(turn_state(list_level(turn - 1, count, phase) if count else counter_level(turn, phase)))


def add_dice(draft: Draft) -> None:
    for dice in dict.fromkeys(draft.game.dice):
        count, sides, plus = re.split(r"d|(?=[-+])", f"{dice}+0")[:3]
        add(
            draft.root, "DiceButton", name=dice, text=dice, tooltip=f"Roll {dice}", icon=draft.icon("dice"),
            nDice=count or 1, nSides=sides, plus=0, addToTotal=int(plus), reportTotal=True, prompt=False,
            reportFormat="** $playerName$ rolls $name$: $result$",
        )  # fmt: skip


def add_notes_and_inventory(draft: Draft) -> None:
    add(draft.root, "NotesWindow", buttonText="", tooltip="Notes", icon=draft.icon("notes"))
    if draft.game.units:
        # The inventory's formats ignore masks, so they may read only the name, which does not.
        add(
            draft.root, "Inventory", name="Inventory", text="", tooltip="List the units in play",
            icon=draft.icon("inventory"), include='{Kind=="Unit"}', groupBy=["Side", "CurrentMap"],
            nonLeafFormat="$PropertyValue$", leafFormat="$PieceName$: $LocationName$", sortPieces=True,
            sortFormat="$PieceName$ $LocationName$", sorting="alpha", drawPieces=True, pieceZoom=0.4,
            centerOnPiece=True, forwardKeystroke=True, showMenu=True,
        )  # fmt: skip


def add_shading_switches(draft: Draft) -> None:
    game = draft.game
    if any(scenario.sheets for scenario in game.scenarios):
        for sheet in dict.fromkeys(sheet for map in game.maps.values() for sheet in map.board.sheet_labels):
            add_property(draft, switch("Sheet", sheet))
    nations = engine_names(
        n for n, hexes in game.territories(1).rightful.items() if any(h.map for h in hexes)
    )
    buttons = {nation: f"Shade {name}" for nation, name in nations.items()}
    for nation, text in buttons.items():
        on = switch("Shade", nation)
        state = add_property(draft, on)
        toggle = ["P", f'{{{on}=="{on}" ? "" : "{on}"}}']
        add(
            state,
            "properties.ChangePropertyButton",
            text=text,
            tooltip=text,
            propChanger=toggle,
            reportFormat="",
        )
    if buttons:
        add(
            draft.root, "ToolbarMenu", name="Territories", text="Territories",
            tooltip="Shade a nation's Rightful Territory", icon=draft.icon("territory"),
            menuItems=list(buttons.values()),
        )  # fmt: skip
