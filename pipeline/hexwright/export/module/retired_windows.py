"""Windows that only older saved games use, since all that they held is now printed on a map.

VASSAL drops the pieces of a map that the module lacks. So such a window stays, with no button, and opens by
itself when a game has pieces in it.
"""

from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.displays import add_display_window
from hexwright.export.module.elements import add
from hexwright.export.module.windows import AddedWindow
from hexwright.vassal.keys import named_key, parse_keystroke

_LOOK = named_key("Look for pieces in retired windows")


def add_retired_window(builder: ModuleBuilder, title: str) -> AddedWindow:
    """Add a display's window that has no button, and shows whenever a game opens with pieces in it."""
    # Its zoom button has this icon too, so taking it away leaves no image unused.
    window = add_display_window(builder, title, "zoom")
    keystroke = f"Ctrl+Alt+Shift+{title[0]}"
    show = named_key(f"Show {title}")
    # The engine hides a button that has neither text nor icon. Without `launch` the window is always open.
    window.element.attrib.update(
        {
            "launch": "true",
            "buttonName": "",
            "icon": "",
            "hotkey": parse_keystroke(keystroke),
            "showKey": show,
        }
    )
    add(
        builder.root, "DoActionButton", name=f"Show {title} if it has pieces", text="", icon="",
        hotkey=_LOOK, doLoop=True, loopType="counted",
        loopCount=f'{{CountMap("{window.name}", "{{true}}") > 0 ? 1 : 0}}', doHotkey=True, hotkeys=[show],
        doReport=True, reportFormat=f"This game has pieces in the {title} window ({keystroke})",
    )  # fmt: skip
    if all(component.get("globalHotkey") != _LOOK for component in builder.root):
        add(
            builder.root, "StartupGlobalKeyCommand", name="Look for pieces in retired windows",
            whenToApply="everyLaunchOfSession", hotkeyOrKeyCommand="sendHotkey", globalHotkey=_LOOK,
        )  # fmt: skip
    return window
