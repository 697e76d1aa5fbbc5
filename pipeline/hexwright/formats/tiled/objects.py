"""The objects of a Tiled map, each where the editor shows it."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from hexwright.findings import FindingError, Source
from hexwright.formats.tiled.elements import TiledPoint, locate_element, read_name, read_pixel, sum_offsets
from hexwright.formats.tiled.tilesets import TileNames
from hexwright.formats.xml import Element


class TiledObject(NamedTuple):
    name: str
    kind: str  # what Tiled calls its class, or its type
    at: Source
    middle: TiledPoint  # or the start of an open line
    line: list[TiledPoint]  # of a polyline, or round a polygon and back to its start
    is_open: bool
    is_whole: bool  # False if its template or its tileset was not read, so that it may lie elsewhere


class ObjectLayer(NamedTuple):
    name: str
    at: Source
    objects: list[TiledObject]


def read_object_layers(
    root: Element, tiles: TileNames, origin: TiledPoint, file: str
) -> Iterator[ObjectLayer]:
    """The layers that have objects. Pixels count from `origin`, where the map's own tiles begin."""
    for group in root.iter("objectgroup"):
        parent = group.getparent()
        # A tile's own objects are its outline for collisions.
        if parent is not None and parent.tag == "tile":
            continue
        offset = sum_offsets(group) - origin
        if objects := [_read_object(element, tiles, offset, file) for element in group.iter("object")]:
            yield ObjectLayer(read_name(group), locate_element(group, file), objects)


def _read_object(element: Element, tiles: TileNames, offset: TiledPoint, file: str) -> TiledObject:
    at = locate_element(element, file)
    anchor = read_pixel(element, "x", "y") + offset
    # An object turns clockwise about its anchor.
    angle = math.radians(float(element.get("rotation", "0")))
    turn = complex(math.cos(angle), math.sin(angle))
    is_whole = element.get("template") is None
    middle = read_pixel(element, "width", "height") / 2
    if element.get("gid"):
        try:
            middle = _find_middle_of_tile(element, tiles.find_tileset(int(element.get("gid", "")), at))
        except FindingError:
            middle, is_whole = middle.conjugate(), False
    line = _read_points(element.find("polyline"))
    is_open = bool(line)
    if line:
        middle = line[0]
    elif corners := _read_points(element.find("polygon")):
        middle, line = _find_middle_of_polygon(corners), [*corners, corners[0]]
    kind = read_name(element, "class") or read_name(element, "type")
    placed_line = [anchor + point * turn for point in line]
    return TiledObject(read_name(element), kind, at, anchor + middle * turn, placed_line, is_open, is_whole)


def _find_middle_of_tile(element: Element, tileset: Element) -> TiledPoint:
    """From the anchor of an object that is a tile. Unless its tileset says, that is its bottom left."""
    size = read_pixel(element, "width", "height") or read_pixel(tileset, "tilewidth", "tileheight")
    alignment = tileset.get("objectalignment", "unspecified").replace("unspecified", "bottomleft")
    rightwards = alignment.endswith("left") - alignment.endswith("right")
    downwards = alignment.startswith("top") - alignment.startswith("bottom")
    middle = complex(rightwards * size.real, downwards * size.imag) / 2
    return middle + sum(read_pixel(shift, "x", "y") for shift in tileset.iterfind("tileoffset"))


def _find_middle_of_polygon(corners: list[TiledPoint]) -> TiledPoint:
    """Its centre of gravity, or a point inside it if it bends round that."""
    from shapely import LinearRing, Polygon

    if len(set(corners)) < 3:
        return sum(corners) / len(corners)
    polygon = Polygon(LinearRing([(corner.real, corner.imag) for corner in corners]))
    middle = polygon.centroid
    if polygon.is_valid and not polygon.contains(middle):
        middle = polygon.representative_point()
    return complex(middle.x, middle.y)


def _read_points(shape: Element | None) -> list[TiledPoint]:
    if shape is None:
        return []
    points = []
    for pair in shape.get("points", "").split():
        x, _, y = pair.partition(",")
        points.append(complex(float(x), float(y)))
    if not math.isfinite(sum(map(abs, points))):
        raise ValueError("a line has a point that is no number")
    return points
