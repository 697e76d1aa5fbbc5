"""What rules ask of the map: distances, zones of control, and lines that can be traced."""

from fractions import Fraction
from functools import cached_property

from hexwright.board.network import Hex, Network
from hexwright.model.game import Game, Hexes, Scenario


class Ground:
    """The answers are kept, since scenarios and turns ask the same again."""

    def __init__(self, game: Game, scenario: Scenario | None) -> None:
        self._game, self._scenario = game, scenario
        self._around: dict[tuple[Hexes, int], Hexes] = {}
        self._zones: dict[Hex, set[Hex]] = {}
        self._ways: dict[tuple[Hex, bool], list[Hex]] = {}
        self._traced: dict[tuple[Hexes, Hexes, bool], Hexes] = {}

    @cached_property
    def network(self) -> Network:
        """Of the sheets that are in play."""
        game, scenario, plain = self._game, self._scenario, {"default": Fraction(1)}
        costs = {name: terrain.costs() for name, terrain in game.terrain.items()}
        neighbors = {
            Hex(name, label): [Hex(name, other) for other in others]
            for name, map in game.maps.items()
            for label, others in map.grid.neighbors.items()
        }
        used = [hex for hex in neighbors if scenario is None or game.in_play(hex, scenario)]
        terrain = {
            hex: costs.get(game.terrain_at(hex) or "", plain) for hex in (*used, *(b.hex for b in game.boxes))
        }
        features = [(link.a, link.b, link.feature) for link in game.links]
        for name, map in game.maps.items():
            features += [(Hex(name, s.a), Hex(name, s.b), game.features[s.feature]) for s in map.hexsides]
        return Network.of(neighbors, terrain, features)

    def around(self, hexes: Hexes, radius: int) -> Hexes:
        if (hexes, radius) not in self._around:
            found: set[Hex] = set()
            for name, map in self._game.maps.items():
                labels = [hex.label for hex in hexes if hex.map == name]
                few = len(labels) * (2 * radius + 1) ** 2 < 9 * len(map.grid.cells)
                near = self._near(name, labels, radius) if few else map.grid.within(labels, radius)
                found.update(Hex(name, label) for label in near)
            self._around[hexes, radius] = frozenset(found)
        return self._around[hexes, radius]

    def _near(self, map: str, labels: list[str], radius: int) -> set[str]:
        grid = self._game.maps[map].grid
        distance, span = grid.layout.lattice.distance, range(-radius, radius + 1)
        boxes = (
            ((c + i, r + j), (c, r)) for c, r in (grid.cells[h] for h in labels) for i in span for j in span
        )
        return {grid.labels[a] for a, b in boxes if a in grid.labels and distance(a, b) <= radius}

    def zone_of_control(self, hexes: Hexes) -> Hexes:
        for hex in hexes - self._zones.keys():
            self._zones[hex] = self.network.zone_of_control([hex])
        return frozenset().union(*(self._zones[hex] for hex in hexes))

    def traced(self, sources: Hexes, blocked: Hexes, rail: bool) -> Hexes:
        """The hexes from which a line leads to a source. Its first hex may be blocked, but no other."""
        if (sources, blocked, rail) not in self._traced:
            frontier = list(sources - blocked)
            reached = set(sources)
            while frontier:
                for hex in self._onward(frontier.pop(), rail):
                    if hex not in reached:
                        reached.add(hex)
                        if hex not in blocked:
                            frontier.append(hex)
            self._traced[sources, blocked, rail] = frozenset(reached)
        return self._traced[sources, blocked, rail]

    def _onward(self, hex: Hex, rail: bool) -> list[Hex]:
        if (hex, rail) not in self._ways:
            self._ways[hex, rail] = [
                step.to
                for step in self.network.steps(hex)
                if (any(f.rail for f in step.features) if rail else self.network.cost(step) is not None)
            ]
        return self._ways[hex, rail]
