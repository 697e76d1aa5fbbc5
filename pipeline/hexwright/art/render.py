"""Many drawings at once: from the cache where they are in it, otherwise on several cores."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Protocol

from hexwright.art.cache import load_images, make_key, save_images
from hexwright.art.workers import draw_all


class Drawing(Protocol):
    """A value that draws itself. Its repr must hold all that decides the picture, alike in every run."""

    def png(self) -> bytes: ...


def render_all(
    drawings: Iterable[Drawing], cache: Path | None, progress: Callable[[int, int], None] | None = None
) -> list[bytes]:
    """The PNG of each drawing, in order. `cache` is a folder.

    `progress` is called in this thread with how many are done, and of how many that the cache lacks.
    """
    drawings = list(drawings)
    keys = list(map(make_key if cache else repr, drawings))
    distinct = dict(zip(keys, drawings, strict=True))
    images = load_images(cache, distinct) if cache else {}

    missing = [key for key in distinct if key not in images]
    drawn = draw_all([distinct[key].png for key in missing], progress)
    new_images = dict(zip(missing, drawn, strict=True))
    if cache and new_images:
        save_images(cache, new_images, in_use=distinct)

    images |= new_images
    return [images[key] for key in keys]
