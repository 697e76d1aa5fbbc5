"""Building again when a source is saved."""

import gc
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

import click
from watchfiles import Change, watch

from hexwright.export.findings.text import escape_controls
from hexwright.files import FileInUseError
from hexwright.findings import CallError
from hexwright.project import BuildResult, Project
from hexwright.resolve.game_file import GAME_FILE

# The watcher reports this often even if nothing changes. Its first report shows that it has started.
_TICK_MILLISECONDS = 100


@dataclass
class _Attempt:
    """How a build ended, and so what would be a reason for another."""

    sources: set[Path]
    outputs: set[Path] = field(default_factory=set)
    lacks_file: bool = False
    in_use: FileInUseError | None = None

    def is_outdated(self, changes: Iterable[tuple[Change, str]]) -> bool:
        """Whether a source has changed or moved, a missing file may have appeared, or a held one is free."""
        for change, name in changes:
            path = Path(name)
            if path in self.sources:
                return True
            if change is Change.modified or any(path.is_relative_to(output) for output in self.outputs):
                continue
            if any(source.is_relative_to(path) for source in self.sources):
                return True
            # What was added and is gone again was a draft of an output.
            if self.lacks_file and change is Change.added and path.exists():
                return True
        return self.in_use is not None and self.in_use.is_over()


def rebuild_on_save(project: Project, build: Callable[[], BuildResult]) -> None:
    """Build now and after every change to a source, until Ctrl+C."""
    last: _Attempt | None = None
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
            if last is None or last.is_outdated(changes):
                last = _build_again(project, build, last)
                # The command line runs with the collector off.
                gc.collect()
                click.echo("Watching for changes; Ctrl+C stops.", err=True)
                if not _list_folders(project) <= folders:
                    break


def _list_folders(project: Project) -> set[Path]:
    """The game's folder, and those of any sources outside it. Each is watched with all that is below it."""
    root = project.root.resolve()
    sources = [path.resolve() for path in project.source_paths if path.exists()]
    return {root} | {source.parent for source in sources if not source.is_relative_to(root)}


def _list_sources(project: Project) -> set[Path]:
    """The files last read, and game.yaml, which an editor may take away for a moment as it saves."""
    return {path.resolve() for path in (*project.source_paths, project.root / GAME_FILE)}


def _build_again(project: Project, build: Callable[[], BuildResult], last: _Attempt | None) -> _Attempt:
    """Build, and say what stood in the way. Only a wrong call at the start ends the watch."""
    project.reload()
    try:
        built = build()
    except FileInUseError as error:
        attempt = _Attempt(_list_sources(project), in_use=error)
    except (OSError, CallError) as error:
        if last is None:
            raise
        reason = f"{error.filename}: {error.strerror}" if isinstance(error, OSError) else str(error)
        click.echo(escape_controls(reason), err=True)
        return _Attempt(last.sources | _list_sources(project), last.outputs)
    else:
        checks = {finding.check for finding in built.report.findings}
        attempt = _Attempt(
            _list_sources(project),
            {path.resolve() for path in built.written},
            lacks_file=not checks.isdisjoint({"missing-file", "missing-image"}),
            in_use=built.in_use,
        )
    if held := attempt.in_use:
        click.echo(escape_controls(f"{held.filename}: {held.strerror}. It will then be built."), err=True)
    return attempt
