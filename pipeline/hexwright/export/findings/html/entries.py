"""Findings as the page lists them: the gravest first, floods cut short, each with its source."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from hexwright.export.findings.html.excerpts import Excerpt, Excerpts
from hexwright.export.findings.text import level_of
from hexwright.findings import Finding, Related
from hexwright.findings.checks import CHECKS
from hexwright.model.check_result import CheckResult

LEVELS = ("error", "warning", "note", "waived")
# How many findings of one check and level the page shows: from one file, and from all of them.
FLOOD_IN_FILE, FLOOD = 100, 300
MOST_RELATED = 12


class Entry(NamedTuple):
    anchor: str
    level: str
    file: str  # with its subject's name, where the file's own would not tell two apart
    finding: Finding
    excerpt: Excerpt | None
    related: list[tuple[Related, Excerpt | None]]
    subject: CheckResult


class Tally(NamedTuple):
    check: str
    summary: str
    rationale: str
    counts: Counter[str]  # by level
    unlisted: int


def entries_of(subjects: Sequence[CheckResult]) -> list[Entry]:
    entries: list[Entry] = []
    for subject in subjects:
        excerpts = Excerpts(subject)
        for finding in _listed(subject.report.findings):
            named = len(subjects) > 1 and finding.file != subject.name
            entries.append(
                Entry(
                    anchor=f"finding-{len(entries) + 1}",
                    level=level_of(finding),
                    file=f"{subject.name}: {finding.file}" if named else finding.file,
                    finding=finding,
                    excerpt=excerpts.at(finding, context=1),
                    related=[(r, excerpts.at(r, context=0)) for r in finding.related[:MOST_RELATED]],
                    subject=subject,
                )
            )
    return sorted(entries, key=lambda entry: LEVELS.index(entry.level))


def _listed(findings: Sequence[Finding]) -> list[Finding]:
    seen: Counter[tuple[str, ...]] = Counter()
    listed = []
    for finding in findings:
        kind = (finding.check, level_of(finding))
        if seen[kind] < FLOOD and seen[*kind, finding.file] < FLOOD_IN_FILE:
            seen.update([kind, (*kind, finding.file)])
            listed.append(finding)
    return listed


def tallies(subjects: Sequence[CheckResult], entries: Sequence[Entry]) -> list[Tally]:
    """One for each check that found anything, the gravest first."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for subject in subjects:
        for finding in subject.report.findings:
            counts[finding.check][level_of(finding)] += 1
    listed = Counter(entry.finding.check for entry in entries)
    return [
        Tally(id, CHECKS[id].summary, CHECKS[id].rationale, counts[id], counts[id].total() - listed[id])
        for id in sorted(counts, key=lambda id: ([-counts[id][level] for level in LEVELS], id))
    ]
