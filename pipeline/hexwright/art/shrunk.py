"""A user's own image, made smaller."""

from dataclasses import dataclass

from PIL import Image

from hexwright.art.canvas import encode_png
from hexwright.findings import Source
from hexwright.formats.images import digest_image, read_pixels


@dataclass(frozen=True, repr=False)
class Shrunk:
    data: bytes
    size: tuple[int, int]

    def __repr__(self) -> str:
        return f"Shrunk({digest_image(self.data)}, {self.size})"

    def png(self) -> bytes:
        image = read_pixels(self.data, Source("image"))
        return encode_png(image.resize(self.size, Image.Resampling.LANCZOS))
