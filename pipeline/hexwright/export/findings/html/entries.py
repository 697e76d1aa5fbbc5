"""Findings as the page lists them: the gravest first, only so many of a kind, each with its source."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from hexwright.export.findings.html.excerpts import Excerpt, ExcerptReader
from hexwright.export.findings.text import get_level
from hexwright.findings import Finding, Related
from hexwright.findings.checks import CHECKS
from hexwright.model.check_result import CheckResult

LEVELS = ("error", "warning", "note", "waived")
# How many findings of one check and level the page shows: from one file, and from all of them.
_MOST_IN_FILE, _MOST_IN_ALL = 100, 300
_MOST_RELATED = 12


class ListedFinding(NamedTuple):
    anchor: str
    level: str
    file: str  # with its subject's name, where the file's own would not tell two apart
    finding: Finding
    excerpt: Excerpt | None
    related: list[tuple[Related, Excerpt | None]]
    subject: CheckResult


class CheckTally(NamedTuple):
    check: str
    summary: str
    rationale: str
    counts: Counter[str]  # by level
    unlisted: int  # how many the page counts but does not show


def list_entries(subjects: Sequence[CheckResult]) -> list[ListedFinding]:
    entries: list[ListedFinding] = []
    for subject in subjects:
        reader = ExcerptReader(subject)
        for finding in _keep_first_of_each_kind(subject.report.findings):
            file = finding.file
            if len(subjects) > 1 and file != subject.name:
                file = f"{subject.name}: {file}"
            related = finding.related[:_MOST_RELATED]
            entry = ListedFinding(
                anchor=f"finding-{len(entries) + 1}",
                level=get_level(finding),
                file=file,
                finding=finding,
                excerpt=reader.quote(finding, context=1),
                related=[(place, reader.quote(place, context=0)) for place in related],
                subject=subject,
            )
            entries.append(entry)
    return sorted(entries, key=lambda entry: LEVELS.index(entry.level))


def tally_checks(subjects: Sequence[CheckResult], entries: Sequence[ListedFinding]) -> list[CheckTally]:
    """A tally for each check that found anything, the gravest first."""
    counts_of: dict[str, Counter[str]] = defaultdict(Counter)
    for subject in subjects:
        for finding in subject.report.findings:
            counts_of[finding.check][get_level(finding)] += 1
    listed = Counter(entry.finding.check for entry in entries)

    tallies = []
    for id, counts in sorted(counts_of.items()):
        check = CHECKS[id]
        tallies.append(CheckTally(id, check.summary, check.rationale, counts, counts.total() - listed[id]))
    return sorted(tallies, key=lambda tally: [tally.counts[level] for level in LEVELS], reverse=True)


def _keep_first_of_each_kind(findings: Sequence[Finding]) -> list[Finding]:
    """The findings, less those past the page's limits for one check and level."""
    in_all: Counter[tuple[str, str]] = Counter()
    in_file: Counter[tuple[tuple[str, str], str]] = Counter()
    kept = []
    for finding in findings:
        kind = (finding.check, get_level(finding))
        if in_all[kind] < _MOST_IN_ALL and in_file[kind, finding.file] < _MOST_IN_FILE:
            in_all[kind] += 1
            in_file[kind, finding.file] += 1
            kept.append(finding)
    return kept
