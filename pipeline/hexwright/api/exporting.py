"""A game, one of its maps or a rule document, in the formats of other tools."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from hexwright.api.games import check_game
from hexwright.api.lookup import chosen_map, turn_number
from hexwright.export.pack import pack_json
from hexwright.files import write_outputs
from hexwright.findings import CallError
from hexwright.model.game import Game

_TEXTS = ("geojson", "svg", "pack", "document")
_PICTURES = (".png", ".svg", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".webp", ".pdf")


class Request(NamedTuple):
    format: str
    source: Path
    map: str | None
    turn: str | None
    options: Sequence[str]


def exported_text(request: Request) -> str:
    if request.format not in _TEXTS:
        raise CallError(f"{request.format} needs --out")
    (content,) = _contents(request, Path())[0].values()
    return content if isinstance(content, str) else content.decode()


def export(request: Request, out: Path) -> list[Path]:
    """Gives the files that were written."""
    if out.suffix.lower() in _PICTURES and out.suffix.lower() != f".{request.format}":
        raise CallError(f"{out} would not be a {out.suffix} file, since the format is {request.format}")
    files, sources = _contents(request, out)
    write_outputs(files, sources)
    return list(files)


def _contents(request: Request, out: Path) -> tuple[Mapping[Path, bytes | str], Collection[Path]]:
    """What to write where, and the files that it was made from."""
    format, source, map, turn, options = request
    if turn is not None and format not in ("geojson", "csv"):
        raise CallError(f"--turn means nothing to {format}")
    if map is not None and format in ("csv", "pack", "document"):
        raise CallError(f"--map means nothing to {format}")
    if format == "document":
        return {out: _document(source)}, [source]
    checked = check_game(source, options=options)
    game = checked.sound_game()
    files: Mapping[Path, bytes | str]
    if format == "pack":
        files = {out: pack_json(game)}
    elif format == "csv":
        from hexwright.export.maps.tables import tables

        files = {out / name: content for name, content in tables(game, _turn(game, turn)).items()}
    elif format == "geojson":
        from hexwright.export.maps.geojson import geojson

        files = {out: geojson(game, chosen_map(game, map), _turn(game, turn))}
    elif format == "tiled":
        from hexwright.export.maps.tiled import tiled

        tiles = out.parent / f"{out.stem}.tiles.png"
        files = dict(zip((out, tiles), tiled(game, chosen_map(game, map), tiles.name), strict=True))
    else:
        from hexwright.art.cache import cache_folder
        from hexwright.art.map import map_png, map_svg

        one = chosen_map(game, map)
        files = {out: map_png(game, one, cache_folder()) if format == "png" else map_svg(game, one) + "\n"}
    return files, checked.files


def _document(path: Path) -> str:
    from hexwright.documents import SUFFIXES, read_document

    if path.is_dir() or path.suffix.lower() not in SUFFIXES:
        raise CallError(f"{path} is not a document ({', '.join(SUFFIXES)})")
    return read_document(path, path.name, []).model_dump_json(indent=2) + "\n"


def _turn(game: Game, text: str | None) -> int:
    return 1 if text is None else turn_number(game.calendar, text)
