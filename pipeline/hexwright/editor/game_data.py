"""What every tool on the page may know of the game."""

import io
from functools import partial

from PIL import Image

from hexwright.art.map import make_map_picture
from hexwright.art.map.scans import ScannedMap
from hexwright.art.map.styles import LAND, choose_terrain_looks
from hexwright.editor.pictures import PictureOffer, PictureShelf
from hexwright.editor.remains import find_remains
from hexwright.editor.workspace import Workspace
from hexwright.export.findings.html.map_data import describe_lattice
from hexwright.export.findings.html.spots import MapSpots, ScriptData
from hexwright.export.maps.outlines import measure_step
from hexwright.findings import Source
from hexwright.formats.images import read_pixels
from hexwright.model.game import Game
from hexwright.model.maps import GameMap


def describe_workspace(workspace: Workspace) -> ScriptData:
    """The state of the page. Its `game` is None in an empty folder, and where nothing could be read."""
    game, pictures = workspace.game, workspace.pictures
    state: ScriptData = {
        "revision": workspace.revision,
        "folder": workspace.root.resolve().name,
        "isEmpty": workspace.project is None,
        "history": workspace.history.describe(),
        "game": None,
        "remains": None,
    }
    if game:
        maps = [_describe_map(game, map, pictures) for map in game.maps.values()]
        state["game"] = {"name": game.name, "maps": maps}
    if workspace.project and not (game and game.maps) and (remains := find_remains(workspace.root, game)):
        state["remains"] = _describe_map(*remains, pictures)
    return state


def _describe_map(game: Game, map: GameMap, pictures: PictureShelf) -> ScriptData:
    spots = MapSpots(game, map)
    described = {
        "name": map.name,
        "size": map.size,
        "step": round(measure_step(map), 1),
        "drawn": map.is_drawn,
        "labels": spots.labels,
        "shapes": spots.shapes,
        "picture": _offer_picture(game, map, pictures),
    }
    if map.has_hexes:
        described |= describe_lattice(map)
    if map.is_drawn:
        colors = {name: look.color for name, look in choose_terrain_looks(game.terrain).items()}
        described["colors"] = [colors.get(map.terrain.get(label, ""), LAND) for label in map.board]
    return described


def _offer_picture(game: Game, map: GameMap, pictures: PictureShelf) -> PictureOffer:
    if map.picture:
        # Its address stays when the grid changes, so the page keeps its tiles.
        return pictures.offer(
            map.picture.data, map.size, partial(read_pixels, map.picture.data, Source(map.name))
        )
    picture = make_map_picture(game, map)
    if not isinstance(picture, ScannedMap):
        return pictures.offer_drawing(picture, game.fonts)
    return pictures.offer(repr(picture).encode("utf-8", "replace"), map.size, partial(_decode_scan, picture))


def _decode_scan(scan: ScannedMap) -> Image.Image:
    first, *others = scan.sheets
    if not others and (first.picture.width, first.picture.height) == scan.size:
        return read_pixels(first.picture.data, Source(first.file))
    return Image.open(io.BytesIO(scan.png()))
