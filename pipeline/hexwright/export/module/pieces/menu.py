"""The traits of a piece's menu.

VASSAL lists commands in the order of their traits, which is not the order that a player wants. So the menu
is a row of Trigger Actions on the outside, each of which only passes its command on.
"""

from collections.abc import Sequence

from hexwright.modules.menus import MenuEntry
from hexwright.modules.piece_commands import MenuGroup, PieceCommand, name_signal
from hexwright.vassal.keys import parse_keystroke
from hexwright.vassal.text import guard_text
from hexwright.vassal.traits import Trait, make_trait

_SEPARATOR = make_trait("menuSeparator")


def build_menu(
    entries: Sequence[MenuEntry], limits: Sequence[tuple[PieceCommand, str]]
) -> tuple[list[Trait], list[Trait]]:
    """The traits for the outside of a piece, and those of the last group, for its inside.

    Any commands of the maker's own traits then come between the two.
    """
    shown = [entry for entry in entries if not entry.is_removed]
    by_command = {entry.command: entry for entry in shown}
    head = [_limit(by_command[command], condition) for command, condition in limits if command in by_command]
    tail: list[Trait] = []
    previous = None
    for entry in shown:
        part = tail if entry.command.group is MenuGroup.LAST else head
        if previous and previous != entry.command.group:
            part.append(_SEPARATOR)
        part.append(_make_item(entry))
        previous = entry.command.group
    return head, tail


def _find_key(entry: MenuEntry) -> str:
    """The player's keystroke. Without one, the item still needs a key of its own."""
    if entry.shortcut:
        return parse_keystroke(entry.shortcut)
    return name_signal(f"{entry.command.text} from the menu")


def _make_item(entry: MenuEntry) -> Trait:
    item = make_trait("macro", description="Menu item", text=guard_text(entry.text), key=_find_key(entry))
    # A frozen trait hears the keystroke itself. Of two items with one key, VASSAL shows only the first.
    if entry.command.is_frozen:
        return item
    return item.with_fields(send_keys=[entry.command.signal])


def _limit(entry: MenuEntry, condition: str) -> Trait:
    """A trait that greys out an item, and blocks its command, while `condition` is false."""
    return make_trait(
        "hideCmd",
        description=f"When '{guard_text(entry.text)}' is not allowed",
        action="Disable",
        filter=f"{{!({condition})}}",
        keys=[_find_key(entry), entry.command.signal],
    )
