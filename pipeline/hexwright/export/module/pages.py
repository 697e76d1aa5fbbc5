"""Charts and help pages, in the old HTML that VASSAL's own windows can show."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from hexwright.board.network import Costs
from hexwright.export.module import commands as do
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.elements import add, find_or_add
from hexwright.export.module.names import slugify
from hexwright.model.game import Chart, Game
from hexwright.vassal.archive import zip_bytes
from hexwright.vassal.text import guard_text

_MOUSE = (
    ("Right-click a piece", "Its commands."),
    ("Double-click a stack", "Spread it out, or gather it."),
    ("Rest the mouse on a stack", "See all that is in it."),
    (do.CLEAR_MOVED, "Clear all moved marks."),
)
_HEADER_COLOR, _ROW_COLORS = "#d8d0b8", ("#ffffff", "#f3eedc")


def add_help(builder: ModuleBuilder) -> None:
    """Add the help menu. It lists only the keys that pieces have, so they must be there already."""
    keys = [(command.shortcut, command.help) for command in _find_used_commands(builder)]
    pages = {
        "Keys": _write_table([("Key", "What it does"), *keys, *_MOUSE]),
        "About this game": _write_about(builder.game),
    }
    documentation = find_or_add(builder.root, "Documentation")
    for title, body in pages.items():
        file = f"pages/{title.lower().replace(' ', '-')}.html"
        builder.files[file] = _write_page(title, body)
        add(documentation, "documentation.HelpFile", title=title, fileName=file, fileType="archive")
    add_rules(builder)


def add_rules(builder: ModuleBuilder) -> None:
    """Add the game's documents, if it has any, to the help menu."""
    if not builder.game.documents:
        return
    from hexwright.export.help import render_help_pages

    # The engine finds the pages by their title.
    builder.files["help/Rules_and_errata"] = zip_bytes(render_help_pages(builder.game.documents))
    documentation = find_or_add(builder.root, "Documentation")
    add(documentation, "documentation.BrowserHelpFile", title="Rules and errata", startingPage="index.html")


def add_charts(builder: ModuleBuilder) -> None:
    """Add a window with the game's charts and one of movement costs, if there is any to show."""
    charts = list(builder.game.charts)
    if builder.game.declares_terrain:
        charts.append(_make_movement_chart(builder.game))
    if not charts:
        return
    icon = builder.draw_icon("charts")
    window = add(builder.root, "ChartWindow", name="Charts", text="Charts", tooltip="Charts", icon=icon)
    tabs = add(window, "widget.TabWidget", entryName="Charts")
    for number, chart in enumerate(charts, 1):
        name, file = guard_text(chart.name), f"chart-{number}-{slugify(chart.name)}"
        if chart.picture:
            add(tabs, "widget.Chart", chartName=name, fileName=builder.embed(file, chart.picture))
        else:
            builder.files[f"pages/{file}.html"] = _write_page(chart.name, _write_table(chart.rows))
            add(tabs, "widget.HtmlChart", chartName=name, fileName=f"pages/{file}.html")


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


class _MovementRow(NamedTuple):
    """A terrain or a feature in the movement chart."""

    name: str
    costs: Costs
    is_added: bool  # to the cost of the hex, as a river's is and a road's is not

    def write_cost(self, move_class: str) -> str:
        cost = self.costs.get(move_class, self.costs.get("default"))
        if cost is None:
            return "–"
        return f"+{cost}" if self.is_added else f"{cost}"


def _make_movement_chart(game: Game) -> Chart:
    """A chart with a row for each terrain and feature, and a column for each class of unit."""
    rows = []
    for name, terrain in game.terrain_kinds.items():
        rows.append(_MovementRow(name, terrain.added or terrain.move, is_added=terrain.added is not None))
    for name, feature in game.features.items():
        rows.append(_MovementRow(name, feature.move, is_added=not feature.link))
    classes = _list_move_classes(rows)

    table = [("Terrain", *classes, "others" if classes else "movement points")]
    for row in rows:
        cells = [row.write_cost(move_class) for move_class in (*classes, "default")]
        table.append((row.name, *cells))
    return Chart("Movement costs", picture=None, rows=tuple(table))


def _list_move_classes(rows: list[_MovementRow]) -> list[str]:
    """The classes of unit that have a cost of their own, in the order met."""
    classes = []
    for row in rows:
        for move_class in row.costs:
            if move_class != "default" and move_class not in classes:
                classes.append(move_class)
    return classes


def _write_about(game: Game) -> str:
    parts = [_write_paragraph(f"{game.name}, version {game.version}"), _write_paragraph(game.description)]
    for scenario in game.scenarios:
        parts += [f"<h3>{escape(scenario.name)}</h3>", _write_paragraph(scenario.description)]
    for map in game.maps.values():
        parts.append(_write_paragraph(map.credit))
    return "".join(parts)


def _write_paragraph(text: str | None) -> str:
    if not text:
        return ""
    lines = escape(text).replace("\n", "<br>")
    return f"<p>{lines}</p>"


def _write_table(rows: Sequence[Sequence[str]]) -> str:
    """A striped table, whose first row is its header."""
    lines = [_write_row(header, "th", _HEADER_COLOR) for header in rows[:1]]
    for number, row in enumerate(rows[1:]):
        lines.append(_write_row(row, "td", _ROW_COLORS[number % 2]))
    body = "\n".join(lines)
    return f'<table cellpadding="5" cellspacing="1" bgcolor="#8d8878">\n{body}\n</table>'


def _write_row(row: Sequence[str], tag: str, color: str) -> str:
    cells = "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row)
    return f'<tr bgcolor="{color}">{cells}</tr>'


def _write_page(title: str, body: str) -> bytes:
    """A page in ASCII, since the engine reads it in whatever encoding the player's system has."""
    style = "font-family: sans-serif; margin: 10px"
    page = f'<html><body style="{style}">\n<h2>{escape(title)}</h2>\n{body}\n</body></html>\n'
    return page.encode("ascii", "xmlcharrefreplace")
