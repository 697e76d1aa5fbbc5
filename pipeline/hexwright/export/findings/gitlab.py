"""Findings as GitLab's Code Quality report, which shows on a merge request."""

import json

from hexwright.export.findings.alerts import describe_in_full, list_alerts
from hexwright.findings import Report

_SEVERITIES = {"error": "major", "warning": "minor", "note": "info"}


def format_gitlab(report: Report) -> str:
    issues = []
    for finding, key in list_alerts(report):
        # GitLab wants a line, and a module's findings may have none.
        location = {"path": finding.file, "lines": {"begin": finding.line or 1}}
        issues.append(
            {
                "check_name": finding.check,
                "description": describe_in_full(finding),
                "severity": _SEVERITIES[finding.severity],
                "fingerprint": key,
                "location": location,
            }
        )
    return json.dumps(issues, indent=2)
