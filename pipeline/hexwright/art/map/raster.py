"""A scene as a PNG of 256 colours. It is drawn in bands, which saves memory and lets cores share the work."""

import hashlib
import io
import pickle
import zlib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from hexwright.art import font
from hexwright.art.map.scene import Scene
from hexwright.art.render import render_all

Finish = Callable[[Image.Image], None]

BAND_PIXELS = 4_000_000
# Where the parts of what `_band` gives begin.
_COUNTS_AT, _PIXELS_AT = 256 * 3, 256 * 7


def rasterize(scene: Scene, finish: Callable[[int, int], Finish], cache: Path | None = None) -> bytes:
    """`finish` takes a band's top and bottom, and gives a function to draw on it that can be pickled."""
    step = max(1, BAND_PIXELS // scene.width)
    spans = [(top, min(top + step, scene.height)) for top in range(0, scene.height, step)]
    drawings = [_Band(scene.svg(*span), finish(*span)) for span in spans]
    bands = [zlib.decompress(band) for band in render_all(drawings, cache if len(spans) > 1 else None)]
    palettes = [np.frombuffer(band, np.uint8, _COUNTS_AT).reshape(256, 3) for band in bands]
    counts = Counter[bytes]()
    for band, palette in zip(bands, palettes, strict=True):
        for color, count in zip(palette, np.frombuffer(band, "<u4", 256, _COUNTS_AT).tolist(), strict=True):
            counts[color.tobytes()] += count
    shared = _palette(np.frombuffer(b"".join(counts), np.uint8).reshape(-1, 3), np.array([*counts.values()]))
    image = Image.new("P", (scene.width, scene.height))
    for (top, bottom), band, palette in zip(spans, bands, palettes, strict=True):
        indexes = band[_PIXELS_AT:].translate(_nearest(palette, shared).tobytes())
        image.paste(Image.frombytes("P", (scene.width, bottom - top), indexes), (0, top))
    image.putpalette(shared.tobytes())
    out = io.BytesIO()
    image.save(out, "PNG", compress_level=6)
    return out.getvalue()


@dataclass(frozen=True, repr=False)
class _Band:
    """It poses as a drawing so that it is cached like one: a changed hex then redraws only its own band."""

    svg: str
    finish: Finish

    def __repr__(self) -> str:
        return hashlib.sha256(pickle.dumps((self.svg, self.finish))).hexdigest()

    def png(self) -> bytes:
        return zlib.compress(_band(self.svg, self.finish), 1)


def _band(svg: str, finish: Finish) -> bytes:
    """Its own 256 colours, how many pixels have each, and then the pixels."""
    import resvg_py

    fonts = [str(font.REGULAR), str(font.BOLD)]
    png = resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True, font_files=fonts)
    band = Image.open(io.BytesIO(bytes(png)))
    finish(band)
    pixels = np.frombuffer(band.tobytes(), "<u4") & 0xFFFFFF
    codes, counts = np.unique(pixels, return_counts=True)
    colors = codes.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3]
    palette = _palette(colors, counts)
    indexes = np.zeros(1 << 24, np.uint8)
    indexes[codes] = _nearest(colors, palette)
    totals = np.bincount(indexes[codes], counts, 256).astype("<u4")
    return b"".join(part.tobytes() for part in (palette, totals, indexes[pixels]))


def _palette(colors: NDArray[np.uint8], counts: NDArray[np.intp]) -> NDArray[np.uint8]:
    """Take, again and again, the colour that is worst served. Flat colours are thus kept as they are."""
    common = np.argsort(-counts, kind="stable")[:4000]
    channels, weights = colors[common].T.astype(np.int32, order="C"), counts[common].astype(float)
    errors, chosen = np.full(len(common), 1 << 20), []
    for _ in range(256):
        chosen.append(np.argmax(errors * weights))
        errors = np.minimum(errors, ((channels - channels[:, chosen[-1], None]) ** 2).sum(axis=0))
    return colors[common[chosen]]


def _nearest(colors: NDArray[np.uint8], palette: NDArray[np.uint8]) -> NDArray[np.uint8]:
    known = palette.astype(np.int32)
    parts = np.array_split(colors.astype(np.int32), len(colors) // 4096 + 1)
    nearest = [((known**2).sum(axis=1) - 2 * part @ known.T).argmin(axis=1) for part in parts]
    return np.concatenate(nearest).astype(np.uint8)
