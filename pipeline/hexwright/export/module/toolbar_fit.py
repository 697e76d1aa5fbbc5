"""Keeping the main toolbar to one row of a small screen, where that can be done."""

from collections import Counter
from typing import NamedTuple

from lxml.etree import _Element as Element

from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.toolbar import add_menu, estimate_width
from hexwright.vassal.sequence import decode

# In pixels: a screen of 1366 less the window's frame, and the widths of what VASSAL puts on a toolbar.
_ROOM = 1350
_OWN_BUTTONS, _ICON_BUTTON, _GAP_BEFORE_TEXT, _TURN_BUTTONS = 135, 36, 7, 58
_ROUND_BARE_TEXT = 12
_BUTTON_FONT = 12
# The buttons that each of a map's tools has. Those of the first map are on the main toolbar.
_TOOL_BUTTONS = {
    "Zoomer": 3, "GlobalMap": 1, "LOS_Thread": 1, "HidePiecesButton": 1, "ImageSaver": 1,
}  # fmt: skip
_TEXT_ATTRIBUTES = ("text", "buttonText", "buttonName")
_DICE = ("DiceButton", "SpecialDiceButton")
_SHADING_MENUS = ("Territories", "Regions")
_WINDOWS = ("Map", "PrivateMap", "PlayerHand")


def fit_toolbar(builder: ModuleBuilder) -> None:
    """Gather buttons into menus, the least missed first, if one row then holds them all."""
    root = builder.root
    free = _list_free_buttons(root)
    excess = _measure_fixed_part(root) + sum(map(_measure_button, free)) - _ROOM
    texts = Counter(map(_read_text, root.iter("*")))
    # A menu finds its items by their text.
    free = [button for button in free if texts[_read_text(button)] == 1]
    dice = [button for button in free if _read_kind(button) in _DICE]
    hands = [button for button in free if _read_kind(button) == "PlayerHand"]
    windows = [button for button in free if _read_kind(button) in _WINDOWS]
    dice_menu = _PlannedMenu("Dice", "Roll dice", "dice", dice)
    hands_menu = _PlannedMenu("Hands", "Show or hide a hand of cards", "hand", hands)
    windows_menu = _PlannedMenu("Windows", "Show or hide a window", "map", windows)
    # Their icons and tooltips say enough.
    shadings = [button for button in free if _read_text(button) in _SHADING_MENUS and button.get("menuItems")]
    without_labels = sum(_measure_button(button) - _ICON_BUTTON for button in shadings)
    choices: tuple[list[_PlannedMenu], ...] = (
        [],
        [hands_menu],
        [dice_menu],
        [hands_menu, dice_menu],
        [windows_menu],
        [windows_menu, dice_menu],
    )
    if builder.game.cups:
        cups = [button for button in free if button.get("icon") == builder.draw_icon("cup")]
        cup_menu = _PlannedMenu("Cup", "Draw from the cup, or refill it", "cup", cups)
        # Several cups have their menu already.
        if len(cups) > 1:
            choices += tuple([*menus, cup_menu] for menus in choices)
    for menus in choices:
        left_over = excess - sum(menu.saving for menu in menus)
        if left_over > without_labels:
            continue
        for menu in menus:
            element = add_menu(
                builder, menu.text, menu.tooltip, menu.icon, list(map(_read_text, menu.buttons))
            )
            menu.buttons[0].addprevious(element)
        for button in shadings if left_over > 0 else ():
            button.set("text", "")
        return


class _PlannedMenu(NamedTuple):
    text: str
    tooltip: str
    icon: str
    buttons: list[Element]

    @property
    def saving(self) -> int:
        """The pixels that the toolbar gains by it."""
        return sum(map(_measure_button, self.buttons)) - _measure_labelled(self.text)


def _read_kind(component: Element) -> str:
    return str(component.tag).rpartition(".")[2]


def _read_text(component: Element) -> str:
    return next(filter(None, map(component.get, _TEXT_ATTRIBUTES)), "")


def _list_free_buttons(root: Element) -> list[Element]:
    """The components with a button on the main toolbar that is in no menu."""
    in_menus = set()
    for menu in root.iterfind(".//*[@menuItems]"):
        in_menus.update(decode(menu.get("menuItems", ""), ","))
    main_map = root.find("VASSAL.build.module.Map")
    buttons = []
    for component in (*root, *(() if main_map is None else main_map)):
        kind = _read_kind(component)
        if component is main_map or kind in _TOOL_BUTTONS or kind in ("TurnTracker", "PlayerRoster"):
            continue
        if _read_text(component) not in in_menus and (_read_text(component) or component.get("icon")):
            buttons.append(component)
    return buttons


def _measure_fixed_part(root: Element) -> int:
    """The width of VASSAL's own buttons, the turn and the first map's tools."""
    width = _OWN_BUTTONS
    for tracker in root.iterfind("VASSAL.build.module.turn.TurnTracker"):
        width += _TURN_BUTTONS + int(tracker.get("length", 0))
    if (main_map := root.find("VASSAL.build.module.Map")) is not None:
        tools = sum(_TOOL_BUTTONS.get(_read_kind(tool), 0) for tool in main_map)
        width += _ICON_BUTTON * (tools + (main_map.get("markMoved") == "Always"))
    return width


def _measure_button(component: Element) -> int:
    text = _read_text(component)
    if text and component.get("icon") == "":
        return _ROUND_BARE_TEXT + estimate_width(text, _BUTTON_FONT)
    return _measure_labelled(text) if text else _ICON_BUTTON


def _measure_labelled(text: str) -> int:
    return _ICON_BUTTON + _GAP_BEFORE_TEXT + estimate_width(text, _BUTTON_FONT)
