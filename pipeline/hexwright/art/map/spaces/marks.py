"""The marks of terrain, such as trees, that are spread over areas.

In SVG they are clipped to each area. A renderer is slow at that, so on a picture they are stamped afterwards.
"""

import itertools
import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import shapely
from PIL import Image, ImageDraw

from hexwright.art.colors import RGB, to_rgb
from hexwright.art.map import textures
from hexwright.art.map.curves import make_noise
from hexwright.art.map.scene import Scene
from hexwright.art.map.spaces.plan import Site, SpacePlan
from hexwright.art.map.stamps import render_stamp
from hexwright.art.map.styles import TerrainLook
from hexwright.model.maps import split_terrain

# In units.
_APART, _JITTER, _STAMP_REACH = 0.86, 0.07, 0.7
_VARIANTS = 7
# A vast map gets larger marks, and so no more than this many.
_MOST_MARKS = 6000
# These stand once in an area, where others are spread all over it.
_LONE_TEXTURES = ("town", "fort")


class _Mark(NamedTuple):
    variant: int
    x: int
    y: int


class _StampedArea(NamedTuple):
    """An area and its marks, in the pixels of a band. A mark is placed by its stamp's top left corner."""

    outline: list[tuple[int, int]]
    color: RGB
    stamps: list[Image.Image]
    marks: list[_Mark]

    def stamp(self, band: Image.Image) -> None:
        """Stamp only its bare ground, since marks belong under the borders, the lines and the names."""
        xs, ys = zip(*self.outline, strict=True)
        left, top = max(0, min(xs)), max(0, min(ys))
        right, bottom = min(band.width, max(xs)), min(band.height, max(ys))
        if left >= right or top >= bottom:
            return
        patch = band.crop((left, top, right, bottom))
        inside = Image.new("1", patch.size)
        ImageDraw.Draw(inside).polygon([(x - left, y - top) for x, y in self.outline], fill=1)
        is_bare = (np.asarray(patch)[..., :3] == self.color).all(axis=2) & np.asarray(inside)
        for variant, x, y in self.marks:
            patch.paste(self.stamps[variant], (x - left, y - top), self.stamps[variant])
        band.paste(patch, (left, top), Image.fromarray(is_bare))


@dataclass(frozen=True)
class BandMarks:
    """What is stamped on one band of a picture. Call it with the band."""

    areas: list[_StampedArea]

    def __call__(self, band: Image.Image) -> None:
        for area in self.areas:
            area.stamp(band)


class AreaMarks:
    """Where a map's marks stand. Each is drawn once."""

    def __init__(self, plan: SpacePlan) -> None:
        self._plan = plan
        self._areas = [site for site in plan.sites if site.is_area]
        ground = sum(plan.shapes[area.name].area for area in self._areas)
        self._unit = max(plan.unit, math.sqrt(ground / _MOST_MARKS))
        self._reach = math.ceil(self._unit * _STAMP_REACH)
        self._ids: dict[TerrainLook, list[str]] = {}
        self._stamps: dict[TerrainLook, list[Image.Image]] = {}

    def write_svg(self, scene: Scene, area: Site, path: str) -> str:
        """The marks of an area, clipped to its path. Empty if its terrain has none."""
        look = area.terrain
        if look is None:
            return ""
        if look not in self._ids:
            self._ids[look] = [scene.define("g", svg) for svg in self._draw_variants(look)]
        ids = self._ids[look]
        marks = self._scatter(area, look, len(ids))
        if not marks:
            return ""
        uses = "".join(f'<use href="#{ids[variant]}" x="{x}" y="{y}"/>' for variant, x, y in marks)
        clip = scene.define("clipPath", f'<path d="{path}"/>')
        return f'<g clip-path="url(#{clip})">{uses}</g>'

    def select_band(self, top: int, bottom: int) -> BandMarks:
        """The stamps of the areas that reach into these rows of pixels."""
        areas = []
        for area in self._areas:
            _, highest, _, lowest = self._plan.shapes[area.name].bounds
            look = area.terrain
            if look is None or lowest < top or highest > bottom:
                continue
            stamps, marks = self._render_variants(look), []
            for variant, x, y in self._scatter(area, look, len(stamps)):
                if top - self._reach <= y <= bottom + self._reach:
                    marks.append(_Mark(variant, x - self._reach, y - self._reach - top))
            if marks:
                outline = [(round(x), round(y) - top) for x, y in area.outline]
                areas.append(_StampedArea(outline, to_rgb(look.color), stamps, marks))
        return BandMarks(areas)

    def _draw_variants(self, look: TerrainLook) -> list[str]:
        """The SVG of each variant of a terrain's marks, at the map's size. Empty if it has none."""
        # An area has room for the parts of a mix to take turns, each at its full size.
        parts = itertools.cycle(split_terrain(look.texture))
        variants = [textures.draw_marks(next(parts), look.color, variant) for variant in range(_VARIANTS)]
        return [f'<g transform="scale({self._unit / 100:.3f})">{svg}</g>' for svg in variants if svg]

    def _render_variants(self, look: TerrainLook) -> list[Image.Image]:
        if look not in self._stamps:
            self._stamps[look] = [render_stamp(svg, self._reach) for svg in self._draw_variants(look)]
        return self._stamps[look]

    def _scatter(self, area: Site, look: TerrainLook, variant_count: int) -> list[_Mark]:
        """The marks of an area, in staggered rows that are shaken a little."""
        if not variant_count:
            return []
        if look.texture in _LONE_TEXTURES:
            x, y = area.center
            return [_Mark(0, round(x), round(y))]
        shape, step = self._plan.shapes[area.name], self._unit * _APART
        left, top, right, bottom = (math.floor(edge / step) for edge in shape.bounds)
        rows, columns = np.mgrid[top : bottom + 2, left - 1 : right + 2].reshape(2, -1)
        points = np.column_stack((columns + rows % 2 / 2, rows)) * step
        points += make_noise(points) * self._unit * _JITTER
        is_near = shapely.contains_xy(shape.buffer(self._unit / 3), *points.T)
        variants = (columns + 3 * rows) % variant_count
        near = zip(variants[is_near].tolist(), points[is_near].tolist(), strict=True)
        return [_Mark(variant, round(x), round(y)) for variant, (x, y) in near]
