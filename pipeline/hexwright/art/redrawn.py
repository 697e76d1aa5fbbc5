"""A user's SVG that VASSAL may fail on, drawn here instead."""

import base64
from dataclasses import dataclass

from hexwright.findings import Source
from hexwright.formats.images import digest_image
from hexwright.formats.picture import Picture
from hexwright.formats.svg_drawing import draw_svg

# Finer than the image, so that it stays sharp when a player zooms in.
_ZOOM = 2
# In pixels. Anything larger is a map or a chart, which VASSAL cuts into tiles only if it is a PNG.
_LARGEST_PIECE = 4_000_000


@dataclass(frozen=True, repr=False)
class Redrawn:
    """The image as pixels. Those of a piece are put into an SVG, since saved games know it by its name."""

    picture: Picture
    file: str

    def __repr__(self) -> str:
        return f"Redrawn({digest_image(self.picture.data)})"

    @property
    def kind(self) -> str:
        """The ending of its file's name."""
        return "svg" if self.picture.width * self.picture.height <= _LARGEST_PIECE else "png"

    def png(self) -> bytes:
        if self.kind == "png":
            return draw_svg(self.picture.data, Source(self.file))
        pixels = base64.b64encode(draw_svg(self.picture.data, Source(self.file), _ZOOM)).decode()
        size = f'width="{self.picture.width}" height="{self.picture.height}"'
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" {size}>'
            f'<image {size} image-rendering="optimizeQuality" '
            f'xlink:href="data:image/png;base64,{pixels}"/></svg>'
        ).encode()
