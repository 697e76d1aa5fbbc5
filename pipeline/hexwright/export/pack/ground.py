"""The pack's records for the ground: terrain, features, maps, places and links."""

from dataclasses import asdict

from hexwright.board.grid import Grid, Sheet
from hexwright.board.location import Location
from hexwright.board.network import Costs, Feature
from hexwright.export.pack.boards import (
    make_board_record,
)
from hexwright.export.pack.play import make_effects_record
from hexwright.export.pack.printed import make_area_record
from hexwright.export.pack.records import Record, keep_if_any, make_hex_record
from hexwright.model.combat_effects import FeatureEffects
from hexwright.model.game import Game
from hexwright.model.maps import GameMap, Hexside, Link, Place, Terrain


def _make_costs_record(costs: Costs) -> Record:
    return {name: None if cost is None else float(cost) for name, cost in costs.items()}


def make_terrain_record(terrain: Terrain) -> Record:
    return {
        "name": terrain.name,
        "move": _make_costs_record(terrain.move),
        "water": terrain.is_water,
        "adds": None if terrain.added is None else _make_costs_record(terrain.added),
        "parts": terrain.parts,
        **make_effects_record(terrain.combat, terrain.properties),
    }


def make_feature_record(feature: Feature, effects: FeatureEffects) -> Record:
    return {
        "name": feature.name,
        "kind": _name_kind(feature),
        "move": _make_costs_record(feature.move),
        "zoc": feature.zoc,
        "rail": feature.rail,
        **make_effects_record(effects.combat, effects.properties),
    }


def _name_kind(feature: Feature) -> str:
    return "link" if feature.link else "edge"


def _make_location_record(location: Location) -> Record:
    return {"map": location.map or None, "id": location.label}


def make_link_record(link: Link) -> Record:
    return {
        "ends": [_make_location_record(link.a), _make_location_record(link.b)],
        "feature": link.feature.name,
        "move": _make_costs_record(link.feature.move),
        "rail": link.feature.rail,
    }


def make_place_record(place: Place) -> Record:
    return {
        "name": place.name,
        "map": place.location.map or None,
        "hex": place.location.label if place.location.is_on_map else None,
        "further_hexes": [location.label for location in place.further],
        "rank": place.rank,
        "nation": place.nation,
        "aliases": place.aliases,
        "properties": place.properties,
        **keep_if_any("printed", make_area_record(place.printed)),
    }


def make_whole_board_record(game: Game, map: GameMap) -> Record:
    links = []
    for link in list_links_on(game, map.name):
        links.append({**make_link_record(link), "kind": _name_kind(link.feature), "zoc": link.feature.zoc})
    places = [make_place_record(place) for place in list_places_on(game, map.name)]
    return {**make_board_record(map), "links": links, "places": places}


def list_places_on(game: Game, board: str | None) -> list[Place]:
    return [place for place in game.places.values() if _find_board(game, place.location) == board]


def list_links_on(game: Game, board: str | None) -> list[Link]:
    return [link for link in game.links if (_find_board(game, link.a) or _find_board(game, link.b)) == board]


def _find_board(game: Game, location: Location) -> str | None:
    """The name of a location's map, if that has no hexes."""
    return location.map if location.is_on_map and location.map not in game.hex_maps else None


def make_map_record(map: GameMap) -> Record:
    grid = map.grid
    width, height = map.size
    return {
        "name": map.name,
        "width": width,
        "height": height,
        **keep_if_any("private", map.private_to),
        "orientation": "pointy" if grid.layout.lattice.pointy else "flat",
        "dx": round(grid.layout.dx, 4),
        "dy": round(grid.layout.dy, 4),
        "sheets": [_make_sheet_record(grid, sheet) for sheet in grid.sheets if sheet.name],
        "numbering": [_make_numbering_record(sheet) for sheet in grid.sheets],
        "hexes": [make_hex_record(map, label) for label in grid],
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


def _make_hexside_record(side: Hexside) -> Record:
    return {"hexes": [side.a, side.b], "feature": side.feature, "name": side.name}
