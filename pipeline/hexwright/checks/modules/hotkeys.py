"""Keystrokes that work a toolbar button and something else at once."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from hexwright.checks.modules.causes import Causes
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.modules.index import ModuleParts
from hexwright.vassal.components import Component
from hexwright.vassal.keys import canonical_key, describe_key, key_name

_MAP_KEYS = ("hotkey", "markUnmovedHotkey")
# The attributes that hold a keystroke which a component listens for. A Global Key Command's `hotkey` is the
# key that it sends. A Toolbar Menu is left out, since it does no harm by opening.
_HOTKEYS = {
    **dict.fromkeys(("GlobalKeyCommand", "MassKeyCommand"), ("buttonHotkey",)),
    **dict.fromkeys(("Map", "PrivateMap", "PlayerHand"), _MAP_KEYS),
    **dict.fromkeys(
        (
            "ChangePropertyButton", "ChartWindow", "DiceButton", "DoActionButton", "GlobalMap",
            "HidePiecesButton", "ImageSaver", "Inventory", "LayerControl", "LOS_Thread", "MapShader",
            "MultiActionButton", "NotesWindow", "PieceWindow", "RandomTextButton", "SpecialDiceButton",
            "TextSaver",
        ),
        ("hotkey",),
    ),
    "TurnTracker": ("hotkey", "nexthotkey", "prevhotkey"),
    "Zoomer": ("zoomInKey", "zoomOutKey", "zoomPickKey"),
}  # fmt: skip
_WINDOWS = ("Map", "PrivateMap", "PlayerHand", "ChartWindow", "PieceWindow")
_OFTEN_UNSEEN = (
    "GlobalKeyCommand",
    "MassKeyCommand",
    "DoActionButton",
    "ChangePropertyButton",
    "LayerControl",
    "MapShader",
)
_FACE_ATTRIBUTES = ("text", "buttonText", "buttonName", "label", "icon")


class _ButtonKey(NamedTuple):
    component: Component
    attribute: str

    @property
    def purpose(self) -> tuple[str, ...]:
        """What tells its job from others. One key often zooms every map, or opens several windows."""
        kind = self.component.kind
        if kind in _WINDOWS:
            return "window", self.attribute
        if self.component.above(*_WINDOWS):
            return kind, self.attribute
        return kind, self.attribute, *map(self.component.get, _FACE_ATTRIBUTES)

    @property
    def is_on_show(self) -> bool:
        """Whether players always have it as a command. Makers chain buttons that have no face by one key."""
        # Buttons that a property switches off may take turns at a key.
        if self.component.flag("canDisable") and self.component.get("propertyGate"):
            return False
        if self.component.kind in _OFTEN_UNSEEN:
            return any(map(self.component.get, _FACE_ATTRIBUTES))
        return True

    @property
    def label(self) -> str:
        component = self.component
        name = component.name or component.get("text")
        return f"{component.title} '{name}'" if name else component.title


@check("hotkey-clash", "warning", Input.MODULE, on=ModuleParts)
def hotkey_clash(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """Two toolbar buttons have one hotkey, or a piece's command has a button's hotkey.

    One press works both buttons. A selected piece takes the key for itself, so that is only a note. Windows
    may share a key, as may like buttons of several maps, buttons that are not shown, and named keys.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        One Die [Dice Button]: text = 1d6, hotkey = 117,0
      - Two Dice [Dice Button]: text = 2d6, hotkey = 117,0
      + Two Dice [Dice Button]: text = 2d6, hotkey = 118,0
    """
    causes = Causes(found)
    commands = _find_menu_commands(parts)
    for key, hotkeys in _group_hotkeys(parts).items():
        own = [hotkey.component for hotkey in hotkeys if hotkey.component in parts.own]
        buttons = sorted({hotkey.purpose: hotkey.label for hotkey in reversed(hotkeys)}.values())
        keystroke = describe_key(key)
        if len(buttons) > 1 and parts.owns_clash([hotkey.component for hotkey in hotkeys]):
            causes.add(
                "{keystroke} works {buttons: and }",
                own,
                key=keystroke,
                keystroke=keystroke,
                buttons=tuple(buttons),
            )
        elif own and key in commands:
            causes.add(
                "{keystroke} works {buttons: and }, or '{command}' if such a piece is selected",
                own,
                key=f"{keystroke} on a piece",
                severity="note",
                keystroke=keystroke,
                buttons=tuple(buttons),
                command=commands[key],
            )
    yield from causes.make_findings()


def _group_hotkeys(parts: ModuleParts) -> dict[str, list[_ButtonKey]]:
    """The hotkeys that a keyboard can send to the buttons on show, by keystroke."""
    hotkeys = defaultdict(list)
    # The first palette that is not hidden is part of the main window, and has no button.
    docked = next((each for each in parts.module.all("PieceWindow") if not each.flag("hidden")), None)
    for component in parts.module.all(*_HOTKEYS):
        for attribute in _HOTKEYS[component.kind]:
            hotkey, written = _ButtonKey(component, attribute), component.get(attribute)
            key = canonical_key(written) if "," in written and not key_name(written) else ""
            if key and component is not docked and hotkey.is_on_show:
                hotkeys[key].append(hotkey)
    return hotkeys


def _find_menu_commands(parts: ModuleParts) -> dict[str, str]:
    """The text of the first menu command that has each key."""
    commands: dict[str, str] = {}
    for piece, _components in parts.like_pieces:
        for trait in piece.traits:
            # A Global Hotkey trait is there to work a button.
            if trait.id != "globalhotkey":
                for text, key in trait.menu():
                    commands.setdefault(key, text)
    return commands
