"""The traits of a piece's menu.

VASSAL lists commands in the order of their traits, which is not the order that a player wants. So the menu
is a row of Trigger Actions on the outside, each of which only passes its command on. None has a state, so
a maker may change any text or key under a saved game.

A frozen trait has its own text and keystroke. As long as the maker leaves those, its item only holds its
place. Otherwise the keystroke is hidden and blocked, except while a relay passes the command on.
"""

from collections.abc import Sequence
from typing import NamedTuple

from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.pieces.steps import STEPPING
from hexwright.export.module.toolbar import add_property
from hexwright.modules import piece_commands as do
from hexwright.modules.menus import MenuEntry
from hexwright.modules.piece_commands import MenuGroup, PieceCommand
from hexwright.vassal.keys import parse_keystroke
from hexwright.vassal.text import guard_text
from hexwright.vassal.traits import Trait, encode_property_command, make_trait

_SEPARATOR = make_trait("menuSeparator")
# While this property is 1, a keystroke comes from a relay and not from the player.
_RELAYING = "Relaying"
_OPEN_RELAY, _CLOSE_RELAY = do.name_signal("open the relay"), do.name_signal("close the relay")
_IS_FROM_PLAYER = f"{_RELAYING}!=1 && {STEPPING}!=1"
_FROZEN_SHORTCUTS = {command.shortcut for command in do.FROZEN}


class MenuTraits(NamedTuple):
    """Any commands of the maker's own traits come between the two parts."""

    head: list[Trait]  # for the outside of a piece
    tail: list[Trait]  # for its inside


def build_menu(entries: Sequence[MenuEntry], limits: Sequence[tuple[PieceCommand, str]]) -> MenuTraits:
    by_command = {entry.command: entry for entry in entries}
    menu = MenuTraits([_limit(by_command[command], condition) for command, condition in limits], [])
    shown = [entry for entry in entries if not entry.is_removed]
    # On the inside, a keystroke that is taken from a frozen trait would be blocked with it.
    has_tail = not any(_borrows_key(entry) for entry in shown if entry.command.group is MenuGroup.LAST)
    previous = None
    for entry in shown:
        part = menu.tail if has_tail and entry.command.group is MenuGroup.LAST else menu.head
        if previous and previous != entry.command.group:
            part.append(_SEPARATOR)
        part.append(_make_item(entry))
        previous = entry.command.group
    menu.head.extend(_make_relays([entry.command for entry in entries if entry.is_relayed]))
    return menu


def define_menu_defaults(builder: ModuleBuilder, entries: Sequence[MenuEntry]) -> None:
    """Give the module the properties that these items read, since not every piece has them."""
    if any(map(_borrows_key, entries)):
        for name in (_RELAYING, STEPPING):
            if builder.root.find(f"*/*[@name='{name}'][@initialValue]") is None:
                add_property(builder, name, "0")


def _borrows_key(entry: MenuEntry) -> bool:
    """Whether its keystroke is one that a relay may send as well."""
    return entry.shortcut in _FROZEN_SHORTCUTS and (entry.is_relayed or not entry.command.is_frozen)


def _find_key(entry: MenuEntry) -> str:
    """The player's keystroke. Without one, the item still needs a key of its own."""
    if entry.shortcut and not entry.is_removed:
        return parse_keystroke(entry.shortcut)
    return do.name_signal(f"{entry.command.subject or entry.command.text} from the menu")


def _make_item(entry: MenuEntry) -> Trait:
    item = make_trait("macro", description="Menu item", text=guard_text(entry.text), key=_find_key(entry))
    # A frozen trait hears the keystroke itself. Of two items with one key, VASSAL shows only the first.
    if entry.command.is_frozen and not entry.is_relayed:
        return item
    filter = f"{{{_IS_FROM_PLAYER}}}" if _borrows_key(entry) else ""
    return item.with_fields(send_keys=[entry.command.signal], filter=filter)


def _limit(entry: MenuEntry, condition: str) -> Trait:
    """A trait that greys out an item, and blocks its command, while `condition` is false."""
    is_barred = f"!({condition})"
    if _borrows_key(entry):
        is_barred += f" && {_IS_FROM_PLAYER}"
    return make_trait(
        "hideCmd",
        description=f"When '{guard_text(entry.text)}' is not allowed",
        action="Disable",
        filter=f"{{{is_barred}}}",
        keys=list(dict.fromkeys([_find_key(entry), entry.order])),
    )


def _make_relays(commands: Sequence[PieceCommand]) -> list[Trait]:
    if not commands:
        return []
    traits = []
    for command in commands:
        keys = [_OPEN_RELAY, command.key, _CLOSE_RELAY]
        description = f"Relays '{command.text}' to the trait that saved games hold"
        traits.append(make_trait("macro", description=description, key=command.signal, send_keys=keys))
    switches = [
        encode_property_command("", _OPEN_RELAY, "P", "1"),
        encode_property_command("", _CLOSE_RELAY, "P", "0"),
    ]
    return [
        *traits,
        make_trait("PROP", "0", name=_RELAYING, commands=switches, description="1 during a relay"),
        make_trait(
            "hideCmd",
            description="Only a relay may use the usual keys",
            filter=f"{{{_RELAYING}!=1}}",
            keys=[command.key for command in commands],
        ),
    ]
