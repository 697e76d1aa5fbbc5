"""A report in each output format."""

from hexwright.export.findings.text import report_text
from hexwright.findings import Report


def formatted(report: Report, format: str, strict: bool = False) -> str:
    return report.model_dump_json(indent=2) if format == "json" else report_text(report)
