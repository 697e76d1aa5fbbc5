"""Findings with one cause, as one finding."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable

from hexwright.findings import Finding, Related, digest

# One cause may show in thousands of places. These many are enough to see the pattern.
MOST_RELATED = 5


def merge_alike(
    findings: Iterable[Finding], name_cause: Callable[[Finding], Hashable | None], counted: str
) -> list[Finding]:
    """The findings, with one for all that have the same cause. Those whose cause is None stay apart.

    `counted` is what there is one finding for, in the plural.
    """
    by_cause = defaultdict(list)
    for index, finding in enumerate(findings):
        cause = name_cause(finding)
        by_cause[index if cause is None else (finding.check, finding.severity, cause)].append(finding)
    return [_merge(alike, counted) for alike in by_cause.values()]


def relate(findings: Iterable[Finding]) -> tuple[Related, ...]:
    """The first few findings, as remarks on another."""
    related = [Related(file=f.file, line=f.line, where=f.where, message=f.message) for f in findings]
    return tuple(related[:MOST_RELATED])


def _merge(alike: list[Finding], counted: str) -> Finding:
    first, *others = alike
    if not others:
        return first
    changes = {
        "message": f"in {len(alike):,} {counted}, such as {first.message}",
        "related": relate(others),
        "facts": first.facts | {"places": len(alike)},
        "fingerprint": digest(*sorted(finding.fingerprint for finding in alike)),
        "merged": tuple(alike),
    }
    return first.model_copy(update=changes)
