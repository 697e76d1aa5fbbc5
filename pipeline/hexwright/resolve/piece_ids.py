"""The numbers by which VASSAL matches a saved game's pieces to a newer module's.

Each is a hash of the unit's id, so that it outlives any change to the other rows.
"""

import hashlib
from typing import NamedTuple

from hexwright.model.game import Game
from hexwright.model.rows import CardRow, UnitRow

# VASSAL keeps ids in a Java int. Pieces added in its editor are numbered from here up.
FIRST_FREE_ID = 2_000_000_000

PieceKey = tuple[str, str]  # the deck, or "" for a unit, and the id


class PieceIds(NamedTuple):
    ids: dict[PieceKey, int]
    # Each row that had to take another number than its own, with the row that holds that one.
    clashes: list[tuple[UnitRow | CardRow, UnitRow | CardRow]]


def piece_ids(game: Game) -> PieceIds:
    rows: dict[PieceKey, UnitRow | CardRow] = {("", id): unit.row for id, unit in game.units.items()}
    rows |= {(deck.name, card.id): card.row for deck in game.decks for card in deck.cards}
    result = PieceIds({}, [])
    taken: dict[int, UnitRow | CardRow] = {}
    for key in sorted(rows, key=lambda key: (rows[key].gpid is None, key)):
        number = rows[key].gpid or _hashed(key)
        if number in taken:
            result.clashes.append((rows[key], taken[number]))
        while number in taken:
            number = number % (FIRST_FREE_ID - 1) + 1
        result.ids[key], taken[number] = number, rows[key]
    return result


def _hashed(key: PieceKey) -> int:
    return int.from_bytes(hashlib.sha256("\0".join(key).encode()).digest()[:8]) % (FIRST_FREE_ID - 1) + 1
