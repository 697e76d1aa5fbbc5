"""Making one finding of a module's findings that are one matter to its maker."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from hexwright.checks.modules.causes import excuse_finding
from hexwright.checks.modules.places import unknown_board
from hexwright.checks.modules.prototypes import HOOK_HINT, unused_prototype
from hexwright.findings import Fact, Finding, Fix, Source
from hexwright.findings.merging import merge_alike, relate
from hexwright.findings.wording import fill_in
from hexwright.resolve.pictures import missing_image

# VASSAL reads every prototype when it loads a module or refreshes counters, so these do harm in any.
_HARMFUL_ANYWHERE = (
    "broken-piece", "unknown-trait", "duplicate-gpid", "missing-gpid", "duplicate-prototype",
    "prototype-cycle",
)  # fmt: skip

# More missing images than this are no slips of the pen: a folder of them was left out.
_MOST_MISSING = 25
# The same for the pieces of one panel or deck, whose images are made together.
_MOST_MISSING_IN_LIST = 6


def fold_findings(findings: Sequence[Finding], out_of_reach: Mapping[Source, str]) -> list[Finding]:
    """A module's findings, with those that are one matter as one.

    `out_of_reach` has the pieces and prototypes that no player can meet, each with the reason.
    """
    folded = _merge_missing_images(_fold_harmless(_merge_across_setups(findings), out_of_reach))
    folded = merge_alike(folded, _name_absent_board, "{count:,} maps lack one board", listing="map")
    summary = "{count:,} prototypes seem left for extensions"
    return merge_alike(folded, lambda found: found.hint == HOOK_HINT or None, summary, listing="prototype")


def _name_absent_board(finding: Finding) -> Fact | None:
    """The board that a map lacks. A stack that is copied to other maps still names the first one's."""
    is_in_module = finding.check == unknown_board.id and "setup" not in finding.facts
    return finding.facts["board"] if is_in_module else None


def _merge_missing_images(findings: list[Finding]) -> list[Finding]:
    """The findings, with one for the missing images if those are very many, or many in one list.

    One with a fix stays apart.
    """
    missing = [found for found in findings if found.check == missing_image.id and found.fix is None]
    name_lot = _name_list if len(missing) <= _MOST_MISSING else lambda _: "left out"
    counts = Counter(map(name_lot, missing))
    in_bulk = [found for found in missing if counts[name_lot(found)] > _MOST_MISSING_IN_LIST]
    merged = merge_alike(in_bulk, name_lot, "{count:,} images are missing", listing="image")
    told = set(in_bulk)
    return [found for found in findings if found not in told] + merged


def _name_list(finding: Finding) -> str:
    """The path of the panel, deck or menu in which the finding lies."""
    path, _, _ = (finding.where or "").rpartition(" > ")
    return path


def _merge_across_setups(findings: Sequence[Finding]) -> list[Finding]:
    """The findings, with one for all the set-ups that have the same fault."""
    in_order = sorted(findings, key=_get_line)
    return merge_alike(in_order, _name_setup_fault, "{count:,} set-ups have one fault", listing="setup")


def _get_line(finding: Finding) -> int:
    return finding.line or 0


def _name_setup_fault(finding: Finding) -> tuple[str, str | None, Fix | None] | None:
    """What the finding would have in common with the same fault in another set-up."""
    if "setup" not in finding.facts or finding.key is None:
        return None
    # The hint of a stale piece tells what has changed.
    return finding.key.removeprefix(f"{finding.facts['setup']}:"), finding.hint, finding.fix


def _fold_harmless(findings: Sequence[Finding], out_of_reach: Mapping[Source, str]) -> list[Finding]:
    """The findings, with those that lie only in unused prototypes told by the notes on these.

    One that lies only there and out of reach becomes a note by itself.
    """
    notes = [finding for finding in findings if finding.check == unused_prototype.id]
    note_at = {place: note for note in notes for place in note.places}
    faults_by_note: dict[Finding, list[Finding]] = defaultdict(list)
    kept = []
    for finding in findings:
        if finding.check == unused_prototype.id:
            continue
        in_use = [place for place in finding.places if place not in note_at]
        # A lost image is a lost file, which is worth knowing of whichever piece wants it.
        stays_as_grave = finding.severity == "note" or finding.check == missing_image.id
        in_play = [place for place in in_use if stays_as_grave or place not in out_of_reach]
        if finding.check in _HARMFUL_ANYWHERE or len(in_play) == len(finding.places):
            kept.append(finding)
        elif in_play:
            kept.append(_lead_with(in_play[0], finding))
        elif in_use:
            kept.append(excuse_finding(_lead_with(in_use[0], finding), out_of_reach[in_use[0]]))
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
