"""A resolved game as CSV tables that a spreadsheet opens safely."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from hexwright.board.location import Locations
from hexwright.files import csv_bytes
from hexwright.model.game import Game

# The cells of the table's own columns, and the user's other columns by name.
Row = tuple[Sequence[object], Mapping[str, str]]


def tables(game: Game, turn: int) -> dict[str, bytes]:
    """By file name."""
    land = game.territories(turn)
    listed: dict[str, tuple[str, Iterable[Row]]] = {
        "hexes": ("map hex x y terrain nation neighbors", _hexes(game)),
        "hexsides": (
            "map from to feature name",
            (((map.name, *side[:4]), {}) for map in game.maps.values() for side in map.hexsides),
        ),
        "links": ("from_map from to_map to feature", (((*a, *b, f.name), {}) for a, b, f, _ in game.links)),
        "places": (
            "name map hex rank nation",
            (
                (
                    (p.name, p.location.map, p.location.map and p.location.label, p.rank, p.nation),
                    p.properties,
                )
                for p in game.places.values()
            ),
        ),
        "regions": ("region map hex", _areas(game, land.regions)),
        "territories": ("nation map hex", _areas(game, land.rightful)),
        "units": ("id name nation side kind type size steps count", _units(game)),
        "placements": ("scenario unit map hex box area x y turn step", _placements(game)),
    }
    return {f"{name}.csv": _csv(header.split(), list(rows)) for name, (header, rows) in listed.items()}


def _hexes(game: Game) -> Iterator[Row]:
    for map in game.maps.values():
        for label, neighbors in map.grid.neighbors.items():
            x, y = (round(value, 2) for value in map.grid.center(label))
            own = (map.name, label, x, y, map.terrain.get(label), map.nation.get(label), "|".join(neighbors))
            yield own, map.properties.get(label, {})


def _areas(game: Game, areas: Mapping[str, Locations]) -> Iterator[Row]:
    for name, hexes in areas.items():
        yield from (((name, map.name, label), {}) for map, labels in game.by_map(hexes) for label in labels)


def _units(game: Game) -> Iterator[Row]:
    for unit in game.units.values():
        row, steps = unit.row, "|".join(face.factors or "" for face in unit.faces)
        count = row.count or "unlimited"
        yield (
            (unit.id, unit.name, unit.nation, unit.side, row.kind, row.type, row.size, steps, count),
            row.properties,
        )


def _placements(game: Game) -> Iterator[Row]:
    for scenario in game.scenarios:
        for p in scenario.placements:
            map, position = p.pixel[:2] if p.pixel else (p.hex and p.hex.map, (None, None))
            where = (map, p.hex and p.hex.label, p.box, p.area and p.area.name, *position)
            yield (scenario.name, p.unit.id, *where, p.turn, p.state.steps_lost), p.properties


def _csv(header: list[str], rows: list[Row]) -> bytes:
    extra = list(dict.fromkeys(name for _, properties in rows for name in properties))
    titles = header + [f"{name} (own)" if name in header else name for name in extra]
    return csv_bytes([titles, *((*own, *map(more.get, extra)) for own, more in rows)])
