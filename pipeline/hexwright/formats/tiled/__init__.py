"""A hexagonal map from the Tiled editor: the name of each tile in each layer, and its named objects."""

from collections.abc import Iterator
from typing import NamedTuple

from hexwright.findings import FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.tables.sheet import clean_cell
from hexwright.formats.tiled.elements import locate_element, read_root, read_whole_number
from hexwright.formats.tiled.layers import TileNumbers, TilePlace, enforce_layer_sizes, read_tile_numbers
from hexwright.formats.tiled.tilesets import TileNames
from hexwright.formats.xml import Element
from hexwright.limits import HEXES

# A grid cannot label more columns or rows than this.
_LONGEST_SIDE = 100_000


class TileLayer(NamedTuple):
    name: str
    at: Source
    tiles: dict[TilePlace, str]  # the name of the tile in each place that has one


class TiledObject(NamedTuple):
    """A named object, with the pixel of its middle."""

    name: str
    x: float
    y: float


class ObjectLayer(NamedTuple):
    name: str
    at: Source
    objects: list[TiledObject]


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
    object_layers: list[ObjectLayer]  # those that have a named object
    shape: TileShape | None  # read only if there are objects to place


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
    tile_layers = []
    for layer, layer_numbers in zip(layers, numbers, strict=True):
        layer_at = locate_element(layer, name)
        tiles = {place: names.find_name(number, layer_at) for place, number in layer_numbers.items()}
        tile_layers.append(TileLayer(_read_name(layer), layer_at, tiles))
    object_layers = list(_read_object_layers(root, name))
    return TiledFile(
        at,
        staggers_rows=root.get("staggeraxis", "y") == "y",
        staggers_odd=root.get("staggerindex", "odd") == "odd",
        bounds=bounds,
        tile_layers=tile_layers,
        object_layers=object_layers,
        shape=_read_shape(root) if object_layers else None,
    )


def _find_bounds(root: Element, layers: list[TileNumbers], at: Source) -> TileBounds:
    """The size that the map states, or for an infinite map the rectangle round its tiles."""
    bounds = TileBounds(0, 0, read_whole_number(root, "width"), read_whole_number(root, "height"))
    places = set[TilePlace]().union(*layers)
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


def _read_object_layers(root: Element, file: str) -> Iterator[ObjectLayer]:
    """The layers that have named objects, each with only those."""
    for group in root.iter("objectgroup"):
        parent = group.getparent()
        # A tile's own objects are its outline for collisions.
        if parent is not None and parent.tag == "tile":
            continue
        objects = [_read_object(element) for element in group.iter("object") if _read_name(element)]
        if objects:
            yield ObjectLayer(_read_name(group), locate_element(group, file), objects)


def _read_object(element: Element) -> TiledObject:
    x, y, width, height = (float(element.get(key, "0")) for key in ("x", "y", "width", "height"))
    # An object that is a tile stands on its bottom edge, and any other hangs from its top.
    middle_y = y - height / 2 if element.get("gid") else y + height / 2
    return TiledObject(_read_name(element), x + width / 2, middle_y)


def _read_shape(root: Element) -> TileShape:
    width, height = read_whole_number(root, "tilewidth"), read_whole_number(root, "tileheight")
    if min(width, height) < 1:
        raise ValueError("its tiles have no size")
    return TileShape(width, height, abs(read_whole_number(root, "hexsidelength")))


def _read_name(element: Element) -> str:
    return clean_cell(element.get("name", ""))
