"""Layers of features into the rows of a map's tables."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import shapely

from hexwright.findings import Finding, FindingError, Source
from hexwright.findings.checks import Input, check, malformed_file
from hexwright.formats.words import fold
from hexwright.geo import paths, rivers, straits
from hexwright.geo.areas import NOBODY, commonest, owners
from hexwright.geo.frame import Bounds, Frame
from hexwright.geo.geojson import Feature, unusable_feature
from hexwright.geo.towns import LAND_SHARE, Town, towns


@check("nation-without-hex", "warning", Input.SCAN)
def nation_without_hex() -> None:
    """A nation is on the map, but has the greatest share of no hex.

    It is too small for this scale. It is still declared in map.yaml, so give it a hex in the table if the
    game needs it, or delete it.
    """


@check("empty-layer", "warning", Input.SCAN)
def empty_layer() -> None:
    """Nothing in a layer's GeoJSON is on the map.

    The bounds are elsewhere, the file has latitude before longitude, or `--where` leaves nothing.
    """


Layers = Mapping[str, list[Feature]]


class SurveyedHex(NamedTuple):
    hex: str
    terrain: str
    nation: str | None
    land: int | None  # in percent, where it is part water


class Side(NamedTuple):
    a: str
    b: str
    feature: str
    name: str | None = None


@dataclass(frozen=True)
class Survey:
    frame: Frame
    nations: list[str]
    hexes: list[SurveyedHex]
    edges: list[Side]
    links: list[Side]
    towns: list[Town]


def extent(layers: Layers, file: str) -> Bounds:
    """`file` is blamed if there are no features."""
    shapes = [feature.geometry for features in layers.values() for feature in features]
    if not shapes:
        message = "no feature can be used, so there is nothing to take the bounds from"
        raise FindingError(malformed_file(message, Source(file)))
    west, south, east, north = shapely.total_bounds(shapes).tolist()
    return west, max(south, -90), east, min(north, 90)


def hexify(frame: Frame, layers: Layers, findings: list[Finding]) -> Survey:
    labels = list(frame.grid.cells)
    for layer, features in layers.items():
        _report_if_empty(frame, layer, features, findings)
    nations, countries = _named(frame, layers.get("nations", []), findings)
    kinds, patches = _named(frame, layers.get("terrain", []), findings)
    ground, lakes = (_polygons(frame, layers.get(layer, [])) for layer in ("land", "lakes"))
    nation_at, kind_at = owners(frame, countries), owners(frame, patches)
    lake = owners(frame, lakes) != NOBODY
    if "land" in layers:
        sea = (owners(frame, ground) == NOBODY) & ~lake
    else:
        ground = countries
        sea = (nation_at == NOBODY) & ~lake & ("nations" in layers)
    dry = ~sea & ~lake
    shares = dict(zip(labels, dry.mean(axis=1).tolist(), strict=True))
    places = towns(frame, layers.get("places", []), shares, findings)
    stands = {town.hex: town.point for town in reversed(places)}
    water = {label for label in labels if shares[label] < LAND_SHARE and label not in stands}
    borders = shapely.STRtree([polygon for _, polygon in countries])
    hexes = []
    for i, label in enumerate(labels):
        percent = round(shares[label] * 100) if 0 < shares[label] < 1 else None
        if label in water:
            hexes.append(SurveyedHex(label, "lake" if lake[i].sum() > sea[i].sum() else "sea", None, percent))
            continue
        kind = commonest(kind_at[i][dry[i]])
        nation = commonest(nation_at[i][dry[i] & (nation_at[i] != NOBODY)])
        # A town keeps its own nation. Coasts from two sources never quite agree, so the nearest will do.
        if countries and (label in stands or nation == NOBODY):
            point = shapely.Point(stands.get(label) or frame.centers[i])
            near = (countries[n] for n in borders.query_nearest(point, max_distance=0.75))
            nation = min(near, key=lambda pair: pair[1].area, default=(nation,))[0]
        owner = None if nation == NOBODY else list(nations)[nation]
        hexes.append(SurveyedHex(label, "clear" if kind == NOBODY else list(kinds)[kind], owner, percent))
    winners = {hex.nation for hex in hexes}
    shown = _shown(frame, nations, countries)
    for name, label in shown.items():
        if name not in winners:
            hint = f"it lies in and around {label}"
            findings.append(nation_without_hex(f"{name} wins no hex", nations[name], hint=hint))
    shore = [polygon.boundary for _, polygon in ground + lakes]
    sides = rivers.hexsides(frame, layers.get("rivers", []), stands, water, shore)
    edges = [Side(*pair, *river) for pair, river in sides.items()]
    if "land" in layers:
        # Here a line that the data calls a strait goes before one that is worked out.
        marked = {frozenset(side[:2]) for side in edges if side.feature == "strait"}
        narrows = straits.hexsides(frame, [polygon for _, polygon in ground], stands, water)
        edges += [Side(*pair, "strait") for pair in narrows if frozenset(pair) not in marked]
    links = [
        Side(a, b, feature)
        for layer, feature in (("railways", "railway"), ("roads", "road"))
        for a, b in paths.links(frame, layers.get(layer, []), stands.keys(), water, findings)
    ]
    declared = sorted(name for name in nations if name in shown or name in winners)
    return Survey(frame, declared, hexes, edges, links, places)


def _polygons(frame: Frame, features: list[Feature]) -> list[tuple[int, Any]]:
    return [(0, polygon) for feature in features for polygon in frame.project(feature.geometry, 2)]


def _named(
    frame: Frame, features: list[Feature], findings: list[Finding]
) -> tuple[dict[str, Source], list[tuple[int, Any]]]:
    """The names with where each is first given, and the polygons with the numbers of their names."""
    names: dict[str, Source] = {}
    numbers: dict[str, int] = {}
    polygons = []
    for feature in features:
        own, name = frame.project(feature.geometry, 2), feature.first("name")
        if own and name:
            if fold(name) not in numbers:
                numbers[fold(name)], names[name] = len(numbers), feature.at
            polygons += [(numbers[fold(name)], polygon) for polygon in own]
        elif own:
            findings.append(unusable_feature(f"{feature.at.where} has no name", feature.at))
    return names, polygons


def _sheet(frame: Frame) -> Any:
    return shapely.box(*frame.centers.min(axis=0) - 0.25, *frame.centers.max(axis=0) + 0.25)


def _shown(frame: Frame, nations: Mapping[str, Source], countries: list[tuple[int, Any]]) -> dict[str, str]:
    """The nations that are on the map, each with a hex that it reaches into."""
    names, sheet, found = list(nations), _sheet(frame), {}
    for number, polygon in sorted(countries, key=lambda pair: pair[1].area):
        if not (part := polygon.intersection(sheet)).is_empty:
            distances = np.hypot(*(frame.centers - part.representative_point().coords[0]).T)
            found[names[number]] = int(distances.argmin())
    labels = list(frame.grid.cells)
    return {name: labels[index] for name, index in found.items()}


def _report_if_empty(frame: Frame, layer: str, features: list[Feature], findings: list[Finding]) -> None:
    sheet = _sheet(frame)
    shapes = (
        part for f in features for dimension in range(3) for part in frame.project(f.geometry, dimension)
    )
    if not any(sheet.intersects(shape) for shape in shapes):
        at = Source(features[0].at.file if features else f"--{layer}")
        findings.append(empty_layer(f"none of the {layer} layer is on the map", at))
