"""A game's maps as one network to move on."""

from fractions import Fraction

from hexwright.hexes.network import Costs, Hex, Network
from hexwright.model.game import Game, Scenario

OPEN_GROUND: Costs = {"default": Fraction(1)}


def network_of(game: Game, scenario: Scenario | None = None) -> Network:
    """With a scenario, only the sheets that it uses."""
    costs = {name: terrain.costs() for name, terrain in game.terrain.items()}
    terrain = {box.hex: OPEN_GROUND for box in game.boxes}
    neighbors = {}
    features = [(link.a, link.b, link.feature) for link in game.links]
    for name, map in game.maps.items():
        hexes = {label: Hex(name, label) for label in map.grid.cells}
        for label, hex in hexes.items():
            neighbors[hex] = [hexes[other] for other in map.grid.neighbors[label]]
            if scenario is None or game.in_play(hex, scenario):
                terrain[hex] = costs.get(map.terrain.get(label, ""), OPEN_GROUND)
        features += [(hexes[side.a], hexes[side.b], game.features[side.feature]) for side in map.hexsides]
    return Network.of(neighbors, terrain, features)
