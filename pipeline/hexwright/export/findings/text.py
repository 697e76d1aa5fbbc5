"""Findings for a terminal."""

import re
from collections import Counter

from hexwright.findings import Finding, Related, Report, Source

# One cause can give thousands of findings, which would bury the rest.
FLOOD = 25
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def place_of(at: Finding | Related) -> str:
    return str(Source(at.file, at.line, at.where))


def level_of(finding: Finding) -> str:
    return finding.severity if finding.waived is None else "waived"


def finding_text(finding: Finding) -> str:
    lines = [f"{place_of(finding)}: {level_of(finding)}: {finding.message} [{finding.check}]"]
    lines += [f"  {place_of(related)}: {related.message}" for related in finding.related]
    if finding.waived is not None:
        lines.append(f"  reason: {finding.waived}")
    elif finding.hint:
        lines.append(f"  hint: {finding.hint}")
    return "\n".join(printable(line) for line in lines)


def printable(line: str) -> str:
    """Users' text must not move the cursor, or start a line of its own."""
    return _CONTROL.sub(lambda found: found[0].encode("unicode_escape").decode(), line)


def report_text(report: Report) -> str:
    """Waived findings and skipped checks are only counted; JSON and HTML list them."""
    seen: Counter[tuple[str, str, str]] = Counter()
    lines = []
    for finding in report.findings:
        if finding.waived is None:
            kind = (finding.file, finding.severity, finding.check)
            seen[kind] += 1
            if seen[kind] <= FLOOD:
                lines.append(finding_text(finding))
    lines += [
        printable(f"{file}: and {count - FLOOD} more [{check}]; --format json lists them all")
        for (file, _, check), count in seen.items()
        if count > FLOOD
    ]
    return "\n".join([*lines, summary(report)])


def summary(report: Report) -> str:
    counts = Counter(map(level_of, report.findings))
    parts = [counted(counts[level], level) for level in ("error", "warning", "note")]
    if counts["waived"]:
        parts.append(f"{counts['waived']} waived")
    if report.skipped:
        parts.append(f"not checked: {', '.join(sorted({s.check for s in report.skipped}))}")
    return ", ".join(parts)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
