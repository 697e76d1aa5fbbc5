"""Outlines and chains on the lattice, and the irregular curves that are drawn for them."""

from collections import defaultdict
from collections.abc import Iterable, Set
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from hexwright.board.lattice import Cell, Corner, Lattice

Curve = NDArray[np.float64]
Node = TypeVar("Node", bound=tuple[int, int])


class Side(NamedTuple):
    """A hexside, walked with `inside` on the right."""

    start: Corner
    end: Corner
    inside: Cell
    outside: Cell


def rings(lattice: Lattice, cells: Set[Cell]) -> list[list[Side]]:
    """The closed outlines of the cells, and of their holes."""
    leaving: dict[Corner, Side] = {}
    for cell in sorted(cells):
        corners = None
        for i, other in enumerate(lattice.around(cell)):
            if other not in cells:
                corners = corners or lattice.corners(cell)
                leaving[corners[i]] = Side(corners[i], corners[i - 5], cell, other)
    found = []
    for corner in list(leaving):
        ring = []
        while side := leaving.pop(corner, None):
            ring.append(side)
            corner = side.end
        if ring:
            found.append(ring)
    return found


def chains(pairs: Iterable[tuple[Node, Node]]) -> list[list[Node]]:
    """The pairs joined into runs that end only where a line forks or stops."""
    onward: dict[Node, list[Node]] = defaultdict(list)
    for a, b in sorted({(min(pair), max(pair)) for pair in pairs}):
        onward[a].append(b)
        onward[b].append(a)
    ends = {node for node, others in onward.items() if len(others) != 2}
    found = []
    for start in sorted(onward, key=lambda node: (node not in ends, node)):
        while onward[start]:
            chain = [start]
            while onward[chain[-1]] and (len(chain) == 1 or chain[-1] not in ends):
                following = onward[chain[-1]].pop()
                onward[following].remove(chain[-1])
                chain.append(following)
            found.append(chain)
    return found


def noise(points: Curve, salt: int = 0) -> Curve:
    """Two numbers from -1 to 1 for each point. They depend only on where it is, so an edit stays local."""
    x, y = np.floor(points + 0.123).astype(np.int64).astype(np.uint32).T
    mixed = (x * 0x9E3779B1 ^ y * 0x85EBCA77) + np.uint32(salt)
    for factor in (0x7FEB352D, 0x846CA68B):
        mixed = (mixed ^ mixed >> 15) * factor
    mixed ^= mixed >> 16
    return np.asarray(np.column_stack((mixed & 0xFFFF, mixed >> 16)) / 32767.5 - 1)


def roughened(points: Curve, amounts: Iterable[float], closed: bool = False) -> Curve:
    """Halve each step once for each amount, and push the new points aside by up to that much."""
    for amount in amounts:
        line = np.vstack((points[-1:], points, points[:2]) if closed else (points[:1], points, points[-1:]))
        middles = (9 * (line[1:-2] + line[2:-1]) - line[:-3] - line[3:]) / 16
        woven = np.empty((len(points) + len(middles), 2))
        woven[::2], woven[1::2] = points, middles + noise(middles) * amount
        points = woven
    return points


def rounded(points: Curve, times: int = 1, closed: bool = False) -> Curve:
    """Cut the corners. The ends of an open line stay where they are."""
    for _ in range(times):
        line = np.vstack((points, points[:1])) if closed else points
        cut = np.empty((2 * len(line) - 2, 2))
        cut[::2], cut[1::2] = 0.75 * line[:-1] + 0.25 * line[1:], 0.25 * line[:-1] + 0.75 * line[1:]
        points = cut if closed else np.vstack((points[:1], cut[1:-1], points[-1:]))
    return points
