"""The pack's records for sets of locations: regions, and nations with their territories."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from hexwright.board.location import Locations
from hexwright.export.pack.boards import (
    list_board_areas,
    list_board_territories,
    write_geojson,
)
from hexwright.export.pack.records import Record, keep_if_any
from hexwright.limits import TURNS
from hexwright.model.game import Game
from hexwright.model.maps import GameMap, Nation, Region


def make_area_records(game: Game, locations: Locations) -> list[Record]:
    return [{"map": map.name, "hexes": labels} for map, labels in game.by_map(locations) if map.has_hexes]


def _make_area_keys(game: Game, locations: Locations) -> Record:
    """The keys that list some locations: the hexes, the spaces and the places off the map."""
    return {
        "areas": make_area_records(game, locations),
        **keep_if_any("board_areas", list_board_areas(game, locations)),
        **_make_off_map_key(locations),
    }


def _make_off_map_key(locations: Locations) -> Record:
    names = sorted(location.label for location in locations if not location.is_on_map)
    return keep_if_any("off_map", names)


def _make_change_records(game: Game, by_turn: Mapping[int, Locations]) -> Iterator[Record]:
    """A record for each turn on which the locations are not as they were before."""
    for (_, before), (turn, locations) in pairwise(by_turn.items()):
        if locations != before and turn <= TURNS.most:
            yield {"turn": turn, **_make_area_keys(game, locations)}


def make_region_record(game: Game, region: Region) -> Record:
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


def make_nation_record(game: Game, nation: Nation) -> Record:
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
        **keep_if_any("board_territory", list_board_territories(game, at_first)),
        **_make_off_map_key(at_first),
        "changes": list(_make_change_records(game, by_turn)),
        **keep_if_any("eliminated_to", nation.eliminated_to),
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
