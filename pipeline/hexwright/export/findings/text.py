"""Findings for a terminal."""

import re
from collections import Counter, defaultdict

from hexwright.findings import Finding, Related, Report, Source

# One cause can give thousands of findings, which would bury the rest.
_MOST_OF_A_KIND = 25
# What nothing uses does no harm, so more notes of that than this are told in one line, with as many names.
_MOST_UNUSED = 3
_UNUSED_THINGS = {"unused-image": "image", "unused-prototype": "prototype"}
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def format_place(at: Finding | Related) -> str:
    return str(Source(at.file, at.line, at.where))


def get_level(finding: Finding) -> str:
    return finding.severity if finding.waived is None else "waived"


def format_finding(finding: Finding) -> str:
    lines = [f"{format_place(finding)}: {get_level(finding)}: {finding.message} [{finding.check}]"]
    lines += [f"  {format_place(related)}: {related.message}" for related in finding.related]
    if finding.waived is not None:
        lines.append(f"  reason: {finding.waived}")
    elif finding.hint:
        lines.append(f"  hint: {finding.hint}")
    return "\n".join(escape_controls(line) for line in lines)


def escape_controls(line: str) -> str:
    """The line with its control characters spelt out, so that it cannot move the cursor or start another."""
    return _CONTROL.sub(lambda control: control.group().encode("unicode_escape").decode(), line)


def format_text(report: Report) -> str:
    """Findings and a summary. Waived ones are only counted, and routine skips are left out."""
    counts: Counter[tuple[str, str, str]] = Counter()
    lines = []
    many_unused = _gather_unused(report)
    summed_up = {finding for notes in many_unused for finding in notes}
    for finding in report.findings:
        if finding.waived is not None or finding in summed_up:
            continue
        kind = (finding.file, finding.severity, finding.check)
        counts[kind] += 1
        if counts[kind] <= _MOST_OF_A_KIND:
            lines.append(format_finding(finding))
    for (file, _severity, check), count in counts.items():
        unlisted = count - _MOST_OF_A_KIND
        if unlisted > 0:
            lines.append(
                escape_controls(f"{file}: and {unlisted} more [{check}]; --format json lists them all")
            )
    lines += map(_sum_up_unused, many_unused)
    for skip in report.skipped:
        if skip.line and not skip.is_routine:
            lines.append(
                escape_controls(f"{skip.file}:{skip.line}: not checked: {skip.reason} [{skip.check}]")
            )
    return "\n".join([*lines, summarize(report)])


def _gather_unused(report: Report) -> list[list[Finding]]:
    """The notes on each kind of unused thing in each file, where they are too many to list."""
    notes_by_kind = defaultdict(list)
    for finding in report.findings:
        if finding.check in _UNUSED_THINGS and get_level(finding) == "note":
            notes_by_kind[finding.file, finding.check].append(finding)
    return [notes for notes in notes_by_kind.values() if len(notes) > _MOST_UNUSED]


def _sum_up_unused(notes: list[Finding]) -> str:
    file, check = notes[0].file, notes[0].check
    thing = _UNUSED_THINGS[check]
    names = ", ".join(f"'{note.facts[thing]}'" for note in notes[:_MOST_UNUSED])
    message = f"{format_count(len(notes), thing)} are not used, such as {names}"
    if faulty := sum("faults" in note.facts for note in notes):
        message += f" ({faulty} with faults)"
    return escape_controls(f"{file}: note: {message} [{check}]; --format json lists them all")


def summarize(report: Report) -> str:
    counts = Counter(map(get_level, report.findings))
    parts = [format_count(counts[level], level) for level in ("error", "warning", "note")]
    if counts["waived"]:
        parts.append(f"{counts['waived']} waived")
    skips = [skip for skip in report.skipped if not skip.is_routine]
    if checks := sorted({skip.check for skip in skips if skip.check != "*"}):
        parts.append(f"not checked: {', '.join(checks)}")
    # A skip that concerns all checks has no id to show, so its reason is given.
    reasons = dict.fromkeys(skip.reason for skip in skips if skip.check == "*")
    return "; ".join([", ".join(parts), *reasons])


def format_count(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
