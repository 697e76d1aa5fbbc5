"""A map over as many pages as it needs, which overlap so that they can be glued together."""

import io
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import NamedTuple

from PIL import Image

from hexwright.art.canvas import render_svg
from hexwright.art.colors import WHITE
from hexwright.art.font import list_font_paths
from hexwright.art.map import make_map_picture
from hexwright.art.map.scans import ScannedMap
from hexwright.art.render import render_all
from hexwright.export.paper.pages import Paper, PrintPage
from hexwright.export.paper.pen import PagePen, PaperBox
from hexwright.export.paper.sides import decode
from hexwright.files import find_cache_folder
from hexwright.findings import CallError, Source
from hexwright.formats.images import read_pixels
from hexwright.model.game import Game
from hexwright.model.maps import GameMap

# In millimetres. Neighbouring pages share a strip, and are cut along its middle.
_OVERLAP = 10
_MARK_START, _MARK_END = 1, 5
# About 200 to the inch, at which a hex's number is sharp.
_DOTS_PER_MM = 8
_JPEG_QUALITY = 88
# More would cover a floor, so the counters' size is likelier to be a slip.
_MOST_PAGES = 500


class _MapPart(NamedTuple):
    """What one page shows."""

    column: int
    row: int
    pixels: tuple[int, int, int, int]  # left, top, right and bottom
    is_last_across: bool
    is_last_down: bool


@dataclass(frozen=True)
class _DrawnPart:
    """Part of a drawn map, as a drawing so that cores share the work. Its `png` gives a JPEG."""

    svg: str

    def png(self) -> bytes:
        return _encode_jpeg(render_svg(self.svg, list_font_paths()))


def lay_out_map(game: Game, map: GameMap, scale: float, paper: Paper) -> list[PrintPage]:
    """`scale` is the millimetres to a pixel. The paper is turned if that saves pages."""
    paper = min(paper, paper.turned, key=lambda way: math.prod(_count_pages(map, scale, way.room)))
    across, down = _count_pages(map, scale, paper.room)
    if across * down > _MOST_PAGES:
        raise CallError(
            f"the map {map.name} would take {across * down:,} pages, and the limit is {_MOST_PAGES}; "
            "choose smaller counters with --counter-mm"
        )
    parts = _divide(map, scale, paper.room)
    pages = []
    for part, jpeg in zip(parts, _render(game, map, parts, scale), strict=True):
        caption, advice = "", "The whole map."
        if len(parts) > 1:
            if _is_blank(jpeg):
                continue
            caption = f"row {part.row + 1} of {down}, column {part.column + 1} of {across}"
            advice = "Cut the left and top edges from mark to mark, and lay them on the neighbours' marks."
        pages.append(PrintPage(paper, partial(_draw_part, part, jpeg, scale, paper.room), caption, advice))
    return pages


def _count_pages(map: GameMap, scale: float, room: PaperBox) -> tuple[int, int]:
    width, height = map.size
    across = math.ceil((width * scale - _OVERLAP) / (room.width - _OVERLAP))
    down = math.ceil((height * scale - _OVERLAP) / (room.height - _OVERLAP))
    return max(1, across), max(1, down)


def _divide(map: GameMap, scale: float, room: PaperBox) -> list[_MapPart]:
    """Parts of one size, so that the last page is never a sliver."""
    (width, height), (across, down) = map.size, _count_pages(map, scale, room)
    overlap = _measure_overlap(scale)
    lefts = [(width - overlap) * column // across for column in range(across + 1)]
    tops = [(height - overlap) * row // down for row in range(down + 1)]
    parts = []
    for row, column in product(range(down), range(across)):
        pixels = (lefts[column], tops[row], lefts[column + 1] + overlap, tops[row + 1] + overlap)
        parts.append(_MapPart(column, row, pixels, column == across - 1, row == down - 1))
    return parts


def _measure_overlap(scale: float) -> int:
    """In whole pixels, so that two pages' marks point at just the same line of the map."""
    return int(_OVERLAP / scale)


def _render(game: Game, map: GameMap, parts: Sequence[_MapPart], scale: float) -> list[bytes]:
    picture = make_map_picture(game, map)
    if isinstance(picture, ScannedMap):
        if map.picture and (map.picture.width, map.picture.height) == map.size and map.picture.kind != "svg":
            whole = decode(map.picture)
        else:
            whole = read_pixels(render_all([picture], find_cache_folder())[0], Source(map.name))
        return [_encode_jpeg(whole.crop(part.pixels)) for part in parts]

    scene, zoom = picture.draw_whole_scene(), scale * _DOTS_PER_MM
    drawings = [_DrawnPart(scene.write_part(part.pixels, zoom)) for part in parts]
    return render_all(drawings, cache=None)


def _encode_jpeg(image: Image.Image) -> bytes:
    on_paper = Image.new("RGB", image.size, WHITE)
    on_paper.paste(image, mask=image if image.mode == "RGBA" else None)
    file = io.BytesIO()
    on_paper.save(file, "JPEG", quality=_JPEG_QUALITY, subsampling="4:4:4")
    return file.getvalue()


def _is_blank(jpeg: bytes) -> bool:
    with Image.open(io.BytesIO(jpeg)) as image:
        return image.getcolors(maxcolors=1) is not None


def _draw_part(part: _MapPart, jpeg: bytes, scale: float, room: PaperBox, pen: PagePen) -> None:
    left, top, right, bottom = part.pixels
    box = room._replace(width=(right - left) * scale, height=(bottom - top) * scale)
    pen.paste(jpeg, box)

    inner, outer = box.grow(_MARK_START), box.grow(_MARK_END)
    seams = box.grow(-_measure_overlap(scale) * scale / 2)
    for x, has_neighbor in ((seams.left, part.column > 0), (seams.right, not part.is_last_across)):
        if has_neighbor:
            pen.rule(x, outer.top, x, inner.top)
            pen.rule(x, inner.bottom, x, outer.bottom)
    for y, has_neighbor in ((seams.top, part.row > 0), (seams.bottom, not part.is_last_down)):
        if has_neighbor:
            pen.rule(outer.left, y, inner.left, y)
            pen.rule(inner.right, y, outer.right, y)
