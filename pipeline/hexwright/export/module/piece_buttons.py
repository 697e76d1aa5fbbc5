"""The maker's own toolbar buttons, which give a command to many pieces."""

from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.elements import add
from hexwright.export.module.pieces.common import quote_in_format
from hexwright.export.module.pieces.obeying import name_button_signal
from hexwright.vassal.keys import parse_keystroke
from hexwright.vassal.text import guard_text


def add_piece_buttons(builder: ModuleBuilder) -> None:
    """Add the buttons. Each writes one line in the chat, and silences the reports of its pieces."""
    for button in builder.game.buttons:
        text = guard_text(button.text)
        add(
            builder.root, "GlobalKeyCommand", name=text, buttonText=text, tooltip=text, icon="",
            buttonHotkey=parse_keystroke(button.shortcut) if button.shortcut else "",
            hotkey=name_button_signal(button), deckCount=0, reportSingle=True,
            reportFormat=f"Pressed “{quote_in_format(button.text)}”",
        )  # fmt: skip
