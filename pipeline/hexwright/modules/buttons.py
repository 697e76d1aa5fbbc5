"""Which pieces a toolbar button reaches, and when."""

from typing import NamedTuple

from hexwright.formats.words import fold
from hexwright.model.buttons import PieceButton
from hexwright.model.game import Game
from hexwright.model.in_play import STEP, name_state_property
from hexwright.model.pieces import Unit
from hexwright.modules.menus import MenuEntry, Menus

ALWAYS, NEVER = "true", "false"
_NOT = "not "


class ButtonOrder(NamedTuple):
    """What a button has a piece do."""

    entry: MenuEntry
    only_if: tuple[str, ...]  # expressions, all of which must be true


def find_order(game: Game, menus: Menus, button: PieceButton, unit: Unit) -> ButtonOrder | None:
    """What a button has a unit do. None if it does not name the unit, or can never apply to it."""
    if unit.id not in button.units:
        return None
    entry = find_entry(menus.make_menu(unit), button.command)
    tests = [_write_test(game, unit, state) for state in button.states]
    if entry is None or NEVER in tests:
        return None
    return ButtonOrder(entry, tuple(test for test in tests if test != ALWAYS))


def find_entry(menu: list[MenuEntry], text: str) -> MenuEntry | None:
    """The entry with this usual text, or else with this text of the maker's."""
    by_text = {fold(entry.text): entry for entry in menu} | {
        fold(entry.command.text): entry for entry in menu
    }
    return by_text.get(fold(text))


def strip_not(state: str) -> str:
    return fold(state).removeprefix(_NOT)


def list_state_tests(game: Game, unit: Unit) -> dict[str, str]:
    """For each state that a unit can be in, by its name, an expression that is true while it is."""
    piece_type = unit.piece_type
    tests = {"full": ALWAYS}
    if len(unit.faces) > 1:
        # All three count from 1. On a base, the layer itself holds the step.
        step = f"{STEP}_Level" if game.base else STEP
        if piece_type.turns_for_steps:
            step = f"{STEP}_Facing"
        tests = {"full": f"{step}==1", "reduced": f"{step}!=1", "flipped": f"{step}!=1"}
        if piece_type.back:
            tests[piece_type.back] = f"{step}=={len(unit.faces)}"
    if piece_type.is_concealed:
        tests |= {"hidden": "ObscuredToOthers==true", "revealed": "ObscuredToOthers!=true"}
    if piece_type.is_unit:
        tests["moved"] = "Moved==true"
    for condition in piece_type.conditions:
        tests[condition.name] = f'GetProperty("{name_state_property(condition.name)}")==1'
    return tests


def _write_test(game: Game, unit: Unit, state: str) -> str:
    tests = {fold(name): test for name, test in list_state_tests(game, unit).items()}
    # A condition's own name may begin with "not".
    if fold(state) in tests or not fold(state).startswith(_NOT):
        return tests.get(fold(state), NEVER)
    test = tests.get(strip_not(state), NEVER)
    return {ALWAYS: NEVER, NEVER: ALWAYS}.get(test, f"!({test})")
