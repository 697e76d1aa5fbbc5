"""Cheapest paths, against a search that tries every way and shares no code with them."""

from fractions import Fraction
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from hexwright.board.location import Location
from hexwright.board.network import Feature, Network, Travel

STEPS = [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)]
AXIAL = {Location("M", f"{q}{r}"): (q, r) for q in range(3) for r in range(3)}
NEIGHBORS = {a: [b for b, (s, t) in AXIAL.items() if (s - q, t - r) in STEPS] for a, (q, r) in AXIAL.items()}
NO = float("inf")
# For foot, and for the class "motor".
TERRAIN = [(1, 1), (1, 1), (2, 4), (3, NO), (NO, NO)]
FEATURES = {"river": (1, 2), "cliff": (NO, NO), "road": (1, Fraction(1, 3)), "rail": (Fraction(1, 7), NO)}

hexes = st.sampled_from(list(AXIAL))
sides = st.sampled_from([(a, b) for a in AXIAL for b in NEIGHBORS[a] if a < b])


def costs(pair):
    return {key: None if c == NO else Fraction(c) for key, c in zip(("default", "motor"), pair, strict=True)}


@settings(max_examples=150)
@given(
    terrain=st.fixed_dictionaries(dict.fromkeys(AXIAL, st.sampled_from(TERRAIN))),
    features=st.sets(st.tuples(sides, st.sampled_from(list(FEATURES))), max_size=20),
    links=st.sets(st.tuples(st.tuples(hexes, hexes), st.sampled_from(["road", "rail"])), max_size=2),
    start=hexes,
    goals=st.sets(hexes, min_size=1, max_size=2),
    blocked=st.sets(hexes, max_size=2),
    motor=st.booleans(),
    rail=st.booleans(),
)
def test_no_way_is_cheaper(terrain, features, links, start, goals, blocked, motor, rail):
    laid = sorted(features | links)

    def price(a, b):
        here = [name for pair, name in laid if set(pair) == {a, b}]
        if b in blocked:
            return NO
        ways = [FEATURES[name][motor] for name in here if name == "rail" or (name == "road" and not rail)]
        if b in NEIGHBORS[a] and not rail:
            ways.append(terrain[b][motor] + sum(FEATURES[n][motor] for n in here if n in ("river", "cliff")))
        return min(ways, default=NO)

    prices = {(a, b): price(a, b) for a in AXIAL for b in AXIAL}

    def cheapest(way):
        if way[-1] in goals:
            return 0
        onward = [b for b in AXIAL if b not in way and prices[way[-1], b] != NO]
        return min((prices[way[-1], b] + cheapest([*way, b]) for b in onward), default=NO)

    network = Network.of(
        NEIGHBORS,
        {hex: costs(pair) for hex, pair in terrain.items()},
        [
            (a, b, Feature(n, n in ("road", "rail"), costs(FEATURES[n]), rail=n == "rail"))
            for (a, b), n in laid
        ],
    )
    route = network.path(start, goals, blocked, Travel("motor" if motor else None, rail))
    assert (route.cost if route else NO) == cheapest([start])
    if route:
        assert route.locations[0] == start and route.locations[-1] in goals
        assert sum(prices[step] for step in pairwise(route.locations)) == route.cost
