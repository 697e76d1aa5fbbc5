"""The answer to a query, drawn over the part of the map that it concerns."""

from collections.abc import Sequence
from itertools import groupby

import shapely

from hexwright.art import font
from hexwright.art.map import map_svg
from hexwright.hexes.lattice import Point
from hexwright.hexes.network import Hex
from hexwright.hexes.shapes import outline
from hexwright.model.game import Game, GameMap

_LONGEST_SIDE = 2400
_SHADED, _BARRED, _ROUTE = "#f29a00", "#d81e12", "#1452c4"


def sketch(
    game: Game, map: GameMap, shaded: Sequence[Hex], route: Sequence[Hex], barred: Sequence[Hex]
) -> str:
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
    left, top, width, height = _frame(map, [grid.center(hex.label) for hex in subject])
    shrink = min(1, _LONGEST_SIDE / max(width, height))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{max(1, round(width * shrink))}"'
        f' height="{max(1, round(height * shrink))}" viewBox="{left} {top} {width} {height}">'
        f'{map_svg(game, map)}<g stroke-linejoin="round">{"".join(marks)}</g></svg>\n'
    )


def rasterized(svg: str) -> bytes:
    import resvg_py

    fonts = [str(font.REGULAR), str(font.BOLD)]
    return bytes(resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True, font_files=fonts))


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
