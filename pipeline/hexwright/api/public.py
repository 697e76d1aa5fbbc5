"""The functions that `hexwright` exports."""

import os
from collections.abc import Sequence
from pathlib import Path

from hexwright.api.games import GameError, check_game, is_game
from hexwright.findings import Finding, FindingError
from hexwright.model.pack import Pack

AnyPath = str | os.PathLike[str]


def load(path: AnyPath, *, options: Sequence[str] = ()) -> Pack:
    """A game folder, resolved, or a pack that was built from one. Raises GameError if it has errors."""
    source = Path(path)
    if source.is_file() and not is_game(source):
        from hexwright.resolve.pack import read_pack

        try:
            return read_pack(source)
        except FindingError as error:
            raise GameError([error.finding]) from None
    from hexwright.export.pack import pack_of

    return pack_of(check_game(source, options=options).sound_game())


def check(*paths: AnyPath, options: Sequence[str] = ()) -> list[Finding]:
    """All that `hexwright check` finds in games, rule documents, modules and saves."""
    from hexwright.api.checking import check_paths, combined

    return list(combined(check_paths([Path(path) for path in paths], options=options)).findings)


def build(
    game: AnyPath, out: AnyPath = "build", *, options: Sequence[str] = (), force: bool = False
) -> list[Path]:
    """Do as `hexwright build` does, and give the files written. Raises GameError if the game has errors."""
    from hexwright.api.building import build_game

    built = build_game(Path(game), Path(out), options=options, force=force)
    if built.report.fails():
        raise GameError(list(built.report.findings))
    return built.written
