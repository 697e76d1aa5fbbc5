"""Drawing on several cores. Whatever a worker fails to draw is drawn in this process instead.

Workers are plain child processes that import only what they are sent. Threads would not do, since resvg holds
the interpreter's lock. On Windows and macOS, multiprocessing runs the caller's script again in each worker.
loky does not, but leaves two processes of its own running beside the caller.
"""

import contextlib
import gc
import os
import pickle
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

DrawingJob = Callable[[], bytes]

# Seconds of drawing after which a worker is worth starting.
PATIENCE = 0.25

# So many slow batches are drawn here before a new worker could deliver one.
_DONE_MEANWHILE = 4
# Each takes its own memory for a band of a map.
_MOST_WORKERS = 3
# Many batches keep all cores busy to the end, and small ones keep the progress bar moving.
_FEWEST_BATCHES, _LARGEST_BATCH = 64, 50
# Seconds between a worker's looks at whether its parent is still there.
_LOOK_INTERVAL = 0.2
# In seconds.
_LONGEST_START = 5
_WORKER_PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; from hexwright.art.workers import serve; serve()"
_READY = b"ready to draw\n"


class Worker:
    """A child process that runs jobs, and ends with this one. Raises OSError or EOFError if it fails."""

    def __init__(self) -> None:
        # The download for Windows runs isolated, so that the settings of another Python cannot stop it.
        flags = ["-I"] if sys.flags.isolated else []
        self._process = subprocess.Popen(
            [sys.executable, *flags, "-c", _WORKER_PROGRAM, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        assert self._process.stdin and self._process.stdout
        self._requests, self._answers = self._process.stdin, self._process.stdout
        self._has_spoken = threading.Event()

    def __enter__(self) -> "Worker":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def run(self, jobs: Sequence[DrawingJob]) -> list[bytes]:
        if not self._has_spoken.is_set():
            self._await_start()
        self._requests.write(pickle.dumps(list(jobs)))
        self._requests.flush()
        results: list[bytes] = pickle.load(self._answers)
        return results

    def _await_start(self) -> None:
        greeting = self._answers.read(len(_READY))
        self._has_spoken.set()
        # Anything else on the pipe, such as a greeting from a start-up file, is not for unpickling.
        if greeting != _READY:
            self.kill()
            raise EOFError("the worker did not start")

    def kill(self) -> None:
        """End it in the middle of a `run`."""
        # Under Wine, a process that is killed as it starts may leave its pipes open for good.
        self._has_spoken.wait(_LONGEST_START)
        self._process.kill()

    def close(self) -> None:
        self._process.__exit__(None, None, None)


class _SharedJobs:
    """Jobs in batches, which any thread may take, and the finished images by their jobs' numbers."""

    def __init__(self, jobs: Sequence[DrawingJob]) -> None:
        self.jobs = jobs
        self.images: dict[int, bytes] = {}
        self.all_taken = threading.Event()
        size = max(1, min(_LARGEST_BATCH, len(jobs) // _FEWEST_BATCHES))
        numbers = range(len(jobs))
        self.batches = deque(numbers[start : start + size] for start in numbers[::size])

    def take_batches(self) -> Iterator[range]:
        """The batches, each taken off the queue, until it is empty. No two threads get the same one."""
        with contextlib.suppress(IndexError):
            while True:
                yield self.batches.popleft()


def draw_all(jobs: Sequence[DrawingJob], progress: Callable[[int, int], None] | None) -> list[bytes]:
    """The image of each job, in order. This thread draws too, and alone if that takes only a moment."""
    shared = _SharedJobs(jobs)
    feeders = []
    for _ in range(min(count_spare_cores(), len(shared.batches) - _DONE_MEANWHILE)):
        feeder = threading.Thread(target=_feed_worker, args=(shared,), daemon=True)
        feeder.start()
        feeders.append(feeder)

    try:
        for batch in shared.take_batches():
            for number in batch:
                shared.images[number] = jobs[number]()
            if progress:
                progress(len(shared.images), len(jobs))
    finally:
        # After a failure or Ctrl-C, this stops the workers too.
        shared.batches.clear()
        shared.all_taken.set()
    for feeder in feeders:
        feeder.join()

    # Draw what a worker took but did not deliver.
    for number, job in enumerate(jobs):
        if number not in shared.images:
            shared.images[number] = job()
    if progress and jobs:
        progress(len(jobs), len(jobs))
    return [shared.images[number] for number in range(len(jobs))]


def serve() -> None:
    """Be a worker: say so, and then answer each list of jobs with their images until there are no more."""
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    # Drawing makes many small objects and few cycles.
    gc.set_threshold(100_000)
    # Windows does not give an orphan another parent. There, a worker ends once it has nobody to answer.
    if os.name == "posix":
        threading.Thread(target=_end_with_parent, args=(os.getppid(),), daemon=True).start()
    answers.write(_READY)
    answers.flush()
    with contextlib.suppress(EOFError):
        while True:
            jobs = pickle.load(requests)
            pickle.dump([job() for job in jobs], answers)
            answers.flush()


def _end_with_parent(parent: int) -> None:
    """End this process in the middle of its job if the parent is killed, since a job may be a whole map."""
    while os.getppid() == parent:
        time.sleep(_LOOK_INTERVAL)
    os._exit(1)


def _feed_worker(shared: _SharedJobs) -> None:
    """Start a worker if the drawing goes on for long, and feed it batches until they end or it fails."""
    if shared.all_taken.wait(PATIENCE) or not shared.batches:
        return
    with contextlib.suppress(Exception), Worker() as worker:
        for batch in shared.take_batches():
            images = worker.run([shared.jobs[number] for number in batch])
            shared.images.update(zip(batch, images, strict=True))


def count_spare_cores() -> int:
    """How many workers may run beside this process. It is 0 if there is no Python to start them with."""
    # In a frozen or embedding program, sys.executable is that program.
    is_python = Path(sys.executable or "").name.lower().startswith("py")
    if getattr(sys, "frozen", False) or not is_python:
        return 0
    cores = os.cpu_count() or 1
    if hasattr(os, "sched_getaffinity"):
        cores = len(os.sched_getaffinity(0))
    return min(cores - 1, _MOST_WORKERS)
