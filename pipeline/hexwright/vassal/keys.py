"""Keystrokes and named key commands, as traits and attributes spell them."""

from hexwright.vassal.sequence import integer

# Java gives each modifier an old bit and a new one, and writes both.
_MODIFIERS = {"Ctrl": 130, "Alt": 520, "Shift": 65, "Meta": 260}
_NAMED = 57344
_KEY_NAMES = {
    8: "Backspace", 9: "Tab", 10: "Enter", 27: "Esc", 32: "Space", 33: "PageUp", 34: "PageDown", 35: "End",
    36: "Home", 37: "Left", 38: "Up", 39: "Right", 40: "Down", 127: "Delete", 155: "Insert",
    **{111 + n: f"F{n}" for n in range(1, 13)},
    **{96 + n: f"NumPad{n}" for n in range(10)},
    **{ord(sign): sign for sign in ",-./;=[\\]0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"},
}  # fmt: skip
_CODES = {name.upper(): code for code, name in _KEY_NAMES.items()}


def keystroke(text: str) -> str:
    """The key that people write as "Ctrl+Shift+F", "Delete" or "F5"."""
    *held, name = text.split("+")
    return f"{_CODES[name.upper()]},{sum(_MODIFIERS[modifier] for modifier in held)}"


def ctrl(name: str) -> str:
    return keystroke(f"Ctrl+{name}")


def named_key(name: str) -> str:
    """A command that no keyboard sends."""
    if "," in name or not name:
        raise ValueError(f"a named key needs a name without commas, not {name!r}")
    return f"{_NAMED},0,{name}"


def canonical_key(key: str) -> str:
    """One spelling for each key, empty for none. The engine renumbers named keys on every run."""
    if key and "," not in key:
        return f"{ord(key[0])},130"
    parts = key.split(",")
    if len(parts) < 2 or integer(parts[0], -1) < 0:
        return ""
    if len(parts) > 2 and parts[2]:
        return named_key(parts[2])
    held = integer(parts[1])
    return f"{integer(parts[0])},{held | sum(bits for bits in _MODIFIERS.values() if held & bits)}"


def key_name(key: str) -> str | None:
    """The name of a named key."""
    parts = key.split(",")
    return parts[2] or None if len(parts) > 2 else None


def key_text(key: str) -> str:
    """A key as people write it."""
    key = canonical_key(key)
    if not key or key_name(key):
        return key_name(key) or ""
    code, held = map(int, key.split(","))
    modifiers = [name for name, bits in _MODIFIERS.items() if held & bits]
    return "+".join([*modifiers, _KEY_NAMES.get(code, f"key {code}")])
