"""Checks of a VASSAL module, an extension or a save, whoever made it."""

from contextlib import ExitStack
from pathlib import Path

from hexwright.findings import Finding, FindingError, Report


def check_module(path: Path, base: Path | None = None) -> Report:
    """`base` is the module that an extension extends, or that a save was made with."""
    from hexwright.checks.module.images import image_findings
    from hexwright.checks.module.index import Index
    from hexwright.checks.module.saves import save_findings, setup_findings
    from hexwright.checks.registry import run_checks
    from hexwright.read.module import is_save, read_module, read_save

    try:
        with ExitStack() as files:
            under = files.enter_context(read_module(base)) if base else None
            if is_save(path):
                return _report(save_findings(read_save(path), Index(under) if under else None))
            module = files.enter_context(read_module(path))
            if under and module.is_extension:
                module = files.enter_context(read_module(path, under))
            index = Index(module)
            setups, saved_traits = setup_findings(index)
            images = image_findings(index, saved_traits)
            rest = run_checks(index, "module", module.root.source.file)
    except FindingError as error:
        return Report(findings=(error.finding,))
    report = _report([*setups, *images.findings, *rest.findings])
    return Report(findings=report.findings, skipped=images.skipped + rest.skipped)


def _report(findings: list[Finding]) -> Report:
    order = ("error", "warning", "note")
    return Report(
        findings=tuple(sorted(findings, key=lambda f: (order.index(f.severity), f.check, f.line or 0)))
    )
