"""A game's module as entries of an archive: what the tables give, and that with the adopted changes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hexwright.art.font import use_fonts
from hexwright.export.module.builder import Progress
from hexwright.export.module.new import build_new_module
from hexwright.files import find_cache_folder
from hexwright.findings import Finding, FindingError
from hexwright.formats.source_files import SourceFiles
from hexwright.model.game import Game


class AssembledModule(NamedTuple):
    files: Mapping[str, bytes]
    findings: Sequence[Finding]  # what was met in making it from the tables
    adopted_from: Sequence[str] = ()  # the digests of the edited modules whose changes it has


def assemble_from_tables(game: Game, progress: Progress) -> AssembledModule:
    with use_fonts(game.fonts):
        if game.base:
            from hexwright.export.base import build_on_base

            return AssembledModule(*build_on_base(game, game.base, find_cache_folder(), progress))
        return AssembledModule(*build_new_module(game, find_cache_folder(), progress))


def assemble_with_changes(game: Game, sources: SourceFiles, progress: Progress) -> AssembledModule:
    """The module with the game's adopted changes. All that is wrong with those is reported to `sources`."""
    from hexwright.checks.adopted import check_adopted
    from hexwright.modules.adopted.applying import apply_changes
    from hexwright.modules.adopted.folder import read_changes

    module = assemble_from_tables(game, progress)
    diagnostics = sources.diagnostics
    try:
        adopted = read_changes(sources.root, diagnostics.findings)
        files = apply_changes(module.files, adopted.changes, sources)
    except FindingError as error:
        diagnostics.report(error.finding)
        return module
    if diagnostics.is_all_read():
        diagnostics.findings += check_adopted(module.files, files)
    return AssembledModule(files, module.findings, adopted.modules)
