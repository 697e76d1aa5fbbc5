"""Changing the state of somebody else's piece, and carrying it over to a newer definition."""

import re
from collections.abc import Callable

from hexwright.findings import digest
from hexwright.vassal.pieces import Piece
from hexwright.vassal.sequence import integer
from hexwright.vassal.traits import Trait

_FLIPS = re.compile(r"flip|reduc|step|back|strength|revers", re.IGNORECASE)
# The traits whose state can be set, by the name that the maker gave them.
_NAMED = ("emb2", "PROP", "rotate")
# The state of these is part of the definition.
_FIXED = ("mark", "piece")


class StateError(ValueError):
    """Says what states the piece does have."""


def with_named_state(piece: Piece, state: str) -> Piece:
    """`state` is `reduced`, or NAME=VALUE for a layer's level, a facing or a property, or several."""
    named = {
        t.get("name").casefold(): n for n, t in enumerate(piece.traits) if t.id in _NAMED and t.get("name")
    }
    flips = _flips(piece)
    states = {}
    for part in filter(None, (part.strip() for part in state.split(","))):
        name, equals, value = (text.strip() for text in part.partition("="))
        if name.lower() in ("reduced", "flipped", "back") and not equals and len(flips) == 1:
            states[flips[0]] = "2" if piece.traits[flips[0]].canonical().flag("always_active") else "1"
        elif name.casefold() in named and (stored := _stored(piece.traits[named[name.casefold()]], value)):
            states[named[name.casefold()]] = stored
        elif name.lower() not in ("full", "front"):
            known = ["reduced"] * (len(flips) == 1) + [
                f"{piece.traits[n].get('name')}=…" for n in named.values()
            ]
            raise StateError(f"it can be: {', '.join(['full', *known])}")
    return piece.with_states(states)


def _flips(piece: Piece) -> list[int]:
    """The layers that turn the piece over: those that say so, or else its only one."""
    layers = [n for n, t in enumerate(piece.traits) if t.id == "emb2" and not t.flag("follow")]
    texts = ("name", "activate_text", "up_text")
    saying = [n for n in layers if _FLIPS.search(" ".join(piece.traits[n].get(text) for text in texts))]
    return saying or (layers if len(layers) == 1 else [])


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
