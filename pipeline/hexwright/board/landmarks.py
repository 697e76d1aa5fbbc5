"""The distances from any one location to many fixed ones, all at once."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from hexwright.board.board import Board
from hexwright.board.grid import Grid
from hexwright.board.location import Location
from hexwright.board.walks import count_steps

# Infinite where nothing joins the two.
Distances = NDArray[np.float64]


class Landmarks:
    """Some locations, in order. Measuring to hundreds takes little longer than measuring to one."""

    def __init__(self, boards: Mapping[str, Board], locations: Sequence[Location | None]) -> None:
        self._count = len(locations)
        labels_by_map: dict[str, dict[int, str]] = defaultdict(dict)
        for place, location in enumerate(locations):
            if location and location.is_on_map:
                labels_by_map[location.map][place] = location.label
        self._by_map = {}
        for name, labels in labels_by_map.items():
            self._by_map[name] = np.array(list(labels)), _make_measure(boards[name], list(labels.values()))

    def measure_from(self, location: Location) -> Distances:
        """How far each is, as `Board.distance` counts."""
        distances = np.full(self._count, math.inf)
        if location.map in self._by_map:
            places, measure = self._by_map[location.map]
            distances[places] = measure(location.label)
        return distances


def _make_measure(board: Board, labels: list[str]) -> Callable[[str], Distances]:
    if isinstance(board, Grid):
        return _make_hex_measure(board, labels)
    measured: dict[str, Distances] = {}

    def measure(start: str) -> Distances:
        if start not in measured:
            steps = count_steps(start, board.around)
            measured[start] = np.array([steps.get(label, math.inf) for label in labels], dtype=float)
        return measured[start]

    return measure


def _make_hex_measure(grid: Grid, labels: list[str]) -> Callable[[str], Distances]:
    """`Lattice.distance`, on arrays."""
    lattice = grid.layout.lattice

    def locate(label: str) -> tuple[int, int]:
        across, along = lattice.turn(*lattice.center(grid.cells[label]))
        return across // 3, along

    all_lines, all_along = np.array([locate(label) for label in labels], dtype=float).T.copy()

    def measure(start: str) -> Distances:
        line, along = locate(start)
        lines = np.abs(all_lines - line)
        distances: Distances = np.maximum(lines, (lines + np.abs(all_along - along)) / 2)
        return distances

    return measure
