"""A scene as a PNG of 256 colours.

It is drawn in bands, strips of the map's full width, which saves memory and lets cores share the work.
"""

import hashlib
import io
import math
import pickle
import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from hexwright.art import font
from hexwright.art.canvas import encode_png, render_svg
from hexwright.art.map.scene import Scene
from hexwright.art.render import render_all

Stamper = Callable[[Image.Image], None]
ColorRows = NDArray[np.uint8]  # a row of red, green and blue for each

# Thinner bands leave less to draw after a change, but each must be written out to see whether it has changed.
BAND_PIXELS = 2_000_000

_PALETTE_SIZE = 256
_ALL_COLORS = 1 << 24
# Only the commonest colours may join a palette, which keeps the choice quick.
_MOST_CANDIDATES = 4000
# So many colours are matched at once, which keeps the table of their distances small.
_MATCHED_AT_ONCE = 4096
# More than the squared distance between any two colours.
_FAR = 1 << 20


class _IndexedBand(NamedTuple):
    """A band in 256 colours of its own."""

    palette: ColorRows
    counts: NDArray[np.uint32]  # how many pixels have each
    deflated_pixels: bytes

    def pack(self) -> bytes:
        return self.palette.tobytes() + self.counts.astype("<u4").tobytes() + self.deflated_pixels

    @classmethod
    def unpack(cls, packed: bytes) -> "_IndexedBand":
        stream = io.BytesIO(packed)
        palette = np.frombuffer(stream.read(_PALETTE_SIZE * 3), np.uint8).reshape(-1, 3)
        counts = np.frombuffer(stream.read(_PALETTE_SIZE * 4), "<u4")
        return cls(palette, counts, stream.read())


@dataclass(frozen=True, repr=False)
class _BandDrawing:
    """One band, as a drawing so that it is cached like one: a changed hex redraws only its own band.

    Its `png` gives a packed `_IndexedBand`, not a PNG.
    """

    svg: str
    stamp: Stamper | None

    def __repr__(self) -> str:
        return hashlib.sha256(pickle.dumps((self.svg, self.stamp))).hexdigest()

    def png(self) -> bytes:
        return _draw_band(self.svg, self.stamp).pack()


def rasterize(
    scene: Scene, select_stamper: Callable[[int, int], Stamper] | None, cache: Path | None = None
) -> bytes:
    """The scene as a PNG.

    `select_stamper` takes a band's top and bottom, and gives a function that stamps the rest on that band's
    image. That function is pickled, to be sent to a worker.
    """
    band_height = max(1, BAND_PIXELS // scene.width)
    drawings = []
    for top in range(0, scene.height, band_height):
        bottom = min(top + band_height, scene.height)
        stamp = select_stamper(top, bottom) if select_stamper else None
        drawings.append(_BandDrawing(scene.write_svg(top, bottom), stamp))
    # A lone band is cached as the whole map.
    packed = render_all(drawings, cache if len(drawings) > 1 else None)
    bands = list(map(_IndexedBand.unpack, packed))

    palette = _merge_palettes(bands)
    image = Image.new("P", (scene.width, scene.height))
    for i, band in enumerate(bands):
        new_indexes = _match_colors(band.palette, palette).tobytes()
        pixels = zlib.decompress(band.deflated_pixels).translate(new_indexes)
        size = (scene.width, len(pixels) // scene.width)
        image.paste(Image.frombytes("P", size, pixels), (0, i * band_height))
    image.putpalette(palette.tobytes())
    return encode_png(image, compress_level=5)


def _draw_band(svg: str, stamp: Stamper | None) -> _IndexedBand:
    """Render a band, stamp it, and reduce it to 256 colours."""
    image = render_svg(svg, font.list_font_paths())
    if stamp:
        stamp(image)
    # Each pixel as one number, less its alpha.
    codes = np.frombuffer(image.tobytes(), "<u4") & (_ALL_COLORS - 1)
    distinct_codes, counts = np.unique(codes, return_counts=True)
    colors = distinct_codes.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3]

    palette = _choose_palette(colors, counts)
    indexes = _match_colors(colors, palette)
    index_of_code = np.zeros(_ALL_COLORS, np.uint8)
    index_of_code[distinct_codes] = indexes
    totals = np.bincount(indexes, weights=counts, minlength=_PALETTE_SIZE).astype(np.uint32)
    return _IndexedBand(palette, totals, zlib.compress(index_of_code[codes].tobytes(), 1))


def _merge_palettes(bands: Sequence[_IndexedBand]) -> ColorRows:
    """One palette for the whole map, chosen from the bands' own."""
    counts: Counter[tuple[int, ...]] = Counter()
    for band in bands:
        for color, count in zip(band.palette.tolist(), band.counts.tolist(), strict=True):
            counts[tuple(color)] += count
    return _choose_palette(np.array(list(counts), np.uint8), np.array(list(counts.values())))


def _choose_palette(colors: ColorRows, counts: NDArray[np.intp]) -> ColorRows:
    """256 of the colours, chosen so that large areas of one colour keep it exactly.

    Each choice is the colour with the greatest error so far: its number of pixels, times its squared distance
    from the nearest one chosen.
    """
    commonest = np.argsort(-counts, kind="stable")[:_MOST_CANDIDATES]
    channels = colors[commonest].T.astype(np.int32, order="C")
    weights = counts[commonest].astype(float)
    errors = np.full(len(commonest), _FAR)
    chosen = []
    for _ in range(_PALETTE_SIZE):
        worst = np.argmax(errors * weights)
        chosen.append(worst)
        distances = ((channels - channels[:, [worst]]) ** 2).sum(axis=0)
        errors = np.minimum(errors, distances)
    return colors[commonest[chosen]]


def _match_colors(colors: ColorRows, palette: ColorRows) -> NDArray[np.uint8]:
    """The index in the palette of the nearest to each colour."""
    known = palette.astype(np.int32)
    known_squares = (known**2).sum(axis=1)
    indexes = []
    for part in np.array_split(colors.astype(np.int32), math.ceil(len(colors) / _MATCHED_AT_ONCE)):
        # The squared distances, less each colour's own square, which is the same along its row.
        distances = known_squares - 2 * part @ known.T
        indexes.append(distances.argmin(axis=1))
    return np.concatenate(indexes).astype(np.uint8)
