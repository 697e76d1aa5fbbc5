"""What changed in a module's prototypes and pieces, which are followed wherever they have moved to."""

from collections.abc import Hashable, Iterator, Mapping

from hexwright.modules.diff.attributes import compare_settings
from hexwright.modules.diff.components import find_holder
from hexwright.modules.diff.differences import Difference, DifferenceKind, describe_change
from hexwright.modules.diff.pieces import compare_pieces, strip_play_state
from hexwright.modules.index import PROTOTYPE
from hexwright.modules.pairing import Pairing, pair
from hexwright.vassal.components import Component
from hexwright.vassal.module import Module, Slot


def pair_prototypes(old: Module, new: Module) -> Pairing[Slot]:
    """The old and new prototypes, paired by name or else by their traits."""
    return pair(
        [old.slot(component) for component in old.all(PROTOTYPE)],
        [new.slot(component) for component in new.all(PROTOTYPE)],
        lambda slot: slot.component.name,
        _identify_prototype_by_traits,
    )


def compare_prototypes(old: Module, new: Module, upgraded: bool) -> Iterator[Difference]:
    """The differences in prototypes. `upgraded` says that different versions of VASSAL wrote the modules."""
    prototypes = pair_prototypes(old, new)
    for slot in prototypes.removed:
        yield _make_difference("Prototypes", "removed", slot)
    for slot in prototypes.added:
        yield _make_difference("Prototypes", "added", slot)
    for was, now in prototypes.pairs:
        details = [*compare_settings(was.component, now.component, upgraded), *_compare_texts(was, now)]
        if details:
            yield _make_difference("Prototypes", "changed", now, *details)


def pair_slots(old: Module, new: Module, partners: Mapping[Component, Component]) -> Pairing[Slot]:
    """The old and new pieces, wherever they have moved. `partners` gives the new component for an old one."""

    def find_new_holder(slot: Slot) -> Component:
        """The palette, stack or deck that the slot is in, as the new module has it."""
        holder = find_holder(slot.component)
        return partners.get(holder, holder)

    return pair(
        old.slots,
        new.slots,
        lambda slot: (slot.gpid, slot.name, find_new_holder(slot)) if slot.gpid else None,
        lambda slot: (slot.gpid, slot.name) if slot.gpid else None,
        lambda slot: (find_new_holder(slot), slot.name, _identify_by_traits(slot)),
        lambda slot: (find_new_holder(slot), slot.name),
        lambda slot: slot.gpid or None,
        lambda slot: (slot.name, _identify_by_traits(slot)),
    )


def compare_slots(old: Module, new: Module, partners: Mapping[Component, Component]) -> Iterator[Difference]:
    """The differences in palettes, stacks and decks. `partners` gives the new component for an old one."""
    slots = pair_slots(old, new, partners)
    for slot in slots.removed:
        yield _make_difference("Pieces", "removed", slot)
    for slot in slots.added:
        yield _make_difference("Pieces", "added", slot)
    for was, now in slots.pairs:
        holder = find_holder(was.component)
        moved = partners.get(holder, holder) is not find_holder(now.component)
        if details := _describe_slot_changes(was, now, moved):
            yield _make_difference("Pieces", "changed", now, *details)


def _identify_by_traits(slot: Slot) -> Hashable:
    if slot.piece is None:
        return slot.component.text
    return strip_play_state(slot.piece)


def _identify_prototype_by_traits(slot: Slot) -> Hashable:
    # Prototypes with no traits of their own are all alike.
    if slot.piece is None or len(slot.piece.traits) == 1:
        return None
    return strip_play_state(slot.piece)


def _describe_slot_changes(old: Slot, new: Slot, moved: bool) -> list[str]:
    """Each change to a slot, in words: its name, its piece, where it is kept and its gpid."""
    details = _compare_texts(old, new)
    renaming_is_told = any(detail.startswith("Basic Piece:") and "name: " in detail for detail in details)
    # The editor names a nameless slot after its piece's label, which is not a change.
    if old.name and old.name != new.name and not renaming_is_told:
        details.insert(0, describe_change("name", old.name, new.name))
    if moved:
        details.append(describe_change("moved", _describe_holder(old), _describe_holder(new)))
    if old.gpid and old.gpid != new.gpid:
        details.append("its gpid changed, so Refresh Counters will not match older saves by id")
    return details


def _describe_holder(slot: Slot) -> str:
    return " > ".join(find_holder(slot.component).names)


def _compare_texts(old: Slot, new: Slot) -> list[str]:
    """Each change, in words, in the piece that a slot's text defines."""
    if old.piece and new.piece and not old.problem and not new.problem:
        return compare_pieces(old.piece, new.piece)
    if old.component.text.split() == new.component.text.split() and old.problem == new.problem:
        return []
    return ["its text, which cannot be read as a piece, changed"]


def _make_difference(section: str, action: DifferenceKind, slot: Slot, *details: str) -> Difference:
    return Difference(section, action, slot.name, slot.component.path, details)
