"""What the page says about a game, and what its script needs to draw the maps.

Hexes and units are given once and then referred to by index, which keeps a monster game's page small.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from hexwright.export.findings.html.entries import LEVELS, Entry, level_of
from hexwright.findings import Report
from hexwright.model.game import Game, GameMap, Hexes, Scenario
from hexwright.model.subject import Subject

Json = dict[str, Any]


def contents(subject: Subject) -> list[tuple[int, str, str]]:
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


def game_data(game: Game, report: Report, entries: Sequence[Entry], cache: Path | None) -> Json:
    numbers = {id: number for number, id in enumerate(game.units)}
    return {
        "name": game.spec.name,
        "units": [[u.name, u.color, [face.factors or "" for face in u.faces]] for u in game.units.values()],
        "maps": [_map(game, map, numbers, report, entries) for map in game.maps.values()],
    }


def _map(
    game: Game, map: GameMap, units: Mapping[str, int], report: Report, entries: Sequence[Entry]
) -> Json:
    index = {label: number for number, label in enumerate(map.grid.cells)}
    terrain = {name: number for number, name in enumerate(game.terrain)}
    layout = map.grid.layout

    def indexes(hexes: Hexes) -> list[int]:
        return sorted(index[hex.label] for hex in hexes if hex.map == map.name)

    land = game.territories(1)
    return {
        "name": map.name,
        "size": map.size,
        "picture": None,
        "origin": [layout.x, layout.y],
        "scale": layout.scale,
        "corners": layout.lattice.corner_offsets,
        "labels": list(index),
        "centers": [value for cell in map.grid.cells.values() for value in layout.lattice.center(cell)],
        "terrains": list(terrain),
        "terrain": [terrain.get(map.terrain.get(label, ""), -1) for label in index],
        "places": [[index[p.hex.label], p.name] for p in game.places.values() if p.hex.map == map.name],
        "territories": [
            {"name": name, "color": nation.color, "hexes": hexes}
            for name, nation in game.nations.items()
            if (hexes := indexes(land.rightful[name]))
        ],
        "scenarios": [_scenario(scenario, map.name, index, units) for scenario in game.scenarios],
        "marks": _marks(map.name, index, report, entries),
    }


def _scenario(scenario: Scenario, map: str, index: Mapping[str, int], units: Mapping[str, int]) -> Json:
    """`placed` runs in fours: hex, unit, steps lost, and turn of arrival or 0."""
    placed: list[int] = []
    for p in scenario.placements:
        if p.hex and p.hex.map == map:
            placed += (index[p.hex.label], units[p.unit.id], p.step, p.turn or 0)
    return {"name": scenario.name, "placed": placed, "elsewhere": len(scenario.placements) - len(placed) // 4}


def _marks(map: str, index: Mapping[str, int], report: Report, entries: Sequence[Entry]) -> list[Json]:
    """The hexes of each listed finding, and then those of a flood's rest by check and level."""
    anchors = {id(entry.finding): entry.anchor for entry in entries}
    marks: dict[tuple[str, str, str | None], set[int]] = {}
    for finding in report.findings:
        if hexes := {index[label] for on, label in finding.hexes if on == map and label in index}:
            marks.setdefault((level_of(finding), finding.check, anchors.get(id(finding))), set()).update(
                hexes
            )
    return [
        {
            "level": level,
            "check": check,
            "anchor": anchor,
            "scenario": None,
            "hexes": sorted(marks[level, check, anchor]),
        }
        for level, check, anchor in sorted(marks, key=lambda key: LEVELS.index(key[0]))
    ]
