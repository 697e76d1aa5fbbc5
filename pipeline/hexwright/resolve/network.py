"""A pack's maps as one network to move on."""

from collections.abc import Collection
from fractions import Fraction

from hexwright.board.network import Costs, Feature, Hex, Network
from hexwright.model.pack import Pack, PackCosts

OPEN_GROUND: Costs = {"default": Fraction(1)}


def network_of(pack: Pack, sheets: Collection[str] = ()) -> Network:
    """With `sheets`, a map that has any is cut down to those."""
    costs = {terrain.name: _exact(terrain.move) for terrain in pack.terrain}
    kinds = {f.name: Feature(f.name, f.kind == "link", _exact(f.move), f.zoc, f.rail) for f in pack.features}
    terrain = {Hex("", place.name): OPEN_GROUND for place in pack.places if place.map is None}
    neighbors = {}
    features = []
    for link in pack.links:
        a, b = (Hex(end.map or "", end.id) for end in link.ends)
        features.append((a, b, Feature(link.feature, True, _exact(link.move), rail=link.rail)))
    for map in pack.maps:
        hexes = {hex.id: Hex(map.name, hex.id) for hex in map.hexes}
        used = {label for sheet in map.sheets if sheet.name in sheets for label in sheet.hexes}
        for hex in map.hexes:
            neighbors[hexes[hex.id]] = [hexes[other] for other in hex.neighbors]
            if hex.id in used or not (sheets and map.sheets):
                terrain[hexes[hex.id]] = costs.get(hex.terrain or "", OPEN_GROUND)
        features += [(hexes[s.hexes[0]], hexes[s.hexes[1]], kinds[s.feature]) for s in map.hexsides]
    return Network.of(neighbors, terrain, features)


def _exact(costs: PackCosts) -> Costs:
    """JSON has only 0.333..., and three steps of a third must make one."""
    return {name: None if c is None else Fraction(c).limit_denominator(10**6) for name, c in costs.items()}
