"""A map as one GeoJSON FeatureCollection. Each feature's `kind` says what it is."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from hexwright.board.location import Locations
from hexwright.board.projection import Projection
from hexwright.board.shapes import in_pixels, polygons
from hexwright.export.maps.outlines import trace_area, trace_border, trace_edge
from hexwright.findings import CallError
from hexwright.model.game import Game
from hexwright.model.maps import GameMap

# A hundredth of a pixel, and about ten centimetres.
_PIXEL_DIGITS, _DEGREE_DIGITS = 2, 6
_AREA_DIMENSIONS = 2
_POLES = [(0, 90), (0, -90)]
_WORLD = shapely.box(-180, -90, 180, 90)
# The turns of the globe by which a shape may have to be moved back onto it.
_LAPS = (-720, -360, 0, 360, 720)
# Enough that no two neighbours among them are half the globe apart.
_LONGITUDE_SAMPLES = 101


class _MapFeature(NamedTuple):
    shape: BaseGeometry  # in pixels
    properties: dict[str, Any]


def write_geojson(game: Game, map: GameMap, turn: int) -> str:
    """The text, in longitude and latitude if the map has a projection, and else in pixels of its image."""
    features = [
        *(_list_hexes(map) if map.has_hexes else _list_spaces(map)),
        *_list_territories(game, map, turn),
        *_list_regions(game, map, turn),
        *_list_hexsides(game, map),
        *_list_links(game, map),
        *_list_places(game, map),
        *_list_printed(game, map),
    ]
    if not features:
        raise CallError(
            f"{map.name} has no hexes, spaces or boxes to write; export its picture as svg or png"
        )
    shapes = np.array([feature.shape for feature in features], dtype=object)
    if map.projection:
        shapes = _place_on_globe(shapes, map.projection, map.size)
    else:
        shapes = _round_points(shapes, _PIXEL_DIGITS)
    # RFC 7946 wants outer rings counter-clockwise, which is the reverse of Shapely's normal form.
    is_area = shapely.get_dimensions(shapes) == _AREA_DIMENSIONS
    shapes[is_area] = shapely.reverse(shapely.normalize(shapes[is_area]))

    lines = []
    for feature, geometry in zip(features, shapely.to_geojson(shapes), strict=True):
        properties = json.dumps(feature.properties, ensure_ascii=False)
        lines.append(f'{{"type":"Feature","properties":{properties},"geometry":{geometry}}}')
    return '{"type":"FeatureCollection","features":[\n' + ",\n".join(lines) + "\n]}\n"


def _list_hexes(map: GameMap) -> Iterator[_MapFeature]:
    grid = map.grid
    hexagons = in_pixels(grid.layout, polygons(grid.layout.lattice, grid.cells.values()))
    for label, hexagon in zip(grid.cells, hexagons, strict=True):
        yield _MapFeature(hexagon, _describe_ground(map, label, {"kind": "hex", "id": label}))


def _list_spaces(map: GameMap) -> Iterator[_MapFeature]:
    """Each space as its outline, or as a point if it has none."""
    for label, space in map.spaces.spaces.items():
        shape = map.spaces.shapes[label] if space.outline else shapely.Point(space.center)
        own = {"kind": "space", "id": label, "center": space.center, "neighbors": map.board.neighbors[label]}
        yield _MapFeature(shape, _describe_ground(map, label, own))


def _describe_ground(map: GameMap, label: str, own: dict[str, Any]) -> dict[str, Any]:
    """The properties of a hex or a space: `own`, its terrain and nation, and the user's columns."""
    properties = own | {"terrain": map.terrain.get(label), "nation": map.nation.get(label)}
    for name, value in map.properties.get(label, {}).items():
        properties.setdefault(name, value)
    return properties


def _list_territories(game: Game, map: GameMap, turn: int) -> Iterator[_MapFeature]:
    """For each nation with hexes on the map, its Rightful Territory as an area, and its border as lines."""
    rightful = game.territories(turn).rightful
    for name, nation in game.nations.items():
        labels = _select_labels(map, rightful[name])
        if not labels:
            continue
        properties = {"nation": name, "side": nation.side, "color": nation.color}
        yield _MapFeature(trace_area(map, labels), {"kind": "territory", **properties})
        border = trace_border(map, labels)
        if not border.is_empty:
            yield _MapFeature(border, {"kind": "border", **properties})


def _list_regions(game: Game, map: GameMap, turn: int) -> Iterator[_MapFeature]:
    for name, hexes in game.territories(turn).regions.items():
        if labels := _select_labels(map, hexes):
            yield _MapFeature(trace_area(map, labels), {"kind": "region", "name": name})


def _list_hexsides(game: Game, map: GameMap) -> Iterator[_MapFeature]:
    for side in map.hexsides:
        properties = {"feature": side.feature, "name": side.name, "from": side.a, "to": side.b}
        if game.features[side.feature].link:
            yield _MapFeature(_join_centers(map, side.a, side.b), {"kind": "link", **properties})
        else:
            yield _MapFeature(trace_edge(map, side.a, side.b), {"kind": "edge", **properties})


def _list_links(game: Game, map: GameMap) -> Iterator[_MapFeature]:
    for link in game.links:
        if link.a.map == link.b.map == map.name and link.a != link.b:
            start, end = link.a.label, link.b.label
            properties = {
                "kind": "link",
                "feature": link.feature.name,
                "name": None,
                "from": start,
                "to": end,
            }
            yield _MapFeature(_join_centers(map, start, end), properties)


def _list_places(game: Game, map: GameMap) -> Iterator[_MapFeature]:
    for place in game.places.values():
        if place.location.map == map.name:
            label = place.location.label
            properties: dict[str, Any] = {
                "name": place.name,
                "hex": label,
                "rank": place.rank,
                "nation": place.nation,
            }
            if place.further:
                properties["further_hexes"] = [location.label for location in place.further]
            yield _MapFeature(shapely.Point(map.board.center(label)), {"kind": "place", **properties})


def _list_printed(game: Game, map: GameMap) -> Iterator[_MapFeature]:
    """The boxes that are printed on the map, and the cells of its tracks."""
    for place in game.places.values():
        if place.printed and place.printed.map == map.name:
            properties = {"kind": place.rank, "name": place.name, "nation": place.nation}
            yield _MapFeature(shapely.Polygon(place.printed.outline), properties)


def _select_labels(map: GameMap, hexes: Locations) -> list[str]:
    return map.board.in_order(hex.label for hex in hexes if hex.map == map.name)


def _join_centers(map: GameMap, label: str, other: str) -> shapely.LineString:
    return shapely.LineString([map.board.center(label), map.board.center(other)])


def _round_points(shapes: NDArray[Any], digits: int) -> NDArray[Any]:
    return np.asarray(shapely.transform(shapes, lambda points: points.round(digits)))


def _place_on_globe(shapes: NDArray[Any], projection: Projection, size: tuple[int, int]) -> NDArray[Any]:
    """The shapes in longitude and latitude. What crosses the antimeridian is cut there, as RFC 7946 asks."""
    width, height = size
    if any(0 < x < width and 0 < y < height for x, y in projection.to_pixels(_POLES)):
        raise CallError("this map holds a pole, round which longitude and latitude cannot draw hexes")
    unwrapped = shapely.transform(shapes, lambda pixels: _unproject(pixels, projection, size))
    placed = _round_points(unwrapped, _DEGREE_DIGITS)
    west, _, east, _ = shapely.bounds(placed).T
    for i in np.flatnonzero((west < -180) | (east > 180) | ~shapely.is_valid(placed)):
        placed[i] = _cut_at_antimeridian(placed[i])
    return placed


def _unproject(
    pixels: NDArray[np.float64], projection: Projection, size: tuple[int, int]
) -> NDArray[np.float64]:
    """The longitudes and latitudes of pixels. Longitudes run on past 180, so that no shape is torn."""
    width, height = size
    sample_xs = np.linspace(0, width, _LONGITUDE_SAMPLES)
    sample_longitudes, _ = projection.to_lonlat([(x, height / 2) for x in sample_xs]).T
    on_globe = np.isfinite(sample_longitudes)
    degrees = projection.to_lonlat(pixels)
    if not (np.isfinite(degrees).all() and on_globe.any()):
        raise CallError("part of this map lies off the globe; check its projection's `km` and `origin`")

    # The samples, across the middle of the map, tell each point which lap of the globe it is on.
    xs, _ = pixels.T
    longitudes, latitudes = degrees.T
    expected = np.interp(xs, sample_xs[on_globe], np.unwrap(sample_longitudes[on_globe], period=360))
    laps = np.round((expected - longitudes) / 360)
    return np.column_stack((longitudes + 360 * laps, latitudes))


def _cut_at_antimeridian(shape: BaseGeometry) -> BaseGeometry:
    """The shape made valid and cut at longitude 180, with each part moved back between -180 and 180."""
    whole = shapely.make_valid(shape)
    cuts = [translate(whole, degrees) & _WORLD for degrees in _LAPS]
    # Twice, since a collection may hold a multipolygon.
    parts = shapely.get_parts(shapely.get_parts(cuts))
    # Cutting an area may leave stray lines and points.
    return shapely.union_all(parts[shapely.get_dimensions(parts) == shapely.get_dimensions(shape)])
