"""The layers in which pieces are drawn. Pieces in different layers do not stack."""

from collections.abc import Iterable, Sequence

from hexwright.formats.words import fold
from hexwright.model.piece_types import PieceType

# The layer of a type that names none.
USUAL_LAYER = "units"


def name_layer(piece_type: PieceType) -> str:
    """A type's layer. Fixed pieces have one of their own, so that they are never part of a moving stack."""
    layer = fold(piece_type.layer) if piece_type.layer else USUAL_LAYER
    return _name_fixed(layer) if piece_type.is_fixed else layer


def order_layers(piece_types: Iterable[PieceType], stated: Sequence[str]) -> list[str]:
    """The layers in use, from the bottom. `stated` is the maker's order of some or all of them.

    Of the others, one with only fixed pieces lies at the bottom, and the rest on top. The usual layer lies
    just above those that have only fixed pieces. Within a layer, the fixed pieces lie under the others.
    """
    piece_types = list(piece_types)
    used = {USUAL_LAYER, *map(name_layer, piece_types)}
    named = dict.fromkeys(fold(piece_type.layer) for piece_type in piece_types if piece_type.layer)
    order = list(dict.fromkeys(map(fold, stated)))
    unstated = [layer for layer in named if layer not in (*order, USUAL_LAYER)]
    order = [layer for layer in unstated if layer not in used] + order
    if USUAL_LAYER not in order:
        grounded = [index for index, layer in enumerate(order, 1) if layer not in used]
        order.insert(max(grounded, default=0), USUAL_LAYER)
    order += [layer for layer in unstated if layer in used]
    return [part for layer in order for part in (_name_fixed(layer), layer) if part in used]


def _name_fixed(layer: str) -> str:
    return f"{layer} (fixed)"
