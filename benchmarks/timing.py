"""Time and peak memory of whole processes, on Linux and macOS."""

import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

import psutil

# Work is repeated this often, unless its runs have already taken this many seconds.
RUNS, ENOUGH = 5, 20
# Sampling more often would take a noticeable share of a core.
SAMPLE_SECONDS = 0.25


class Failure(Exception):
    """The work was not done, so its time means nothing."""


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float
    runs: int = 1


def measure(command: Sequence[object], **environment: str) -> Cost:
    """Memory is that of the process and its workers together, or of the largest alone if that is more."""
    words = [str(word) for word in command]
    samples, ended = [0], threading.Event()
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(words, stdout=output, stderr=output, env=os.environ | environment)
        threading.Thread(target=_sample, args=(process.pid, samples, ended), daemon=True).start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        ended.set()
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            output.seek(0)
            said = output.read().decode(errors="replace")[-2000:]
            raise Failure(f"{' '.join(words)} ended with {process.returncode}:\n{said}")
    largest = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Cost(seconds, usage.ru_utime + usage.ru_stime, max(largest, *samples) / 1e6)


def measure_watching(command: Sequence[object], edit: Callable[[], None], **environment: str) -> Cost:
    """The time from an edit until `build --watch` says that it is watching again."""
    words = [str(word) for word in command]
    with subprocess.Popen(
        words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, env=os.environ | environment
    ) as process:
        watched = psutil.Process(process.pid)

        def await_build() -> None:
            if not any(line.startswith(b"Watching") for line in process.stderr):
                raise Failure(f"{' '.join(words)} ended")

        def rebuild() -> Cost:
            start, used = time.perf_counter(), sum(watched.cpu_times())
            edit()
            await_build()
            seconds = time.perf_counter() - start
            return Cost(seconds, sum(watched.cpu_times()) - used, watched.memory_info().rss / 1e6)

        try:
            await_build()
            [cost] = typical(rebuild)
        finally:
            process.terminate()
    return cost


def _sample(pid: int, samples: list[int], ended: threading.Event) -> None:
    while not ended.wait(SAMPLE_SECONDS):
        with contextlib.suppress(psutil.Error):
            parent = psutil.Process(pid)
            samples.append(sum(p.memory_info().rss for p in (parent, *parent.children(recursive=True))))


def typical(*works: Callable[[], Cost]) -> list[Cost]:
    """Median times and highest memory of each. They take turns, so that a busy spell slows them alike."""
    runs: list[list[Cost]] = [[] for _ in works]
    for _ in range(RUNS):
        for work, costs in zip(works, runs, strict=True):
            if sum(cost.seconds for cost in costs) < ENOUGH:
                costs.append(work())
    return [
        Cost(
            statistics.median(cost.seconds for cost in costs),
            statistics.median(cost.processor_seconds for cost in costs),
            max(cost.megabytes for cost in costs),
            len(costs),
        )
        for costs in runs
    ]
