"""A board's zones, through which pieces know the ground that they stand on, and territories are shaded."""

import colorsys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import shapely
from lxml.etree import _Element as Element
from shapely.geometry.base import BaseGeometry

from hexwright.art.colors import rgb
from hexwright.board.location import Location
from hexwright.board.shapes import outline
from hexwright.export.module.draft import Draft, add, engine_names, only, slug
from hexwright.export.module.grids import BOARD, EngineGrid
from hexwright.model.game import Game
from hexwright.model.maps import GameMap
from hexwright.vassal.grids import Point
from hexwright.vassal.text import plain

OUT_OF_PLAY = "Out of play"
PROPERTIES = ("Terrain", "Territory", "RightfulTerritory", "Place", "Whereabouts")


class _Ground(NamedTuple):
    """What hexes must have in common to share a zone."""

    sheet: str
    place: str
    terrain: str
    territory: str
    rightful: tuple[str, ...]

    @property
    def name(self) -> str:
        claims = [f"claimed by {nation}" for nation in self.rightful if nation != self.territory]
        return " - ".join(filter(None, [*self[:4], *claims])) or "Hexes"

    def properties(self) -> dict[str, str]:
        named = ", ".join(filter(None, (self.place, self.territory)))
        values = (self.terrain, self.territory, ", ".join(self.rightful), self.place, named and f" ({named})")
        return {name: plain(value) for name, value in zip(PROPERTIES, values, strict=True) if value}


def switch(kind: str, name: str) -> str:
    """The global property that turns a shading on. It is named in code, so it must be an identifier."""
    return f"{kind}_{slug(name).replace('-', '_')}"


def add_zone(parent: Element, name: str, path: Sequence[Point], **attributes: str | bool) -> Element:
    settings = {"locationFormat": "$name$", "useParentGrid": False, **attributes}
    return add(
        parent, BOARD + "mapgrid.Zone", name=name, path=";".join(f"{x},{y}" for x, y in path), **settings
    )


def rectangle(x: int, y: int, width: int, height: int) -> list[Point]:
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def add_hex_zones(draft: Draft, board: Element, map: GameMap, engine: EngineGrid) -> None:
    zoned = add(board, BOARD + "ZonedGrid")
    engine.add_to_board(zoned)
    grounds = _grounds(draft.game, map)
    names = engine_names(ground.name for ground in grounds)
    sheets = {sheet.name: sheet for sheet in map.grid.sheets}
    for ground, labels in grounds.items():
        path = _path(_shape(map, labels))
        format = (ground.sheet if engine.per_sheet else "") + "$gridLocation$"
        zone = add_zone(
            zoned, names[ground.name], path, locationFormat=format, useParentGrid=not engine.per_sheet
        )
        if engine.per_sheet:
            width, height = (max(axis) - min(axis) for axis in zip(*path, strict=True))
            engine.add_numbered(zone, sheets[ground.sheet], (width, height))
        for name, value in ground.properties().items():
            add(zone, "properties.ZoneProperty", name=name, initialValue=value)
    # The first zone that holds a point names it, so the margin comes next and those only for shading last.
    add_zone(zoned, "Off the grid", rectangle(0, 0, *map.size))
    add_shading(draft.game, zoned, map)


def _grounds(game: Game, map: GameMap) -> dict[_Ground, list[str]]:
    rightful = defaultdict(list)
    for nation, hexes in game.territories(1).rightful.items():
        for hex in hexes:
            rightful[hex].append(nation)
    grounds = defaultdict(list)
    for label in map.grid.cells:
        hex = Location(map.name, label)
        place = ", ".join(place.name for place in game.places_at.get(hex, ()))
        sheet = map.grid.sheet_of(label).name if map.board.sheet_labels else ""
        terrain, territory = map.terrain.get(label, ""), map.nation.get(label, "")
        grounds[_Ground(sheet, place, terrain, territory, tuple(rightful.get(hex, ())))].append(label)
    return grounds


def add_shading(game: Game, zoned: Element, map: GameMap) -> None:
    shades = []
    for nation, hexes in game.territories(1).rightful.items():
        if labels := [hex.label for hex in hexes if hex.map == map.name]:
            on = switch("Shade", nation)
            shades.append((f"Rightful Territory of {nation}", on, on, game.nations[nation].color, labels))
    for sheet in map.grid.sheets if any(scenario.sheets for scenario in game.scenarios) else ():
        if sheet.name:
            labels = [label for label, cell in map.grid.cells.items() if sheet.holds(cell)]
            shades.append(
                (f"Sheet {sheet.name}", switch("Sheet", sheet.name), OUT_OF_PLAY, "#202020", labels)
            )
    if not shades:
        return
    highlights = only(zoned, BOARD + "mapgrid.ZonedGridHighlighter")
    for name, color in {highlight: color for _, _, highlight, color, _ in shades}.items():
        add(
            highlights,
            BOARD + "mapgrid.ZoneHighlight",
            name=name,
            color=_vivid(color),
            opacity=38,
            coverage="Entire Zone",
            style="Plain",
        )
    names = engine_names(title for title, *_ in shades)
    for title, on, _, _, labels in shades:
        if labels:
            add_zone(zoned, names[title], _path(_shape(map, labels)), useHighlight=True, highlightProperty=on)


def _vivid(color: str) -> str:
    """Counter colours are pale, and a pale wash over a map looks grey."""
    hue, saturation, value = colorsys.rgb_to_hsv(*(part / 255 for part in rgb(color)))
    parts = colorsys.hsv_to_rgb(hue, min(1, saturation * 2.4), value * (0.9 if saturation > 0.15 else 0.4))
    return ",".join(str(round(part * 255)) for part in parts)


def _shape(map: GameMap, labels: Iterable[str]) -> BaseGeometry:
    return outline(map.grid.layout, [map.grid.cells[label] for label in labels])


def _path(shape: BaseGeometry) -> list[Point]:
    """One polygon for an area in many parts and with holes.

    It walks from ring to ring and then back the same way, and the engine's even-odd rule cancels the walk.
    """
    path: list[Point] = []
    starts = []
    for ring in shapely.get_rings(shapely.get_parts(shape)):
        points = shapely.get_coordinates(ring).round().astype(int).tolist()
        starts.append(points[0])
        path += points
    return path + starts[-2:0:-1]
