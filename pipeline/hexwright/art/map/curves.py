"""Outlines and chains on the lattice, and the irregular curves that are drawn for them."""

from collections import defaultdict
from collections.abc import Iterable, Set
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from hexwright.board.lattice import Cell, Corner, Lattice

Curve = NDArray[np.float64]  # a row of x and y for each point
Node = TypeVar("Node", bound=tuple[int, int])

# Points often lie on whole pixels, where the least rounding error would tip them into the next.
_OFF_THE_PIXEL = 0.123
# The odd multipliers of an integer hash. Any others would serve, but would change every map.
_X_FACTOR, _Y_FACTOR = 0x9E3779B1, 0x85EBCA77
_MIXING_FACTORS = (0x7FEB352D, 0x846CA68B)


class RimSide(NamedTuple):
    """A hexside of an outline, walked with `inside` on the right."""

    start: Corner
    end: Corner
    inside: Cell
    outside: Cell


def find_rings(lattice: Lattice, cells: Set[Cell]) -> list[list[RimSide]]:
    """The closed outlines of the cells, and of their holes."""
    side_from: dict[Corner, RimSide] = {}
    for cell in sorted(cells):
        for i, neighbor in enumerate(lattice.around(cell)):
            if neighbor not in cells:
                corners = lattice.corners(cell)
                side_from[corners[i]] = RimSide(corners[i], corners[(i + 1) % 6], cell, neighbor)

    rings = []
    for corner in list(side_from):
        ring = []
        while side := side_from.pop(corner, None):
            ring.append(side)
            corner = side.end
        if ring:
            rings.append(ring)
    return rings


def join_chains(pairs: Iterable[tuple[Node, Node]]) -> list[list[Node]]:
    """The pairs joined into chains that end only where a line forks or stops."""
    unwalked: dict[Node, list[Node]] = defaultdict(list)
    for first, second in sorted({(min(pair), max(pair)) for pair in pairs}):
        unwalked[first].append(second)
        unwalked[second].append(first)
    ends = {node for node, neighbors in unwalked.items() if len(neighbors) != 2}

    chains = []
    # What is left after the ends is closed loops.
    for start in [*sorted(ends), *sorted(unwalked.keys() - ends)]:
        while unwalked[start]:
            chains.append(_walk(start, unwalked, ends))
    return chains


def make_noise(points: Curve) -> Curve:
    """Two numbers from -1 to 1 for each point. They depend only on where it is, so an edit stays local."""
    x, y = np.floor(points + _OFF_THE_PIXEL).astype(np.int64).astype(np.uint32).T
    hashes = (x * _X_FACTOR) ^ (y * _Y_FACTOR)
    for factor in _MIXING_FACTORS:
        hashes = (hashes ^ (hashes >> 15)) * factor
    hashes ^= hashes >> 16
    low_and_high_halves = np.column_stack((hashes & 0xFFFF, hashes >> 16))
    return np.asarray(low_and_high_halves / (0xFFFF / 2) - 1)


def roughen(points: Curve, amounts: Iterable[float], closed: bool = False) -> Curve:
    """The line with its steps halved once for each amount, and the new points moved by up to that."""
    for amount in amounts:
        if closed:
            padded = np.vstack((points[-1:], points, points[:2]))
        else:
            padded = np.vstack((points[:1], points, points[-1:]))
        # The middle of each step, on a cubic through its ends and the points before and after.
        before, starts, ends, after = padded[:-3], padded[1:-2], padded[2:-1], padded[3:]
        middles = (9 * (starts + ends) - before - after) / 16
        points = _interleave(points, middles + make_noise(middles) * amount)
    return points


def smooth(points: Curve, times: int) -> Curve:
    """A curve through the points, with each step halved so many times."""
    return roughen(points, [0] * times)


def cut_corners(points: Curve, times: int = 1, closed: bool = False) -> Curve:
    """The line with a quarter cut from each end of each step. The ends of an open line stay put."""
    for _ in range(times):
        line = np.vstack((points, points[:1])) if closed else points
        starts, ends = line[:-1], line[1:]
        cut = _interleave(0.75 * starts + 0.25 * ends, 0.25 * starts + 0.75 * ends)
        points = cut if closed else np.vstack((points[:1], cut[1:-1], points[-1:]))
    return points


def _walk(start: Node, unwalked: dict[Node, list[Node]], ends: Set[Node]) -> list[Node]:
    """One chain from `start`. Its steps are taken out of `unwalked`."""
    chain, here = [start], start
    while unwalked[here]:
        following = unwalked[here].pop()
        unwalked[following].remove(here)
        chain.append(following)
        if following in ends:
            break
        here = following
    return chain


def _interleave(first: Curve, second: Curve) -> Curve:
    points = np.empty((len(first) + len(second), 2))
    points[::2], points[1::2] = first, second
    return points
