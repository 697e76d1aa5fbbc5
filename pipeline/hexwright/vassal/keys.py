"""Keystrokes and named key commands, as traits and attributes spell them.

A keystroke is Java's code for the key and the bits of its modifiers, as in 70,130 for Ctrl+F. A named key has
its name as a third part.
"""

import string

from hexwright.vassal.sequence import parse_integer

# Java gives each modifier an old bit and a new one, and writes both.
MODIFIERS = {"Ctrl": 2 | 128, "Alt": 8 | 512, "Shift": 1 | 64, "Meta": 4 | 256}
# The first of the codes, in Unicode's private area, that the engine hands out to named keys.
NAMED_KEY_CODE = 0xE000
KEY_NAMES = {
    8: "Backspace", 9: "Tab", 10: "Enter", 27: "Esc", 32: "Space", 33: "PageUp", 34: "PageDown", 35: "End",
    36: "Home", 37: "Left", 38: "Up", 39: "Right", 40: "Down", 127: "Delete", 155: "Insert",
    **{111 + number: f"F{number}" for number in range(1, 13)},
    **{96 + digit: f"NumPad{digit}" for digit in range(10)},
    **{ord(sign): sign for sign in ",-./;=[\\]" + string.digits + string.ascii_uppercase},
}  # fmt: skip
_CODES = {name.upper(): code for code, name in KEY_NAMES.items()}


def parse_keystroke(text: str) -> str:
    """The key that people write as "Ctrl+Shift+F", "Delete" or "F5"."""
    *held, name = text.split("+")
    bits = sum(MODIFIERS[modifier] for modifier in held)
    return f"{_CODES[name.upper()]},{bits}"


def list_platform_keys(key: str) -> list[str]:
    """The keys that a module must press to reach a button's hotkey. Each platform heeds just one of them.

    On macOS the button listens for Cmd in place of Ctrl, but a key that the module presses is not changed.
    """
    code, bits, *_name = key.split(",")
    if not int(bits) & MODIFIERS["Ctrl"]:
        return [key]
    return [key, f"{code},{int(bits) & ~MODIFIERS['Ctrl'] | MODIFIERS['Meta']}"]


def named_key(name: str) -> str:
    """A command that no keyboard sends."""
    if "," in name or not name:
        raise ValueError(f"a named key needs a name without commas, not {name!r}")
    return f"{NAMED_KEY_CODE},0,{name}"


def canonical_key(key: str) -> str:
    """One spelling for each key, empty for none. The engine renumbers named keys on every run."""
    if not key:
        return ""
    if "," not in key:  # The oldest modules give only a letter, which goes with Ctrl.
        return f"{ord(key[0])},{MODIFIERS['Ctrl']}"
    written_code, written_bits, *_ = key.split(",")
    code = parse_integer(written_code, default=-1)
    if code < 0:
        return ""
    if name := key_name(key):
        return named_key(name)
    bits = parse_integer(written_bits)
    for both_bits in MODIFIERS.values():
        if bits & both_bits:
            bits |= both_bits
    return f"{code},{bits}"


def key_name(key: str) -> str | None:
    """The name of a named key, and None for any other."""
    match key.split(","):
        case [_code, _bits, name, *_] if name:
            return name
    return None


def describe_key(key: str) -> str:
    """A key as people write it."""
    key = canonical_key(key)
    if not key:
        return ""
    if name := key_name(key):
        return name
    code, bits = map(int, key.split(","))
    held = [modifier for modifier, both_bits in MODIFIERS.items() if bits & both_bits]
    return "+".join([*held, KEY_NAMES.get(code, f"key {code}")])
