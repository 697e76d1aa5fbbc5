"""The help menu."""

from html import escape

from hexwright.export.module import commands as do
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.cover import add_cover, draw_small_cover
from hexwright.export.module.elements import add, find_or_add
from hexwright.export.module.html_pages import write_page, write_paragraph, write_table
from hexwright.model.game import Game
from hexwright.vassal.archive import zip_bytes

_MOUSE = (
    ("Right-click a piece", "Its commands."),
    ("Double-click a stack", "Spread it out, or gather it."),
    ("Rest the mouse on a stack", "See all that is in it."),
    (do.CLEAR_MOVED, "Clear all moved marks."),
)


def add_help(builder: ModuleBuilder) -> None:
    """Add the help menu. It lists only the keys that pieces have, so they must be there already."""
    keys = [(command.shortcut, command.help) for command in _find_used_commands(builder)]
    keys += [(key.shortcut, key.help) for key in builder.game.hotkeys if key.shortcut]
    pages = {
        "Keys": write_page("Keys", write_table([("Key", "What it does"), *keys, *_MOUSE])),
        "About this game": write_page(
            builder.game.name, _write_about(builder.game, draw_small_cover(builder))
        ),
    }
    documentation = find_or_add(builder.root, "Documentation")
    for title, page in pages.items():
        file = f"pages/{title.lower().replace(' ', '-')}.html"
        builder.files[file] = page
        add(documentation, "documentation.HelpFile", title=title, fileName=file, fileType="archive")
    add_rules(builder)
    add_cover(builder)


def add_rules(builder: ModuleBuilder) -> None:
    """Add the game's documents, if it has any, to the help menu."""
    if not builder.game.documents:
        return
    from hexwright.export.help import render_help_pages

    # The engine finds the pages by their title.
    builder.files["help/Rules_and_errata"] = zip_bytes(render_help_pages(builder.game.documents))
    documentation = find_or_add(builder.root, "Documentation")
    add(documentation, "documentation.BrowserHelpFile", title="Rules and errata", startingPage="index.html")


def _find_used_commands(builder: ModuleBuilder) -> list[do.PieceCommand]:
    """The commands whose key appears in any piece or prototype that has been added so far."""
    pieces = "".join(element.text or "" for element in builder.root.iter("*"))
    used = []
    for command in do.ALL:
        # A trait holds a key as a field of its own, or in a list, where its comma is escaped.
        as_field, in_list = f";{command.key}", command.key.replace(",", "\\,")
        if as_field in pieces or in_list in pieces:
            used.append(command)
    return used


def _write_about(game: Game, cover: str) -> str:
    """The cover, beside what the game says of itself and of its scenarios."""
    parts = [f"<h3>Version {escape(game.version)}</h3>", write_paragraph(game.description)]
    for scenario in game.scenarios:
        parts += [f"<h3>{escape(scenario.name)}</h3>", write_paragraph(scenario.description)]
        if scenario.name in game.seating:
            parts.append(write_paragraph(f"Sides: {', '.join(game.list_sides(scenario))}"))
    for map in game.maps.values():
        parts.append(write_paragraph(map.credit))
    cells = f'<td valign="top"><img src="{cover}"></td><td valign="top">{"".join(parts)}</td>'
    return f'<table cellpadding="5"><tr>{cells}</tr></table>'
