"""The engine's grids, in board pixels. Each has `snap`, `location_name`, `locate` and `range`."""

import functools
import re
import struct
from collections.abc import Mapping
from dataclasses import dataclass
from math import dist

from lxml.etree import _Element as Element

from hexwright.vassal.lattices import HexGrid, Point, Snap, SquareGrid, inside, rounded, squared_distance
from hexwright.vassal.numbering import GridError, Numbering, flag, format_parts, whole
from hexwright.vassal.sequence import integer
from hexwright.vassal.text import substitute

__all__ = [
    "Grid", "GridError", "HexGrid", "Numbering", "Point", "RegionGrid", "SquareGrid", "Zone", "ZonedGrid",
    "read_grid",
]  # fmt: skip
_NUMBERINGS = ("HexGridNumbering", "SquareGridNumbering")


@dataclass(frozen=True)
class RegionGrid:
    """Named points, of which the nearest wins. Two at one point are one, the later."""

    regions: Mapping[Point, str]
    snaps: bool = True

    def snap(self, point: Point) -> Point:
        return self._nearest(point) if self.snaps else point

    def location_name(self, point: Point) -> str | None:
        return self.regions.get(self._nearest(point))

    def locate(self, name: str) -> Point | None:
        return self._by_name.get(name)

    def range(self, a: Point, b: Point, snap: Snap | None = None) -> int:
        return rounded(dist(a, b))

    def _nearest(self, point: Point) -> Point:
        if point in self.regions:
            return point
        return min(self._order, key=lambda origin: squared_distance(origin, point), default=point)

    @functools.cached_property
    def _by_name(self) -> dict[str, Point]:
        return {self.regions[origin]: origin for origin in reversed(self._order)}

    @functools.cached_property
    def _order(self) -> list[Point]:
        """Ties go to the first in the engine's hash table."""
        buckets = 16
        while len(self.regions) > buckets * 0.75:
            buckets *= 2
        return sorted(self.regions, key=lambda origin: _java_hash(origin) % buckets)


@dataclass(frozen=True)
class Zone:
    """`grid` is the one in force: its own, or its parent's."""

    name: str
    polygon: tuple[Point, ...]
    format: str = "$name$"
    grid: "Grid | None" = None

    def contains(self, point: Point) -> bool:
        left, top, right, bottom = self._bounds
        return left <= point[0] < right and top <= point[1] < bottom and inside(self.polygon, point)

    def location_name(self, point: Point) -> str:
        on_grid = self.grid.location_name(point) if self.grid else None
        return substitute(self.format, {"name": self.name, "gridLocation": on_grid or ""})

    def locate(self, name: str) -> Point | None:
        if not self._pattern.pattern or not (match := self._pattern.fullmatch(name)):
            return None
        if self.grid and match.groups():
            point = self.grid.locate(match.groups()[-1])
        elif self.polygon:
            x, y = (int(sum(axis) / len(self.polygon)) for axis in zip(*self.polygon, strict=True))
            point = (x, y) if self.contains((x, y)) else self.polygon[0]
        else:
            return None
        return point if point and self.contains(point) else None

    @functools.cached_property
    def _bounds(self) -> tuple[int, int, int, int]:
        return _bounds(self.polygon)

    @functools.cached_property
    def _pattern(self) -> re.Pattern[str]:
        names = {"name": re.escape(self.name), "gridLocation": "(.*)" if self.grid else ""}
        parts = format_parts(self.format)[:12]
        return re.compile("".join(names.get(text, "") if named else re.escape(text) for text, named in parts))


@dataclass(frozen=True)
class ZonedGrid:
    zones: tuple[Zone, ...]
    background: "Grid | None" = None

    def zone_at(self, point: Point) -> Zone | None:
        return next((zone for zone in self.zones if zone.contains(point)), None)

    def grid_at(self, point: Point) -> "Grid | None":
        zone = self.zone_at(point)
        return zone.grid if zone else self.background

    def snap(self, point: Point) -> Point:
        grid = self.grid_at(point)
        return grid.snap(point) if grid else point

    def location_name(self, point: Point) -> str | None:
        namer = self.zone_at(point) or self.background
        return namer.location_name(point) if namer else None

    def locate(self, name: str) -> Point | None:
        for zone in self.zones:
            if point := zone.locate(name):
                return point
        return self.background.locate(name) if self.background else None

    def range(self, a: Point, b: Point, snap: Snap | None = None) -> int:
        zone = self.zone_at(a)
        grid = zone.grid if zone and zone.grid and zone is self.zone_at(b) else self.background
        return grid.range(a, b, snap or self.snap) if grid else rounded(dist(a, b))


Grid = HexGrid | SquareGrid | RegionGrid | ZonedGrid


def read_grid(owner: Element, size: Point) -> Grid | None:
    """The grid of a Board, Zone or ZonedGrid element of this size. Raises GridError on a bad number."""
    grid: Grid | None = None
    for element in owner.iterchildren("*"):
        name = _class_name(element)
        if name.endswith(("HexGrid", "SquareGrid")):
            numberings = [_attributes(e) for e in element.iterchildren("*") if _class_name(e) in _NUMBERINGS]
            lattice = HexGrid if name.endswith("HexGrid") else SquareGrid
            grid = lattice.from_attributes(_attributes(element), numberings[-1] if numberings else None, size)
        elif name == "RegionGrid":
            regions = [_attributes(e) for e in element.iter("*") if _class_name(e) == "Region"]
            points = {(whole(r, "originx", 0), whole(r, "originy", 0)): r.get("name", "") for r in regions}
            grid = RegionGrid(points, flag(_attributes(element), "snapto", True))
        elif name == "ZonedGrid":
            background = read_grid(element, size)
            zones = (_read_zone(e, background) for e in element.iter("*") if _class_name(e) == "Zone")
            grid = ZonedGrid(tuple(zones), background)
    return grid


def _read_zone(element: Element, background: Grid | None) -> Zone:
    pairs = (pair.split(",") for pair in element.get("path", "").split(";"))
    polygon = tuple((integer(p[0].strip()), integer(p[1].strip())) for p in pairs if len(p) > 1)
    left, top, right, bottom = _bounds(polygon)
    shared = flag(_attributes(element), "useParentGrid")
    grid = background if shared else read_grid(element, (right - left, bottom - top))
    return Zone(element.get("name", ""), polygon, element.get("locationFormat", "$name$"), grid)


def _bounds(polygon: tuple[Point, ...]) -> tuple[int, int, int, int]:
    xs, ys = zip(*polygon or [(0, 0)], strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _class_name(element: Element) -> str:
    return element.tag.rpartition(".")[2]


def _attributes(element: Element) -> dict[str, str]:
    return {str(name): str(value) for name, value in element.items()}


def _java_hash(point: Point) -> int:
    x, y = struct.unpack("<2Q", struct.pack("<2d", *point))
    bits = (x ^ y * 31) % 2**64
    code: int = (bits ^ bits >> 32) % 2**32
    return code ^ code >> 16
