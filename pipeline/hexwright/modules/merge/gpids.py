"""Keeping apart the new pieces of two sides, which VASSAL's editor numbers from the same next gpid."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from hexwright.modules.diff.descriptions import describe_trait
from hexwright.modules.diff.pieces import normalize_trait, strip_play_state
from hexwright.modules.merge.matching import identify_new_piece
from hexwright.modules.merge.settings import HOLDS_PIECE
from hexwright.vassal.commands import SEPARATOR, AddPiece
from hexwright.vassal.components import Component
from hexwright.vassal.module import Module
from hexwright.vassal.pieces import Piece, read_inline_piece
from hexwright.vassal.saves import Save
from hexwright.vassal.sequence import encode, parse_integer
from hexwright.vassal.trait_text import MARKERS
from hexwright.vassal.traits import Trait

NEXT_GPID = "nextPieceSlotId"
# Markers within markers are followed only so far, as in `diff`.
_DEEPEST_MARKER = 8


class GpidHolder(NamedTuple):
    """A slot, or a trait that makes a piece."""

    gpid: str
    path: str
    likeness: Hashable  # the same for one that both sides added with one gpid
    definition: Hashable  # the same for one that both sides added with different gpids


class Renumbering(NamedTuple):
    path: str
    old: str
    new: str


def list_gpid_holders(module: Module) -> Iterator[GpidHolder]:
    for component in module.all(*HOLDS_PIECE):
        slot = module.slot(component)
        if slot.gpid:
            definition = (component.names, strip_play_state(slot.piece) if slot.piece else component.text)
            yield GpidHolder(slot.gpid, component.path, identify_new_piece(module, component), definition)
        for marker in _list_markers(slot.piece, depth=0):
            name = describe_trait(marker)
            definition = (component.names, (normalize_trait(*marker),))
            yield GpidHolder(marker.get("gpid"), f"{component.path}: {name}", (slot.name, name), definition)


def list_gpids(module: Module) -> set[str]:
    """The gpids of its slots, and of its traits that make pieces."""
    gpids = set()
    for slot in map(module.slot, module.all(*HOLDS_PIECE)):
        gpids.add(slot.gpid)
        gpids.update(marker.get("gpid") for marker in _list_markers(slot.piece, depth=0))
    return gpids - {""}


def plan_renumbering(base: Module, ours: Module, theirs: Module) -> list[Renumbering]:
    """A free gpid for each new piece of theirs whose own we have used. One that we added too gets ours."""
    old, our_gpids, their_gpids = list_gpids(base), list_gpids(ours), list_gpids(theirs)
    if our_gpids <= old or their_gpids <= old:
        return []
    our_new = [holder for holder in list_gpid_holders(ours) if holder.gpid not in old]
    their_new = {holder.gpid: holder for holder in list_gpid_holders(theirs) if holder.gpid not in old}
    shared = {(holder.gpid, holder.likeness) for holder in our_new}
    kept = {gpid for gpid, holder in their_new.items() if (gpid, holder.likeness) in shared}
    twins = {holder.definition: holder.gpid for holder in our_new if holder.gpid not in kept}

    next_number = find_next_gpid(old | our_gpids | their_gpids, base, ours, theirs)
    plan = []
    for gpid, holder in their_new.items():
        if gpid in kept or not gpid:
            continue
        if twin := twins.pop(holder.definition, None):
            plan.append(Renumbering(holder.path, gpid, twin))
        elif gpid in our_gpids:
            extension, colon, _number = gpid.rpartition(":")
            plan.append(Renumbering(holder.path, gpid, f"{extension}{colon}{next_number}"))
            next_number += 1
    return plan


def find_next_gpid(gpids: set[str], *modules: Module) -> int:
    """The lowest number that none of the modules has handed out yet."""
    numbers = [parse_integer(gpid.rpartition(":")[-1]) + 1 for gpid in gpids]
    return max([*numbers, *(parse_integer(module.root.get(NEXT_GPID)) for module in modules)])


def renumber_module(module: Module, new_gpids: Mapping[str, str]) -> None:
    """Give the pieces these gpids in the module's editable XML."""
    for component in module.all(*HOLDS_PIECE):
        _renumber_slot(module, component, new_gpids)


def renumber_save(save: Save, new_gpids: Mapping[str, str]) -> bytes | None:
    """The save with these gpids for its pieces, or None if it has no such piece."""
    texts = list(save.texts)
    for index, command in enumerate(save.commands):
        if isinstance(command, AddPiece):
            piece = renumber_piece(command.piece, new_gpids)
            if piece != command.piece:
                texts[index] = command._replace(piece=piece).encode()
    return None if texts == save.texts else replace(save, text=encode(texts, SEPARATOR)).to_bytes()


def renumber_piece(piece: Piece, new_gpids: Mapping[str, str], depth: int = 0) -> Piece:
    """The piece with new gpids for itself, and for the pieces that its traits make."""
    traits = []
    for trait in piece.traits:
        renumbered = trait
        if _is_marker(trait):
            if trait.get("gpid") in new_gpids:
                renumbered = renumbered.with_fields(gpid=new_gpids[trait.get("gpid")])
            inner = read_inline_piece(trait) if depth < _DEEPEST_MARKER else None
            if inner and (new_inner := renumber_piece(inner, new_gpids, depth + 1)) != inner:
                renumbered = renumbered.with_fields(spec=new_inner.slot_text())
        traits.append(renumbered)
    piece = Piece(tuple(traits))
    return piece.placed(*piece.position, new_gpids[piece.gpid]) if piece.gpid in new_gpids else piece


def _renumber_slot(module: Module, component: Component, new_gpids: Mapping[str, str]) -> None:
    slot = module.slot(component)
    if slot.gpid in new_gpids:
        component.element.set("gpid", new_gpids[slot.gpid])
    if slot.piece and (piece := renumber_piece(slot.piece, new_gpids)) != slot.piece:
        component.element.text = piece.slot_text()


def _is_marker(trait: Trait) -> bool:
    return trait.type.startswith(MARKERS) and trait.id in MARKERS and trait.kind is not None


def _list_markers(piece: Piece | None, depth: int) -> Iterator[Trait]:
    if piece and depth < _DEEPEST_MARKER:
        for marker in filter(_is_marker, piece.traits):
            yield marker
            yield from _list_markers(read_inline_piece(marker), depth + 1)
