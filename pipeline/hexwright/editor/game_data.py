"""What every tool on the page may know of the game."""

import io
from functools import partial

from PIL import Image

from hexwright.art.map import draw_map_png, make_map_picture
from hexwright.editor.pictures import PictureShelf
from hexwright.editor.workspace import Workspace
from hexwright.export.findings.html.map_data import describe_lattice
from hexwright.export.findings.html.spots import MapSpots, ScriptData
from hexwright.export.maps.outlines import measure_step
from hexwright.files import find_cache_folder
from hexwright.findings import Source
from hexwright.formats.images import read_pixels
from hexwright.model.game import Game
from hexwright.model.maps import GameMap


def describe_workspace(workspace: Workspace) -> ScriptData:
    """The state of the page. Its `game` is None in an empty folder, and where nothing could be read."""
    game = workspace.game
    return {
        "revision": workspace.revision,
        "folder": workspace.root.resolve().name,
        "isEmpty": workspace.project is None,
        "history": workspace.history.describe(),
        "game": game and _describe_game(game, workspace.pictures),
    }


def _describe_game(game: Game, pictures: PictureShelf) -> ScriptData:
    return {"name": game.name, "maps": [_describe_map(game, map, pictures) for map in game.maps.values()]}


def _describe_map(game: Game, map: GameMap, pictures: PictureShelf) -> ScriptData:
    spots = MapSpots(game, map)
    identity = repr(make_map_picture(game, map)).encode("utf-8", "replace")
    described = {
        "name": map.name,
        "size": map.size,
        "step": round(measure_step(map), 1),
        "drawn": map.is_drawn,
        "labels": spots.labels,
        "shapes": spots.shapes,
        "picture": pictures.offer(identity, map.size, partial(_draw_map, game, map)),
    }
    if map.has_hexes:
        described |= describe_lattice(map)
    return described


def _draw_map(game: Game, map: GameMap) -> Image.Image:
    if map.picture and (map.picture.width, map.picture.height) == map.size:
        return read_pixels(map.picture.data, Source(map.name))
    return Image.open(io.BytesIO(draw_map_png(game, map, find_cache_folder())))
