"""Checks of a VASSAL module, an extension or a save, whoever made it."""

from contextlib import ExitStack
from pathlib import Path

from hexwright.findings import FindingError, Report


def check_module(path: Path, base: Path | None = None) -> Report:
    """`base` is the module that an extension extends, or that a save was made with."""
    from hexwright.checks.modules.faults import worst_first
    from hexwright.checks.modules.images import image_findings
    from hexwright.checks.modules.saves import save_findings, setup_findings
    from hexwright.checks.registry import run_checks
    from hexwright.modules.index import Index
    from hexwright.modules.opening import is_save, read_module, read_save

    try:
        with ExitStack() as files:
            under = files.enter_context(read_module(base)) if base else None
            if is_save(path):
                findings = worst_first(save_findings(read_save(path), Index(under) if under else None))
                return Report(findings=findings)
            module = files.enter_context(read_module(path))
            if under and module.is_extension:
                module = files.enter_context(read_module(path, under))
            index = Index(module)
            setups, saved_traits = setup_findings(index)
            images = image_findings(index, saved_traits)
            rest = run_checks(index, "modules", module.root.source.file)
    except FindingError as error:
        return Report(findings=(error.finding,))
    findings = worst_first([*setups, *images.findings, *rest.findings])
    return Report(findings=findings, skipped=images.skipped + rest.skipped)
