"""Whether groups of units fit into their hexes."""

from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from hexwright.checks.game.crowding import UnitsToFit, find_crowds

HEXES = 5
GROUPS = st.builds(UnitsToFit, st.frozensets(st.integers(0, HEXES - 1), min_size=1), st.integers(1, 4))


@given(st.lists(GROUPS, min_size=1, max_size=5), st.lists(st.integers(0, 3), min_size=HEXES, max_size=HEXES))
def test_crowds_agree_with_halls_theorem(groups, space):
    def is_short_of_space(chosen):
        hexes = frozenset().union(*(group.hexes for group in chosen))
        return sum(group.size for group in chosen) > sum(space[hex] for hex in hexes)

    subsets = []
    for size in range(1, len(groups) + 1):
        subsets += combinations(groups, size)
    crowds = find_crowds(groups, dict(enumerate(space)))
    assert bool(crowds) == any(map(is_short_of_space, subsets))
    assert all(map(is_short_of_space, crowds))
