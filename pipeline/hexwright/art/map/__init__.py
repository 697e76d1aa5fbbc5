"""A game's map as a picture: drawn from its tables, or joined from its scans."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from hexwright.art.font import use_fonts
from hexwright.art.map.drawing import DrawnMap
from hexwright.art.map.plan import make_plan
from hexwright.art.map.scans import ScannedMap
from hexwright.art.map.spaces.drawing import DrawnSpaces
from hexwright.art.map.spaces.plan import make_space_plan
from hexwright.art.render import Drawing, render_all
from hexwright.model.game import Game
from hexwright.model.maps import GameMap

MapPicture = DrawnMap | DrawnSpaces | ScannedMap


@dataclass(frozen=True)
class MapBackdrop:
    """A map's SVG, deflated. It poses as a drawing so that it is cached like one."""

    picture: MapPicture

    def png(self) -> bytes:
        return zlib.compress(self.picture.svg().encode("utf-8", "replace"), level=3)


def make_map_picture(game: Game, map: GameMap, cache: Path | None = None) -> MapPicture:
    """A drawing for `render_all`, of `map.size` pixels."""
    if not map.is_drawn:
        return ScannedMap.from_map(map)
    if not map.has_hexes:
        return DrawnSpaces(make_space_plan(game, map), cache)
    return DrawnMap(make_plan(game, map), cache)


def list_slow_drawings(game: Game, cache: Path | None) -> Iterator[Drawing]:
    """What a build's module and its report will ask for, of the maps that are drawn."""
    for map in game.maps.values():
        if map.is_drawn and not game.base:
            picture = make_map_picture(game, map, cache)
            yield picture
            yield MapBackdrop(picture)


def draw_map_png(game: Game, map: GameMap, cache: Path | None) -> bytes:
    with use_fonts(game.fonts):
        (png,) = render_all([make_map_picture(game, map, cache)], cache)
    return png


def draw_map_svg(game: Game, map: GameMap) -> str:
    """One `svg` element that needs no other file. Its user units are the map's pixels."""
    with use_fonts(game.fonts):
        return make_map_picture(game, map).svg()
