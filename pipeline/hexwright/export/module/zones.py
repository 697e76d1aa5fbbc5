"""A board's zones, through which pieces know the ground that they stand on, and territories are shaded.

A zone is VASSAL's named polygon on a board. A piece in it can read its properties.
"""

import colorsys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import shapely
from lxml.etree import _Element as Element

from hexwright.art.colors import to_rgb
from hexwright.board.location import Location
from hexwright.board.shapes import outline
from hexwright.export.module.elements import BOARD, add, find_or_add
from hexwright.export.module.grids import EngineGrid
from hexwright.export.module.names import name_for_engine, name_switch
from hexwright.model.game import Game
from hexwright.model.maps import GameMap
from hexwright.vassal.java import PixelPoint
from hexwright.vassal.text import guard_text

OUT_OF_PLAY = "Out of play"
ZONE_PROPERTIES = ("Terrain", "Territory", "RightfulTerritory", "Place", "Whereabouts")

# Counter colours are pale, and a pale wash over a map looks grey. So a hue is deepened, and a grey darkened.
_DEEPENING, _MOST_GREY_SATURATION = 2.4, 0.15
_HUE_BRIGHTNESS, _GREY_BRIGHTNESS = 0.9, 0.4


class _HexFacts(NamedTuple):
    """What hexes must have in common to share a zone."""

    sheet: str
    place: str
    terrain: str
    territory: str  # the nation that the map gives it to
    rightful: tuple[str, ...]  # the nations whose Rightful Territory it is in

    @property
    def name(self) -> str:
        claims = [f"claimed by {nation}" for nation in self.rightful if nation != self.territory]
        parts = [self.sheet, self.place, self.terrain, self.territory, *claims]
        return " - ".join(filter(None, parts)) or "Hexes"

    @property
    def properties(self) -> dict[str, str]:
        named = ", ".join(filter(None, (self.place, self.territory)))
        whereabouts = f" ({named})" if named else ""
        values = (self.terrain, self.territory, ", ".join(self.rightful), self.place, whereabouts)
        return {name: guard_text(value) for name, value in zip(ZONE_PROPERTIES, values, strict=True) if value}


class _Shading(NamedTuple):
    """Hexes that are shaded while the global property `switch` holds the name of `highlight`."""

    title: str
    switch: str
    highlight: str
    color: str
    labels: list[str]


def add_zone(parent: Element, name: str, path: Sequence[PixelPoint], **attributes: str | bool) -> Element:
    settings = {"locationFormat": "$name$", "useParentGrid": False, **attributes}
    points = ";".join(f"{x},{y}" for x, y in path)
    return add(parent, BOARD + "mapgrid.Zone", name=name, path=points, **settings)


def outline_rectangle(x: int, y: int, width: int, height: int) -> list[PixelPoint]:
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def add_hex_zones(game: Game, board: Element, map: GameMap, grid: EngineGrid) -> None:
    """Add the board's grid, a zone for each set of hexes that are alike, and the shadings."""
    zoned = add(board, BOARD + "ZonedGrid")
    grid.add_to_board(zoned)
    groups = _group_hexes(game, map)
    names = name_for_engine(facts.name for facts in groups)
    sheets = {sheet.name: sheet for sheet in map.grid.sheets}
    for facts, labels in groups.items():
        name, path = names[facts.name], _outline_hexes(map, labels)
        if grid.is_per_sheet:
            zone = add_zone(zoned, name, path, locationFormat=f"{facts.sheet}$gridLocation$")
            xs, ys = zip(*path, strict=True)
            grid.add_numbered(zone, sheets[facts.sheet], (max(xs) - min(xs), max(ys) - min(ys)))
        else:
            zone = add_zone(zoned, name, path, locationFormat="$gridLocation$", useParentGrid=True)
        for property, value in facts.properties.items():
            add(zone, "properties.ZoneProperty", name=property, initialValue=value)
    # The first zone that holds a point names it, so the margin comes next and those only for shading last.
    add_zone(zoned, "Off the grid", outline_rectangle(0, 0, *map.size))
    add_shading(game, zoned, map)


def add_shading(game: Game, zoned: Element, map: GameMap) -> None:
    """Add the zones that shade territories, and sheets that are out of play."""
    shadings = [*_shade_territories(game, map), *_shade_sheets(game, map)]
    if not shadings:
        return
    highlighter = find_or_add(zoned, BOARD + "mapgrid.ZonedGridHighlighter")
    colors = {shading.highlight: shading.color for shading in shadings}
    for name, color in colors.items():
        add(
            highlighter, BOARD + "mapgrid.ZoneHighlight", name=name, color=_deepen(color), opacity=38,
            coverage="Entire Zone", style="Plain",
        )  # fmt: skip
    names = name_for_engine(shading.title for shading in shadings)
    for shading in shadings:
        if shading.labels:
            path = _outline_hexes(map, shading.labels)
            add_zone(zoned, names[shading.title], path, useHighlight=True, highlightProperty=shading.switch)


def _group_hexes(game: Game, map: GameMap) -> dict[_HexFacts, list[str]]:
    """The labels of the map's hexes, by the facts that they share."""
    claimants = defaultdict(list)
    for nation, hexes in game.territories(1).rightful.items():
        for hex in hexes:
            claimants[hex].append(nation)
    groups = defaultdict(list)
    for label in map.board:
        hex = Location(map.name, label)
        facts = _HexFacts(
            sheet=map.grid.sheet_of(label).name if map.board.sheet_labels else "",
            place=", ".join(place.name for place in game.places_at.get(hex, ())),
            terrain=map.terrain.get(label, ""),
            territory=map.nation.get(label, ""),
            rightful=tuple(claimants.get(hex, ())),
        )
        groups[facts].append(label)
    return groups


def _shade_territories(game: Game, map: GameMap) -> list[_Shading]:
    shadings = []
    for nation, hexes in game.territories(1).rightful.items():
        if labels := [hex.label for hex in hexes if hex.map == map.name]:
            switch, color = name_switch("Shade", nation), game.nations[nation].color
            shadings.append(_Shading(f"Rightful Territory of {nation}", switch, switch, color, labels))
    return shadings


def _shade_sheets(game: Game, map: GameMap) -> list[_Shading]:
    """A shading for each named sheet, if any scenario is played on only some of them."""
    if not any(scenario.sheets for scenario in game.scenarios):
        return []
    shadings = []
    for sheet in map.grid.sheets:
        if sheet.name:
            labels = [label for label, cell in map.grid.cells.items() if sheet.holds(cell)]
            switch = name_switch("Sheet", sheet.name)
            shadings.append(_Shading(f"Sheet {sheet.name}", switch, OUT_OF_PLAY, "#202020", labels))
    return shadings


def _deepen(color: str) -> str:
    """A counter's colour made strong enough to shade a map, as "red,green,blue"."""
    hue, saturation, value = colorsys.rgb_to_hsv(*(part / 255 for part in to_rgb(color)))
    brightness = _HUE_BRIGHTNESS if saturation > _MOST_GREY_SATURATION else _GREY_BRIGHTNESS
    parts = colorsys.hsv_to_rgb(hue, min(1, saturation * _DEEPENING), value * brightness)
    return ",".join(str(round(part * 255)) for part in parts)


def _outline_hexes(map: GameMap, labels: Iterable[str]) -> list[PixelPoint]:
    """One polygon for these hexes, though they lie in many parts and have holes.

    It walks from ring to ring and then back the same way, and the engine's even-odd rule cancels the walk.
    """
    shape = outline(map.grid.layout, [map.grid.cells[label] for label in labels])
    path: list[PixelPoint] = []
    starts = []
    for ring in shapely.get_rings(shapely.get_parts(shape)):
        points = shapely.get_coordinates(ring).round().astype(int).tolist()
        starts.append(points[0])
        path += points
    way_back = reversed(starts[1:-1])
    return [*path, *way_back]
