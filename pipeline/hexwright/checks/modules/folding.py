"""Making one finding of a module's findings that are one matter to its maker."""

from collections import defaultdict
from collections.abc import Sequence

from hexwright.checks.modules.prototypes import unused_prototype
from hexwright.findings import Finding, Source
from hexwright.findings.merging import merge_alike, relate
from hexwright.findings.wording import fill_in

# VASSAL reads every prototype when it loads a module or refreshes counters, so these do harm in any.
_HARMFUL_ANYWHERE = (
    "broken-piece", "unknown-trait", "duplicate-gpid", "missing-gpid", "duplicate-prototype",
    "prototype-cycle",
)  # fmt: skip


def merge_across_setups(findings: Sequence[Finding]) -> list[Finding]:
    """The findings, with one for all the set-ups that have the same fault."""
    merged = []
    for finding in merge_alike(sorted(findings, key=_get_line), _name_setup_fault, "set-ups"):
        if finding.merged:
            setups = tuple(str(each.facts["setup"]) for each in finding.merged)
            finding = finding.model_copy(update={"facts": finding.facts | {"setups": setups}})
        merged.append(finding)
    return merged


def _get_line(finding: Finding) -> int:
    return finding.line or 0


def _name_setup_fault(finding: Finding) -> tuple[str, str | None] | None:
    """What the finding would have in common with the same fault in another set-up."""
    if "setup" not in finding.facts or finding.key is None:
        return None
    # The hint of a stale piece tells what has changed.
    return finding.key.removeprefix(f"{finding.facts['setup']}:"), finding.hint


def fold_into_unused(findings: Sequence[Finding]) -> list[Finding]:
    """The findings, with those that lie only in unused prototypes told by the notes on these."""
    notes = [finding for finding in findings if finding.check == unused_prototype.id]
    note_at = {place: note for note in notes for place in note.places}
    faults_by_note: dict[Finding, list[Finding]] = defaultdict(list)
    kept = []
    for finding in findings:
        if finding.check == unused_prototype.id:
            continue
        in_use = [place for place in finding.places if place not in note_at]
        if finding.check in _HARMFUL_ANYWHERE or len(in_use) == len(finding.places):
            kept.append(finding)
        elif in_use:
            kept.append(_lead_with(in_use[0], finding))
        else:
            for place in finding.places:
                faults_by_note[note_at[place]].append(_move(finding, place))
    return kept + [_add_faults(note, faults_by_note[note]) for note in notes]


def _lead_with(place: Source, finding: Finding) -> Finding:
    """The finding at this one of its places. The one that it was at takes its turn among the others."""
    first = {"file": finding.file, "line": finding.line, "where": finding.where}
    related = []
    for each in finding.related:
        is_there = Source(each.file, each.line, each.where) == place
        related.append(each.model_copy(update=first) if is_there else each)
    return _move(finding, place).model_copy(update={"related": tuple(related)})


def _move(finding: Finding, place: Source) -> Finding:
    return finding.model_copy(update={"file": place.file, "line": place.line, "where": place.where})


def _add_faults(note: Finding, faults: list[Finding]) -> Finding:
    if not faults:
        return note
    changes = {
        "message": note.message
        + fill_in(", which has {count:,} {count:fault|faults}", {"count": len(faults)}),
        "related": relate(faults),
        "facts": note.facts | {"faults": tuple(fault.message for fault in faults)},
        "folded": tuple(faults),
    }
    return note.model_copy(update=changes)
