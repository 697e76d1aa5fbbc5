"""Building again when a source changes. Polling works alike on every platform, and on network drives."""

import contextlib
import gc
import time
from collections.abc import Callable, Iterable
from pathlib import Path

_POLL_SECONDS = 0.3

_Stamps = dict[Path, tuple[int, int] | None]


def rebuild_on_save(build: Callable[[], set[Path]], tell: Callable[[str], None]) -> None:
    """`build` gives the files that it read. Returns on Ctrl+C."""
    sources: set[Path] = set()
    with contextlib.suppress(KeyboardInterrupt):
        while True:
            before = _stamps(sources)
            try:
                sources = build()
            except OSError as error:
                # On Windows, VASSAL locks a module that it has open.
                if not sources:
                    raise
                tell(f"{error.filename}: {error.strerror}")
            # The command line runs with the collector off.
            gc.collect()
            tell("Watching for changes; Ctrl+C stops.")
            # Folders too, for a file that was missing. A save during the build counts as a change.
            seen = _stamps([*sources, *(path.parent for path in sources)]) | before
            while _stamps(seen) == seen:
                time.sleep(_POLL_SECONDS)
            # Programs save in several steps.
            while (now := _stamps(seen)) != seen:
                seen = now
                time.sleep(_POLL_SECONDS)


def _stamps(paths: Iterable[Path]) -> _Stamps:
    stamps: _Stamps = {}
    for path in paths:
        try:
            stamps[path] = ((stat := path.stat()).st_mtime_ns, stat.st_size)
        except OSError:
            stamps[path] = None
    return stamps
