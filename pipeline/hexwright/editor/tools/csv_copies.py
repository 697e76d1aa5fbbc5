"""A CSV copy in place of a source that the editor cannot write. The game stays the same."""

from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath

from hexwright.editor.actions import Request, edit
from hexwright.editor.sources.draft import Draft
from hexwright.editor.sources.table_source import TableSource
from hexwright.files import encode_csv
from hexwright.findings.diagnostics import Diagnostics
from hexwright.formats.editing import CannotEditError
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.tree import Entries
from hexwright.formats.words import fold
from hexwright.model import rows
from hexwright.model.maps import TERRAIN_BAR, GameMap
from hexwright.resolve.hex_rows import read_hex_rows, read_tiled_maps, with_tiled_grid
from hexwright.resolve.loading import load_game
from hexwright.resolve.origins import get_game_spec, get_setup_row

_CopiedRow = dict[str, str]


class CopyRequest(Request):
    """As a ReadOnlyError's answer gives it."""

    path: tuple[str | int, ...]
    rows: str


@edit("copy-to-csv")
def copy_to_csv(draft: Draft, request: CopyRequest) -> str:
    source = _find_source(draft, request)
    model = source.key.model
    if source.cells is not None:
        records = [cells for _, cells in source.cells]
    elif model is rows.HexRow:
        records = _copy_hexes(draft, source)
    elif issubclass(model, rows.SetupRow):
        records = _copy_setup(draft, source)
    else:
        raise CannotEditError(f"{source.file} cannot be read, so there is nothing to copy")
    headings = list(dict.fromkeys([*model.list_required_columns(), *_list_headings(records)]))
    lines = [[record.get(heading, "") for heading in headings] for record in records]
    name = draft.add_file(f"{_choose_stem(draft, source)}.csv", encode_csv([headings, *lines]))
    # A column of the maker's own must not be taken for one of Hexwright's, or for a slip.
    written = draft.get_key(request.path)
    is_mapped = source.cells and isinstance(written, Entries) and written.keys() & {"properties", "columns"}
    own = [heading for heading in headings if is_mapped and heading in source.plan.properties]
    own = [heading for heading in own if heading not in source.plan.fields]
    draft.replace_table(request.path, name, own)
    return f"Copy {source.file} to {name}"


def _find_source(draft: Draft, request: CopyRequest) -> TableSource:
    model = getattr(rows, request.rows, None)
    if isinstance(model, type) and issubclass(model, rows.Row) and len(request.path) > 1:
        for source in draft.open_table(request.path[:-1], model).sources:
            if source.key.path == request.path:
                return source
    raise CannotEditError("game.yaml names no table there")


def _choose_stem(draft: Draft, source: TableSource) -> str:
    written = draft.get_key(source.key.path)
    sheet = written.get("sheet") if isinstance(written, Entries) else None
    return sheet if isinstance(sheet, str) else PurePosixPath(source.file).stem


def _list_headings(records: Iterable[_CopiedRow]) -> list[str]:
    return list(dict.fromkeys(heading for record in records for heading in record))


def _copy_hexes(draft: Draft, source: TableSource) -> list[_CopiedRow]:
    """The rows of a matrix or a Tiled map. What else a Tiled map gave is written where it now belongs."""
    _require_sound(draft, source)
    _, name, _, place = source.key.path
    map = next(map for map in draft.game.maps.values() if fold(map.name) == fold(str(name)))
    spec = get_game_spec(draft.game).maps[map.name]
    spec = spec.model_copy(update={"hexes": (spec.hexes[int(place)],)})
    sources = SourceFiles(draft.root, Diagnostics())
    tiled = read_tiled_maps(sources, spec)
    if (tiled_map := tiled.get(0)) and not spec.grid and not spec.sheets:
        gridded = with_tiled_grid(spec, tiled_map)
        assert gridded.grid
        draft.set_key(("maps", map.name, "grid"), gridded.grid.model_dump(exclude_unset=True))
        draft.set_key(("maps", map.name, "unlisted"), gridded.unlisted)
    ranked = _move_lines_and_cities(draft, map, source.file)
    records = []
    for label, row in read_hex_rows(sources, map.name, spec, map.grid, tiled).items():
        places = TERRAIN_BAR.join(place for place in row.place if place not in ranked)
        cells = {"hex": label, "terrain": row.terrain, "nation": row.nation, "place": places}
        records.append({heading: cell for heading, cell in cells.items() if cell} | row.properties)
    return records


def _move_lines_and_cities(draft: Draft, map: GameMap, file: str) -> Sequence[str]:
    """Add a Tiled map's lines to the hexsides and its cities to the places, and give the cities' names."""
    for side in map.hexsides:
        if side.at.file == file:
            cells = {"from": side.a, "to": side.b, "feature": side.feature, "name": side.name or ""}
            draft.open_table(("maps", map.name, "hexsides"), rows.HexsideRow).add(cells)
    ranked = []
    for place in draft.game.places.values():
        if place.at.file == file and place.rank != "town" and not place.further:
            cells = {"name": place.name, "hex": place.location.label, "rank": place.rank}
            draft.open_table(("maps", map.name, "places"), rows.PlaceRow).add(cells)
            ranked.append(place.name)
    return ranked


def _copy_setup(draft: Draft, source: TableSource) -> list[_CopiedRow]:
    """The rows that a printed list was read as."""
    _require_sound(draft, source)
    _, name, *_ = source.key.path
    records: dict[int, _CopiedRow] = {}
    for scenario in draft.game.scenarios:
        for placement in scenario.placements if fold(scenario.name) == fold(str(name)) else ():
            if placement.origin.at().file == source.file:
                row = get_setup_row(placement)
                cells = row.model_dump(exclude_defaults=True, exclude={"properties"})
                records[id(row)] = {heading: str(cell) for heading, cell in cells.items()} | row.properties
    return list(records.values())


def _require_sound(draft: Draft, source: TableSource) -> None:
    """Raise CannotEditError if part of the file was left out, and so would be missing from the copy."""
    for finding in load_game(draft.root, ()).findings:
        is_about_it = finding.file == source.file or source.file in finding.facts.values()
        if finding.severity == "error" and is_about_it:
            raise CannotEditError(
                f"a copy would lack what cannot be read in {source.file}: {finding.message}"
            )
