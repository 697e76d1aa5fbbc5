"""One tile of a picture, cut from an image or drawn from a map's plan."""

import io
import math
from dataclasses import replace
from typing import NamedTuple

from PIL import Image

from hexwright.art import font
from hexwright.art.canvas import render_svg
from hexwright.art.colors import to_rgb
from hexwright.art.map import numbers
from hexwright.art.map.drawing import DrawnMap
from hexwright.art.map.scene import Scene
from hexwright.art.map.spaces.drawing import DrawnSpaces
from hexwright.art.map.styles import PAPER
from hexwright.formats.fonts import FontFile

_JPEG_QUALITY = 90
# At a coarser level the hex numbers are too small to read, and would take most of the time.
_COARSEST_WITH_NUMBERS = 1

# The scene of the last map that this process drew, by its key.
_scenes: dict[str, Scene] = {}


class TilePlace(NamedTuple):
    level: int  # how often the picture is halved
    column: int
    row: int

    def lies_in(self, size: tuple[int, int], side: int) -> bool:
        width, height = size
        if self.level > max(0, math.ceil(math.log2(max(size) / side))):
            return False
        span = side << self.level
        return self.column * span < width and self.row * span < height


def cut_tile(halved: Image.Image, place: TilePlace, side: int) -> bytes:
    left, top = place.column * side, place.row * side
    return _encode(halved.crop((left, top, min(left + side, halved.width), min(top + side, halved.height))))


def draw_tile(
    key: str, drawing: DrawnMap | DrawnSpaces, fonts: tuple[FontFile, ...], place: TilePlace, side: int
) -> bytes:
    with font.use_fonts(fonts):
        if key not in _scenes:
            _scenes.clear()
            _scenes[key] = drawing.draw_plain_scene()
        scene = _scenes[key]
        span, scale = side << place.level, 1 << place.level
        left, top = place.column * span, place.row * span
        width, height = min(span, scene.width - left), min(span, scene.height - top)
        if isinstance(drawing, DrawnMap) and place.level <= _COARSEST_WITH_NUMBERS:
            scene = replace(scene, layers=list(scene.layers))
            numbers.write_numbers(scene, drawing.plan, within=(left, top, left + width, top + height))
        svg = scene.write_part((left, top, left + width, top + height), zoom=1 / scale)
        return _encode(lay_on_paper(render_svg(svg, font.list_font_paths())))


def lay_on_paper(image: Image.Image) -> Image.Image:
    """The image in RGB, with the paper's colour wherever it is transparent."""
    if image.mode == "RGB":
        return image
    if not image.has_transparency_data:
        return image.convert("RGB")
    image = image if image.mode == "RGBA" else image.convert("RGBA")
    paper = Image.new("RGB", image.size, to_rgb(PAPER))
    paper.paste(image, mask=image)
    return paper


def _encode(tile: Image.Image) -> bytes:
    out = io.BytesIO()
    tile.save(out, "JPEG", quality=_JPEG_QUALITY, subsampling=0)
    return out.getvalue()
