"""A resolved game as CSV tables that a spreadsheet opens safely."""

from collections.abc import Mapping, Sequence

from hexwright.board.location import Locations
from hexwright.files import encode_csv
from hexwright.model.game import Game
from hexwright.model.scenarios import Placement


class _CsvTable:
    """Fixed columns, and after them any that the user's own tables have."""

    def __init__(self, *columns: str) -> None:
        self._columns = columns
        self._rows: list[tuple[Sequence[object], Mapping[str, str]]] = []

    def add(self, *cells: object, properties: Mapping[str, str] | None = None) -> None:
        self._rows.append((cells, properties or {}))

    def encode(self) -> bytes:
        property_titles: dict[str, str] = {}
        for _, properties in self._rows:
            for name in properties:
                property_titles[name] = f"{name} (own)" if name in self._columns else name
        rows = [(*cells, *map(properties.get, property_titles)) for cells, properties in self._rows]
        return encode_csv([(*self._columns, *property_titles.values()), *rows])


def write_tables(game: Game, turn: int) -> dict[str, bytes]:
    """Each table's content, by its file name."""
    territories = game.territories(turn)
    tables = {
        "hexes.csv": _tabulate_hexes(game),
        "hexsides.csv": _tabulate_hexsides(game),
        "links.csv": _tabulate_links(game),
        "places.csv": _tabulate_places(game),
        "regions.csv": _tabulate_areas(game, "region", territories.regions),
        "territories.csv": _tabulate_areas(game, "nation", territories.rightful),
        "units.csv": _tabulate_units(game),
        "placements.csv": _tabulate_placements(game),
    }
    return {name: table.encode() for name, table in tables.items()}


def _tabulate_hexes(game: Game) -> _CsvTable:
    table = _CsvTable("map", "hex", "x", "y", "terrain", "nation", "neighbors")
    for map in game.hex_maps.values():
        for label, neighbors in map.grid.neighbors.items():
            x, y = map.grid.center(label)
            terrain, nation = map.terrain.get(label), map.nation.get(label)
            cells = (map.name, label, round(x, 2), round(y, 2), terrain, nation, "|".join(neighbors))
            table.add(*cells, properties=map.properties.get(label))
    return table


def _tabulate_hexsides(game: Game) -> _CsvTable:
    table = _CsvTable("map", "from", "to", "feature", "name")
    for map in game.maps.values():
        for side in map.hexsides:
            table.add(map.name, side.a, side.b, side.feature, side.name)
    return table


def _tabulate_links(game: Game) -> _CsvTable:
    table = _CsvTable("from_map", "from", "to_map", "to", "feature")
    for link in game.links:
        table.add(link.a.map, link.a.label, link.b.map, link.b.label, link.feature.name)
    return table


def _tabulate_places(game: Game) -> _CsvTable:
    table = _CsvTable("name", "map", "hex", "rank", "nation")
    for place in game.places.values():
        hex = place.location.label if place.location.is_on_map else None
        table.add(place.name, place.location.map, hex, place.rank, place.nation, properties=place.properties)
    return table


def _tabulate_areas(game: Game, first_column: str, areas: Mapping[str, Locations]) -> _CsvTable:
    table = _CsvTable(first_column, "map", "hex")
    for name, hexes in areas.items():
        for map, labels in game.by_map(hexes):
            for label in labels:
                table.add(name, map.name, label)
    return table


def _tabulate_units(game: Game) -> _CsvTable:
    table = _CsvTable("id", "name", "nation", "side", "kind", "type", "size", "steps", "count")
    for unit in game.units.values():
        steps = "|".join(face.factors or "" for face in unit.faces)
        cells = (
            unit.id,
            unit.name,
            unit.nation,
            unit.side,
            unit.piece_type.kind,
            unit.type,
            unit.size,
            steps,
        )
        table.add(*cells, unit.count or "unlimited", properties=unit.properties)
    return table


def _tabulate_placements(game: Game) -> _CsvTable:
    table = _CsvTable("scenario", "unit", "map", "hex", "box", "area", "x", "y", "turn", "step")
    for scenario in game.scenarios:
        for placement in scenario.placements:
            where = _describe_where(placement)
            cells = (scenario.name, placement.unit.id, *where, placement.turn, placement.state.steps_lost)
            table.add(*cells, properties=placement.properties)
    return table


def _describe_where(placement: Placement) -> tuple[object, ...]:
    """The cells for map, hex, box, area, x and y."""
    map = label = x = y = None
    if hex := placement.hex:
        map, label = hex.map, hex.label
    if pixel := placement.pixel:
        map = pixel.map
        x, y = pixel.point
    area = placement.area.name if placement.area else None
    return map, label, placement.box, area, x, y
