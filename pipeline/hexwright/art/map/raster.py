"""A scene as a PNG of 256 colours, drawn in bands so that a large map needs little memory."""

import io
from collections import Counter
from collections.abc import Callable

import numpy as np
from PIL import Image

from hexwright.art import font
from hexwright.art.map.scene import Scene

_BAND_PIXELS = 8_000_000


def rasterize(scene: Scene, finish: Callable[[Image.Image, int], None]) -> bytes:
    """`finish` may draw on each band, and is told how far down the map it starts."""
    import resvg_py

    step = max(1, _BAND_PIXELS // scene.width)
    fonts = [str(font.REGULAR), str(font.BOLD)]
    bands, counts = {}, Counter[tuple[int, ...]]()
    for top in range(0, scene.height, step):
        svg = scene.svg(top, min(top + step, scene.height))
        png = resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True, font_files=fonts)
        band = Image.open(io.BytesIO(bytes(png))).convert("RGB")
        finish(band, top)
        sample = band.resize((band.width // 3 + 1, band.height // 3 + 1), Image.Resampling.NEAREST)
        found = sample.getcolors(sample.width * sample.height) or []
        counts.update({color: count for count, color in found if isinstance(color, tuple)})
        bands[top] = band
    palette = _palette(counts)
    image = Image.new("P", (scene.width, scene.height))
    image.putpalette(palette.getpalette() or [])
    for top in list(bands):
        image.paste(bands.pop(top).quantize(palette=palette, dither=Image.Dither.NONE), (0, top))
    out = io.BytesIO()
    image.save(out, "PNG", compress_level=5)
    return out.getvalue()


def _palette(counts: Counter[tuple[int, ...]]) -> Image.Image:
    """Take, again and again, the colour that is worst served. Flat colours are thus kept as they are."""
    common = sorted(counts, key=lambda color: (-counts[color], color))[:20_000]
    colors = np.array(common, dtype=np.int64)
    weights = np.sqrt([counts[color] for color in common])
    errors, chosen = np.full(len(colors), 1 << 20), []
    for _ in range(256):
        chosen.append(colors[np.argmax(errors * weights)])
        errors = np.minimum(errors, ((colors - chosen[-1]) ** 2).sum(axis=1))
    palette = Image.new("P", (1, 1))
    palette.putpalette(np.array(chosen, dtype=np.uint8).tobytes())
    return palette
