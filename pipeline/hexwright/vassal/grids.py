"""The engine's grids, in board pixels. Each has three methods:

snap(point)             where a piece that is dropped there comes to rest
location_name(point)    what the engine calls that place
locate(name)            the point for such a name
"""

import functools
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from hexwright.formats.xml import Element
from hexwright.vassal.build_file import read_attributes, read_kind
from hexwright.vassal.java import PixelPoint, is_inside, sort_as_hash_map, square_distance
from hexwright.vassal.lattices import HexGrid, SquareGrid
from hexwright.vassal.numbering import GridError, read_flag, read_integer
from hexwright.vassal.sequence import parse_integer
from hexwright.vassal.text import split_format, substitute

__all__ = [
    "AnyGrid", "GridError", "HexGrid", "RegionGrid", "SquareGrid", "Zone", "ZonedGrid", "read_grid",
    "read_outline",
]  # fmt: skip

# More parts than any real format has would take for ever to match.
_MOST_FORMAT_PARTS = 12
_OBLIQUE = "ObliqueHexGridNumbering"


@dataclass(frozen=True)
class RegionGrid:
    """Named points. A piece belongs to the nearest. Of two regions at one point, only the later counts."""

    regions: Mapping[PixelPoint, str]
    snaps: bool = True

    def snap(self, point: PixelPoint) -> PixelPoint:
        return self.find_nearest(point) if self.snaps else point

    def location_name(self, point: PixelPoint) -> str | None:
        return self.regions.get(self.find_nearest(point))

    def locate(self, name: str) -> PixelPoint | None:
        return self._by_name.get(name)

    def find_nearest(self, point: PixelPoint) -> PixelPoint:
        if point in self.regions:
            return point
        return min(self._origins, key=lambda origin: square_distance(origin, point), default=point)

    @functools.cached_property
    def _by_name(self) -> dict[str, PixelPoint]:
        return {self.regions[origin]: origin for origin in reversed(self._origins)}

    @functools.cached_property
    def _origins(self) -> list[PixelPoint]:
        """The points in the engine's order. Of two equally near, or with one name, the first wins."""
        return sort_as_hash_map(self.regions)


@dataclass(frozen=True)
class Zone:
    """A named area of a board. `grid` is the one in force: its own, or its parent's."""

    name: str
    polygon: tuple[PixelPoint, ...]
    format: str = "$name$"
    grid: "AnyGrid | None" = None

    def contains(self, point: PixelPoint) -> bool:
        x, y = point
        left, top, right, bottom = self._bounds
        return left <= x < right and top <= y < bottom and is_inside(self.polygon, point)

    def location_name(self, point: PixelPoint) -> str:
        on_grid = self.grid.location_name(point) if self.grid else None
        return substitute(self.format, {"name": self.name, "gridLocation": on_grid or ""})

    def locate(self, name: str) -> PixelPoint | None:
        """The point for a name in this zone's format; None if the name does not fit, or lies outside it.

        A name that gives no place on the zone's grid leads to the middle of the zone.
        """
        match = self._pattern.fullmatch(name)
        if match is None or not self._pattern.pattern:
            return None
        if self.grid and match.groups():
            *_, on_grid = match.groups()
            point = self.grid.locate(on_grid)
        else:
            point = self._find_middle()
        return point if point and self.contains(point) else None

    def _find_middle(self) -> PixelPoint | None:
        """The mean of its corners or, if that is outside it, the first of them."""
        if not self.polygon:
            return None
        xs, ys = zip(*self.polygon, strict=True)
        mean = int(sum(xs) / len(xs)), int(sum(ys) / len(ys))
        return mean if self.contains(mean) else self.polygon[0]

    @functools.cached_property
    def _bounds(self) -> tuple[int, int, int, int]:
        return _measure_bounds(self.polygon)

    @functools.cached_property
    def _pattern(self) -> re.Pattern[str]:
        """A regex for its format, with a group for each place on its grid."""
        meanings = {"name": re.escape(self.name), "gridLocation": "(.*)" if self.grid else ""}
        parts = [(text, is_name) for text, is_name in split_format(self.format) if text]
        pattern = ""
        for text, is_name in parts[:_MOST_FORMAT_PARTS]:
            pattern += meanings.get(text, "") if is_name else re.escape(text)
        return re.compile(pattern)


@dataclass(frozen=True)
class ZonedGrid:
    """Zones, of which the first that holds a point wins, over a grid for all the rest."""

    zones: tuple[Zone, ...]
    background: "AnyGrid | None" = None

    def zone_at(self, point: PixelPoint) -> Zone | None:
        for zone in self.zones:
            if zone.contains(point):
                return zone
        return None

    def grid_at(self, point: PixelPoint) -> "AnyGrid | None":
        zone = self.zone_at(point)
        return zone.grid if zone else self.background

    def snap(self, point: PixelPoint) -> PixelPoint:
        grid = self.grid_at(point)
        return grid.snap(point) if grid else point

    def location_name(self, point: PixelPoint) -> str | None:
        namer = self.zone_at(point) or self.background
        return namer.location_name(point) if namer else None

    def locate(self, name: str) -> PixelPoint | None:
        for zone in self.zones:
            if point := zone.locate(name):
                return point
        return self.background.locate(name) if self.background else None


AnyGrid = HexGrid | SquareGrid | RegionGrid | ZonedGrid


def read_grid(owner: Element, size: PixelPoint) -> AnyGrid | None:
    """The last grid of a Board, Zone or ZonedGrid element of this size. Raises GridError on a bad number."""
    grid: AnyGrid | None = None
    for element in owner.iterchildren("*"):
        # A module's own class is taken to be like the one whose name it ends in.
        kind = read_kind(element)
        if kind.endswith("HexGrid"):
            is_oblique = bool(_select(element.iterchildren("*"), _OBLIQUE))
            attributes = read_attributes(element)
            grid = HexGrid.from_attributes(attributes, _read_numbering(element), size, is_oblique)
        elif kind.endswith("SquareGrid"):
            grid = SquareGrid.from_attributes(read_attributes(element), _read_numbering(element), size)
        elif kind == "RegionGrid":
            grid = _read_regions(element)
        elif kind == "ZonedGrid":
            background = read_grid(element, size)
            zones = [_read_zone(zone, background) for zone in _select(element.iter("*"), "Zone")]
            grid = ZonedGrid(tuple(zones), background)
    return grid


def read_outline(path: str) -> list[PixelPoint]:
    """The corners of a zone, from its `path`."""
    corners = []
    for corner in path.split(";"):
        match corner.split(","):
            case [x, y, *_]:
                corners.append((parse_integer(x.strip()), parse_integer(y.strip())))
    return corners


def _select(elements: Iterable[Element], *kinds: str) -> list[Element]:
    return [element for element in elements if read_kind(element) in kinds]


def _read_numbering(grid: Element) -> dict[str, str] | None:
    """The attributes of a grid's last numbering; None if it has none."""
    numberings = _select(grid.iterchildren("*"), "HexGridNumbering", "SquareGridNumbering", _OBLIQUE)
    return read_attributes(numberings[-1]) if numberings else None


def _read_regions(grid: Element) -> RegionGrid:
    regions = {}
    for region in map(read_attributes, _select(grid.iter("*"), "Region")):
        origin = read_integer(region, "originx", 0), read_integer(region, "originy", 0)
        regions[origin] = region.get("name", "")
    return RegionGrid(regions, snaps=read_flag(read_attributes(grid), "snapto", default=True))


def _read_zone(zone: Element, background: AnyGrid | None) -> Zone:
    """A Zone element with its outline, and its own grid or else `background` if it uses its parent's."""
    polygon = read_outline(zone.get("path", ""))
    if read_flag(read_attributes(zone), "useParentGrid"):
        grid = background
    else:
        left, top, right, bottom = _measure_bounds(polygon)
        grid = read_grid(zone, (right - left, bottom - top))
    return Zone(zone.get("name", ""), tuple(polygon), zone.get("locationFormat", "$name$"), grid)


def _measure_bounds(polygon: Sequence[PixelPoint]) -> tuple[int, int, int, int]:
    """Left, top, right and bottom."""
    if not polygon:
        return 0, 0, 0, 0
    xs, ys = zip(*polygon, strict=True)
    return min(xs), min(ys), max(xs), max(ys)
