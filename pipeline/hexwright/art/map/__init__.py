"""A game's map as a picture: drawn from its tables, or joined from its scans."""

from pathlib import Path

from hexwright.art.font import use_fonts
from hexwright.art.map.drawing import DrawnMap
from hexwright.art.map.plan import make_plan
from hexwright.art.map.scans import ScannedMap
from hexwright.art.map.spaces.drawing import DrawnSpaces
from hexwright.art.map.spaces.plan import make_space_plan
from hexwright.art.render import render_all
from hexwright.model.game import Game
from hexwright.model.maps import GameMap

MapPicture = DrawnMap | DrawnSpaces | ScannedMap


def make_map_picture(game: Game, map: GameMap, cache: Path | None = None) -> MapPicture:
    """A drawing for `render_all`, of `map.size` pixels."""
    if not map.is_drawn:
        return ScannedMap.from_map(map)
    if not map.has_hexes:
        return DrawnSpaces(make_space_plan(game, map), cache)
    return DrawnMap(make_plan(game, map), cache)


def draw_map_png(game: Game, map: GameMap, cache: Path | None) -> bytes:
    with use_fonts(game.fonts):
        (png,) = render_all([make_map_picture(game, map, cache)], cache)
    return png


def draw_map_svg(game: Game, map: GameMap) -> str:
    """One `svg` element that needs no other file. Its user units are the map's pixels."""
    with use_fonts(game.fonts):
        return make_map_picture(game, map).svg()
