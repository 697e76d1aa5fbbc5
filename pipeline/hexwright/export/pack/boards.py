"""The pack's records for maps without hexes.

They stand under keys of their own. A program that knows only `maps` then never meets a map that is not there.
"""

import json
from typing import TYPE_CHECKING, Any

from hexwright.board.location import Locations
from hexwright.board.spaces import Space
from hexwright.export.pack.records import Record, make_hex_record
from hexwright.model.game import Game
from hexwright.model.maps import GameMap

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry


def make_board_record(map: GameMap) -> Record:
    width, height = map.size
    borders = [
        {"spaces": [side.a, side.b], "feature": side.feature, "name": side.name} for side in map.hexsides
    ]
    return {
        "name": map.name,
        "width": width,
        "height": height,
        "private": map.private_to,
        "spaces": [_make_space_record(map, label) for label in map.board],
        "borders": borders,
    }


def _name_shape(space: Space) -> str:
    if space.is_area:
        return "area"
    return "box" if space.outline else "point"


def _make_space_record(map: GameMap, label: str) -> Record:
    space = map.spaces.spaces[label]
    return {
        **make_hex_record(map, label),
        "touches": map.board.abutting[label],
        "shape": _name_shape(space),
        "polygon": space.outline,
        "aliases": space.aliases,
    }


def list_board_areas(game: Game, locations: Locations) -> list[Record]:
    """The spaces among some locations, board by board."""
    if len(game.hex_maps) == len(game.maps):
        return []
    return [
        {"board": map.name, "spaces": labels} for map, labels in game.by_map(locations) if not map.has_hexes
    ]


def list_board_territories(game: Game, locations: Locations) -> list[Record]:
    territories = list_board_areas(game, locations)
    for territory in territories:
        board, labels = game.maps[territory["board"]].spaces, territory["spaces"]
        territory["border"] = board.border(labels)
        territory["outline"] = write_geojson(board.shapes.join(labels))
    return territories


def write_geojson(shape: "BaseGeometry") -> Any:
    """A shape in Shapely's normal form as a GeoJSON geometry."""
    import shapely

    # GeoJSON wants its outer rings counter-clockwise, which is the reverse of that form.
    shape = shapely.transform(shapely.reverse(shape), lambda points: points.round(2))
    return json.loads(shapely.to_geojson(shape))
