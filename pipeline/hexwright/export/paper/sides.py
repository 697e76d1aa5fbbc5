"""One side of a counter or a card, as it is printed: square at the corners, and with no lit edge."""

import io
import math
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from PIL import Image

from hexwright.art.canvas import OPAQUE, encode_png
from hexwright.art.colors import RGB, WHITE
from hexwright.findings import Source
from hexwright.formats.images import digest_image, read_pixels
from hexwright.formats.picture import Picture
from hexwright.formats.svg_drawing import draw_svg

# An SVG is drawn with about so many pixels along its longer side, if it has fewer.
_SVG_PIXELS = 800
# As a share of its size: far enough in to miss a scan's dark rim, and short of the art.
_RIM_DEPTH = 0.04


class FlatDrawing(Protocol):
    def draw_flat(self) -> Image.Image: ...


@dataclass(frozen=True, repr=False)
class PrintedSide:
    art: Picture | FlatDrawing

    def __repr__(self) -> str:
        return f"PrintedSide({digest_image(self.art.data) if isinstance(self.art, Picture) else self.art})"

    def png(self) -> bytes:
        return encode_png(decode(self.art) if isinstance(self.art, Picture) else self.art.draw_flat())


def decode(picture: Picture) -> Image.Image:
    """A maker's picture, in RGB or RGBA."""
    data, at = picture.data, Source("")
    if picture.kind == "svg":
        data = draw_svg(data, at, zoom=math.ceil(_SVG_PIXELS / max(picture.width, picture.height)))
    return read_pixels(data, at)


def find_rim_color(png: bytes) -> RGB:
    """The colour along a side's edges, which is carried on beyond them so that a cut may stray."""
    pixels = np.asarray(Image.open(io.BytesIO(png)).convert("RGBA"))
    depth = int(min(pixels.shape[:2]) * _RIM_DEPTH)
    rim = np.concatenate([pixels[depth], pixels[-1 - depth], pixels[:, depth], pixels[:, -1 - depth]])
    opaque = rim[rim[:, 3] == OPAQUE]
    if len(opaque) < len(rim) / 2:
        return WHITE
    colors, counts = np.unique(opaque[:, :3], axis=0, return_counts=True)
    red, green, blue = colors[counts.argmax()].tolist()
    return red, green, blue
