"""Taking Shapely's geometries apart."""

import enum
from collections.abc import Iterable
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry


class Dimension(enum.IntEnum):
    POINTS = 0
    LINES = 1
    POLYGONS = 2


def list_parts(geometry: BaseGeometry, dimension: Dimension) -> list[Any]:
    """The single points, lines or polygons in a geometry, however deeply they are nested."""
    if hasattr(geometry, "geoms"):
        parts = []
        for member in geometry.geoms:
            parts += list_parts(member, dimension)
        return parts
    if shapely.get_dimensions(geometry) == dimension and not geometry.is_empty:
        return [geometry]
    return []


def repair_parts(parts: Iterable[BaseGeometry], dimension: Dimension) -> list[Any]:
    """The parts made valid, which may split one into several."""
    repaired = []
    for part in parts:
        repaired += list_parts(shapely.make_valid(part), dimension)
    return repaired
