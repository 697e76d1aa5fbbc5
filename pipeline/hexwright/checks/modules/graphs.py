"""Cycles among named things."""

from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter

_MOST_CYCLES = 50


def cycles(graph: Mapping[str, set[str]]) -> Iterator[list[str]]:
    """Cycles that share no name. Each begins and ends with its least name, whatever the order of the file."""
    left = {name: sorted(graph[name]) for name in sorted(graph)}
    for _ in range(_MOST_CYCLES):
        try:
            TopologicalSorter(left).prepare()
        except CycleError as error:
            ring = error.args[1][:0:-1]
            start = ring.index(min(ring))
            yield ring[start:] + ring[: start + 1]
            left = {name: after for name, after in left.items() if name not in ring}
        else:
            return
