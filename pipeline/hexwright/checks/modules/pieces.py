"""Pieces that cannot be built, and piece ids that Refresh Counters cannot use."""

from collections import defaultdict
from collections.abc import Iterator

from hexwright.checks.modules.causes import Causes, suggest
from hexwright.checks.modules.save_subject import SaveCauses, SaveUnderCheck
from hexwright.findings import Finding, Severity
from hexwright.findings.checks import Check, Input, check
from hexwright.modules.diff.descriptions import LONGEST_TRAIT_ID
from hexwright.modules.index import UNKNOWN_TRAIT, ModuleParts, has_lost_tabs
from hexwright.vassal.commands import OtherCommand
from hexwright.vassal.components import Component
from hexwright.vassal.module import SLOTS, Slot
from hexwright.vassal.sequence import parse_integer
from hexwright.vassal.trait_table import TRAITS
from hexwright.vassal.trait_text import MARKERS


@check("broken-piece", "error", Input.MODULE, on=ModuleParts)
def broken_piece(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """VASSAL cannot build a piece from its text.

    This comes of editing the build file outside the editor: a formatter that replaces tabs, a CDATA
    section, an unescaped slash, a field that ends in a backslash, or a trait added without its state.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (part of its buildFile.xml)
        <VASSAL.build.widget.PieceSlot entryName="Fort" gpid="1">
      -   <![CDATA[+/null/piece;;;;Fort/null;0;0;1]]>
      +   +/null/piece;;;;Fort/null;0;0;1
        </VASSAL.build.widget.PieceSlot>
    """
    causes = Causes(found)
    for slot in parts.slots:
        if slot.component in parts.own:
            _judge_slot(slot, parts.has_custom_code, causes)
    for component, reason in parts.unexpandable:
        if component in parts.own:
            causes.add("a piece cannot be built: {reason}", component, reason=reason)
    yield from causes.make_findings()


def _judge_slot(slot: Slot, has_custom_code: bool, causes: Causes) -> None:
    """Add a cause for the first reason, if any, why the engine cannot build the slot's piece."""
    at, text = slot.component, slot.component.text
    if has_lost_tabs(text):
        causes.add(
            "the tabs between traits have been replaced, as an XML formatter does, "
            "so no such piece can be built",
            at,
            hint="restore the build file from before it was formatted",
        )
        return
    if not text:
        # An empty slot is harmless, unless it is only the engine that sees it as empty.
        if at.written_text.strip():
            causes.add("VASSAL ignores a piece that is written as CDATA", at)
        return
    if has_custom_code and not text.startswith("+/"):
        # The module's own classes may read it.
        return
    name = slot.name or at.path
    if slot.problem or slot.piece is None:
        causes.add("'{piece}' cannot be built: {reason}", at, piece=name, reason=slot.problem)
        return
    innermost = slot.piece.basic
    if innermost.kind is None:
        # `unknown-trait` reports it.
        return
    hint = "does a field end in a backslash?"
    if "\t" in innermost.state:
        causes.add("'{piece}' has more states than traits", at, hint=hint, piece=name)
    elif innermost.id != "piece":
        causes.add("'{piece}' has no Basic Piece", at, hint=hint, piece=name)


@broken_piece.also_on(SaveUnderCheck)
def _find_broken_saved_pieces(subject: SaveUnderCheck, found: Check) -> Iterator[Finding]:
    causes = SaveCauses(found, subject)
    for command in subject.save.all(OtherCommand):
        if command.problem:
            causes.add("a piece cannot be built: {reason}", reason=command.problem)
    yield from causes.make_findings()


@check("unknown-trait", "error", Input.MODULE, on=ModuleParts)
def unknown_trait(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """A piece has a trait that VASSAL 3.7 does not know.

    VASSAL reports Bad Data and goes on without it. Where the module has classes of its own, which may
    define the trait, this is only a note.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (part of its buildFile.xml)
        <VASSAL.build.widget.PieceSlot entryName="Fort" gpid="1">
      -   +/null/remove;Remove;D&#9;piece;;;;Fort/&#9;null;0;0;1
      +   +/null/delete;Remove;D&#9;piece;;;;Fort/&#9;null;0;0;1
        </VASSAL.build.widget.PieceSlot>
    """
    severity: Severity | None = "note" if parts.has_custom_code or parts.lacks_base else None
    causes = Causes(found)
    for component, trait in parts.find_traits(UNKNOWN_TRAIT):
        id = trait.id[:LONGEST_TRAIT_ID]
        hint = suggest(id, TRAITS)
        causes.add(
            "'{trait}' is not one of VASSAL's traits", component, hint=hint, severity=severity, trait=id
        )
    yield from causes.make_findings()


@check("duplicate-gpid", "error", Input.MODULE, on=ModuleParts)
def duplicate_gpid(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """Two pieces have the same piece id (gpid).

    Refresh Counters refuses to run until it is mended, and saved pieces may then turn into the other
    piece. Opening and saving the module in the editor gives one of them a new id. So does `hexwright fix`,
    which also sees to the pieces in set-ups.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Guards [Single Piece]: gpid = 1
      - Militia [Single Piece]: gpid = 1
      + Militia [Single Piece]: gpid = 2
    """
    holders = defaultdict(list)
    for component, gpid in _list_gpids(parts):
        holders[gpid].append(component)
    causes = Causes(found)
    for gpid, components in holders.items():
        if gpid and parts.owns_clash(components):
            own_first = sorted(components, key=lambda component: component not in parts.own)
            causes.add("gpid {gpid} is used more than once", own_first, gpid=gpid)
    yield from causes.make_findings()


@check("missing-gpid", "warning", Input.MODULE, on=ModuleParts)
def missing_gpid(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """A piece has no piece id (gpid), or one that the editor will give out again.

    Refresh Counters refuses to run on a module with a blank id. Opening and saving the module in the editor
    mends both. In a module from before VASSAL 3.1, which has no ids at all, this is only a note.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (part of its buildFile.xml)
      - <VASSAL.build.widget.PieceSlot entryName="Fort">
      + <VASSAL.build.widget.PieceSlot entryName="Fort" gpid="1">
          +/null/piece;;;;Fort/null;0;0
        </VASSAL.build.widget.PieceSlot>
    """
    root = parts.module.root
    own_gpids = [(component, gpid) for component, gpid in _list_gpids(parts) if component in parts.own]
    # A module with no ids at all is from before VASSAL 3.1.
    severity: Severity | None = None if any(gpid for _, gpid in own_gpids) else "note"
    next_id = parse_integer(root.get("nextPieceSlotId"), -1)
    prefix = f"{root.get('extensionId')}:" if parts.module.is_extension else ""
    causes = Causes(found)
    for component, gpid in own_gpids:
        if not gpid:
            causes.add("a piece has no gpid, so Refresh Counters will not run", component, severity=severity)
        elif gpid.startswith(prefix) and 0 <= next_id <= parse_integer(gpid.removeprefix(prefix), -1):
            causes.add(
                "gpid {gpid} is not below nextPieceSlotId, which is {next_id}",
                component,
                key="above nextPieceSlotId",
                gpid=gpid,
                next_id=next_id,
            )
    yield from causes.make_findings()


def _list_gpids(parts: ModuleParts) -> list[tuple[Component, str]]:
    """Each id that Refresh Counters collects: those of slots, and of Place Marker and Replace traits."""
    gpids = [(component, component.get("gpid")) for component in parts.module.all(*SLOTS)]
    for slot, piece in parts.readable_slots:
        for trait in piece.traits:
            if trait.id in MARKERS and trait.kind:
                gpids.append((slot.component, trait.get("gpid")))
    return gpids
