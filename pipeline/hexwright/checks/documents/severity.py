"""Errors and warnings are for what is nearly sure. With an innocent reading, a finding is a note."""

from hexwright.findings import Severity


def soften_unless(is_sure: object) -> Severity | None:
    """The `severity` for a finding: a note, or if it is sure, None, which keeps the check's own."""
    return None if is_sure else "note"
