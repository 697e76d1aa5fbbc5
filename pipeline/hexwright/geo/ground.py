"""Polygons into what covers each hex: land or water, a terrain and a nation."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from hexwright.board.lattice import Point
from hexwright.findings import Source
from hexwright.findings.diagnostics import Diagnostics
from hexwright.formats.words import fold
from hexwright.geo.areas import NOBODY, OwnedPolygon, find_commonest, find_covered, find_owners
from hexwright.geo.features import GeoFeature, unusable_feature
from hexwright.geo.frame import GeoFrame
from hexwright.geo.layers import FeaturesByLayer
from hexwright.geo.shapes import Dimension

# A hex with this much land can be entered, as is usual in wargames.
LAND_SHARE = 0.4
# In hexes. Coasts from two sources never quite agree, so land may lie this far outside its nation.
_NATION_REACH = 0.75


class SurveyedHex(NamedTuple):
    hex: str
    terrain: str
    nation: str | None
    land: int | None  # in percent, where it is part water


@dataclass
class NamedAreas:
    """The polygons of the nations, or of the terrains. A polygon's owner is an index into `names`."""

    names: list[str] = field(default_factory=list)
    sources: dict[str, Source] = field(default_factory=dict)  # where each name is first given
    polygons: list[OwnedPolygon] = field(default_factory=list)

    def get_name(self, owner: int) -> str | None:
        return None if owner == NOBODY else self.names[owner]


class GroundCover:
    """The polygon layers, projected and measured. Each array is by hex and by point within it."""

    def __init__(self, frame: GeoFrame, layers: FeaturesByLayer, diagnostics: Diagnostics) -> None:
        self.frame = frame
        self.nations = _project_named(frame, layers.get("nations", []), diagnostics)
        self.terrains = _project_named(frame, layers.get("terrain", []), diagnostics)
        self.lakes = _project_all(frame, layers.get("lakes", []))
        self._nation_at = find_owners(frame, self.nations.polygons)
        self._terrain_at = find_owners(frame, self.terrains.polygons)
        self._is_lake = find_covered(frame, self.lakes)

        # Without a layer of land the nations are the land, and without either there is no sea.
        if "land" in layers:
            self.land = _project_all(frame, layers["land"])
            is_land = find_covered(frame, self.land)
        elif "nations" in layers:
            self.land = [owned.polygon for owned in self.nations.polygons]
            is_land = self._nation_at != NOBODY
        else:
            self.land = []
            is_land = np.ones_like(self._is_lake)
        self._is_sea = ~is_land & ~self._is_lake
        self._is_dry: NDArray[np.bool_] = is_land & ~self._is_lake

    @cached_property
    def dry_shares(self) -> dict[str, float]:
        """By label, the share of each hex that is dry."""
        return dict(zip(self.frame.labels, self._is_dry.mean(axis=1).tolist(), strict=True))

    @property
    def shores(self) -> list[Any]:
        """The outlines of the land and of the lakes."""
        return [polygon.boundary for polygon in self.land + self.lakes]

    def find_water(self, towns: Set[str]) -> set[str]:
        """The hexes that have too little land to be entered, and no town."""
        return {label for label, share in self.dry_shares.items() if share < LAND_SHARE} - towns

    def survey_hexes(self, town_points: Mapping[str, Point], water: Set[str]) -> list[SurveyedHex]:
        """A row of the hexes table for every hex. `town_points` has each hex's greatest town."""
        hexes = []
        for i, label in enumerate(self.frame.labels):
            share = self.dry_shares[label]
            percent = round(share * 100) if 0 < share < 1 else None
            if label in water:
                hexes.append(SurveyedHex(label, self._choose_water(i), None, percent))
            else:
                nation = self._choose_nation(i, town_points.get(label))
                hexes.append(SurveyedHex(label, self._choose_terrain(i), nation, percent))
        return hexes

    def locate_nations(self) -> dict[str, str]:
        """The nations that are on the map, each with a hex that its largest part reaches into."""
        hexes = {}
        # The largest part comes last, and so overwrites the others.
        for owner, polygon in sorted(self.nations.polygons, key=lambda owned: owned.area):
            shown = polygon.intersection(self.frame.outline)
            if not shown.is_empty:
                (inside,) = shown.representative_point().coords
                distances = np.hypot(*(self.frame.centers - inside).T)
                hexes[self.nations.names[owner]] = self.frame.labels[distances.argmin()]
        return hexes

    def _choose_water(self, index: int) -> str:
        return "lake" if self._is_lake[index].sum() > self._is_sea[index].sum() else "sea"

    def _choose_terrain(self, index: int) -> str:
        """The terrain that covers most of a hex's dry part. What no polygon covers is clear."""
        on_land = self._terrain_at[index][self._is_dry[index]]
        return self.terrains.get_name(find_commonest(on_land)) or "clear"

    def _choose_nation(self, index: int, town: Point | None) -> str | None:
        """The nation of the hex's town, or else the one with most of its land, or else the nearest."""
        on_land = self._nation_at[index][self._is_dry[index]]
        commonest = self.nations.get_name(find_commonest(on_land[on_land != NOBODY]))
        if town:
            return self._find_nearest_nation(town) or commonest
        return commonest or self._find_nearest_nation(self.frame.centers[index])

    def _find_nearest_nation(self, point: Point) -> str | None:
        """The nation at or near a point, or None. Of several there, the one with the smallest polygon."""
        if not self.nations.polygons:
            return None
        indexes = self._nation_tree.query_nearest(shapely.Point(point), max_distance=_NATION_REACH)
        nearest: list[OwnedPolygon] = [self.nations.polygons[i] for i in indexes]
        if not nearest:
            return None
        return self.nations.names[min(nearest, key=lambda owned: owned.area).owner]

    @cached_property
    def _nation_tree(self) -> shapely.STRtree:
        return shapely.STRtree([owned.polygon for owned in self.nations.polygons])


def _project_all(frame: GeoFrame, features: list[GeoFeature]) -> list[Any]:
    polygons = []
    for feature in features:
        polygons += frame.project(feature.geometry, Dimension.POLYGONS)
    return polygons


def _project_named(frame: GeoFrame, features: list[GeoFeature], diagnostics: Diagnostics) -> NamedAreas:
    """The polygons near the map, by name. A feature without a name is reported and left out.

    Names that differ only in case or spaces are one, spelt as it is first met.
    """
    areas = NamedAreas()
    owners: dict[str, int] = {}
    for feature in features:
        polygons = frame.project(feature.geometry, Dimension.POLYGONS)
        if not polygons:
            continue
        if feature.name is None:
            diagnostics.report(
                unusable_feature("{feature} has no name", feature.at, feature=feature.at.where)
            )
            continue
        key = fold(feature.name)
        if key not in owners:
            owners[key] = len(areas.names)
            areas.names.append(feature.name)
            areas.sources[feature.name] = feature.at
        areas.polygons += [OwnedPolygon(owners[key], polygon) for polygon in polygons]
    return areas
