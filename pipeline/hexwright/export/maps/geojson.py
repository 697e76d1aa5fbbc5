"""A map as one GeoJSON FeatureCollection. Each feature's `kind` says what it is."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from hexwright.board.location import Locations
from hexwright.board.projection import Projection
from hexwright.board.shapes import in_pixels, outline, polygons
from hexwright.findings import CallError
from hexwright.model.game import Game
from hexwright.model.maps import GameMap

Shape = tuple[BaseGeometry, dict[str, Any]]


def geojson(game: Game, map: GameMap, turn: int) -> str:
    """In longitude and latitude if the map has a projection, and otherwise in pixels of its image."""
    shapes, properties = zip(*_shapes(game, map, turn), strict=True)
    placed = _on_globe(shapes, map.projection, map.size) if map.projection else _rounded(shapes, 2)
    # RFC 7946 wants outer rings counter-clockwise, which is the reverse of Shapely's normal form.
    areas = shapely.get_dimensions(placed) == 2
    placed[areas] = shapely.reverse(shapely.normalize(placed[areas]))
    features = (
        f'{{"type":"Feature","properties":{json.dumps(own, ensure_ascii=False)},"geometry":{geometry}}}'
        for geometry, own in zip(shapely.to_geojson(placed), properties, strict=True)
    )
    return '{"type":"FeatureCollection","features":[\n' + ",\n".join(features) + "\n]}\n"


def _shapes(game: Game, map: GameMap, turn: int) -> Iterator[Shape]:
    grid, layout = map.grid, map.grid.layout
    land = game.territories(turn)

    def labels(hexes: Locations) -> list[str]:
        return grid.in_order(hex.label for hex in hexes if hex.map == map.name)

    def side(a: str, b: str) -> shapely.LineString:
        return shapely.LineString(layout.side(grid.cells[a], grid.cells[b]))

    hexes = in_pixels(layout, polygons(layout.lattice, grid.cells.values()))
    for label, shape in zip(grid.cells, hexes, strict=True):
        own = {"kind": "hex", "id": label, "terrain": map.terrain.get(label), "nation": map.nation.get(label)}
        extra = map.properties.get(label, {})
        yield shape, own | {name: value for name, value in extra.items() if name not in own}
    for name, nation in game.nations.items():
        if inside := labels(land.rightful[name]):
            own = {"nation": name, "side": nation.side, "color": nation.color}
            yield outline(layout, [grid.cells[label] for label in inside]), {"kind": "territory", **own}
            if sides := [side(a, b) for a, b in grid.border(inside)]:
                yield shapely.line_merge(shapely.MultiLineString(sides)), {"kind": "border", **own}
    for name, region in land.regions.items():
        if inside := labels(region):
            yield outline(layout, [grid.cells[label] for label in inside]), {"kind": "region", "name": name}
    for a, b, feature, called, _ in map.hexsides:
        crosses = game.features[feature].link
        line = shapely.LineString([grid.center(a), grid.center(b)]) if crosses else side(a, b)
        yield (
            line,
            {"kind": "link" if crosses else "edge", "feature": feature, "name": called, "from": a, "to": b},
        )
    for start, end, kind, _ in game.links:
        if start.map == end.map == map.name and start != end:
            line = shapely.LineString([grid.center(start.label), grid.center(end.label)])
            yield (
                line,
                {"kind": "link", "feature": kind.name, "name": None, "from": start.label, "to": end.label},
            )
    for place in game.places.values():
        if place.location.map == map.name:
            own = {
                "name": place.name,
                "hex": place.location.label,
                "rank": place.rank,
                "nation": place.nation,
            }
            yield shapely.Point(grid.center(place.location.label)), {"kind": "place", **own}


def _rounded(shapes: Any, digits: int) -> NDArray[Any]:
    return np.asarray(shapely.transform(np.array(shapes, dtype=object), lambda xy: xy.round(digits)))


def _on_globe(shapes: Sequence[BaseGeometry], projection: Projection, size: tuple[int, int]) -> NDArray[Any]:
    """What crosses the antimeridian is cut there, as RFC 7946 asks."""
    if any(0 < x < size[0] and 0 < y < size[1] for x, y in projection.to_pixels([(0, 90), (0, -90)])):
        raise CallError("this map holds a pole, round which longitude and latitude cannot draw hexes")
    # Longitudes across the middle of the map, running on past 180, tell each point which lap it is on.
    xs = np.linspace(0, size[0], 101)
    across = projection.to_lonlat([(x, size[1] / 2) for x in xs])[:, 0]
    xs, across = xs[np.isfinite(across)], np.unwrap(across[np.isfinite(across)], period=360)

    def unwrapped(pixels: NDArray[np.float64]) -> NDArray[np.float64]:
        lonlat = projection.to_lonlat(pixels)
        if not (np.isfinite(lonlat).all() and len(xs)):
            raise CallError("part of this map lies off the globe; check its projection's `km` and `origin`")
        lonlat[:, 0] += 360 * np.round((np.interp(pixels[:, 0], xs, across) - lonlat[:, 0]) / 360)
        return lonlat

    placed = _rounded(shapely.transform(np.array(shapes, dtype=object), unwrapped), 6)
    west, _, east, _ = shapely.bounds(placed).T
    for i in np.flatnonzero((west < -180) | (east > 180) | ~shapely.is_valid(placed)):
        whole = shapely.make_valid(placed[i])
        cut = [translate(whole, shift) & shapely.box(-180, -90, 180, 90) for shift in range(-720, 721, 360)]
        parts = shapely.get_parts(shapely.get_parts(cut))
        placed[i] = shapely.union_all(
            parts[shapely.get_dimensions(parts) == shapely.get_dimensions(placed[i])]
        )
    return placed
