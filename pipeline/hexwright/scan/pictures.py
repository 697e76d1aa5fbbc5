"""Opening scans, and drawing on them to show what was found."""

import io
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from hexwright.board.lattice import Cell, Layout
from hexwright.findings import CallError, Source
from hexwright.formats.images import read_pixels
from hexwright.formats.text import read_bytes
from hexwright.limits import FILE_BYTES

# By size in pixels, and whether bold.
Fonts = Callable[[float, bool], ImageFont.FreeTypeFont]

_MARK = (230, 0, 140)
_MOST_PIXELS = 40e6


def open_scan(path: Path) -> Image.Image:
    return read_pixels(read_bytes(path, path.as_posix(), FILE_BYTES), Source(path.as_posix()))


def on_white(image: Image.Image) -> Image.Image:
    if image.mode == "RGB":
        return image
    flat = Image.new("RGB", image.size, "white")
    flat.paste(image, mask=image)
    return flat


def overlay(
    image: Image.Image, layout: Layout, outlined: Iterable[Cell], labels: Mapping[Cell, str], fonts: Fonts
) -> Image.Image:
    """The scan with hexes outlined and labelled. Small hexes that have labels are enlarged."""
    scale = max(1, min(56 / layout.dy, math.sqrt(_MOST_PIXELS / image.width / image.height))) if labels else 1
    picture = image.resize((round(image.width * scale), round(image.height * scale)))
    layout = replace(
        layout, x=layout.x * scale, y=layout.y * scale, dx=layout.dx * scale, dy=layout.dy * scale
    )
    draw, width = ImageDraw.Draw(picture), max(1, round(layout.dy / 45))
    for cell in outlined:
        (x, y), corners = layout.center(cell), layout.corners(cell)
        draw.line([*corners, corners[0]], _MARK, width)
        if not labels:
            draw.ellipse((x - width - 1, y - width - 1, x + width + 1, y + width + 1), _MARK)
    font = fonts(round(layout.dy / 5), True)
    for cell, label in labels.items():
        # In the middle, so as not to hide the printed label that it is to be compared with.
        (x, y), (left, top, right, bottom) = (
            layout.center(cell),
            draw.textbbox((0, 0), label, font, "mm", 0, "center"),
        )
        draw.rectangle((x + left - 2, y + top - 2, x + right + 1, y + bottom + 1), "white")
        draw.text((x, y), label, _MARK, font, "mm", 0, "center")
    return picture


def encoded(picture: Image.Image, path: Path) -> bytes:
    """As the kind of file that `path` names."""
    out = io.BytesIO()
    if path.suffix.lower() == ".png":
        picture.save(out, "PNG", compress_level=1 if picture.width * picture.height > 1e6 else 6)
    elif max(picture.size) > 65_500:
        raise CallError(f"{path}: this picture is too long for JPEG; name a .png file")
    else:
        picture.save(out, "JPEG", quality=85, subsampling=0)
    return out.getvalue()
