"""How a map's spaces lie to each other and to its image, and the slips that this shows."""

import math
import statistics
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import shapely

from hexwright.board.contacts import NEAR_MISS, IndexPair, find_contacts, find_near_pairs, find_overlaps
from hexwright.board.location import Location
from hexwright.board.spaces import USUAL_TOLERANCE, Space
from hexwright.findings import Finding, Severity, Source
from hexwright.findings.diagnostics import Diagnostics
from hexwright.limits import NEAR_SPACES
from hexwright.model.rows import SpaceRow
from hexwright.resolve.printed_areas import off_image
from hexwright.resolve.space_checks import overlapping_spaces

# On a map of very small areas, the tolerance is at most this share of the usual one's width.
_TOLERANCE_SHARE = 0.1
# More spaces than this are not off the image by a slip each: the image is of another size.
_MOST_OFF_BY_SLIPS = 3


class AreaPairs(NamedTuple):
    touching: list[tuple[str, str]]
    almost_touching: list[tuple[str, str]]


def choose_tolerance(spaces: Mapping[str, Space]) -> float:
    areas = [shapely.Polygon(space.outline).area for space in spaces.values() if space.is_area]
    if not areas:
        return USUAL_TOLERANCE
    return min(USUAL_TOLERANCE, _TOLERANCE_SHARE * math.sqrt(statistics.median(areas)))


@dataclass
class SpaceLayout:
    """The spaces of one map that are soundly placed. Each method reports what it finds wrong."""

    diagnostics: Diagnostics
    map: str
    spaces: Mapping[str, Space]
    rows: Mapping[str, SpaceRow]
    tolerance: float

    def pair_areas(self) -> AreaPairs:
        """The areas that share an edge, and those that just fail to. Overlaps are reported."""
        areas = [space for space in self.spaces.values() if space.is_area]
        polygons = [shapely.Polygon(area.outline) for area in areas]
        near = self._list_near_pairs(areas, polygons, NEAR_MISS * self.tolerance)
        contacts = find_contacts(polygons, near, self.tolerance)
        self._report_overlaps(areas, polygons, contacts.overlapping)
        touching, almost_touching = (
            [(areas[a].label, areas[b].label) for a, b in pairs]
            for pairs in (contacts.touching, contacts.almost_touching)
        )
        return AreaPairs(touching, almost_touching)

    def check_points(self) -> None:
        """Report the points and boxes that lie on each other. Within an area they are at home."""
        points = [space for space in self.spaces.values() if not space.is_area]
        polygons = []
        for point in points:
            if point.outline:
                polygons.append(shapely.Polygon(point.outline))
            else:
                polygons.append(shapely.Point(point.center).buffer(self.tolerance, cap_style="square"))
        near = self._list_near_pairs(points, polygons, reach=0)
        self._report_overlaps(points, polygons, find_overlaps(polygons, near, self.tolerance))

    def check_bounds(self, size: tuple[int, int]) -> None:
        """Report the spaces that are off the map. It is only a warning if an outline juts over its edge."""
        centers_off, outlines_off = [], []
        for space in self.spaces.values():
            if not _holds(size, space.center, slack=0):
                centers_off.append((space.label, space.center, self.rows[space.label].at("x")))
            elif corner := next(
                (c for c in space.outline or () if not _holds(size, c, self.tolerance)), None
            ):
                outlines_off.append((space.label, corner, self._locate(space)))
        if len(centers_off) > _MOST_OFF_BY_SLIPS:
            outlines_off = []
        self.diagnostics.findings += self._describe_off_map(centers_off, size, "error")
        self.diagnostics.findings += self._describe_off_map(outlines_off, size, "warning")

    def _describe_off_map(
        self, strays: list[tuple[str, tuple[float, float], Source]], size: tuple[int, int], severity: Severity
    ) -> Iterator[Finding]:
        width, height = size
        hint = None
        if len(strays) > _MOST_OFF_BY_SLIPS:
            hint = f"so do {len(strays) - 1} more spaces; were they measured on an image of another size?"
            strays = strays[:1]
        for label, (x, y), at in strays:
            if min(x, y) < 0:
                # No size of the map would help, and a drawn one may yet grow.
                yield off_image(
                    "{name} reaches {x:g}, {y:g}, beyond the {edge} edge of {map}",
                    at,
                    hint=hint or "positions count from the top left corner, so none can be below 0",
                    severity=severity,
                    hexes=[Location(self.map, label)],
                    name=label,
                    x=round(x),
                    y=round(y),
                    edge="left" if x < 0 else "top",
                    map=self.map,
                )
                continue
            yield off_image(
                "{name} reaches {x:g}, {y:g}, but {map} is {width} by {height} pixels",
                at,
                hint=hint,
                severity=severity,
                hexes=[Location(self.map, label)],
                name=label,
                x=round(x),
                y=round(y),
                map=self.map,
                width=width,
                height=height,
            )

    def _list_near_pairs(
        self, spaces: Sequence[Space], polygons: Sequence[shapely.Polygon], reach: float
    ) -> list[IndexPair]:
        """The pairs that are worth a closer look. Raises FindingError if the spaces all lie in a heap."""
        pairs: list[IndexPair] = []
        for space, own_pairs in zip(spaces, find_near_pairs(polygons, reach), strict=True):
            pairs += own_pairs
            NEAR_SPACES.enforce(len(pairs), self._locate(space))
        return pairs

    def _report_overlaps(
        self, spaces: Sequence[Space], polygons: Sequence[shapely.Polygon], pairs: list[IndexPair]
    ) -> None:
        """One finding for each space to blame. One wrong corner may cover several others."""
        others: dict[int, set[int]] = {}
        for a, b in pairs:
            others.setdefault(a, set()).add(b)
            others.setdefault(b, set()).add(a)
        for index in sorted(others, key=lambda index: (len(others[index]), index), reverse=True):
            covered = sorted(others.pop(index).intersection(others))
            inner = [other for other in covered if polygons[index].contains_properly(polygons[other])]
            outer = [other for other in covered if polygons[other].contains_properly(polygons[index])]
            crossed = [other for other in covered if other not in inner and other not in outer]
            space = spaces[index]
            if crossed:
                self.diagnostics.report(self._describe_overlap(space, [spaces[other] for other in crossed]))
            for other in inner:
                self.diagnostics.report(self._describe_enclave(spaces[other], space))
            for other in outer:
                self.diagnostics.report(self._describe_enclave(space, spaces[other]))

    def _describe_overlap(self, space: Space, covered: list[Space]) -> Finding:
        first, *others = covered
        is_box = not space.is_area and space.outline is not None
        return overlapping_spaces(
            "{space} overlaps {other}",
            self._locate(space),
            hint=f"it overlaps {len(others)} more too" if others else None,
            related=[(self._locate(first), f"{first.label} is here")],
            severity="warning" if is_box and space.center != first.center else None,
            hexes=[Location(self.map, each.label) for each in (space, *covered)],
            space=space.label,
            other=first.label,
        )

    def _describe_enclave(self, inner: Space, outer: Space) -> Finding:
        return overlapping_spaces(
            "{space} lies wholly within {other}",
            self._locate(inner),
            hint="the two count as neighbours; waive this if it is meant" if inner.is_area else None,
            related=[(self._locate(outer), f"{outer.label} is here")],
            severity="warning",
            hexes=[Location(self.map, inner.label), Location(self.map, outer.label)],
            space=inner.label,
            other=outer.label,
        )

    def _locate(self, space: Space) -> Source:
        row = self.rows[space.label]
        if space.is_area:
            return row.at("polygon" if row.polygon else "rect")
        return row.at("x")


def _holds(size: tuple[int, int], point: tuple[float, float], slack: float) -> bool:
    (width, height), (x, y) = size, point
    return -slack <= x <= width + slack and -slack <= y <= height + slack
