"""A game as a pack: one JSON file of all its data, for other programs to read.

It is plain data, as a model for each of 100,000 placements would take longer than all the rest.
"""

from collections.abc import Container
from typing import TYPE_CHECKING

from pydantic_core import to_json

from hexwright.board.location import Location
from hexwright.board.places import Area
from hexwright.export.pack.areas import make_area_records, make_nation_record, make_region_record
from hexwright.export.pack.boards import (
    list_board_areas,
)
from hexwright.export.pack.ground import (
    list_links_on,
    list_places_on,
    make_feature_record,
    make_link_record,
    make_map_record,
    make_place_record,
    make_terrain_record,
    make_whole_board_record,
)
from hexwright.export.pack.layers import make_setup_difference
from hexwright.export.pack.pieces import make_piece_type_record, make_state_record, make_type_record
from hexwright.export.pack.play import make_chart_record, make_dice_record
from hexwright.export.pack.printed import make_cells_record
from hexwright.export.pack.records import Record, keep_if_any
from hexwright.model.calendar import Calendar
from hexwright.model.game import Game, Track
from hexwright.model.pack import Pack
from hexwright.model.pieces import Card, Unit
from hexwright.model.scenarios import MapPoint, Placement, Scenario

if TYPE_CHECKING:
    from hexwright.export.pack.rules import PackedRules

# Records that hold long lists of other records, and so are spread over several lines themselves.
_SPREAD_KEYS = ("maps", "boards", "scenarios", "decks", "rules")


def make_pack(game: Game) -> Pack:
    return Pack.model_validate(_make_game_record(game))


def write_pack_json(game: Game, images: Record | None = None) -> bytes:
    """The pack as JSON with one record to a line, so that a diff of two packs can be read."""
    return _spread(_make_game_record(game) | keep_if_any("images", images), b"\n") + b"\n"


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
            if key in _SPREAD_KEYS and margin == b"\n":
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
        "last_turn": game.calendar.turns,
        "phases": game.calendar.phases or game.sides,
        "dice": list(map(make_dice_record, game.dice)),
        "charts": list(map(make_chart_record, game.charts)),
        "factors": game.factor_names,
        "piece_types": list(map(make_piece_type_record, game.piece_types.values())),
        **keep_if_any("turn_record", make_cells_record(game.turn_record)),
        "terrain": list(map(make_terrain_record, game.terrain.values())),
        "features": [
            make_feature_record(feature, game.feature_effects[name])
            for name, feature in game.features.items()
        ],
        "maps": list(map(make_map_record, game.hex_maps.values())),
        "boards": [make_whole_board_record(game, map) for map in game.maps.values() if not map.has_hexes],
        "places": [make_place_record(place) for place in list_places_on(game, board=None)],
        "links": [make_link_record(link) for link in list_links_on(game, board=None)],
        "regions": [make_region_record(game, region) for region in game.regions.values()],
        "nations": [make_nation_record(game, nation) for nation in game.nations.values()],
        "units": list(map(_make_unit_record, game.units.values())),
        "decks": [
            {"name": deck.name, "cards": list(map(_make_card_record, deck.cards))} for deck in game.decks
        ],
        "cups": [
            {"name": cup.name, "units": [chit.unit for chit in cup.chits], "drawn_to": cup.drawn_to}
            for cup in game.cups
        ],
        "tracks": list(map(_make_track_record, game.tracks)),
        **(rules.make_record() if rules else {"layers": [], "rules": []}),
        "scenarios": [_make_scenario_record(game, scenario, rules) for scenario in game.scenarios],
    }


def _pack_rules(game: Game) -> "PackedRules | None":
    if game.rules is None:
        return None
    from hexwright.export.pack.rules import PackedRules

    return PackedRules(game)


def _make_turn_record(calendar: Calendar, turn: int) -> Record:
    day = calendar.date(turn)
    return {
        "number": turn,
        "name": calendar.name(turn),
        "date": day.isoformat() if day else None,
        "time": calendar.time(turn),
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
        **keep_if_any("printed", make_cells_record(track.printed)),
    }


def _make_scenario_record(game: Game, scenario: Scenario, rules: "PackedRules | None") -> Record:
    seats = game.seating.get(scenario.name, ())
    areas = {}
    for variant in (scenario, *_list_variants(game, scenario)):
        for placement in variant.placements:
            if isinstance(area := placement.where, Area):
                areas[area.name] = area.locations
    placements = _list_placement_records(game, scenario)
    board_areas: Record = {}
    for name, locations in areas.items():
        board_areas |= keep_if_any(name, list_board_areas(game, locations))
    return {
        "name": scenario.name,
        "description": scenario.description,
        "start": scenario.start,
        "sheets": scenario.sheets,
        **keep_if_any("sides", [{"name": seat.name, "nations": sorted(seat.nations)} for seat in seats]),
        "areas": {name: make_area_records(game, locations) for name, locations in areas.items()},
        **keep_if_any("board_areas", board_areas),
        "options": scenario.options,
        "tracks": {track.name: scenario.tracks.get(track.name, track.start) for track in game.tracks},
        "outlook": list(rules.outlook(scenario)) if rules else [],
        **({"end": scenario.end} if scenario.end else {}),
        **keep_if_any("statuses", scenario.statuses),
        **keep_if_any("control", _make_control_record(scenario)),
        **keep_if_any("choices", _list_setup_choices(game, scenario, placements)),
        "placements": placements,
    }


def _make_control_record(scenario: Scenario) -> Record:
    record: Record = {}
    for location, side in sorted(scenario.control.items()):
        record.setdefault(side, []).append([location.map or None, location.label])
    return record


def _list_variants(game: Game, scenario: Scenario) -> list[Scenario]:
    variants = game.rules.variants if game.rules else ()
    return [variant for variant in variants if variant.name == scenario.name]


def _list_setup_choices(game: Game, scenario: Scenario, usual: list[Record]) -> list[Record]:
    choices = []
    for variant in _list_variants(game, scenario):
        difference: Record = {"removed": [], "added": []}
        if variant.placements is not scenario.placements:
            difference = make_setup_difference(usual, _list_placement_records(game, variant))
        choices.append({"options": variant.options, **difference})
    return choices


def _list_placement_records(game: Game, scenario: Scenario) -> list[Record]:
    return [_make_placement_record(placement, game.hex_maps) for placement in scenario.placements]


def _make_placement_record(placement: Placement, hex_maps: Container[str]) -> Record:
    where, state = placement.where, placement.state
    record: Record = {
        "unit": placement.unit.id,
        "map": None,
        "hex": None,
        "turn": placement.turn,
        "step": state.steps_lost,
        "revealed": state.is_revealed,
        "box": None,
        "area": None,
        "position": None,
        "properties": placement.properties,
    }
    piece_type = placement.unit.piece_type
    if piece_type.conditions or piece_type.numbers or piece_type.facings:
        record |= make_state_record(piece_type, state)
    # `match` would take as long as all the rest.
    if isinstance(where, Location) and where.map:
        record["map"], record["hex"] = where.map, where.label
    elif isinstance(where, Location):
        record["box"] = where.label
    elif isinstance(where, MapPoint):
        record.update(map=where.map, hex=where.hex.label if where.hex else None, position=where.point)
    elif isinstance(where, Area):
        record["area"] = where.name
    if record["map"] and record["map"] not in hex_maps:
        record.update(map=None, hex=None, board=record["map"], space=record["hex"])
    return record
