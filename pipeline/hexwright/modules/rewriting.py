"""Changing traits wherever a module writes them, and leaving all other text as it is."""

from collections.abc import Callable

from hexwright.vassal.module import Slot
from hexwright.vassal.pieces import Piece, read_inline_piece
from hexwright.vassal.trait_text import MARKERS, write_type
from hexwright.vassal.traits import Trait

TraitRewrite = Callable[[Trait], Trait]
# No real marker is defined this deep within other markers.
_DEEPEST_MARKER = 12


def rewrite_slot(slot: Slot, change: TraitRewrite, with_markers: bool = True) -> bool:
    """Edit the traits of a slot or prototype, and say whether any changed. A broken piece is left alone."""
    if slot.piece is None or slot.problem or slot.component.children:
        return False
    piece = rewrite_piece(slot.piece, change, _DEEPEST_MARKER if with_markers else 0)
    if piece == slot.piece:
        return False
    slot.component.element.text = piece.slot_text()
    return True


def rewrite_piece(piece: Piece, change: TraitRewrite, depth: int = _DEEPEST_MARKER) -> Piece:
    """The piece with each trait changed, and those of the markers that it defines, down to `depth`."""
    traits = []
    for trait in map(change, piece.traits):
        may_define_marker = depth and trait.type.startswith(MARKERS) and trait.id in MARKERS and trait.kind
        marker = read_inline_piece(trait) if may_define_marker else None
        if marker and (changed := rewrite_piece(marker, change, depth - 1)) != marker:
            traits.append(set_field(trait, "spec", changed.slot_text()))
        else:
            traits.append(trait)
    return Piece(tuple(traits))


def set_field(trait: Trait, name: str, value: str) -> Trait:
    """The trait with one field changed. Later fields that it lacks stay off, as that may count."""
    assert trait.kind is not None
    position = trait.kind.positions[name]
    fields = list(trait.fields)
    fields += [field.default for field in trait.kind.fields[len(fields) : position + 1]]
    fields[position] = value
    return Trait(write_type(trait.id, fields), trait.state)
