"""What `check` and the Action share: the baseline, and the steps from results to one report."""

from collections.abc import Sequence
from pathlib import Path

from hexwright.checks.policy import apply_policy
from hexwright.files import Guard, find_cache_folder, write_file
from hexwright.findings import Report
from hexwright.formats.baseline import read_baseline
from hexwright.model.check_result import CheckResult, combine_reports
from hexwright.model.policy import Policy


def read_accepted(baseline: Path | None) -> frozenset[str] | None:
    """The fingerprints in the baseline, if one is given."""
    return read_baseline(baseline, baseline.as_posix()) if baseline else None


def finish_report(
    results: Sequence[CheckResult], accepted: frozenset[str] | None, page: Path | None, guard: Guard
) -> Report:
    """One report, with the accepted findings waived. It is also written to the web page, if one is given."""
    policy = Policy(baseline=accepted)
    results = [result._replace(report=apply_policy(result.report, policy)) for result in results]
    if page:
        from hexwright.export.findings.html import format_html

        write_file(page, format_html(results, find_cache_folder()), guard)
    return combine_reports(results)
