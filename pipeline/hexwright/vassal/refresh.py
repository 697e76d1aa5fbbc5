"""Carrying a saved piece's state over to a newer definition of it.

Refresh Counters is VASSAL's command that updates a game's pieces from the module. It keeps a state only where
the trait is unchanged. This keeps the same, and also the state of a trait that is plainly the same one, so
that a new image does not flip a counter back.
"""

import functools
import math
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from hexwright.vassal.pieces import Piece
from hexwright.vassal.sequence import decode_list, parse_integer
from hexwright.vassal.traits import Trait

_LAYERS = ("emb", "emb2")
# A piece has many of these, for different purposes, so being of one kind does not make two of them the same.
_NAMED = ("emb2", "emb", "PROP", "rotate", "attach", "label")
# The state of these is the engine's own book-keeping, such as the way back, which no player would miss.
_UNSEEN = ("sendto", "report", "footprint")
_BLANK_STATES = ("", "0", "0.0", "false", "null")
_FULL_TURN = 360
# Saves hold many pieces of few types.
_CACHED = 1 << 14


class UpdatedPiece(NamedTuple):
    piece: Piece
    lost: tuple[Trait, ...]  # the saved traits whose state has no place in it


def refresh_piece(saved: Piece, fresh: Piece) -> UpdatedPiece:
    """The fresh definition, with its gpid, in the place and the state of the saved piece."""
    traits, lost = _carry_states(saved.outer_traits, fresh.outer_traits)
    piece = Piece((*traits, fresh.basic.with_state(saved.basic.state)))
    return UpdatedPiece(piece.placed(*saved.position, fresh.gpid), lost)


@functools.lru_cache(_CACHED)
def _carry_states(
    saved: tuple[Trait, ...], fresh: tuple[Trait, ...]
) -> tuple[tuple[Trait, ...], tuple[Trait, ...]]:
    """The fresh traits with the saved states, and the saved traits whose states are lost."""
    old = [trait for trait in saved if _has_play_state(trait.type)]
    traits = list(fresh)
    kept = set()
    for index, old_index in _pair_traits(old, fresh).items():
        state = _convert_state(old[old_index], fresh[index])
        if state is not None:
            traits[index] = fresh[index].with_state(state)
            kept.add(old_index)
    lost = [trait for index, trait in enumerate(old) if index not in kept and not _is_at_rest(trait)]
    return tuple(traits), tuple(lost)


def _pair_traits(old: Sequence[Trait], fresh: Sequence[Trait]) -> dict[int, int]:
    """For the index of each fresh trait that was there before, the index that it has in `old`."""
    old_signs = [_list_signs(trait.type) for trait in old]
    unpaired = {i: _list_signs(trait.type) for i, trait in enumerate(fresh) if _has_play_state(trait.type)}
    unclaimed = dict(enumerate(old_signs))
    partners = {}
    for rank in range(max(map(len, old_signs), default=0)):
        waiting: dict[Hashable, list[int]] = {}
        for index, signs in unclaimed.items():
            if signs[rank] is not None:
                waiting.setdefault(signs[rank], []).append(index)
        for index, signs in list(unpaired.items()):
            if alike := waiting.get(signs[rank]):
                partners[index] = alike.pop(0)
                del unpaired[index], unclaimed[partners[index]]
    # The engine gives a second copy of an unchanged trait the state of the first.
    first_of_type = {type: index for index, (type, *_) in reversed(list(enumerate(old_signs)))}
    for index, (type, *_) in unpaired.items():
        if type in first_of_type:
            partners[index] = first_of_type[type]
    return partners


@functools.lru_cache(_CACHED)
def _list_signs(type: str) -> tuple[Hashable, ...]:
    """The values by which a trait is known again after an edit, surest first. None matches nothing."""
    trait = Trait(type).canonical()
    kind = "layer" if trait.id in _LAYERS else trait.id
    fields = {field.name: value for field, value in trait.named_fields()}
    name = fields.get("name") or fields.get("description", "")
    keys = tuple(_list_keys(trait))
    images = tuple(trait.images())
    size = _count_states(trait)
    # Another property with the same commands is not the same property.
    can_be_renamed = trait.id != "PROP"
    return (
        trait.type,
        (kind, name, size, keys, images),
        (kind, name, images) if images else None,
        (kind, name, size, keys),
        (kind, size, keys, images) if can_be_renamed and (keys or images) else None,
        (kind, name, size),
        (kind, images) if images else None,
        (kind, name, keys) if keys else None,
        (kind, size, keys) if can_be_renamed and keys else None,
        (kind, name),
        (kind, size) if trait.id == "rotate" else None,
        None if trait.id in _NAMED else kind,
    )


def _list_keys(trait: Trait) -> Iterator[str]:
    for field, value in trait.named_fields():
        if field.kind == "key" and value:
            yield value


def _count_states(trait: Trait) -> int:
    """The number of a layer's levels or of a rotation's facings, and 0 for any other trait."""
    if trait.kind is None:
        return 0
    if trait.id == "emb2":
        return len(decode_list(trait.get("images")))
    if trait.id == "emb":
        return len(trait.extra_fields)
    return parse_integer(trait.get("facings")) if trait.id == "rotate" else 0


@functools.lru_cache(_CACHED)
def _has_play_state(type: str) -> bool:
    """Whether its state is the players'. That of a marker, or of a label with no key, is the maker's."""
    trait = Trait(type).canonical()
    if trait.kind is None:
        return True
    return trait.id != "mark" and not (trait.id == "label" and not trait.get("key"))


def _convert_state(old: Trait, new: Trait) -> str | None:
    """The old trait's state as the new one keeps it, or None if it cannot."""
    if old.kind is None or new.kind is None or old.canonical().type == new.canonical().type:
        return old.state
    if new.id in _LAYERS:
        return old.state if abs(_read_level(old)) <= _count_states(new) else None
    if new.id == "rotate":
        return _convert_facing(old, new)
    if new.id in ("obs", "hide") and old.owner and old.goes_by_player != new.goes_by_player:
        # A side is no password, so nobody could ever reveal the piece.
        return None
    return old.state


def _convert_facing(old: Trait, new: Trait) -> str | None:
    """The state that turns the piece by the same angle, or None if no new facing does."""
    old_facings, new_facings = _count_states(old), _count_states(new)
    if old_facings == new_facings:
        return old.state
    try:
        # A piece that turns freely keeps degrees anticlockwise, and any other its facing, clockwise.
        turns = -float(old.state) / _FULL_TURN if old_facings == 1 else int(old.state) / old_facings
    except (ValueError, ZeroDivisionError):
        return None
    if not math.isfinite(turns) or new_facings < 1:
        return None
    if new_facings == 1:
        return str(-turns * _FULL_TURN if turns else 0.0)
    facing = turns * new_facings
    return str(round(facing) % new_facings) if math.isclose(facing, round(facing), abs_tol=1e-6) else None


def _read_level(layer: Trait) -> int:
    level, _, _ = layer.state.partition(";")
    return parse_integer(level)


def _is_at_rest(trait: Trait) -> bool:
    """Whether a trait's state says nothing that a player has done, so that dropping it loses nothing."""
    if trait.kind is None:
        return trait.state in _BLANK_STATES
    if trait.id in _UNSEEN or (trait.id == "emb2" and trait.flag("follow")):
        return True
    if trait.id in _LAYERS:
        is_switchable = trait.id == "emb2" and not trait.canonical().flag("always_active")
        return _read_level(trait) == -1 or (_read_level(trait) == 1 and not is_switchable)
    if trait.id in ("obs", "hide", "restrict"):
        return not trait.owner
    return trait.state in (*_BLANK_STATES, trait.kind.state)
