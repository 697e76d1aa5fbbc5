"""A map's `hexes`, be they lists, matrices or a Tiled map, as one row for each hex."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from hexwright.board.grid import Grid
from hexwright.findings import Finding, Source
from hexwright.formats.source_files import SourceFiles
from hexwright.limits import TABLE_HEXES
from hexwright.model.base import ORIGIN
from hexwright.model.map_spec import GridSpec, MapSpec
from hexwright.model.rows import HexRow
from hexwright.model.table_spec import ColumnSpec, HexTableSpec
from hexwright.resolve.names import index_rows
from hexwright.resolve.place_finder import PlaceFinder
from hexwright.resolve.tables import Table, open_sheet, read_opened_table
from hexwright.resolve.tables.header import fold_heading
from hexwright.resolve.tables.matrix import unroll_matrix, wrong_size
from hexwright.resolve.tables.unseen import find_unseen_in_sheet
from hexwright.resolve.terrain_rows import join_terrain_rows
from hexwright.resolve.validate import missing_value

if TYPE_CHECKING:
    from hexwright.resolve.tables.tiled import TiledMap

# By the place of each among the map's `hexes`; None if it could not be read.
TiledMaps = Mapping[int, "TiledMap | None"]

_FIELDS = ("terrain", "nation", "place")
_MOST_LAYERS_LISTED = 20


def read_tiled_maps(sources: SourceFiles, spec: MapSpec) -> TiledMaps:
    """Those of a map's `hexes` that are files of the map editor Tiled."""
    maps = {}
    for index, table in enumerate(spec.hexes):
        if table.file.lower().endswith((".tmx", ".tmj")):
            from hexwright.resolve.tables.tiled import read_tiled

            name = sources.locate(table.file, table.at("file"))
            maps[index] = read_tiled(sources, name) if name else None
    return maps


def with_tiled_grid(spec: MapSpec, tiled: "TiledMap") -> MapSpec:
    """The map with the Tiled map's grid: labelled from 0101, and without the hexes that have no tile."""
    columns, rows = tiled.size
    grid = GridSpec.model_validate(
        {
            "orientation": "pointy" if tiled.lattice.pointy else "flat",
            "shifted": "even" if tiled.lattice.shifted else "odd",
            "columns": columns,
            "rows": rows,
            ORIGIN: spec.origin,
        }
    )
    return spec.model_copy(update={"grid": grid, "unlisted": spec.unlisted or "missing"})


def read_hex_rows(
    sources: SourceFiles, map_name: str, spec: MapSpec, grid: Grid, tiled: TiledMaps
) -> dict[str, HexRow]:
    """One row for each hex that any table lists, by label. A table that is not all read is noted."""
    on_map = PlaceFinder(sources.diagnostics, {map_name: grid})
    # A matrix or a Tiled map has cells even for the hexes that are missing, so those are no mistake.
    in_rectangle = PlaceFinder(sources.diagnostics, {map_name: grid.whole or grid})
    rows: dict[str, HexRow] = {}
    is_all_read = True
    for index, table_spec in enumerate(spec.hexes):
        if index in tiled:
            table = _read_tiled_table(sources, table_spec, tiled[index], grid)
        else:
            table = _read_table(sources, table_spec, grid)
        is_all_read = is_all_read and table.whole
        finder = in_rectangle if table_spec.matrix or index in tiled else on_map
        listed = join_terrain_rows(sources.diagnostics, table.rows)
        labelled = ((label, row) for label, row in _label_rows(listed, finder) if label in grid)
        for label, row in index_rows(sources, labelled, "hex", "hex").items():
            rows[label] = _merge_rows(sources, label, rows[label], row) if label in rows else row
    if not is_all_read or sources.diagnostics.is_incomplete("maps", map_name, "hexes"):
        sources.diagnostics.leave_out("maps", map_name, "hexes")
    return rows


def _read_table(sources: SourceFiles, spec: HexTableSpec, grid: Grid) -> Table[HexRow]:
    """The rows of a list of hexes, or of a matrix, which is laid out as the map is."""
    sheet = open_sheet(sources, spec, HexRow)
    if sheet and (column := spec.matrix):
        matrix = sheet
        sources.diagnostics.findings += find_unseen_in_sheet(matrix)
        sheet = sources.read(matrix.file, lambda _: unroll_matrix(matrix, column, grid.size))
        spec = spec.model_copy(update={"header": True})
    return read_opened_table(sources, sheet, spec, HexRow)


def _read_tiled_table(
    sources: SourceFiles, spec: HexTableSpec, tiled: "TiledMap | None", grid: Grid
) -> Table[HexRow]:
    """The rows of a Tiled map. There are none, once reported, if it misfits the grid or has no terrain."""
    if tiled is None:
        return Table([], whole=False)
    if not tiled.fits(grid):
        sources.diagnostics.report(_describe_unlike_grid(spec, tiled))
        return Table([], whole=False)
    layers = tiled.tile_layers
    if "terrain" in map(fold_heading, [*layers, *spec.columns]):
        return read_opened_table(sources, tiled.sheet, spec, HexRow)
    if len(layers) > 1:
        hint = f"add `columns: {{terrain: LAYER}}` with one of {', '.join(layers[:_MOST_LAYERS_LISTED])}"
        sources.diagnostics.report(
            missing_value("no layer of {file} is called terrain", spec.at(), hint=hint, file=tiled.sheet.file)
        )
        return Table([], whole=False)
    # A lone layer is the terrain, whatever its name. Column A holds the hex.
    only_layer = ColumnSpec.model_construct(from_=("column B",))
    spec = spec.model_copy(update={"columns": {**spec.columns, "terrain": only_layer}})
    return read_opened_table(sources, tiled.sheet, spec, HexRow)


def _describe_unlike_grid(spec: HexTableSpec, tiled: "TiledMap") -> Finding:
    columns, rows = tiled.size
    return wrong_size(
        "{file} has {columns} columns and {rows} rows of {orientation} hexes "
        "with the {shifted} {line} shifted, and the grid has not",
        spec.at("file"),
        hint="leave out `grid`, or make it agree",
        file=tiled.sheet.file,
        columns=columns,
        rows=rows,
        orientation="pointy" if tiled.lattice.pointy else "flat",
        shifted="second" if tiled.lattice.shifted else "first",
        line="row" if tiled.lattice.pointy else "column",
    )


def _label_rows(rows: list[HexRow], finder: PlaceFinder) -> Iterator[tuple[str, HexRow]]:
    """Each row with each label that it names."""
    seen: set[str] = set()
    hexes_in_ranges = 0
    for row in rows:
        if exact := finder.exact(row.hex):
            seen.add(exact.label)
            yield exact.label, row
            continue
        labels = [hex.label for hex in finder.locations(row.hex, row.at("hex"))]
        hexes_in_ranges += len(labels)
        TABLE_HEXES.enforce(hexes_in_ranges, row.at("hex"))
        # A range that overlaps what is before it gives only one of those hexes again, so is reported once.
        repeated = [label for label in labels if label in seen]
        new = [label for label in labels if label not in seen]
        for label in repeated[:1] + new:
            yield label, row
        seen.update(new)


class _MergedOrigin(NamedTuple):
    """The origin of a hex that two tables describe."""

    first: HexRow
    second: HexRow

    def at(self, *path: str | int) -> Source:
        for field in _FIELDS:
            if path[:1] == (field,) and not getattr(self.first, field):
                return self.second.at(*path)
        return self.first.at(*path)


def _merge_rows(sources: SourceFiles, label: str, first: HexRow, second: HexRow) -> HexRow:
    """One row from two, since one table may give a hex its terrain and another its nation."""
    added = {field: getattr(second, field) for field in _FIELDS if getattr(second, field)}
    overlaps = any(getattr(first, field) for field in added) or first.properties.keys() & second.properties
    # Indexing them reports the hex as defined twice, and keeps the first.
    if overlaps:
        return index_rows(sources, [(label, first), (label, second)], "hex", "hex")[label]
    properties = first.properties | second.properties
    return first.model_copy(
        update={**added, "properties": properties, "origin": _MergedOrigin(first, second)}
    )
