"""Zones, which are VASSAL's named polygons on a board. A piece in one can read its properties."""

from collections.abc import Iterable, Sequence

import shapely
from lxml.etree import _Element as Element
from shapely.geometry.base import BaseGeometry

from hexwright.board.shapes import outline
from hexwright.export.module.elements import BOARD, add
from hexwright.model.maps import GameMap
from hexwright.vassal.java import PixelPoint

# As a share of the radius of a point.
_HALO = 0.4


def add_zone(parent: Element, name: str, path: Sequence[PixelPoint], **attributes: str | bool) -> Element:
    settings = {"locationFormat": "$name$", "useParentGrid": False, **attributes}
    points = ";".join(f"{x},{y}" for x, y in path)
    return add(parent, BOARD + "mapgrid.Zone", name=name, path=points, **settings)


def outline_rectangle(x: int, y: int, width: int, height: int) -> list[PixelPoint]:
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def outline_labels(map: GameMap, labels: Iterable[str]) -> list[PixelPoint]:
    """One polygon for these hexes or spaces. It reaches a little beyond a point, which a counter covers."""
    if map.has_hexes:
        return outline_shape(outline(map.grid.layout, [map.grid.cells[label] for label in labels]))
    board, in_order = map.spaces, sorted(labels)
    points = [board.shapes[label] for label in in_order if not board.spaces[label].is_area]
    halos = [point.buffer(board.shapes.point_radius * _HALO, quad_segs=3) for point in points]
    return outline_shape(shapely.union_all([board.shapes.join(in_order), *halos]))


def outline_shape(shape: BaseGeometry) -> list[PixelPoint]:
    """One polygon for a shape, though it lies in many parts and has holes.

    It walks from ring to ring and then back the same way, and the engine's even-odd rule cancels the walk.
    """
    path: list[PixelPoint] = []
    starts = []
    for ring in shapely.get_rings(shapely.get_parts(shape)):
        points = shapely.get_coordinates(ring).round().astype(int).tolist()
        starts.append(points[0])
        path += points
    way_back = reversed(starts[1:-1])
    return [*path, *way_back]
