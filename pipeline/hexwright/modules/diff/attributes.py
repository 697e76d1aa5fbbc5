"""What changed in a component's own settings, without what the editor rewrites on every save."""

import functools
import json
import re
from collections.abc import Iterator
from importlib import resources

from hexwright.modules.diff.descriptions import describe_target
from hexwright.modules.diff.differences import describe_change, describe_list_change
from hexwright.vassal.components import VALUES, Component
from hexwright.vassal.keys import describe_key
from hexwright.vassal.sequence import decode_list

# Attributes that the editor rewrites unasked, for each word that a component's kind may hold.
_REWRITTEN = {
    "Module": {"VassalVersion", "vassalVersion", "nextPieceSlotId"},
    "Slot": {"entryName", "gpid", "width", "height"},
    "AboutScreen": {"title"},
    # The editor keeps the size that it last showed these at.
    "Widget": {"width", "height", "divider"},
    "Window": {"defaultWidth"},
    "CounterDetailViewer": {"version"},
    "GamePieceImage": {"version"},
    "HelpFile": {"vassalDoc"},
    "ToolbarMenu": {"name"},
    "TurnTracker": {"buttonTooltip"},
}
_LISTS = ("menuItems", "layerOrder", "list", "side", "sides", "layers", "options", "hotkeys", "faces")
_LABELS = {
    "x0": "x offset", "y0": "y offset", "originx": "x", "originy": "y", "mapName": "name",
    "entryName": "name", "dx": "spacing dx", "dy": "spacing dy", "desc": "description",
}  # fmt: skip
# Where an older file lacks these, the engine works them out from other settings.
_DERIVED = ("borderColor", "leftAlign", "tooltip", "zoomLevels")
_EMPTY = ("", "false", "null")
DEFAULT_BOARDS = "default boards"
_DECIMAL = re.compile(r"\d+\.\d+")


def read_settings(component: Component) -> dict[str, str]:
    """Its attributes that matter, each in one spelling, and the values that are listed within it."""
    ignored = _find_ignored_attributes(component)
    settings = {
        name: normalize_setting(name, value)
        for name, value in component.attributes.items()
        if name not in ignored
    }
    sides = []
    for child in component.children:
        if child.kind == "option":
            settings[child.name] = normalize_setting(child.name, child.text)
        elif child.kind == "setup":
            _map_name, _, boards = child.text.partition("BoardPicker")
            settings[DEFAULT_BOARDS] = " ".join(boards.split())
        elif child.kind == "entry":
            sides.append(child.text)
    if sides:
        settings["sides"] = ",".join(sides)
    return settings


def is_untouched(component: Component) -> bool:
    """Whether it, and all in it, is as the engine adds it by itself."""
    for part in component.walk():
        if part.kind in VALUES:
            continue
        for name, value in read_settings(part).items():
            if value not in _EMPTY and value != get_default(part.kind, name):
                return False
    return True


def compare_settings(old: Component, new: Component, upgraded: bool) -> Iterator[str]:
    """Each change, in words. `upgraded` says that different versions of VASSAL wrote the two files."""
    for name, (was, now) in find_changed_settings(old, new, upgraded).items():
        yield _describe_setting_change(name, was, now)
    if old.custom and old.text.split() != new.text.split():
        yield "contents changed"


def find_changed_settings(old: Component, new: Component, upgraded: bool) -> dict[str, tuple[str, str]]:
    """The old and the new value of each setting that someone has changed, as `read_settings` spells them."""
    changed = {}
    before, after = read_settings(old), read_settings(new)
    for name in after | before:
        if name not in before and _is_written_unasked(new.kind, name, after[name], upgraded):
            continue
        if name not in after and _is_dropped_unasked(new.kind, name, before[name], upgraded):
            continue
        default = get_default(new.kind, name) or ""
        was, now = before.get(name, default), after.get(name, default)
        if was != now:
            changed[name] = was, now
    return changed


def _describe_setting_change(name: str, old: str, new: str) -> str:
    if name == "path":
        return "outline changed"
    if name in _LISTS:
        return describe_list_change(label_attribute(name), decode_list(old), decode_list(new))
    return describe_change(label_attribute(name), old, new)


def _is_written_unasked(kind: str, name: str, value: str, upgraded: bool) -> bool:
    """Whether an attribute that only the new file has is the engine's doing, as far as can be told."""
    if _is_same_as_absent(kind, name, value):
        return True
    return upgraded and (name in _DERIVED or kind not in _load_defaults())


def _is_dropped_unasked(kind: str, name: str, value: str, upgraded: bool) -> bool:
    """Whether an attribute that only the old file has meant nothing, or has become obsolete."""
    if _is_same_as_absent(kind, name, value):
        return True
    return upgraded and get_default(kind, name) is None and name != DEFAULT_BOARDS


def _is_same_as_absent(kind: str, name: str, value: str) -> bool:
    """Whether leaving the attribute out means the same as this value."""
    if default := get_default(kind, name):
        return value in ("", default)
    return value in _EMPTY


def get_default(kind: str, name: str) -> str | None:
    """The value that VASSAL writes for an attribute that a file lacks; None if none is listed."""
    return _load_defaults().get(kind, {}).get(name)


@functools.cache
def _load_defaults() -> dict[str, dict[str, str]]:
    """What VASSAL 3.7 writes for an attribute that an older file lacks, where that is not empty or false."""
    text = resources.files(__package__).joinpath("defaults.json").read_text("utf-8")
    defaults_by_kind: dict[str, dict[str, str]] = json.loads(text)
    return defaults_by_kind


def _find_ignored_attributes(component: Component) -> set[str]:
    """The attributes whose changes mean nothing: the editor rewrites them, or they are not in use."""
    if component.kind == "SetupStack":
        # A stack is placed either by a location's name or by coordinates, and the other is left over.
        if component.flag("useGridLocation") and component.get("location"):
            return {"x", "y"}
        return {"location"}
    ignored = set()
    for word, names in _REWRITTEN.items():
        if word in component.kind:
            ignored |= names
    if component.get("lengthStyle", "Fixed") != "Fixed":
        ignored.add("length")
    return ignored


@functools.lru_cache(maxsize=1 << 14)
def normalize_setting(name: str, value: str) -> str:
    """One spelling for the values of an attribute that mean the same."""
    if name == "hotkeys":
        return ",".join(map(describe_key, decode_list(value)))
    if name == "zoomLevels":
        return ",".join(normalize_setting("level", level) for level in decode_list(value))
    is_encoded_key = value[:1].isdigit() and "," in value  # as in "70,130"
    if name.lower().endswith(("key", "keystroke")) and is_encoded_key:
        return describe_key(value)
    if name == "target" and "|" in value:
        return describe_target(value)
    if name == "owningBoard" and value == "<any>":
        return ""
    if value.lower() in ("true", "false"):
        return value.lower()
    # As a version or a name, 1.10 is not 1.1.
    is_text = name == "version" or "ame" in name  # "ame" fits both `name` and `mapName`
    if not is_text and _DECIMAL.fullmatch(value):
        return f"{float(value):.9g}"
    return value


def label_attribute(name: str) -> str:
    """An attribute's name in plain words: owningBoard is "owning board"."""
    if name in _LABELS:
        return _LABELS[name]
    return "".join(f" {letter.lower()}" if letter.isupper() else letter for letter in name).strip()
