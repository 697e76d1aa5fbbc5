"""Between a map's pixels and the globe."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pyproj import CRS, Transformer
from pyproj.exceptions import ProjError

from hexwright.board.lattice import REGULAR, Layout


@dataclass(frozen=True)
class Projection:
    """Regular hexes `km` apart in `crs`, with the top left one centred on `origin` (longitude, latitude)."""

    crs: str
    km: float
    origin: tuple[float, float]
    layout: Layout

    def __post_init__(self) -> None:
        try:
            usable = CRS(self.crs).is_projected and np.isfinite(self.to_pixels([self.origin])).all()
        except ProjError:
            raise ValueError(f"'{self.crs}' is not a projection that PROJ knows") from None
        if not usable:
            lon, lat = self.origin
            raise ValueError(f"'{self.crs}' does not project ({lon:g}, {lat:g}) onto a plane")

    def to_pixels(self, lonlat: ArrayLike) -> NDArray[np.float64]:
        """Takes and gives rows of two, as `shapely.transform` does."""
        plane = np.column_stack(self._transformer.transform(*np.asarray(lonlat, dtype=float).T))
        with np.errstate(invalid="ignore"):
            return np.asarray((plane - self._plane_origin) * self._scale + self.layout.center((0, 0)))

    def to_lonlat(self, pixels: ArrayLike) -> NDArray[np.float64]:
        x, y = ((np.asarray(pixels) - self.layout.center((0, 0))) / self._scale + self._plane_origin).T
        return np.column_stack(self._transformer.transform(x, y, direction="INVERSE"))

    @cached_property
    def _transformer(self) -> Transformer:
        # Staying on the projection's own datum keeps PROJ from looking for shift grids.
        crs = CRS(self.crs)
        return Transformer.from_crs(crs.geodetic_crs, crs, always_xy=True)

    @cached_property
    def _plane_origin(self) -> NDArray[np.float64]:
        return np.array(self._transformer.transform(*self.origin))

    @cached_property
    def _scale(self) -> NDArray[np.float64]:
        """Pixels to a unit of the plane, whose y runs north."""
        apart = self.km * 1000 / CRS(self.crs).axis_info[0].unit_conversion_factor
        x, y = self.layout.lattice.turn(self.layout.dx / (apart * REGULAR), self.layout.dy / apart)
        return np.array([x, -y])
