"""A game as a pack: one JSON file of all its data, for other programs to read.

It is plain data, as a model for each of 100,000 placements would take longer than all the rest.
"""

from collections.abc import Container, Iterator, Mapping, Sized
from dataclasses import asdict
from itertools import pairwise
from typing import TYPE_CHECKING

from pydantic_core import to_json

from hexwright.board.grid import Grid, Sheet
from hexwright.board.location import Location, Locations
from hexwright.board.network import Costs, Feature
from hexwright.board.places import Area
from hexwright.export.pack_boards import (
    Record,
    list_board_areas,
    list_board_territories,
    make_board_record,
    write_geojson,
)
from hexwright.export.pack_pieces import make_state_record, make_type_record
from hexwright.export.pack_printed import make_area_record, make_cells_record
from hexwright.limits import TURNS
from hexwright.model.calendar import Calendar
from hexwright.model.game import Game, Track
from hexwright.model.maps import GameMap, Hexside, Link, Nation, Place, Region, Terrain
from hexwright.model.pack import Pack
from hexwright.model.pieces import Card, Unit
from hexwright.model.scenarios import MapPoint, Placement, Scenario

if TYPE_CHECKING:
    from hexwright.export.pack_rules import PackedRules

# Records that hold long lists of other records, and so are spread over several lines themselves.
_SPREAD_KEYS = ("maps", "boards", "scenarios", "decks")


def make_pack(game: Game) -> Pack:
    return Pack.model_validate(_make_game_record(game))


def write_pack_json(game: Game) -> bytes:
    """The pack as JSON with one record to a line, so that a diff of two packs can be read."""
    return _spread(_make_game_record(game), b"\n") + b"\n"


def _spread(record: Record, margin: bytes) -> bytes:
    """A record with each key on a line of its own. `margin` is a line break and the record's indent."""
    entries = []
    for key, value in record.items():
        entries.append(b'%s  "%s": %s' % (margin, key.encode(), _encode_value(key, value, margin)))
    return b"".join([b"{", b",".join(entries), margin, b"}"])


def _encode_value(key: str, value: object, margin: bytes) -> bytes:
    """A value as JSON: a list of records with one to a line, and anything else on one line."""
    match value:
        case list([dict(), *_]):
            inner = margin + b"    "
            if key in _SPREAD_KEYS:
                records = [_spread(record, inner) for record in value]
            else:
                records = list(map(to_json, value))
            return b"".join([b"[", inner, (b"," + inner).join(records), margin, b"  ]"])
    return to_json(value)


def _make_game_record(game: Game) -> Record:
    rules = _pack_rules(game)
    return {
        "format": 1,
        "id": game.id,
        "name": game.name,
        "version": game.version,
        "description": game.description,
        "sides": game.sides,
        "stacking": game.stacking,
        "turns": [_make_turn_record(game.calendar, turn) for turn in range(1, game.last_turn + 1)],
        "turn_length": game.calendar.length,
        **_keep_if_any("turn_record", make_cells_record(game.turn_record)),
        "terrain": list(map(_make_terrain_record, game.terrain.values())),
        "features": list(map(_make_feature_record, game.features.values())),
        "maps": list(map(_make_map_record, game.hex_maps.values())),
        "boards": [_make_whole_board_record(game, map) for map in game.maps.values() if not map.has_hexes],
        "places": [_make_place_record(place) for place in _list_places_on(game, board=None)],
        "links": [_make_link_record(link) for link in _list_links_on(game, board=None)],
        "regions": [_make_region_record(game, region) for region in game.regions.values()],
        "nations": [_make_nation_record(game, nation) for nation in game.nations.values()],
        "units": list(map(_make_unit_record, game.units.values())),
        "decks": [
            {"name": deck.name, "cards": list(map(_make_card_record, deck.cards))} for deck in game.decks
        ],
        "cups": [
            {"name": cup.name, "units": [chit.unit for chit in cup.chits], "drawn_to": cup.drawn_to}
            for cup in game.cups
        ],
        "tracks": list(map(_make_track_record, game.tracks)),
        "layers": rules.layers() if rules else [],
        "rules": rules.editions() if rules else [],
        "scenarios": [_make_scenario_record(game, scenario, rules) for scenario in game.scenarios],
    }


def _pack_rules(game: Game) -> "PackedRules | None":
    if game.rules is None:
        return None
    from hexwright.export.pack_rules import PackedRules

    return PackedRules(game)


def _make_turn_record(calendar: Calendar, turn: int) -> Record:
    day = calendar.date(turn)
    return {
        "number": turn,
        "name": calendar.name(turn),
        "date": day.isoformat() if day else None,
        "time": calendar.time(turn),
    }


def _make_costs_record(costs: Costs) -> Record:
    return {name: None if cost is None else float(cost) for name, cost in costs.items()}


def _make_terrain_record(terrain: Terrain) -> Record:
    return {
        "name": terrain.name,
        "move": _make_costs_record(terrain.move),
        "water": terrain.is_water,
        "adds": None if terrain.added is None else _make_costs_record(terrain.added),
        "parts": terrain.parts,
    }


def _make_feature_record(feature: Feature) -> Record:
    return {
        "name": feature.name,
        "kind": _name_kind(feature),
        "move": _make_costs_record(feature.move),
        "zoc": feature.zoc,
        "rail": feature.rail,
    }


def _name_kind(feature: Feature) -> str:
    return "link" if feature.link else "edge"


def _make_location_record(location: Location) -> Record:
    return {"map": location.map or None, "id": location.label}


def _make_link_record(link: Link) -> Record:
    return {
        "ends": [_make_location_record(link.a), _make_location_record(link.b)],
        "feature": link.feature.name,
        "move": _make_costs_record(link.feature.move),
        "rail": link.feature.rail,
    }


def _make_place_record(place: Place) -> Record:
    return {
        "name": place.name,
        "map": place.location.map or None,
        "hex": place.location.label if place.location.is_on_map else None,
        "further_hexes": [location.label for location in place.further],
        "rank": place.rank,
        "nation": place.nation,
        "aliases": place.aliases,
        "properties": place.properties,
        **_keep_if_any("printed", make_area_record(place.printed)),
    }


def _make_whole_board_record(game: Game, map: GameMap) -> Record:
    links = []
    for link in _list_links_on(game, map.name):
        links.append({**_make_link_record(link), "kind": _name_kind(link.feature), "zoc": link.feature.zoc})
    places = [_make_place_record(place) for place in _list_places_on(game, map.name)]
    return {**make_board_record(map), "links": links, "places": places}


def _list_places_on(game: Game, board: str | None) -> list[Place]:
    return [place for place in game.places.values() if _find_board(game, place.location) == board]


def _list_links_on(game: Game, board: str | None) -> list[Link]:
    return [link for link in game.links if (_find_board(game, link.a) or _find_board(game, link.b)) == board]


def _find_board(game: Game, location: Location) -> str | None:
    """The name of a location's map, if that has no hexes."""
    return location.map if location.is_on_map and location.map not in game.hex_maps else None


def _make_map_record(map: GameMap) -> Record:
    grid = map.grid
    width, height = map.size
    return {
        "name": map.name,
        "width": width,
        "height": height,
        **_keep_if_any("private", map.private_to),
        "orientation": "pointy" if grid.layout.lattice.pointy else "flat",
        "dx": round(grid.layout.dx, 4),
        "dy": round(grid.layout.dy, 4),
        "sheets": [_make_sheet_record(grid, sheet) for sheet in grid.sheets if sheet.name],
        "numbering": [_make_numbering_record(sheet) for sheet in grid.sheets],
        "hexes": [_make_hex_record(map, label) for label in grid],
        "hexsides": [_make_hexside_record(side) for side in map.hexsides],
    }


def _make_sheet_record(grid: Grid, sheet: Sheet) -> Record:
    # Where sheets overlap, a hex has a label on each, and one of those is its main label.
    shared = {}
    for synonym, main in grid.synonyms.items():
        if sheet.label(grid.cells[main]) == synonym:
            shared[synonym] = main
    return {"name": sheet.name, "hexes": grid.sheet_labels[sheet.name], "shared": shared}


def _make_numbering_record(sheet: Sheet) -> Record:
    numbering = sheet.numbering
    return {
        "sheet": sheet.name,
        "offset": sheet.offset,
        "shifted": numbering.lattice.shifted,
        "columns": asdict(numbering.columns),
        "rows": asdict(numbering.rows),
        "separator": numbering.separator,
        "row_first": numbering.row_first,
        "slant": numbering.slant,
    }


def _make_hex_record(map: GameMap, label: str) -> Record:
    x, y = map.board.center(label)
    return {
        "id": label,
        "x": round(x, 2),
        "y": round(y, 2),
        "terrain": map.terrain.get(label),
        "nation": map.nation.get(label),
        "neighbors": map.board.neighbors[label],
        "properties": map.properties.get(label, {}),
    }


def _make_hexside_record(side: Hexside) -> Record:
    return {"hexes": [side.a, side.b], "feature": side.feature, "name": side.name}


def _make_area_records(game: Game, locations: Locations) -> list[Record]:
    return [{"map": map.name, "hexes": labels} for map, labels in game.by_map(locations) if map.has_hexes]


def _make_area_keys(game: Game, locations: Locations) -> Record:
    """The keys that list some locations: the hexes, the spaces and the places off the map."""
    return {
        "areas": _make_area_records(game, locations),
        **_keep_if_any("board_areas", list_board_areas(game, locations)),
        **_make_off_map_key(locations),
    }


def _keep_if_any(key: str, value: Sized | None) -> Record:
    """A key that is left out where it would be empty, as it mostly is."""
    return {key: value} if value else {}


def _make_off_map_key(locations: Locations) -> Record:
    names = sorted(location.label for location in locations if not location.is_on_map)
    return _keep_if_any("off_map", names)


def _make_change_records(game: Game, by_turn: Mapping[int, Locations]) -> Iterator[Record]:
    """A record for each turn on which the locations are not as they were before."""
    for (_, before), (turn, locations) in pairwise(by_turn.items()):
        if locations != before and turn <= TURNS.most:
            yield {"turn": turn, **_make_area_keys(game, locations)}


def _make_region_record(game: Game, region: Region) -> Record:
    first_turn = region.first_turn or 1
    at_first = game.territories(first_turn).regions[region.name]
    by_turn = {turn: era.regions[region.name] for turn, era in game.eras.items() if turn >= first_turn}
    return {
        "name": region.name,
        "first_turn": region.first_turn,
        "last_turn": region.last_turn,
        **_make_area_keys(game, at_first),
        "changes": list(_make_change_records(game, by_turn)),
    }


def _make_nation_record(game: Game, nation: Nation) -> Record:
    by_turn = {turn: era.rightful[nation.name] for turn, era in game.eras.items()}
    at_first = game.territories(1).rightful[nation.name]
    return {
        "name": nation.name,
        "side": nation.side,
        "color": nation.color,
        "ceded": nation.ceded,
        "claims": nation.claims,
        "rightful_territory": [
            _make_territory_record(map, labels) for map, labels in game.by_map(at_first) if map.has_hexes
        ],
        **_keep_if_any("board_territory", list_board_territories(game, at_first)),
        **_make_off_map_key(at_first),
        "changes": list(_make_change_records(game, by_turn)),
        **_keep_if_any("eliminated_to", nation.eliminated_to),
    }


def _make_territory_record(map: GameMap, labels: list[str]) -> Record:
    from hexwright.board.shapes import outline

    shape = outline(map.grid.layout, [map.grid.cells[label] for label in labels])
    return {
        "map": map.name,
        "hexes": labels,
        "border": map.board.border(labels),
        "outline": write_geojson(shape),
    }


def _make_unit_record(unit: Unit) -> Record:
    return {
        "id": unit.id,
        "name": unit.name,
        "nation": unit.nation,
        "side": unit.side,
        "kind": unit.piece_type.kind,
        "type": unit.type,
        "size": unit.size,
        "move_class": unit.move_class,
        "steps": [face.factors for face in unit.faces],
        "count": unit.count,
        "version_of": unit.version_of,
        "properties": unit.properties,
        **make_type_record(unit),
    }


def _make_card_record(card: Card) -> Record:
    return {
        "id": card.id,
        "name": card.name,
        "text": card.text,
        "count": card.copies,
        "properties": card.properties,
    }


def _make_track_record(track: Track) -> Record:
    return {
        "name": track.name,
        "start": track.start,
        "min": track.least,
        "max": track.most,
        **_keep_if_any("printed", make_cells_record(track.printed)),
    }


def _make_scenario_record(game: Game, scenario: Scenario, rules: "PackedRules | None") -> Record:
    seats = game.seating.get(scenario.name, ())
    areas = {}
    for placement in scenario.placements:
        if area := placement.area:
            areas[area.name] = area.locations
    board_areas: Record = {}
    for name, locations in areas.items():
        board_areas |= _keep_if_any(name, list_board_areas(game, locations))
    return {
        "name": scenario.name,
        "description": scenario.description,
        "start": scenario.start,
        "sheets": scenario.sheets,
        **_keep_if_any("sides", [{"name": seat.name, "nations": sorted(seat.nations)} for seat in seats]),
        "areas": {name: _make_area_records(game, locations) for name, locations in areas.items()},
        **_keep_if_any("board_areas", board_areas),
        "options": scenario.options,
        "tracks": {track.name: scenario.tracks.get(track.name, track.start) for track in game.tracks},
        "outlook": list(rules.outlook(scenario)) if rules else [],
        "placements": [_make_placement_record(placement, game.hex_maps) for placement in scenario.placements],
    }


def _make_placement_record(placement: Placement, hex_maps: Container[str]) -> Record:
    record: Record = {
        "unit": placement.unit.id,
        "map": None,
        "hex": None,
        "turn": placement.turn,
        "step": placement.state.steps_lost,
        "revealed": placement.state.is_revealed,
        "box": None,
        "area": None,
        "position": None,
        "properties": placement.properties,
    }
    piece_type = placement.unit.piece_type
    if piece_type.conditions or piece_type.numbers or piece_type.facings:
        record |= make_state_record(piece_type, placement.state)
    match placement.where:
        case Location(map="", label=name):
            record["box"] = name
        case Location() as hex:
            record["map"], record["hex"] = hex
        case MapPoint(map=map, point=point, hex=hex):
            record.update(map=map, hex=hex.label if hex else None, position=point)
        case Area(name=name):
            record["area"] = name
    if record["map"] and record["map"] not in hex_maps:
        record.update(map=None, hex=None, board=record["map"], space=record["hex"])
    return record
