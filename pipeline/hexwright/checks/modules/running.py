"""Opening a module, an extension or a save, and running the checks that fit it."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from hexwright.checks.modules.causes import rank_severity
from hexwright.checks.modules.folding import fold_findings
from hexwright.checks.modules.image_names import NamedImages, find_named_images
from hexwright.checks.modules.out_of_reach import SetupContents, find_out_of_reach
from hexwright.checks.modules.save_subject import SaveUnderCheck
from hexwright.checks.registry import run_checks
from hexwright.findings import FindingError, Report, Source
from hexwright.modules.index import ModuleParts
from hexwright.modules.opening import is_save, read_module, read_save
from hexwright.modules.staleness import CurrentPieces
from hexwright.vassal.components import Component
from hexwright.vassal.module import Module
from hexwright.vassal.saves import Save
from hexwright.vassal.traits import Trait


def check_file(path: Path, base_path: Path | None, extension_paths: Sequence[Path]) -> Report:
    """The findings, worst first. A file that cannot be read gives only the finding that says so."""
    try:
        with ExitStack() as open_files:
            extensions = [open_files.enter_context(read_module(each)) for each in extension_paths]
            base = open_files.enter_context(read_module(base_path, None, extensions)) if base_path else None
            if is_save(path):
                return _check_save(read_save(path), base)
            module = open_files.enter_context(read_module(path, None, () if base else extensions))
            if base and module.is_extension:
                module = open_files.enter_context(read_module(path, base))
            return _check_parts(ModuleParts(module))
    except FindingError as error:
        return Report(findings=error.findings)


def _check_save(save: Save, module: Module | None) -> Report:
    subject = SaveUnderCheck(save, save.at)
    if module:
        parts = ModuleParts(module)
        subject = SaveUnderCheck(save, save.at, parts, CurrentPieces(parts))
    return _sort_worst_first(_run(subject, save.at))


def _check_parts(parts: ModuleParts) -> Report:
    """The report on a module or extension: its set-ups, its images and all the rest."""
    contents = SetupContents()
    reports, saved_traits = _check_setups(parts, contents)
    at = parts.module.root.source
    reports.append(_run(find_named_images(parts, saved_traits), at))
    reports.append(_run(parts, at))
    reports.append(Report(findings=parts.module.archive.findings))
    report = Report.joined(reports)
    out_of_reach = (
        find_out_of_reach(parts, contents) if any(each.severity != "note" for each in report.findings) else {}
    )
    findings = fold_findings(report.findings, {part.source: why for part, why in out_of_reach.items()})
    return _sort_worst_first(Report(findings=tuple(findings), skipped=report.skipped))


def _check_setups(parts: ModuleParts, contents: SetupContents) -> tuple[list[Report], dict[Trait, Source]]:
    """A report on each set-up, and each distinct trait in them with a set-up that has it.

    Saves are large, so each is read, checked and let go before the next. `contents` is told of each.
    """
    reports = []
    saved_traits: dict[Trait, Source] = {}
    current = CurrentPieces(parts)
    for file, setup in _find_setups_by_file(parts).items():
        try:
            save = parts.module.setup_save(setup)
            if save is None:
                # `missing-entry` reports it.
                contents.is_complete = False
                continue
            subject = SaveUnderCheck(save, setup.source, parts, current, setup_file=file)
            traits = subject.distinct_traits
            reports.append(_run(subject, setup.source))
        except FindingError as error:
            reports.append(Report(findings=(error.finding,)))
            contents.is_complete = False
            continue
        contents.add(save, traits)
        saved_traits.update(dict.fromkeys(traits, setup.source))
    return reports, dict(sorted(saved_traits.items()))


def _find_setups_by_file(parts: ModuleParts) -> dict[str, Component]:
    """The first set-up that names each file. They come in reverse, so earlier ones overwrite later."""
    return {setup.get("file"): setup for setup in reversed(parts.module.setups) if setup in parts.own}


def _run(subject: ModuleParts | NamedImages | SaveUnderCheck, at: Source) -> Report:
    return run_checks(subject, "modules", at.file)


def _sort_worst_first(report: Report) -> Report:
    findings = sorted(
        report.findings,
        key=lambda finding: (rank_severity(finding.severity), finding.check, finding.line or 0),
    )
    return Report(findings=tuple(findings), skipped=report.skipped)
