"""The ground that spaces cover, as Shapely polygons in pixels."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from hexwright.board.contacts import HAIR
from hexwright.board.lattice import Point

# The disc round a point holds a counter, but stops short of half way to the usual nearest space.
_LARGEST_RADIUS, _SMALLEST_RADIUS = 45, 8
_RADIUS_SHARE_OF_SPACING = 0.4
_SIDES_OF_A_QUARTER_DISC = 6


class SpaceShapes(Mapping[str, shapely.Polygon]):
    """Each space's polygon by label: its outline, or else a disc round its centre."""

    def __init__(
        self,
        centers: Mapping[str, Point],
        outlines: Mapping[str, Sequence[Point]],
        areas: Set[str],
        tolerance: float,
    ) -> None:
        self._areas = areas
        self._tolerance = tolerance
        self._centers = centers
        self._outlines = outlines
        self._labels = list(centers)

    def __iter__(self) -> Iterator[str]:
        return iter(self._labels)

    def __len__(self) -> int:
        return len(self._labels)

    def __getitem__(self, label: str) -> shapely.Polygon:
        return self._polygons[label]

    @cached_property
    def spacing(self) -> float | None:
        """The usual distance from a centre to the nearest other, or None if there is no other."""
        points = np.asarray(shapely.points(np.array(list(self._centers.values())).reshape(-1, 2)))
        _, distances = shapely.STRtree(points).query_nearest(
            points, exclusive=True, all_matches=False, return_distance=True
        )
        return float(np.median(distances)) if len(distances) else None

    @cached_property
    def point_radius(self) -> int:
        """The radius of the disc that stands for a space with no outline."""
        if self.spacing is None:
            return _LARGEST_RADIUS
        return round(min(_LARGEST_RADIUS, max(_SMALLEST_RADIUS, self.spacing * _RADIUS_SHARE_OF_SPACING)))

    def find_at(self, x: float, y: float) -> str | None:
        """The space that holds a pixel. Of several it is the smallest, as a town is within its province."""
        pixel = shapely.Point(x, y)
        holders = [self._labels[index] for index in sorted(self._tree.query(pixel, "intersects"))]

        def rank(label: str) -> tuple[int, float]:
            return round(self[label].area), math.dist(self._centers[label], (x, y))

        return min(holders, key=rank, default=None)

    def join(self, labels: Iterable[str]) -> BaseGeometry:
        """The ground of some spaces as one shape, without the slivers that tracing leaves between them."""
        members = set(labels)
        if not members:
            return shapely.MultiPolygon()
        parts: list[BaseGeometry] = [self[label] for label in sorted(members - self._areas)]
        if areas := [self._cut_enclaves(label, members) for label in sorted(members & self._areas)]:
            # What grows together stays so when it shrinks again.
            reach = self._tolerance / 2 + HAIR
            traced = shapely.union_all(areas)
            parts += [traced, traced.buffer(reach, join_style="mitre").buffer(-reach, join_style="mitre")]
        joined = shapely.union_all(parts)
        if areas:
            # An older GEOS keeps a ring's first point even on a straight side, so each starts at a corner.
            joined = shapely.normalize(shapely.set_precision(joined, HAIR)).simplify(HAIR)
        return shapely.normalize(joined)

    def _cut_enclaves(self, label: str, spared: Set[str]) -> BaseGeometry:
        """A space's polygon, with a hole for each area within it that is not spared."""
        ground: BaseGeometry = self[label]
        for index in self._tree.query(ground, "contains_properly"):
            inner = self._labels[index]
            if inner in self._areas and inner not in spared:
                ground = ground.difference(self[inner])
        return ground

    @cached_property
    def _polygons(self) -> dict[str, shapely.Polygon]:
        polygons = {}
        for label, center in self._centers.items():
            if label in self._outlines:
                polygons[label] = shapely.Polygon(self._outlines[label])
            else:
                polygons[label] = shapely.Point(center).buffer(self.point_radius, _SIDES_OF_A_QUARTER_DISC)
        return polygons

    @cached_property
    def _tree(self) -> shapely.STRtree:
        return shapely.STRtree(list(self._polygons.values()))
