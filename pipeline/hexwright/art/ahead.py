"""Slow drawings that a worker begins before they are asked for, while this process does other work."""

import contextlib
import importlib
from collections.abc import Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar

from hexwright.art.workers import DrawingJob, Worker, count_spare_cores

# Its result is None if the worker failed.
ComingImage = Future[bytes | None]

# The worker loads these while the game is being read.
_SLOW_TO_LOAD = ("hexwright.scan.comparison", "hexwright.art.map")


class _KeptWorker:
    """A worker that runs jobs in the order given. `coming` has those that have been begun, by their keys."""

    def __init__(self) -> None:
        self.coming: dict[str, ComingImage] = {}
        self._worker: Worker | None = None
        self._queue = ThreadPoolExecutor(1)

    def start(self) -> None:
        with contextlib.suppress(OSError):
            self._worker = Worker()
        self.submit(_load_libraries)

    def submit(self, job: DrawingJob) -> ComingImage:
        return self._queue.submit(_try_job, self._worker, job)

    def stop(self) -> None:
        """End it at once. What it has not finished then fails."""
        if self._worker:
            self._worker.kill()
            # Its pipes may be slow to close, so nothing waits for them: the next worker gets a new queue.
            self._queue.submit(self._worker.close)
            self._queue.shutdown(wait=False)
            self._worker, self._queue = None, ThreadPoolExecutor(1)


_kept: ContextVar[_KeptWorker | None] = ContextVar("kept", default=None)


@contextlib.contextmanager
def keep_worker() -> Iterator[None]:
    """Start the worker that every `run_ahead` within the context uses, if a core is spare."""
    if not count_spare_cores():
        yield
        return
    kept = _KeptWorker()
    kept.start()
    token = _kept.set(kept)
    try:
        yield
    finally:
        _kept.reset(token)
        kept.stop()


def has_worker() -> bool:
    return _kept.get() is not None


@contextlib.contextmanager
def run_ahead(jobs: Mapping[str, DrawingJob]) -> Iterator[None]:
    """Have the kept worker run the jobs in order. What it has not done by the end is given up."""
    kept = _kept.get()
    assert kept is not None
    begun = {key: kept.submit(job) for key, job in jobs.items()}
    before, kept.coming = kept.coming, kept.coming | begun
    try:
        yield
    finally:
        kept.coming = before
        started = [image for image in begun.values() if not image.cancel()]
        if not all(image.done() and image.result() for image in started):
            kept.stop()
            kept.start()


def get_coming_images() -> Mapping[str, ComingImage]:
    """What is being drawn ahead, by the keys of its jobs."""
    kept = _kept.get()
    return kept.coming if kept else {}


def _try_job(worker: Worker | None, job: DrawingJob) -> bytes | None:
    # Whoever asks for the image runs a failed job again, and so meets any error that it has.
    with contextlib.suppress(Exception):
        if worker:
            [image] = worker.run([job])
            return image
    return None


def _load_libraries() -> bytes:
    for name in _SLOW_TO_LOAD:
        importlib.import_module(name)
    return b""
