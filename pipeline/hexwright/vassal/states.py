"""Changing the state of somebody else's piece.

A layer (id `emb2`) shows one of several images, its levels. A slot is a piece's definition in the module.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from hexwright.findings import digest
from hexwright.vassal.pieces import Piece
from hexwright.vassal.sequence import parse_integer
from hexwright.vassal.traits import Trait

_FRONT_WORDS, _BACK_WORDS = ("full", "front"), ("reduced", "flipped", "back")
# What the texts of a layer that turns a piece over are apt to say.
_FLIPPING_WORDS = re.compile(r"flip|reduc|step|back|strength|revers", re.IGNORECASE)
# What the editor offers for a layer, and so says nothing of its purpose.
_STOCK_WORDS = re.compile(r"activate|increase|next|layer|level", re.IGNORECASE)
# The traits whose state can be set, by the name that the maker gave them.
_NAMED = ("emb2", "PROP", "rotate")


class StateError(ValueError):
    """A state that a piece cannot have. The message says which it can."""


class _FlipStates(NamedTuple):
    """The trait that turns a piece over, by its index, and its state for each side."""

    trait: int
    front: str
    back: str


def with_named_state(piece: Piece, state: str) -> Piece:
    """The piece in the state that a table names. Raises StateError if it cannot be in that state.

    `state` is `full`, `reduced`, or NAME=VALUE for a layer's level, a facing or a property. Several may be
    given, with commas between.
    """
    if not state.strip():
        return piece
    named = _index_named_traits(piece)
    flip = _find_flip(piece, named)
    states: dict[int, str] = {}
    for part in filter(None, map(str.strip, state.split(","))):
        changes = _read_state(part, piece, named, flip)
        if changes is None:
            raise StateError(f"it can be: {', '.join(_list_states(piece, named, flip))}")
        states |= changes
    return piece.with_states(states)


def _index_named_traits(piece: Piece) -> dict[str, int]:
    """The index of each trait whose state can be set, by its name in lower case."""
    named = {}
    for index, trait in enumerate(piece.traits):
        # A layer that follows a property takes no notice of its own state.
        is_settable = trait.id in _NAMED and not (trait.id == "emb2" and trait.flag("follow"))
        if is_settable and trait.get("name"):
            named[trait.get("name").casefold()] = index
    return named


def _read_state(
    text: str, piece: Piece, named: Mapping[str, int], flip: _FlipStates | None
) -> dict[int, str] | None:
    """The new states, by trait index, for one word or NAME=VALUE. None if the piece cannot be so."""
    if text.lower() in _FRONT_WORDS:
        return {flip.trait: flip.front} if flip else {}
    if text.lower() in _BACK_WORDS and flip:
        return {flip.trait: flip.back}
    name, equals, value = map(str.strip, text.partition("="))
    index = named.get(name.casefold())
    if not equals or index is None:
        return None
    if state := _encode_value(piece.traits[index], value):
        return {index: state}
    return None


def _list_states(piece: Piece, named: Mapping[str, int], flip: _FlipStates | None) -> list[str]:
    """The states that the piece can be given, as an error message lists them."""
    sides = ["full", "reduced"] if flip else ["full"]
    return sides + [f"{piece.traits[index].get('name')}=…" for index in named.values()]


def _encode_value(trait: Trait, value: str) -> str | None:
    """The state for a property's value, or for a level or facing counted from 1. None if out of range."""
    if trait.id == "PROP":
        return value
    number = parse_integer(value)
    if trait.id == "emb2" and 1 <= number <= len(trait.items("images")):
        return str(number)
    if trait.id == "rotate" and 1 <= number <= parse_integer(trait.get("facings")):
        return str(number - 1)
    return None


def _find_flip(piece: Piece, named: Mapping[str, int]) -> _FlipStates | None:
    """How to turn the piece over. None unless its layers show exactly one way.

    A layer counts if its texts speak of flipping, or if it is the only one and has just the editor's texts.
    """
    layers = {i: trait.canonical() for i, trait in enumerate(piece.traits) if trait.id == "emb2"}
    candidates = set()
    for index, layer in layers.items():
        words = " ".join(map(layer.get, ("name", "activate_text", "up_text", "followed")))
        is_only_and_silent = len(layers) == 1 and not _STOCK_WORDS.sub("", words).strip()
        if _FLIPPING_WORDS.search(words) or is_only_and_silent:
            candidates.add(_find_layer_sides(index, layer, named))
    candidates.discard(None)
    return candidates.pop() if len(candidates) == 1 else None


def _find_layer_sides(index: int, layer: Trait, named: Mapping[str, int]) -> _FlipStates | None:
    """The states that show a layer's front and back. None if it has no back, or that cannot be set."""
    levels = len(layer.items("images"))
    if layer.flag("follow"):
        # Its level comes from a property, so it is that property's trait which must be set.
        followed_trait = named.get(layer.get("followed").strip("{}").casefold())
        if followed_trait is None or levels < 2:
            return None
        first = parse_integer(layer.get("first_value"))
        return _FlipStates(followed_trait, str(first), str(first + 1))
    if layer.flag("always_active"):
        return _FlipStates(index, "1", "2") if levels >= 2 else None
    # A negative level is switched off, and shows what is under it.
    return _FlipStates(index, "-1", "1") if levels >= 1 else None


def digest_definition(piece: Piece) -> str:
    """A digest of all but the piece's state. A saved piece is stale if this differs from its slot's."""
    parts = []
    for trait in piece.traits:
        values = trait.state if trait.id == "mark" else ""
        parts.append(trait.canonical().type + values)
    return digest(*parts)
