"""The headings of the maker's own columns. A rule may name one, though none of its cells is filled yet."""

from collections.abc import Iterable, Iterator, Mapping

from hexwright.model.base import Origin
from hexwright.model.game import Game
from hexwright.model.rows import Row
from hexwright.model.rules import OwnHeadings
from hexwright.model.scenarios import Scenario
from hexwright.resolve.tables.rows import RowOrigin

# Where a thing was written, and the cells that it has in the maker's own columns.
_OwnCells = tuple[Origin | None, Mapping[str, str]]


def list_own_headings(game: Game, variants: Iterable[Scenario]) -> OwnHeadings:
    return OwnHeadings(
        units=_gather_headings((unit.origin, unit.properties) for unit in game.units.values()),
        setups=_gather_headings(_list_setup_cells([*game.scenarios, *variants])),
        hexes=_gather_headings(_list_hex_cells(game)),
        places=_gather_headings((None, place.properties) for place in game.places.values()),
    )


def _list_setup_cells(scenarios: Iterable[Scenario]) -> Iterator[_OwnCells]:
    for scenario in scenarios:
        for placement in scenario.placements:
            yield placement.origin, placement.properties


def _list_hex_cells(game: Game) -> Iterator[_OwnCells]:
    for map in game.maps.values():
        for label, origin in map.hex_origins.items():
            yield origin, map.properties.get(label, {})


def _gather_headings(rows: Iterable[_OwnCells]) -> tuple[str, ...]:
    """The headings of the maker's own columns in these rows' tables, each once, even if a column is empty."""
    headings: list[str] = []
    seen_tables = set()
    for row, cells in rows:
        written = getattr(row, "origin", None)
        # The rows of one table share its `columns`.
        if isinstance(written, RowOrigin) and id(written.columns) not in seen_tables and isinstance(row, Row):
            seen_tables.add(id(written.columns))
            headings += [heading for heading in written.columns if heading not in row.spellings()]
        headings += cells
    return tuple(dict.fromkeys(headings))
