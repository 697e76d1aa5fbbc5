"""Many drawings at once: from the cache where they are in it, otherwise on several cores."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from typing import NamedTuple, Protocol

from hexwright.art.ahead import get_coming_images, has_worker, run_ahead
from hexwright.art.cache import load_images, make_key, save_images
from hexwright.art.font import get_font_files, use_fonts
from hexwright.art.workers import DrawingJob, draw_all
from hexwright.formats.fonts import FontFile


class Drawing(Protocol):
    """A value that draws itself. Its repr must hold all that decides the picture, alike in every run."""

    def png(self) -> bytes: ...


class _CacheAnswer(NamedTuple):
    keys: list[str]  # of the drawings, in order
    images: dict[str, bytes]  # those that the cache has
    jobs: dict[str, DrawingJob]  # to draw the others


def render_all(
    drawings: Iterable[Drawing], cache: Path | None, progress: Callable[[int, int], None] | None = None
) -> list[bytes]:
    """The PNG of each drawing, in order, in the fonts that are in use. `cache` is a folder.

    `progress` is called in this thread with how many are done, and of how many that the cache lacks.
    """
    keys, images, jobs = _consult_cache(drawings, cache)
    new_images = _run_jobs(jobs, progress or (lambda done, total: None))
    if cache and new_images:
        save_images(cache, new_images, in_use=set(keys))

    images |= new_images
    return [images[key] for key in keys]


def draw_ahead(drawings: Iterable[Drawing], cache: Path | None) -> AbstractContextManager[None]:
    """Begin those drawings that the cache lacks, for a `render_all` within the context.

    That takes the worker of `keep_worker`. Without one, `drawings` is not even looked at.
    """
    if not has_worker():
        return nullcontext()
    return run_ahead(_consult_cache(drawings, cache).jobs)


def _consult_cache(drawings: Iterable[Drawing], cache: Path | None) -> _CacheAnswer:
    drawings = list(drawings)
    fonts = get_font_files()
    keys = [make_key(drawing, fonts) if cache else repr(drawing) for drawing in drawings]
    distinct = dict(zip(keys, drawings, strict=True))
    images = load_images(cache, distinct) if cache else {}
    missing = [key for key in distinct if key not in images]
    return _CacheAnswer(keys, images, {key: partial(_draw_in_fonts, distinct[key], fonts) for key in missing})


def _run_jobs(jobs: Mapping[str, DrawingJob], progress: Callable[[int, int], None]) -> dict[str, bytes]:
    """The image of each job. Those that were given to the kept worker come last."""
    coming = get_coming_images()
    own = {key: job for key, job in jobs.items() if key not in coming}
    drawn = draw_all(list(own.values()), lambda done, _total: progress(done, len(jobs)))
    images = dict(zip(own, drawn, strict=True))
    # What the worker has not come to is taken back, from the end of its queue.
    for key in reversed(list(coming)):
        if key in jobs:
            image = None if coming[key].cancel() else coming[key].result()
            images[key] = image or jobs[key]()
            progress(len(images), len(jobs))
    return images


def _draw_in_fonts(drawing: Drawing, fonts: tuple[FontFile, ...]) -> bytes:
    """The drawing's PNG. A worker is another process, which must be told the fonts."""
    with use_fonts(fonts):
        return drawing.png()
