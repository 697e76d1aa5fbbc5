"""Pictures that the page may fetch. A large one is cut into tiles, so that only what is in view is sent."""

import hashlib
import math
import threading
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PIL import Image

from hexwright.art.cache import make_key
from hexwright.art.font import use_fonts
from hexwright.art.map.drawing import DrawnMap
from hexwright.art.map.spaces.drawing import DrawnSpaces
from hexwright.art.render import Drawing
from hexwright.art.workers import Worker
from hexwright.editor.tiles import TilePlace, cut_tile, draw_tile, lay_on_paper
from hexwright.formats.fonts import FontFile

_SCAN_TILE = 512
# Most of the cost of a drawn tile is the same whatever its size.
_DRAWN_TILE = 1024
# Decoded pictures are forgotten past this many pixels, at four bytes each. The newest is always kept.
_MOST_PIXELS = 60_000_000
_MOST_OFFERS = 64
# A map of so few pixels is drawn in less time than a worker takes to start.
_SMALL_MAP = 2_000_000

# What the page's TiledPicture needs.
PictureOffer = dict[str, Any]


class PictureShelf:
    """Only what has been offered can be fetched, so no request ever names a file."""

    def __init__(self) -> None:
        self._tilers: dict[str, Callable[[TilePlace], bytes]] = {}
        self._levels: dict[str, list[Image.Image]] = {}  # each half as wide as the one before
        self._faces: dict[str, tuple[Drawing, tuple[FontFile, ...]]] = {}
        self._lettering = threading.Lock()
        self._worker: Worker | None = None
        self._offering, self._decoding, self._drawing = (threading.Lock() for _ in range(3))

    def offer(self, identity: bytes, size: tuple[int, int], make: Callable[[], Image.Image]) -> PictureOffer:
        """Offer an image. `identity` is whatever decides its pixels, such as its file's contents."""
        key = _make_key(identity)
        return self._keep(key, size, _SCAN_TILE, partial(self._cut, key, make))

    def offer_drawing(self, drawing: DrawnMap | DrawnSpaces, fonts: tuple[FontFile, ...]) -> PictureOffer:
        """Offer a map that has no scan. Each tile is drawn when it is asked for."""
        key = _make_key(repr((drawing, fonts)).encode("utf-8", "replace"))
        return self._keep(key, drawing.plan.size, _DRAWN_TILE, partial(self._draw, key, drawing, fonts))

    def offer_faces(self, faces: Sequence[Drawing], fonts: tuple[FontFile, ...]) -> list[str]:
        """Offer small images in place of those offered before, and give their addresses."""
        keys = [make_key(face, fonts) for face in faces]
        self._faces = {key: (face, fonts) for key, face in zip(keys, faces, strict=True)}
        return [f"faces/{key}" for key in keys]

    def make_face(self, key: str) -> bytes:
        """A PNG. Raises LookupError if there is no such image."""
        face, fonts = self._faces[key]
        with self._lettering, use_fonts(fonts):
            return face.png()

    def make_tile(self, key: str, place: TilePlace) -> bytes:
        """A JPEG. Raises LookupError if there is no such tile."""
        return self._tilers[key](place)

    def close(self) -> None:
        with self._drawing:
            if self._worker:
                self._worker.close()
            self._worker = None

    def _keep(
        self, key: str, size: tuple[int, int], side: int, tiler: Callable[[TilePlace], bytes]
    ) -> PictureOffer:
        def make_if_there(place: TilePlace) -> bytes:
            if not place.lies_in(size, side):
                raise LookupError(key)
            return tiler(place)

        with self._offering:
            self._tilers.pop(key, None)
            self._tilers[key] = make_if_there
            if len(self._tilers) > _MOST_OFFERS:
                del self._tilers[next(iter(self._tilers))]
        return {"url": f"tiles/{key}", "size": size, "tile": side}

    def _cut(self, key: str, make: Callable[[], Image.Image], place: TilePlace) -> bytes:
        with self._decoding:
            self._levels[key] = levels = self._levels.pop(key, None) or [lay_on_paper(make())]
            while len(levels) <= place.level:
                levels.append(levels[-1].reduce(2))
            while len(self._levels) > 1 and self._count_pixels() > _MOST_PIXELS:
                del self._levels[next(iter(self._levels))]
        return cut_tile(levels[place.level], place, _SCAN_TILE)

    def _draw(
        self, key: str, drawing: DrawnMap | DrawnSpaces, fonts: tuple[FontFile, ...], place: TilePlace
    ) -> bytes:
        """The tile, from another process, since edits would otherwise wait while it is drawn."""
        job = partial(draw_tile, key, drawing, fonts, place, _DRAWN_TILE)
        with self._drawing:
            if math.prod(drawing.plan.size) <= _SMALL_MAP:
                return job()
            try:
                self._worker = self._worker or Worker()
                (tile,) = self._worker.run([job])
            except (OSError, EOFError):
                self._worker = None
                return job()
        return tile

    def _count_pixels(self) -> int:
        return sum(whole.width * whole.height for whole, *_ in self._levels.values())


def _make_key(identity: bytes) -> str:
    return hashlib.sha256(identity).hexdigest()[:20]
