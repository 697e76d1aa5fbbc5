"""The functions that `hexwright` exports."""

import os
from collections.abc import Sequence
from pathlib import Path

from hexwright.findings import Finding, FindingError, GameError
from hexwright.model.check_result import combine_reports
from hexwright.model.pack import Pack
from hexwright.project import Project, check_paths, is_game

AnyPath = str | os.PathLike[str]


def load(path: AnyPath, *, options: Sequence[str] = ()) -> Pack:
    """A game folder, resolved, or a pack that was built from one. Raises GameError if it has errors.

    A pack holds nothing of the rule documents, so they are not read.
    """
    source = Path(path)
    if source.is_file() and not is_game(source):
        from hexwright.resolve.pack import read_pack

        try:
            return read_pack(source)
        except FindingError as error:
            raise GameError([error.finding]) from None
    from hexwright.export.pack import make_pack

    return make_pack(Project(source, options).check(with_documents=False).sound_game())


def check(*paths: AnyPath, options: Sequence[str] = ()) -> list[Finding]:
    """All that `hexwright check` finds in games, rule documents, modules and saves."""
    results = check_paths([Path(path) for path in paths], options=options)
    return list(combine_reports(results).findings)


def build(
    game: AnyPath, out: AnyPath = "build", *, options: Sequence[str] = (), force: bool = False
) -> list[Path]:
    """Do as `hexwright build` does, and give the files written. Raises GameError if the game has errors."""
    built = Project(Path(game), options).build(Path(out), force=force)
    if built.report.fails():
        raise GameError(list(built.report.findings))
    if built.in_use:
        raise built.in_use
    return built.written
