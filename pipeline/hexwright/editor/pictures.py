"""Pictures that the page may fetch. A large one is cut into tiles, so that only what is in view is sent."""

import hashlib
import io
import threading
from collections.abc import Callable
from typing import Any

from PIL import Image

from hexwright.art.colors import to_rgb
from hexwright.art.map.styles import PAPER

TILE_SIDE = 512
# Decoded pictures are forgotten past this many pixels, at four bytes each. The newest is always kept.
_MOST_PIXELS = 60_000_000
_MOST_OFFERS = 64
_JPEG_QUALITY = 90


class PictureShelf:
    """Only what has been offered can be fetched, so no request ever names a file."""

    def __init__(self) -> None:
        self._makers: dict[str, Callable[[], Image.Image]] = {}
        self._levels: dict[str, list[Image.Image]] = {}  # each half as wide as the one before
        self._offering = threading.Lock()
        self._decoding = threading.Lock()

    def offer(
        self, identity: bytes, size: tuple[int, int], make: Callable[[], Image.Image]
    ) -> dict[str, Any]:
        """What the page's TiledPicture needs. `identity` is whatever decides the pixels, such as the file."""
        key = hashlib.sha256(identity).hexdigest()[:20]
        with self._offering:
            self._makers.pop(key, None)
            self._makers[key] = make
            if len(self._makers) > _MOST_OFFERS:
                del self._makers[next(iter(self._makers))]
        return {"url": f"tiles/{key}", "size": size, "tile": TILE_SIDE}

    def cut_tile(self, key: str, level: int, column: int, row: int) -> bytes:
        """A JPEG of part of the picture, halved `level` times. Raises LookupError if it has no such part."""
        image = self._load_levels(key)[level]
        left, top = column * TILE_SIDE, row * TILE_SIDE
        if left >= image.width or top >= image.height:
            raise LookupError(key)
        tile = image.crop((left, top, min(left + TILE_SIDE, image.width), min(top + TILE_SIDE, image.height)))
        out = io.BytesIO()
        tile.save(out, "JPEG", quality=_JPEG_QUALITY, subsampling=0)
        return out.getvalue()

    def _load_levels(self, key: str) -> list[Image.Image]:
        with self._decoding:
            levels = self._levels.pop(key, None) or _halve_repeatedly(_lay_on_paper(self._makers[key]()))
            self._levels[key] = levels
            while len(self._levels) > 1 and self._count_pixels() > _MOST_PIXELS:
                del self._levels[next(iter(self._levels))]
            return levels

    def _count_pixels(self) -> int:
        return sum(whole.width * whole.height for whole, *_ in self._levels.values())


def _lay_on_paper(image: Image.Image) -> Image.Image:
    if image.mode == "RGB":
        return image
    image = image if image.mode == "RGBA" else image.convert("RGBA")
    paper = Image.new("RGB", image.size, to_rgb(PAPER))
    paper.paste(image, mask=image)
    return paper


def _halve_repeatedly(image: Image.Image) -> list[Image.Image]:
    """The image, and its halves down to one that fits a tile."""
    levels = [image]
    while max(image.size) > TILE_SIDE:
        image = image.reduce(2)
        levels.append(image)
    return levels
