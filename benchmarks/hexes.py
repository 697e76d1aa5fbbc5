"""Geometry on 20,000 hexes: `python benchmarks/hexes.py`. Exits 1 if the first figure is over its target."""

import statistics
import sys
import time
from collections.abc import Callable
from fractions import Fraction

from hexwright.board.grid import Grid, Sheet
from hexwright.board.labels import generate_numbering
from hexwright.board.lattice import Layout
from hexwright.board.location import Location
from hexwright.board.network import Network, Travel
from hexwright.board.shapes import outline

COLUMNS, ROWS, RUNS, TARGET = 200, 100, 5, 1.0


def new_grid() -> Grid:
    numbering = generate_numbering(COLUMNS, ROWS, pointy=False, odd_shifted=False)
    return Grid.of(Layout(numbering.lattice, 60, 60, 52, 60), [Sheet("", numbering)])


def territories(grid: Grid) -> list[list[str]]:
    """Thirty blocks that cover the map and overlap by two hexes, each with holes in it."""
    return [
        [
            label
            for label, (column, row) in grid.cells.items()
            if -2 <= column - across * COLUMNS / 6 < COLUMNS / 6 + 2
            and -2 <= row - down * ROWS / 5 < ROWS / 5 + 2
            and (column * 7 + row * 13) % 97
        ]
        for across in range(6)
        for down in range(5)
    ]


def borders(areas: list[list[str]]) -> None:
    grid = new_grid()  # A grid remembers its neighbours, so each run needs its own.
    assert len(grid.neighbors) == COLUMNS * ROWS
    for area in areas:
        assert grid.border(area)
        assert not outline(grid.layout, [grid.cells[label] for label in area]).is_empty


def median_seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def main() -> int:
    grid = new_grid()
    areas = territories(grid)
    seconds = median_seconds(lambda: borders(areas))
    print(
        f"grid, adjacencies, and 30 territories' borders and outlines: {seconds:.2f} s (target {TARGET:g} s)"
    )

    costs = [{"default": Fraction(n, 3)} for n in (3, 4, 9)]
    hexes = {label: Location("Map", label) for label in grid.cells}
    network = Network.of(
        {hexes[label]: [hexes[other] for other in around] for label, around in grid.neighbors.items()},
        {hexes[label]: costs[column * row % 3] for label, (column, row) in grid.cells.items()},
        (),
    )
    first, *_, last = hexes.values()
    path_seconds = median_seconds(lambda: network.path(first, {last}, (), Travel()))
    print(f"cheapest path from corner to corner: {path_seconds:.2f} s")
    return int(seconds > TARGET)


if __name__ == "__main__":
    sys.exit(main())
