"""The grid that is laid on the globe. Its plane is measured in hexes, with y running south."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from hexwright.board.grid import Grid, Sheet
from hexwright.board.labels import generate_numbering
from hexwright.board.lattice import REGULAR, Lattice, Layout, Point
from hexwright.board.projection import Projection
from hexwright.findings import CallError
from hexwright.geo.shapes import Dimension, list_parts, repair_parts
from hexwright.limits import HEXES

_KM_PER_DEGREE = 111  # of latitude
# A degree of longitude, which shrinks to nothing at a pole, counts as at least this share of the equator's.
_NARROWEST_DEGREE = 0.1
# In degrees. A long straight line is cut into steps of this length, so that it bends as it is projected.
_LONGEST_STEP = 0.5
# In hexes: how far beyond the outermost centres shapes are kept, and how far they count as on the map.
_KEPT_MARGIN, _SHOWN_MARGIN = 2, 0.25
# A map that spans more degrees of longitude than this has a pole on it.
_ROUND_A_POLE = 350


class GeoBounds(NamedTuple):
    """In degrees. If west is the greater, they cross the 180th meridian."""

    west: float
    south: float
    east: float
    north: float

    @property
    def middle(self) -> Point:
        return _wrap_longitude((self.west + self.east) / 2), (self.south + self.north) / 2


@dataclass(frozen=True, eq=False)
class GeoFrame:
    """A grid of hexes, and the projection that lays it on the globe."""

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
    def from_origin(
        cls, origin: Point, size: tuple[int, int], km: float, crs: str | None, pointy: bool
    ) -> "GeoFrame":
        """A grid of this size, whose top left hex is centred on `origin`."""
        if crs is None:
            crs = _choose_crs(_estimate_bounds(origin, size, km))
        return cls(_make_projection(crs, km, origin, pointy), *size)

    @classmethod
    def from_bounds(cls, bounds: GeoBounds, km: float, crs: str | None, pointy: bool) -> "GeoFrame":
        """The smallest grid that covers the bounds."""
        west, south, east, north = bounds
        if east < west:  # They cross the 180th meridian.
            east += 360
        if not (-90 <= south <= north <= 90 and -360 <= west <= 360 and 0 <= east - west <= 360):
            raise CallError("the bounds should be west, south, east and north, in degrees")
        bounds = GeoBounds(west, south, east, north)
        crs = crs or _choose_crs(bounds)

        # The bounds bend as they are projected, so their extremes may lie anywhere along them.
        trial = _make_projection(crs, km, bounds.middle, pointy)
        points = trial.to_pixels(_spread_points((west, south), (east, north), per_side=41))
        (origin,) = trial.to_lonlat([points.min(axis=0)])
        if not (np.isfinite(points).all() and np.isfinite(origin).all()):
            raise CallError(
                "this projection cannot show all of that area; give smaller --bounds, or another --crs"
            )

        width, height = np.ptp(points, axis=0).tolist()
        column_spacing, row_spacing = trial.layout.lattice.turn(REGULAR, 1)
        columns = math.ceil(width / column_spacing + 0.5) + 1
        rows = math.ceil(height / row_spacing + 0.5) + 1
        lon, lat = origin
        return cls(_make_projection(crs, km, (round(lon, 5), round(lat, 5)), pointy), columns, rows)

    @property
    def layout(self) -> Layout:
        return self.projection.layout

    @cached_property
    def grid(self) -> Grid:
        pointy = self.layout.lattice.pointy
        numbering = generate_numbering(self.columns, self.rows, pointy, odd_shifted=False)
        return Grid.of(self.layout, [Sheet("", numbering)])

    @cached_property
    def labels(self) -> list[str]:
        """Of every hex. Arrays with a row for each hex have them in this order."""
        return list(self.grid.cells)

    @cached_property
    def centers(self) -> NDArray[np.float64]:
        return np.array([self.grid.center(label) for label in self.labels])

    @cached_property
    def outline(self) -> Any:
        """The rectangle that a shape must reach into to be on the map."""
        left, top = self.centers.min(axis=0) - _SHOWN_MARGIN
        right, bottom = self.centers.max(axis=0) + _SHOWN_MARGIN
        return shapely.box(left, top, right, bottom)

    def project(self, geometry: BaseGeometry, dimension: Dimension) -> list[Any]:
        """A geometry's points, lines or polygons, taken from degrees into the plane of the grid.

        What is not on the map or near it is cut off first, since it may not project.
        """
        projected = []
        for part in list_parts(geometry, dimension):
            for piece in self._clip(part, dimension):
                if np.isfinite(self.projection.to_pixels(shapely.get_coordinates(piece))).all():
                    projected.append(shapely.transform(piece, self.projection.to_pixels))
        return repair_parts(projected, dimension)

    def _clip(self, part: BaseGeometry, dimension: Dimension) -> list[Any]:
        """The pieces of a part that are on the map or near it, still in degrees, and in short segments."""
        pieces = []
        for window in self._windows:
            if shapely.intersects(part.envelope, window):
                clipped = shapely.intersection(part, window)
                pieces += list_parts(shapely.segmentize(clipped, _LONGEST_STEP), dimension)
        return pieces

    @cached_property
    def _windows(self) -> list[BaseGeometry]:
        """The box of longitudes and latitudes round the map, and its copies 360 degrees to either side.

        Data may count longitude from -180 or from 0, and a map may cross the 180th meridian.
        """
        top_left = self.centers.min(axis=0) - _KEPT_MARGIN
        bottom_right = self.centers.max(axis=0) + _KEPT_MARGIN
        lonlat = self.projection.to_lonlat(_spread_points(top_left, bottom_right, per_side=101))
        lons, lats = lonlat[np.isfinite(lonlat).all(axis=1)].T
        if not len(lons):
            raise CallError("this grid is not on the globe; give a smaller --km")

        # Longitudes are counted from their mean direction, so that they do not jump within the map.
        middle = math.degrees(np.angle(np.exp(1j * np.radians(lons)).sum()))
        lons = _wrap_longitude(lons - middle) + middle
        west, east = lons.min(), lons.max()
        south, north = float(lats.min()), float(lats.max())
        if east - west > _ROUND_A_POLE:
            if north > -south:
                north = 90
            else:
                south = -90
        return [shapely.box(west + turn, south, east + turn, north) for turn in (-360, 0, 360)]


def _wrap_longitude(degrees: Any) -> Any:
    """The same longitude, or an array of them, between -180 and 180."""
    return (degrees + 180) % 360 - 180


def _spread_points(first: Point, last: Point, per_side: int) -> NDArray[np.float64]:
    """Points spread evenly over the rectangle with these corners, as rows of x and y."""
    (left, top), (right, bottom) = first, last
    xs, ys = np.meshgrid(np.linspace(left, right, per_side), np.linspace(top, bottom, per_side))
    return np.column_stack((xs.ravel(), ys.ravel()))


def _estimate_bounds(origin: Point, size: tuple[int, int], km: float) -> GeoBounds:
    """Roughly what a grid covers, which is enough to centre a projection on it."""
    (west, north), (columns, rows) = origin, size
    south = max(north - rows * km / _KM_PER_DEGREE, -90)
    narrowing = max(math.cos(math.radians((north + south) / 2)), _NARROWEST_DEGREE)
    across = columns * km / _KM_PER_DEGREE / narrowing
    return GeoBounds(west, south, west + min(across, 180), north)


def _choose_crs(bounds: GeoBounds) -> str:
    """The azimuthal equidistant projection from the middle of the bounds."""
    lon, lat = bounds.middle
    return f"+proj=aeqd +lat_0={lat:.2f} +lon_0={lon:.2f} +ellps=WGS84"


def _make_projection(crs: str, km: float, origin: Point, pointy: bool) -> Projection:
    """The projection that centres the top left hex on `origin`. Raises CallError for unusable values."""
    lon, lat = origin
    if not all(map(math.isfinite, (km, lon, lat))) or abs(lon) > 360 or abs(lat) > 90:
        raise CallError("--km should be a number, and --origin a longitude and a latitude")
    try:
        return Projection(crs, km, origin, Layout(Lattice(pointy, shifted=1), x=0, y=0, dx=REGULAR, dy=1))
    except ValueError as error:
        raise CallError(str(error)) from None
