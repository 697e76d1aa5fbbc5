"""Cycles among named things."""

from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter

# Each cycle costs a search of the whole graph, and nobody needs to be told of more.
_MOST_CYCLES = 50


def find_cycles(graph: Mapping[str, set[str]]) -> Iterator[tuple[str, ...]]:
    """Cycles that share no name. Each begins and ends with its least name, whatever the order of the file."""
    remaining = {name: sorted(graph[name]) for name in sorted(graph)}
    for _ in range(_MOST_CYCLES):
        ring = _find_cycle(remaining)
        if not ring:
            return
        start = ring.index(min(ring))
        yield (*ring[start:], *ring[: start + 1])
        remaining = {name: targets for name, targets in remaining.items() if name not in ring}


def _find_cycle(graph: Mapping[str, list[str]]) -> list[str]:
    """The names of one cycle, each once and in order; none if there is no cycle."""
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        # The library lists the cycle backwards, with one name at both ends.
        _message, (_repeated, *backwards) = error.args
        return list(reversed(backwards))
    return []
