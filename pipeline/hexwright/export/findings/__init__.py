"""A report in each output format."""

from hexwright.export.findings.text import report_text
from hexwright.findings import Report


def formatted(report: Report, format: str, strict: bool = False) -> str:
    if format == "sarif":
        from hexwright.export.findings.sarif import report_sarif

        return report_sarif(report)
    if format == "github":
        from hexwright.export.findings.github import report_github

        return report_github(report)
    if format == "junit":
        from hexwright.export.findings.junit import report_junit

        return report_junit(report, strict)
    return report.model_dump_json(indent=2) if format == "json" else report_text(report)
