"""Building again when a source is saved."""

import gc
from collections.abc import Callable, Iterable
from pathlib import Path

import click
from watchfiles import Change, watch

from hexwright.project import BuildResult, Project

# The watcher reports this often even if nothing changes. Its first report shows that it has started.
_TICK_MILLISECONDS = 100


def rebuild_on_save(project: Project, build: Callable[[], BuildResult]) -> None:
    """Build now and after every change to a source, until Ctrl+C."""
    built: BuildResult | None = None
    while True:
        folders = _list_folders(project)
        ticks = watch(
            *folders,
            watch_filter=None,
            yield_on_timeout=True,
            rust_timeout=_TICK_MILLISECONDS,
            ignore_permission_denied=True,
        )
        # A save during a build is reported after it, since the watcher goes on meanwhile.
        for changes in ticks:
            if built is None or _touches_sources(changes, project, built):
                built = _build_again(project, build, built)
                if not _list_folders(project) <= folders:
                    break


def _list_folders(project: Project) -> set[Path]:
    """The game's folder, and those of any sources outside it. Each is watched with all that is below it."""
    root = project.root.resolve()
    sources = [path.resolve() for path in project.source_paths if path.exists()]
    return {root} | {source.parent for source in sources if not source.is_relative_to(root)}


def _touches_sources(changes: Iterable[tuple[Change, str]], project: Project, last: BuildResult) -> bool:
    """Whether a source has changed or moved with its folder, or a file that was missing may have appeared."""
    sources = {path.resolve() for path in project.source_paths}
    outputs = {path.resolve() for path in last.written}
    lacks_file = any(finding.check in ("missing-file", "missing-image") for finding in last.report.findings)
    for change, name in changes:
        path = Path(name)
        if path in sources:
            return True
        if change is Change.modified or any(path.is_relative_to(output) for output in outputs):
            continue
        if any(source.is_relative_to(path) for source in sources):
            return True
        # What was added and is gone again was a draft of an output.
        if lacks_file and change is Change.added and path.exists():
            return True
    return False


def _build_again(project: Project, build: Callable[[], BuildResult], last: BuildResult | None) -> BuildResult:
    """The new build, or the last one if a file cannot be written now."""
    project.reload()
    try:
        last = build()
    except OSError as error:
        if last is None:
            raise
        # On Windows, VASSAL locks a module that it has open.
        click.echo(f"{error.filename}: {error.strerror}", err=True)
    # The command line runs with the collector off.
    gc.collect()
    click.echo("Watching for changes; Ctrl+C stops.", err=True)
    return last
