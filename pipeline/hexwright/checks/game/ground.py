"""What several checks ask about a game's ground."""

from hexwright.board.network import Costs, cost_for
from hexwright.model.game import Game
from hexwright.model.maps import GameMap
from hexwright.model.pieces import Unit

# A hex with fewer neighbours than this lies on the rim of its map.
SIDES_OF_A_HEX = 6


def is_open_to_some(costs: Costs) -> bool:
    """Whether any class of unit can pay these costs."""
    return any(cost is not None for cost in costs.values())


def is_closed_to(costs: Costs, unit: Unit) -> bool:
    """Whether terrain with these costs keeps a piece out. Markers may go anywhere."""
    return unit.piece_type.is_unit and cost_for(costs, unit.move_class) is None


def list_linked_labels(game: Game, map: GameMap) -> set[str]:
    """The hexes of a map at which one of the game's `links` ends."""
    labels = set()
    for link in game.links:
        # Linked spaces are plain neighbours.
        if not map.has_hexes and link.a.map == link.b.map:
            continue
        labels |= {end.label for end in (link.a, link.b) if end.map == map.name}
    return labels
