"""The battle that an expression of `combat` is about."""

from dataclasses import dataclass

from hexwright.board.location import Location
from hexwright.rules.values import Selection


@dataclass(frozen=True, eq=False)
class BattleSetting:
    """Each attribute is a field of the game, with spaces for its underscores."""

    attackers: Selection
    defenders: Selection
    attacking_hexes: Selection
    target: Location
    concentric: bool
