"""A game, one of its maps or a rule document, in the formats of other tools."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from hexwright.api.games import Checked, GameError, check_game, is_game
from hexwright.api.public import load
from hexwright.api.queries import turn_number
from hexwright.export.pack import pack_json, pack_of
from hexwright.files import write_file
from hexwright.findings import CallError, FindingError, did_you_mean
from hexwright.hexes.network import Hex
from hexwright.model.game import Game, GameMap
from hexwright.model.pack import Pack
from hexwright.resolve.names import fold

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
        raise CallError(f"{request.format} needs --output")
    (content,) = _contents(request, Path())[0].values()
    return content if isinstance(content, str) else content.decode()


def export(request: Request, output: Path) -> list[Path]:
    """Gives the files that were written."""
    if output.suffix.lower() in _PICTURES and output.suffix.lower() != f".{request.format}":
        raise CallError(f"{output} would not be a {output.suffix} file, since the format is {request.format}")
    files, sources = _contents(request, output)
    _write(files, sources)
    return list(files)


def open_game(path: Path, options: Sequence[str]) -> tuple[Pack, Checked | None]:
    """A game's pack, with its sources if `path` is not just a pack."""
    with _first_error():
        if path.is_file() and not is_game(path):
            if options:
                raise CallError("a pack's options were settled when it was built; give the game's folder")
            return load(path), None
        checked = check_game(path, options=options)
        return pack_of(checked.sound_game()), checked


@contextmanager
def _first_error() -> Iterator[None]:
    """Listing all that is wrong is the job of `check`."""
    try:
        yield
    except GameError as error:
        first, *others = (f for f in error.findings if f.severity == "error" and f.waived is None)
        more = f"`hexwright check` lists {len(others)} more" if others else None
        hint = "; ".join(filter(None, (first.hint, more))) or None
        raise FindingError(first.model_copy(update={"hint": hint})) from None


def write_sketch(
    checked: Checked | None,
    output: Path,
    map: str | None,
    shaded: Sequence[Hex],
    route: Sequence[Hex],
    barred: Sequence[Hex],
) -> None:
    """The picture of an answer, on the map that is named or else the first that it touches."""
    from hexwright.art.cache import cache_folder
    from hexwright.export.maps.sketch import sketch

    if checked is None:
        raise CallError("a pack holds no picture of its maps; give the game's folder")
    if output.suffix.lower() not in (".png", ".svg"):
        raise CallError(f"{output} should end in .png or .svg")
    game = checked.sound_game()
    touched = (hex.map for hex in (*route, *shaded, *barred) if hex.map)
    drawn = sketch(game, _map(game, map or next(touched, next(iter(game.maps), None))), shaded, route, barred)
    content = drawn.png(cache_folder()) if output.suffix.lower() == ".png" else drawn.svg()
    _write({output: content}, checked.files)


def _contents(request: Request, output: Path) -> tuple[Mapping[Path, bytes | str], Collection[Path]]:
    """What to write where, and the files that it was made from."""
    format, source, map, turn, options = request
    if turn is not None and format not in ("geojson", "csv"):
        raise CallError(f"--turn means nothing to {format}")
    if map is not None and format in ("csv", "pack", "document"):
        raise CallError(f"--map means nothing to {format}")
    if format == "document":
        return {output: _document(source)}, [source]
    checked = check_game(source, options=options)
    with _first_error():
        game = checked.sound_game()
    files: Mapping[Path, bytes | str]
    if format == "pack":
        files = {output: pack_json(game)}
    elif format == "csv":
        from hexwright.export.maps.tables import tables

        files = {output / name: content for name, content in tables(game, _turn(game, turn)).items()}
    elif format == "geojson":
        from hexwright.export.maps.geojson import geojson

        files = {output: geojson(game, _map(game, map), _turn(game, turn))}
    elif format == "tiled":
        from hexwright.export.maps.tiled import tiled

        tiles = output.parent / f"{output.stem}.tiles.png"
        files = dict(zip((output, tiles), tiled(game, _map(game, map), tiles.name), strict=True))
    else:
        from hexwright.art.cache import cache_folder
        from hexwright.art.map import map_png, map_svg

        one = _map(game, map)
        files = {output: map_png(game, one, cache_folder()) if format == "png" else map_svg(game, one) + "\n"}
    return files, checked.files


def _document(path: Path) -> str:
    from hexwright.read.documents import SUFFIXES, read_document

    if path.is_dir() or path.suffix.lower() not in SUFFIXES:
        raise CallError(f"{path} is not a document ({', '.join(SUFFIXES)})")
    return read_document(path, path.name, []).model_dump_json(indent=2) + "\n"


def _write(files: Mapping[Path, bytes | str], sources: Collection[Path]) -> None:
    for path in files:
        if path.exists() and any(path.samefile(source) for source in sources):
            raise CallError(f"{path} is one of the sources, and would be lost; write somewhere else")
    for path, content in files.items():
        write_file(path, content)


def _map(game: Game, name: str | None) -> GameMap:
    found = [map for map in game.maps.values() if name is None or fold(map.name) == fold(name)]
    if len(found) == 1:
        return found[0]
    if not game.maps:
        raise CallError("this game has no map")
    if name is None:
        raise CallError(f"say which map with --map: {', '.join(game.maps)}")
    raise CallError("; ".join(filter(None, (f"there is no map '{name}'", did_you_mean(name, game.maps)))))


def _turn(game: Game, text: str | None) -> int:
    return 1 if text is None else turn_number(game.calendar, text)
