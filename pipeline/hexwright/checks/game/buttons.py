"""Whether the maker's toolbar buttons will do anything."""

from collections.abc import Iterator

from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.findings.hints import did_you_mean
from hexwright.model.buttons import PieceButton
from hexwright.model.game import Game
from hexwright.modules.buttons import find_entry, find_order
from hexwright.modules.menus import Menus, list_built_units, pick_one_for_each_menu


@check("idle-button", "error", Input.SETUP, on=Game)
def idle_button(game: Game, found: Check) -> Iterator[Finding]:
    """A button would reach no piece.

    None of the pieces that it names has its command. A base module's own pieces do not obey such buttons.

    Example:
        == game.yaml
        buttons:
      -   Clear the field: {command: Remove, side: Red}
      +   Clear the field: {command: Eliminate, side: Red}
    """
    menus = Menus(game)
    for button in game.buttons:
        units = [unit for unit in list_built_units(game) if unit.id in button.units]
        if button.is_whole and not any(find_order(game, menus, button, unit) for unit in units):
            entries = [
                entry for unit in pick_one_for_each_menu(game, units) for entry in menus.make_menu(unit)
            ]
            if not entries or find_entry(entries, button.command):
                yield _describe_no_pieces(
                    found, button, has_only_base_pieces=bool(button.units and not units)
                )
                continue
            texts = dict.fromkeys(entry.text for entry in entries)
            yield found(
                "none of the pieces of '{button}' has the command '{command}'",
                button.origin.at("command"),
                hint=did_you_mean(button.command, texts) or f"they have: {', '.join(texts)}",
                button=button.text,
                command=button.command,
            )


def _describe_no_pieces(found: Check, button: PieceButton, has_only_base_pieces: bool) -> Finding:
    hint = "a piece must fit all of `pieces`, `side`, `nation` and `state`"
    if has_only_base_pieces:
        hint = "it can reach only the pieces that you add to the base"
    return found("no piece would obey '{button}'", button.origin.at(), hint=hint, button=button.text)
