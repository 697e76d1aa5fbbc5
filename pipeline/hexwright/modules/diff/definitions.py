"""The changes that a set-up's pieces owe to their slots and prototypes, where those are told already."""

from hexwright.modules.diff.pieces import compare_pieces, strip_play_state
from hexwright.vassal.module import Module, Slot
from hexwright.vassal.pieces import Piece


class DefinitionChanges:
    """What changed in each piece as two versions of a module define it, with its prototypes expanded."""

    def __init__(self, old: Module, new: Module) -> None:
        self._old, self._new = old, new
        self._old_slots, self._new_slots = _index_slots(old), _index_slots(new)
        self._changes: dict[tuple[str, str], frozenset[str]] = {}

    def find(self, was: Piece, now: Piece) -> frozenset[str]:
        """The changes, as `compare_pieces` words them, between the definitions of two saved pieces."""
        identities = _identify(was.gpid, was.name), _identify(now.gpid, now.name)
        if identities not in self._changes:
            self._changes[identities] = self._compare(*identities)
        return self._changes[identities]

    def _compare(self, old_identity: str, new_identity: str) -> frozenset[str]:
        old_slot, new_slot = self._old_slots.get(old_identity), self._new_slots.get(new_identity)
        before = self._old.in_play(old_slot) if old_slot else None
        after = self._new.in_play(new_slot) if new_slot else None
        if before is None or after is None:
            return frozenset()
        # Without the states that pieces start in, since a saved piece's state is the set-up's own.
        return frozenset(compare_pieces(Piece(strip_play_state(before)), Piece(strip_play_state(after))))


def _index_slots(module: Module) -> dict[str, Slot]:
    return {_identify(slot.gpid, slot.piece.name): slot for slot in reversed(module.slots) if slot.piece}


def _identify(gpid: str, name: str) -> str:
    return gpid or f"name {name}"
