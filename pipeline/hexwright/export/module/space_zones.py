"""The zones of a map of spaces: one for each, named as the space is."""

import math

import shapely
from lxml.etree import _Element as Element
from shapely.geometry.base import BaseGeometry

from hexwright.board.lattice import Point
from hexwright.board.spaces import Spaces
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.elements import BOARD, add
from hexwright.export.module.zones import add_zone, outline_shape
from hexwright.model.maps import GameMap
from hexwright.vassal.java import PixelPoint
from hexwright.vassal.text import guard_text


def add_space_zones(builder: ModuleBuilder, zoned: Element, map: GameMap) -> None:
    """Add a zone for each space. Pieces lie anywhere in an area, and snap to the middle of any other."""
    board, facts = map.spaces, builder.describe_ground(map)
    for label, shape in shape_zones(board).items():
        name = guard_text(label)
        zone = add_zone(zoned, name, outline_shape(shape))
        if not board.spaces[label].is_area:
            x, y = locate_center(board, label)
            point = add(zone, BOARD + "RegionGrid", snapto=True, visible=False)
            add(point, BOARD + "Region", name=name, originx=x, originy=y)
        facts[label].add_properties(zone)


def locate_center(board: Spaces, label: str) -> PixelPoint:
    """Exactly where a piece snaps to, since pieces stack only on the very same pixel."""
    x, y = board.center(label)
    return round(x), round(y)


def shape_zones(board: Spaces) -> dict[str, BaseGeometry]:
    """The shape of each space's zone, in an order in which the first to hold a pixel is its `label_at`.

    So the smallest comes first, and of two close points the earlier gives up what is nearer the other.
    """
    labels = sorted(board, key=lambda label: round(board.shapes[label].area))
    shapes = [board.shapes[label] for label in labels]
    zones: dict[str, BaseGeometry] = dict(zip(labels, shapes, strict=True))
    overlapping = shapely.STRtree(shapes).query(shapes, "intersects")
    for earlier, later in zip(*overlapping.tolist(), strict=True):
        own, other = board.spaces[labels[earlier]], board.spaces[labels[later]]
        is_tie = round(shapes[earlier].area) == round(shapes[later].area)
        if earlier < later and is_tie and not own.is_area and own.center != other.center:
            nearer = _cover_nearer_half(own.center, other.center, reach=shapes[earlier].length)
            zones[own.label] -= shapes[later] & nearer
    return zones


def _cover_nearer_half(own: Point, other: Point, reach: float) -> BaseGeometry:
    """The ground that is nearer to `other` than to `own`, as far as `reach` from the point between them."""
    (own_x, own_y), (other_x, other_y) = own, other
    x, y = (own_x + other_x) / 2, (own_y + other_y) / 2
    stretch = reach / math.dist(own, other)
    onwards = shapely.LineString([(x, y), (x + (other_x - own_x) * stretch, y + (other_y - own_y) * stretch)])
    return onwards.buffer(reach, cap_style="flat")
