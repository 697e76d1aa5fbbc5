"""Hexes as Shapely polygons. All joining is done on the integer lattice, where no slivers can open."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import compress, islice
from typing import Any, TypeVar

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from hexwright.board.lattice import Cell, Lattice, Layout, Point

Shapes = TypeVar("Shapes", BaseGeometry, NDArray[Any])


def _centers(lattice: Lattice, cells: Iterable[Cell]) -> NDArray[np.float64]:
    """A row of x and y for each cell. `Lattice.center` is plain arithmetic, so it takes whole columns."""
    columns_and_rows: Any = np.array(list(cells), dtype=np.int64).reshape(-1, 2).T
    return np.array(lattice.center(columns_and_rows), dtype=float).T


def polygons(lattice: Lattice, cells: Iterable[Cell]) -> NDArray[Any]:
    """A polygon for each cell, in lattice units."""
    corners = _centers(lattice, cells)[:, None, :] + np.array(lattice.corner_offsets)
    return np.asarray(shapely.polygons(corners))


def adjacencies(lattice: Lattice, cells: Mapping[str, Cell]) -> dict[str, tuple[str, ...]]:
    """Each hex's neighbours, clockwise from the top."""
    labels = list(cells)
    hexes = polygons(lattice, cells.values())
    # On this lattice two hexes touch exactly when their bounding boxes do, so no predicate is needed.
    own, other = shapely.STRtree(hexes).query(hexes)
    are_two = own != other
    own, other = own[are_two], other[are_two]
    centers = _centers(lattice, cells.values())
    dx, dy = (centers[other] - centers[own]).T
    bearings = np.arctan2(dx, -dy) % (2 * np.pi)
    # One long list of all the neighbours, hex by hex, from which each hex then takes its share.
    in_order = iter([labels[i] for i in other[np.lexsort((bearings, own))].tolist()])
    counts = np.bincount(own, minlength=len(labels)).tolist()
    return {label: tuple(islice(in_order, count)) for label, count in zip(labels, counts, strict=True)}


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
