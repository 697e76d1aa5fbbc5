"""A game as a pack."""

import json
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from pydantic_core import to_json

from hexwright.board.network import Costs, Hex
from hexwright.limits import TURNS
from hexwright.model.game import Game, GameMap, Hexes, Nation, Placement, Scenario, Territories, Unit
from hexwright.model.pack import Pack

if TYPE_CHECKING:
    from hexwright.export.pack_rules import PackedRules

Json = dict[str, Any]

# Records that hold long lists of other records.
_OPENED = ("maps", "scenarios", "decks")


def pack_of(game: Game) -> Pack:
    return Pack.model_validate(_pack(game))


def pack_json(game: Game) -> bytes:
    """One record to a line, so that a diff of two packs can be read."""
    return b"".join([*_lines(_pack(game), b"\n"), b"\n"])


def _lines(record: Json, margin: bytes) -> Iterator[bytes]:
    inner = margin + b"    "
    for number, (key, value) in enumerate(record.items()):
        yield b'%s%s  "%s": ' % (b"," if number else b"{", margin, key.encode())
        if not (isinstance(value, list) and value and isinstance(value[0], dict)):
            yield to_json(value)
            continue
        items = (b"".join(_lines(item, inner)) for item in value) if key in _OPENED else map(to_json, value)
        yield from (b"[" + inner, (b"," + inner).join(items), margin + b"  ]")
    yield margin + b"}"


def _pack(game: Game) -> Json:
    """Plain data, since a model for each of 100,000 placements would take longer than all the rest."""
    spec, calendar, rules = game.spec, game.calendar, _rules(game)
    eras = _eras(game)
    return {
        "format": 1,
        "id": spec.id,
        "name": spec.name,
        "version": spec.version,
        "description": spec.description,
        "sides": game.sides,
        "stacking": spec.stacking,
        "turns": [
            {"number": n, "name": calendar.name(n), "date": (day := calendar.date(n)) and day.isoformat()}
            for n in range(1, game.last_turn + 1)
        ],
        "turn_length": calendar.length,
        "terrain": [
            {"name": name, "move": _costs(terrain.costs()), "water": terrain.is_water(name)}
            for name, terrain in game.terrain.items()
        ],
        "features": [
            {"name": f.name, "kind": "link" if f.link else "edge", "move": _costs(f.move)}
            | {"zoc": f.zoc, "rail": f.rail}
            for f in game.features.values()
        ],
        "maps": [_map(map) for map in game.maps.values()],
        "places": [
            {"name": p.name, "map": p.hex.map or None, "hex": p.hex.label if p.hex.map else None}
            | {"rank": p.rank, "nation": p.nation, "aliases": p.aliases, "properties": p.properties}
            for p in game.places.values()
        ],
        "links": [
            {"ends": [_spot(a), _spot(b)], "feature": f.name, "move": _costs(f.move), "rail": f.rail}
            for a, b, f, _ in game.links
        ],
        "regions": [
            {"name": name, "first_turn": first, "last_turn": last}
            | {"areas": list(_areas(game, game.territories(first or 1).regions[name]))}
            | {"changes": _changes(game, {t: e.regions[name] for t, e in eras.items() if t >= (first or 1)})}
            for name, (first, last) in game.region_turns.items()
        ],
        "nations": [_nation(game, nation, eras) for nation in game.nations.values()],
        "units": [_unit(unit) for unit in game.units.values()],
        "decks": [
            {
                "name": deck.name,
                "cards": [
                    {
                        "id": id,
                        "name": name,
                        "text": row.text,
                        "count": row.count,
                        "properties": row.properties,
                    }
                    for id, name, _, row in deck.cards
                ],
            }
            for deck in game.decks
        ],
        "tracks": [{"name": t.name, "start": t.start, "min": t.least, "max": t.most} for t in game.tracks],
        "layers": rules.layers() if rules else [],
        "rules": rules.editions() if rules else [],
        "scenarios": [_scenario(game, scenario, rules) for scenario in game.scenarios],
    }


def _rules(game: Game) -> "PackedRules | None":
    if game.rules is None:
        return None
    from hexwright.export.pack_rules import PackedRules

    return PackedRules(game)


def _costs(costs: Costs) -> Json:
    return {name: None if cost is None else float(cost) for name, cost in costs.items()}


def _spot(hex: Hex) -> Json:
    return {"map": hex.map or None, "id": hex.label}


def _map(map: GameMap) -> Json:
    grid = map.grid
    hexes = []
    for label in grid.cells:
        x, y = grid.center(label)
        hexes.append(
            {
                "id": label,
                "x": round(x, 2),
                "y": round(y, 2),
                "terrain": map.terrain.get(label),
                "nation": map.nation.get(label),
                "neighbors": grid.neighbors[label],
                "properties": map.rows[label].properties if label in map.rows else {},
            }
        )
    return {
        "name": map.name,
        "width": map.size[0],
        "height": map.size[1],
        "orientation": "pointy" if grid.layout.lattice.pointy else "flat",
        "dx": round(grid.layout.dx, 4),
        "dy": round(grid.layout.dy, 4),
        "sheets": [
            {
                "name": sheet.name,
                "hexes": [label for label, cell in grid.cells.items() if sheet.holds(cell)],
                "shared": {
                    own: id for own, id in grid.synonyms.items() if sheet.label(grid.cells[id]) == own
                },
            }
            for sheet in grid.sheets
            if sheet.name
        ],
        "hexes": hexes,
        "hexsides": [{"hexes": [s.a, s.b], "feature": s.feature, "name": s.name} for s in map.hexsides],
    }


def _areas(game: Game, hexes: Hexes) -> Iterator[Json]:
    for map, labels in game.by_map(hexes):
        yield {"map": map.name, "hexes": labels}


def _eras(game: Game) -> dict[int, Territories]:
    """By the turn on which each begins. The turns of one era share their Territories."""
    eras: dict[int, Territories] = {}
    turn = 1
    while turn <= TURNS.most:
        eras[turn] = game.territories(turn)
        turn = bisect_left(
            range(TURNS.most + 1), True, turn, key=lambda t: game.territories(t) is not eras[max(eras)]
        )
    return eras


def _changes(game: Game, by_turn: Mapping[int, Hexes]) -> list[Json]:
    return [
        {"turn": turn, "areas": list(_areas(game, hexes))}
        for (_, before), (turn, hexes) in pairwise(by_turn.items())
        if hexes != before
    ]


def _nation(game: Game, nation: Nation, eras: Mapping[int, Territories]) -> Json:
    import shapely

    from hexwright.board.shapes import outline

    territory = []
    for map, labels in game.by_map(game.territories(1).rightful[nation.name]):
        shape = outline(map.grid.layout, [map.grid.cells[label] for label in labels])
        # GeoJSON wants its outer rings counter-clockwise, which is the reverse of Shapely's normal form.
        shape = shapely.transform(shapely.reverse(shape), lambda xy: xy.round(2))
        territory.append(
            {
                "map": map.name,
                "hexes": labels,
                "border": map.grid.border(labels),
                "outline": json.loads(shapely.to_geojson(shape)),
            }
        )
    return {
        "name": nation.name,
        "side": nation.side,
        "color": nation.color,
        "ceded": nation.ceded,
        "claims": nation.claims,
        "rightful_territory": territory,
        "changes": _changes(game, {turn: era.rightful[nation.name] for turn, era in eras.items()}),
    }


def _unit(unit: Unit) -> Json:
    return {
        "id": unit.id,
        "name": unit.name,
        "nation": unit.nation,
        "side": unit.side,
        "kind": unit.row.kind,
        "type": unit.row.type,
        "size": unit.row.size,
        "move_class": unit.move_class,
        "steps": [face.factors for face in unit.faces],
        "count": unit.row.count,
        "version_of": unit.version_of,
        "properties": unit.row.properties,
    }


def _scenario(game: Game, scenario: Scenario, rules: "PackedRules | None") -> Json:
    areas = {p.area.name: p.area.hexes for p in scenario.placements if p.area}
    return {
        "name": scenario.name,
        "description": scenario.spec.description,
        "start": scenario.start,
        "sheets": scenario.sheets,
        "areas": {name: list(_areas(game, hexes)) for name, hexes in areas.items()},
        "options": scenario.options,
        "tracks": {track.name: scenario.tracks.get(track.name, track.start) for track in game.tracks},
        "outlook": list(rules.outlook(scenario)) if rules else [],
        "placements": [_placement(placement) for placement in scenario.placements],
    }


def _placement(placement: Placement) -> Json:
    unit, row, hex, box, area, pixel, turn, step, revealed, *_ = placement
    return {
        "unit": unit.id,
        "map": pixel[0] if pixel else hex and hex.map,
        "hex": hex and hex.label,
        "turn": turn,
        "step": step,
        "revealed": revealed,
        "box": box,
        "area": area and area.name,
        "position": pixel and pixel[1],
        "properties": row.properties,
    }
