"""Findings as SARIF 2.1.0, which code scanning and editors read."""

import json
import re
from typing import Any
from urllib.parse import quote

from hexwright.findings import Finding, Related, Report
from hexwright.findings.checks import CHECKS
from hexwright.version import __version__

Json = dict[str, Any]

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"


def report_sarif(report: Report) -> str:
    rules = sorted({finding.check for finding in report.findings})
    skipped = [
        {"level": "note", "message": _message(f"{skip.file}: {skip.check} was not checked: {skip.reason}")}
        for skip in report.skipped
    ]
    run = {
        "tool": {"driver": {"name": "Hexwright", "version": __version__, "rules": list(map(_rule, rules))}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": skipped}],
        "results": [_result(finding, rules.index(finding.check)) for finding in report.findings],
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2)


def _rule(id: str) -> Json:
    check = CHECKS[id]
    return {
        "id": id,
        "shortDescription": {"text": check.summary},
        "fullDescription": {"text": " ".join(f"{check.summary} {check.rationale}".split())},
        "help": {"text": check.rationale or check.summary},
        "defaultConfiguration": {"level": check.severity},
    }


def _result(finding: Finding, rule: int) -> Json:
    # Few viewers show a logical location, so the message says it too.
    where = f"{finding.where}: " if finding.where else ""
    hint = f" ({finding.hint})" if finding.hint else ""
    waivers = [] if finding.waived is None else [{"kind": "external", "justification": finding.waived}]
    return {
        "ruleId": finding.check,
        "ruleIndex": rule,
        "level": finding.severity,
        "message": _message(where + finding.message + hint),
        "locations": [_location(finding)],
        "relatedLocations": [
            {"id": number, **_location(related), "message": _message(related.message)}
            for number, related in enumerate(finding.related, 1)
        ],
        "partialFingerprints": {"hexwright/v1": finding.fingerprint},
        "suppressions": waivers,
    }


def _location(place: Finding | Related) -> Json:
    physical: Json = {"artifactLocation": {"uri": _uri(place.file)}}
    if place.line:
        physical["region"] = {"startLine": place.line}
    logical = {"logicalLocations": [{"fullyQualifiedName": place.where}]} if place.where else {}
    return {"physicalLocation": physical, **logical}


def _uri(file: str) -> str:
    quoted = quote(file, errors="surrogateescape")
    if re.match("[A-Za-z]:/", file):
        return f"file:///{quoted.replace('%3A', ':', 1)}"
    if file.startswith("/"):
        return f"file:{quoted}" if file.startswith("//") else f"file://{quoted}"
    return quoted


def _message(text: str) -> Json:
    """In SARIF braces make a placeholder, and [text](target) makes a link."""
    text = text.replace("{", "{{").replace("}", "}}")
    return {"text": re.sub(r"[\[\]\\]", r"\\\g<0>", text) if "](" in text else text}
