"""What repeats from hex to hex: the marks of terrain, and the grid.

In SVG they are patterns. A renderer is slow at those, so on a picture they are stamped afterwards.
"""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw

from hexwright.art.canvas import OPAQUE, render_elements
from hexwright.art.colors import to_rgb
from hexwright.art.map import numbers, textures
from hexwright.art.map.ground import trace_outline
from hexwright.art.map.plan import MapPlan
from hexwright.art.map.scene import Scene, make_pen, write_path_data
from hexwright.art.map.styles import GRID_INK, LAND
from hexwright.board.lattice import Cell, Point

# Enough for a hex and its six neighbours all to differ.
_VARIANTS = 7
# The columns, and the rows, after which a pattern repeats.
_MARKS_REPEAT, _GRID_REPEAT = 4, 2
# In hexes, from the middle of a stamp to its edge. That is past the corners.
_STAMP_REACH = 0.68


def draw_mark_patterns(scene: Scene, plan: MapPlan) -> None:
    """Fill the hexes of each terrain that has marks, such as trees, with a pattern of them."""
    left, top = plan.layout.center((0, 0))
    for terrain, variants in _draw_variants(plan).items():
        ids = [scene.define("g", svg) for svg in variants]
        content = ""
        # The hexes around the tile reach into it.
        for column, row in itertools.product(range(-1, _MARKS_REPEAT + 1), repeat=2):
            x, y = plan.layout.center((column, row))
            id = ids[_choose_variant((column % _MARKS_REPEAT, row % _MARKS_REPEAT))]
            content += f'<use href="#{id}" x="{x - left:g}" y="{y - top:g}"/>'
        paint = _define_pattern(scene, plan, _MARKS_REPEAT, content)
        cells = {tile.cell for tile in plan.tiles if tile.terrain == terrain}
        scene.add_shape(trace_outline(plan, cells), f'fill="{paint}"')


def draw_grid_pattern(scene: Scene, plan: MapPlan) -> None:
    near_tile = range(-1, _GRID_REPEAT + 2)
    content = _draw_hexsides(plan, itertools.product(near_tile, near_tile))
    scene.cover(_define_pattern(scene, plan, _GRID_REPEAT, content))


@dataclass(frozen=True)
class BandStamps:
    """What is stamped on one band of a picture. Call it with the band."""

    bare_colors: list[int]  # of the ground, each as one number
    grid: Image.Image
    hexes: list[tuple[int, int, Image.Image | None]]  # the x and y at which its stamps go, and its marks
    numbers: numbers.BandNumbers
    boxes: list[list[Point]]  # the outlines of what is printed over the hexes, and so is not stamped

    def __call__(self, band: Image.Image) -> None:
        unstamped = band.copy() if self.boxes else None
        self._stamp_marks(band)
        draw, ink = ImageDraw.Draw(band), to_rgb(GRID_INK)
        for x, y, _ in self.hexes:
            draw.bitmap((x, y), self.grid, ink)
        self.numbers.stamp(band)
        if unstamped:
            boxes = Image.new("1", band.size)
            for outline in self.boxes:
                ImageDraw.Draw(boxes).polygon(outline, fill=1)
            band.paste(unstamped, mask=boxes)

    def _stamp_marks(self, band: Image.Image) -> None:
        """Stamp only bare ground, since marks belong under the water, the lines and the names."""
        pixels = np.frombuffer(band.tobytes(), "<u4").reshape(band.height, band.width)
        not_bare = Image.fromarray(~np.isin(pixels, self.bare_colors, kind="sort"))
        unmarked = band.copy()
        for x, y, marks in self.hexes:
            if marks:
                band.paste(marks, (x, y), marks)
        band.paste(unmarked, mask=not_bare)


class MapStamps:
    """A map's stamps, each drawn once."""

    def __init__(self, plan: MapPlan) -> None:
        self._plan = plan
        self._reach = math.ceil(max(plan.layout.dy, plan.layout.dx) * _STAMP_REACH) + 1
        self._grid = render_stamp(_draw_hexsides(plan, [(0, 0)]), self._reach).getchannel("A")
        self._variants_of: dict[str | None, list[Image.Image]] = {}
        for terrain, variants in _draw_variants(plan).items():
            self._variants_of[terrain] = [render_stamp(svg, self._reach) for svg in variants]

    def select_band(self, top: int, bottom: int) -> BandStamps:
        """The stamps of the hexes that reach into these rows of pixels."""
        plan, reach = self._plan, self._reach
        hexes = []
        for tile, (x, y) in plan.select_tiles(top - reach, bottom + reach):
            variants = self._variants_of.get(tile.terrain)
            marks = variants[_choose_variant(tile.cell)] if variants else None
            hexes.append((round(x) - reach, round(y) - reach - top, marks))
        colors = {LAND} | {ground.color for ground in plan.grounds if not ground.water}
        bare_colors = list(map(_pack_pixel, sorted(colors)))
        boxes = [[(x, y - top) for x, y in box.outline] for box in plan.boxes]
        return BandStamps(bare_colors, self._grid, hexes, numbers.select_numbers(plan, top, bottom), boxes)


def render_stamp(svg: str, reach: int) -> Image.Image:
    """A square picture of what is drawn round 0, 0, out to `reach` pixels each way."""
    size = 2 * reach
    elements = f'<g stroke-linejoin="round" stroke-linecap="round">{svg}</g>'
    return render_elements(elements, (-reach, -reach, size, size), size, size)


def _pack_pixel(color: str) -> int:
    """A colour as the one number that its RGBA pixel reads as."""
    return int.from_bytes([*to_rgb(color), OPAQUE], "little")


def _define_pattern(scene: Scene, plan: MapPlan, repeat: int, content: str) -> str:
    """Add a pattern whose tile is `repeat` hexes each way, and give the value of `fill` that uses it."""
    left, top = plan.layout.center((0, 0))
    right, bottom = plan.layout.center((repeat, repeat))
    return scene.define_pattern(left, top, right - left, bottom - top, content)


def _draw_variants(plan: MapPlan) -> dict[str, list[str]]:
    """The SVG of each variant of a terrain's marks, at the map's size, for the terrains that have any."""
    variants_of = defaultdict(list)
    for ground in plan.grounds:
        for variant in range(_VARIANTS):
            if marks := textures.draw_marks(ground.texture, ground.color, variant):
                variants_of[ground.name].append(f'<g transform="scale({plan.unit / 100:.3f})">{marks}</g>')
    return variants_of


def _choose_variant(cell: Cell) -> int:
    """A variant that no neighbour has."""
    column, row = cell
    return (column + 3 * row) % _VARIANTS


def _draw_hexsides(plan: MapPlan, cells: Iterable[Cell]) -> str:
    """Three sides of each hex, with the centre of the map's first hex as 0, 0. Neighbours draw the others."""
    origin = plan.layout.center((0, 0))
    data = ""
    for cell in cells:
        four_corners = plan.layout.corners(cell)[:4]
        data += write_path_data(np.subtract(four_corners, origin))
    return f'<path d="{data}" {make_pen(GRID_INK, max(0.9, plan.unit / 90), opacity=0.4)}/>'
