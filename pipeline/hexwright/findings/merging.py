"""Findings with one cause, as one finding."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable

from hexwright.findings import Finding, Related, digest
from hexwright.findings.wording import fill_in

# One cause may show in thousands of places. These many are enough to see the pattern.
MOST_RELATED = 5


def merge_alike(
    findings: Iterable[Finding], name_cause: Callable[[Finding], Hashable | None], summary: str, listing: str
) -> list[Finding]:
    """The findings, with one for all that have the same cause. Those whose cause is None stay apart.

    `summary` is the wording that begins a merged message, with a {count}. `listing` names a fact, such as
    "image". A merged finding has that of all its parts, as "images".
    """
    by_cause = defaultdict(list)
    for index, finding in enumerate(findings):
        cause = name_cause(finding)
        by_cause[index if cause is None else (finding.check, finding.severity, cause)].append(finding)
    return [_merge(alike, summary, listing) for alike in by_cause.values()]


def relate(findings: Iterable[Finding]) -> tuple[Related, ...]:
    """The first few findings, as remarks on another."""
    related = [Related(file=f.file, line=f.line, where=f.where, message=f.message) for f in findings]
    return tuple(related[:MOST_RELATED])


def _merge(alike: list[Finding], summary: str, listing: str) -> Finding:
    first, *others = alike
    if not others:
        return first
    listed = tuple(str(finding.facts.get(listing)) for finding in alike)
    changes = {
        "message": f"{fill_in(summary, {'count': len(alike)})}; the first: {first.message}",
        "related": relate(others),
        "facts": first.facts | {"places": len(alike), f"{listing}s": listed},
        "fingerprint": digest(*sorted(finding.fingerprint for finding in alike)),
        "merged": tuple(alike),
    }
    return first.model_copy(update=changes)
