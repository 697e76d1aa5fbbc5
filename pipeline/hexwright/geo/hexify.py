"""Layers of features into the rows of a map's tables."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from typing import NamedTuple

import shapely

from hexwright.board.lattice import Point
from hexwright.findings import FindingError, Source
from hexwright.findings.checks import Input, check, malformed_file
from hexwright.findings.diagnostics import Diagnostics
from hexwright.geo.features import GeoFeature
from hexwright.geo.frame import GeoBounds, GeoFrame
from hexwright.geo.ground import GroundCover, SurveyedHex
from hexwright.geo.layers import FeaturesByLayer
from hexwright.geo.links import lay_links
from hexwright.geo.rivers import lay_rivers
from hexwright.geo.shapes import Dimension
from hexwright.geo.straits import find_straits
from hexwright.geo.towns import SurveyedTown, place_towns


@check("nation-without-hex", "warning", Input.SCAN)
def nation_without_hex() -> None:
    """A nation is on the map, but has the greatest share of no hex.

    It is too small for this scale. It is still declared in map.yaml, so give it a hex in the table if the
    game needs it, or delete it.

    Example:
      - $ hexwright map hexify --km 40 --nations nations.geojson -o map
      + $ hexwright map hexify --km 5 --nations nations.geojson -o map
        == nations.geojson
        {"properties": {"name": "Italy"},
         "geometry": {"type": "Polygon", "coordinates": [[[11, 43], [13, 43], [13, 45], [11, 45]]]}}
        {"properties": {"name": "San Marino"},
         "geometry": {"type": "Polygon", "coordinates": [[[12.4, 43.9], [12.5, 43.9], [12.5, 44]]]}}
    """


@check("empty-layer", "warning", Input.SCAN)
def empty_layer() -> None:
    """Nothing in a layer's GeoJSON is on the map.

    The bounds are elsewhere, the file has latitude before longitude, or `--where` leaves nothing.

    Example:
        $ hexwright map hexify --km 20 --bounds 10 49 14 51 --places places.geojson -o map
        == places.geojson
      - {"properties": {"name": "Bayreuth"}, "geometry": {"type": "Point", "coordinates": [49.9, 11.6]}}
      + {"properties": {"name": "Bayreuth"}, "geometry": {"type": "Point", "coordinates": [11.6, 49.9]}}
    """


_LINK_FEATURES = {"railways": "railway", "roads": "road"}  # by layer


class SurveyedSide(NamedTuple):
    hex: str
    other_hex: str
    feature: str
    name: str | None = None


@dataclass(frozen=True)
class SurveyedMap:
    frame: GeoFrame
    nations: list[str]
    hexes: list[SurveyedHex]
    edges: list[SurveyedSide]  # what runs along a hexside: rivers and straits
    links: list[SurveyedSide]  # what crosses one: railways and roads
    towns: list[SurveyedTown]


def measure_extent(layers: FeaturesByLayer, file: Source) -> GeoBounds:
    """The bounds of all the features. If there are none, raises FindingError and blames `file`."""
    shapes = []
    for features in layers.values():
        shapes += [feature.geometry for feature in features]
    if not shapes:
        raise FindingError(
            malformed_file("no feature can be used, so there is nothing to take the bounds from", file)
        )
    west, south, east, north = shapely.total_bounds(shapes).tolist()
    return GeoBounds(west, max(south, -90), east, min(north, 90))


def hexify(frame: GeoFrame, layers: FeaturesByLayer, diagnostics: Diagnostics) -> SurveyedMap:
    """What the layers put in each hex of the frame, and on each hexside."""
    for layer, features in layers.items():
        _report_if_empty(frame, layer, features, diagnostics)

    ground = GroundCover(frame, layers, diagnostics)
    towns = place_towns(frame, layers.get("places", []), ground.dry_shares, diagnostics)
    # The greatest town of a hex stands for it.
    town_points: dict[str, Point] = {}
    for town in towns:
        town_points.setdefault(town.hex, town.point)
    water = ground.find_water(town_points.keys())
    hexes = ground.survey_hexes(town_points, water)
    nations = _list_nations(ground, hexes, diagnostics)

    edges = _survey_edges(frame, layers, ground, town_points, water)
    links = []
    for layer, feature in _LINK_FEATURES.items():
        for side in lay_links(frame, layers.get(layer, []), town_points.keys(), water, diagnostics):
            links.append(SurveyedSide(*side, feature))
    return SurveyedMap(frame, nations, hexes, edges, links, towns)


def _survey_edges(
    frame: GeoFrame,
    layers: FeaturesByLayer,
    ground: GroundCover,
    town_points: Mapping[str, Point],
    water: Set[str],
) -> list[SurveyedSide]:
    """The hexsides that rivers follow and, if there is a layer of land, those that are straits."""
    edges = []
    for side, river in lay_rivers(frame, layers.get("rivers", []), town_points, water, ground.shores).items():
        edges.append(SurveyedSide(*side, river.feature, river.name))
    if "land" in layers:
        # A line that the data calls a strait goes before one that is worked out.
        marked = {frozenset((edge.hex, edge.other_hex)) for edge in edges if edge.feature == "strait"}
        for side in find_straits(frame, ground.land, town_points, water):
            if frozenset(side) not in marked:
                edges.append(SurveyedSide(*side, "strait"))
    return edges


def _list_nations(ground: GroundCover, hexes: list[SurveyedHex], diagnostics: Diagnostics) -> list[str]:
    """The nations that have a hex or are on the map, in order. Those without a hex are reported."""
    winners = {hex.nation for hex in hexes if hex.nation}
    shown = ground.locate_nations()
    for nation, label in shown.items():
        if nation not in winners:
            at, hint = ground.nations.sources[nation], f"it lies in and around {label}"
            diagnostics.report(nation_without_hex("{nation} wins no hex", at, hint=hint, nation=nation))
    return sorted(winners | shown.keys())


def _report_if_empty(
    frame: GeoFrame, layer: str, features: list[GeoFeature], diagnostics: Diagnostics
) -> None:
    """Report a layer none of whose features reaches the map."""
    for feature in features:
        for dimension in Dimension:
            if any(map(frame.outline.intersects, frame.project(feature.geometry, dimension))):
                return
    file = features[0].at.file if features else f"--{layer}"
    diagnostics.report(empty_layer("none of the {layer} layer is on the map", Source(file), layer=layer))
