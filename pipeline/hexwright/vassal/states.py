"""Changing the state of somebody else's piece, and carrying it over to a newer definition."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from hexwright.findings import digest
from hexwright.vassal.pieces import Piece
from hexwright.vassal.sequence import integer
from hexwright.vassal.traits import Trait

_FLIPS = re.compile(r"flip|reduc|step|back|strength|revers", re.IGNORECASE)
# What the editor offers for a layer, and so says nothing of its purpose.
_STOCK_WORDS = re.compile(r"activate|increase|next|layer|level", re.IGNORECASE)
# The traits whose state can be set, by the name that the maker gave them.
_NAMED = ("emb2", "PROP", "rotate")
# The state of these is part of the definition.
_FIXED = ("mark", "piece")


class StateError(ValueError):
    """Says what states the piece does have."""


class _Sides(NamedTuple):
    """The trait that turns a piece over, and its state for each side."""

    trait: int
    front: str
    back: str


def with_named_state(piece: Piece, state: str) -> Piece:
    """`state` is `full`, `reduced`, or NAME=VALUE for a layer's level, a facing or a property, or several."""
    if not state.strip():
        return piece
    named = {
        t.get("name").casefold(): n for n, t in enumerate(piece.traits) if _is_settable(t) and t.get("name")
    }
    sides = _sides(piece, named)
    states = {}
    for part in filter(None, (part.strip() for part in state.split(","))):
        name, equals, value = (text.strip() for text in part.partition("="))
        index = named.get(name.casefold())
        if not equals and name.lower() in ("full", "front"):
            states.update({sides.trait: sides.front} if sides else {})
        elif not equals and name.lower() in ("reduced", "flipped", "back") and sides:
            states[sides.trait] = sides.back
        elif equals and index is not None and (stored := _stored(piece.traits[index], value)):
            states[index] = stored
        else:
            known = [
                "full",
                *["reduced"] * bool(sides),
                *(f"{piece.traits[n].get('name')}=…" for n in named.values()),
            ]
            raise StateError(f"it can be: {', '.join(known)}")
    return piece.with_states(states)


def _is_settable(trait: Trait) -> bool:
    """A layer that follows a property takes no notice of its own state."""
    return trait.id in _NAMED and not (trait.id == "emb2" and trait.flag("follow"))


def _sides(piece: Piece, named: Mapping[str, int]) -> _Sides | None:
    """None unless just one layer plainly turns the piece over."""
    layers = {n: t.canonical() for n, t in enumerate(piece.traits) if t.id == "emb2"}
    found, saying = [], []
    for index, layer in layers.items():
        words = " ".join(layer.get(text) for text in ("name", "activate_text", "up_text", "followed"))
        if not layer.flag("follow"):
            always = layer.flag("always_active")
            sides = _Sides(index, "1", "2") if always else _Sides(index, "-1", "1")
        elif (led := named.get(layer.get("followed").strip("{}").casefold())) is not None:
            always, first = True, integer(layer.get("first_value"))
            sides = _Sides(led, str(first), str(first + 1))
        else:
            continue
        if len(layer.items("images")) > always:
            saying += [sides] * bool(_FLIPS.search(words))
            found += [sides] * (len(layers) == 1 and not _STOCK_WORDS.sub("", words).strip())
    candidates = set(saying or found)
    return candidates.pop() if len(candidates) == 1 else None


def _stored(trait: Trait, value: str) -> str | None:
    if trait.id == "PROP":
        return value
    most = len(trait.items("images")) if trait.id == "emb2" else integer(trait.get("facings"))
    if not 1 <= integer(value) <= most:
        return None
    return str(integer(value) - (trait.id == "rotate"))


def definition(piece: Piece) -> str:
    """A digest of all but its state. A saved piece is stale if this differs from its slot's."""
    return digest(*(t.canonical().type + (t.state if t.id == "mark" else "") for t in piece.traits))


def refreshed(saved: Piece, fresh: Piece) -> Piece:
    """The fresh definition with the saved state.

    Refresh Counters keeps a state only where the trait is unchanged. This also keeps it where the trait is
    plainly the same one, so that a new image does not flip a counter back.
    """
    old = dict(enumerate(saved.traits[:-1]))
    states: dict[int, str] = {}
    likenesses: tuple[Callable[[Trait], str], ...] = (lambda trait: trait.canonical().type, _identity)
    for likeness in likenesses:
        for index, trait in enumerate(fresh.traits[:-1]):
            if index not in states and not _is_fixed(trait):
                twin = next((n for n, t in old.items() if likeness(t) == likeness(trait)), None)
                if twin is not None and _can_hold(trait, state := old.pop(twin).state):
                    states[index] = state
    basic = Trait(fresh.traits[-1].type, saved.traits[-1].state)
    return Piece((*fresh.with_states(states).traits[:-1], basic)).placed(*saved.position, fresh.gpid)


def _is_fixed(trait: Trait) -> bool:
    return trait.id in _FIXED or (trait.id == "label" and not trait.get("key"))


def _identity(trait: Trait) -> str:
    return f"{trait.id} {trait.get('name')}" if trait.id in _NAMED else trait.id


def _can_hold(trait: Trait, state: str) -> bool:
    if trait.id == "emb2":
        return abs(integer(state.partition(";")[0])) <= len(trait.items("images"))
    return (
        trait.id != "rotate"
        or trait.get("facings") == "1"
        or 0 <= integer(state, -1) < integer(trait.get("facings"))
    )
