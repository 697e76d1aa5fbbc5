"""Walks in which every step counts alike, over hexes, corners or anything else that has neighbours."""

from collections.abc import Callable, Collection, Container, Iterable, Iterator
from typing import TypeVar

Node = TypeVar("Node")


def ways(starts: Iterable[Node], onward: Callable[[Node], Iterable[Node]], most: int) -> Iterator[list[Node]]:
    """A shortest way to each node within `most` steps, nearest first."""
    found = [[start] for start in starts]
    seen = {start for (start,) in found}
    # The list grows while it is walked, which makes it a queue.
    for way in found:
        yield way
        if len(way) > most:
            continue
        for node in onward(way[-1]):
            if node not in seen:
                seen.add(node)
                found.append([*way, node])


def shortest(
    starts: Iterable[Node], goals: Container[Node], onward: Callable[[Node], Iterable[Node]], most: int
) -> list[Node] | None:
    """The way of fewest steps, if it takes at most `most`."""
    return next((way for way in ways(starts, onward, most) if way[-1] in goals), None)


def patches(nodes: Collection[Node], onward: Callable[[Node], Iterable[Node]]) -> Iterator[list[Node]]:
    """The connected parts of `nodes`."""
    left = set(nodes)
    for start in nodes:
        if start in left:
            left.remove(start)
            patch = [start]
            for node in patch:
                joined = [other for other in onward(node) if other in left]
                left.difference_update(joined)
                patch += joined
            yield patch


def count_steps(start: Node, onward: Callable[[Node], Iterable[Node]]) -> dict[Node, int]:
    """The fewest steps to each node that can be reached."""
    steps, queue = {start: 0}, [start]
    for node in queue:
        for other in onward(node):
            if other not in steps:
                steps[other] = steps[node] + 1
                queue.append(other)
    return steps
