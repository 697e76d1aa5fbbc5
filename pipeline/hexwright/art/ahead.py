"""Slow drawings that a worker begins before they are asked for, while this process does other work."""

import contextlib
import threading
from collections.abc import Iterator, Mapping
from concurrent.futures import Future
from contextvars import ContextVar

from hexwright.art.workers import DrawingJob, Worker, count_spare_cores

# Its result is None if the worker failed.
ComingImage = Future[bytes | None]

_coming: ContextVar[Mapping[str, ComingImage] | None] = ContextVar("coming", default=None)


@contextlib.contextmanager
def run_ahead(jobs: Mapping[str, DrawingJob]) -> Iterator[None]:
    """Have a worker run the jobs in order, if a core is spare. It is stopped at the end, done or not."""
    worker = None
    if jobs and count_spare_cores():
        with contextlib.suppress(OSError):
            worker = Worker()
    if worker is None:
        yield
        return
    images = {key: ComingImage() for key in jobs}
    feeder = threading.Thread(target=_feed, args=(worker, jobs, images), daemon=True)
    feeder.start()
    token = _coming.set(images)
    try:
        yield
    finally:
        _coming.reset(token)
        worker.kill()
        feeder.join()


def get_coming_images() -> Mapping[str, ComingImage]:
    """What is being drawn ahead, by the keys of its jobs."""
    return _coming.get() or {}


def _feed(worker: Worker, jobs: Mapping[str, DrawingJob], images: Mapping[str, ComingImage]) -> None:
    with contextlib.suppress(Exception), worker:
        for key, job in jobs.items():
            [image] = worker.run([job])
            images[key].set_result(image)
    for coming in images.values():
        if not coming.done():
            coming.set_result(None)
