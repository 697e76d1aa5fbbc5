"""The numbers by which VASSAL matches a saved game's pieces to a newer module's.

Each is a hash of the piece's own id, so that it outlives any change to the other rows.
"""

from typing import NamedTuple

from hexwright.findings import digest
from hexwright.model.game import Game
from hexwright.model.pieces import Card, Deck
from hexwright.model.rows import CardRow, UnitRow

# VASSAL keeps ids in a Java int. Pieces added in its editor are numbered from here up.
FIRST_FREE_ID = 2_000_000_000

PieceKey = tuple[str, ...]
PieceRow = UnitRow | CardRow


class PieceIds(NamedTuple):
    ids: dict[PieceKey, int]
    # Each row that had to take another number than its own, with that number and the row in its way.
    clashes: list[tuple[PieceRow, int, PieceRow | None]]


def card_key(deck: Deck, card: Card, copy: int) -> PieceKey:
    """Each copy of a card has a slot of its own in its deck."""
    return "card", deck.name, card.id, str(copy)


def piece_ids(game: Game) -> PieceIds:
    rows: dict[PieceKey, PieceRow | None] = {("unit", id): u.row for id, u in game.units.items()}
    for deck in game.decks:
        for card in deck.cards:
            rows |= {card_key(deck, card, n): None if n else card.row for n in range(card.copies)}
    rows |= {("track", track.name): None for track in game.tracks}
    pinned = {key: row.gpid for key, row in rows.items() if row and row.gpid}
    result = PieceIds({}, [])
    taken: dict[int, PieceRow | None] = {}
    for key in sorted(rows, key=lambda key: (key not in pinned, key)):
        number = wanted = pinned.get(key) or int(digest(*key), 16) % (FIRST_FREE_ID - 1) + 1
        while number in taken:
            number = number % (FIRST_FREE_ID - 1) + 1
        if number != wanted and (row := rows[key]):
            result.clashes.append((row, number, taken[wanted]))
        result.ids[key], taken[number] = number, rows[key]
    return result
