"""Findings as GitHub's workflow commands, which show as annotations on a pull request."""

import os
from pathlib import Path

from hexwright.export.findings.text import place_of, printable, summary
from hexwright.findings import Finding, Report

_COMMANDS = {"error": "error", "warning": "warning", "note": "notice"}


def report_github(report: Report) -> str:
    """The gravest come first, since GitHub keeps only so many."""
    standing = [finding for finding in report.findings if finding.waived is None]
    standing.sort(key=lambda finding: list(_COMMANDS).index(finding.severity))
    return "\n".join([*map(_command, standing), summary(report)])


def _command(finding: Finding) -> str:
    properties = {"file": _in_repository(finding.file), "line": finding.line, "title": finding.check}
    # The log shows the message alone, so it must name its place.
    lines = [f"{place_of(finding)}: {finding.message}"]
    lines += [f"{place_of(related)}: {related.message}" for related in finding.related]
    lines += [f"hint: {finding.hint}"] if finding.hint else []
    given = ",".join(
        f"{name}={_escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for name, value in properties.items()
        if value
    )
    return f"::{_COMMANDS[finding.severity]} {given}::{'%0A'.join(map(_escaped, lines))}"


def _escaped(text: str) -> str:
    return printable(text).replace("%", "%25")


def _in_repository(file: str) -> str:
    """GitHub looks for the file from the repository's root, whichever folder the step runs in."""
    root = os.environ.get("GITHUB_WORKSPACE")
    if root and (path := Path(file).resolve()).is_relative_to(Path(root).resolve()):
        return path.relative_to(Path(root).resolve()).as_posix()
    return file
