"""A resolved game as CSV tables that a spreadsheet opens safely."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from hexwright.board.location import Locations
from hexwright.board.network import Feature
from hexwright.export.maps.space_cells import SHAPE_COLUMNS, write_corners, write_shape
from hexwright.files import encode_csv
from hexwright.model.game import Game
from hexwright.model.maps import GameMap
from hexwright.model.printed import CELL
from hexwright.model.scenarios import Placement

_Maps = Mapping[str, GameMap]


class _CsvTable:
    """Fixed columns, and after them any that the user's own tables have."""

    def __init__(self, *columns: str) -> None:
        self._columns = columns
        self._rows: list[tuple[Sequence[object], Mapping[str, str]]] = []

    def add(self, *cells: object, properties: Mapping[str, str] | None = None) -> None:
        self._rows.append((cells, properties or {}))

    @property
    def is_empty(self) -> bool:
        return not self._rows

    def encode(self) -> bytes:
        property_titles: dict[str, str] = {}
        for _, properties in self._rows:
            for name in properties:
                property_titles[name] = f"{name} (own)" if name in self._columns else name
        rows = [(*cells, *map(properties.get, property_titles)) for cells, properties in self._rows]
        return encode_csv([(*self._columns, *property_titles.values()), *rows])


def write_tables(game: Game, turn: int, only: GameMap | None = None) -> dict[str, bytes]:
    """Each table's content, by its file name. With `only`, the tables of the ground keep to that map."""
    maps = {only.name: only} if only else game.maps
    territories = game.territories(turn)
    tables = {
        "hexes.csv": _tabulate_hexes(maps),
        "hexsides.csv": _tabulate_hexsides(maps),
        "links.csv": _tabulate_links(game, only),
        "places.csv": _tabulate_places(game, only),
        "regions.csv": _tabulate_areas(game, maps, "region", territories.regions),
        "territories.csv": _tabulate_areas(game, maps, "nation", territories.rightful),
        "units.csv": _tabulate_units(game),
        "placements.csv": _tabulate_placements(game),
    }
    for name, table in (("spaces.csv", _tabulate_spaces(maps)), ("boxes.csv", _tabulate_printed(game, maps))):
        if not table.is_empty:
            tables[name] = table
    return {name: table.encode() for name, table in tables.items()}


def _tabulate_hexes(maps: _Maps) -> _CsvTable:
    table = _CsvTable("map", "hex", "x", "y", "terrain", "nation", "neighbors")
    for map in maps.values():
        if not map.has_hexes:
            continue
        for label, neighbors in map.grid.neighbors.items():
            x, y = map.grid.center(label)
            terrain, nation = map.terrain.get(label), map.nation.get(label)
            cells = (map.name, label, round(x, 2), round(y, 2), terrain, nation, "|".join(neighbors))
            table.add(*cells, properties=map.properties.get(label))
    return table


def _tabulate_spaces(maps: _Maps) -> _CsvTable:
    table = _CsvTable("map", "space", *SHAPE_COLUMNS, "terrain", "nation", "aliases", "neighbors")
    for map in maps.values():
        if map.has_hexes:
            continue
        for label, space in map.spaces.spaces.items():
            ground = (map.terrain.get(label), map.nation.get(label))
            lists = ("|".join(space.aliases), "|".join(map.board.neighbors[label]))
            table.add(
                map.name, label, *write_shape(space), *ground, *lists, properties=map.properties.get(label)
            )
    return table


def _tabulate_printed(game: Game, maps: _Maps) -> _CsvTable:
    table = _CsvTable("name", "map", "rank", "nation", "polygon")
    for place in game.places.values():
        if place.printed and place.printed.map in maps:
            table.add(
                place.name, place.printed.map, place.rank, place.nation, write_corners(place.printed.outline)
            )
    return table


def _tabulate_hexsides(maps: _Maps) -> _CsvTable:
    table = _CsvTable("map", "from", "to", "feature", "name")
    for map in maps.values():
        for side in map.hexsides:
            table.add(map.name, side.a, side.b, side.feature, side.name)
    return table


def _tabulate_links(game: Game, only: GameMap | None) -> _CsvTable:
    """The links. One between two maps counts as being on the first."""
    table = _CsvTable("from_map", "from", "to_map", "to", "feature", "move")
    for link in game.links:
        if only and (link.a.map or link.b.map) != only.name:
            continue
        ends = (link.a.map, link.a.label, link.b.map, link.b.label)
        table.add(*ends, link.feature.name, _write_own_cost(game, link.feature))
    return table


def _write_own_cost(game: Game, feature: Feature) -> str | None:
    """The `move` that a link's row gave it, in place of its feature's."""
    if feature == game.features.get(feature.name) or list(feature.move) != ["default"]:
        return None
    cost = feature.move["default"]
    if cost is None:
        return "no"
    # A spreadsheet would take 1/2 for a date.
    decimal = f"{float(cost):g}"
    return decimal if Fraction(decimal) == cost else str(cost)


def _tabulate_places(game: Game, only: GameMap | None) -> _CsvTable:
    """A row for each hex of a place. The cells of tracks are left to the table of boxes."""
    table = _CsvTable("name", "map", "hex", "rank", "nation")
    for place in game.places.values():
        if place.rank == CELL or (only and place.location.map != only.name):
            continue
        for location in place.locations:
            hex = location.label if location.is_on_map else None
            table.add(place.name, location.map, hex, place.rank, place.nation, properties=place.properties)
    return table


def _tabulate_areas(game: Game, maps: _Maps, first_column: str, areas: Mapping[str, Locations]) -> _CsvTable:
    table = _CsvTable(first_column, "map", "hex")
    for name, hexes in areas.items():
        for map, labels in game.by_map(hexes):
            for label in labels if map.name in maps else ():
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
            unit.piece_type.name,
            unit.type,
            unit.size,
            steps,
        )
        table.add(*cells, unit.count or "unlimited", properties=unit.properties)
    return table


def _tabulate_placements(game: Game) -> _CsvTable:
    table = _CsvTable("scenario", "unit", "map", "hex", "box", "area", "x", "y", "turn", "step", "state")
    for scenario in game.scenarios:
        for placement in scenario.placements:
            where = _describe_where(placement)
            cells = (scenario.name, placement.unit.id, *where, placement.turn, placement.state.steps_lost)
            table.add(*cells, _write_state(placement), properties=placement.properties)
    return table


def _write_state(placement: Placement) -> str:
    """A piece's state as a set-up writes it."""
    unit, state = placement.unit, placement.state
    words = []
    if unit.piece_type.back and state.steps_lost and state.steps_lost == len(unit.faces) - 1:
        words.append(unit.piece_type.back)
    elif state.steps_lost:
        words.append("reduced" if state.steps_lost == 1 else f"{unit.full_steps - state.steps_lost} steps")
    if state.is_revealed:
        words.append("revealed")
    words += state.conditions
    words += [f"{name} {value}" for name, value in state.numbers]
    if state.facing:
        words.append(f"facing {state.facing + 1}")
    return ", ".join(words)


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
