"""Findings as JUnit XML, which most CI servers show as test results."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from hexwright.export.findings.text import escape_controls, format_finding, format_place
from hexwright.findings import Finding, Report

_NOT_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")
# A suite's attributes, and the elements that each counts.
_COUNTED = {"tests": "testcase", "failures": "*/failure", "errors": "*/error", "skipped": "*/skipped"}


def format_junit(report: Report, strict: bool) -> str:
    """A case for each finding. It fails exactly if the finding fails the run."""
    root = Element("testsuites", name="hexwright")
    suite = SubElement(root, "testsuite", name="hexwright")
    for finding in report.findings:
        _add_finding(suite, finding, strict)
    for skip in report.skipped:
        SubElement(_add_case(suite, skip.file, skip.check), "skipped", message=escape_controls(skip.reason))
    if not report.findings:
        # Servers take a report with no cases for a broken job.
        _add_case(suite, "hexwright", "no findings")
    for attribute, path in _COUNTED.items():
        count = str(len(suite.findall(path)))
        root.set(attribute, count)
        suite.set(attribute, count)
    indent(root)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + _NOT_XML.sub("\ufffd", tostring(root, "unicode"))


def _add_case(suite: Element, file: str, name: str) -> Element:
    return SubElement(suite, "testcase", classname=escape_controls(file), name=escape_controls(name))


def _add_finding(suite: Element, finding: Finding, strict: bool) -> None:
    """Add a case: skipped if the finding is waived, failed if it fails the run, and else passed."""
    # Servers merge cases of one name, which the fingerprint prevents.
    case = _add_case(
        suite, finding.file, f"{finding.check} at {format_place(finding)} [{finding.fingerprint[:8]}]"
    )
    if finding.waived is not None:
        detail = SubElement(case, "skipped", message=escape_controls(f"waived: {finding.waived}"))
    elif Report(findings=(finding,)).fails(strict):
        detail = SubElement(case, "failure", message=escape_controls(finding.message), type=finding.severity)
    else:
        detail = SubElement(case, "system-out")
    detail.text = format_finding(finding)
