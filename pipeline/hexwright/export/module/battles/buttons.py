"""The buttons and the markers' commands by which players fight battles."""

from collections import defaultdict

from hexwright.export.module.battles import markers
from hexwright.export.module.battles.declaring import (
    IS_OF_BATTLE,
    IS_ROLLED,
    LATEST,
    TITLE,
    BattleTranslator,
    Fight,
    declare_battle,
    recall_battle,
    update_markers,
)
from hexwright.export.module.battles.parties import ALWAYS_ASKS
from hexwright.export.module.battles.selection import SelectionProgram
from hexwright.export.module.builder import LeftToPlayers, ModuleBuilder
from hexwright.export.module.chat_lines import NOTHING, THEN
from hexwright.export.module.html_pages import write_paragraph, write_table
from hexwright.export.module.programs import Program
from hexwright.export.module.routines import Routines
from hexwright.export.module.rulebooks import PlayedRules
from hexwright.export.module.toolbar import encode_hotkey
from hexwright.export.module.translation.code import (
    Untranslatable,
    is_positive,
    pick,
    quote,
    read_integer,
    read_text,
)
from hexwright.model.play import Hotkey
from hexwright.modules import piece_commands as do
from hexwright.rules.combat.entries import Combat
from hexwright.rules.combat.wording import name_shift

_WORK_OUT = do.PieceCommand("Work out the odds", "", "")
_FOR_SIDE = Hotkey("", "Work out the odds, but ask who attacks.")
_CLEAR_ALL = Hotkey("", "Remove the markers of all battles.")
_OWN_CHANGES = {
    do.SHIFT_RIGHT: (markers.HAND_SHIFT, 1),
    do.SHIFT_LEFT: (markers.HAND_SHIFT, -1),
    do.RAISE_ROLL: (markers.HAND_ROLL, 1),
    do.LOWER_ROLL: (markers.HAND_ROLL, -1),
}
_HELP = (
    "Select the attackers and the defenders: click one stack, and Shift-click each of the others. Then"
    " choose Work out the odds. The chat gives the sum, and numbered markers appear. Right-click one for its"
    " commands. Your side attacks. A hidden piece must be revealed first."
)


def add_battles(builder: ModuleBuilder, editions: list[PlayedRules]) -> str | None:
    """Add the aid, and give the step that clears all battles. None if the module has no battles."""
    game = builder.game
    if game.combat is None or "battles" in game.aids_off:
        return None
    if not game.has_battle_aid:
        reason = (
            "the base module's pieces cannot be asked"
            if game.base
            else "the game has no hexes, spaces or sides"
        )
        builder.left_to_players.append(LeftToPlayers("the odds of battles", reason, game.combat.at()))
        return None
    routines = Routines(builder, "Battles")
    steps: dict[do.PieceCommand, list[str]] = defaultdict(list)
    odds, results = [""], [""]
    for edition in editions:
        if (combat := edition.rulebook.combat) and (fight := _add_edition(routines, edition, combat, steps)):
            more_odds, more_results = fight.list_plaque_texts()
            odds, results = odds + more_odds, results + more_results
    commands = [command for command in do.OF_BATTLES if command in steps]
    # The units name it, whether or not any battle can be worked out.
    markers.add_marker(builder, commands, odds, results)
    if not commands:
        return None
    for command in commands:
        routines.answer(command.text, command.signal, steps[command])
    return _add_buttons(routines, steps, commands)


def _add_edition(
    routines: Routines, edition: PlayedRules, combat: Combat, steps: dict[do.PieceCommand, list[str]]
) -> Fight | None:
    """Add to `steps` what each command does under some rules."""
    program = SelectionProgram(routines, edition.make_translator(BattleTranslator))
    try:
        fight = declare_battle(program, combat)
    except Untranslatable as refusal:
        routines.builder.left_to_players.append(
            LeftToPlayers("the odds of battles", refusal.reason, combat.origin.at())
        )
        return None
    steps[_WORK_OUT].append(program.finish("work out the odds", edition.is_played))
    for command in do.OF_BATTLES:
        if fight.can_shift or command not in (do.SHIFT_LEFT, do.SHIFT_RIGHT):
            later = Program(routines)
            recall_battle(later, fight)
            _obey(later, fight, command)
            steps[command].append(later.finish(command.text.lower(), edition.is_played))
    return fight


def _obey(program: Program, fight: Fight, command: do.PieceCommand) -> None:
    if command == do.ROLL_BATTLE:
        *name, colon = TITLE
        fight.roll(program, [*name, pick(is_positive(read_integer(IS_ROLLED)), '", rolled again: "', colon)])
        program.set(IS_ROLLED, "1")
        update_markers(program, fight, keeps_result=True)
    elif command == do.CLEAR_BATTLE:
        program.say('"Cleared battle "', read_text(markers.NUMBER))
        program.set(markers.STATE, NOTHING)
        program.take(
            program.routines.send("remove its markers", markers.REMOVE, markers.IS_MARKER, IS_OF_BATTLE)
        )
    else:
        property, amount = _OWN_CHANGES[command]
        program.set(property, f"({read_integer(property)} + ({amount}))")
        change = name_shift(amount) if property == markers.HAND_SHIFT else f"{amount:+} to the roll"
        program.say(*TITLE, quote(f"{change} (by hand){THEN}"), *fight.describe())
        update_markers(program, fight)


def _add_buttons(
    routines: Routines, steps: dict[do.PieceCommand, list[str]], commands: list[do.PieceCommand]
) -> str:
    builder = routines.builder
    clearing = Program(routines)
    clearing.say('"Cleared the battles"', only_if=is_positive(read_integer(LATEST)))
    clearing.take(routines.send("remove all markers", markers.REMOVE, markers.IS_MARKER))
    clearing.set(LATEST, "0")
    clearing.set(markers.STATE, NOTHING)
    clear_all = clearing.finish("clear all")
    keys = builder.game.keys
    buttons = [
        (_WORK_OUT.text, keys.odds, [routines.assign(ALWAYS_ASKS, "0"), *steps[_WORK_OUT]]),
        ("Work out the odds for a side…", _FOR_SIDE, [routines.assign(ALWAYS_ASKS, "1"), *steps[_WORK_OUT]]),
        ("Roll for the battle", keys.roll, steps[do.ROLL_BATTLE]),
        ("Clear all battles", _CLEAR_ALL, [clear_all]),
    ]
    rows = []
    for text, hotkey, taken in buttons:
        builder.aid_buttons.append(
            routines.offer(text, hotkey.help.rstrip("."), taken, encode_hotkey(hotkey))
        )
        rows.append((hotkey.shortcut, text, hotkey.help))
    rows += [(command.shortcut, command.text, command.help) for command in commands]
    builder.aid_help += [
        "<h3>Battles</h3>",
        write_paragraph(_HELP),
        write_table([("Key", "Command", "What it does"), *rows]),
    ]
    return clear_all
