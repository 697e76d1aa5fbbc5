"""Findings as GitHub's workflow commands, which show as annotations on a pull request."""

import os
from pathlib import Path

from hexwright.export.findings.alerts import list_alerts
from hexwright.export.findings.text import escape_controls, format_place, summarize
from hexwright.findings import Finding, Report

_COMMANDS = {"error": "error", "warning": "warning", "note": "notice"}


def format_github(report: Report) -> str:
    """A line for each finding that is not waived. The gravest come first, since GitHub keeps only so many."""
    commands = [_format_command(alert.finding) for alert in list_alerts(report)]
    return "\n".join([*commands, summarize(report)])


def _format_command(finding: Finding) -> str:
    properties = [f"file={_escape_property(_locate_in_repository(finding.file))}"]
    properties += _list_position(finding)
    properties.append(f"title={finding.check}")

    # The log shows the message alone, so it must name its place.
    lines = [f"{format_place(finding)}: {finding.message}"]
    lines += [f"{format_place(related)}: {related.message}" for related in finding.related]
    if finding.hint:
        lines.append(f"hint: {finding.hint}")
    message = "%0A".join(map(_escape, lines))
    return f"::{_COMMANDS[finding.severity]} {','.join(properties)}::{message}"


def _list_position(finding: Finding) -> list[str]:
    """The command's properties for the finding's line and columns, as far as those are known."""
    if not finding.line:
        return []
    line, span = f"line={finding.line}", finding.span
    if span is None or span.line != finding.line:
        return [line]
    # GitHub takes columns only within one line.
    if span.end_line != span.line:
        return [line, f"endLine={span.end_line}"]
    return [line, f"col={span.column}", f"endColumn={span.end_column}"]


def _escape(text: str) -> str:
    return escape_controls(text).replace("%", "%25")


def _escape_property(text: str) -> str:
    return _escape(text).replace(":", "%3A").replace(",", "%2C")


def _locate_in_repository(file: str) -> str:
    """The file's path from the repository's root, where GitHub looks whichever folder the step runs in."""
    workspace = os.environ.get("GITHUB_WORKSPACE")
    if not workspace:
        return file
    path, root = Path(file).resolve(), Path(workspace).resolve()
    if not path.is_relative_to(root):
        return file
    return path.relative_to(root).as_posix()
