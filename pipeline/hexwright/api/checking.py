"""Checking whatever a path turns out to be: a game, a document, a module or a save."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from hexwright.api.games import check_game, is_game, rebased
from hexwright.checks import waivers
from hexwright.findings import CallError, Finding, FindingError, Report, Skipped
from hexwright.model.subject import Subject

_MODULES = (".vmod", ".vmdx")
_SAVES = (".vsav", ".vlog", ".sav")


def check_paths(
    paths: Sequence[Path], severities: Mapping[str, str] | None = None, options: Sequence[str] = ()
) -> list[Subject]:
    for path in paths:
        path.stat()
    if options and not any(map(is_game, paths)):
        raise CallError("--option switches a game's layers, and no game is given")
    return [_check(path, paths, severities or {}, options) for path in dict.fromkeys(paths)]


def combined(subjects: Sequence[Subject]) -> Report:
    """One report, with file names that lead from the working directory."""
    reports = [rebased(subject.report, subject.root) for subject in subjects]
    return Report(
        findings=tuple(finding for report in reports for finding in report.findings),
        skipped=tuple(skipped for report in reports for skipped in report.skipped),
    )


def with_baseline(subjects: Sequence[Subject], known: frozenset[str]) -> list[Subject]:
    return [_with_findings(s, waivers.with_baseline(s.report.findings, known)) for s in subjects]


def _with_findings(subject: Subject, findings: list[Finding]) -> Subject:
    return subject._replace(report=Report(findings=tuple(findings), skipped=subject.report.skipped))


def _check(
    path: Path, all_paths: Sequence[Path], severities: Mapping[str, str], options: Sequence[str]
) -> Subject:
    if is_game(path):
        root, game, report, _ = check_game(path, severities, options)
        return Subject(
            game.spec.name if game else path.name, root, report, game, game.documents if game else ()
        )
    root = path if path.is_dir() else path.parent
    try:
        subject = _checker(path)(path, all_paths)
    except FindingError as error:
        skipped = Skipped(check="*", file=error.finding.file, reason="the file could not be read")
        subject = Subject(path.name, root, Report(findings=(error.finding,), skipped=(skipped,)))
    return _with_findings(subject, waivers.with_severities(waivers.tidy(subject.report.findings), severities))


def _checker(path: Path) -> Callable[[Path, Sequence[Path]], Subject]:
    from hexwright.documents import SUFFIXES

    if path.is_file() and path.suffix.lower() in SUFFIXES:
        return _check_document
    from hexwright.modules.opening import is_module, is_save

    if is_module(path) or is_save(path) or (path.is_file() and path.suffix.lower() in (*_MODULES, *_SAVES)):
        return _check_module
    if path.is_dir():
        raise CallError(f"{path} holds neither a game.yaml nor a module's buildFile.xml")
    raise CallError(f"{path} is not a game, a module, a save, or a document ({', '.join(SUFFIXES)})")


def _check_document(path: Path, _: Sequence[Path]) -> Subject:
    from hexwright.checks.documents import check_documents
    from hexwright.documents import read_document

    findings: list[Finding] = []
    document = read_document(path, path.name, findings)
    report = check_documents([document])
    report = Report(findings=(*findings, *report.findings), skipped=report.skipped)
    return Subject(path.name, path.parent, report, documents=(document,))


def _check_module(path: Path, all_paths: Sequence[Path]) -> Subject:
    from hexwright.checks.modules import check_module

    return Subject(
        path.name, path if path.is_dir() else path.parent, check_module(path, _base(path, all_paths))
    )


def _base(path: Path, all_paths: Sequence[Path]) -> Path | None:
    """Of the modules that are checked with an extension or a save, the one that it belongs to."""
    from hexwright.modules.opening import extended_module, is_module, is_save, module_name, read_save

    others = [other for other in all_paths if other != path and not is_game(other) and is_module(other)]
    if not others:
        return None
    if is_save(path):
        wanted: str | None = data.name if (data := read_save(path).metadata) else ""
    else:
        wanted = extended_module(path)
    for other in others if wanted is not None else ():
        # One that cannot be read is reported in its own turn.
        with suppress(FindingError):
            if extended_module(other) is None and wanted in ("", module_name(other)):
                return other
    return None
