"""The help page of keys: those that this game's pieces and buttons really have."""

from collections import defaultdict

from hexwright.export.module.html_pages import write_table
from hexwright.model.game import Game
from hexwright.modules import piece_commands as do
from hexwright.modules.menus import MenuEntry, Menus, pick_one_for_each_menu
from hexwright.modules.toolbar_keys import list_toolbar_keys

_MOUSE = (
    ("Right-click a piece", "Its commands."),
    ("Double-click a stack", "Spread it out, or gather it."),
    ("Rest the mouse on a stack", "See all that is in it."),
)

_KeyRow = tuple[str, str, str]


def write_key_tables(game: Game) -> str:
    buttons = [(key.shortcut, key.help) for key in list_toolbar_keys(game)]
    tables = (
        [("Key", "Command", "What it does"), *_list_unit_rows(game), *_list_other_rows(game)],
        [("Key", "What its button does"), *buttons],
        [("Mouse", "What it does"), *_MOUSE],
    )
    return "<br>".join(write_table(rows) for rows in tables if len(rows) > 1)


def _list_unit_rows(game: Game) -> list[_KeyRow]:
    """A row for each command of a unit, in the menu's order. Where types differ, the rows name them."""
    menus = Menus(game)
    types_by_entry: dict[str, dict[MenuEntry, dict[str, None]]] = defaultdict(lambda: defaultdict(dict))
    others: dict[_KeyRow, None] = {}
    for unit in pick_one_for_each_menu(game, game.units.values()):
        for entry in menus.make_menu(unit):
            types_by_entry[entry.command.signal][entry._replace(key_at=None)][unit.piece_type.name] = None
        for other in menus.list_other_commands(unit):
            others[other.shortcut, other.text, ""] = None

    rows = []
    for entries in sorted(types_by_entry.values(), key=lambda entries: next(iter(entries)).command.group):
        for entry, type_names in entries.items():
            text = f"{entry.text} ({', '.join(type_names)})" if len(entries) > 1 else entry.text
            if not entry.is_removed:
                rows.append((entry.shortcut, text, entry.command.help))
    return [*rows, *others]


def _list_other_rows(game: Game) -> list[_KeyRow]:
    commands = [*(do.OF_CARDS if game.decks else ()), *(do.OF_TRACKS if game.tracks else ())]
    return [(command.shortcut, command.text, command.help) for command in commands]
