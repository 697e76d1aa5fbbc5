"""What changed in a component's own settings, without what the editor rewrites on every save."""

import functools
import json
from collections.abc import Iterator
from importlib import resources

from hexwright.modules.diff.changes import became, list_change
from hexwright.modules.diff.pieces import target_text
from hexwright.vassal.components import VALUES, Component
from hexwright.vassal.keys import key_text
from hexwright.vassal.sequence import decode_list

_NOISE = {
    "Module": {"VassalVersion", "vassalVersion", "nextPieceSlotId"},
    "Slot": {"entryName", "gpid", "width", "height"},
    "AboutScreen": {"title"},
    # The editor keeps the size that it last showed these at.
    "Widget": {"width", "height", "divider"},
    "Window": {"defaultWidth"},
    "CounterDetailViewer": {"version"},
    "GamePieceImage": {"version"},
    "HelpFile": {"vassalDoc"},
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


@functools.cache
def _defaults() -> dict[str, dict[str, str]]:
    """What VASSAL 3.7 writes for an attribute that an older file lacks, where that is not empty or false."""
    table: dict[str, dict[str, str]] = json.loads(
        resources.files(__package__).joinpath("defaults.json").read_text("utf-8")
    )
    return table


def settings(component: Component) -> dict[str, str]:
    """Its attributes, each in one spelling, and its listed values."""
    noise = {name for kind, names in _NOISE.items() if kind in component.kind for name in names}
    if component.kind == "SetupStack":
        noise = (
            {"x", "y"} if component.flag("useGridLocation") and component.get("location") else {"location"}
        )
    elif component.get("lengthStyle", "Fixed") != "Fixed":
        noise.add("length")
    values = {
        name: _spelling(name, value) for name, value in component.attributes.items() if name not in noise
    }
    for child in component.children:
        if child.kind == "option":
            values[child.name] = _spelling(child.name, child.text)
        elif child.kind == "setup":
            values["default boards"] = " ".join(child.text.partition("BoardPicker")[2].split())
    if sides := [child.text for child in component.children if child.kind == "entry"]:
        values["sides"] = ",".join(sides)
    return values


def is_untouched(component: Component) -> bool:
    """Whether it, and all in it, is as the engine adds it by itself."""
    return all(
        _is_default(part.kind, name, value)
        for part in component.walk()
        if part.kind not in VALUES
        for name, value in settings(part).items()
    )


def setting_changes(old: Component, new: Component, upgraded: bool) -> Iterator[str]:
    """With `upgraded`, the files come from different versions of VASSAL, which drops obsolete attributes."""
    before, after = settings(old), settings(new)
    for name in dict.fromkeys([*after, *before]):
        was, now = before.get(name), after.get(name)
        if was is None or now is None:
            default = _defaults().get(new.kind, {}).get(name)
            if (was or now or "") in (("", default) if default else _EMPTY):
                continue
            if was is None and upgraded and (name in _DERIVED or new.kind not in _defaults()):
                continue
            if now is None and default is None and upgraded and name != "default boards":
                continue
            was, now = (default or "" if value is None else value for value in (was, now))
        if was == now:
            continue
        if name == "path":
            yield "outline changed"
        elif name in _LISTS:
            yield list_change(_label(name), decode_list(was), decode_list(now))
        else:
            yield became(_label(name), was, now)
    if old.custom and old.text.split() != new.text.split():
        yield "contents changed"


def _is_default(kind: str, name: str, value: str) -> bool:
    return value in _EMPTY or value == _defaults().get(kind, {}).get(name)


@functools.lru_cache(maxsize=1 << 14)
def _spelling(name: str, value: str) -> str:
    if name == "hotkeys":
        return ",".join(map(key_text, decode_list(value)))
    if name.lower().endswith(("key", "keystroke")) and value[:1].isdigit() and "," in value:
        return key_text(value)
    if name == "target" and "|" in value:
        return target_text(value)
    if name == "owningBoard" and value == "<any>":
        return ""
    if value.lower() in ("true", "false"):
        return value.lower()
    whole, point, fraction = value.partition(".")
    if point and name != "version" and "ame" not in name and whole.isdecimal() and fraction.isdecimal():
        return f"{float(value):.9g}"
    return value


def _label(name: str) -> str:
    spaced = "".join(f" {c.lower()}" if c.isupper() else c for c in name)
    return _LABELS.get(name, spaced.strip())
