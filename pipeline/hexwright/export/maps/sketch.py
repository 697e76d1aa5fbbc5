"""The answer to a query, drawn over the part of the map that it concerns."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import shapely
from PIL import Image

from hexwright.art.canvas import encode_png, render_elements
from hexwright.art.map import map_png, map_svg
from hexwright.board.lattice import Point
from hexwright.board.location import Location
from hexwright.board.shapes import outline
from hexwright.model.game import Game
from hexwright.model.maps import GameMap

_LONGEST_SIDE = 2400
_SHADED, _BARRED, _ROUTE = "#f29a00", "#d81e12", "#1452c4"


class Sketch(NamedTuple):
    game: Game
    map: GameMap
    frame: tuple[int, int, int, int]
    marks: str

    @property
    def size(self) -> tuple[int, int]:
        _, _, width, height = self.frame
        shrink = min(1, _LONGEST_SIDE / max(width, height))
        return max(1, round(width * shrink)), max(1, round(height * shrink))

    def svg(self) -> str:
        width, height = self.size
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
            f' viewBox="{" ".join(map(str, self.frame))}">{map_svg(self.game, self.map)}{self.marks}</svg>\n'
        )

    def png(self, cache: Path | None) -> bytes:
        """Cut from the picture that the module has, so that the map is drawn only once."""
        left, top, width, height = self.frame
        with _any_size():
            whole = Image.open(io.BytesIO(map_png(self.game, self.map, cache)))
            part = whole.crop((left, top, left + width, top + height)).convert("RGBA")
        part = part.resize(self.size, Image.Resampling.BOX)
        return encode_png(Image.alpha_composite(part, render_elements(self.marks, self.frame, *self.size)))


@contextmanager
def _any_size() -> Iterator[None]:
    """Pillow's limit is below that of a large map, whose size has been checked already."""
    usual, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, None
    try:
        yield
    finally:
        Image.MAX_IMAGE_PIXELS = usual


def sketch(
    game: Game,
    map: GameMap,
    shaded: Sequence[Location],
    route: Sequence[Location],
    barred: Sequence[Location],
) -> Sketch:
    grid, unit = map.grid, map.grid.layout.dy
    marks = []
    for hexes, color in ((shaded, _SHADED), (barred, _BARRED)):
        area = outline(grid.layout, {grid.cells[hex.label] for hex in hexes if hex.map == map.name})
        rings = "".join(f"M{_points(ring.coords)}z" for ring in shapely.get_rings(shapely.get_parts(area)))
        marks.append(
            f'<path d="{rings}" fill-rule="evenodd" fill="{color}" fill-opacity=".35" stroke="{color}"'
            f' stroke-width="{unit / 20:.1f}"/>'
        )
    # A route may leave the map and come back.
    legs = [
        [grid.center(h.label) for h in leg] for on, leg in groupby(route, lambda h: h.map) if on == map.name
    ]
    for color, width in (("#fff", unit / 6), (_ROUTE, unit / 10)):
        for leg in legs:
            pen = f'fill="none" stroke="{color}" stroke-width="{width:.1f}"'
            marks.append(f'<polyline points="{_points(leg)}" {pen}/>')
            marks += [
                f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{unit / 12 + width / 2:.1f}" fill="{color}"/>'
                for x, y in (leg[0], leg[-1])
            ]
    # What is barred may be a whole nation, so it decides the frame only where there is no way.
    subject = [
        hex for hex in (route if len(route) > 1 else (*route, *shaded, *barred)) if hex.map == map.name
    ]
    frame = _frame(map, [grid.center(hex.label) for hex in subject])
    return Sketch(game, map, frame, f'<g stroke-linejoin="round">{"".join(marks)}</g>')


def _points(points: "Sequence[Point] | shapely.coords.CoordinateSequence") -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def _frame(map: GameMap, centers: Sequence[Point]) -> tuple[int, int, int, int]:
    """Left, top, width and height."""
    if not centers:
        return 0, 0, *map.size
    margin = 3.5 * map.grid.layout.dy
    left, top = (max(0, round(min(c[i] for c in centers) - margin)) for i in (0, 1))
    right, bottom = (min(map.size[i], round(max(c[i] for c in centers) + margin)) for i in (0, 1))
    return left, top, max(1, right - left), max(1, bottom - top)
