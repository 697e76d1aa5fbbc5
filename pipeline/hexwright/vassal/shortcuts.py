"""Keystrokes as makers write them, and those that are not theirs to give."""

import re

from hexwright.vassal.keys import describe_key, parse_keystroke

# VASSAL turns Ctrl into Cmd on a Mac, so the two are one modifier.
_MODIFIERS = {
    "ctrl": "Ctrl", "control": "Ctrl", "ctl": "Ctrl", "strg": "Ctrl", "cmd": "Ctrl", "command": "Ctrl",
    "alt": "Alt", "option": "Alt", "opt": "Alt", "shift": "Shift",
}  # fmt: skip
_MODIFIER = re.compile(rf"({'|'.join(_MODIFIERS)})(?:\s*[-+]\s*|\s+)(?=\S)", re.IGNORECASE)
# VASSAL takes Backspace and Delete for one key.
_OTHER_NAMES = {
    "del": "Delete", "backspace": "Delete", "ins": "Insert", "escape": "Esc", "return": "Enter",
    "pgup": "PageUp", "pgdn": "PageDown", "comma": ",", "minus": "-",
}  # fmt: skip
_NO_KEY = ("no", "none", "off", "false")

_TAKEN_BY_VASSAL = {
    "PageDown": "steps through a log",
    "Alt+W": "begins a log",
    "Alt+Shift+W": "ends a log",
    "Ctrl+Shift+O": "shows the overview",
    "Ctrl+Space": "shows what is in a stack",
    "Enter": "sends a line of chat",
    **dict.fromkeys(("Up", "Down", "Left", "Right"), "moves a piece within its stack"),
}
_TAKEN_BY_MACOS = (
    "Ctrl+Q", "Ctrl+W", "Ctrl+H", "Ctrl+M", "Ctrl+Tab", "Ctrl+,", "Ctrl+Alt+H", "Ctrl+Alt+D", "Ctrl+Shift+Q",
    "Ctrl+Shift+3", "Ctrl+Shift+4", "Ctrl+Shift+5", "F11",
)  # fmt: skip


def parse_shortcut(written: str) -> str | None:
    """A keystroke in its one spelling: "ctrl-f" is "Ctrl+F". Empty for `no`, and None if it is no key."""
    rest = written.strip()
    if rest.lower() in _NO_KEY:
        return ""
    held = set()
    while modifier := _MODIFIER.match(rest):
        held.add(_MODIFIERS[modifier[1].lower()])
        rest = rest[modifier.end() :]
    name = rest.replace(" ", "")
    if "+" in name or not name.isascii():
        return None
    try:
        return describe_key(parse_keystroke("+".join([*held, _OTHER_NAMES.get(name.lower(), name)])))
    except KeyError:
        return None


def explain_taken(shortcut: str) -> str | None:
    """Why a keystroke will not reach a module as it should, or None if it will."""
    if shortcut in _TAKEN_BY_VASSAL:
        return f"in VASSAL it {_TAKEN_BY_VASSAL[shortcut]}"
    if shortcut in _TAKEN_BY_MACOS:
        return f"macOS takes it for itself, as {shortcut.replace('Ctrl', 'Cmd')}"
    return None
