"""Pieces that cannot be built, and traits that cannot do what they say."""

from collections import defaultdict
from collections.abc import Iterator

from hexwright.checks.modules.faults import Fault, module_check
from hexwright.findings import Severity
from hexwright.modules.index import Index, is_readable, lost_tabs
from hexwright.vassal.components import Component
from hexwright.vassal.keys import key_name, key_text
from hexwright.vassal.module import SLOTS
from hexwright.vassal.sequence import decode, decode_list, integer
from hexwright.vassal.trait_table import TRAITS
from hexwright.vassal.traits import MARKERS

_FORMATTED = (
    "the tabs between traits have been replaced, as an XML formatter does, so no such piece can be built"
)


@module_check("broken-piece", "error")
def broken_piece(index: Index) -> Iterator[Fault]:
    """VASSAL cannot build a piece from its text.

    This comes of editing the build file outside the editor: a formatter that replaces tabs, a CDATA
    section, an unescaped slash, a field that ends in a backslash, or a trait added without its state."""
    for slot in index.definitions:
        component, text = slot.component, slot.component.text
        if component not in index.own:
            continue
        name = f"'{slot.name or component.path}'"
        if lost_tabs(text):
            yield Fault(component, _FORMATTED, "restore the build file from before it was formatted")
        elif not text:
            if (component.element.text or "").strip():
                yield Fault(component, "VASSAL ignores a piece that is written as CDATA")
        elif not text.startswith("+/") and index.has_custom_code:
            continue
        elif slot.problem:
            yield Fault(component, f"{name} cannot be built: {slot.problem}")
        elif (
            slot.piece
            and (basic := slot.piece.traits[-1]).kind
            and (basic.id != "piece" or "\t" in basic.state)
        ):
            wrong = "more states than traits" if "\t" in basic.state else "no Basic Piece"
            yield Fault(component, f"{name} has {wrong}", "does a field end in a backslash?")
    for component, problem in index.too_large:
        if component in index.own:
            yield Fault(component, f"a piece cannot be built: {problem}")


@module_check("unknown-trait", "error")
def unknown_trait(index: Index) -> Iterator[Fault]:
    """A piece has a trait that VASSAL 3.7 does not know.

    VASSAL reports Bad Data and goes on without it. Where the module has classes of its own, which may
    define the trait, this is only a note."""
    severity: Severity | None = "note" if index.has_custom_code or index.lacks_base else None
    for component, trait in index.uses("?"):
        id = trait.id[:40]
        yield Fault(
            component, f"'{id}' is not one of VASSAL's traits", severity=severity, name=id, known=TRAITS
        )


def _gpids(index: Index) -> list[tuple[Component, str]]:
    """As Refresh Counters collects them: from slots, and from the Place Marker and Replace traits."""
    ids = [(component, component.get("gpid")) for component in index.module.all(*SLOTS)]
    for slot in index.definitions:
        if slot.piece and is_readable(slot):
            ids += [(slot.component, t.get("gpid")) for t in slot.piece.traits if t.id in MARKERS and t.kind]
    return ids


@module_check("duplicate-gpid", "error")
def duplicate_gpid(index: Index) -> Iterator[Fault]:
    """Two pieces have the same piece id (gpid).

    Refresh Counters refuses to run until it is mended, and saved pieces may then turn into the other
    piece. Opening and saving the module in the editor gives one of them a new id."""
    holders = defaultdict(list)
    for component, gpid in _gpids(index):
        holders[gpid].append(component)
    for gpid, components in holders.items():
        if gpid and len(components) > 1 and not index.own.isdisjoint(components):
            for component in sorted(components, key=lambda c: c not in index.own):
                yield Fault(component, f"gpid {gpid} is used more than once")


@module_check("missing-gpid", "warning")
def missing_gpid(index: Index) -> Iterator[Fault]:
    """A piece has no piece id (gpid), or one that the editor will give out again.

    Refresh Counters refuses to run on a module with a blank id. Opening and saving the module in the editor
    mends both. In a module from before VASSAL 3.1, which has no ids at all, this is only a note."""
    ids = [(component, gpid) for component, gpid in _gpids(index) if component in index.own]
    severity: Severity | None = None if any(gpid for _, gpid in ids) else "note"
    next_id = integer(index.module.root.get("nextPieceSlotId"), -1)
    prefix = f"{index.module.root.get('extensionId')}:" if index.module.is_extension else ""
    for component, gpid in ids:
        if not gpid:
            yield Fault(component, "a piece has no gpid, so Refresh Counters will not run", severity=severity)
        elif gpid.startswith(prefix) and 0 <= next_id <= integer(gpid.removeprefix(prefix), -1):
            message = f"gpid {gpid} is not below nextPieceSlotId, which is {next_id}"
            yield Fault(component, message, key="above nextPieceSlotId")


@module_check("layer-level", "warning")
def layer_level(index: Index) -> Iterator[Fault]:
    """A Layer starts on a level that it lacks, or has keys that its version ignores.

    VASSAL shows the last level instead. A Layer whose version field is 0 reads only one-letter keys."""
    for component, trait in index.uses("emb2"):
        levels, level = len(trait.items("images")), abs(integer(trait.state.partition(";")[0]))
        name = trait.get("name")
        if 0 < levels < level:
            yield Fault(component, f"the layer '{name}' starts on level {level} of {levels}")
        keys = [f"{action}_key" for action in ("activate", "up", "down")]
        if integer(trait.get("version")) == 0 and any(
            trait.get(key) and key_text(trait.get(key)) != key_text(trait.canonical().get(key))
            for key in keys
        ):
            yield Fault(component, f"the layer '{name}' is of version 0, so its keys are ignored")


@module_check("mask-style", "error")
def mask_style(index: Index) -> Iterator[Fault]:
    """A Mask trait has no display style, or the style "Use Image" without an image.

    VASSAL fails when it builds or draws the piece. Choose a style in the trait."""
    for component, trait in index.uses("obs"):
        if trait.get("style") in ("", "G"):
            lack = "no image for its owner's view" if trait.get("style") else "no display style"
            yield Fault(component, f"a Mask trait has {lack}", severity=index.harm(component))


@module_check("outside-mask", "note")
def outside_mask(index: Index) -> Iterator[Fault]:
    """A trait lies outside a Mask, so the opponent sees it on a masked piece.

    A Mask hides only the traits above it in the editor's list. That is right for a status that is public;
    for steps or strength, move the trait above the Mask."""
    for piece, components in index.behaviours:
        ids = [trait.id for trait in piece.traits]
        for trait in piece.traits[: ids.index("obs")] if "obs" in ids else ():
            if trait.kind and trait.id in ("emb2", "rotate", "label"):
                name = trait.get("description" if trait.id == "label" else "name")
                what = f"{trait.kind.title} '{name}'" if name else f"a {trait.kind.title} trait"
                yield from (Fault(c, f"{what} shows on masked pieces") for c in components)


@module_check("key-clash", "note")
def key_clash(index: Index) -> Iterator[Fault]:
    """Two commands in a piece's menu have the same key.

    Choosing either one runs both. Give one another key, unless that is meant."""
    for piece, components in index.behaviours:
        texts = defaultdict(set)
        for trait in piece.traits:
            for text, key in trait.menu():
                if not key_name(key):
                    texts[key].add(text)
        for key, clashing in texts.items():
            if len(clashing) > 1:
                message = f"{key_text(key)} is the key of " + " and ".join(f"'{t}'" for t in sorted(clashing))
                yield from (Fault(component, message) for component in components)


@module_check("side-not-in-roster", "warning")
def side_not_in_roster(index: Index) -> Iterator[Fault]:
    """A trait or private window is reserved for a side that nobody can take.

    The name must match one of the module's sides exactly. Where none of the listed sides does, nobody can
    use the piece or window; where another does, this is only a note."""
    index.need_base()
    sides = {*index.module.sides, "<observer>"}
    lists = [(c, t.items("sides")) for c, t in index.uses("restrict")]
    for component, trait in index.uses("obs", "hide"):
        if trait.get("access").startswith("sides:"):
            lists.append((component, decode(trait.get("access"), ":")[1:]))
    lists += [(c, decode_list(c.get("side"))) for c in index.components("PrivateMap", "PlayerHand")]
    for component, listed in lists:
        severity: Severity | None = None if sides.isdisjoint(listed) else "note"
        for side in listed:
            if side and side not in sides:
                yield Fault(
                    component,
                    f"there is no side '{side}'",
                    severity=severity,
                    name=side,
                    known=index.module.sides,
                )
