"""Changes in the order of components, where VASSAL goes by that order."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from hexwright.modules.diff.differences import quote
from hexwright.modules.zone_overlaps import sample_zones
from hexwright.vassal.components import Component

# Each of these kinds is drawn, or run, in the order of the file.
_IN_TURN = {"MapShader": "drawn", "StartupGlobalKeyCommand": "run"}
# Of several of these with one name, the engine finds the first.
_FOUND_BY_NAME = ("Board", "DrawPile", "Map", "PlayerHand", "PrivateMap")
# Sorting a long list may swap thousands of pairs, and these many show what happened.
_MOST_TOLD = 10

Pairs = Sequence[tuple[Component, Component]]


def compare_orders(old_order: Sequence[Component], pairs: Pairs) -> list[str]:
    """Each swap that matters among one component's children, in words. `pairs` are in the new order."""
    ranks = {component: rank for rank, component in enumerate(old_order)}
    old_ranks = {now: ranks[was] for was, now in pairs}
    if list(old_ranks.values()) == sorted(old_ranks.values()):
        return []
    swaps = list(islice(_describe_swaps(old_ranks), _MOST_TOLD + 1))
    if len(swaps) > _MOST_TOLD:
        swaps[-1] = "more are in another order"
    return swaps


def _describe_swaps(old_ranks: dict[Component, int]) -> Iterator[str]:
    zones = [component for component in old_ranks if component.kind == "Zone"]
    areas = dict(zip(zones, sample_zones(zones), strict=True))
    ordered = [each for each in old_ranks if each.kind in ("Zone", *_IN_TURN, *_FOUND_BY_NAME)]
    for first, second in combinations(ordered, 2):
        if first.kind != second.kind or old_ranks[first] < old_ranks[second]:
            continue
        subject = f"{first.title} {quote(first.name)}"
        if first.kind in _IN_TURN:
            yield f"{subject} is now {_IN_TURN[first.kind]} before {quote(second.name)}"
        elif first.name == second.name:
            yield f"another {subject} now comes first, and is the one that is found by that name"
        elif first.kind == "Zone" and not areas[first].intersect(areas[second]).is_sliver:
            yield f"{subject} now comes before {quote(second.name)}, and takes the area that they share"
