"""The spots that a base's board names: the regions of its irregular grids, and its zones.

A region is VASSAL's name for a named point, and a zone for a named polygon. All is in pixels of the board.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from hexwright.formats.words import fold
from hexwright.modules.cells import as_cell
from hexwright.vassal.boards import MapBoard
from hexwright.vassal.grids import AnyGrid, RegionGrid, Zone, ZonedGrid
from hexwright.vassal.java import PixelPoint

if TYPE_CHECKING:
    import shapely

# A zone that loses less of itself to the zones before it keeps its outline as it was drawn.
_SLIGHT_OVERLAP = 0.1


class NamedSpot(NamedTuple):
    label: str  # the engine's name, with a number after it if an earlier spot has that name
    center: PixelPoint
    outline: tuple[PixelPoint, ...] | None = None  # None for a region
    holder: str = ""  # the name of the zone that a region lies in


class BoardSpots:
    """Finds a board's spots as the engine does: the first zone that holds a point, or the nearest region."""

    def __init__(self, board: MapBoard) -> None:
        grid = board.grid
        self._grid = grid if isinstance(grid, ZonedGrid) else ZonedGrid((), grid)
        # A zone is known by its index, and a region by its point.
        self._keys: dict[str, int | PixelPoint] = {}
        uses: Counter[str] = Counter()
        for key, name in self._list_names():
            label = name
            while uses[fold(label)]:
                uses[fold(name)] += 1
                label = f"{name} ({uses[fold(name)]})"
            uses[fold(label)] += 1
            self._keys[label] = key
        self._labels = {key: label for label, key in self._keys.items()}

    def __iter__(self) -> Iterator[NamedSpot]:
        return filter(None, map(self.find, self._keys))

    def find(self, label: str) -> NamedSpot | None:
        """The spot with this label. None if there is none, or other zones cover all of it."""
        match self._keys.get(label):
            case int(index):
                return self._measure_zone(label, index)
            case (x, y):
                holder = self._grid.zone_at((x, y))
                return NamedSpot(label, (x, y), holder=as_cell(holder.name) if holder else "")
        return None

    def label_at(self, point: PixelPoint) -> str | None:
        """The label of the spot that the engine counts a point to."""
        for index, zone in enumerate(self._grid.zones):
            if zone.contains(point):
                if not _is_named_by_grid(zone):
                    return self._labels.get(index)
                return self._find_region(zone.grid, point)
        return self._find_region(self._grid.background, point)

    def _find_region(self, grid: AnyGrid | None, point: PixelPoint) -> str | None:
        return self._labels.get(grid.find_nearest(point)) if isinstance(grid, RegionGrid) else None

    def _list_names(self) -> Iterator[tuple[int | PixelPoint, str]]:
        """The key and the engine's name of each spot that has a name."""
        background = self._grid.background
        for index, zone in enumerate(self._grid.zones):
            if _is_named_by_grid(zone):
                if zone.grid is not background:
                    yield from self._list_regions(zone.grid)
            elif len(set(zone.polygon)) > 2 and (name := as_cell(zone.location_name(zone.polygon[0]))):
                yield index, name
        yield from self._list_regions(background)

    def _list_regions(self, grid: AnyGrid | None) -> Iterator[tuple[PixelPoint, str]]:
        """The regions of a grid, but for those that lie where it is not in force."""
        for point in grid.regions if isinstance(grid, RegionGrid) else ():
            zone = self._grid.zone_at(point)
            is_in_force = self._grid.grid_at(point) is grid and (zone is None or _is_named_by_grid(zone))
            if is_in_force and (name := as_cell(self._grid.location_name(point) or "")):
                yield point, name

    def _measure_zone(self, label: str, index: int) -> NamedSpot | None:
        """A zone as one simple polygon: the largest part of it that no earlier zone covers."""
        import shapely

        whole = self._zone_shapes.geometries[index]
        earlier = [other for other in self._zone_shapes.query(whole) if other < index]
        uncovered = _keep_largest_polygon(whole - shapely.union_all(self._zone_shapes.geometries[earlier]))
        if uncovered is None:
            return None
        is_nearly_whole = uncovered.area >= whole.area * (1 - _SLIGHT_OVERLAP)
        drawn = shapely.Polygon(self._grid.zones[index].polygon)
        shape = drawn if is_nearly_whole and drawn.is_valid else uncovered
        # On whole pixels, a sliver may vanish, and a neck may part.
        simple = _keep_largest_polygon(shapely.set_precision(shapely.Polygon(shape.exterior), 1))
        for inner in (shape.centroid, uncovered.representative_point()):
            center = round(inner.x), round(inner.y)
            if simple and self.label_at(center) == label:
                ring = shape.exterior if shape is drawn else simple.exterior
                corners = dict.fromkeys((round(x), round(y)) for x, y in ring.coords)
                return NamedSpot(label, center, tuple(corners))
        return None

    @cached_property
    def _zone_shapes(self) -> "shapely.STRtree":
        import shapely

        shapes = []
        for zone in self._grid.zones:
            drawn = shapely.Polygon(zone.polygon if len(set(zone.polygon)) > 2 else None)
            shapes.append(shapely.MultiPolygon(_list_polygons(shapely.make_valid(drawn))))
        return shapely.STRtree(shapes)


def _is_named_by_grid(zone: Zone) -> bool:
    """Whether the engine calls a place in the zone after its grid, and not just after the zone."""
    return zone.grid is not None and "$gridLocation$" in zone.format


def _list_polygons(shape: "shapely.Geometry") -> "list[shapely.Polygon]":
    import shapely

    # Twice, since a collection may hold a multipolygon.
    return [part for part in shapely.get_parts(shapely.get_parts(shape)) if part.area]


def _keep_largest_polygon(shape: "shapely.Geometry") -> "shapely.Polygon | None":
    return max(_list_polygons(shape), key=lambda polygon: polygon.area, default=None)
