"""The help menu."""

from html import escape

from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.cover import add_cover, draw_small_cover
from hexwright.export.module.elements import add, find_or_add
from hexwright.export.module.html_pages import write_page, write_paragraph
from hexwright.export.module.key_page import write_key_tables
from hexwright.model.game import Game
from hexwright.vassal.archive import zip_bytes


def add_help(builder: ModuleBuilder) -> None:
    """Add the help menu."""
    pages = {
        "Keys": write_page("Keys", write_key_tables(builder.game)),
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
    builder.files["help/Rules_and_errata"] = zip_bytes(
        render_help_pages(builder.game.documents, builder.cache)
    )
    documentation = find_or_add(builder.root, "Documentation")
    add(documentation, "documentation.BrowserHelpFile", title="Rules and errata", startingPage="index.html")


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
