"""Building again when a source is saved."""

import gc
from collections.abc import Callable, Collection, Iterable
from pathlib import Path

import click
from watchfiles import Change, watch

from hexwright.project import Project

# The watcher reports this often even if nothing changes. Its first report shows that it has started.
_TICK_MILLISECONDS = 100


def rebuild_on_save(project: Project, build: Callable[[], Collection[Path]]) -> None:
    """Build now and after every change, until Ctrl+C. `build` gives the paths that it wrote."""
    folders = {project.root.resolve()}
    written: Collection[Path] | None = None
    while True:
        ticks = watch(
            *folders,
            recursive=False,
            watch_filter=None,
            yield_on_timeout=True,
            rust_timeout=_TICK_MILLISECONDS,
        )
        # A save during a build is reported after it, since the watcher goes on meanwhile.
        for changes in ticks:
            if written is None or _touches_sources(changes, project, written):
                written = _build_again(project, build, written)
            needed = {path.resolve().parent for path in project.source_paths if path.exists()}
            if not needed <= folders:
                folders = {folder for folder in folders | needed if folder.is_dir()}
                break


def _touches_sources(
    changes: Iterable[tuple[Change, str]], project: Project, written: Collection[Path]
) -> bool:
    """Whether a source has changed, or a file has appeared that may be one which was missing."""
    sources = {path.resolve() for path in project.source_paths}
    outputs = {path.resolve() for path in written}
    for change, name in changes:
        path = Path(name)
        if path in sources or (change is Change.added and path.is_file() and path not in outputs):
            return True
    return False


def _build_again(
    project: Project, build: Callable[[], Collection[Path]], written: Collection[Path] | None
) -> Collection[Path]:
    project.reload()
    try:
        written = build()
    except OSError as error:
        if written is None:
            raise
        # On Windows, VASSAL locks a module that it has open.
        click.echo(f"{error.filename}: {error.strerror}", err=True)
    # The command line runs with the collector off.
    gc.collect()
    click.echo("Watching for changes; Ctrl+C stops.", err=True)
    return written
