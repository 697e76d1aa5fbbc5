"""Headings among the rows of units or cards, such as `2nd Army`, which would become blank pieces.

A real piece may have nothing but its id too. So this waits until all else is resolved, and leaves alone any
piece that something refers to.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from hexwright.findings import Source
from hexwright.findings.diagnostics import Diagnostics
from hexwright.formats.tables.reading import TableReading
from hexwright.formats.tables.sheet import TableSheet, count_filled, list_filled_columns
from hexwright.formats.words import fold
from hexwright.model.game import Game
from hexwright.model.pieces import Card, Unit
from hexwright.resolve.mentions import NameSearch, list_texts
from hexwright.resolve.origins import get_game_spec
from hexwright.resolve.tables.remarks import skipped_row

# In a table of only ids and names, a row with one cell is nothing odd.
_FEWEST_COLUMNS = 3
# Its text, the same again as a name, and a nation.
_MOST_CELLS_OF_A_HEADING = 3
# The ways in which a heading may be written unlike the ids around it.
_HABITS: tuple[Callable[[str], bool], ...] = (
    lambda text: " " in text,
    lambda text: text.isupper(),
    lambda text: text != text.lower(),
    lambda text: not text[0].isalnum() or text.endswith(":"),
)


def drop_group_headings(diagnostics: Diagnostics, game: Game) -> Game:
    """The game without the units and cards that are only headings, once each of those is reported."""
    owners = set(map(fold, (*game.nations, *game.sides)))
    dropped: set[Source] = set()
    tables = []
    in_use = None
    for table in game.tables:
        headings = dict(_find_headings(table, owners))
        if headings and table.sheet:
            in_use = in_use or _PiecesInUse(game, owners)
            rows = frozenset(row for row in headings if not in_use.has(table.sheet.at(row), headings[row]))
            for row in sorted(rows):
                dropped.add(table.sheet.at(row))
                diagnostics.report(
                    skipped_row(
                        "'{text}' is taken for a heading, not a row",
                        table.sheet.at(row),
                        hint="if it is one, begin it with #; if it is a piece, fill in another of its cells",
                        severity="warning",
                        text=headings[row][:60],
                    )
                )
            table = replace(table, group_headings=rows)
        tables.append(table)
    return _drop_pieces(replace(game, tables=tuple(tables)), dropped) if dropped else game


def _drop_pieces(game: Game, rows: set[Source]) -> Game:
    def is_kept(piece: Unit | Card) -> bool:
        return piece.origin.at() not in rows

    units = {id: unit for id, unit in game.units.items() if is_kept(unit)}
    decks = tuple(deck._replace(cards=tuple(filter(is_kept, deck.cards))) for deck in game.decks)
    return replace(game, units=units, decks=decks)


def _find_headings(table: TableReading, owners: set[str]) -> Iterator[tuple[int, str]]:
    """The rows with one text alone that is unlike the rest of its column, or that names a group of rows."""
    sheet = table.sheet
    if sheet is None or table.contents not in ("units", "cards") or sheet.width < _FEWEST_COLUMNS:
        return
    lone_rows = [row for row in table.rows if _has_one_text(sheet.rows[row], owners)]
    if not lone_rows:
        return
    full_rows = sorted(set(table.rows).difference(lone_rows))
    if not full_rows:
        return
    group_names = owners | _list_shared_values(sheet, full_rows)
    habits_by_column: dict[int, list[Callable[[str], bool]]] = {}
    for row in lone_rows:
        column, *_ = list_filled_columns(sheet.rows[row])
        text = sheet.rows[row][column]
        if column not in habits_by_column:
            habits_by_column[column] = _list_unused_habits(sheet.get_cell(full, column) for full in full_rows)
        is_unlike = any(has_habit(text) for has_habit in habits_by_column[column])
        # Below the last row, it can head nothing.
        if row < full_rows[-1] and (is_unlike or fold(text) in group_names):
            yield row, text


def _has_one_text(cells: list[str], owners: set[str]) -> bool:
    """Whether a row has one cell, or a phrase that only its owner or the same phrase follows."""
    if count_filled(cells) > _MOST_CELLS_OF_A_HEADING:
        return False
    first, *others = [cell for cell in cells if cell] or [""]
    if not others:
        return bool(first)
    return " " in first and all(cell == first or fold(cell) in owners for cell in others)


def _list_unused_habits(cells: Iterable[str]) -> list[Callable[[str], bool]]:
    filled = list(filter(None, cells))
    return [has_habit for has_habit in _HABITS if not any(map(has_habit, filled))]


def _list_shared_values(sheet: TableSheet, rows: list[int]) -> set[str]:
    """The words that several rows have, as a type or a formation is had by all of its group."""
    seen: set[str] = set()
    shared: set[str] = set()
    for row in rows:
        cells = {fold(cell) for cell in sheet.rows[row] if not cell.isdigit()}
        shared |= seen & cells
        seen |= cells
    return shared


class _PiecesInUse:
    """The pieces that a set-up, a cup, a track, a piece type or a rule refers to."""

    def __init__(self, game: Game, owners: set[str]) -> None:
        spec = get_game_spec(game)
        self._owners = owners
        self._mentions = NameSearch(spec)
        units: set[Unit] = set()
        for scenario in (*game.scenarios, *(game.rules.variants if game.rules else ())):
            units.update(placement.unit for placement in scenario.placements)
        for cup in game.cups:
            units.update(game.units[id] for id in cup.members if id in game.units)
        self._rows = {unit.origin.at() for unit in units}
        self._names: set[str] = set()
        for key in ("piece_types", "tracks", "calendar", "buttons"):
            self._names.update(map(fold, list_texts(spec.origin.get(key))))

    def has(self, row: Source, text: str) -> bool:
        if row in self._rows or fold(text) in self._names:
            return True
        # A rule that names a nation means the nation.
        return fold(text) not in self._owners and self._mentions.is_in_rules(text)
