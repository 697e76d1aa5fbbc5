"""Findings as SARIF 2.1.0, which code scanning and editors read."""

import json
import re
from typing import Any
from urllib.parse import quote

from hexwright.export.findings.alerts import describe_in_full, list_alerts
from hexwright.findings import Finding, FindingSpan, Related, Report, Skipped
from hexwright.findings.checks import CHECKS
from hexwright.version import __version__

SarifObject = dict[str, Any]

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_WINDOWS_DRIVE = re.compile("[A-Za-z]:/")
_LINK_SIGNS = re.compile(r"[\[\]\\]")
# GitHub keeps so many results, and 100 places of each. It refuses a whole file that has far more.
_MOST_RESULTS, _MOST_RELATED = 5000, 99


def format_sarif(report: Report) -> str:
    return json.dumps(_make_log(report), indent=2)


def format_for_code_scanning(report: Report) -> str:
    """SARIF for GitHub, which ignores suppressions, reads one key for fingerprints, and has limits."""
    alerts = list_alerts(report)[:_MOST_RESULTS]
    log = _make_log(Report(findings=tuple(alert.finding for alert in alerts), skipped=report.skipped))
    (run,) = log["runs"]
    for result, alert in zip(run["results"], alerts, strict=True):
        result["partialFingerprints"]["primaryLocationLineHash"] = alert.key
        del result["relatedLocations"][_MOST_RELATED:]
    return json.dumps(log, indent=2)


def _make_log(report: Report) -> SarifObject:
    check_ids = sorted({finding.check for finding in report.findings})
    driver = {"name": "Hexwright", "version": __version__, "rules": list(map(_make_rule, check_ids))}
    notifications = list(map(_make_notification, report.skipped))
    run = {
        "tool": {"driver": driver},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notifications}],
        "columnKind": "unicodeCodePoints",
        "results": [_make_result(finding, check_ids.index(finding.check)) for finding in report.findings],
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _make_rule(check_id: str) -> SarifObject:
    check = CHECKS[check_id]
    return {
        "id": check_id,
        "shortDescription": {"text": check.summary},
        "fullDescription": {"text": " ".join(f"{check.summary} {check.rationale}".split())},
        "help": {"text": check.rationale or check.summary},
        "defaultConfiguration": {"level": check.severity},
    }


def _make_notification(skip: Skipped) -> SarifObject:
    return {
        "level": "note",
        "message": _make_message(f"{skip.file}: {skip.check} was not checked: {skip.reason}"),
    }


def _make_result(finding: Finding, rule_index: int) -> SarifObject:
    related_locations = []
    for id, related in enumerate(finding.related, 1):
        related_locations.append(
            {"id": id, **_make_location(related), "message": _make_message(related.message)}
        )
    suppressions = []
    if finding.waived is not None:
        suppressions.append({"kind": "external", "justification": finding.waived})

    result = {
        "ruleId": finding.check,
        "ruleIndex": rule_index,
        "level": finding.severity,
        "message": _make_message(describe_in_full(finding)),
        "locations": [_make_location(finding, finding.span)],
        "relatedLocations": related_locations,
        "partialFingerprints": {"hexwright/v1": finding.fingerprint},
        "suppressions": suppressions,
    }
    if fix := _make_fix(finding):
        result["fixes"] = [fix]
    return result


def _make_location(place: Finding | Related, span: FindingSpan | None = None) -> SarifObject:
    physical: SarifObject = {"artifactLocation": {"uri": _make_uri(place.file)}}
    if span and span.line == place.line:
        physical["region"] = _make_region(span)
    elif place.line:
        physical["region"] = {"startLine": place.line}
    location: SarifObject = {"physicalLocation": physical}
    if place.where:
        location["logicalLocations"] = [{"fullyQualifiedName": place.where}]
    return location


def _make_region(span: FindingSpan) -> SarifObject:
    return {
        "startLine": span.line,
        "startColumn": span.column,
        "endLine": span.end_line,
        "endColumn": span.end_column,
    }


def _make_fix(finding: Finding) -> SarifObject | None:
    """The finding's fix, if it is a change of text, which is the only kind that SARIF has."""
    fix, span = finding.fix, finding.span
    if fix is None or fix.replacement is None or span is None:
        return None
    replacement = {"deletedRegion": _make_region(span), "insertedContent": {"text": fix.replacement}}
    change = {"artifactLocation": {"uri": _make_uri(finding.file)}, "replacements": [replacement]}
    return {"description": _make_message(fix.description), "artifactChanges": [change]}


def _make_uri(file: str) -> str:
    quoted = quote(file, errors="surrogateescape")
    if _WINDOWS_DRIVE.match(file):
        return f"file:///{quoted.replace('%3A', ':', 1)}"
    # A Windows network share, whose server is the URI's host.
    if file.startswith("//"):
        return f"file:{quoted}"
    if file.startswith("/"):
        return f"file://{quoted}"
    return quoted


def _make_message(text: str) -> SarifObject:
    """The text, escaped. In SARIF braces make a placeholder, and [text](target) makes a link."""
    text = text.replace("{", "{{").replace("}", "}}")
    if "](" in text:
        text = _LINK_SIGNS.sub(r"\\\g<0>", text)
    return {"text": text}
