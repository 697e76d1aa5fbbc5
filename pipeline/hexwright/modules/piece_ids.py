"""The numbers by which VASSAL matches a saved game's pieces to a newer module's.

Each is a hash of the piece's own id, so that it outlives any change to the other rows.
"""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from hexwright.findings import Source, digest
from hexwright.model.game import Game, Track
from hexwright.model.pieces import Card, Deck, Unit

# VASSAL keeps ids in a Java int. Pieces added in its editor are numbered from here up.
FIRST_FREE_ID = 2_000_000_000

# A marker is defined on its map, and again in the palette, for a saved game that lacks it.
MARKER_SLOTS = ("map", "palette")

PieceKey = tuple[str, ...]

BATTLE_MARKER_KEY: PieceKey = ("battle marker",)


class IdClaim(NamedTuple):
    """A unit or a card that wants a number, with the one that its table pins, if any."""

    id: str
    gpid: int | None
    at: Callable[..., Source]  # gives the place of its row, or of one of that row's cells


class IdClash(NamedTuple):
    """A piece that had to take another number than its own."""

    piece: IdClaim
    number: int  # the one that it took
    other: IdClaim | None  # the piece in its way, unless that has no row of its own


class PieceIds(NamedTuple):
    ids: dict[PieceKey, int]
    clashes: list[IdClash]


def unit_key(unit: Unit) -> PieceKey:
    return "unit", unit.id


def card_key(deck: Deck, card: Card, copy: int) -> PieceKey:
    """The key of one copy of a card, since each has a slot of its own in its deck."""
    return "card", deck.name, card.id, str(copy)


def track_key(track: Track) -> PieceKey:
    return "track", track.name


def marker_key(track: Track | None, digit: int, slot: str) -> PieceKey:
    """The key of a printed track's marker, or with no track the turn's, in one of MARKER_SLOTS."""
    return "marker", track.name if track else "", str(digit), slot


def hash_to_id(*parts: str) -> int:
    """A number from 1 to just below FIRST_FREE_ID that stands for these texts."""
    return int(digest(*parts), 16) % (FIRST_FREE_ID - 1) + 1


def piece_ids(game: Game) -> PieceIds:
    """A number for every piece, and the clashes met on the way.

    Pieces whose table gives a gpid choose first. One whose number is taken gets the next that is free.
    """
    claims = _list_claims(game)
    pinned = {key: claim.gpid for key, claim in claims.items() if claim and claim.gpid}
    ids, clashes = {}, []
    holders: dict[int, IdClaim | None] = {}
    for key in sorted(claims, key=lambda key: (key not in pinned, key)):
        claim = claims[key]
        number = wanted = pinned.get(key) or hash_to_id(*key)
        while number in holders:
            number = number % (FIRST_FREE_ID - 1) + 1
        if claim and number != wanted:
            clashes.append(IdClash(claim, number, holders[wanted]))
        ids[key] = number
        holders[number] = claim
    return PieceIds(ids, clashes)


def _list_claims(game: Game) -> dict[PieceKey, IdClaim | None]:
    """Every piece that needs a number. None is for one with no row: a track, or a card's further copies."""
    claims: dict[PieceKey, IdClaim | None] = {}
    for unit in game.units.values():
        claims[unit_key(unit)] = IdClaim(unit.id, unit.gpid, unit.origin.at)
    for deck in game.decks:
        for card in deck.cards:
            claims[card_key(deck, card, 0)] = IdClaim(card.id, card.gpid, card.origin.at)
            for copy in range(1, card.copies):
                claims[card_key(deck, card, copy)] = None
    for track in game.tracks:
        claims[track_key(track)] = None
    for shown, printed in game.printed_tracks:
        for digit, slot in product(range(len(printed.markers)), MARKER_SLOTS):
            claims[marker_key(shown, digit, slot)] = None
    if game.has_battle_aid:
        claims[BATTLE_MARKER_KEY] = None
    return claims
