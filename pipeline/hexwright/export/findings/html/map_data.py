"""What the page's script needs to draw a game's maps.

Hexes and units are given once and then referred to by index, which keeps a monster game's page small.
"""

import base64
import itertools
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hexwright.art.map import make_map_picture
from hexwright.art.map.drawing import DrawnMap
from hexwright.art.map.scans import ScannedMap
from hexwright.art.render import render_all
from hexwright.board.location import Location
from hexwright.export.findings.html.entries import LEVELS, ListedFinding
from hexwright.export.findings.text import get_level
from hexwright.findings import Report
from hexwright.model.game import Game
from hexwright.model.maps import GameMap
from hexwright.model.scenarios import Scenario

ScriptData = dict[str, Any]
# The index of each hex of one map, by its map's name and its label.
HexIndexes = Mapping[tuple[str, str], int]

_NO_TERRAIN = -1
_AT_START = 0


@dataclass(frozen=True)
class _Backdrop:
    """A map's SVG, deflated. It poses as a drawing so that it is cached like one."""

    picture: DrawnMap | ScannedMap

    def png(self) -> bytes:
        return zlib.compress(self.picture.svg().encode("utf-8", "replace"), level=3)


def describe_game(
    game: Game, report: Report, entries: Sequence[ListedFinding], cache: Path | None
) -> ScriptData:
    """The game's units and maps. `entries` are those of the report's findings that the page lists."""
    units = []
    for unit in game.units.values():
        units.append([unit.name, unit.color, [face.factors or "" for face in unit.faces]])

    backdrops = render_all([_Backdrop(make_map_picture(game, map)) for map in game.hex_maps.values()], cache)
    maps = []
    for map, backdrop in zip(game.hex_maps.values(), backdrops, strict=True):
        indexes: HexIndexes = {Location(map.name, label): i for i, label in enumerate(map.grid.cells)}
        marks = _mark_listed(game, entries, indexes) + _mark_unlisted(report, entries, indexes)
        described = _describe_map(game, map, indexes)
        described["marks"] = sorted(marks, key=lambda mark: LEVELS.index(mark["level"]))
        described["picture"] = base64.b64encode(backdrop).decode()
        maps.append(described)
    return {"name": game.name, "units": units, "maps": maps}


def _describe_map(game: Game, map: GameMap, indexes: HexIndexes) -> ScriptData:
    """A map's geometry and contents. `centers` runs in pairs, and `terrain` has an index for each hex."""
    cells, layout = map.grid.cells, map.grid.layout
    terrain_indexes: dict[str | None, int] = {name: i for i, name in enumerate(game.terrain)}
    unit_indexes = {id: i for i, id in enumerate(game.units)}
    centers = [layout.lattice.center(cell) for cell in cells.values()]
    places = [place for place in game.places.values() if place.location in indexes]
    return {
        "name": map.name,
        "size": map.size,
        "origin": [layout.x, layout.y],
        "scale": layout.scale,
        "corners": layout.lattice.corner_offsets,
        "labels": list(cells),
        "centers": list(itertools.chain.from_iterable(centers)),
        "terrains": list(game.terrain),
        "terrain": [terrain_indexes.get(map.terrain.get(label), _NO_TERRAIN) for label in cells],
        "places": [[indexes[place.location], place.name] for place in places],
        "territories": _describe_territories(game, indexes),
        "scenarios": [_describe_scenario(scenario, indexes, unit_indexes) for scenario in game.scenarios],
    }


def _describe_territories(game: Game, indexes: HexIndexes) -> list[ScriptData]:
    territories = []
    for name, land in game.territories(1).rightful.items():
        if hexes := _find_indexes(land, indexes):
            territories.append({"name": name, "color": game.nations[name].color, "hexes": hexes})
    return territories


def _describe_scenario(
    scenario: Scenario, indexes: HexIndexes, unit_indexes: Mapping[str, int]
) -> ScriptData:
    """Its pieces on one map. `placed` runs in fours: hex, unit, steps lost, and turn of arrival."""
    placed: list[int] = []
    elsewhere = 0
    for placement in scenario.placements:
        hex = placement.hex
        if hex and hex in indexes:
            unit = unit_indexes[placement.unit.id]
            placed += (indexes[hex], unit, placement.state.steps_lost, placement.turn or _AT_START)
        else:
            elsewhere += 1
    return {"name": scenario.name, "placed": placed, "elsewhere": elsewhere}


def _mark_listed(game: Game, entries: Sequence[ListedFinding], indexes: HexIndexes) -> list[ScriptData]:
    """A mark for each listed finding that has hexes on the map."""
    scenario_at = _index_scenarios_by_line(game, entries)
    marks = []
    for entry in entries:
        finding = entry.finding
        if hexes := _find_indexes(finding.hexes, indexes):
            mark = {"level": entry.level, "check": finding.check, "anchor": entry.anchor, "hexes": hexes}
            marks.append({**mark, "scenario": scenario_at.get((finding.file, finding.line))})
    return marks


def _mark_unlisted(report: Report, entries: Sequence[ListedFinding], indexes: HexIndexes) -> list[ScriptData]:
    """One mark for all the findings of a level and a check that the page only counts."""
    listed = {id(entry.finding) for entry in entries}
    hexes_of: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
    for finding in report.findings:
        if id(finding) not in listed:
            hexes_of[get_level(finding), finding.check] += finding.hexes
    marks = []
    for (level, check), on_all_maps in hexes_of.items():
        if hexes := _find_indexes(on_all_maps, indexes):
            marks.append({"level": level, "check": check, "anchor": None, "hexes": hexes})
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
            if placement.hex in marked:
                written = placement.where_written
                scenario_at[written.file, written.line] = i
    return scenario_at


def _find_indexes(hexes: Iterable[tuple[str, str]], indexes: HexIndexes) -> list[int]:
    return sorted({indexes[hex] for hex in hexes if hex in indexes})
