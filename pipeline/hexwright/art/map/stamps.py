"""What repeats from hex to hex: the marks of terrain, and the grid.

In SVG they are patterns. A renderer is slow at those, so on a picture they are stamped afterwards.
"""

import math
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw

from hexwright.art.canvas import vector
from hexwright.art.colors import rgb
from hexwright.art.map import numbers, textures
from hexwright.art.map.ground import outline
from hexwright.art.map.plan import Plan
from hexwright.art.map.scene import Scene, path_data, stroke
from hexwright.art.map.styles import LAND
from hexwright.board.lattice import Cell

_VARIANTS = 7
_GRID_INK = "#5c5440"


def pattern_marks(scene: Scene, plan: Plan) -> None:
    """A tile of four hexes by four for each terrain."""
    layout = plan.layout
    (left, top), (right, bottom) = layout.center((0, 0)), layout.center((4, 4))
    for terrain, marks in _marks(plan).items():
        names = [scene.define("g", f">{svg}") for svg in marks]
        body = "".join(
            f'<use href="#{names[_variant((column % 4, row % 4))]}" x="{x - left:g}" y="{y - top:g}"/>'
            for column in range(-1, 5)
            for row in range(-1, 5)
            for x, y in [layout.center((column, row))]
        )
        paint = scene.pattern(left, top, right - left, bottom - top, body)
        scene.shape(outline(plan, {t.cell for t in plan.tiles if t.terrain == terrain}), f'fill="{paint}"')


def pattern_grid(scene: Scene, plan: Plan) -> None:
    layout = plan.layout
    (left, top), (right, bottom) = layout.center((0, 0)), layout.center((2, 2))
    body = _sides(plan, [(column, row) for column in range(-1, 4) for row in range(-1, 4)])
    paint = scene.pattern(left, top, right - left, bottom - top, body)
    scene.layer().add(f'<rect width="{scene.width}" height="{scene.height}" fill="{paint}"/>')


@dataclass(frozen=True)
class Band:
    """What is stamped on one band of a picture."""

    grounds: list[int]  # the colours of bare ground, as pixels
    grid: Image.Image
    hexes: list[tuple[int, int, Image.Image | None]]  # where each one's stamps go, and its marks
    numbers: numbers.Numbers

    def __call__(self, band: Image.Image) -> None:
        pixels = np.frombuffer(band.tobytes(), "<u4").reshape(band.height, band.width)
        covered = Image.fromarray(~np.isin(pixels, self.grounds, kind="sort"))
        plain = band.copy()
        for x, y, marks in self.hexes:
            if marks:
                band.paste(marks, (x, y), marks)
        # Marks belong under the water, the lines and the names.
        band.paste(plain, mask=covered)
        draw, ink = ImageDraw.Draw(band), rgb(_GRID_INK)
        for x, y, _ in self.hexes:
            draw.bitmap((x, y), self.grid, ink)
        self.numbers.stamp(band)


class Stamps:
    def __init__(self, plan: Plan) -> None:
        self._plan, self._reach = plan, math.ceil(max(plan.layout.dy, plan.layout.dx) * 0.68) + 1
        self._grid = self._sprite(_sides(plan, [(0, 0)])).getchannel("A")
        self._marks = {terrain: [*map(self._sprite, marks)] for terrain, marks in _marks(plan).items()}

    def band(self, top: int, bottom: int) -> Band:
        plan, reach, hexes = self._plan, self._reach, []
        for tile, (x, y) in zip(plan.tiles, plan.centers, strict=True):
            if top - reach <= y <= bottom + reach:
                marks = self._marks.get(tile.terrain or "")
                hexes.append(
                    (round(x) - reach, round(y) - reach - top, marks[_variant(tile.cell)] if marks else None)
                )
        colors = {LAND, *(ground.color for ground in plan.grounds if not ground.water)}
        grounds = [int.from_bytes(bytes((*rgb(color), 255)), "little") for color in sorted(colors)]
        return Band(grounds, self._grid, hexes, numbers.within(plan, top, bottom))

    def _sprite(self, body: str) -> Image.Image:
        size = 2 * self._reach
        rounded = f'<g stroke-linejoin="round" stroke-linecap="round">{body}</g>'
        return vector(rounded, (-self._reach, -self._reach, size, size), size, size)


def _marks(plan: Plan) -> dict[str, list[str]]:
    found = {g.name: [textures.marks(g.texture, g.color, v) for v in range(_VARIANTS)] for g in plan.grounds}
    return {
        terrain: [f'<g transform="scale({plan.unit / 100:.3f})">{svg}</g>' for svg in marks]
        for terrain, marks in found.items()
        if marks[0]
    }


def _variant(cell: Cell) -> int:
    """No hex has the same as a neighbour."""
    return (cell[0] + 3 * cell[1]) % _VARIANTS


def _sides(plan: Plan, cells: list[Cell]) -> str:
    """Three of each hex, from the centre of the first hex of the map. Its neighbours draw the others."""
    origin = plan.layout.center((0, 0))
    data = "".join(path_data(np.subtract(plan.layout.corners(cell)[:4], origin)) for cell in cells)
    return f'<path d="{data}" {stroke(_GRID_INK, max(0.9, plan.unit / 90), opacity=0.4)}/>'
