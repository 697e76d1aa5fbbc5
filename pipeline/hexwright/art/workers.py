"""Drawing on several cores.

On Windows and macOS, multiprocessing runs the caller's script again in each worker. These workers are plain
child processes that import only what they are sent. Whatever one fails to draw is drawn here instead.
"""

import contextlib
import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path

Job = Callable[[], bytes]

# Seconds of drawing after which a worker is worth starting.
PATIENCE = 0.25

_MOST_WORKERS = 3
_START = "import sys; sys.path[:] = sys.argv[1:]; from hexwright.art.workers import serve; serve()"


def draw_all(jobs: Sequence[Job], progress: Callable[[int, int], None] | None) -> list[bytes]:
    batch = max(1, min(50, len(jobs) // 64))
    waiting = deque(range(start, min(start + batch, len(jobs))) for start in range(0, len(jobs), batch))
    images: dict[int, bytes] = {}
    finished = threading.Event()
    threads = [
        threading.Thread(target=_feed_worker, args=(jobs, waiting, images, finished), daemon=True)
        for _ in range(min(_spare_cores(), len(waiting) - 1))
    ]
    for thread in threads:
        thread.start()
    try:
        while indexes := _take(waiting):
            images.update({index: jobs[index]() for index in indexes})
            if progress:
                progress(len(images), len(jobs))
    finally:
        waiting.clear()
        finished.set()
    for thread in threads:
        thread.join()
    drawn = [images.get(index) or job() for index, job in enumerate(jobs)]
    if progress and jobs:
        progress(len(jobs), len(jobs))
    return drawn


def serve() -> None:
    """A worker's life: say that it is ready, then answer each list of jobs with their images."""
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    images: list[bytes] = []
    with contextlib.suppress(EOFError):
        while True:
            pickle.dump(images, answers)
            answers.flush()
            images = [job() for job in pickle.load(requests)]


def _feed_worker(
    jobs: Sequence[Job], waiting: deque[range], images: dict[int, bytes], finished: threading.Event
) -> None:
    if finished.wait(PATIENCE) or not waiting:
        return
    with (
        contextlib.suppress(Exception),
        subprocess.Popen(
            [sys.executable, "-c", _START, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ) as worker,
    ):
        assert worker.stdin and worker.stdout
        # Anything else on the pipe, such as a greeting from a start-up file, is not for unpickling.
        if worker.stdout.read(len(ready := pickle.dumps([]))) != ready:
            return
        while indexes := _take(waiting):
            worker.stdin.write(pickle.dumps([jobs[index] for index in indexes]))
            worker.stdin.flush()
            images.update(zip(indexes, pickle.load(worker.stdout), strict=True))


def _take(waiting: deque[range]) -> range | None:
    try:
        return waiting.popleft()
    except IndexError:
        return None


def _spare_cores() -> int:
    # In a frozen or embedding program, sys.executable is that program.
    if getattr(sys, "frozen", False) or not Path(sys.executable or "").name.lower().startswith("py"):
        return 0
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores - 1, _MOST_WORKERS)
