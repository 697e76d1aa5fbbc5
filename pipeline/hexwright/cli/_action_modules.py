"""The modules that the Action builds and compares."""

import os
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from hexwright.files import make_file_name
from hexwright.findings import CallError, FindingError, GameError
from hexwright.modules.comparing import compare
from hexwright.modules.diff.text import format_lines
from hexwright.modules.opening import MODULE_SUFFIXES, is_module, read_module
from hexwright.modules.text.building import name_built_module, write_built_module
from hexwright.modules.text.names import is_text_module
from hexwright.project import Project, is_game

_FAILURES = (CallError, FindingError, GameError)


class BuildOutcome(NamedTuple):
    module: Path | None = None
    failure: str = ""  # why there is no module


def build_modules(paths: Sequence[Path], out: Path) -> dict[Path, BuildOutcome]:
    """Build each game and module's text. Several get a folder each, since their reports have one name."""
    sources = [path for path in dict.fromkeys(paths) if is_game(path) or is_text_module(path)]
    builds = {}
    for source in sources:
        folder = out if len(sources) == 1 else out / make_file_name(source.as_posix(), "game")
        try:
            builds[source] = BuildOutcome(_build(source, folder))
        except _FAILURES as error:
            builds[source] = BuildOutcome(failure=_explain(error))
    return builds


def describe_builds(builds: Mapping[Path, BuildOutcome]) -> list[str]:
    lines = []
    for source, outcome in builds.items():
        if outcome.module:
            lines.append(f"Wrote {outcome.module.as_posix()}")
        else:
            lines.append(f"No module was built from {source.as_posix()}: {outcome.failure}")
    return lines or ["No module was built: none of the paths is a game or a module's text."]


def describe_changes(paths: Sequence[Path], before: Path, builds: Mapping[Path, BuildOutcome]) -> list[str]:
    """How each path's module differs from that of the same path under `before`."""
    lines = []
    for path in paths:
        if is_game(path) or is_module(path):
            changes = _compare(before / os.path.relpath(path), path, builds.get(path))
            lines += [f"== {path.as_posix()}", *changes, ""]
    return lines[:-1]


def _compare(old: Path, new: Path, built: BuildOutcome | None) -> list[str]:
    """`built` is what came of building `new`, if that has been done already."""
    if not old.exists():
        return ["It is new."]
    if built and is_game(new):
        if built.module is None:
            return [f"It cannot be compared: {built.failure}"]
        new = built.module
    with tempfile.TemporaryDirectory(prefix="hexwright-") as scratch:
        try:
            if is_game(old):
                old = _build(old, Path(scratch, "old"))
            if is_game(new):
                new = _build(new, Path(scratch, "new"))
            return format_lines(compare(old, new))
        except _FAILURES as error:
            return [f"It cannot be compared: {_explain(error)}"]


def _build(source: Path, out: Path) -> Path:
    """The module that was written."""
    if is_text_module(source):
        with read_module(source) as module:
            target = out / name_built_module(module)
            write_built_module(module, target)
        return target
    built = Project(source).build(out)
    if built.in_use:
        raise built.in_use
    if built.report.fails():
        raise GameError(list(built.report.findings))
    return next(path for path in built.written if path.suffix in MODULE_SUFFIXES)


def _explain(error: CallError | FindingError | GameError) -> str:
    if isinstance(error, CallError):
        return str(error)
    return error.finding.message if isinstance(error, FindingError) else error.errors[0].message
