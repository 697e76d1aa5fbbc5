"""Running the checks that fit an input: a game, a rule document, a module or a save.

Each family of checks is imported only for an input that needs it.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from hexwright.checks.registry import run_checks
from hexwright.findings import CallError, Finding, FindingError, Report, Skipped
from hexwright.formats.words import fold
from hexwright.model.check_result import CheckResult
from hexwright.model.game import Game
from hexwright.resolve.game_file import GAME_FILE

_MODULE_SUFFIXES = (".vmod", ".vmdx", ".vsav", ".vlog", ".sav")


def run_game_checks(game: Game, is_all_read: bool) -> Report:
    """What all checks find in a game. Unless `is_all_read`, a name in a rule may be in an unread file."""
    reports = [run_checks(game, "game", GAME_FILE)]
    if game.rules:
        from hexwright.checks.rules import check_rules

        reports.append(check_rules(game, is_all_read))
    if game.base:
        from hexwright.checks.base import check_base

        reports.append(check_base(game, game.base))
    if game.documents:
        from hexwright.checks.documents import check_documents
        from hexwright.checks.text import check_against_text

        places = frozenset(map(fold, game.location_parser.place_names))
        reports.append(check_documents(game.documents, places))
        reports.append(check_against_text(game, is_all_read))
    return Report.joined(reports)


def check_files(paths: Sequence[Path]) -> dict[Path, CheckResult]:
    """What is found in each document, module and save. They are checked together."""
    from hexwright.documents import SUFFIXES

    documents = [path for path in paths if path.is_file() and path.suffix.lower() in SUFFIXES]
    results = {path: _check_file(path, paths) for path in dict.fromkeys(paths) if path not in documents}
    return results | (_check_documents(documents) if documents else {})


def _report_unreadable(path: Path, root: Path, error: FindingError) -> CheckResult:
    skipped = Skipped(check="*", file=error.finding.file, reason="the file could not be read")
    return CheckResult(path.name, root, Report(findings=error.findings, skipped=(skipped,)))


def _check_file(path: Path, companions: Sequence[Path]) -> CheckResult:
    """What is found in a module or a save. Its own module may be among `companions`."""
    from hexwright.documents import SUFFIXES

    root = path if path.is_dir() else path.parent
    try:
        if _is_from_vassal(path):
            from hexwright.checks.modules.mendable import point_to_fix

            return CheckResult(path.name, root, point_to_fix(_check_vassal_file(path, root, companions)))
    except FindingError as error:
        return _report_unreadable(path, root, error)
    if path.is_dir():
        raise CallError(f"{path} holds neither a game.yaml nor a module's buildFile.xml")
    raise CallError(f"{path} is not a game, a module, a save, or a document ({', '.join(SUFFIXES)})")


def _check_vassal_file(path: Path, root: Path, companions: Sequence[Path]) -> Report:
    from hexwright.checks.modules import check_module
    from hexwright.modules.extensions import find_extensions
    from hexwright.modules.opening import is_module
    from hexwright.modules.text.names import is_text_module

    base = _find_own_module(path, companions)
    module = base or (path if is_module(path) else None)
    extensions = find_extensions(module, companions) if module else []
    report = check_module(path, base, [each for each in extensions if not each.samefile(path)])
    if is_text_module(path):
        from hexwright.modules.text.pointing import point_at_values

        report = point_at_values(report, root)
    if module is not path:
        return report
    return Report.joined([report, *_check_installed(path, root, extensions, companions)])


def _check_installed(
    module: Path, root: Path, extensions: list[Path], companions: Sequence[Path]
) -> Iterator[Report]:
    """A report on each extension in the module's _ext folder, unless it is checked in its own turn."""
    from hexwright.checks.modules import check_module
    from hexwright.modules.extensions import list_installed

    for installed in list_installed(module):
        if not any(map(installed.samefile, companions)):
            others = [each for each in extensions if not each.samefile(installed)]
            folder = Path(os.path.relpath(installed.parent, root))
            yield check_module(installed, module, others).moved_under(folder)


def _check_documents(paths: Sequence[Path]) -> dict[Path, CheckResult]:
    """What is found in each document. A reference that leads out of one is looked up in the others."""
    from hexwright.checks.documents import check_document
    from hexwright.documents import read_document

    results = {}
    documents = {}
    while_reading: dict[Path, list[Finding]] = {path: [] for path in paths}
    for path, findings in while_reading.items():
        try:
            documents[path] = read_document(path, path.name, findings)
        except FindingError as error:
            results[path] = _report_unreadable(path, path.parent, error)

    for path, document in documents.items():
        # A report names every file from the folder of its own.
        others = [
            other.model_copy(update={"file": Path(os.path.relpath(place, path.parent)).as_posix()})
            for place, other in documents.items()
            if not place.samefile(path)
        ]
        reading = Report(findings=tuple(while_reading[path]))
        report = Report.joined([reading, check_document(document, [document, *others])])
        results[path] = CheckResult(path.name, path.parent, report, documents=(document,))
    return results


def _is_from_vassal(path: Path) -> bool:
    """Whether it is a module or a save, or is named as one."""
    from hexwright.modules.opening import is_module, is_save

    return is_module(path) or is_save(path) or (path.is_file() and path.suffix.lower() in _MODULE_SUFFIXES)


def _find_own_module(path: Path, companions: Sequence[Path]) -> Path | None:
    """The module that an extension or a save belongs to, if it is among those checked with it."""
    from hexwright.modules.opening import is_module, is_save, read_extended_name, read_module_name, read_save

    modules = [other for other in companions if other != path and is_module(other)]
    if not modules:
        return None
    if is_save(path):
        metadata = read_save(path).metadata
        wanted_name: str | None = metadata.name if metadata else ""
    else:
        wanted_name = read_extended_name(path)
    if wanted_name is None:
        return None
    for module in modules:
        # One that cannot be read is reported in its own turn.
        with suppress(FindingError):
            if read_extended_name(module) is None and wanted_name in ("", read_module_name(module)):
                return module
    return None
