"""What the page's script needs to draw a game's maps.

Spots and units are given once and then referred to by index, which keeps a monster game's page small.
As in a finding, `hexes` may be spots of any kind.
"""

import base64
import itertools
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import shapely

from hexwright.art.font import use_fonts
from hexwright.art.map import MapBackdrop, make_map_picture
from hexwright.art.render import render_all
from hexwright.board.location import Location
from hexwright.export.findings.html.entries import LEVELS, ListedFinding
from hexwright.export.findings.html.spots import MapSpots, ScriptData, flatten_points
from hexwright.export.findings.text import get_level
from hexwright.export.maps.outlines import measure_step, trace_area
from hexwright.findings import Report
from hexwright.model.game import Game
from hexwright.model.maps import GameMap, split_terrain
from hexwright.model.scenarios import Scenario

_NO_TERRAIN = -1
_AT_START = 0


def describe_game(
    game: Game, report: Report, entries: Sequence[ListedFinding], cache: Path | None
) -> ScriptData:
    """The game's units and maps. `entries` are those of the report's findings that the page lists."""
    units = []
    for unit in game.units.values():
        units.append([unit.name, unit.color, [face.factors or "" for face in unit.faces]])

    with use_fonts(game.fonts):
        backdrops = render_all(
            [MapBackdrop(make_map_picture(game, map)) for map in game.maps.values()], cache
        )
    maps = []
    for map, backdrop in zip(game.maps.values(), backdrops, strict=True):
        spots = MapSpots(game, map)
        marks = _mark_listed(game, entries, spots) + _mark_unlisted(report, entries, spots)
        described = _describe_map(game, map, spots)
        described |= describe_lattice(map) if map.has_hexes else _describe_ways(game, map, spots)
        described["marks"] = sorted(marks, key=lambda mark: LEVELS.index(mark["level"]))
        described["picture"] = base64.b64encode(backdrop).decode()
        maps.append(described)
    return {"name": game.name, "units": units, "maps": maps}


def _describe_map(game: Game, map: GameMap, spots: MapSpots) -> ScriptData:
    """What any kind of map has. `terrain` has an index for each hex or space."""
    terrain_indexes: dict[str | None, int] = {name: i for i, name in enumerate(game.terrain)}
    unit_indexes = {id: i for i, id in enumerate(game.units)}
    places = []
    for place in game.places.values():
        if place.location.map == map.name:
            places += [[spot, place.name] for spot in spots.find(place.locations)]
    return {
        "name": map.name,
        "size": map.size,
        "step": round(measure_step(map), 1),
        "drawn": map.is_drawn,
        "scenarios": [_describe_scenario(scenario, spots, unit_indexes) for scenario in game.scenarios],
        "labels": spots.labels,
        "shapes": spots.shapes,
        "terrains": [", ".join(split_terrain(name)) for name in game.terrain],
        "terrain": [terrain_indexes.get(map.terrain.get(label), _NO_TERRAIN) for label in map.board],
        "places": places,
        "territories": _describe_territories(game, map, spots),
    }


def describe_lattice(map: GameMap) -> ScriptData:
    """The lattice, and where on it each hex lies. `centers` runs in pairs."""
    layout = map.grid.layout
    centers = [layout.lattice.center(cell) for cell in map.grid.cells.values()]
    return {
        "origin": [layout.x, layout.y],
        "scale": layout.scale,
        "corners": layout.lattice.corner_offsets,
        "centers": list(itertools.chain.from_iterable(centers)),
    }


def _describe_ways(game: Game, map: GameMap, spots: MapSpots) -> ScriptData:
    """The pairs of spaces that touch, and those that are linked, with the link's feature."""
    touching = [spots.find(Location(map.name, label) for label in pair) for pair in map.spaces.touching]
    links = []
    for link in game.links:
        if link.a.map == link.b.map == map.name:
            links.append([spots.index(link.a), spots.index(link.b), link.feature.name])
    return {"touching": touching, "links": links}


def _describe_territories(game: Game, map: GameMap, spots: MapSpots) -> list[ScriptData]:
    """Each Rightful Territory. The script outlines hexes itself, but needs `rings` for spaces."""
    territories = []
    for name, land in game.territories(1).rightful.items():
        on_map = [location for location in land if location.map == map.name]
        if not on_map:
            continue
        territory = {"name": name, "color": game.nations[name].color, "hexes": spots.find(on_map)}
        if not map.has_hexes:
            area = trace_area(map, map.board.in_order(location.label for location in on_map))
            rings = shapely.get_rings(shapely.get_parts(area))
            territory["rings"] = [flatten_points(ring.coords) for ring in rings]
        territories.append(territory)
    return territories


def _describe_scenario(scenario: Scenario, spots: MapSpots, unit_indexes: Mapping[str, int]) -> ScriptData:
    """Its pieces on one map. `placed` runs in fours: spot, unit, steps lost, and turn of arrival."""
    placed: list[int] = []
    elsewhere = 0
    for placement in scenario.placements:
        spot = spots.find_piece(placement)
        if spot is None:
            elsewhere += 1
        else:
            unit = unit_indexes[placement.unit.id]
            placed += (spot, unit, placement.state.steps_lost, placement.turn or _AT_START)
    return {"name": scenario.name, "placed": placed, "elsewhere": elsewhere}


def _mark_listed(game: Game, entries: Sequence[ListedFinding], spots: MapSpots) -> list[ScriptData]:
    """A mark for each listed finding that has spots on the map."""
    scenario_at = _index_scenarios_by_line(game, entries)
    marks = []
    for entry in entries:
        finding = entry.finding
        if offending := spots.find_offending(finding):
            mark = {"level": entry.level, "check": finding.check, "anchor": entry.anchor, "hexes": offending}
            marks.append({**mark, "scenario": scenario_at.get((finding.file, finding.line))})
    return marks


def _mark_unlisted(report: Report, entries: Sequence[ListedFinding], spots: MapSpots) -> list[ScriptData]:
    """One mark for all the findings of a level and a check that the page only counts."""
    listed = {id(entry.finding) for entry in entries}
    spots_of: dict[tuple[str, str], set[int]] = defaultdict(set)
    for finding in report.findings:
        if id(finding) not in listed:
            spots_of[get_level(finding), finding.check].update(spots.find_offending(finding))
    marks = []
    for (level, check), offending in spots_of.items():
        if offending:
            marks.append({"level": level, "check": check, "anchor": None, "hexes": sorted(offending)})
    return marks


def _index_scenarios_by_line(
    game: Game, entries: Sequence[ListedFinding]
) -> dict[tuple[str, int | None], int]:
    """The index of the scenario that a file's line belongs to, for lines that put a piece in a marked hex."""
    marked = set[tuple[str, str]]().union(*(entry.finding.hexes for entry in entries))
    if not marked:
        return {}
    scenario_at = {}
    for i, scenario in enumerate(game.scenarios):
        for placement in scenario.placements:
            if placement.location in marked:
                written = placement.where_written
                scenario_at[written.file, written.line] = i
    return scenario_at
