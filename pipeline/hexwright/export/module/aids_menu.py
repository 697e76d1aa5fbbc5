"""The one menu of a module's aids to play, and their page of its help."""

from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.elements import add, find_or_add
from hexwright.export.module.html_pages import write_page
from hexwright.export.module.left_to_players import write_left_to_players
from hexwright.export.module.toolbar import add_menu

HELP_TITLE = "Aids to play"
_HELP_FILE = "pages/aids-to-play.html"


def add_aids_menu(builder: ModuleBuilder) -> None:
    """Add the menu, once every aid has added its buttons."""
    if builder.aid_buttons:
        add_menu(builder, "Aids", "Aids to play", "aids", builder.aid_buttons)


def add_aids_help(builder: ModuleBuilder) -> None:
    if body := "".join([*builder.aid_help, write_left_to_players(builder)]):
        builder.files[_HELP_FILE] = write_page(HELP_TITLE, body)
        documentation = find_or_add(builder.root, "Documentation")
        add(
            documentation, "documentation.HelpFile", title=HELP_TITLE, fileName=_HELP_FILE, fileType="archive"
        )
