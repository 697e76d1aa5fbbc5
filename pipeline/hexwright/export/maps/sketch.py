"""The answer to a query, drawn over the part of the map that it concerns."""

import io
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import shapely
from PIL import Image
from PIL.PngImagePlugin import PngImageFile

from hexwright.art.canvas import Rect, encode_png, render_elements
from hexwright.art.map import draw_map_png, draw_map_svg
from hexwright.board.lattice import Point
from hexwright.board.location import Location
from hexwright.export.maps.outlines import measure_step, trace_area
from hexwright.model.game import Game
from hexwright.model.maps import GameMap

_LONGEST_SIDE = 2400  # pixels
_MARGIN = 3.5  # steps
_SHADED, _BARRED, _ROUTE, _ROUTE_CASING = "#f29a00", "#d81e12", "#1452c4", "#fff"


class Sketch(NamedTuple):
    game: Game
    map: GameMap
    frame: Rect  # the part of the map that shows
    marks: str  # SVG, in the map's pixels

    @property
    def size(self) -> tuple[int, int]:
        width, height = self.frame.width, self.frame.height
        shrink = min(1, _LONGEST_SIDE / max(width, height))
        return max(1, round(width * shrink)), max(1, round(height * shrink))

    def svg(self) -> str:
        width, height = self.size
        whole_map = draw_map_svg(self.game, self.map)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
            f' viewBox="{" ".join(map(str, self.frame))}">{whole_map}{self.marks}</svg>\n'
        )

    def png(self, cache: Path | None) -> bytes:
        """The sketch on part of the picture that the module has, so that the map is drawn only once."""
        part = _crop_png(draw_map_png(self.game, self.map, cache), self.frame)
        part = part.convert("RGBA").resize(self.size, Image.Resampling.BOX)
        return encode_png(Image.alpha_composite(part, render_elements(self.marks, self.frame, *self.size)))


def draw_sketch(
    game: Game,
    map: GameMap,
    shaded: Sequence[Location],
    route: Sequence[Location],
    barred: Sequence[Location],
) -> Sketch:
    """A sketch with `shaded` hexes in orange, `barred` ones in red, and `route` as a blue line."""
    marks = _draw_area(map, shaded, _SHADED) + _draw_area(map, barred, _BARRED) + _draw_route(map, route)
    # What is barred may be a whole nation, so it decides the frame only where there is no way.
    subject = route if len(route) > 1 else [*route, *shaded, *barred]
    return Sketch(game, map, _choose_frame(map, subject), f'<g stroke-linejoin="round">{marks}</g>')


def _crop_png(png: bytes, frame: Rect) -> Image.Image:
    """Part of a map's picture, whose size has been checked already.

    `Image.open` and `crop` would hold it to Pillow's own limit, which is below the size of a large map.
    """
    left, top, width, height = frame
    whole = PngImageFile(io.BytesIO(png))
    return whole.transform((width, height), Image.Transform.EXTENT, (left, top, left + width, top + height))


def _draw_area(map: GameMap, hexes: Sequence[Location], color: str) -> str:
    area = trace_area(map, map.board.in_order({hex.label for hex in hexes if hex.map == map.name}))
    rings = "".join(f"M{_write_points(ring.coords)}z" for ring in shapely.get_rings(shapely.get_parts(area)))
    return (
        f'<path d="{rings}" fill-rule="evenodd" fill="{color}" fill-opacity=".35" stroke="{color}"'
        f' stroke-width="{measure_step(map) / 20:.1f}"/>'
    )


def _draw_route(map: GameMap, route: Sequence[Location]) -> str:
    """A line with a dot at each end, for each leg. A route may leave the map and come back."""
    legs = []
    for map_name, hexes in groupby(route, key=lambda hex: hex.map):
        if map_name == map.name:
            legs.append([map.board.center(hex.label) for hex in hexes])
    unit = measure_step(map)
    svg = ""
    for color, width in ((_ROUTE_CASING, unit / 6), (_ROUTE, unit / 10)):
        pen = f'fill="none" stroke="{color}" stroke-width="{width:.1f}"'
        dot = f'r="{unit / 12 + width / 2:.1f}" fill="{color}"'
        for leg in legs:
            svg += f'<polyline points="{_write_points(leg)}" {pen}/>'
            for x, y in (leg[0], leg[-1]):
                svg += f'<circle cx="{x:.1f}" cy="{y:.1f}" {dot}/>'
    return svg


def _write_points(points: "Sequence[Point] | shapely.coords.CoordinateSequence") -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def _choose_frame(map: GameMap, hexes: Sequence[Location]) -> Rect:
    """The part of the map around those of the hexes that are on it, or all of it if none is."""
    width, height = map.size
    labels = [hex.label for hex in hexes if hex.map == map.name]
    if not labels:
        return Rect(0, 0, width, height)
    points = [map.board.center(label) for label in labels]
    if not map.has_hexes:
        # An area may reach far from its centre.
        for label in labels:
            points += map.spaces.spaces[label].outline or ()
    xs, ys = zip(*points, strict=True)
    margin = _MARGIN * measure_step(map)
    left, top = max(0, round(min(xs) - margin)), max(0, round(min(ys) - margin))
    right, bottom = min(width, round(max(xs) + margin)), min(height, round(max(ys) + margin))
    return Rect(left, top, max(1, right - left), max(1, bottom - top))
