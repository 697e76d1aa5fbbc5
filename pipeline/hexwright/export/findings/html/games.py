"""What the page says about a game, and what its script needs to draw the maps.

Hexes and units are given once and then referred to by index, which keeps a monster game's page small.
"""

import base64
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hexwright.board.location import Location
from hexwright.export.findings.html.entries import LEVELS, Entry
from hexwright.export.findings.text import level_of
from hexwright.findings import Report
from hexwright.model.check_result import CheckResult
from hexwright.model.game import Game
from hexwright.model.maps import GameMap
from hexwright.model.scenarios import Scenario

if TYPE_CHECKING:
    from hexwright.art.map.drawing import DrawnMap
    from hexwright.art.map.scans import ScannedMap

Json = dict[str, Any]


def contents(subject: CheckResult) -> list[tuple[int, str, str]]:
    """How much was read: each count with its noun, for one and for several."""
    counts = []
    if game := subject.game:
        counts += [
            (len(game.maps), "map", "maps"),
            (sum(len(map.grid.cells) for map in game.maps.values()), "hex", "hexes"),
            (len(game.nations), "nation", "nations"),
            (len(game.units), "unit", "units"),
            (len(game.scenarios), "scenario", "scenarios"),
            (len(subject.documents), "document", "documents"),
        ]
    counts += [
        (sum(len(d.sections) for d in subject.documents), "section", "sections"),
        (sum(len(d.references) for d in subject.documents), "cross-reference", "cross-references"),
        (sum(len(d.questions) for d in subject.documents), "question", "questions"),
    ]
    return [count for count in counts if count[0]]


@dataclass(frozen=True)
class _Backdrop:
    """A map's SVG, deflated. It poses as a drawing so that it is cached like one."""

    picture: "DrawnMap | ScannedMap"

    def png(self) -> bytes:
        return zlib.compress(self.picture.svg().encode("utf-8", "replace"), 3)


def game_data(game: Game, report: Report, entries: Sequence[Entry], cache: Path | None) -> Json:
    from hexwright.art.map import map_picture
    from hexwright.art.render import render_all

    maps = game.maps.values()
    backdrops = render_all([_Backdrop(map_picture(game, map)) for map in maps], cache)
    return {
        "name": game.name,
        "units": [[u.name, u.color, [face.factors or "" for face in u.faces]] for u in game.units.values()],
        "maps": [
            _map(game, map, report, entries) | {"picture": base64.b64encode(backdrop).decode()}
            for map, backdrop in zip(maps, backdrops, strict=True)
        ],
    }


def _map(game: Game, map: GameMap, report: Report, entries: Sequence[Entry]) -> Json:
    index = {Location(map.name, label): number for number, label in enumerate(map.grid.cells)}
    terrain = {name: number for number, name in enumerate(game.terrain)}
    units = {id: number for number, id in enumerate(game.units)}
    layout = map.grid.layout
    return {
        "name": map.name,
        "size": map.size,
        "origin": [layout.x, layout.y],
        "scale": layout.scale,
        "corners": layout.lattice.corner_offsets,
        "labels": list(map.grid.cells),
        "centers": [value for cell in map.grid.cells.values() for value in layout.lattice.center(cell)],
        "terrains": list(terrain),
        "terrain": [terrain.get(map.terrain.get(label, ""), -1) for label in map.grid.cells],
        "places": [
            [index[place.location], place.name] for place in game.places.values() if place.location in index
        ],
        "territories": [
            {"name": name, "color": game.nations[name].color, "hexes": hexes}
            for name, land in game.territories(1).rightful.items()
            if (hexes := _numbers(land, index))
        ],
        "scenarios": [_scenario(scenario, index, units) for scenario in game.scenarios],
        "marks": _marks(game, index, report, entries),
    }


def _numbers(hexes: Iterable[tuple[str, str]], index: Mapping[Any, int]) -> list[int]:
    return sorted({index[hex] for hex in hexes if hex in index})


def _scenario(scenario: Scenario, index: Mapping[Location, int], units: Mapping[str, int]) -> Json:
    """`placed` runs in fours: hex, unit, steps lost, and turn of arrival or 0."""
    placed: list[int] = []
    for p in scenario.placements:
        if p.hex and p.hex in index:
            placed += (index[p.hex], units[p.unit.id], p.state.steps_lost, p.turn or 0)
    return {"name": scenario.name, "placed": placed, "elsewhere": len(scenario.placements) - len(placed) // 4}


def _marks(game: Game, index: Mapping[Location, int], report: Report, entries: Sequence[Entry]) -> list[Json]:
    """The hexes of each listed finding, and then those of a flood's rest by check and level."""
    marked = {hex for entry in entries for hex in entry.finding.hexes}
    scenario_at = {
        placement.origin.at("hex")[:2]: number
        for number, scenario in enumerate(game.scenarios if marked else ())
        for placement in scenario.placements
        if placement.hex in marked
    }
    marks = [
        {"level": e.level, "check": e.finding.check, "anchor": e.anchor, "hexes": hexes}
        | {"scenario": scenario_at.get((e.finding.file, e.finding.line))}
        for e in entries
        if (hexes := _numbers(e.finding.hexes, index))
    ]
    listed = {id(entry.finding) for entry in entries}
    floods: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
    for finding in report.findings:
        if id(finding) not in listed:
            floods[level_of(finding), finding.check] += finding.hexes
    marks += [
        {"level": level, "check": check, "anchor": None, "hexes": hexes}
        for (level, check), rest in floods.items()
        if (hexes := _numbers(rest, index))
    ]
    return sorted(marks, key=lambda mark: LEVELS.index(mark["level"]))
