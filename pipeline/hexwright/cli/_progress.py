"""One line of progress on a terminal, and nothing anywhere else."""

import sys
import time


class ProgressLine:
    """Work that ends within half a second shows nothing."""

    def __init__(self) -> None:
        self._next = time.monotonic() + 0.5
        self._width = 0

    def __call__(self, doing: str, done: int, total: int) -> None:
        if sys.stderr.isatty() and time.monotonic() >= self._next:
            self._next = time.monotonic() + 0.1
            self._show(f"{doing}: {done:,} of {total:,}")

    def __enter__(self) -> "ProgressLine":
        return self

    def __exit__(self, *_: object) -> None:
        if self._width:
            self._show("")

    def _show(self, line: str) -> None:
        sys.stderr.write(f"\r{line:{self._width}}\r")
        sys.stderr.flush()
        self._width = len(line)
