"""Many drawings at once: from the cache where they are in it, otherwise on several cores."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Protocol

from hexwright.art import cache as stored
from hexwright.art.workers import draw_all


class Drawing(Protocol):
    """Its repr must hold all that decides the picture, and be the same in every run."""

    def png(self) -> bytes: ...


def render_all(
    drawings: Iterable[Drawing], cache: Path | None, progress: Callable[[int, int], None] | None = None
) -> list[bytes]:
    """The PNG of each drawing, in order. `cache` is a folder.

    `progress` is called in this thread with how many are done, and of how many that the cache lacks.
    """
    keyed = [(stored.key(d) if cache else repr(d).encode("utf-8", "surrogatepass"), d) for d in drawings]
    distinct = dict(keyed)
    images = stored.load(cache, distinct) if cache else {}
    missing = [key for key in distinct if key not in images]
    fresh = dict(zip(missing, draw_all([distinct[key].png for key in missing], progress), strict=True))
    if cache and fresh:
        stored.save(cache, fresh, in_use=distinct)
    images |= fresh
    return [images[key] for key, _ in keyed]
