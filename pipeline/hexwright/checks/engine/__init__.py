"""Findings from a run of the real engine."""

from hexwright.checks.registry import run_checks
from hexwright.findings import Finding, Report
from hexwright.findings.merging import merge_alike
from hexwright.vassal.engine.events import EngineRun


def check_run(run: EngineRun) -> Report:
    report = run_checks(run, "engine", run.file)
    if not run.steps:
        return report
    in_order = sorted(report.findings, key=lambda finding: (finding.file, finding.line or 0))
    return Report(findings=tuple(in_order), skipped=report.skipped)


def merge_refreshed(report: Report) -> Report:
    """The report with one finding for all the pieces that Refresh Counters would treat alike."""
    findings = merge_alike(
        report.findings, _name_refresh_cause, "{count:,} pieces are alike", listing="piece"
    )
    return Report(findings=tuple(findings), skipped=report.skipped)


def _name_refresh_cause(finding: Finding) -> str | None:
    if finding.check == "refresh-changes":
        return str(finding.facts["changes"])
    return str(finding.facts["gpid"]) if finding.check == "refresh-unmatched" else None
