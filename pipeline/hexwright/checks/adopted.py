"""What a game's adopted changes have made wrong in its module."""

import tempfile
from collections.abc import Mapping
from pathlib import Path

from hexwright.checks.modules import check_module
from hexwright.findings import Finding
from hexwright.modules.adopted import CHANGES_FILE
from hexwright.vassal.archive import write_zip


def check_adopted(from_tables: Mapping[str, bytes], with_changes: Mapping[str, bytes]) -> list[Finding]:
    """The findings on the module that the tables alone do not give, placed in the file of changes."""
    findings = _check_entries(with_changes)
    known = {finding.fingerprint for finding in _check_entries(from_tables)} if findings else set()
    in_changes = {"file": CHANGES_FILE, "line": None, "span": None, "fix": None}
    placed = []
    for finding in findings:
        if finding.fingerprint not in known:
            related = tuple(
                each.model_copy(update={"file": CHANGES_FILE, "line": None}) for each in finding.related
            )
            placed.append(finding.model_copy(update={**in_changes, "related": related}))
    return placed


def _check_entries(files: Mapping[str, bytes]) -> tuple[Finding, ...]:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "module.vmod")
        write_zip(path, files, level=0)
        return check_module(path).findings
