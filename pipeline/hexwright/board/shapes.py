"""Hexes as Shapely polygons. All joining is done on the integer lattice, where no slivers can open."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import compress
from typing import Any, TypeVar

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from hexwright.board.lattice import Cell, Lattice, Layout, Point

Shapes = TypeVar("Shapes", BaseGeometry, NDArray[Any])


def _centers(lattice: Lattice, cells: Iterable[Cell]) -> NDArray[np.float64]:
    return np.array([lattice.center(cell) for cell in cells], dtype=float).reshape(-1, 2)


def polygons(lattice: Lattice, cells: Iterable[Cell]) -> NDArray[Any]:
    """A polygon for each cell, in lattice units."""
    corners = _centers(lattice, cells)[:, None, :] + np.array(lattice.corner_offsets)
    return np.asarray(shapely.polygons(corners))


def adjacencies(lattice: Lattice, cells: Mapping[str, Cell]) -> dict[str, tuple[str, ...]]:
    """Each hex's neighbours, clockwise from the top."""
    labels = list(cells)
    hexes = polygons(lattice, cells.values())
    # On this lattice two hexes touch exactly when their bounding boxes do, so no predicate is needed.
    a, b = shapely.STRtree(hexes).query(hexes)
    a, b = a[a != b], b[a != b]
    centers = _centers(lattice, cells.values())
    dx, dy = (centers[b] - centers[a]).T
    order = np.lexsort((np.arctan2(dx, -dy) % (2 * np.pi), a))
    around = [labels[i] for i in b[order].tolist()]
    ends = np.cumsum(np.bincount(a, minlength=len(labels))).tolist()
    return {label: tuple(around[i:j]) for label, i, j in zip(labels, [0, *ends], ends, strict=False)}


def outline(layout: Layout, cells: Collection[Cell]) -> BaseGeometry:
    """The area of the cells in pixels, with its holes and exclaves."""
    if not cells:
        return shapely.MultiPolygon()
    joined = shapely.coverage_union_all(polygons(layout.lattice, sorted(cells)))
    return in_pixels(layout, shapely.normalize(joined))


def in_pixels(layout: Layout, shapes: Shapes) -> Shapes:
    """From lattice units."""
    return shapely.transform(shapes, lambda xy: xy * layout.scale + (layout.x, layout.y))


def inside(centers: Mapping[str, Point], ring: Sequence[Point]) -> set[str]:
    """The labels whose centres lie in a polygon, which may cross itself."""
    area = shapely.make_valid(shapely.Polygon(ring))
    x, y = np.array(list(centers.values())).reshape(-1, 2).T
    return set(compress(centers, np.asarray(shapely.intersects_xy(area, x, y))))
