"""A Tiled map as a table, with a row for each hex and a column for each layer.

Tiled is an editor of tile maps. A layer of its files holds either tiles or freely placed objects.
"""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from hexwright.board.grid import Grid
from hexwright.board.lattice import Cell, Lattice, Layout
from hexwright.board.positions import spell_position
from hexwright.findings import FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.tables.sheet import TableSheet, enforce_text
from hexwright.formats.tiled import TiledFile, TileLayer, TileShape, read_tiled_file
from hexwright.formats.tiled.elements import TILED_ERRORS
from hexwright.formats.tiled.objects import ObjectLayer
from hexwright.limits import CELLS

# In hexes. A layer that is shifted this near to other hexes lies on them; any other shift is for its looks.
_NEAR_ENOUGH = 0.2


class TiledMap(NamedTuple):
    lattice: Lattice
    size: tuple[int, int]  # columns and rows
    sheet: TableSheet  # hex, the tile layers, then the object layers
    tile_layers: list[str]
    object_layers: list[ObjectLayer]
    layout: Layout | None  # in the pixels of the objects, if there are any
    top_left: Cell  # in that layout

    def fits(self, grid: Grid) -> bool:
        return (self.lattice, self.size) == (grid.layout.lattice, grid.size)


@dataclass(frozen=True, eq=False)
class _SheetOfLayers(TableSheet):
    """A cell stands at the line of its layer, and is known by its hex."""

    column_lines: list[int] = field(default_factory=list)

    def at(self, row: int, column: int | None = None) -> Source:
        hex = self.get_cell(row, 0) if row else None
        return Source(self.file, self.column_lines[column or 0], hex)


def read_tiled(sources: SourceFiles, name: str) -> TiledMap | None:
    """The map in a file that has been located. None once what is wrong with it is reported."""
    return sources.read(name, lambda _path: _read_map(sources, name))


def _read_map(sources: SourceFiles, name: str) -> TiledMap:
    try:
        return _tabulate(read_tiled_file(sources, name))
    except TILED_ERRORS as error:
        finding = malformed_file("not a valid Tiled map: {reason}", Source(name), reason=str(error))
        raise FindingError(finding) from None


def _tabulate(tiled: TiledFile) -> TiledMap:
    """The map's shape, and a sheet with a row for each hex that has a tile in any layer."""
    lattice = Lattice(pointy=tiled.staggers_rows, shifted=int(tiled.staggers_odd))
    layout = _lay_out(lattice, tiled.shape) if tiled.shape else None
    layers = _list_layers(tiled, layout)
    headings = [layer.name or f"layer {number}" for number, layer in enumerate(layers, 1)]
    left, top, column_count, row_count = tiled.bounds
    tiled_cells = set[Cell]().union(*(layer.tiles for layer in layers[: len(tiled.tile_layers)]))
    # An offset may shift tiles off the map.
    cells = sorted(
        (x, y) for x, y in tiled_cells if 0 <= x - left < column_count and 0 <= y - top < row_count
    )
    CELLS.enforce(len(cells) * len(layers), tiled.at)
    rows = []
    for column, row in cells:
        hex = spell_position(str(column - left), str(row - top), first=0)
        rows.append([hex, *(layer.tiles.get((column, row), "") for layer in layers)])
    enforce_text(rows, tiled.at)
    map_line = tiled.at.line or 1
    sheet = _SheetOfLayers(
        tiled.at.file,
        rows=[["hex", *headings], *rows],
        lines=[map_line] * (len(rows) + 1),
        column_lines=[map_line, *(layer.at.line or 1 for layer in layers)],
    )
    # If an infinite map starts on an odd line of hexes, its odd lines become the even ones.
    first_line, _ = lattice.turn(left, top)
    from_top_left = Lattice(lattice.pointy, (lattice.shifted + first_line) % 2)
    size, tile_headings = (column_count, row_count), headings[: len(tiled.tile_layers)]
    return TiledMap(from_top_left, size, sheet, tile_headings, tiled.object_layers, layout, (left, top))


def _list_layers(tiled: TiledFile, layout: Layout | None) -> list[TileLayer]:
    """The layers of tiles, and then those of objects as if they were of tiles."""
    if layout is None:
        return tiled.tile_layers
    shifted = [_shift_tiles(layer, layout) for layer in tiled.tile_layers]
    named = [_place_objects(layer, layout) for layer in tiled.object_layers]
    return shifted + [layer for layer in named if layer.tiles]


def _shift_tiles(layer: TileLayer, layout: Layout) -> TileLayer:
    """The layer with its tiles in the hexes where its offset shows them."""
    if not layer.offset:
        return layer
    tiles = {}
    for place, name in layer.tiles.items():
        seen = complex(*layout.center(place)) + layer.offset
        cell = layout.cell_at(seen.real, seen.imag)
        if math.dist((seen.real, seen.imag), layout.center(cell)) > _NEAR_ENOUGH * layout.dy:
            return layer
        tiles[cell] = name
    return layer._replace(tiles=tiles)


def _lay_out(lattice: Lattice, shape: TileShape) -> Layout:
    """Where the hexes lie in Tiled's pixels, in which its objects are placed."""
    across, along = lattice.turn(shape.width, shape.height)
    return Layout(lattice, shape.width / 2, shape.height / 2, (across + shape.side) / 2, along)


def _place_objects(layer: ObjectLayer, layout: Layout) -> TileLayer:
    """A layer in which each hex has the names of the objects whose middles lie in it."""
    names: dict[Cell, list[str]] = {}
    for thing in layer.objects:
        if thing.name:
            names.setdefault(layout.cell_at(thing.middle.real, thing.middle.imag), []).append(thing.name)
    return TileLayer(layer.name, layer.at, {cell: "|".join(in_cell) for cell, in_cell in names.items()})
