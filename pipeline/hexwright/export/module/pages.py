"""Charts and help pages, in the old HTML that VASSAL's own windows can show."""

from collections.abc import Iterable, Sequence
from html import escape

from hexwright.board.network import Costs
from hexwright.export.module import commands as do
from hexwright.export.module.draft import Draft, add, only, slug
from hexwright.export.module.windows import CLEAR_MOVED
from hexwright.model.game import Chart, Game
from hexwright.vassal.archive import zip_bytes
from hexwright.vassal.text import plain

_MOUSE = (
    ("Right-click a piece", "Its commands."),
    ("Double-click a stack", "Spread it out, or gather it."),
    ("Rest the mouse on a stack", "See all that is in it."),
    (CLEAR_MOVED, "Clear all moved marks."),
)


def add_help(draft: Draft) -> None:
    """Once the pieces are there, since it lists only the keys that they have."""
    game = draft.game
    documentation = only(draft.root, "Documentation")
    pieces = "".join(element.text or "" for element in draft.root.iter("*"))
    used = [
        command
        for command in do.ALL
        if f";{command.key}" in pieces or command.key.replace(",", "\\,") in pieces
    ]
    keys = [("Key", "What it does"), *((c.shortcut, c.help) for c in used), *_MOUSE]
    pages = {"Keys": _table(keys), "About this game": _about(game)}
    for title, body in pages.items():
        name = f"pages/{title.lower().replace(' ', '-')}.html"
        draft.files[name] = _page(title, body)
        add(documentation, "documentation.HelpFile", title=title, fileName=name, fileType="archive")
    add_rules(draft)


def add_rules(draft: Draft) -> None:
    if draft.game.documents:
        from hexwright.export.help import help_pages

        # The engine finds the pages by their title.
        draft.files["help/Rules_and_errata"] = zip_bytes(help_pages(draft.game.documents))
        documentation = only(draft.root, "Documentation")
        add(
            documentation,
            "documentation.BrowserHelpFile",
            title="Rules and errata",
            startingPage="index.html",
        )


def add_charts(draft: Draft) -> None:
    charts = [*draft.game.charts, *_terrain_chart(draft.game)]
    if not charts:
        return
    window = add(
        draft.root, "ChartWindow", name="Charts", text="Charts", tooltip="Charts", icon=draft.icon("charts")
    )
    tabs = add(window, "widget.TabWidget", entryName="Charts")
    for number, chart in enumerate(charts, 1):
        name, file = plain(chart.name), f"chart-{number}-{slug(chart.name)}"
        if chart.picture:
            add(tabs, "widget.Chart", chartName=name, fileName=draft.embed(file, chart.picture))
        else:
            draft.files[f"pages/{file}.html"] = _page(chart.name, _table(chart.rows))
            add(tabs, "widget.HtmlChart", chartName=name, fileName=f"pages/{file}.html")


def _terrain_chart(game: Game) -> list[Chart]:
    if not game.declares_terrain:
        return []
    kinds: list[tuple[str, Costs, str]] = [(name, terrain.move, "") for name, terrain in game.terrain.items()]
    kinds += [(name, feature.move, "" if feature.link else "+") for name, feature in game.features.items()]
    classes = list(dict.fromkeys(name for _, costs, _ in kinds for name in costs if name != "default"))

    def cells(costs: Costs, sign: str) -> list[str]:
        values = (costs.get(name, costs.get("default")) for name in (*classes, "default"))
        return ["–" if value is None else f"{sign}{value}" for value in values]

    header = ("Terrain", *classes, "others" if classes else "movement points")
    return [Chart("Movement costs", None, (header, *((name, *cells(c, sign)) for name, c, sign in kinds)))]


def _about(game: Game) -> str:
    parts = [_paragraph(f"{game.name}, version {game.version}"), _paragraph(game.description)]
    for scenario in game.scenarios:
        parts += [f"<h3>{escape(scenario.name)}</h3>", _paragraph(scenario.description)]
    return "".join([*parts, *(_paragraph(map.credit) for map in game.maps.values())])


def _paragraph(text: str | None) -> str:
    return "<p>{}</p>".format(escape(text).replace("\n", "<br>")) if text else ""


def _table(rows: Iterable[Sequence[str]]) -> str:
    lines = []
    for number, row in enumerate(rows):
        tag, color = ("td", "#ffffff" if number % 2 else "#f3eedc") if number else ("th", "#d8d0b8")
        lines.append(
            f'<tr bgcolor="{color}">{"".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row)}</tr>'
        )
    return '<table cellpadding="5" cellspacing="1" bgcolor="#8d8878">\n{}\n</table>'.format("\n".join(lines))


def _page(title: str, body: str) -> bytes:
    """In ASCII, since the engine reads a page in whatever encoding the player's system has."""
    style = "font-family: sans-serif; margin: 10px"
    page = f'<html><body style="{style}">\n<h2>{escape(title)}</h2>\n{body}\n</body></html>\n'
    return page.encode("ascii", "xmlcharrefreplace")
