"""The keystrokes of a module's buttons. They work in every window, so no piece may have one of them too."""

from typing import NamedTuple

from hexwright.findings import Source
from hexwright.model.game import Game
from hexwright.modules.piece_commands import CLEAR_MOVED


class ToolbarKey(NamedTuple):
    text: str
    shortcut: str
    help: str
    at: Source | None = None  # where the maker chose it


def list_toolbar_keys(game: Game) -> list[ToolbarKey]:
    """The buttons that have a keystroke. Those of a base are its author's, and are not among them."""
    keys = []
    if game.base is None:
        for hotkey in game.hotkeys:
            at = hotkey.origin.at() if hotkey.origin else None
            keys.append(ToolbarKey(hotkey.help.rstrip("."), hotkey.shortcut, hotkey.help, at))
        if any(not map.is_gridless for map in game.maps.values()):
            keys.append(ToolbarKey("Clear all moved marks", CLEAR_MOVED, "Clear all moved marks."))
    for button in game.buttons:
        keys.append(ToolbarKey(button.text, button.shortcut, button.text, button.origin.at("key")))
    return [key for key in keys if key.shortcut]
