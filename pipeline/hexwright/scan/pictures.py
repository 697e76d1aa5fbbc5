"""Opening scans, and drawing on them to show what was found."""

import io
import logging
import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from PIL import Image, ImageChops, ImageDraw, ImageFont

from hexwright.board.lattice import Cell, Layout, Point
from hexwright.files import OutputKind, Verdict
from hexwright.findings import CallError, FindingError, Source
from hexwright.formats.images import find_doubts, read_pixels
from hexwright.formats.pdf_pages import draw_page, split_page
from hexwright.formats.text import read_bytes
from hexwright.limits import FILE_BYTES


class Fonts(Protocol):
    def __call__(self, size: float, bold: bool) -> ImageFont.FreeTypeFont:
        """The font of this size in pixels."""


MAGENTA = (230, 0, 140)  # which few maps use
# In pixels across. A smaller hex is enlarged to make its label legible, as far as the picture's size allows.
_LEGIBLE_HEX, _LARGEST_OVERLAY = 56, 40e6
# In pixels. Packing a larger PNG tightly takes longer than all the rest of the command.
_LARGEST_TIGHT_PNG = 1e6
_LONGEST_JPEG = 65_500
# Of 255. JPEG moves the colour of a thin line by up to this much.
_INK_TOLERANCE = 48


def find_scan_file(path: Path) -> Path:
    """The path without any `#page=2`."""
    file, _ = split_page(path.name)
    return path.with_name(file)


def name_scan(path: Path) -> str:
    """What the files that are made from a scan are named after: `sheet`, or `sheet-p2` for a page."""
    _, page = split_page(path.name)
    stem = find_scan_file(path).stem
    return f"{stem}-p{page.number}" if page and page.number else stem


def open_scan(path: Path) -> Image.Image:
    """The pixels of an image, or of a PDF's page. What will look wrong in an SVG is logged as a warning."""
    file = find_scan_file(path)
    at = Source(file.as_posix())
    data = read_bytes(file, at.file, FILE_BYTES)
    _, page = split_page(path.name)
    if page:
        return draw_page(data, page, at)
    for doubt in find_doubts(data, at):
        logging.getLogger("hexwright").warning(
            "%s: warning: %s; %s [%s]", doubt.file, doubt.message, doubt.hint, doubt.check
        )
    return read_pixels(data, at)


def put_on_white(image: Image.Image) -> Image.Image:
    """The picture as RGB, with white where it is transparent."""
    if image.mode == "RGB":
        return image
    flat = Image.new("RGB", image.size, "white")
    flat.paste(image, mask=image)
    return flat


def draw_overlay(
    image: Image.Image, layout: Layout, outlined: Iterable[Cell], labels: Mapping[Cell, str], fonts: Fonts
) -> Image.Image:
    """The scan with hexes outlined. Each has its label in the middle or, if there are no labels, a dot."""
    scale = _choose_enlargement(image, layout) if labels else 1
    picture = image.resize((round(image.width * scale), round(image.height * scale)))
    layout = replace(
        layout, x=layout.x * scale, y=layout.y * scale, dx=layout.dx * scale, dy=layout.dy * scale
    )
    draw = ImageDraw.Draw(picture)
    line_width = max(1, round(layout.dy / 45))
    for cell in outlined:
        corners = layout.corners(cell)
        draw.line([*corners, corners[0]], MAGENTA, line_width)
        if not labels:
            _draw_dot(draw, layout.center(cell), radius=line_width + 1)
    font = fonts(round(layout.dy / 5), bold=True)
    for cell, label in labels.items():
        # In the middle, so as not to hide the printed label that it is to be compared with.
        _draw_label(draw, layout.center(cell), label, font)
    return picture


def encode_picture(picture: Image.Image, path: Path) -> bytes:
    """The picture as PNG or JPEG, whichever `path` names."""
    out = io.BytesIO()
    if path.suffix.lower() == ".png":
        is_large = picture.width * picture.height > _LARGEST_TIGHT_PNG
        picture.save(out, "PNG", compress_level=1 if is_large else 6)
    elif max(picture.size) > _LONGEST_JPEG:
        raise CallError(f"{path}: this picture is too long for JPEG; name a .png file")
    else:
        picture.save(out, "JPEG", quality=85, subsampling=0)
    return out.getvalue()


def _judge_proof(content: bytes) -> Verdict:
    """A picture without the overlay's ink is no proof. One with it may still be a map."""
    try:
        image = put_on_white(read_pixels(content, Source("")))
    except FindingError:
        return Verdict.REFUSE
    ink = Image.new("1", image.size, 1)
    for band, wanted in enumerate(MAGENTA):
        is_near = [abs(level - wanted) <= _INK_TOLERANCE for level in range(256)]
        ink = ImageChops.logical_and(ink, image.getchannel(band).point(is_near, "1"))
    return Verdict.SET_ASIDE if ink.getbbox() else Verdict.REFUSE


PROOF = OutputKind("an earlier proof", _judge_proof)


def _choose_enlargement(image: Image.Image, layout: Layout) -> float:
    """The scale, of 1 or more, that makes labels legible without making the overlay too large."""
    wanted = _LEGIBLE_HEX / layout.dy
    allowed = math.sqrt(_LARGEST_OVERLAY / image.width / image.height)
    return max(1, min(wanted, allowed))


def _draw_dot(draw: ImageDraw.ImageDraw, centre: Point, radius: int) -> None:
    x, y = centre
    draw.ellipse((x - radius, y - radius, x + radius, y + radius), MAGENTA)


def _draw_label(draw: ImageDraw.ImageDraw, centre: Point, label: str, font: ImageFont.FreeTypeFont) -> None:
    x, y = centre
    left, top, right, bottom = draw.textbbox((0, 0), label, font, anchor="mm", spacing=0, align="center")
    draw.rectangle((x + left - 2, y + top - 2, x + right + 1, y + bottom + 1), "white")
    draw.text(centre, label, MAGENTA, font, anchor="mm", spacing=0, align="center")
