"""Findings for services that keep each as an alert from run to run, and know nothing of waivers."""

from collections import Counter
from typing import NamedTuple, get_args

from hexwright.findings import Finding, Report, Severity, digest

_GRAVEST_FIRST = get_args(Severity)


class Alert(NamedTuple):
    finding: Finding
    key: str  # as lasting as its fingerprint, and unique, since a service shows one alert for each key


def list_alerts(report: Report) -> list[Alert]:
    """The findings that are not waived. The gravest come first, since a service keeps only so many."""
    alerts = []
    seen: Counter[tuple[str, str]] = Counter()
    for finding in report.findings:
        if finding.waived is None:
            identity = (finding.file, finding.fingerprint)
            seen[identity] += 1
            alerts.append(Alert(finding, digest(*identity, str(seen[identity]))))
    return sorted(alerts, key=lambda alert: _GRAVEST_FIRST.index(alert.finding.severity))


def describe_in_full(finding: Finding) -> str:
    """The message with its place in a module and its hint, for viewers that show nothing else."""
    text = finding.message
    if finding.where:
        text = f"{finding.where}: {text}"
    if finding.hint:
        text += f" ({finding.hint})"
    return text
