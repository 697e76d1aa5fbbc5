"""A feature of a map's layer: its shape in longitude and latitude, and its properties."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from hexwright.findings import Source
from hexwright.findings.checks import Input, check
from hexwright.findings.diagnostics import Diagnostics
from hexwright.geo.shapes import Dimension, list_parts, repair_parts


@check("unusable-feature", "warning", Input.SCAN)
def unusable_feature() -> None:
    """A GeoJSON feature is left off the map.

    Its geometry is missing, damaged or of the wrong kind for its layer, or it lacks the property that names
    it. Mend it in a GIS program, leave it out with `--where`, or choose a property with `--name-from`.

    Example:
        $ hexwright map hexify --km 20 --bounds 10 49 14 51 --rivers rivers.geojson -o map
        == rivers.geojson
      - {"type": "Point", "coordinates": [11, 50]}
      + {"type": "LineString", "coordinates": [[11, 50], [13, 50]]}
    """


@check("repaired-polygon", "note", Input.SCAN)
def repaired_polygon() -> None:
    """A GeoJSON polygon is not valid, and was repaired.

    Its outline crosses itself, or its parts overlap. All that it encloses is used, which is nearly always
    what was meant.

    Example:
        $ hexwright map hexify --km 20 --land land.geojson -o map
        == land.geojson
      - {"type": "Polygon", "coordinates": [[[11, 50], [12, 51], [12, 50], [11, 51], [11, 50]]]}
      + {"type": "Polygon", "coordinates": [[[11, 50], [12, 50], [12, 51], [11, 51], [11, 50]]]}
    """


class GeoFeature(NamedTuple):
    geometry: BaseGeometry
    properties: Mapping[str, str]  # under names in lower case, and never empty
    at: Source

    @property
    def name(self) -> str | None:
        return self.properties.get("name")

    @property
    def description(self) -> str:
        """Its name, or else its number in its file."""
        return self.name or self.at.where or ""

    def get_text(self, *keys: str) -> str:
        """The value of the first of these properties that it has, or "" if it has none."""
        for key in keys:
            if key in self.properties:
                return self.properties[key]
        return ""

    def get_number(self, *keys: str) -> float | None:
        """The first of these properties that it has, as a number. None if that is missing or no number."""
        try:
            return float(self.get_text(*keys))
        except ValueError:
            return None

    def rename(self, name: str) -> "GeoFeature":
        """The feature with this name, or with none for ""."""
        properties = {**self.properties, "name": name}
        if not name:
            del properties["name"]
        return self._replace(properties=properties)


def keep_dimension(
    features: Iterable[GeoFeature], dimension: Dimension, diagnostics: Diagnostics
) -> Iterator[GeoFeature]:
    """The features with only their points, lines or polygons, made valid.

    One that has none of that kind is reported and left out.
    """
    for feature in features:
        parts = list_parts(feature.geometry, dimension)
        if dimension is Dimension.POINTS and not parts:
            parts = _find_point_within(feature.geometry)
        if dimension is Dimension.POLYGONS and not all(shapely.is_valid(parts)):
            diagnostics.report(
                repaired_polygon("{feature} is not a valid polygon", feature.at, feature=feature.description)
            )
            parts = repair_parts(parts, dimension)

        if parts:
            yield feature._replace(geometry=shapely.GeometryCollection(parts))
        else:
            wanted = dimension.name.lower()
            diagnostics.report(
                unusable_feature(
                    "{feature} has no {kind}", feature.at, feature=feature.description, kind=wanted
                )
            )


def _find_point_within(geometry: BaseGeometry) -> list[Any]:
    """A point in the geometry's first polygon, if it has one. Some data gives a town as its outline."""
    polygons = repair_parts([geometry], Dimension.POLYGONS)
    return [polygon.representative_point() for polygon in polygons[:1]]
