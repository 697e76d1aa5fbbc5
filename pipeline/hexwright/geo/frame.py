"""The grid that is laid on the globe. Its plane is measured in hexes, with y running south."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from hexwright.board.grid import Grid, Sheet
from hexwright.board.labels import generated_numbering
from hexwright.board.lattice import REGULAR, Lattice, Layout, Point
from hexwright.board.projection import Projection
from hexwright.findings import CallError
from hexwright.geo.geojson import parts
from hexwright.limits import HEXES

Bounds = tuple[float, float, float, float]  # west, south, east and north


@dataclass(frozen=True, eq=False)
class Frame:
    projection: Projection
    columns: int
    rows: int

    def __post_init__(self) -> None:
        if self.columns * self.rows > HEXES.most:
            raise CallError(
                f"{self.columns} by {self.rows} hexes is over the limit of {HEXES.most:,};"
                " give a larger --km, or a smaller area"
            )

    @classmethod
    def at(cls, origin: Point, size: tuple[int, int], km: float, crs: str | None, pointy: bool) -> "Frame":
        """`origin` is the centre of the top left hex."""
        if crs is None:
            across, down = (hexes * km / 111 for hexes in size)
            south = max(origin[1] - down, -90)
            across /= max(math.cos(math.radians((origin[1] + south) / 2)), 0.1)
            crs = _centered((origin[0], south, origin[0] + min(across, 180), origin[1]))
        return cls(_projection(crs, km, origin, pointy), *size)

    @classmethod
    def over(cls, bounds: Bounds, km: float, crs: str | None, pointy: bool) -> "Frame":
        """The smallest grid that covers the bounds. If west is the greater, they cross the 180th meridian."""
        west, south, east, north = bounds
        east += 360 * (east < west)
        if not (-90 <= south <= north <= 90 and -360 <= west <= 360 and 0 <= east - west <= 360):
            raise CallError("the bounds should be west, south, east and north, in degrees")
        crs = crs or _centered((west, south, east, north))
        trial = _projection(crs, km, (((west + east) / 2 + 180) % 360 - 180, (south + north) / 2), pointy)
        lons, lats = np.meshgrid(np.linspace(west, east, 41), np.linspace(south, north, 41))
        points = trial.to_pixels(np.column_stack((lons.ravel(), lats.ravel())))
        origin = trial.to_lonlat([points.min(axis=0)])[0]
        if not (np.isfinite(points).all() and np.isfinite(origin).all()):
            raise CallError(
                "this projection cannot show all of that area; give smaller --bounds, or another --crs"
            )
        steps = trial.layout.lattice.turn(REGULAR, 1)
        columns, rows = (math.ceil(float(np.ptp(points[:, i])) / steps[i] + 0.5) + 1 for i in (0, 1))
        return cls(_projection(crs, km, (round(origin[0], 5), round(origin[1], 5)), pointy), columns, rows)

    @property
    def layout(self) -> Layout:
        return self.projection.layout

    @cached_property
    def grid(self) -> Grid:
        numbering = generated_numbering(
            self.columns, self.rows, self.layout.lattice.pointy, odd_shifted=False
        )
        return Grid.of(self.layout, [Sheet("", numbering)])

    @cached_property
    def centers(self) -> NDArray[np.float64]:
        """In the order of the grid's cells."""
        return np.array([self.layout.center(cell) for cell in self.grid.cells.values()])

    def project(self, geometry: BaseGeometry, dimension: int) -> list[Any]:
        """The parts that are on the map or near it. The rest is cut first, since it may not project."""
        found = []
        for part in parts(geometry, dimension):
            for window in self._windows:
                if shapely.intersects(part.envelope, window):
                    near = shapely.segmentize(shapely.intersection(part, window), 0.5)
                    found += [self._flat(piece) for piece in parts(near, dimension)]
        return [piece for flat in found if flat for piece in parts(shapely.make_valid(flat), dimension)]

    def _flat(self, part: BaseGeometry) -> BaseGeometry | None:
        finite = np.isfinite(self.projection.to_pixels(shapely.get_coordinates(part))).all()
        return shapely.transform(part, self.projection.to_pixels) if finite else None

    @cached_property
    def _windows(self) -> list[BaseGeometry]:
        """The longitudes and latitudes that the map covers, in each way of writing them."""
        (left, top), (right, bottom) = self.centers.min(axis=0) - 2, self.centers.max(axis=0) + 2
        xs, ys = np.meshgrid(np.linspace(left, right, 101), np.linspace(top, bottom, 101))
        lonlat = self.projection.to_lonlat(np.column_stack((xs.ravel(), ys.ravel())))
        lons, lats = lonlat[np.isfinite(lonlat).all(axis=1)].T
        if not len(lons):
            raise CallError("this grid is not on the globe; give a smaller --km")
        middle = math.degrees(np.angle(np.exp(1j * np.radians(lons)).sum()))
        lons = (lons - middle + 180) % 360 - 180 + middle
        south, north = float(lats.min()), float(lats.max())
        if np.ptp(lons) > 350:  # Round a pole.
            south, north = (south, 90) if north > -south else (-90, north)
        return [shapely.box(lons.min() + turn, south, lons.max() + turn, north) for turn in (-360, 0, 360)]


def _centered(bounds: Bounds) -> str:
    west, south, east, north = bounds
    lon = ((west + east) / 2 + 180) % 360 - 180
    return f"+proj=aeqd +lat_0={(south + north) / 2:.2f} +lon_0={lon:.2f} +ellps=WGS84"


def _projection(crs: str, km: float, origin: Point, pointy: bool) -> Projection:
    if not all(map(math.isfinite, (km, *origin))) or abs(origin[0]) > 360 or abs(origin[1]) > 90:
        raise CallError("--km should be a number, and --origin a longitude and a latitude")
    try:
        return Projection(crs, km, origin, Layout(Lattice(pointy, 1), 0, 0, REGULAR, 1))
    except ValueError as error:
        raise CallError(str(error)) from None
