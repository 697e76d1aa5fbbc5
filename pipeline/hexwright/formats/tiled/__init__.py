"""A hexagonal map from the Tiled editor: the name of each tile in each layer, and its objects."""

from typing import NamedTuple

from hexwright.findings import FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.tiled.elements import (
    TiledPoint,
    locate_element,
    read_name,
    read_root,
    read_whole_number,
    sum_offsets,
)
from hexwright.formats.tiled.layers import LayerCell, TileNumbers, enforce_layer_sizes, read_tile_numbers
from hexwright.formats.tiled.objects import ObjectLayer, read_object_layers
from hexwright.formats.tiled.tilesets import TileNames
from hexwright.formats.xml import Element
from hexwright.limits import HEXES

# A grid cannot label more columns or rows than this.
_LONGEST_SIDE = 100_000


class TileLayer(NamedTuple):
    name: str
    at: Source
    tiles: dict[LayerCell, str]  # the name of the tile in each place that has one
    offset: TiledPoint = 0  # from the lowest layer


class TileShape(NamedTuple):
    """The size of a hex, and the length of its sides, in pixels."""

    width: int
    height: int
    side: int


class TileBounds(NamedTuple):
    """The part of the plane that a map covers. That of an infinite map may start anywhere."""

    left: int
    top: int
    columns: int
    rows: int


class TiledFile(NamedTuple):
    """A map. Its hexes interlock because every other row or column is staggered: set off by half a hex."""

    at: Source
    staggers_rows: bool  # as pointy hexes do; or else columns
    staggers_odd: bool  # counted from 0; or else the even ones
    bounds: TileBounds
    tile_layers: list[TileLayer]
    object_layers: list[ObjectLayer]
    shape: TileShape | None  # read only if there are objects or shifted layers to place


def read_tiled_file(sources: SourceFiles, name: str) -> TiledFile:
    """The map in a .tmx or .tmj file. Raises FindingError, or one of TILED_ERRORS where it is damaged."""
    root = read_root(sources.root / name, name)
    at = locate_element(root, name)
    if root.tag != "map" or root.get("orientation") != "hexagonal":
        hint = "in Tiled, set the map's orientation to Hexagonal (Staggered)"
        raise FindingError(malformed_file("this is not a hexagonal Tiled map", at, hint=hint))
    names = TileNames(sources, root, name)
    layers = list(root.iter("layer"))
    enforce_layer_sizes(layers, at)
    numbers = [read_tile_numbers(layer, name) for layer in layers]
    bounds = _find_bounds(root, numbers, at)
    origin = sum_offsets(layers[0])
    tile_layers = []
    for layer, layer_numbers in zip(layers, numbers, strict=True):
        layer_at = locate_element(layer, name)
        tiles = {place: names.find_name(number, layer_at) for place, number in layer_numbers.items()}
        tile_layers.append(TileLayer(read_name(layer), layer_at, tiles, sum_offsets(layer) - origin))
    object_layers = list(read_object_layers(root, names, origin, name))
    has_pixels = object_layers or any(layer.offset for layer in tile_layers)
    return TiledFile(
        at,
        staggers_rows=root.get("staggeraxis", "y") == "y",
        staggers_odd=root.get("staggerindex", "odd") == "odd",
        bounds=bounds,
        tile_layers=tile_layers,
        object_layers=object_layers,
        shape=_read_shape(root) if has_pixels else None,
    )


def _find_bounds(root: Element, layers: list[TileNumbers], at: Source) -> TileBounds:
    """The size that the map states, or for an infinite map the rectangle round its tiles."""
    bounds = TileBounds(0, 0, read_whole_number(root, "width"), read_whole_number(root, "height"))
    places = set[LayerCell]().union(*layers)
    is_infinite = root.find(".//chunk") is not None
    if is_infinite and places:
        columns, rows = zip(*places, strict=True)
        left, top = min(columns), min(rows)
        bounds = TileBounds(left, top, max(columns) - left + 1, max(rows) - top + 1)
    HEXES.enforce(bounds.columns * bounds.rows, at)
    if max(bounds.columns, bounds.rows) > _LONGEST_SIDE:
        raise ValueError("it is too long and thin")
    if not places or min(bounds.columns, bounds.rows) < 1:
        raise FindingError(malformed_file("this map has no tiles", at))
    return bounds


def _read_shape(root: Element) -> TileShape:
    width, height = read_whole_number(root, "tilewidth"), read_whole_number(root, "tileheight")
    if min(width, height) < 1:
        raise ValueError("its tiles have no size")
    return TileShape(width, height, abs(read_whole_number(root, "hexsidelength")))
