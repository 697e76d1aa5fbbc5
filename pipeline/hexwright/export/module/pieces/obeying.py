"""What makes a piece obey the toolbar's buttons."""

from hexwright.export.module.pieces.kit import PieceKit
from hexwright.model.buttons import PieceButton
from hexwright.model.pieces import Unit
from hexwright.modules import piece_commands as do
from hexwright.modules.buttons import find_order
from hexwright.modules.menus import Menus
from hexwright.vassal.text import guard_text
from hexwright.vassal.traits import Trait, make_trait


def name_button_signal(button: PieceButton) -> str:
    """The key that a button sends to every piece. Only those that it names listen for it."""
    return do.name_signal(f"button {button.text}")


def use_buttons(kit: PieceKit, menus: Menus, unit: Unit) -> list[Trait]:
    """A prototype for each button that reaches a unit. They go by more than its type."""
    uses = []
    for button in kit.builder.game.buttons:
        order = find_order(kit.builder.game, menus, button, unit)
        if order is None:
            continue
        tests = list(order.only_if)
        # Any other command would act on the eliminated, and on reinforcements that are yet to come.
        if order.entry.command != do.RETURN:
            tests.append(f"!({kit.dead_piles.is_out_of_play})")
        trigger = make_trait(
            "macro",
            description=f"Answers the button with '{guard_text(order.entry.text)}'",
            key=name_button_signal(button),
            filter=f"{{{' && '.join(tests)}}}" if tests else "",
            send_keys=[order.entry.order],
        )
        uses.append(kit.prototypes.define(f"Button {button.text}", [trigger]))
    return uses
