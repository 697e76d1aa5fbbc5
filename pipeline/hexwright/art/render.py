"""Many drawings at once: from the cache where they are in it, otherwise on several cores."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Protocol

from hexwright.art.cache import load_images, make_key, save_images
from hexwright.art.font import get_font_files, use_fonts
from hexwright.art.workers import draw_all
from hexwright.formats.fonts import FontFile


class Drawing(Protocol):
    """A value that draws itself. Its repr must hold all that decides the picture, alike in every run."""

    def png(self) -> bytes: ...


def render_all(
    drawings: Iterable[Drawing], cache: Path | None, progress: Callable[[int, int], None] | None = None
) -> list[bytes]:
    """The PNG of each drawing, in order, in the fonts that are in use. `cache` is a folder.

    `progress` is called in this thread with how many are done, and of how many that the cache lacks.
    """
    drawings = list(drawings)
    fonts = get_font_files()
    keys = [make_key(drawing, fonts) if cache else repr(drawing) for drawing in drawings]
    distinct = dict(zip(keys, drawings, strict=True))
    images = load_images(cache, distinct) if cache else {}

    missing = [key for key in distinct if key not in images]
    drawn = draw_all([partial(_draw_in_fonts, distinct[key], fonts) for key in missing], progress)
    new_images = dict(zip(missing, drawn, strict=True))
    if cache and new_images:
        save_images(cache, new_images, in_use=distinct)

    images |= new_images
    return [images[key] for key in keys]


def _draw_in_fonts(drawing: Drawing, fonts: tuple[FontFile, ...]) -> bytes:
    """The drawing's PNG. A worker is another process, which must be told the fonts."""
    with use_fonts(fonts):
        return drawing.png()
