"""The formats in which `hexwright export` writes a game, or one of its maps, for other tools.

A new format is a function here and a row of GAME_FORMATS. Each imports its own libraries.
"""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from hexwright.model.game import Game
from hexwright.model.lookup import choose_hex_map, choose_map, turn_number

FileContents = Mapping[Path, bytes | str]


class ExportRequest(NamedTuple):
    """What to write, and where. `map` and `turn` are as the caller gave them."""

    game: Game
    out: Path
    map: str | None
    turn: str | None
    with_images: bool = False
    paper: str | None = None
    counter_mm: float | None = None
    # Is given the letters that the format had to write as empty boxes.
    note_missing_letters: Callable[[str], None] = lambda _: None

    @property
    def turn_number(self) -> int:
        return 1 if self.turn is None else turn_number(self.game.calendar, self.turn)


class GameFormat(NamedTuple):
    write: Callable[[ExportRequest], FileContents]
    is_one_text: bool = False  # so that it can go to stdout
    takes_map: bool = False
    takes_turn: bool = False
    holds_rules: bool = False  # so that the game must pass its checks, and not only load


def _export_pack(request: ExportRequest) -> FileContents:
    from hexwright.export.pack import write_pack_json

    if not request.with_images:
        return {request.out: write_pack_json(request.game)}
    from hexwright.export.pack.images import gather_pack_images

    record, images = gather_pack_images(request.game, f"{request.out.name.partition('.')[0]}.images")
    beside = {request.out.parent / path: image for path, image in images.items()}
    return {request.out: write_pack_json(request.game, record), **beside}


def _export_csv(request: ExportRequest) -> FileContents:
    from hexwright.export.maps.tables import write_tables

    only = None if request.map is None else choose_map(request.game, request.map)
    tables = write_tables(request.game, request.turn_number, only)
    return {request.out / name: text for name, text in tables.items()}


def _export_geojson(request: ExportRequest) -> FileContents:
    from hexwright.export.maps.geojson import write_geojson

    map = choose_map(request.game, request.map)
    return {request.out: write_geojson(request.game, map, request.turn_number)}


def _export_tiled(request: ExportRequest) -> FileContents:
    from hexwright.export.maps.tiled import write_tiled

    tiles_path = request.out.parent / f"{request.out.stem}.tiles.png"
    map = choose_hex_map(request.game, request.map, "the tiled format")
    map_xml, tiles = write_tiled(request.game, map, tiles_path.name)
    return {request.out: map_xml, tiles_path: tiles}


def _export_svg(request: ExportRequest) -> FileContents:
    from hexwright.art.map import draw_map_svg

    return {request.out: draw_map_svg(request.game, choose_map(request.game, request.map)) + "\n"}


def _export_png(request: ExportRequest) -> FileContents:
    from hexwright.art.map import draw_map_png
    from hexwright.files import find_cache_folder

    return {
        request.out: draw_map_png(request.game, choose_map(request.game, request.map), find_cache_folder())
    }


def _export_print(request: ExportRequest) -> FileContents:
    from hexwright.export.paper import write_print

    printout = write_print(request.game, request.paper, request.counter_mm)
    request.note_missing_letters(printout.missing_letters)
    return {request.out: printout.pdf}


GAME_FORMATS = {
    "geojson": GameFormat(_export_geojson, is_one_text=True, takes_map=True, takes_turn=True),
    "tiled": GameFormat(_export_tiled, takes_map=True),
    "csv": GameFormat(_export_csv, takes_map=True, takes_turn=True),
    "svg": GameFormat(_export_svg, is_one_text=True, takes_map=True),
    "png": GameFormat(_export_png, takes_map=True),
    "pack": GameFormat(_export_pack, is_one_text=True, holds_rules=True),
    "print": GameFormat(_export_print, holds_rules=True),
}
