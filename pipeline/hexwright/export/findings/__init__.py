"""A report in each output format."""

import json

from hexwright.export.findings.text import format_text
from hexwright.findings import Report


def format_report(report: Report, format: str, strict: bool = False) -> str:
    if format == "sarif":
        from hexwright.export.findings.sarif import format_sarif

        return format_sarif(report)
    if format == "github":
        from hexwright.export.findings.github import format_github

        return format_github(report)
    if format == "gitlab":
        from hexwright.export.findings.gitlab import format_gitlab

        return format_gitlab(report)
    if format == "junit":
        from hexwright.export.findings.junit import format_junit

        return format_junit(report, strict)
    if format == "json":
        # Pydantic's own writer fails on a file's name that is not UTF-8.
        text = json.dumps(report.model_dump(), indent=2, ensure_ascii=False)
        return text.encode("utf-8", "backslashreplace").decode()
    return format_text(report)
