"""One finding for a wrong name, however many rows have it."""

from collections.abc import Sequence

from hexwright.findings import Finding
from hexwright.findings.merging import merge_alike

_KINDS = ("unit", "side", "nation", "terrain", "feature", "region", "map", "sheet", "hex")
_OF_NAMES = {f"unknown-{kind}" for kind in _KINDS}


def merge_repeated_names(findings: Sequence[Finding]) -> tuple[Finding, ...]:
    """The findings, with one for all that stand and say that the same name is not known."""
    return tuple(merge_alike(findings, _name_cause, "one name is wrong in {count} places", "text"))


def _name_cause(finding: Finding) -> str | None:
    is_unknown_name = finding.check in _OF_NAMES or finding.message.startswith("kind '")
    return finding.message if is_unknown_name and finding.waived is None and not finding.merged else None
