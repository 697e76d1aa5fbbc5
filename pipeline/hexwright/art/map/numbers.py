"""Hex numbers. There are too many to set as text in a picture, so they are stamped on it letter by letter."""

import functools
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

import numpy as np
import shapely
from PIL import Image, ImageDraw

from hexwright.art import font
from hexwright.art.colors import RGB, contrast, css, rgb
from hexwright.art.map.lines import Course
from hexwright.art.map.plan import Plan
from hexwright.art.map.scene import Scene
from hexwright.art.map.styles import LAND

Box = tuple[float, float, float, float]

_ON_LAND, _ON_WATER, _ON_DARK = (104, 94, 74), (78, 124, 156), (240, 236, 224)


def boxes(plan: Plan) -> Iterator[Box]:
    size = _size(plan)
    for label, x, y, _ in _numbers(plan):
        half = len(label) * size * 0.26
        yield x - half, y - size * 0.8, x + half, y + size * 0.08


def clear_ground(scene: Scene, plan: Plan, courses: list[Course]) -> None:
    """A road or a railway fades where it passes under a number."""
    room, colors = list(boxes(plan)), {ground.name: ground.color for ground in plan.grounds}
    layer = scene.layer('fill-opacity="0.8"')
    lines = shapely.STRtree([shapely.LineString(course.points) for course in courses])
    for index in np.unique(lines.query(shapely.box(*np.array(room).T), "intersects")[0]).tolist():
        (left, top, right, bottom), color = room[index], colors.get(plan.tiles[index].terrain or "", LAND)
        plate = f'x="{left:.0f}" y="{top:.0f}" width="{right - left:.0f}" height="{bottom - top + 1:.0f}"'
        layer.add(f'<rect {plate} rx="3" fill="{color}"/>', top, bottom)


def write(scene: Scene, plan: Plan) -> None:
    by_ink: dict[RGB, list[str]] = {}
    for label, x, y, ink in _numbers(plan):
        by_ink.setdefault(ink, []).append(f'<text x="{x}" y="{y}">{escape(label)}</text>')
    for ink, texts in by_ink.items():
        scene.layer(f'font-size="{_size(plan)}" fill="{css(ink)}"').add("".join(texts))


class Numbers(NamedTuple):
    """Those on one band of a picture."""

    numbers: list[tuple[str, int, int, RGB]]
    size: int
    top: int

    def stamp(self, band: Image.Image) -> None:
        draw = ImageDraw.Draw(band)
        for label, x, y, ink in self.numbers:
            glyphs = [_glyph(letter, self.size) for letter in label]
            x -= sum(advance for _, advance in glyphs) // 2
            for mask, advance in glyphs:
                draw.bitmap((x - 1, y - self.size - self.top), mask, ink)
                x += advance


def within(plan: Plan, top: int, bottom: int) -> Numbers:
    size = _size(plan)
    return Numbers(list(_numbers(plan, top - size, bottom + size)), size, top)


def _size(plan: Plan) -> int:
    return max(7, round(2.5 + plan.unit * 0.105))


def _numbers(plan: Plan, top: float = -1e9, bottom: float = 1e9) -> Iterator[tuple[str, int, int, RGB]]:
    """Each label, the middle of its baseline, and its ink."""
    inks: dict[str | None, RGB] = {}
    for ground in plan.grounds:
        ink = _ON_WATER if ground.water else _ON_LAND
        inks[ground.name] = max(ink, _ON_DARK, key=lambda c: contrast(c, rgb(ground.color)))
    rise = plan.unit * (0.39 if plan.layout.lattice.pointy else 0.42) - _size(plan) * font.CAP_HEIGHT
    for tile, (x, y) in zip(plan.tiles, plan.centers, strict=True):
        if top <= y - rise <= bottom:
            yield tile.label, round(x), round(y - rise), inks.get(tile.terrain, _ON_LAND)


@functools.lru_cache(maxsize=512)
def _glyph(letter: str, size: int) -> tuple[Image.Image, int]:
    face = font.font(size)
    advance = round(face.getlength(letter))
    mask = Image.new("L", (advance + 3, size * 3 // 2))
    ImageDraw.Draw(mask).text((1, size), letter, 255, face, "ls")
    return mask, advance
