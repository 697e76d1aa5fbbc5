"""Telling a maker which findings `hexwright fix` would mend."""

from hexwright.findings import Finding, Fix, Report

# For a check that `fix` mends only in some cases to give to those.
BY_COMMAND = Fix(description="run `hexwright fix`")
ALWAYS_MENDED = (
    "wrong-build-file", "missing-encoder", "prototype-substitution", "duplicate-gpid", "missing-gpid",
    "player-in-setup", "stale-piece",
)  # fmt: skip
# These are mended where the finding has a fix.
SOMETIMES_MENDED = ("missing-image", "missing-entry", "broken-save", "orphan-piece")
MENDED_ON_REQUEST = ("unused-prototype", "unused-image")


def point_to_fix(report: Report) -> Report:
    """The report, with a hint and a fix on each finding that the command would mend."""
    return report.model_copy(update={"findings": tuple(map(_point, report.findings))})


def _point(finding: Finding) -> Finding:
    if finding.check in MENDED_ON_REQUEST:
        command = f"`hexwright fix --only {finding.check}`"
        advice, fix = (
            f"{command} removes it, unless something may still use it",
            Fix(description=f"run {command}"),
        )
    elif finding.check in ALWAYS_MENDED or (finding.check in SOMETIMES_MENDED and finding.fix):
        advice, fix = "`hexwright fix` mends this", BY_COMMAND
    else:
        return finding
    if finding.hint:
        advice = finding.hint + (" " if finding.hint.endswith("?") else "; ") + advice
    return finding.model_copy(update={"hint": advice, "fix": finding.fix or fix})
