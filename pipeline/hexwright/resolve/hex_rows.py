"""A map's `hexes`, be they lists, matrices or a Tiled map, as one row for each hex."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from hexwright.board.grid import Grid
from hexwright.findings import Source
from hexwright.formats.source_files import SourceFiles
from hexwright.limits import TABLE_HEXES
from hexwright.model.base import ORIGIN
from hexwright.model.map_spec import GridSpec, MapSpec
from hexwright.model.rows import HexRow
from hexwright.model.table_spec import ColumnSpec, HexTableSpec
from hexwright.resolve.names import by_key
from hexwright.resolve.place_finder import PlaceFinder
from hexwright.resolve.tables import Table, open_sheet, table_of
from hexwright.resolve.tables.header import heading_key
from hexwright.resolve.tables.matrix import unrolled, wrong_size
from hexwright.resolve.validate import missing_value

if TYPE_CHECKING:
    from hexwright.resolve.tables.tiled import TiledMap

# By the place of each among the map's `hexes`; None if it could not be read.
TiledMaps = Mapping[int, "TiledMap | None"]

_FIELDS = ("terrain", "nation", "place")


def tiled_maps(sources: SourceFiles, spec: MapSpec) -> TiledMaps:
    maps = {}
    for index, table in enumerate(spec.hexes):
        if table.file.lower().endswith((".tmx", ".tmj")):
            from hexwright.resolve.tables.tiled import read_tiled

            name = sources.locate(table.file, table.at("file"))
            maps[index] = read_tiled(sources, name) if name else None
    return maps


def with_tiled_grid(spec: MapSpec, tiled: "TiledMap") -> MapSpec:
    """Labelled from 0101, and without the hexes that have no tile."""
    grid = {
        "orientation": "pointy" if tiled.lattice.pointy else "flat",
        "shifted": "even" if tiled.lattice.shifted else "odd",
        "columns": tiled.size[0],
        "rows": tiled.size[1],
        ORIGIN: spec.origin,
    }
    return spec.model_copy(
        update={"grid": GridSpec.model_validate(grid), "unlisted": spec.unlisted or "missing"}
    )


def hex_rows(
    sources: SourceFiles, spec: MapSpec, finder: PlaceFinder, grid: Grid, tiled: TiledMaps
) -> tuple[dict[str, HexRow], bool]:
    """By label, and whether every table could be read. `finder` lacks the missing hexes that `grid` has."""
    rows: dict[str, HexRow] = {}
    whole = True
    for index, source in enumerate(spec.hexes):
        if index in tiled:
            table = _from_tiled(sources, source, tiled[index], grid)
        else:
            table = _from_table(sources, source, grid)
        whole = whole and table.whole
        # A rectangle cannot help having cells for the hexes that are missing.
        placed = _each_hex(
            table.rows,
            PlaceFinder(sources.diagnostics, dict.fromkeys(finder.boards, grid))
            if source.matrix or index in tiled
            else finder,
        )
        kept = ((label, row) for label, row in placed if finder.exact(label))
        for label, row in by_key(sources, kept, "hex", "hex").items():
            rows[label] = _merged(sources, label, rows[label], row) if label in rows else row
    return rows, whole


def _size(grid: Grid) -> tuple[int, int]:
    columns, rows = zip(*(sheet.corners()[1] for sheet in grid.sheets), strict=True)
    return max(columns) + 1, max(rows) + 1


def _from_table(sources: SourceFiles, spec: HexTableSpec, grid: Grid) -> Table[HexRow]:
    sheet = open_sheet(sources, spec, HexRow)
    if sheet and (key := spec.matrix):
        cells = sheet
        sheet = sources.read(sheet.file, lambda _: unrolled(cells, key, _size(grid)))
        spec = spec.model_copy(update={"header": True})
    return table_of(sources, sheet, spec, HexRow)


def _from_tiled(
    sources: SourceFiles, spec: HexTableSpec, tiled: "TiledMap | None", grid: Grid
) -> Table[HexRow]:
    if tiled is None:
        return Table([], False)
    if (tiled.lattice, tiled.size) != (grid.layout.lattice, _size(grid)):
        kind, line = ("pointy", "row") if tiled.lattice.pointy else ("flat", "column")
        message = (
            f"{tiled.sheet.file} has {tiled.size[0]} columns and {tiled.size[1]} rows of {kind} hexes with "
            f"the {'second' if tiled.lattice.shifted else 'first'} {line} shifted, and the grid has not"
        )
        sources.diagnostics.report(
            wrong_size(message, spec.at("file"), hint="leave out `grid`, or make it agree")
        )
        return Table([], False)
    layers = tiled.tile_layers
    if "terrain" not in map(heading_key, [*layers, *spec.columns]):
        if len(layers) > 1:
            hint = f"add `columns: {{terrain: LAYER}}` with one of {', '.join(layers[:20])}"
            sources.diagnostics.report(
                missing_value(f"no layer of {tiled.sheet.file} is called terrain", spec.at(), hint=hint)
            )
            return Table([], False)
        only = ColumnSpec.model_construct(from_=("column B",))
        spec = spec.model_copy(update={"columns": {**spec.columns, "terrain": only}})
    return table_of(sources, tiled.sheet, spec, HexRow)


def _each_hex(rows: list[HexRow], finder: PlaceFinder) -> Iterator[tuple[str, HexRow]]:
    """A range that overlaps what is before it gives only one of those hexes again, so is reported once."""
    seen: set[str] = set()
    total = 0
    for row in rows:
        if exact := finder.exact(row.hex):
            seen.add(exact.label)
            yield exact.label, row
            continue
        labels = [hex.label for hex in finder.locations(row.hex, row.at("hex"))]
        TABLE_HEXES.enforce(total := total + len(labels), row.at("hex"))
        again = [label for label in labels if label in seen][:1]
        yield from ((label, row) for label in [*again, *(label for label in labels if label not in seen)])
        seen.update(labels)


class _Both(NamedTuple):
    first: HexRow
    second: HexRow

    def at(self, *path: str | int) -> Source:
        later = path and path[0] in _FIELDS and not getattr(self.first, str(path[0]))
        return (self.second if later else self.first).at(*path)


def _merged(sources: SourceFiles, label: str, first: HexRow, second: HexRow) -> HexRow:
    """One table may give a hex its terrain, and another its nation."""
    added = {key: getattr(second, key) for key in _FIELDS if getattr(second, key)}
    if any(getattr(first, key) for key in added) or first.properties.keys() & second.properties.keys():
        return by_key(sources, [(label, first), (label, second)], "hex", "hex")[label]
    properties = first.properties | second.properties
    return first.model_copy(update={**added, "properties": properties, "origin": _Both(first, second)})
